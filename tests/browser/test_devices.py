"""Other keyboards, input methods and screens."""

import pytest
from playwright.sync_api import expect

import engine
from tests.browser.editor import Editor
from tests.oracles import binary_network

CTRL, SHIFT = 2, 8


def strike(page, key, code, modifiers=0, key_code=0):
    """One key of any layout: `key` is what it writes, and `code` is its place on a US keyboard."""
    session = page.context.new_cdp_session(page)
    for kind in ("rawKeyDown", "keyUp"):
        event = {"type": kind, "key": key, "code": code, "modifiers": modifiers, "windowsVirtualKeyCode": key_code}
        session.send("Input.dispatchKeyEvent", event)


def test_shortcuts_go_by_place_on_other_alphabets_and_by_letter_on_latin_ones(editor):
    page, smoker = editor.page, editor.state("Smoker", "yes")
    smoker.click()
    for key, code, modifiers, is_observed in [
        ("я", "KeyZ", CTRL, False),  # Russian
        ("Я", "KeyZ", CTRL | SHIFT, True),
        ("w", "KeyZ", CTRL, True),  # AZERTY
        ("z", "KeyW", CTRL, False),
        ("ט", "KeyY", CTRL, True),  # Hebrew
        (";", "KeyZ", CTRL, True),  # Dvorak
        ("z", "Slash", CTRL, False),
    ]:
        strike(page, key, code, modifiers)
        editor.settle()
        expect(smoker).to_have_attribute("aria-pressed", str(is_observed).lower())
    strike(page, "т", "KeyN")
    expect(page.get_by_label("Node name")).to_be_focused()


@pytest.mark.parametrize("browser_kind", ["Chromium", "Safari"])
def test_the_enter_that_ends_a_composition_does_nothing_else(editor, browser_kind):
    page = editor.page
    session = page.context.new_cdp_session(page)

    def compose(field):
        """Safari ends the composition first, and marks the Enter that follows by its key code alone."""
        expect(field).to_be_focused()
        session.send("Input.imeSetComposition", {"text": "あめ", "selectionStart": 2, "selectionEnd": 2})
        if browser_kind == "Safari":
            page.keyboard.insert_text("雨")
        strike(page, "Enter", "Enter", key_code=229)
        if browser_kind == "Chromium":
            page.keyboard.insert_text("雨")
        page.keyboard.insert_text("天")
        expect(field).to_be_focused()
        expect(field).to_have_value("雨天")
        page.keyboard.press("Enter")

    page.mouse.dblclick(*editor.title_point("Smoker"))
    compose(page.get_by_label("Node name"))
    page.keyboard.press("Shift+F2")
    compose(editor.cell("State 1"))
    editor.select("X-ray")
    editor.cell("New state").click()
    compose(editor.cell("New state"))
    editor.press("Find")
    compose(page.get_by_label("Find a node"))
    expect(editor.cell("Name")).to_have_value("雨天")
    document = editor.document()
    assert document.node("雨天").variable.states == ("雨天", "no")
    assert document.node("X-ray").variable.states == ("abnormal", "normal", "雨天")


def test_open_offers_every_file(editor):
    """iOS greys out every file whose suffix it does not know, once there is a filter."""
    with editor.page.expect_file_chooser() as chooser:
        editor.file_menu("Open…")
    assert chooser.value.element.get_attribute("accept") is None


def test_a_file_dropped_on_a_board_is_opened(editor, tmp_path):
    lawn = binary_network(Rain=([], 0.2), Wet=(["Rain"], 0.9, 0.1))
    engine.write_network(engine.Document(lawn), tmp_path / "lawn.bif")
    editor.go_to("Analyse")
    expect(editor.page.locator(".bb[data-role=board]")).to_be_visible()
    session, (x, y) = editor.page.context.new_cdp_session(editor.page), editor.title_point("Smoker")
    data = {"items": [], "files": [str(tmp_path / "lawn.bif")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})
    editor.expect_belief("Wet", "yes", "26.0%")
    expect(editor.nodes).to_have_count(2)


@pytest.mark.parametrize(("width", "height"), [(768, 1024), (820, 1180)])
def test_a_tablet_in_portrait_shows_the_findings_whole(new_context, width, height):
    context = new_context(viewport={"width": width, "height": height}, has_touch=True)
    editor = Editor(context.new_page()).visit()
    for name, state in [("Smoker", "yes"), ("X-ray", "abnormal"), ("Short of breath", "yes"), ("Visit to Asia", "no")]:
        editor.state(name, state).tap()
    editor.select("Short of breath")
    expect(editor.findings.locator(".bb-chip")).to_have_count(4)
    for part in editor.page.locator(".bb-findings button, .bb-toolbar button, .bb-box, .bb-grid input").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert editor.state("Smoker", "yes").locator(".bb-label").bounding_box()["height"] >= 11
