"""Nothing in a lesson is cut off or covered, and no button loses what was typed."""

import pytest
from playwright.sync_api import expect

from session.sharing import PREFIXES
from tests.browser.lesson_page import Lesson

# The plots' texts that reach past the plot, past a box around it, or past the screen.
CUT_OFF = """() => [...document.querySelectorAll('.st-key-lesson-stage .js-plotly-plot text')].filter((text) => {
  const own = text.getBoundingClientRect();
  if (!own.width || !text.checkVisibility()) return false;
  for (let around = text.ownerSVGElement; around; around = around.parentElement) {
    const box = around.getBoundingClientRect();
    if (getComputedStyle(around).overflowY === 'visible' || !box.height) continue;
    const beyond = Math.max(box.top - own.top, own.bottom - box.bottom, box.left - own.left, own.right - box.right);
    if (beyond > 5) return true;
  }
  return false;
}).map((text) => text.textContent)"""

IS_ENLARGED = """[...document.querySelectorAll('.st-key-lesson-stage [data-testid^=stBidiComponent]')].every((part) => {
  const plot = part.querySelector('.bb-chart > div');
  return plot ? plot.layout?.font.size >= 20 : part.innerText;
})"""


@pytest.mark.parametrize("path", PREFIXES)
def test_presenting_cuts_off_no_part_of_a_lesson(page, path):
    lesson, cut = Lesson(page, path), {}
    parts = page.get_by_role("radiogroup", name="Part").get_by_role("radio")
    expect(parts.first).to_be_visible()
    for part in parts.all():
        name = part.inner_text()
        lesson.turn_to(part)
        lesson.press("Present")
        expect(page.locator(".st-key-lesson-controls")).to_be_hidden()
        page.wait_for_function(IS_ENLARGED)
        lesson.settle()
        if texts := page.evaluate(CUT_OFF):
            cut[name] = texts
        page.keyboard.press("Escape")
        expect(page.locator(".st-key-lesson-controls")).to_be_visible()
        lesson.settle()
    assert cut == {}


def test_a_grid_grows_with_its_rows_and_keeps_its_buttons_to_itself(page):
    lesson = Lesson(page, "coding")
    lesson.settle()
    grid = page.get_by_test_id("stDataFrame")
    before = grid.bounding_box()["height"]
    grid.hover()
    add = page.get_by_role("button", name="Add row")
    add.click()
    add.click()
    page.wait_for_function(f"document.querySelector('[data-testid=stDataFrame]').offsetHeight >= {before + 2 * 28}")
    corner = grid.bounding_box()
    assert corner["y"] <= add.bounding_box()["y"] < corner["y"] + corner["height"]
    page.mouse.click(corner["x"] + 16, corner["y"] + 50)  # ticks the first row
    lesson.press("Delete row")
    lesson.says("1.5 bits")


def test_going_back_to_the_example_can_be_undone_after_a_reload(page):
    lesson = Lesson(page, "coding")
    lesson.click_cell(0)
    lesson.type_in_cell("mine")
    lesson.shows("mine")
    lesson.press("Back to the example")
    expect(lesson.stage.get_by_role("cell", name="mine")).to_have_count(0)
    lesson.reload()
    expect(page.get_by_role("button", name="Back to what I had")).to_be_visible()
    lesson.settle()
    lesson.press("Back to what I had")
    lesson.shows("mine")
    lesson.click_cell(0)
    expect(page.locator("[role=gridcell][aria-selected=true]")).to_have_text("mine")
