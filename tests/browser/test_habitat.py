"""A whole piece of work: the owl habitat sample, from an empty canvas to its report."""

import numpy as np
from playwright.sync_api import expect

from session import samples
from tests.browser.owl_model import CAUSES, GROUPS, NAMES, TYPED

COUNT_CLICKS = "window.clicks = 0; addEventListener('pointerdown', () => window.clicks++, true)"


def draw(editor):
    editor.menu("+ Add", "Nodes from a list…")
    editor.paste(NAMES)
    editor.page.get_by_label("States of the others").click()
    editor.page.get_by_label("States of the others").select_option("low / medium / high")
    editor.press("Add the nodes")
    expect(editor.nodes).to_have_count(20)
    for child, parents in {**CAUSES, "Owl heard on survey": ["Site occupied"]}.items():
        for parent in parents:
            editor.settle().add_arc(parent, child)


def fill(editor):
    keys = editor.page.keyboard
    for name, numbers in TYPED.items():
        editor.select(name)
        editor.inspector.locator(".bb-grid input").first.click()
        editor.paste(numbers)
        editor.settle()
    for name, causes in CAUSES.items():
        editor.select(name)
        editor.menu("Fill", "Weighted causes")
        for parent, weight in causes.items():
            if weight < 0:
                editor.press(f"{parent} raises it")
            if abs(weight) != 3:
                editor.page.get_by_label(f"Weight of {parent}, as a number").click()
                keys.type(f"{abs(weight)}\n")
        if editor.settle().drawer.is_visible():
            editor.press("Close the table")
            editor.press("Fit")


def dress(editor):
    keys = editor.page.keyboard
    for group, (first, *others) in GROUPS.items():
        editor.select(first)
        keys.down("Shift")
        for name in others:
            editor.page.mouse.click(*editor.title_point(name))
        keys.up("Shift")
        keys.press("Control+G")
        keys.type(f"{group}\n")
        editor.settle()
    editor.select("Habitat suitability")
    editor.press("◎ Target")
    editor.menu("Arrange", "Tidy")


def test_the_habitat_model_goes_from_nothing_to_a_report_in_under_150_clicks(editor):
    page, sample = editor.page, samples.open_network("owl-habitat.beliefboard.json")
    page.evaluate(COUNT_CLICKS)
    editor.file_menu("New network")
    draw(editor)
    fill(editor)
    for name, state in sample.scenarios["Old growth"].findings.items():
        editor.state(name, state).click()
    editor.settle().menu("Scenarios", "Save these findings as a scenario…")
    page.keyboard.type("Old growth\n")
    dress(editor)
    with page.expect_download() as download:
        editor.settle().file_menu("Download a report")
    clicks = page.evaluate("window.clicks")

    assert 80 < clicks < 150
    report = download.value.path().read_text(encoding="utf-8")
    assert all(words in report for words in ("<svg", "Old growth", "54.8%", "Sensitivity to findings", "Landscape"))
    network = editor.document().network
    assert network.table("Habitat suitability").size == 81 * 3
    for name in sample.nodes:
        np.testing.assert_allclose(network.table(name), sample.network.table(name), atol=1e-12)
