"""The network beside Analyse can be read."""

import pytest
from playwright.sync_api import expect

import engine
from tests import oracles
from tests.browser.analyse_page import Panel
from tests.browser.test_cells import opened


@pytest.mark.parametrize("question", [None, "doing the same"])
def test_a_wide_network_of_sixteen_nodes_is_rearranged_to_be_read(editor, tmp_path, question):
    signs = {f"Symptom number {number}": (["Illness"], 0.8, 0.1) for number in range(15)}
    opened(editor, engine.Document(oracles.binary_network(Illness=([], 0.3), **signs)), tmp_path)
    Panel(editor).open(question).settle()
    assert editor.state("Illness", "yes").bounding_box()["height"] >= 11
    for node in editor.nodes.all():
        expect(node).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("count", [17, 26])
def test_the_board_stays_still_while_findings_are_clicked_on_it(editor, tmp_path, count):
    chain = {f"Link {n}": ([f"Link {n - 1}"], 0.9, 0.2) if n else ([], 0.5) for n in range(count)}
    opened(editor, engine.Document(oracles.binary_network(**chain)), tmp_path)
    panel = Panel(editor).open()
    panel.choose("To learn about", "Link 8")
    panel.says("about Link 8")
    panel.settle()
    row = editor.state("Link 9", "no").locator(".bb-row")
    place = row.bounding_box()
    editor.state("Link 9", "yes").click()
    panel.says("Observe Link 7")
    expect(editor.node("Link 10")).not_to_contain_text("bits")
    panel.settle()
    assert row.bounding_box() == pytest.approx(place, abs=1)
