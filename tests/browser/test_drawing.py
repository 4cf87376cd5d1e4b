"""Drawing a network, by mouse, keyboard and touch."""

import pytest
from playwright.sync_api import expect

import engine
from engine.model.diagram import Diagram
from engine.model.node import Node
from tests.browser.editor import Editor
from tests.oracles import binary_network


def draw_dog(editor):
    for name, x, y in [("O", 330, 180), ("B", 650, 180), ("L", 180, 340), ("D", 490, 340), ("H", 490, 500)]:
        editor.add_node(name, x, y)
    for arc in ["OL", "OD", "BD", "DH"]:
        editor.add_arc(*arc)
    editor.type_column("O", "0.6")
    editor.type_column("B", "30%")
    editor.type_column("D", "0,05", "1/10", ".1", "0.2")
    editor.type_column("L", "0.3", "0.6")
    editor.type_column("H", "0.3", "0.8")


def test_the_dog_network_gives_the_lectures_answers_and_survives_a_reload(empty):
    editor = empty
    draw_dog(editor)
    editor.state("B", "yes").click()
    editor.expect_belief("D", "yes", "7.0%")
    editor.state("B", "yes").click()
    editor.state("D", "no").click()
    editor.expect_belief("B", "no", "68.3%")
    for name, state in [("O", "no"), ("L", "no"), ("D", "yes"), ("B", "yes"), ("H", "yes")]:
        editor.state(name, state).click()
    expect(editor.findings).to_contain_text("P(evidence) = 0.144%")
    before = editor.document()
    editor.reload()
    expect(editor.findings).to_contain_text("P(evidence) = 0.144%")
    assert editor.document() == before


def test_a_cycle_is_refused_and_named(editor):
    editor.add_arc("X-ray", "Smoker")
    expect(editor.messages).to_contain_text("cycle: X-ray → Smoker → Lung cancer → TB or cancer → X-ray")
    expect(editor.arcs).to_have_count(8)


def test_select_move_copy_delete_and_undo_it_all(editor):
    page, start = editor.page, editor.document()
    page.keyboard.down("Shift")
    editor.drag((30, 115), (200, 300))
    page.mouse.click(*editor.title_point("Smoker"))
    page.keyboard.up("Shift")
    expect(editor.selected).to_have_count(3)
    x, y = editor.title_point("Smoker")
    editor.drag((x, y), (x + 30, y - 10))
    page.keyboard.press("Control+C")
    page.keyboard.press("Control+V")
    expect(editor.node("Tuberculosis 2")).to_have_attribute("data-selected", "")
    assert editor.overlaps() == 0
    pasted = editor.document()
    assert pasted.network.parents("Tuberculosis 2") == ("Visit to Asia 2",)
    moved = [
        pasted.diagram.positions[name][0] - start.diagram.positions[name][0]
        for name in ("Smoker", "Tuberculosis", "X-ray")
    ]
    assert moved == [30, 30, 0]
    page.keyboard.press("Delete")
    expect(editor.nodes).to_have_count(8)
    editor.menu("Arrange", "Tidy")
    editor.settle()
    expect(editor.node("Smoker")).not_to_have_attribute("transform", "translate(571 119)")
    for _ in range(3):
        page.keyboard.press("Control+Z")
    editor.press("Undo")
    assert editor.document() == start
    editor.press("Redo")
    page.keyboard.press("Control+Y")
    assert editor.document() == pasted


def test_arcs_reverse_and_delete_from_the_right_click_menu(editor):
    editor.page.mouse.click(*editor.arc_point("Smoker", "Bronchitis"), button="right")
    editor.choose("Reverse the arc")
    expect(editor.messages).to_contain_text("no belief changed")
    editor.expect_belief("Smoker", "yes", "50.0%")
    editor.page.mouse.click(*editor.arc_point("Bronchitis", "Smoker"))
    editor.page.keyboard.press("Delete")
    expect(editor.messages).to_contain_text("averaged over “Bronchitis”")
    expect(editor.arcs).to_have_count(7)


def test_rename_in_place_and_describe(editor):
    name = '<img src="http://localhost:1/x"> **$a$** 🙂'
    editor.page.mouse.dblclick(*editor.title_point("Smoker"))
    editor.page.keyboard.insert_text(name)
    editor.page.keyboard.press("Enter")
    editor.select(name, "Notes")
    editor.cell("Node description").fill("Twenty a day")
    editor.press("Chest clinic")
    editor.page.keyboard.type("Clinic")
    editor.page.keyboard.press("Enter")
    document = editor.document()
    assert (document.title, document.node(name).description) == ("Clinic", "Twenty a day")
    expect(editor.page.locator(".bb img")).to_have_count(0)


def test_pan_zoom_fit_and_find(editor):
    start = editor.box("Smoker")
    editor.drag((400, 150), (450, 190))
    assert editor.box("Smoker")["x"] == pytest.approx(start["x"] + 50)
    editor.page.mouse.wheel(0, -400)
    editor.page.wait_for_function("document.querySelector('.bb-box').getBoundingClientRect().width > 300")
    editor.press("Find")
    editor.page.keyboard.type("breath")
    editor.page.keyboard.press("Enter")
    expect(editor.node("Short of breath")).to_be_in_viewport(ratio=1)
    expect(editor.cell("Name")).to_have_value("Short of breath")
    editor.press("Fit")
    assert editor.box("Smoker") == pytest.approx(start)
    expect(editor.page.get_by_role("button", name="Undo")).to_be_disabled()


