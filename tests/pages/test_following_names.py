"""A question on Analyse follows the names of its nodes and states."""

import json

import pytest

from engine import Document
from engine.editing.graph_edits import RenameNode
from engine.editing.state_edits import RenameState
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
