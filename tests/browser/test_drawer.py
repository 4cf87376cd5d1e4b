"""A large table is filled in the drawer, as in a spreadsheet or from a few weights."""

import io

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

import engine
from engine.model.node import Node
from session import samples
from tests.browser.test_cells import CUT_TEXTS, opened
from tests.browser.test_correcting import type_along
from tests.browser.test_focus import SlowEditor
from tests.oracles import binary_network

LEVELS = ["low", "medium", "high"]
CAUSES = ["Canopy cover", "Snag density", "Prey abundance", "Disturbance"]


def unfilled(parents, node):
    return engine.Document([*(Node.unfilled([parent]) for parent in parents), Node.unfilled([*parents, node])])


def label(state, *levels):
    given = (f"{cause} = {LEVELS[level]}" for cause, level in zip(CAUSES, levels, strict=True))
    return f"{state} given {', '.join(given)}"


def press(editor, *keys):
    for key in keys:
        editor.keys.press(key)


def table(editor, name="Habitat"):
    return editor.settle().document().network.table(name)


@pytest.fixture
def slow(page):
    return SlowEditor(page).visit()


@pytest.fixture
def habitat(slow, tmp_path):
    parents = [engine.Variable(cause, LEVELS) for cause in CAUSES]
    return opened(slow, unfilled(parents, engine.Variable("Habitat", LEVELS)), tmp_path).open_table("Habitat")


def test_the_drawer_opens_by_key_follows_the_selection_and_keeps_its_height(slow):
    slow.select("Smoker")
    slow.press("Open the table")
    slow.keys.type("0.2\n")
    slow.drawer.get_by_label("Source").fill("Lauritzen and Spiegelhalter")
    grip, height = slow.cell("Height of the table"), slow.drawer.bounding_box()["height"]
    x, y = slow.centre(grip)
    slow.drag((x, y), (x, y + 100))
    grip.press("ArrowUp")
    height = pytest.approx(height - 100 + 30, abs=5)
    slow.keys.press("Escape")
    slow.keys.type("/visit\nt0.3\n")
    expect(slow.drawer.locator("h3")).to_have_text("Visit to Asia")
    press(slow, "Escape", "Escape")
    expect(slow.drawer).to_contain_text("Click a node's name")
    assert slow.drawer.bounding_box()["height"] == height
    document = slow.document()
    assert [document.network.table(name)[0] for name in ("Smoker", "Visit to Asia")] == [0.2, 0.3]
    assert document.node("Smoker").source_note == "Lauritzen and Spiegelhalter"
    slow.press("Close the table")
    expect(slow.drawer).to_be_hidden()
    assert slow.reload().open_table("Smoker").drawer.bounding_box()["height"] == height


def test_ranges_are_filled_copied_and_pasted_in_the_rows_on_show(habitat):
    habitat.menu("Filter or sort by Disturbance", "high")
    habitat.menu("Filter or sort by Canopy cover", "Sort from last state to first")
    expect(habitat.drawer).to_contain_text("27 of 81 rows")
    habitat.cell(label("low", 2, 0, 0, 2)).click()
    type_along(habitat, ".7", ".2", ".1")
    press(habitat, "ArrowUp", "Shift+ArrowRight", "Shift+ArrowRight", *["Shift+ArrowDown"] * 8, "Control+D")
    expected = np.full((3,) * 5, 1 / 3)
    expected[2, :, :, 2] = 0.7, 0.2, 0.1
    assert table(habitat) == pytest.approx(expected)

    habitat.cell(label("low", 2, 0, 0, 2)).click()
    press(habitat, "F3")
    habitat.paste("0.5\t0.3\t0.2\n0.4\t0.4\t0.2")
    expected[1, 0, :2, 2] = [0.5, 0.3, 0.2], [0.4, 0.4, 0.2]
    assert table(habitat) == pytest.approx(expected)
    press(habitat, "Control+ArrowUp")
    corners = [habitat.cell(label("low", 2, 0, 0, 2)), habitat.cell(label("medium", 2, 0, 1, 2))]
    habitat.settle().drag(*map(habitat.centre, corners))
    press(habitat, "Control+C")
    assert habitat.copied() == "0.70\t0.20\n0.70\t0.20"
    habitat.paste("0.45")
    expected[2, 0, :2, 2] = 0.45, 0.45, 0.1
    assert table(habitat) == pytest.approx(expected)

    habitat.press("Show all")
    habitat.press("Copy")
    lines = habitat.settle().copied().splitlines()
    assert (len(lines), lines[0].split("\t")) == (82, CAUSES + LEVELS)
    assert lines[-1] == "high\thigh\thigh\thigh\t0.70\t0.20\t0.10"