def test_by_keyboard_alone(empty):
    keys = empty.page.keyboard

    def enter(key, text):
        keys.press(key)
        keys.type(text)
        keys.press("Enter")

    enter("n", "Rain")
    enter("n", "Wet")
    enter("Shift+A", "Rain")
    keys.press("t")
    expect(empty.cell("yes given Rain = yes")).to_be_focused()
    keys.type("0.9\n0.1\n")
    keys.press("Escape")
    keys.press("Tab")
    keys.press("Enter")
    empty.expect_belief("Rain", "yes", "90.0%")
    assert empty.overlaps() == 0
    enter("/", "Rain")
    top = empty.box("Rain")["y"]
    keys.press("ArrowUp")
    assert empty.box("Rain")["y"] < top
    keys.press("Shift+F10")
    expect(empty.page.get_by_role("menuitem", name="Rename")).to_be_visible()
    keys.press("Escape")
    keys.press("Delete")
    expect(empty.nodes).to_have_count(1)


def test_by_touch(new_context):
    editor = Editor(new_context(has_touch=True).new_page()).visit()
    page = editor.page
    session = page.context.new_cdp_session(page)

    def touch(*frames, hold=0):
        for number, points in enumerate(frames):
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if number else "touchStart", "touchPoints": fingers}
            )
        page.wait_for_timeout(hold)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    editor.state("Smoker", "yes").tap()
    editor.expect_belief("Lung cancer", "present", "10.0%")
    for moment in (100.0, 100.1):  # stamped, so that a busy machine cannot pull the two taps apart
        for kind, points in (("touchStart", [{"x": 400, "y": 160}]), ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": 2e9 + moment})
    page.keyboard.type("Age\n")
    touch([editor.handle_point("Age")], [(480, 250)], [editor.title_point("Lung cancer")])
    expect(editor.arcs).to_have_count(9)
    touch([editor.title_point("Age")], hold=900)
    page.get_by_role("menuitem", name="Delete").tap()
    expect(editor.nodes).to_have_count(8)
    width = editor.box("Smoker")["width"]
    touch([(760, 450), (800, 450)], [(750, 450), (810, 450)], [(740, 450), (820, 450)])
    assert editor.box("Smoker")["width"] == pytest.approx(2 * width, rel=0.1)


def test_twenty_quick_gestures_all_land_in_order_on_200_nodes(editor, tmp_path):
    chain = binary_network(n0=([], 0.5), **{f"n{n}": ([f"n{n - 1}"], 0.7, 0.4) for n in range(1, 200)})
    diagram = Diagram({name: (n % 14 * 250, n // 14 * 130) for n, name in enumerate(chain.names)})
    engine.write_network(engine.Document(chain, diagram=diagram), tmp_path / "chain.beliefboard.json")
    editor.open_file(tmp_path / "chain.beliefboard.json")
    expect(editor.nodes).to_have_count(200)
    editor.settle()
    order = [(f"n{n * 37 % 200}", "yes" if n % 3 else "no") for n in range(18)]
    gestures = [*order, order[4], (order[2][0], "no")]
    editor.page.evaluate(
        """async (gestures) => {
            for (const [node, state] of gestures) {
                const target = document.querySelector(`[data-node="${node}"] [data-state="${state}"]`);
                for (const type of ["pointerdown", "pointerup"]) {
                    target.dispatchEvent(new PointerEvent(type, { bubbles: true, isPrimary: true }));
                }
                await new Promise((done) => setTimeout(done, 30));
            }
        }""",
        gestures,
    )
    expected = [finding for finding in order if finding not in (order[2], order[4])] + gestures[-1:]
    assert list(editor.document().findings.items()) == expected
    for _ in gestures:
        editor.page.keyboard.press("Control+Z")
    assert editor.document().findings == {}


def test_what_an_edit_loses_is_named_and_can_be_undone(editor):
    editor.state("Smoker", "yes").click()
    editor.press("Steps")
    editor.page.get_by_role("button", name="Record").first.click()
    start = editor.document()
    editor.press("Steps")
    editor.node("Smoker").focus()
    editor.page.keyboard.press("Delete")
    expect(editor.messages).to_contain_text("Step 1 no longer says anything about “Smoker”.")
    editor.messages.get_by_role("button", name="Undo").click()
    expect(editor.messages).to_contain_text("Undone: ")
    assert editor.document() == start

    editor.node("Smoker").focus()
    editor.page.keyboard.press("Delete")
    expect(editor.messages.get_by_role("button", name="Undo")).to_be_visible()
    editor.state("Visit to Asia", "yes").click()
    expect(editor.messages.get_by_role("button", name="Undo")).to_have_count(0, timeout=1000)


def test_long_states_that_begin_alike_can_be_told_apart(editor, tmp_path):
    states = [
        f"Customer who {did} the contract for the whole household in {month}, by letter or by telephone"
        for did in ("cancelled", "renewed")
        for month in ("March", "May", "June")
    ]
    engine.write_network(engine.Document([Node.unfilled([engine.Variable("Kind", states)])]), tmp_path / "kinds.json")
    editor.open_file(tmp_path / "kinds.json")
    labels = editor.node("Kind").locator(".bb-label")
    expect(labels).to_contain_text(["March", "May", "June"] * 2)
    assert len(set(labels.all_text_contents())) == 6
    track = editor.node("Kind").locator(".bb-track").first.bounding_box()
    assert all((box := label.bounding_box())["x"] + box["width"] < track["x"] for label in labels.all())
    editor.state("Kind", states[1]).click()
    chip = editor.findings.locator(".bb-chip span")
    expect(chip).to_contain_text("by telephone")
    assert chip.evaluate("text => text.scrollWidth <= text.clientWidth")
