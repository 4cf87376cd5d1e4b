"""Cells that are typed one after another belong together."""

import numpy as np
import pytest
from playwright.sync_api import expect

import engine
from tests.browser.test_cells import opened
from tests.browser.test_correcting import type_along
from tests.browser.test_focus import SlowEditor

LEVELS = ["none", "mild", "bad", "worst"]


@pytest.fixture
def slow(page):
    return SlowEditor(page).visit()


def open_effect(editor, folder, states, **parents):
    tables = {name: (names, [], np.full(len(names), 1 / len(names))) for name, names in parents.items()}
    even = np.full((*map(len, parents.values()), len(states)), 1 / len(states))
    network = engine.Network.from_tables({**tables, "Effect": (states, list(parents), even)})
    opened(editor, engine.Document(network), folder).select("Effect")


@pytest.fixture
def noisy(slow, tmp_path):
    open_effect(slow, tmp_path, LEVELS, Rain=["yes", "no"], Wind=["yes", "no"])
    slow.make_noisy("Effect", "Noisy-MAX")
    slow.cell("worst from Rain = yes").click()
    return slow


def causes(editor):
    """The first state's row of each parent, and the leak, as they are shown."""
    definition = editor.settle().document().node("Effect").definition
    return np.array([*(cause[0] for cause in definition.causes), definition.leak])[:, :0:-1]


@pytest.mark.parametrize(
    ("texts", "column"),
    [
        (["1", "80", "0.5", "1/4"], [0.01, 0.8, 0.005, 0.25]),
        (["0.9", "0.7", "0.8", "10"], [0.9, 0.7, 0.8, 0.1]),
    ],
)
def test_percentages_apply_to_a_run_unless_the_refused_cell_was_a_slip(slow, texts, column):
    slow.type_column("Short of breath", *texts)
    expect(slow.inspector.locator("[aria-invalid]")).to_have_count(1)
    slow.press("Percentages")
    assert slow.settle().column("Short of breath") == pytest.approx(column)
    expect(slow.inspector.locator("[aria-invalid]")).to_have_count(0)


def test_percentages_apply_to_a_row_that_is_not_answered_yet(slow, tmp_path):
    open_effect(slow, tmp_path, LEVELS[:3])
    slow.cell("none").click()
    slow.settle().line.hold()
    type_along(slow, "90", "9")
    slow.keys.type("1")
    slow.press("Percentages")
    assert slow.catch_up().document().network.table("Effect").tolist() == [0.9, 0.09, 0.01]
    expect(slow.inspector.locator("[aria-invalid]")).to_have_count(0)


@pytest.mark.parametrize("ending", ["Undo", "Escape"])
def test_percentages_bring_back_nothing_that_was_taken_back(slow, ending):
    slow.select("Short of breath")
    start = slow.column("Short of breath")
    slow.type_column("Short of breath", "1", "80")
    refused = slow.inspector.locator("[aria-invalid]")
    expect(refused).to_have_count(1)
    if ending == "Undo":
        slow.press("Undo")
    else:
        refused.press("Escape")
    slow.settle().press("Percentages")
    expected = [start[0], 0.8] if ending == "Undo" else [1, start[1]]
    assert slow.settle().column("Short of breath")[:2] == pytest.approx(expected)


def test_percentages_apply_to_a_run_of_noisy_cells(noisy):
    type_along(noisy, "60", "1", "30", "1", "0", "0")
    noisy.settle().press("Percentages")
    assert causes(noisy)[:2] == pytest.approx(np.array([[0.6, 0.01, 0.3], [0.01, 0, 0]]))


@pytest.mark.parametrize("is_answered", [True, False])
def test_a_noisy_row_is_retyped_through_a_sum_over_one(noisy, is_answered):
    type_along(noisy, ".6", "0", ".3")
    noisy.settle().cell("worst from Rain = yes").click()
    if not is_answered:
        noisy.line.hold()
    for text in (".8", ".05", ".1"):
        type_along(noisy, text)
        if is_answered:
            noisy.settle()
    assert causes(noisy.catch_up())[0].tolist() == [0.8, 0.05, 0.1]
    expect(noisy.inspector.locator("[aria-invalid]")).to_have_count(0)


