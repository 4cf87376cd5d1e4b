"""Undo, Recent and earlier versions, through reloads, other tabs, full storage and a server that stops."""

import os
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import engine
from engine.formats.native import saved_file
from tests.browser.editor import Editor
from tests.browser.lesson_page import Lesson
from tests.browser.server import Server

STORED_WORKS = """async () => (await import("/app/static/sync/storage.js")).readWorks()"""
LATER = "const now = Date.now; Date.now = () => now() + 11 * 60_000; null"


def delete(editor, name):
    editor.select(name)
    editor.page.keyboard.press("Delete")
    expect(editor.node(name)).to_have_count(0)


def expect_next(editor, verb, step):
    button = editor.page.locator(".bb-toolbar").get_by_role("button", name=verb, exact=True)
    expect(button).to_have_attribute("title", re.compile(f"^{verb}: {step} \\("))
    return button


def open_recent(editor):
    editor.settle().press("File")
    expect(editor.page.get_by_role("menu")).to_be_visible()
    return editor.page.locator(".bb-recent")


def expect_recent(editor, *texts):
    """The start of each entry's text, the open network's first."""
    expect(open_recent(editor)).to_have_text([re.compile(f"^{text}") for text in texts])
    editor.page.keyboard.press("Escape")


def open_sample(editor, key, title):
    editor.go_to("Samples")
    editor.page.locator(f".st-key-open-{key} button").click()
    expect(editor.page.locator(".bb-title")).to_have_text(title)
    editor.settle()


def test_undo_and_redo_survive_a_reload_at_once_a_closed_tab_and_another_network(editor):
    editor.state("Bronchitis", "present").click()
    delete(editor, "Smoker")
    editor.page.keyboard.press("Control+Z")
    editor.reload()
    expect_next(editor, "Redo", "delete Smoker").click()
    expect(editor.messages).to_have_text("Redone: delete Smoker.")
    context = editor.settle().page.context
    editor.page.close()
    editor = Editor(context.new_page()).visit()
    editor.file_menu("New network")
    expect(editor.nodes).to_have_count(0)
    editor.file_menu("Chest clinic")
    expect_next(editor, "Undo", "delete Smoker").click()
    expect(editor.messages).to_have_text("Undone: delete Smoker.")
    expect(editor.node("Smoker")).to_be_visible()
    expect_next(editor, "Undo", "observe Bronchitis = present")
    assert len(editor.settle().page.evaluate(STORED_WORKS)) == 1


def test_a_second_tab_makes_a_copy_only_when_both_have_changed_the_network(editor):
    editor.add_node("First", 400, 160)
    second = Editor(editor.settle().page.context.new_page()).visit()
    second.add_node("Second", 780, 470)
    expect_recent(second, "Chest clinicOpen now")
    expect_next(editor.reload(), "Undo", "rename Node 10 to Second")
    assert len(editor.page.evaluate(STORED_WORKS)) == 1
    delete(second, "Smoker")
    second.settle()
    editor.state("Smoker", "yes").click()
    expect(editor.messages).to_contain_text("this tab now works on a copy")
    expect_recent(editor, "Chest clinicOpen nowCopy", "Chest clinic9 nodes")
    assert (len(editor.reload().document().nodes), len(second.reload().document().nodes)) == (10, 9)
    expect_next(editor, "Undo", "observe Smoker = yes")


def test_a_tab_that_another_has_left_behind_says_so_and_can_catch_up(editor):
    second = Editor(editor.settle().page.context.new_page()).visit()
    second.go_to("Analyse")
    expect(second.page.locator(".st-key-analyse-answer")).to_be_visible()
    notice, own_notice = (tab.page.get_by_text("Another tab has changed this network.") for tab in (second, editor))
    delete(editor, "Smoker")
    expect(notice).to_be_visible()
    editor.press("Undo")
    expect(notice).to_have_count(0)
    editor.press("Redo")
    second.press("Show the changes")
    expect(second.nodes).to_have_count(7)
    expect(notice).to_have_count(0)
    expect(own_notice).to_have_count(0)


def test_a_browser_that_was_closed_comes_back_to_the_same_network(new_context, editor):
    """Its stores are taken while the tab is open, as after a crash."""
    delete(editor, "Smoker")
    stores = editor.settle().page.context.storage_state(indexed_db=True)
    editor = Editor(new_context(storage_state=stores).new_page()).visit()
    expect_next(editor, "Undo", "delete Smoker").click()
    expect(editor.nodes).to_have_count(8)
    expect_recent(editor, "Chest clinicOpen now")


