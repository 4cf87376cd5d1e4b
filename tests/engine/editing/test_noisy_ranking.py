"""The states of a noisy-MAX node rank in the order in which they are shown."""

from itertools import permutations

import pytest

from engine.editing.noisy_edits import MakeNoisy, SetNoisyCell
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