@pytest.mark.parametrize(
    "block",
    [
        "Rain = yes\t.8\t.05\t.1\nWind = yes\t.1\t.2\t.3\nLeak (anything else)\t0\t0\t.01",
        "Cause\tmild\tbad\tworst\nleak\t1\t0\t0\nwind\t30\t20\t10\nRain\t10\t5\t80",
        "\t\tmild\tbad\tworst\nRain\tyes\t10\t5\t80\nWind\tyes\t30\t20\t10\nLeak\t\t1\t0\t0",
    ],
)
def test_a_noisy_block_is_pasted_by_its_causes(noisy, block):
    noisy.cell("bad from Wind = yes").click()
    noisy.paste(block)
    assert causes(noisy).tolist() == [[0.8, 0.05, 0.1], [0.1, 0.2, 0.3], [0, 0, 0.01]]
    expect(noisy.inspector.locator("[aria-invalid]")).to_have_count(0)
    expect(noisy.messages).not_to_contain_text("more than 1")


def test_no_part_of_a_doubtful_noisy_block_is_pasted(noisy):
    start = noisy.document()
    for block in ["Rain\t.1\t.1\t.1\nSnow\t.2\t.2\t.2", "Rain\t.1\t.1\t.1\nRain\t.2\t.2\t.2", "50,50\n25,75"]:
        noisy.cell("worst from Rain = yes").click()
        noisy.paste(block)
        expect(noisy.inspector).to_contain_text("Nothing was pasted")
        noisy.keys.press("Escape")
    assert noisy.settle().document() == start


def test_the_row_being_filled_stays_readable_when_its_labels_scroll_away(slow, tmp_path):
    parents = {f"P{number}": ["before_September", "after_October"] for number in range(7)}
    open_effect(slow, tmp_path, LEVELS, **parents)
    slow.press("Open the table")
    type_along(slow, *[".1", ".2", ".3", ".4"] * 15, ".1", ".2", ".3")
    line = slow.settle().drawer.locator(".bb-row-in-hand")
    expect(line).to_be_in_viewport(ratio=1)
    labels = [f"{name} = {states[place > 2]}" for place, (name, states) in enumerate(parents.items())]
    assert line.evaluate("line => getComputedStyle(line, '::after').content") == f'"{", ".join(labels)}"'
    cell = slow.drawer.locator("input:focus")
    expect(cell).to_be_in_viewport(ratio=0.99)
    assert cell.bounding_box()["y"] + cell.bounding_box()["height"] <= line.bounding_box()["y"] + 1


def test_moving_a_noisy_state_changes_its_rank_until_that_is_undone(noisy):
    type_along(noisy, ".5", "0", "0", "0", ".5", "0", "0", "0", "0")
    start = noisy.settle().document()
    noisy.tab("States")
    noisy.press("Move worst up")
    expect(noisy.messages).to_contain_text("“bad” beats “worst”")
    noisy.expect_belief("Effect", "bad", "25.0%")  # half of the time in wind, whatever the rain does
    noisy.messages.get_by_role("button", name="Undo").click()
    assert noisy.settle().document() == start


def test_percentages_leave_the_rows_that_added_up_as_decimals(slow, tmp_path):
    open_effect(slow, tmp_path, LEVELS[:3], Dose=["a", "b", "c"])
    slow.cell("none given Dose = a").click()
    type_along(slow, "0.8", "0.15", "0.05", "1", "0", "0", "60", "30", "10")
    slow.settle().press("Percentages")
    document = slow.settle().document()
    assert document.network.table("Effect").tolist() == [[0.8, 0.15, 0.05], [1, 0, 0], [0.6, 0.3, 0.1]]
    assert not document.node("Effect").annotations.has("drafts")