def test_opening_the_same_sample_or_file_again_makes_no_look_alike(editor, standard_bif):
    editor.state("Smoker", "yes").click()
    for _ in range(3):
        with editor.page.expect_file_chooser() as chooser:
            editor.file_menu("Open…")
        chooser.value.set_files(standard_bif("alarm"))
        expect(editor.nodes).to_have_count(37)
        editor.state("HISTORY", "TRUE").dispatch_event("click")
        open_sample(editor, "monty-hall", "Monty Hall")
    open_sample(editor, "chest-clinic", "Chest clinic")
    expect_recent(editor, "Chest clinicOpen now", "Monty Hall3 nodes", "alarm37 nodes")
    assert len(editor.page.evaluate(STORED_WORKS)) == 3
    assert editor.document().findings == {}
    expect_next(editor, "Undo", "open it again").click()
    assert editor.document().findings == {"Smoker": "yes"}


def saved_and_shared_then_changed(editor, path):
    editor.add_node("Mine", 400, 160)
    engine.write_network(editor.settle().document(), path)
    editor.press("Share")
    link = editor.page.get_by_label("Link", exact=True).input_value()
    editor.page.keyboard.press("Escape")
    delete(editor, "Smoker")
    return link


def test_recent_names_the_file_that_a_network_came_from_even_if_a_link_had_the_same(editor, tmp_path):
    link = saved_and_shared_then_changed(editor, tmp_path / "theirs.beliefboard.json")
    expect(editor.settle().visit(link).nodes).to_have_count(9)
    editor.file_menu("New network")
    editor.open_file(tmp_path / "theirs.beliefboard.json")
    expect(editor.nodes).to_have_count(9)
    delete(editor.settle().reload(), "Mine")
    expect_recent(
        editor, "Chest clinicOpen nowFrom theirs.beliefboard.json", "Chest clinic9 nodes.*a link", "Chest clinic8 nodes"
    )


def test_a_links_copy_does_not_hide_a_file_that_holds_the_same(editor, tmp_path):
    link = saved_and_shared_then_changed(editor, tmp_path / "first.json")
    editor.settle().open_file(tmp_path / "first.json")
    expect(editor.nodes).to_have_count(9)
    expect(editor.settle().visit(link).messages).to_contain_text("your own copy")
    expect_recent(editor, "Chest clinicOpen nowFrom a link", "Chest clinic9 nodes.*first.json", "Chest clinic8 nodes")


def test_earlier_versions_can_be_opened_and_restored(editor):
    sample = editor.document()
    delete(editor, "Smoker")
    delete(editor, "Bronchitis")
    editor.settle().page.evaluate(LATER)
    delete(editor, "X-ray")

    def choose_version(verb, count):
        entry = open_recent(editor).filter(has_text="versions")
        assert entry.locator(".bb-sketch path").last.get_attribute("d").count("z") == 5
        entry.get_by_role("menuitem", name="Earlier versions").click()
        expect(entry.locator(".bb-version")).to_contain_text(["6 nodes", "8 nodes"])
        entry.locator(".bb-version", has_text=f"{count} nodes").get_by_text(verb).click()
        expect(editor.nodes).to_have_count(count)

    choose_version("Open", 6)
    expect_recent(editor, "Chest clinicOpen nowFrom an earlier version", "Chest clinic5 nodes")
    choose_version("Restore", 8)
    assert editor.document() == sample
    expect_recent(editor, "Chest clinicOpen now3 versions")
    expect_next(editor.reload(), "Undo", "restore the version of .*").click()
    expect(editor.nodes).to_have_count(5)


def test_a_network_whose_nodes_were_all_deleted_stays_among_the_recent(editor):
    editor.select("Smoker")
    editor.page.keyboard.press("Control+A")
    editor.page.keyboard.press("Delete")
    editor.file_menu("New network")
    expect(editor.page.locator(".bb-title")).to_have_text("Untitled network")
    editor.file_menu("Chest clinic")
    expect_next(editor, "Undo", "delete 8 nodes").click()
    expect(editor.nodes).to_have_count(8)


