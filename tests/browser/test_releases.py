"""A browser that version 1 left its work in, and links that it made."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.analyse_page import Panel
from tests.browser.editor import Editor
from tests.browser.learn_page import column, open_column
from tests.browser.lesson_page import Lesson
from tests.browser.streamlit_page import StreamlitPage
from tests.releases.released import LESSON_LINKS, NETWORK_LINK, assert_whole, recorded

STORAGE, SHOWN = recorded("autosave/storage.json"), recorded("autosave/shown.json")

FILL_STORES = """async ([stored, tab]) => {
  Object.assign(localStorage, stored.localStorage);
  Object.assign(sessionStorage, tab);
  const { name, version, stores } = stored.indexedDB;
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [storeName, records] of Object.entries(stores)) {
      const store = request.result.createObjectStore(storeName);
      for (const [key, value] of Object.entries(records)) store.put(value, key);
    }
  };
  await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  request.result.close();
}"""


def come_back(page, tab):
    """Open the app in one of the tabs that were left, or in a "new" one."""
    page.route("**/blank", lambda route: route.fulfill(body="", content_type="text/html"))
    page.goto("/blank")
    page.evaluate(FILL_STORES, [STORAGE, {} if tab == "new" else STORAGE["sessionStorage"][tab]])
    page.unroute("**/blank")
    return Editor(page).visit()


def come_back_to_the_clinic(page):
    """The pages' settings are about this network, which waits under Recent."""
    editor = come_back(page, "alarm")
    editor.file_menu("Chest clinic")
    expect(editor.nodes).to_have_count(9)
    return editor.settle()


def assert_holds(editor, name):
    """Edits compute numbers, whose last digits may differ between processors."""
    assert_whole(editor.document(), name, tolerance=1e-12)


def expect_recent(editor, recent):
    editor.press("File")
    listed = editor.page.get_by_role("menuitem").filter(has_text="nodes ·")
    expect(listed).to_contain_text([f"{title}{count} nodes" for title, count in recent])
    expect(listed).to_have_count(len(recent))
    editor.page.keyboard.press("Escape")


# What version 1 said of the columns, which `test_learning_keeps_its_table_and_every_choice` finds in the column editor
ELSEWHERE = (
    "6 of 9 nodes",
    "Reading “daily”",
    "Cut “X-ray”",
    "Each of 5 parts",
    "Change the column",
    "Ranges",
    "Cut at",
)


def expect_page(page, name):
    for paragraph in SHOWN["pages"][name]["paragraphs"]:
        if not paragraph.startswith(ELSEWHERE):
            expect(page.get_by_test_id("stMain")).to_contain_text(paragraph)
    for label, value in SHOWN["pages"][name]["fields"].items():
        if label in ELSEWHERE:
            continue
        rank = "1. " if label == "The curve of" else ""  # that list is numbered like its bars
        expect(page.get_by_label(label, exact=True).and_(page.locator("input"))).to_have_value(rank + value)
    StreamlitPage(page).settle()


def expect_result(page, sentence):
    expect(Lesson(page).result).to_have_text([sentence], use_inner_text=True)


@pytest.mark.parametrize(
    ("tab", "work"), [("alarm", "alarm"), ("weighing", "weighing"), ("lambs", "lambs"), ("new", "lambs")]
)
def test_a_tab_gets_its_own_work_back_with_the_unsent_commands_carried_out_once(page, tab, work):
    editor = come_back(page, tab)
    for _ in range(2):
        assert_holds(editor, f"autosave/{work}.restored.json")
        expect_recent(editor, SHOWN["tabs"][tab]["recent"])
        editor.reload()
    page.goto("/bayes-rule")
    expect_result(page, SHOWN["tabs"][tab]["bayes_rule"])


def test_tables_are_still_shown_in_percent(page):
    editor = come_back(page, "alarm")
    editor.select("Earthquake", "Table")
    expect(editor.cell("yes")).to_have_value("0.2%")


def test_the_lessons_keep_their_settings(page):
    come_back(page, "alarm")
    for path, lesson in LESSON_LINKS.items():
        page.goto(f"/{path}")
        expect_result(page, lesson["result"])
    Lesson(page, "beta").press("Back to my own")
    expect_result(page, SHOWN["own_beta"])
    Lesson(page).reload()
    expect_result(page, SHOWN["own_beta"])


def test_learning_keeps_its_table_and_every_choice(page):
    editor = come_back_to_the_clinic(page)
    assert_holds(editor, "autosave/clinic.restored.json")
    editor.go_to("Learn from data")
    for _ in range(2):
        page.get_by_role("button", name="2 · Columns").click()
        open_column(page, "Smokes")
        expect(page.get_by_label("Read daily as").locator(":checked")).to_have_text("yes")
        expect(page.get_by_label("Read ex as").locator(":checked")).to_have_text("(a blank)")
        expect(column(page, "Âge")).to_contain_text("Cut at 18 and 65")
        editor.press("Learn the tables")
        page.get_by_text("Replace the earlier cases").click()
        expect_page(page, "probabilities")
        page.get_by_role("button", name="3 · Arcs").click()
        expect_page(page, "structure")
        page.get_by_role("button", name="5 · Check").click()
        expect(page.get_by_label("Method", exact=True)).to_have_count(0)  # that step has a Predict too
        expect_page(page, "check")
        expect(page.get_by_text(re.compile("In each of 5 folds, the arcs and .* are learnt without"))).to_be_visible()
        StreamlitPage(page).reload()


def test_analyse_keeps_the_settings_of_each_question(page):
    panel = Panel(come_back_to_the_clinic(page)).open()
    expect_page(page, "sensitivity")
    for name in ("independence", "simulation", "sensitivity"):
        panel.ask(SHOWN["pages"][name]["fields"]["Ask a question"])
        expect_page(page, name)
        panel.reload()
        expect_page(page, name)


def test_practice_keeps_its_scores_and_the_question_in_hand(page):
    come_back_to_the_clinic(page).go_to("Practice")
    expect_page(page, "practice independence")
    page.get_by_role("radio", name="Work out a probability").click()
    expect_page(page, "practice posterior")
    StreamlitPage(page).reload()
    expect_page(page, "practice posterior")


def test_a_networks_link_opens(page):
    editor = Editor(page).visit(NETWORK_LINK)
    expect(editor.nodes).to_have_count(10)
    beliefs = recorded("lambs.beliefs.json")["saved"]["beliefs"]
    editor.expect_belief("発熱", "あり", f"{beliefs['発熱'][0]:.1%}")
    document = editor.settle().document()
    placed = document.nodes.keys() - {"__proto__"}  # the canvas has now placed that too
    placed_before = document.diagram.of_only(placed, lambda *_: True)
    assert_whole(replace(document, diagram=placed_before), "lambs.beliefboard.json")


@pytest.mark.parametrize("path", ["naive-bayes", "mdl"])
def test_a_lessons_link_opens_with_its_table(page, path):
    page.goto(LESSON_LINKS[path]["link"])
    expect_result(page, LESSON_LINKS[path]["result"])
