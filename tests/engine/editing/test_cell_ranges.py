"""Pasting and filling go by the rows that are shown."""

import itertools
import random

import numpy as np
import pytest

import engine
from engine.editing.range_edits import FillCells, FillDown
from engine.editing.row_order import CellRange, ordered_rows
from engine.editing.table_edits import PasteBlock
from tests.engine.editing.helpers import edited

PARENTS = {"A": ["a0", "a1", "a2"], "B": ["b0", "b1"], "C": ["c0", "c1", "c2", "c3"]}
STATES = ("low", "mid", "high")
ONLY_B1 = (("B", ("b1",)), ("C", ("c3", "c0")), ("A", ("a2",)))


def network(states=STATES):
    roots = {name: (names, [], np.full(len(names), 1 / len(names))) for name, names in PARENTS.items()}
    table = np.random.default_rng(0).dirichlet(np.ones(len(states)), (3, 2, 4))
    return engine.Network.from_tables({**roots, "X": (states, list(PARENTS), table)})


def random_order(chance):
    names = chance.sample(list(PARENTS), 3)
    return tuple((name, tuple(chance.sample(PARENTS[name], chance.randint(2, len(PARENTS[name]))))) for name in names)


def shown(order):
    """Each row's parents' states, from the top of the screen down."""
    names, choices = zip(*order, strict=True)
    return [dict(zip(names, states, strict=True)) for states in itertools.product(*choices)]


def place(given):
    return tuple(states.index(given[name]) for name, states in PARENTS.items())


@pytest.mark.parametrize("seed", range(20))
def test_edits_change_the_rows_on_show_and_no_others(seed):
    chance, start = random.Random(seed), network()
    order = random_order(chance)
    rows = shown(order)
    assert ordered_rows(start.factor("X"), order).tolist() == [np.ravel_multi_index(place(r), (3, 2, 4)) for r in rows]
    first = chance.randrange(len(rows) - 2)
    last = chance.randrange(first + 1, len(rows))
    block = [[0.1, 0.2, 0.7], [0.5, 0.25, 0.25]]
    lines = ["\t".join(map(str, line)) for line in block]
    edits = [
        (
            FillDown("X", CellRange(order, first, last, STATES)),
            [start.table("X")[place(rows[first])]] * (last - first + 1),
        ),
        (FillCells("X", CellRange(order, first, last, STATES), "1/3"), [[1 / 3] * 3] * (last - first + 1)),
        (PasteBlock("X", rows[first], "low", "\n".join(lines), order=order), block),
        (PasteBlock("X", rows[first], "low", lines[0], order=order, height=3), block[:1] * 3),
    ]
    for edit, numbers in edits:
        expected = start.table("X").copy()
        for given, row in zip(rows[first:], numbers, strict=False):
            expected[place(given)] = row
        assert edited(start, edit).document.network.table("X") == pytest.approx(expected)


def test_one_number_fills_a_column_and_the_other_state_follows():
    outcome = edited(network(("yes", "no")), FillCells("X", CellRange(None, 0, 23, ("no",)), "90", "percent"))
    assert outcome.document.network.factor("X").rows.tolist() == [[0.1, 0.9]] * 24
    assert outcome.message == "Filled 24 rows."


def test_rows_that_do_not_add_up_wait_as_drafts():
    start = network()
    outcome = edited(start, FillCells("X", CellRange(ONLY_B1, 0, 1, ("mid",)), "0.999"))
    assert outcome.document.network == start
    assert outcome.document.node("X").annotations.draft_rows == [20, 23]
    assert "2 rows do not sum to 1" in outcome.message


def test_labelled_rows_go_by_their_labels_whatever_is_shown():
    text = "A\tB\tC\t'-1 to 0\tmore\na0\tb0\tc1\t0.2\t0.8"
    outcome = edited(network(("-1 to 0", "more")), PasteBlock("X", shown(ONLY_B1)[0], "more", text, order=ONLY_B1))
    assert outcome.document.network.table("X")[0, 0, 1].tolist() == [0.2, 0.8]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (".1\t.2\t.7\n.2\tlots\t.1", "“lots” in the block is not a number.*X = mid given A = a2, B = b1, C = c0"),
        (
            "10\t20\t70\n20\t70\t110",
            "“110” in the block is below 0 or above 100%.*X = high given A = a2, B = b1, C = c0",
        ),
        (".1\t.2\t.7\n" * 4, "is filtered to 2 rows of 3"),
    ],
)
def test_a_block_is_refused_by_its_cell(text, words):
    with pytest.raises(engine.UserError, match=words):
        edited(network(), PasteBlock("X", shown(ONLY_B1)[0], "low", text, order=ONLY_B1))


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (CellRange(ONLY_B1[1:], 0, 1, STATES), "parents of “X” have changed"),
        (CellRange((("B", ("gone",)), *ONLY_B1[1:]), 0, 1, STATES), "gone"),
        (CellRange(ONLY_B1, 0, 2, STATES), "no longer has those cells"),
        (CellRange(None, 0, 0, STATES), "no row above"),
    ],
)
def test_a_range_that_the_table_does_not_have_is_refused(cells, words):
    with pytest.raises(engine.UserError, match=words):
        edited(network(), FillDown("X", cells))


@pytest.mark.parametrize("heads", ["", "low\tmid\thigh\tA\tB\tC\n"])
def test_labels_may_stand_to_the_right_of_the_numbers(heads):
    text = f"{heads}10\t20\t70\ta2\tb0\tc3\n50\t25\t25\ta1\tb1\tc0"
    table = edited(network(), PasteBlock("X", shown(ONLY_B1)[0], "low", text)).document.network.table("X")
    assert [table[2, 0, 3].tolist(), table[1, 1, 0].tolist()] == [[0.1, 0.2, 0.7], [0.5, 0.25, 0.25]]
