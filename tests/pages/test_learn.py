import json
import re
from collections import defaultdict
from random import Random

import pytest

from engine import Document, Network, UserError, Variable
from engine.editing.edit import apply
from engine.editing.finding_edits import ToggleState
from engine.editing.graph_edits import AddNodes, RenameNode, ReverseArc
from engine.editing.knowledge_edits import AddHiddenNode
from engine.editing.state_edits import RenameState
from session.protocol.columns import FeedFromColumn, SetCutting, TypeCuts, UseColumn
from session.protocol.commands import Download
from session.sync.commands import carry_out
from tests.oracles import as_csv, collider, simulated_cells
from tests.pages.driver import change_columns, column_rows, labelled, open_page, reloaded, words
from ui.learn.steps import PROBABILITIES
from ui.learn.structure_options import METHODS

RAIN = Document(Network.from_tables({"Rain": (["yes", "no"], [], [0.2, 0.8])}))


def pasted(text, document=RAIN):
    return open_page("learn", document, **{"learn.source": '"Paste"', "learn.pasted": json.dumps(text)})


def press(page, label):
    return labelled(page.button, label).click().run()


def learnt(page):
    assert "log-likelihood" in words(press(page, "Learn the tables"))
    return page.session_state["shelf"]["learn.fit"].result.network


def test_the_sample_is_learnt_by_em():
    page = open_page("learn")
    assert "EM" in words(page)
    assert learnt(page).table("Smoker")[0] == pytest.approx(0.5, abs=0.05)


def test_unknown_values_wait_for_an_answer():
    page = pasted("Rain\nyes\nFoggy\nfoggy\nfoggy\nNA\n")
    assert "holds “Foggy” and “foggy”" in words(page)
    assert "Learn the tables" not in [button.label for button in page.button]
    network = learnt(press(page, "Add it as a state"))
    assert dict(zip(network.states("Rain"), network.table("Rain"), strict=True)) == pytest.approx(
        {"yes": 2 / 7, "no": 1 / 7, "foggy": 4 / 7}, abs=1e-4
    )


def test_treating_as_blanks_holds_for_those_values_only():
    page = press(pasted("Rain\nyes\nfoggy\nmisty\n"), "Treat them as blanks")
    assert learnt(page).table("Rain") == pytest.approx([2 / 3, 1 / 3], abs=1e-4)
    assert "holds “hail” (first" in words(page.text_area[0].set_value("Rain\nyes\nfoggy\nhail\n").run())


def test_a_filled_node_is_given_cuts_to_read_numbers():
    page = pasted("Rain\n" + "\n".join(str(mm / 2) for mm in range(18)))
    with pytest.raises(UserError, match="2 states need 1 cut"):
        change_columns(page, "learn", TypeCuts("Rain", "1, 2"))
    network = learnt(change_columns(page, "learn", TypeCuts("Rain", "2"), SetCutting("Rain", is_falling=True)))
    assert network.variable("Rain") == Variable("Rain", ("no", "yes"), (2,))
    assert network.table("Rain") == pytest.approx([5 / 20, 15 / 20])


def test_an_unfilled_node_takes_the_states_of_its_column():
    document = apply(Document(), AddNodes((Variable("Sky", ("yes", "no")),))).document
    assert learnt(pasted("sky\nsun\ncloud\nhail\n", document)).states("Sky") == ("cloud", "hail", "sun")


def test_a_faulty_count_column_can_be_switched_off():
    page = pasted("Rain,Count\nyes,3\nno,-1\n")
    assert "line 3 has “-1”" in words(page)
    assert learnt(press(page, "Leave it out")).table("Rain") == pytest.approx([0.5, 0.5])


def test_the_header_can_be_overruled():
    page = pasted("Rain\nRain\nyes\nyes\nno\nRain\n")
    assert "first row is a case" in words(page)
    assert "first row is a case" not in words(labelled(page.checkbox, "first row names").check().run())


def test_unclear_spellings_are_asked_about():
    page = pasted("Unit\nmA\nMA\nmA\nV\n", Document())
    assert "are “MA” and “mA” the same?" in words(page)
    assert column_rows(press(page, "The same"))["Unit"]["summary"] == "mA, V"


def shown(page, step, part):
    """AppTest does not remember the open tab, so each run is told it."""
    page.session_state[f"learn.part.{step}"] = part
    return page.run()


