"""Text that was never entered outlasts the page."""

from playwright.sync_api import expect

from tests.browser.editor import Editor
from tests.browser.lesson_page import Lesson


def test_a_note_is_stored_before_the_typing_pauses(new_context):
    context = new_context()
    first, second = Editor(context.new_page()).visit(), Editor(context.new_page())
    first.page.mouse.click(*first.title_point("Smoker"))
    first.inspector.get_by_role("tab", name="Notes").click()
    first.settle().cell("Node description").click()
    first.page.evaluate("window.setTimeout = () => 0")  # so the pause never comes
    first.cell("Node description").fill("From the survey")
    second.visit().page.mouse.click(*second.title_point("Smoker"))
    second.inspector.get_by_role("tab", name="Notes").click()
    expect(second.cell("Node description")).to_have_value("From the survey")
    second.cell("Node description").click()
    second.inspector.get_by_role("tab", name="Table").click()
    assert second.document().node("Smoker").description == "From the survey"


def test_a_table_that_was_typed_and_not_applied_outlasts_a_reload(page):
    lesson = Lesson(page, "naive-bayes")
    page.get_by_role("radio", name="Paste").click()
    box = page.locator(".stTextArea textarea").first
    box.click()
    page.keyboard.insert_text("Sky,Play\nsun,yes\nrain,no")
    lesson.reload()
    expect(box).to_have_value("Sky,Play\nsun,yes\nrain,no")
