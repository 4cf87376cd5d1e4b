"""The key to the marks for “before evidence” shows only with such marks."""

from playwright.sync_api import expect

import engine
from tests import oracles
from tests.browser.test_estimating import riddle


def test_the_key_goes_when_every_node_is_observed(editor, tmp_path):
    engine.write_network(engine.Document(oracles.confounded(), findings={"X": "yes", "Y": "no"}), tmp_path / "a.json")
    editor.open_file(tmp_path / "a.json")
    marks, key = editor.page.locator(".bb-before:visible"), editor.page.get_by_text("before evidence", exact=True)
    expect(editor.node("Z").locator(".bb-before:visible")).to_have_count(2)
    expect(key).to_be_visible()
    editor.state("Z", "yes").click()
    expect(marks).to_have_count(0)
    expect(key).to_be_hidden()


def test_there_is_no_key_where_the_earlier_beliefs_are_not_known(editor, tmp_path):
    engine.write_network(riddle(), tmp_path / "riddle.json")
    editor.open_file(tmp_path / "riddle.json")
    expect(editor.page.get_by_text("120 in all")).to_be_visible(timeout=60_000)
    expect(editor.page.locator(".bb-before:visible")).to_have_count(0)
    expect(editor.page.get_by_text("before evidence", exact=True)).to_be_hidden()