def present(page):
    return page.session_state["workspace"].work.document


def test_experts_pool_with_the_data_and_a_lock_keeps_it_all_out():
    page = shown(pasted("Rain,Count\nyes,5\nno,2\n"), PROBABILITIES, "Locks and experts")
    for n, m in [(2, 3), (20, 100)]:
        labelled(page.text_input, "Times").set_value(str(n))
        labelled(page.text_input, "Out of").set_value(str(m))
        labelled(page.button, "Add the opinion").click()
        shown(page, PROBABILITIES, "Locks and experts")
    assert learnt(shown(page, PROBABILITIES, "Learn")).table("Rain")[0] == pytest.approx(28 / 112)
    labelled(shown(page, PROBABILITIES, "Locks and experts").multiselect, "Locked").select("Rain")
    assert learnt(shown(page, PROBABILITIES, "Learn")).table("Rain")[0] == 0.2


@pytest.mark.parametrize(("total", "reason"), [("1,000", "could mean 1000 or 1"), ("-5", "out of range")])
def test_an_opinion_with_a_refused_number_is_not_added(total, reason):
    page = shown(pasted("Rain\nyes\n"), PROBABILITIES, "Locks and experts")
    labelled(page.text_input, "Out of").set_value(total)
    labelled(page.button, "Add the opinion").click()
    shown(page, PROBABILITIES, "Locks and experts")
    assert reason in words(page)
    assert labelled(page.text_input, "Out of").value == total
    assert not present(page).node("Rain").annotations.opinions


@pytest.mark.parametrize(("prior", "expected"), [("none", 1), ("bdeu", 2.5 / 3), ("current", 4 / 12)])
def test_each_prior(prior, expected):
    page = labelled(pasted("Rain\nyes\nyes\n").selectbox, "Prior").set_value(prior).run()
    assert learnt(page).table("Rain")[0] == pytest.approx(expected)


def taught_twice(second):
    page = pasted("Rain\nyes\nyes\nno\n")
    learnt(page)
    return pasted(second, present(press(page, "Apply, then check")))


def test_the_user_is_asked_whether_a_second_table_adds_or_replaces():
    page = taught_twice("Rain\nno\nno\nno\nNA\n")
    assert "Learn the tables" not in [button.label for button in page.button]
    assert "must replace them" in labelled(page.radio, "all new").label
    assert learnt(labelled(page.radio, "all new").set_value(False).run()).table("Rain")[0] == pytest.approx(
        1 / 5, abs=1e-4
    )
    page = reloaded(labelled(page.radio, "all new").set_value(True).run(), "learn")
    assert learnt(page).table("Rain")[0] == pytest.approx(3 / 8, abs=1e-4)
    again = pasted("rain\nNA\nNo\nno\nno\n", present(press(page, "Apply, then check")))
    assert len(labelled(again.radio, "cannot be added twice").options) == 1


def test_a_table_that_holds_the_earlier_rows_replaces_them():
    page = taught_twice("Rain\nyes\nno\nyes\nyes\n")
    assert "so it takes its place" in words(page)
    assert learnt(page).table("Rain")[0] == pytest.approx(4 / 6)


def test_rows_with_no_cases_are_marked():
    page = pasted("A,B,C\nyes,yes,no\n", Document(collider()))
    learnt(page)
    assert "No case bears on 3 rows" in words(labelled(page.selectbox, "Before and after").set_value("C").run())


def test_a_hidden_node_with_too_few_children_is_named():
    document = apply(RAIN, AddHiddenNode(("Rain",))).document
    assert "3 free numbers, but these columns can determine only 1" in words(pasted("Rain\nyes\nno\nno\n", document))


@pytest.mark.parametrize("method", METHODS)
def test_each_method_keeps_to_a_rule_and_is_used_again_by_the_check(method):
    page = press(pasted(as_csv(simulated_cells(collider(), 300)), Document()), "3 · Arcs")
    labelled(page.selectbox, "Method").set_value(method).run()
    labelled(page.selectbox, "The arc from").set_value("C")
    next(box for box in page.selectbox if box.label == "to").set_value("A").run()
    press(press(press(page, "Forbid"), "Find the arcs"), "Accept")
    assert present(page).network.arcs
    assert ("C", "A") not in present(page).network.arcs
    assert "the arcs and the tables are learnt without" in words(press(page, "Apply, then check"))
    assert "of 300 cases" in words(page)
    assert present(page).provenance.sources[0].search.method == method


