"""Practice and Help."""

from playwright.sync_api import expect

from engine.analysis.practice import independence_question, posterior_question
from session import samples
from tests.browser.streamlit_page import StreamlitPage


def test_a_student_answers_both_kinds_of_question_and_looks_up_a_word(editor):
    page, network = editor.page, samples.open_network(samples.FIRST_NETWORK).network
    editor.state("Smoker", "yes").click()  # which is no part of the question, and so is not drawn
    editor.settle().go_to("Practice")
    expect(page.locator(".plain-table").first).to_be_in_viewport(ratio=1)
    expect(editor.canvas).not_to_contain_text("%")
    question = posterior_question(network, 0)
    for value, verdict in [(1 - question.answer, "that it is not so"), (question.answer, "Right.")]:
        page.get_by_label("Your answer").fill(f"{value:.1%}")
        page.keyboard.press("Enter")
        expect(page.get_by_text(verdict)).to_be_visible()
    editor.press("Show the solution")
    expect(page.get_by_role("dialog").locator(".katex").last).to_contain_text(f"{question.answer:.5g}")
    page.keyboard.press("Escape")

    page.get_by_role("radio", name="Independent?").click()
    editor.press("Yes, independent" if independence_question(network, 0).answer else "No, connected")
    expect(page.get_by_text("1 of 1 right")).to_be_visible()
    expect(page.locator(".analyse-paths li").first).to_be_visible()
    editor.press("Next question")
    expect(page.locator(".analyse-paths")).to_have_count(0)

    editor.go_to("Help")
    expect(page.get_by_role("row", name="Add a node")).to_contain_text("Double-click")
    page.get_by_role("tab", name="Glossary").click()
    expect(page.get_by_text("Explaining away")).to_be_visible()


def test_a_solution_fits_a_phone(editor):
    page = editor.page
    editor.go_to("Samples")
    page.locator(".st-key-open-alarm button").click()
    expect(editor.nodes).to_have_count(37)
    editor.go_to("Practice")
    page.set_viewport_size({"width": 390, "height": 800})
    for number in range(1, 4):
        StreamlitPage(page).settle()
        editor.press("Show the solution")
        expect(page.get_by_role("button", name="Download as LaTeX")).to_be_attached()
        lines = page.get_by_role("dialog").get_by_role("listitem")
        expect(lines.last.locator(".katex")).to_be_visible()
        expect(page.locator(".katex-error")).to_have_count(0)
        cut = (
            "lines => lines.filter(li => li.scrollWidth > li.clientWidth + 2 || li.getBoundingClientRect().right > 390)"
        )
        assert lines.evaluate_all(f"{cut}.map(li => li.innerText)") == []
        page.keyboard.press("Escape")
        expect(page.get_by_text(f"0 of {number} right")).to_be_visible()
        asked = page.locator(".st-key-analyse-answer").inner_text()
        editor.press("Next question")
        expect(page.locator(".st-key-analyse-answer")).not_to_have_text(asked)


def test_the_solution_outlasts_mail_from_the_board_and_can_be_opened_again(editor):
    page, dialog = editor.page, editor.page.get_by_role("dialog")
    editor.state("Smoker", "yes").click()
    editor.settle().go_to("Practice")
    StreamlitPage(page).settle()
    editor.press("Show the solution")
    expect(dialog).to_be_visible()
    page.locator(".bb-chip").dispatch_event("click")  # behind the dialog, as a click that arrives late
    expect(page.get_by_text("play no part here")).to_have_count(0)
    StreamlitPage(page).settle()
    expect(dialog.get_by_role("button", name="Download as LaTeX")).to_be_attached()
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    StreamlitPage(page).settle()
    editor.press("Show the solution")
    expect(dialog).to_be_visible()
