"""The states of a noisy-MAX node rank in the order in which they are shown."""

from itertools import permutations

import pytest

from engine.editing.noisy_edits import MakeNoisy, SetNoisyCell
from engine.editing.state_edits import AddState, MoveState
from tests.engine.editing.helpers import edited
from tests.engine.editing.test_noisy import by_enumeration, drawn
from tests.oracles import YES_NO

SCALE = ("none", "slight", "partial", "total")
CHANCES = {"A": [0.4, 0.1, 0.2, 0.3], "B": [0.1, 0.6, 0.25, 0.05]}


def typed(states):
    return [
        SetNoisyCell("C", (parent, "yes"), state, str(row[SCALE.index(state)]))
        for parent, row in CHANCES.items()
        for state in states
        if state != "none"
    ]


def filled(states):
    return edited(drawn(states, A=YES_NO, B=YES_NO), MakeNoisy("C", absent="none"), *typed(states)).document


def ranking(document):
    node = document.node("C")
    return tuple(node.variable.states[state] for state in node.definition.severity)


def expect_scale(document):
    """With both causes, the chances are those of the more severe of their two effects."""
    states, row = document.node("C").variable.states, document.network.table("C")[0, 0]
    expected = by_enumeration([[row] for row in CHANCES.values()], [1, 0, 0, 0])[0, 0]
    assert [row[states.index(state)] for state in SCALE] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("none", "slight", "total", "partial"), SCALE),
        (("partial", "total", "slight", "none"), SCALE[::-1]),
        (("slight", "none", "partial", "total"), ("slight", "none", "partial", "total")),
    ],
)
def test_a_chosen_winner_stands_at_an_end_of_the_states(before, after):
    outcome = edited(filled(before), MakeNoisy("C", winner="total"))
    assert outcome.document.node("C").variable.states == after
    assert "“total” beats “partial”, which beats “slight”" in outcome.message
    expect_scale(outcome.document)


@pytest.mark.parametrize(("first", "second"), list(permutations(SCALE, 2)))
def test_another_absent_state_leaves_the_others_in_order(first, second):
    choices = [MakeNoisy("C", absent=state, is_swap=True) for state in (first, second)]
    others = tuple(state for state in SCALE if state != second)
    assert ranking(edited(filled(SCALE), *choices).document)[1:] in (others, others[::-1])


def move(state, steps):
    return MoveState("C", state, steps, is_ranking=True)


@pytest.mark.parametrize("is_filled_first", [True, False])
@pytest.mark.parametrize(("states", "moves"), [(("none", "partial", "total"), 2), (("total", "partial", "none"), 1)])
def test_a_new_state_ranks_where_it_is_moved_to(states, moves, is_filled_first):
    steps = [typed(["slight"]), [move("slight", -1)] * moves]
    first, second = steps if is_filled_first else reversed(steps)
    expect_scale(edited(filled(states), AddState("C", "slight", is_ranking=True), *first, *second).document)


def test_no_move_or_new_state_leaves_a_hidden_order():
    for states in permutations(SCALE):
        start = filled(states)
        for edit in [AddState("C", "new", is_ranking=True), *(move(state, -1) for state in states[1:])]:
            document = edited(start, edit).document
            others = tuple(state for state in document.node("C").variable.states if state != "none")
            assert ranking(document)[1:] in (others, others[::-1])


def test_a_move_says_whether_beliefs_changed():
    changed = edited(filled(SCALE), move("slight", 1))
    assert "changes the table and so the beliefs" in changed.message
    assert "“total” beats “slight”, which beats “partial”" in changed.message
    assert changed.losses
    assert changed.told.endswith("“C” keeps its noisy parameters, but they now give another table.")
    for edits in [[move("none", 1)], [AddState("C", "new", is_ranking=True), move("new", -1)]]:
        same = edited(filled(SCALE), *edits)
        assert "no belief changed" in same.message
        assert not same.losses


def test_stored_moves_keep_every_rank_and_a_new_state_keeps_another_order():
    stored = edited(filled(("none", "slight", "partial")), AddState("C", "total"), MoveState("C", "total", -2))
    document = edited(stored.document, *typed(["total"])).document
    expect_scale(document)
    assert ranking(edited(document, AddState("C", "new", is_ranking=True)).document) == (*SCALE, "new")
