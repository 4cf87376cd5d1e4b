import pytest

import engine
from engine.editing.edit import Ambiguous
from engine.editing.finding_edits import ToggleState
from engine.editing.graph_edits import AddNode
from engine.editing.state_edits import RenameState
from engine.editing.state_naming import NameStates
from tests.engine.editing.helpers import edited

LOAD = engine.Network.from_tables(
    {
        "Load": (["low", "medium", "high"], [], [0.7, 0.25, 0.05]),
        "Slow": (["yes", "no"], ["Load"], [[0.1, 0.9], [0.4, 0.6], [0.8, 0.2]]),
    }
)


def priors(outcome):
    network = outcome.document.network
    return list(zip(network.states("Load"), network.table("Load").tolist(), strict=True))


def answered(edit, label):
    with pytest.raises(Ambiguous) as question:
        edited(LOAD, edit)
    return edited(LOAD, ToggleState("Load", "medium"), question.value.choices[label])


def test_new_names_go_in_their_places_and_the_rest_are_added():
    outcome = edited(LOAD, NameStates("Load", (" medium", "heavy", "", "peak", "burst", "peak", "low"), "medium"))
    assert priors(outcome) == [("low", 0.7), ("medium", 0.25), ("heavy", 0.05), ("peak", 0), ("burst", 0)]
    assert outcome.message.startswith("Added “peak” and “burst” with probability 0")


def test_a_shifted_scale_can_leave_the_numbers_in_place():
    outcome = answered(NameStates("Load", ("medium", "high", "extreme"), "low"), "Leave the numbers in place")
    assert priors(outcome) == [("medium", 0.7), ("high", 0.25), ("extreme", 0.05)]
    assert outcome.document.network.table("Slow").tolist() == LOAD.table("Slow").tolist()
    assert outcome.document.findings == {"Load": "high"}


def test_a_shifted_scale_never_gives_one_ends_numbers_to_the_other():
    outcome = answered(NameStates("Load", ("medium", "high", "extreme"), "low"), "Move them with the names")
    assert priors(outcome) == [("medium", 0.25), ("high", 0.05), ("extreme", 0), ("low", 0.7)]
    assert outcome.document.findings == {"Load": "medium"}
    assert "“low” is still there, with its numbers. Remove it if you no longer want it." in outcome.message


def test_a_new_order_is_not_put_down_to_a_state_that_stayed():
    outcome = answered(NameStates("Load", ("high", "medium", "low"), "low"), "Move them with the names")
    assert outcome.message == "Put the states in that order, each with its numbers."


def test_a_name_from_further_down_brings_its_numbers():
    outcome = edited(LOAD, NameStates("Load", ("high", "idle"), "low"))
    assert priors(outcome) == [("high", 0.05), ("idle", 0), ("low", 0.7), ("medium", 0.25)]


def test_states_with_no_numbers_are_simply_replaced():
    outcome = edited(LOAD, AddNode("Wind"), NameStates("Wind", ("no", "weak", "strong"), "yes"))
    assert outcome.document.network.states("Wind") == ("no", "weak", "strong")


def test_an_answer_is_refused_once_the_states_have_changed():
    with pytest.raises(Ambiguous) as question:
        edited(LOAD, NameStates("Load", ("medium", "low"), "low"))
    for answer in question.value.choices.values():
        with pytest.raises(engine.UserError, match="have changed since"):
            edited(LOAD, RenameState("Load", "medium", "normal"), answer)