def test_the_check_goes_into_the_report_until_the_network_changes():
    page = press(pasted(as_csv(simulated_cells(collider(), 300)), Document(collider())), "5 · Check")
    verdict = re.search(r"Right in \d+ of 300 cases", words(press(page, "Check the predictions")))[0]
    workspace = page.session_state["workspace"]

    def report():
        carry_out(Download(".html"), workspace)
        return workspace.outbox.take()[-1].page[1]

    workspace.work.dispatch(ToggleState("A", "yes"))
    assert verdict in report()
    workspace.work.dispatch(ReverseArc("A", "C"))
    assert "no check of predictions" in report()


def test_a_table_with_a_word_in_common_with_the_first_sample_starts_a_new_network():
    page = open_page(
        "learn", **{"learn.source": '"Paste"', "learn.pasted": json.dumps("Smoker,Cough\nyes,yes\nno,no\n")}
    )
    assert labelled(page.radio, "teaches").value is False
    assert column_rows(page)["Smoker"]["node"] is None
    labelled(page.radio, "teaches").set_value(True).run()
    assert column_rows(press(page, "2 · Columns"))["Smoker"]["node"] == "Smoker"


def test_rules_outlast_a_column_left_out_a_new_name_and_an_emptied_tier():
    page = press(pasted(as_csv(simulated_cells(collider(), 50)), Document(collider())), "3 · Arcs")
    for number, name in enumerate("ABC", 1):
        labelled(page.multiselect, f"Tier {number}").select(name).run()
    press(page, "Forbid")
    labelled(page.multiselect, "Tier 2").unselect("B").run()
    change_columns(page, "learn", UseColumn("A", "omit"), UseColumn("A", "states"))
    page.session_state["workspace"].work.dispatch(RenameNode("C", "Effect"))
    page = reloaded(page, "learn")
    assert "A → Effect is forbidden and the nodes are in tiers" in words(page)
    assert present(page).provenance.search.tiers == (("A",), (), ("Effect",))


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_result_and_typed_state_names_outlast_a_reload(is_restarted):
    document = apply(Document(collider()), AddHiddenNode(("A", "B", "C"))).document
    page = pasted(as_csv(simulated_cells(collider(), 200)), document)
    before = learnt(page)
    labelled(page.text_input, "Call “kind 1”").set_value("common").run()
    if is_restarted:
        del page.session_state["workspace"].settings.values["shelf"]
    again = reloaded(page, "learn")
    assert (again.session_state["shelf"]["learn.fit"] is page.session_state["shelf"]["learn.fit"]) != is_restarted
    assert again.session_state["shelf"]["learn.fit"].result.network == before
    assert "common" in present(press(again, "Apply, then check")).network.states("Hidden")


def test_the_page_stays_on_the_columns_while_they_are_matched():
    page = labelled(pasted("x,y,z\nyes,no,no\n", Document(collider())).radio, "teaches").set_value(True).run()
    change_columns(page, "learn", FeedFromColumn("x", "A"), FeedFromColumn("y", "B"))
    assert [row["node"] for row in column_rows(page).values()] == ["A", "B", None]


def test_a_corrected_match_holds_for_a_file_with_one_more_column():
    page = labelled(pasted("Wet\nyes\n").radio, "teaches").set_value(True).run()
    page = change_columns(page, "learn", FeedFromColumn("Wet", "Rain"))
    assert learnt(pasted("Day,wet\n1,yes\n2,yes\n", present(page))).table("Rain")[0] == pytest.approx(3 / 4)


def test_the_choices_that_version_1_kept_in_the_browser_move_into_the_network():
    stored = {
        "learn.columns": {"Rain": [["Sky"], "Sky"]},
        "learn.values": [["Rain", "wet", True, "yes"], ["Rain", "fog", False, "blank"]],
        "learn.options.0123456789": {"method": "chow_liu", "parent_limit": 2},
        "learn.source": "Paste",
        "learn.pasted": "Sky\nwet\nwet\nfog\n",
    }
    page = open_page("learn", RAIN, **{key: json.dumps(value) for key, value in stored.items()})
    assert learnt(page).table("Rain")[0] == pytest.approx(3 / 4, abs=1e-4)
    assert present(page).provenance.search.method == "chow_liu"