def test_keys_wait_for_the_next_unfilled_row(habitat):
    habitat.line.hold()
    type_along(habitat, ".1", ".2")
    habitat.keys.type(".7")
    press(habitat, "F3", "Control+D", "Control+Enter")
    type_along(habitat, "1", "0", "0")
    habitat.line.release()
    expect(habitat.drawer).to_contain_text("78 rows to fill")
    assert table(habitat)[0, 0, 0].tolist() == [[0.1, 0.2, 0.7], [0.1, 0.2, 0.7], [1, 0, 0]]


def test_the_zero_that_refuses_a_finding_is_found_far_down_its_table(slow, tmp_path):
    causes = {f"c{number}": ([], min(number, 1)) for number in range(7)}
    opened(slow, engine.Document(binary_network(**causes, Effect=(list(causes), *[0.5] * 64, *[0] * 64))), tmp_path)
    slow.state("Effect", "yes").click()
    slow.messages.get_by_role("button", name="P(Effect").first.click()
    slow.keys.type("0.25\n")
    expect(slow.state("Effect", "yes")).to_contain_text("25.0%")


def test_typing_reaches_any_row_of_a_very_long_table_without_waiting(slow, tmp_path):
    parents = [engine.Variable(name, [f"{name}{number}" for number in range(70)]) for name in "abc"]
    opened(slow, unfilled(parents, engine.Variable("Long", ["yes", "no"])), tmp_path).open_table("Long")
    slow.line.hold()
    slow.keys.type("0.1\n" * 20 + "0.2")
    sheet, half_typed = slow.drawer.locator(".bb-scroller"), slow.drawer.locator("input:focus")
    sheet.evaluate("sheet => sheet.scrollTo(0, sheet.scrollHeight)")
    expect(slow.cell("no given a = a69, b = b69, c = c69")).to_be_in_viewport(ratio=0.9)
    expect(half_typed).not_to_be_in_viewport()
    slow.keys.type("5")
    expect(half_typed).to_be_in_viewport(ratio=0.9)
    press(slow, "Control+ArrowDown", "ArrowUp")
    slow.paste("0.3\n0.4")
    slow.line.release()
    expect(slow.cell("no given a = a69, b = b69, c = c69")).to_have_value("0.60", timeout=60_000)
    assert slow.drawer.locator("tr").count() < 30
    column = table(slow, "Long")[..., 0].ravel()
    assert column[column != 0.5].tolist() == [0.1] * 20 + [0.25, 0.3, 0.4]
    assert column[[20, -1]].tolist() == [0.25, 0.4]


def test_a_thousand_states_scroll_past_their_labels(slow, tmp_path):
    node = engine.Variable("Wide", [f"s{number}" for number in range(1000)])
    opened(slow, unfilled([engine.Variable("Rain", ["yes", "no"])], node), tmp_path).open_table("Wide")
    press(slow, "Control+End")
    expect(slow.cell("s999 given Rain = no")).to_have_value("0.001")
    for part in (slow.cell("s999 given Rain = no"), slow.drawer.get_by_role("rowheader", name="no")):
        expect(part).to_be_in_viewport(ratio=0.9)
    assert slow.drawer.locator("td").count() < 60


