"""Cells take typing as a spreadsheet's do, lose none of it, and show nothing cut short."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import engine
from engine.model.domains import Ranges
from tests.browser.test_focus import SlowEditor
from tests.oracles import binary_network

RAIN = "Rainfall in the week before harvest (mm)"
PARCEL = "Vineyard parcel on the old map"
STATES = {
    RAIN: ["under 5", "5 or more"],
    PARCEL: ["Clos du Château, upper terrace (north)", "Clos du Château, upper terrace (south)"],
    "Verdict": ["faultless", "slightly off, still saleable", "clearly faulty", "undrinkable", "not tasted"],
}
CUT_TEXTS = """panel => [...panel.querySelectorAll("th, th *, input:not(.bb-panel-title), .bb-link")]
    .filter((one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 2)
    .map((element) => element.value || element.textContent)"""
NUMBERS_IN_SIGHT = """grid => {
    const left = [...grid.querySelectorAll("tbody tr:first-child th")].at(-1).getBoundingClientRect().right;
    const right = grid.getBoundingClientRect().left + grid.clientLeft + grid.clientWidth;
    return [...grid.querySelectorAll("tbody tr:first-child input")]
        .filter((input) => getComputedStyle(input).color !== "rgba(0, 0, 0, 0)")
        .map((input) => [input.value, input.getBoundingClientRect()])
        .filter(([, box]) => box.right > left + 2 && box.left < right - 2)
        .map(([text, box]) => (box.left < left - 2 || box.right > right + 2 ? "cut" : text));
}"""


def opened(editor, document, folder):
    engine.write_network(document, folder / "made.beliefboard.json")
    editor.open_file(folder / "made.beliefboard.json")
    expect(editor.nodes).to_have_count(len(document.nodes))
    return editor.settle()


@pytest.fixture
def slow(page):
    return SlowEditor(page).visit()


@pytest.fixture
def wine(slow, tmp_path):
    row = [0.01, 0.09, 0.28, 0.49, 0.13]
    network = engine.Network.from_tables(
        {
            RAIN: (STATES[RAIN], [], [0.5, 0.5]),
            PARCEL: (STATES[PARCEL], [], [0.5, 0.5]),
            "Verdict": (STATES["Verdict"], [RAIN, PARCEL], [[row, row], [row, row]]),
        }
    )
    return opened(slow, engine.Document(network), tmp_path)


def test_one_click_and_typing_replaces_a_number_whatever_came_before(slow):
    slow.select("Smoker")
    slow.press("Percentages")
    slow.settle().cell("yes").click()
    slow.press("Fit")
    slow.cell("yes").click()
    slow.keys.type("2\n")
    slow.expect_belief("Smoker", "yes", "2.0%")
    for _ in range(2):
        slow.cell("yes").click(position={"x": slow.cell("yes").bounding_box()["width"] - 15, "y": 15})
    slow.select("Visit to Asia")
    slow.select("Smoker")
    slow.cell("yes").click()
    slow.keys.type("3")
    slow.press("Fit")
    slow.keys.type("4\n")
    slow.expect_belief("Smoker", "yes", "4.0%")


@pytest.mark.parametrize("way", ["F2", "double click"])
def test_a_number_is_edited_within_only_on_purpose(slow, way):
    slow.select("Smoker")
    if way == "F2":
        slow.cell("yes").press("F2")
    else:
        slow.cell("yes").dblclick(position={"x": slow.cell("yes").bounding_box()["width"] - 4, "y": 15})
    slow.keys.press("ArrowLeft")
    slow.keys.type("7\n")
    slow.expect_belief("Smoker", "yes", "57.0%")
    slow.keys.press("F2")
    slow.press("Fit")
    slow.cell("yes").click()
    slow.keys.type("0.2\n")
    slow.expect_belief("Smoker", "yes", "20.0%")


def test_likelihoods_wait_to_be_entered_through_other_tabs_nodes_and_names(slow):
    slow.select("Smoker", "Evidence")
    slow.cell("Likelihood of yes").click()
    slow.keys.type("80\n20")
    slow.tab("States")
    slow.cell("State 1").fill("daily")
    slow.cell("Name").fill("Tobacco")
    slow.select("Visit to Asia", "Evidence")
    expect(slow.cell("Likelihood of no")).to_have_value("1")
    slow.select("Tobacco")
    expect(slow.cell("Likelihood of daily")).to_have_value("80")
    expect(slow.inspector).to_contain_text("not entered yet")
    slow.press("Enter likelihood")
    slow.expect_belief("Tobacco", "daily", "80.0%")
    expect(slow.cell("Likelihood of no")).to_have_value("20")
    expect(slow.inspector).not_to_contain_text("not entered yet")


@pytest.mark.parametrize(
    ("tab", "label", "text"),
    [("Table", "yes", "0.66"), ("States", "State 1", "daily"), ("Table", "Name", "Tobacco")],
)
def test_typing_outlives_a_page_that_ends_without_warning(slow, tab, label, text):
    slow.select("Smoker", tab)
    start = slow.document()
    slow.cell(label).fill(text)
    slow.settle().page.wait_for_timeout(500)
    context = slow.page.context
    slow.page.close(run_before_unload=False)
    again = SlowEditor(context.new_page()).visit()
    expect(again.inspector).to_contain_text(f"“{text}” in Smoker")
    assert again.document() == start
    again.mouse.click(*again.title_point("Smoker"))
    again.tab(tab)
    expect(again.cell(label)).to_have_value(text)
    again.cell(label).press("Enter")
    assert again.document() != start
    expect(again.reload().inspector).not_to_contain_text("not entered")


def test_refused_texts_stay_marked_until_corrected_or_escaped(slow):
    slow.select("Short of breath")
    start = slow.column("Short of breath")
    cells = slow.inspector.locator(".bb-grid td:first-of-type input")
    slow.line.hold()
    slow.type_column("Short of breath", "30", "0.25", "o.4")
    slow.catch_up().select("Smoker")
    slow.select("Short of breath")
    for place, text in [(0, "30"), (2, "o.4")]:
        expect(cells.nth(place)).to_have_value(text)
        expect(cells.nth(place)).to_have_attribute("aria-invalid", "true")
    expect(slow.inspector).to_contain_text("For a percentage, type 30%")
    expect(slow.inspector).to_contain_text("is not a number")
    expect(slow.inspector.locator("[aria-invalid]")).to_have_count(2)
    cells.nth(0).click()
    slow.keys.type("30%\n\n")
    slow.settle().keys.press("Escape")
    expect(slow.inspector.locator("[aria-invalid]")).to_have_count(0)
    expect(cells.nth(2)).to_have_value(f"{start[2]:.2f}")
    assert slow.column("Short of breath") == pytest.approx([0.3, 0.25, *start[2:]])


def test_a_fill_replaces_a_refused_text(slow):
    slow.type_column("Visit to Asia", "30")
    expect(slow.cell("yes")).to_have_attribute("aria-invalid", "true")
    slow.press("Fill")
    slow.choose("Uniform")
    expect(slow.cell("yes")).to_have_value("0.50")


def test_keys_that_a_click_overtakes_are_kept(slow):
    slow.line.hold()
    slow.keys.type("/smoker\nl80\n20")
    slow.tab("Table")
    expect(slow.catch_up().inspector).to_contain_text("“80 20” in Smoker")
    slow.press("Discard “80 20”")
    expect(slow.inspector).not_to_contain_text("80 20")


def test_long_labels_are_shown_whole(wine):
    assert wine.open_table("Verdict").drawer.evaluate(CUT_TEXTS) == []
    wine.press("Close the table")
    wine.press("Fit")
    wine.make_noisy("Verdict", "Noisy-MAX")
    assert wine.inspector.evaluate(CUT_TEXTS) == []
    wine.state(RAIN, "under 5").click()
    wine.state("Verdict", "undrinkable").click()
    wine.press("Steps")
    wine.press("Record a step")
    expect(wine.inspector).to_contain_text("undrinkable")
    assert wine.inspector.evaluate(CUT_TEXTS) == []


def test_a_wide_table_shows_no_part_of_a_number_and_says_that_there_is_more(wine):
    wine.page.set_viewport_size({"width": 1000, "height": 720})
    grid, seen = wine.open_table("Verdict").drawer.locator(".bb-grid"), set()
    more = wine.drawer.get_by_role("button", name="More columns to the right")
    expect(more).to_be_in_viewport()
    for left in range(0, 400, 20):
        grid.evaluate("(grid, left) => new Promise((done) => { grid.scrollLeft = left; setTimeout(done, 100) })", left)
        seen.update(grid.evaluate(NUMBERS_IN_SIGHT))
    assert seen == {"0.01", "0.09", "0.28", "0.49", "0.13"}
    expect(more).to_be_hidden()
    wine.press("More columns to the left")
    expect(more).to_be_visible()


def test_a_drafts_buttons_share_a_line(slow):
    slow.select("Smoker", "States")
    slow.cell("New state").fill("used to")
    slow.tab("Table")
    slow.cell("used to").fill("1/3")
    slow.keys.press("Enter")
    expect(slow.inspector).to_contain_text("Draft: sums to 1.333333")
    slow.cell("yes").fill("0.05")
    slow.keys.press("Enter")
    expect(slow.inspector).to_contain_text("Draft: sums to 0.8833333")
    heights = [slow.centre(button)[1] for button in slow.inspector.locator(".bb-draft button").all()]
    assert heights == pytest.approx([heights[0]] * 3, abs=2)


@pytest.mark.parametrize("count", [6, 9])
def test_a_table_with_many_parents_opens_with_its_numbers_in_sight(slow, tmp_path, count):
    causes = {f"Disease_{number}": ([], 0.5) for number in range(count)}
    network = binary_network(**causes, Effect=(list(causes), *[0.25] * 2**count))
    opened(slow, engine.Document(network), tmp_path).open_table("Effect")
    for place in range(2):
        expect(slow.drawer.locator(".bb-grid input").nth(place)).to_be_in_viewport(ratio=0.95)


def test_states_show_the_numbers_and_descriptions_that_their_names_leave_out(slow, tmp_path):
    document = engine.Document(binary_network(Heat=([], 0.5), Age=([], 0.5)))
    heat = Ranges(("cool", "hot"), descriptions=("", "stop the pump"), cuts=(70.5,), low=-10, unit="°C")
    age = Ranges(("under 5", "5 or more"), cuts=(5,))
    document = document.with_changed(
        replace(document.node("Heat"), domain=heat), replace(document.node("Age"), domain=age)
    )
    opened(slow, document, tmp_path)
    for tab in ("States", "Evidence"):
        slow.select("Heat", tab)
        expect(slow.inspector).to_contain_text("numbers from -10 to 70.5 °C")
        expect(slow.inspector).to_contain_text("numbers from 70.5 °C: stop the pump")
        slow.select("Age")
        expect(slow.inspector).not_to_contain_text("numbers from")
