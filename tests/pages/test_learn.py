import json

import pytest

from engine import Document, Network, Variable
from engine.editing.edit import apply
from engine.editing.graph_edits import AddNodes
from engine.editing.knowledge_edits import AddHiddenNode
from tests.oracles import as_csv, collider, simulated_cells
from tests.pages.driver import labelled, open_page, words
from ui.learn.steps import PROBABILITIES
from ui.learn.structure_options import METHODS

RAIN = Document(Network.from_tables({"Rain": (["yes", "no"], [], [0.2, 0.8])}))


def pasted(text, document=RAIN):
    return open_page("learn", document, **{"learn.source": '"Paste"', "learn.pasted": json.dumps(text)})


def press(page, label):
    return labelled(page.button, label).click().run()


def learnt(page):
    assert "log-likelihood" in words(press(page, "Learn the tables"))
    return page.session_state["learn.fit"].result.network


def test_the_sample_is_learnt_by_em():
    page = open_page("learn")
    assert "EM" in words(page)
    assert learnt(page).table("Smoker")[0] == pytest.approx(0.5, abs=0.05)


def test_unknown_values_wait_for_an_answer():
    page = pasted("Rain\nyes\nFoggy\nfoggy\nfoggy\nNA\n")
    assert "No state matches “Foggy” and “foggy”" in words(page)
    network = learnt(press(page, "Add all as states"))
    assert "“NA” as a blank" in words(page)
    assert network.table("Rain") == pytest.approx([2 / 7, 1 / 7, 4 / 7], abs=1e-4)


def test_treating_all_as_blanks_holds_for_that_table_only():
    page = press(pasted("Rain\nyes\nfoggy\nmisty\n"), "Treat all as blanks")
    assert learnt(page).table("Rain") == pytest.approx([2 / 3, 1 / 3], abs=1e-4)
    assert "No state matches “hail”" in words(page.text_area[0].set_value("Rain\nyes\nhail\n").run())


def test_a_filled_node_is_given_cuts_to_read_numbers():
    page = pasted("Rain\n" + "\n".join(str(mm / 2) for mm in range(18)))
    labelled(page.text_input, "Cut Rain at").set_value("1, 2")
    assert "2 states need 1 cut" in words(press(page, "Use these cuts"))
    labelled(page.text_input, "Cut Rain at").set_value("2")
    labelled(page.checkbox, "is the highest").check()
    network = learnt(press(page, "Use these cuts"))
    assert network.variable("Rain") == Variable("Rain", ("no", "yes"), (2,))
    assert network.table("Rain") == pytest.approx([5 / 20, 15 / 20])


def test_an_unfilled_node_takes_the_states_of_its_column():
    document = apply(Document(), AddNodes((Variable("Sky", ("yes", "no")),))).document
    assert learnt(pasted("sky\nsun\ncloud\nhail\n", document)).states("Sky") == ("cloud", "hail", "sun")


def test_a_faulty_count_column_can_be_switched_off():
    page = pasted("Rain,Count\nyes,3\nno,-1\n")
    assert "line 3 has “-1”" in words(page)
    assert learnt(labelled(page.checkbox, "Weight the rows").uncheck().run()).table("Rain") == pytest.approx([0.5, 0.5])


def test_the_header_can_be_overruled():
    page = pasted("Rain\nRain\nyes\nyes\nno\nRain\n")
    assert "first row is a case" in words(page)
    assert "first row is a case" not in words(labelled(page.checkbox, "first row names").check().run())


def test_unclear_spellings_are_asked_about():
    page = pasted("Unit\nmA\nMA\nmA\nV\n", Document())
    assert "are “MA” and “mA” the same?" in words(page)
    assert "2 states: mA and V" in words(press(page, "The same"))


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


def test_a_second_table_is_added_only_on_request():
    page = pasted("Rain\nyes\nyes\n")
    learnt(page)
    page = pasted("Rain\nno\nno\nno\nNA\n", present(press(page, "Apply, then check")))
    assert learnt(page).table("Rain")[0] == pytest.approx(1 / 5, abs=1e-4)
    assert "added to those learnt earlier" in words(labelled(page.checkbox, "Add to the cases").check().run())
    assert learnt(page).table("Rain")[0] == pytest.approx(3 / 7, abs=1e-4)


def test_rows_with_no_cases_are_marked():
    page = pasted("A,B,C\nyes,yes,no\n", Document(collider()))
    learnt(page)
    assert "No case bears on 3 rows" in words(labelled(page.selectbox, "Before and after").set_value("C").run())


def test_a_hidden_node_with_too_few_children_is_named():
    document = apply(RAIN, AddHiddenNode(("Rain",))).document
    assert "3 free numbers, but these columns can determine only 1" in words(pasted("Rain\nyes\nno\nno\n", document))


@pytest.mark.parametrize("method", METHODS)
def test_each_method_keeps_to_a_rule_and_is_used_again_by_the_check(method):
    page = pasted(as_csv(simulated_cells(collider(), 300)), Document())
    labelled(page.selectbox, "Method").set_value(method).run()
    labelled(page.selectbox, "The arc from").set_value("C")
    next(box for box in page.selectbox if box.label == "to").set_value("A").run()
    press(press(press(page, "Forbid"), "Find the arcs"), "Accept")
    assert present(page).network.arcs
    assert ("C", "A") not in present(page).network.arcs
    assert f"arcs ({METHODS[method]}) and tables" in words(press(page, "Apply, then check"))
    assert "of 300 cases" in words(press(page, "Check the predictions"))
