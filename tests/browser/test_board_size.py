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