def test_versions_thin_out_with_age_and_keep_within_their_bounds(editor):
    ages, large = editor.page.evaluate("""async () => {
      const { thinned } = await import("/app/static/sync/versions.js");
      let versions = [];
      for (let now = 1; now <= 5000; now += 1) versions = thinned([{ savedAt: now, size: 1 }, ...versions], now);
      const sized = (size) => thinned([3, 2, 1].map((savedAt) => ({ savedAt, size })), 4).map(({ savedAt }) => savedAt);
      return [versions.map(({ savedAt }) => 5000 - savedAt), [sized(9e6), sized(3e7)]];
    }""")
    assert (len(ages), ages[0], ages[-1], large) == (12, 0, 4999, [[3, 1], [3]])
    assert all(any(low <= age < 10 * low for age in ages) for low in (1, 10, 100, 1000))


def test_a_click_writes_only_what_it_changed(editor, standard_bif):
    editor.open_file(standard_bif("barley"))
    expect(editor.nodes).to_have_count(48)
    expect(editor.page.locator(".bb-notice")).to_have_count(0)
    editor.settle().page.evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      window.written = 0;
      IDBObjectStore.prototype.put = function (value, key) {
        window.written += JSON.stringify(value).length;
        return put.call(this, value, key);
      };
    }""")
    editor.page.keyboard.press("/")
    editor.page.keyboard.type("jordtype\n")
    editor.node("jordtype").locator("[data-state]").first.click()
    expect_next(editor, "Undo", "observe jordtype = .*")
    assert 0 < editor.settle().page.evaluate("written") < 2_000


def test_saving_resumes_once_a_network_is_forgotten(page, server, tmp_path):
    """There is room for one of these networks, and not for two."""
    quota = {"origin": server.url, "quotaSize": 2_000_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    editor, random = Editor(page).visit(), np.random.default_rng(0)
    for title, status in [("First", "saved"), ("Second", "failed")]:
        states = [str(state) for state in range(40)]
        tables = {name: (states, [], random.dirichlet([1] * 40)) for name in "AB"}
        tables["C"] = (states, ["A", "B"], random.dirichlet([1] * 40, (40, 40)))
        document = engine.Document(engine.Network.from_tables(tables), title=title)
        engine.write_network(document, path := tmp_path / f"{title}.beliefboard.json")
        editor.open_file(path)
        expect(page.locator(".bb-title")).to_have_text(title)
        expect(page.locator(".bb-saved")).to_have_attribute("data-saved", status)
    editor.file_menu("Forget First")
    editor.choose("Forget it for good")
    # Asked of the store itself, since a reload would hand over even what was never written.
    assert {work["title"] for work in editor.settle().page.evaluate(STORED_WORKS)} == {"Chest clinic", "Second"}
    expect_recent(editor.reload(), "SecondOpen now", "Chest clinic8 nodes")


def test_the_work_is_stored_again_when_the_browser_closes_or_clears_its_database(page, server):
    page.add_init_script("""
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...given) {
        return transaction.apply(window.database = this, given);
      };
    """)
    editor = Editor(page).visit()
    page.evaluate("database.close()")
    delete(editor, "Smoker")
    editor.settle().page.evaluate("window.cleared = database")
    session = page.context.new_cdp_session(page)
    session.send("Storage.clearDataForOrigin", {"origin": server.url, "storageTypes": "indexeddb"})
    page.wait_for_function("cleared !== database")
    expect_next(editor.settle().reload(), "Undo", "delete Smoker")


def test_a_network_that_another_tab_forgets_stays_saved_while_it_is_open(editor):
    delete(editor, "Smoker")
    second = Editor(editor.settle().page.context.new_page()).visit()
    second.file_menu("New network")
    expect(second.nodes).to_have_count(0)
    editor.page.evaluate("addEventListener('storage', ({ key }) => window.heard ||= key.endsWith('forgotten'))")
    second.file_menu("Forget Chest clinic")
    second.choose("Forget it for good")
    editor.page.wait_for_function("window.heard")
    expect_next(editor.settle().reload(), "Undo", "delete Smoker")


def test_lasting_storage_is_asked_for_once_and_only_when_there_is_work_to_keep(page):
    page.add_init_script("navigator.storage.persist = async () => localStorage.asked = +(localStorage.asked ?? 0) + 1")
    editor = Editor(page).visit()
    editor.state("Smoker", "yes").click()
    assert editor.settle().page.evaluate("localStorage.asked") is None
    for name in ("X-ray", "Bronchitis"):
        delete(editor, name)
        assert editor.settle().reload().page.evaluate("localStorage.asked") == "1"


@pytest.fixture
def own_server(tmp_path):
    """It drops a tab's session a second after losing touch, and not two minutes."""
    with Server(tmp_path / "log", env={**os.environ, "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def test_with_the_server_stopped_the_work_can_be_saved_and_nothing_typed_is_lost(page, own_server):
    editor, notice = Editor(page).visit(own_server.url), page.locator(".bb-offline")
    delete(editor, "Smoker")
    before = editor.document()
    own_server.kill()
    expect(notice).to_contain_text("Start Beliefboard again")
    assert editor.document() == before
    editor.press("File")
    expect(page.get_by_role("menuitem", name="New network")).to_be_disabled()
    page.keyboard.press("Escape")
    editor.add_node("Typed meanwhile", 400, 160)
    expect(notice).to_contain_text("Your last 2 changes wait here")
    expect(page.locator(".bb-saved")).to_have_text("Waiting for Beliefboard…")
    expect(page.get_by_role("dialog")).to_have_count(0)
    own_server.start()
    expect(notice).to_have_count(0, timeout=90_000)
    assert "Typed meanwhile" in editor.settle().document().nodes
    for _ in range(3):
        editor.press("Undo")
    expect(editor.messages).to_have_text("Undone: delete Smoker.")


def test_undo_survives_a_sleep_after_which_the_server_has_dropped_the_session(page, own_server):
    sessions = set()

    def note_session(frame):
        sessions.update(re.findall(rb'"session":"(\w+)"', frame))

    page.on("websocket", lambda socket: socket.on("framereceived", note_session))
    page.add_init_script("WebSocket = class extends WebSocket { send(data) { window.line = this; super.send(data); } }")
    editor = Editor(page).visit(own_server.url)
    delete(editor, "Smoker")
    editor.go_to("Help")
    expect(editor.canvas).to_have_count(0)
    editor.go_to("Network")
    editor.settle().page.context.set_offline(True)
    page.evaluate("line.close()")
    expect(page.locator(".bb-offline")).to_be_visible()
    page.wait_for_timeout(2_000)
    page.context.set_offline(False)
    expect(page.locator(".bb-offline")).to_have_count(0)
    editor.press("Undo")
    expect(editor.messages).to_have_text("Undone: delete Smoker.")
    assert len(sessions) == 2


def test_a_lesson_says_so_too_and_keeps_what_was_being_typed(page, own_server):
    editor, notice = Editor(page).visit(own_server.url), page.locator(".bb-offline")
    delete(editor, "Smoker")
    before = editor.document()
    page.goto(f"{own_server.url}/coding")
    lesson = Lesson(page)
    lesson.part("From a text")
    text = page.get_by_label("Paste any text")
    text.fill("aaaab")
    own_server.kill()
    with page.expect_download() as download:
        notice.get_by_role("button", name="Save to a file").click()
    assert download.value.suggested_filename == "Chest clinic.beliefboard.json"
    assert saved_file.read(download.value.path().read_bytes()) == before
    shown = lesson.result.inner_text()
    own_server.start()
    expect(notice).to_have_count(0, timeout=90_000)
    expect(text).to_be_focused()
    expect(text).to_have_value("aaaab")
    text.blur()
    expect(lesson.result).not_to_have_text(shown, use_inner_text=True)
    assert editor.visit(own_server.url).document() == before


def changed_in_own_link(editor):
    editor.add_node("Mine", 400, 160)
    editor.settle().press("Share")
    link = editor.page.get_by_label("Link", exact=True).input_value()
    trial = Editor(editor.page.context.new_page()).visit(link)
    expect(trial.messages).to_contain_text("your own copy")
    delete(trial.settle(), "Smoker")
    return trial


def test_trying_ones_own_link_leaves_the_original_alone(editor):
    trial = changed_in_own_link(editor)
    expect_recent(trial, "Chest clinicOpen nowFrom a link", "Chest clinic9 nodes")
    assert len(editor.reload().document().nodes) == 9


def test_a_new_tab_opens_the_network_that_was_last_used_and_not_the_last_changed(editor):
    trial = changed_in_own_link(editor)
    trial.settle().page.close()
    editor.page.keyboard.press("Escape")
    editor.select("Mine")
    expect(Editor(editor.page.context.new_page()).visit().nodes).to_have_count(9)


def test_opening_a_saved_file_again_says_where_the_newer_findings_are(editor, tmp_path):
    engine.write_network(editor.document(), tmp_path / "saved.json")
    editor.state("Smoker", "yes").click()
    editor.settle().open_file(tmp_path / "saved.json")
    expect(editor.messages).to_contain_text("You had other findings on this network. Undo brings them back.")
    editor.press("Undo")
    editor.expect_belief("Smoker", "yes", "100%")
