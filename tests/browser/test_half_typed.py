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


def test_a_table_that_was_typed_outlasts_a_quick_click_that_takes_its_box_away(page):
    lesson = Lesson(page, "naive-bayes")
    box = page.locator(".stTextArea textarea").first
    page.get_by_role("radio", name="Paste").click()
    for pause_ms in (0, 10, 20):
        box.fill(typed := f"Sky,Play\nsun,yes\nrain {pause_ms},no")
        page.get_by_role("radio", name="Upload").evaluate(
            "(button, pause) => { document.activeElement.blur(); setTimeout(() => button.click(), pause); }", pause_ms
        )
        expect(box).to_have_count(0)
        lesson.settle()
        page.get_by_role("radio", name="Paste").click()
        expect(box).to_have_value(typed)


def test_a_name_is_stored_while_it_is_typed_on_the_canvas(new_context):
    context = new_context()
    first, second = Editor(context.new_page()).visit(), Editor(context.new_page())
    first.state("Smoker", "yes").click()
    first.settle().page.mouse.dblclick(*first.title_point("Smoker"))
    first.page.keyboard.type("Smokes dai")
    expect(second.visit().inspector).to_contain_text("“Smokes dai” in Smoker (new name)")
    second.page.mouse.dblclick(*second.title_point("Smoker"))
    second.page.keyboard.type("ly\n")
    expect(second.node("Smokes daily")).to_be_visible()
    expect(second.reload().inspector).not_to_contain_text("Typed but not entered")


def test_likelihoods_that_wait_are_listed_by_state(editor):
    editor.select("Smoker", "Evidence")
    editor.cell("Likelihood of yes").fill("7")
    editor.cell("Likelihood of no").fill("2")
    editor.canvas.click(position={"x": 5, "y": 5})
    expect(editor.inspector).to_contain_text("“7” in Smoker (likelihood: yes)")
    expect(editor.inspector).to_contain_text("“2” in Smoker (likelihood: no)")


def test_the_evidence_tab_tells_of_a_finding_that_waits_under_an_intervention(editor):
    editor.state("Smoker", "yes").click()
    editor.state("Smoker", "no").click(button="right")
    editor.page.get_by_role("menuitem", name="Intervene").click()
    editor.select("Smoker", "Evidence")
    expect(editor.inspector).to_contain_text("Your finding, Smoker = yes, comes back when you stop.")
    editor.press("Stop intervening")
    editor.expect_belief("Smoker", "yes", "100%")


def test_entered_text_does_not_come_back_when_a_reload_overtakes_its_deletion(editor):
    editor.select("Smoker", "Table")
    editor.cell("yes").fill("30%")
    editor.page.evaluate("IDBObjectStore.prototype.delete = () => { throw new Error('overtaken'); }; null")
    editor.page.keyboard.press("Enter")
    editor.expect_belief("Smoker", "yes", "30.0%")
    editor.reload().select("Smoker", "Table")
    expect(editor.cell("yes")).to_have_value("0.30")


def test_a_note_that_a_crash_cut_short_is_in_the_saved_file(new_context):
    context = new_context()
    first = Editor(context.new_page()).visit()
    first.select("Smoker", "Notes")
    first.page.evaluate("window.setTimeout = () => 0")  # so the pause never comes
    first.cell("Node description").fill("From the survey")
    second = Editor(context.new_page()).visit()
    expect(second.page.get_by_role("button", name="Undo", exact=True)).to_be_enabled()
    assert second.settle().document().node("Smoker").description == "From the survey"


def test_saving_names_the_text_that_is_not_in_the_file(editor):
    editor.select("Smoker", "Evidence")
    editor.cell("Likelihood of yes").fill("7")
    editor.document()
    expect(editor.messages).to_contain_text("This leaves out “7” in Smoker (likelihood: yes), which is not entered.")


def test_a_table_says_that_a_number_which_a_crash_left_in_it_is_not_used(new_context):
    context = new_context()
    first, second = Editor(context.new_page()).visit(), Editor(context.new_page())
    first.select("Smoker", "Table")
    first.cell("yes").click()
    first.page.keyboard.type("0.15")
    expect(first.inspector).not_to_contain_text("not entered")
    expect(second.visit().inspector).to_contain_text("“0.15” in Smoker")
    second.select("Smoker", "Table")
    expect(second.inspector).to_contain_text("The tinted number is not entered, so beliefs do not use it.")
    second.cell("yes").click()
    second.page.keyboard.press("Enter")
    second.expect_belief("Smoker", "yes", "15.0%")
    expect(second.inspector).not_to_contain_text("not entered")