def test_a_required_arc_is_not_credited_to_the_data_and_a_copy_is_named():
    cells = simulated_cells(collider(), 300)
    page = press(pasted(as_csv({**cells, "Twin": cells["C"]}), Document()), "3 · Arcs")
    labelled(page.selectbox, "The arc from").set_value("A")
    next(box for box in page.selectbox if box.label == "to").set_value("B").run()
    press(press(page, "Require"), "Find the arcs")
    (listing,) = (frame.value for frame in page.dataframe if "Confidence" in frame.value)
    row = listing.set_index("Change").loc["Add A → B"]
    assert (row["Confidence"], row["Direction"]) == ("Required by you; the data show no link", "By rule")
    assert "“C” and “Twin” say the same" in words(page)


def test_a_declined_arc_stays_declined_after_a_reload_but_only_in_that_proposal():
    page = press(press(pasted(as_csv(simulated_cells(collider(), 2000)), Document()), "3 · Arcs"), "Find the arcs")
    (listing,) = (frame for frame in page.dataframe if "Confidence" in frame.value)
    # AppTest cannot click in a grid, so this is what clearing a box stores.
    declined = {"proposal": listing.key, "arcs": [["A", "C"]]}
    page.session_state["workspace"].settings.values["learn.declined"] = json.dumps(declined)
    page = reloaded(page, "learn")
    assert labelled(page.button, "Accept").label == "Accept 1 of 2"
    labelled(page.selectbox, "Method").set_value("naive_bayes").run()
    assert labelled(press(page, "Find the arcs").button, "Accept").label == "Accept"


def test_a_cut_that_is_moved_on_the_canvas_leaves_its_table_to_be_learnt_again():
    document = apply(
        Document(), AddNodes((Variable("Pulse", ("under 70", "70 or more"), (70,)), Variable("Ill", ("a", "b"))))
    ).document
    page = press(pasted("Pulse,Ill\n55,a\n65,b\n75,a\n", document), "4 · Probabilities")
    learnt(page)
    assert "Learnt from this table" in labelled(press(page, "Apply, then check").button, "4 · Prob").label
    page.session_state["workspace"].work.dispatch(RenameState("Pulse", "under 70", "under 60"))
    assert "1 table to learn" in labelled(page.run().button, "4 · Prob").label


def test_the_filled_table_keeps_its_dates_and_lists_as_they_were_written():
    cells = "Seen;Pets;Ill\n13/01/2025;Dog, Cat;yes\n;Cat;no\n15/03/2025;Dog;yes\n16/03/2025;Cat, Dog;no\n"
    page = press(press(press(pasted(cells, Document()), "Find the arcs"), "Accept"), "Fill them in")
    filled = page.session_state["shelf"]["learn.filled"].result.columns
    assert list(filled["Seen"]) == ["13/01/2025", "", "15/03/2025", "16/03/2025"]
    assert list(filled["Pets"]) == ["Dog, Cat", "Cat", "Dog", "Cat, Dog"]
    assert list(filled["Seen 2"]) == ["January", filled["Seen 2"][1], "March", "March"]
    assert filled["Seen 2"][1] in ("January", "March")


def test_noise_does_not_beat_its_baseline_by_any_way_that_the_check_offers():
    leads = defaultdict(list)
    for seed in range(5):
        random = Random(seed)
        cells = {name: random.choices("uv", k=40) for name in [*"ABCDEFGH", "class"]}
        cells["Survey weight"] = [f"{random.uniform(50, 400):.1f}" for _ in range(40)]
        page = press(pasted(as_csv(cells), Document()), "3 · Arcs")
        labelled(page.selectbox, "Method").set_value("tan").run()
        press(press(page, "Find the arcs"), "Accept")
        labelled(page.selectbox, "Prior").set_value("current").run()
        press(press(page, "Learn the tables"), "Apply, then check")
        assert len(labelled(page.selectbox, "Test the network").options) == 3  # not “As it is”
        for way, split in [("tables", "10"), ("arcs", "5"), ("taught", "0.3")]:
            labelled(page.selectbox, "Test the network").set_value(way).run()
            press(labelled(page.selectbox, "Test on").set_value(split).run(), "Check the predictions")
            check = page.session_state["shelf"]["learn.check"].result
            leads[way].append(check.accuracy - check.baseline)
    assert max(map(sum, leads.values())) <= 0
