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

TOO_SMALL = """() => [...document.querySelectorAll('.st-key-lesson-stage .js-plotly-plot text')]
  .filter((text) => text.textContent && text.checkVisibility() && parseFloat(getComputedStyle(text).fontSize) < 20)
  .map((text) => text.textContent)"""

IS_ENLARGED = """[...document.querySelectorAll('.st-key-lesson-stage [data-testid^=stBidiComponent]')].every((part) => {
  const plot = part.querySelector('.bb-chart > div');
  return plot ? plot.layout?.font.size >= 20 : part.innerText;
})"""


@pytest.mark.parametrize("path", PREFIXES)
def test_presenting_leaves_no_text_of_a_plot_small_or_cut_off(page, path):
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
        if texts := page.evaluate(CUT_OFF) + page.evaluate(TOO_SMALL):
            cut[name] = texts
        page.keyboard.press("Escape")
        expect(page.locator(".st-key-lesson-controls")).to_be_visible()
        lesson.settle()
    assert cut == {}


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
    expect(lesson.cell(0)).to_have_value("mine")