def test_weights_make_the_table_and_typed_rows_are_pinned_checked_and_fitted(habitat):
    habitat.menu("Defined by: a typed table", "Weighted causes")
    expect(habitat.drawer).to_contain_text("81 rows, from 5 numbers")
    expect(habitat.drawer).to_contain_text("Every cause pushes one way only")
    assert habitat.drawer.locator(".bb-scroller").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    assert habitat.drawer.evaluate(CUT_TEXTS) == []
    habitat.press("Disturbance raises it")
    start, cell = table(habitat), habitat.cell(label("low", 0, 0, 0, 0))
    assert start[0, 0, 0, 0, 0] < start[0, 0, 0, 2, 0]

    shown, weight = cell.input_value(), habitat.cell("Weight of Disturbance")
    x, y = habitat.centre(weight)
    habitat.mouse.move(x, y)
    habitat.mouse.down()
    expect(cell).not_to_have_value(shown)
    habitat.mouse.move(x + 100, y, steps=5)
    habitat.mouse.up()
    expect(habitat.cell("Weight of Disturbance, as a number")).to_have_value("10")
    weight.press("ArrowLeft")
    expect(habitat.cell("Weight of Disturbance, as a number")).to_have_value("9.5")
    press(habitat, "Control+Z", "Control+Z")
    expect(weight).to_have_value("3")
    assert table(habitat) == pytest.approx(start)

    cell.click()
    type_along(habitat, "0", "0", "1")
    expect(habitat.drawer).to_contain_text("both ways")
    habitat.menu("Show an example", "Canopy cover")
    expect(habitat.drawer).to_contain_text("3 of 81 rows")
    habitat.press("Fit to the pinned row")
    expect(habitat.messages).to_contain_text("the pinned row")
    assert table(habitat)[0, 0, 0, 0].tolist() == [0, 0, 1]
    habitat.press("Unpin this row")
    cell.click()
    type_along(habitat, "0", "1", "0")
    expect(habitat.cell("Unpin this row")).to_be_visible()
    press(habitat, "ArrowUp", "Delete")
    expect(habitat.cell("Unpin this row")).to_be_hidden()
    expect(habitat.drawer).to_contain_text("Every cause pushes one way only")


def test_an_expert_answers_a_questionnaire(habitat, tmp_path):
    habitat.press("Questionnaire")
    with habitat.page.expect_download() as download:
        habitat.keys.type("sites\n")
    book = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))
    sheet = book.active
    question = next(row for row in sheet.rows if row[0].value == 2)
    assert question[1].value.startswith("Of 100 sites with Canopy cover = low")
    next(row for row in sheet.rows if row[1].value == "Your name:")[3].value = "The warden"
    for answers, told in [((70, "most", 10), question[4].coordinate), ((70, 20, 10), "The warden")]:
        for cell, answer in zip(question[3:], answers, strict=False):
            cell.value = answer
        book.save(tmp_path / "answers.xlsx")
        with habitat.page.expect_file_chooser() as chooser:
            habitat.menu("Questionnaire", "Read the answers…")
        chooser.value.set_files(tmp_path / "answers.xlsx")
        expect(habitat.messages).to_contain_text(told)
    expect(habitat.cell(label("medium", 0, 0, 0, 1))).to_have_value("0.20")
    expect(habitat.drawer).to_contain_text("80 rows to fill")


def test_rows_are_emptied_found_behind_a_filter_and_downloaded(habitat):
    habitat.menu("Fill", "Uniform")
    habitat.cell(label("low", 0, 0, 1, 0)).click()
    press(habitat, "Shift+ArrowDown", "Delete")
    expect(habitat.drawer).to_contain_text("2 rows to fill")
    habitat.menu("Filter or sort by Canopy cover", "high")
    expect(habitat.drawer).to_contain_text("27 of 81 rows")
    habitat.press("Next unfilled row")
    expect(habitat.cell(label("low", 0, 0, 1, 0))).to_be_focused()
    type_along(habitat, ".7", ".2", ".1")

    with habitat.settle().page.expect_download() as download:
        habitat.menu("Download this table", "Workbook")
    heads, *rows = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes())).active.values
    assert (download.value.suggested_filename, list(heads), len(rows)) == ("Habitat.xlsx", CAUSES + LEVELS, 81)
    assert rows[3:5] == [
        ("low", "low", "medium", "low", 0.7, 0.2, 0.1),
        ("low", "low", "medium", "medium", *[None] * 3),
    ]


def test_another_network_gets_the_whole_canvas_and_shows_its_results(habitat):
    habitat.side.get_by_role("tab", name="Outline").click()
    habitat.open_file(samples.FOLDER / "networks" / "owl-habitat.beliefboard.json")
    expect(habitat.nodes).to_have_count(20)
    expect(habitat.drawer).to_be_hidden()
    expect(habitat.side).to_have_attribute("data-tab", "Results")
    assert habitat.box("Rival owls")["y"] > habitat.canvas.bounding_box()["height"] * 0.8
