"""A lesson's grid keeps every key, takes pasted blocks, and loses nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson_page import Lesson
from tests.browser.server import Server


@pytest.mark.parametrize("delay", [0, 30])
def test_every_key_lands_with_no_pause_after_a_click_enter_or_tab(page, delay):
    lesson = Lesson(page, "least-squares")
    lesson.click_cell(0)
    page.keyboard.type("".join(f"{x}\n" for x in range(11, 21)), delay=delay)
    lesson.click_cell(0)
    page.keyboard.press("Tab")
    page.keyboard.type("".join(f"{100 + 3 * x}\n" for x in range(11, 21)), delay=delay)
    lesson.says("error is 0,", "y = 100 + 3 x")


def test_enter_after_a_tab_starts_the_next_row(page):
    lesson = Lesson(page, "least-squares")
    lesson.click_cell(0)
    for x in range(11, 21):
        page.keyboard.type(str(x))
        page.keyboard.press("Tab")
        page.keyboard.type(f"{100 + 3 * x}\n")
    lesson.says("error is 0,", "y = 100 + 3 x")


@pytest.fixture
def pasting(new_context):
    return Lesson(new_context(permissions=["clipboard-read", "clipboard-write"]).new_page(), "least-squares")


def paste(lesson, text):
    lesson.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    lesson.page.keyboard.press("Control+V")


def test_rows_are_added_by_typing_and_removing_them_can_be_undone(page):
    lesson = Lesson(page, "coding")
    lesson.press("Remove row 1")
    lesson.says("1.5 bits")
    lesson.press("Remove all")
    lesson.cell(0).click()
    for symbol in "rstuvwxc":
        for key in (symbol, "Tab", "1", "Tab"):
            page.keyboard.press(key, delay=30)
    lesson.says("3 bits")
    for _ in range(16):
        page.keyboard.press("Control+z")
    lesson.press("Undo")
    lesson.says("1.5 bits")


def test_a_long_paste_adds_rows_and_can_be_copied_back(pasting):
    block = "\n".join(f"{x}\t{3 - 2 * x}" for x in range(250))
    pasting.click_cell(0)
    paste(pasting, block.replace("\n", "\r\n") + "\r\n")
    pasting.says("y = 3 − 2 x")
    expect(pasting.stage).to_contain_text("250 points")
    pasting.page.evaluate("navigator.clipboard.writeText('')")
    pasting.press("Copy all")
    assert pasting.page.evaluate("navigator.clipboard.readText()") == block
    pasting.click_cell(99)
    pasting.page.keyboard.press("Enter")
    expect(pasting.cell(100)).to_be_focused()
    pasting.press("Remove row 101")
    expect(pasting.stage).to_contain_text("249 points")


def test_a_paste_that_is_too_wide_changes_nothing_and_quotes_are_read(pasting):
    pasting.click_cell(0)
    paste(pasting, "7\t8\t9")
    expect(pasting.page.get_by_role("alert")).to_contain_text("3 columns, and from this cell there is room for 2")
    expect(pasting.cell(0)).to_have_value("0")
    paste(pasting, '"a ""b""\nc"\t5" nail')
    expect(pasting.cell(0)).to_have_value('a "b" c')
    expect(pasting.cell(0, 1)).to_have_value('5" nail')


def test_long_names_show_whole_beside_their_numbers(page):
    lesson = Lesson(page, "beta")
    lesson.part("Several data sets")
    lesson.says("The narrowest is")
    lesson.click_cell(2)
    for month in ("March", "April"):
        lesson.type_in_cell(f"Customers who cancelled in {month}")
    lesson.says("April: 20 of 60")
    assert page.locator(".bb-text-grid-cells").evaluate("box => box.scrollWidth <= box.clientWidth")
    expect(page.locator(".bb-text-grid").get_by_text("Customers who cancelled in April")).to_be_in_viewport(ratio=1)


def test_what_is_typed_just_before_going_back_to_the_example_comes_back(page):
    lesson = Lesson(page, "coding")
    lesson.click_cell(0)
    page.keyboard.type("mine")
    lesson.press("Back to the example")
    expect(lesson.cell(0)).to_have_value("a")
    lesson.press("Back to what I had")
    expect(lesson.cell(0)).to_have_value("mine")


def test_half_a_cell_outlasts_a_reload(page):
    lesson = Lesson(page, "coding")
    lesson.click_cell(0)
    page.keyboard.type("first\nsec")
    page.reload()
    lesson.shows("first", "sec")


def test_what_is_typed_while_the_server_is_away_is_kept(new_context, tmp_path):
    with Server(tmp_path / "log") as server:
        lesson = Lesson(new_context(base_url=server.url).new_page(), "coding")
        lesson.click_cell(0)
        server.kill()
        lesson.page.keyboard.type("first\nsecond\nthi")
        server.start()
        expect(lesson.stage.get_by_role("cell", name="second")).to_be_visible(timeout=60_000)
        lesson.page.keyboard.type("rd\n")
        lesson.shows("first", "second", "third")


def test_undo_outlasts_the_grid_being_drawn_afresh(page):
    lesson = Lesson(page, "coding")
    lesson.press("Remove row 1")
    lesson.says("1.5 bits")
    page.get_by_role("radio", name="From a text").click()
    expect(page.get_by_label("Paste any text")).to_be_visible()
    page.get_by_role("radio", name="Typed symbols").click()
    lesson.press("Undo")
    lesson.says("1.75 bits")
