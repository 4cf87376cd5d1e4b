"""A question on Analyse follows the names of its nodes and states."""

import json

import pytest

from engine import Document
from engine.editing.graph_edits import Delete, DescribeNetwork, RenameNode
from engine.editing.state_edits import RenameState
from tests.engine.analysis.questions import chest_clinic
from tests.oracles import collider
from tests.pages.driver import labelled, open_page


def asked(**settings):
    kept = {f"analyse.{key.replace('_', '.')}": json.dumps(value) for key, value in settings.items()}
    page = open_page("analyse", Document(collider()), **kept)
    return page, page.session_state["workspace"].work


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_supposition_follows_its_node_and_its_state(is_undone):
    page, work = asked(question="joint", joint_of=["A = no"], joint_given=["C = no"])
    work.dispatch(RenameNode("C", "Alarm"))
    work.dispatch(RenameState("Alarm", "no", "silent"))
    assert labelled(page.run().multiselect, "supposing").value == ["Alarm = silent"]
    if is_undone:
        work.undo()
        work.undo()
        assert labelled(page.run().multiselect, "supposing").value == ["C = no"]


def test_a_chosen_node_and_state_follow_their_names():
    page, work = asked(question="doing", doing_cause="B", doing_state="no")
    work.dispatch(RenameState("B", "no", "calm"))
    work.dispatch(RenameNode("B", "Ground"))
    assert [labelled(page.run().selectbox, label).value for label in ("See or set", "to")] == ["Ground", "calm"]


def test_a_look_at_another_network_keeps_the_choices_for_this_one():
    page, work = asked(question="doing", doing_cause="B", doing_state="no")
    work.open(Document(chest_clinic()))
    labelled(page.run().selectbox, "See or set").set_value("Bronchitis")
    labelled(page.run().selectbox, "to").set_value("absent").run()
    for network, choices in (collider(), ["B", "no"]), (chest_clinic(), ["Bronchitis", "absent"]):
        work.open(Document(network))
        assert [labelled(page.run().selectbox, label).value for label in ("See or set", "to")] == choices


def test_a_supposition_comes_back_with_its_node():
    page, work = asked(question="joint", joint_of=["A = no"], joint_given=["B = no", "C = no"])
    work.dispatch(Delete(["B"]))
    assert labelled(page.run().multiselect, "supposing").value == ["C = no"]
    work.undo()
    assert labelled(page.run().multiselect, "supposing").value == ["B = no", "C = no"]
    labelled(page.multiselect, "supposing").set_value([]).run()
    assert labelled(page.run().multiselect, "supposing").value == []


def test_the_results_shown_are_those_of_the_advice_until_another_node_is_chosen():
    page = open_page("analyse", Document(chest_clinic()))
    for target, advice in ("Visit to Asia", "Tuberculosis"), ("Smoker", "Bronchitis"):
        labelled(page.selectbox, "To learn about").set_value(target).run()
        assert labelled(page.selectbox, "If you observe").value == advice
    labelled(page.selectbox, "If you observe").set_value("X-ray").run()
    labelled(page.selectbox, "To learn about").set_value("Visit to Asia").run()
    assert labelled(page.selectbox, "If you observe").value == "X-ray"


def test_a_supposition_does_not_pass_to_another_network_that_has_the_same_names():
    page, work = asked(question="joint", joint_of=["A = no"], joint_given=["C = no"])
    first = work.document
    work.open(Document(collider(), title="Another"))
    assert labelled(page.run().multiselect, "supposing").value == []
    labelled(page.multiselect, "supposing").set_value(["B = yes"]).run()
    work.open(first)
    assert labelled(page.run().multiselect, "supposing").value == ["C = no"]
    work.dispatch(DescribeNetwork("Renamed"))
    assert labelled(page.run().multiselect, "supposing").value == ["C = no"]
