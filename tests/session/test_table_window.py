"""What the browser is sent of a table, and what it may ask about one."""

import pytest

import engine
from engine.core.numerals import rounded_cell
from engine.model.node import Node
from tests.session.tab import Tab

DIGITS = [str(digit) for digit in range(10)]
BACKWARDS = [["Q", DIGITS[::-1]], ["P", ["3", "5"]]]


@pytest.fixture
def tab():
    parents = [engine.Variable(name, DIGITS) for name in "PQ"]
    nodes = [*(Node.unfilled([p]) for p in parents), Node.unfilled([*parents, engine.Variable("R", ["no", "yes"])])]
    tab = Tab()
    tab.mail(stored={})
    tab.workspace.work.open(engine.Document(nodes))
    return tab


def window(tab, **fields):
    tab.send("Inspect", node="R", **fields)
    return tab.values["nodePanel"]["table"]


def type_in(tab, p, q, text):
    tab.send("SetCell", node="R", given={"P": p, "Q": q}, state="yes", text=text)


def test_only_the_cells_that_are_asked_for_are_sent(tab):
    type_in(tab, "5", "8", "0.00012")
    table = window(tab, order=BACKWARDS, row_span=[2, 4], state_span=[1, 9])
    assert [row["given"] for row in table["rows"]] == [["3", "8"], ["5", "8"]]
    [cell] = table["rows"][1]["cells"]
    assert (table["firstState"], cell["text"], cell["brief"], table["unfilledCount"]) == (1, "0.00012", "<0.001", 99)


def test_an_order_that_an_edit_has_overtaken_gives_the_rows_as_they_stand(tab):
    assert window(tab, order=[["Gone", ["0"]]], row_span=[-5, 1])["rows"][0]["given"] == ["0", "0"]


def test_the_next_unfilled_row_is_one_of_those_shown_and_starts_again_at_the_top(tab):
    for p, q in ["39", "38", "58"]:
        type_in(tab, p, q, "0.1")
    found = [window(tab, order=BACKWARDS, next_row=["unfilled", after])["nextRow"] for after in (-1, 1, 19)]
    assert found == [1, 4, 1]
    tab.send("QuickFill", node="R", how="uniform")
    assert window(tab, next_row=["unfilled", 0])["nextRow"] is None


def test_cells_are_copied_in_full_in_the_order_shown(tab):
    type_in(tab, "5", "9", "1/3")
    cells = {"order": BACKWARDS, "first": 0, "last": 1, "states": ["yes"]}
    assert tab.send("CopyCells", node="R", cells=cells, unit="percent")["cells"]["rows"] == [
        ["50%"],
        ["33.3333333333333%"],
    ]


def test_the_check_leads_to_a_row_that_goes_the_other_way(tab):
    tab.send("MakeWeighted", node="R")
    assert window(tab, is_checked=True)["check"] == {"summary": "Every cause pushes one way only.", "faults": []}
    type_in(tab, "0", "3", "1")
    table = window(tab, is_checked=True, next_row=["against", -1])
    assert [row["given"] for row in table["rows"] if row["isAgainst"] and row["isPinned"]] == [["0", "3"]]
    assert (table["nextRow"], [fault["parent"] for fault in table["check"]["faults"]]) == (3, ["P", "Q"])


def test_previews_show_but_are_neither_stored_nor_steps(tab):
    tab.send("MakeWeighted", node="R")
    start, stored, shown = tab.document, tab.autosaved(), window(tab)["rows"]
    for text in ("0.3", "0.4"):
        tab.send("Preview", edit={"type": "SetUncertainty", "node": "R", "text": text})
    assert tab.values["nodePanel"]["weighted"]["uncertainty"] == "0.4"
    assert tab.values["nodePanel"]["table"]["rows"] != shown
    assert tab.autosaved() == stored
    tab.send("SetUncertainty", node="R", text="0.4")
    assert tab.autosaved() != stored
    tab.send("Undo")
    assert tab.document == start


@pytest.mark.parametrize(
    ("value", "decimal", "percent"),
    [
        (0, "0.000", "0.0%"),
        (1e-9, "<0.001", "<0.1%"),
        (0.0007, "0.001", "0.1%"),
        (0.4144, "0.414", "41.4%"),
        (0.9999, ">0.999", ">99.9%"),
    ],
)
def test_a_rounded_cell_is_0_or_1_only_if_it_is(value, decimal, percent):
    assert (rounded_cell(value, "decimal"), rounded_cell(value, "percent")) == (decimal, percent)
