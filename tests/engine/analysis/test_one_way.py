"""Whether each parent pushes a node one way only."""

from itertools import combinations

import numpy as np
import pytest

from engine.analysis.one_way import one_way
from engine.core.factor import Factor
from engine.core.variable import Variable
from engine.editing.table_edits import SetCell
from engine.editing.weighted_edits import MakeWeighted, SetDirection, SetRule, SetScale, SetWeight
from engine.model.definitions.table_annotations import Annotations
from engine.model.node import Node
from tests.engine.editing.habitat import LEVELS, family_document, given, habitat, typed
from tests.engine.editing.helpers import edited


def checked(document, *edits):
    document = edited(document, *edits).document if edits else document
    return one_way(document.node("Habitat"), document.network.factor("Habitat"))


def by_cover(*rows, states=LEVELS):
    pins = [typed({"Cover": state}, row) for state, row in zip(states, rows, strict=True) if row]
    return edited(family_document({"Cover": states}), *pins).document


@pytest.mark.parametrize("rule", ["mean", "minimum", "maximum"])
def test_weighted_causes_push_as_they_are_told(rule):
    edits = SetRule("Habitat", rule), SetDirection("Habitat", "Roads", True), SetWeight("Habitat", "Prey", "0")
    check = checked(habitat(), MakeWeighted("Habitat"), *edits)
    assert [push.direction for push in check.pushes] == ["raises", "raises", "none", "lowers"]
    assert (check.holds, check.summary) == (True, "Every cause pushes one way only.")
    assert check.pushes[3].sentence == "Roads lowers Habitat."


def test_a_pinned_row_that_goes_against_the_weights_is_the_one_named():
    check = checked(habitat(), MakeWeighted("Habitat"), typed(given("high", "high", "high", "medium"), (0.5, 0.3, 0.2)))
    assert (check.rows.tolist(), check.pushes[3].example) == ([79], (78, 79))
    assert check.summary == "Cover, Snags, Prey and Roads push both ways, in 1 row."
    assert check.pushes[3].sentence == (
        "Roads mostly raises Habitat, but not in 1 row. With Cover = high, Snags = high and Prey = high, going from "
        "Roads = low to medium lowers the chance of medium or high from 98.7% to 50.0%."
    )


def test_a_higher_mean_is_not_enough():
    check = checked(by_cover((0.1, 0.8, 0.1), (0.2, 0.2, 0.6), (0.1, 0.1, 0.8)))
    assert (check.pushes[0].direction, check.rows.tolist()) == ("raises", [0, 1])


def test_states_count_in_the_order_of_their_names_or_of_a_chosen_scale():
    rows = (0.3, 0.4, 0.3), (0.1, 0.2, 0.7), (0.7, 0.2, 0.1)
    assert checked(by_cover(*rows, states=("medium", "high", "low"))).pushes[0].sentence == "Cover raises Habitat."
    unnamed = checked(by_cover(*rows, states=("red", "green", "blue")))
    assert unnamed.pushes[0].sentence.endswith("This takes Cover to run from red to blue.")
    scale = SetScale("Habitat", "Cover", ("blue", "red", "green"))
    assert checked(family_document({"Cover": ("red", "green", "blue")}), MakeWeighted("Habitat"), scale).holds


def test_unfilled_rows_and_drafts_are_passed_over():
    assert checked(habitat()).summary == ""
    assert checked(by_cover((0.1, 0.2, 0.7), None, (0, 0.1, 0.9))).pushes[0].sentence == "Cover raises Habitat."
    zigzag = by_cover((0.1, 0.2, 0.7), (1, 0, 0), (0, 0.1, 0.9))
    assert not checked(zigzag).holds
    assert checked(zigzag, SetCell("Habitat", {"Cover": "medium"}, "low", "0.05")).holds
    some = checked(habitat(), typed(given(*["low"] * 4), (1, 0, 0)), typed(given("high", *["low"] * 3), (0, 0, 1)))
    assert some.summary == "So far, every cause pushes one way only."


def test_rounding_is_allowed_for_but_rare_events_are_still_compared():
    assert checked(by_cover((0.333, 0.333, 0.334), (0.334, 0.333, 0.333), (0, 0, 1))).holds
    assert not checked(by_cover((0.9999, 0.0001, 0), (0.9995, 0.0005, 0), (0.9997, 0.0003, 0))).holds


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_comparing_every_pair_of_rows(seed):
    numbers = np.random.default_rng(seed)
    shape = tuple(numbers.integers(2, 5, numbers.integers(2, 5)))
    family = [Variable(f"N{axis}", map(str, numbers.permutation(size))) for axis, size in enumerate(shape)]
    table = Factor(family, numbers.multinomial(2, np.full(shape, 1 / shape[-1])) / 2)
    unfilled = numbers.random((*shape[:-1], 1)) < numbers.choice([0, 0.5, 0.8])
    check = one_way(Node.of(table, Annotations.blank(shape, unfilled=unfilled)), table)
    above = table.rows @ np.greater_equal.outer([int(state) for state in table.node.states], range(shape[-1]))
    for axis, push in enumerate(check.pushes):
        signs = set()
        for one, other in combinations(np.flatnonzero(~unfilled), 2):
            apart = np.subtract(*([int(state) for state in table.row_states(row)] for row in (one, other)))
            if np.flatnonzero(apart).tolist() == [axis]:
                signs |= set(np.sign((above[one] - above[other]) * apart[axis]))
        assert bool(len(push.rows)) == (signs >= {1, -1})
        assert not unfilled.ravel()[push.rows].any()
        if not len(push.rows):
            assert (
                push.direction
                == {(): "unknown", (0,): "none", (0, 1): "raises", (-1, 0): "lowers"}[tuple(sorted(signs))]
            )
