"""Groups, colours, notes and bent arcs, and the ways to find one's way round a large drawing."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from session import samples


@pytest.fixture
def owls(editor):
    editor.open_file(samples.FOLDER / "networks" / "owl-habitat.beliefboard.json")
    expect(editor.nodes).to_have_count(20)
    return editor.settle()


def group(editor, name):
    return editor.page.locator(f'[data-group="{name}"]')


def frame(editor, name):
    return group(editor, name).locator(".bb-frame").last.bounding_box()


def holds(outer, inner):
    return all(
        outer[start] < inner[start] and inner[start] + inner[length] < outer[start] + outer[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def choose_nodes(editor, first, *others):
    editor.select(first)
    editor.page.keyboard.down("Shift")
    for name in others:
        editor.page.mouse.click(*editor.title_point(name))
    editor.page.keyboard.up("Shift")


def test_a_drawing_is_dressed_with_the_mouse_and_all_of_it_outlasts_a_reload(editor):
    page, keys = editor.page, editor.page.keyboard
    choose_nodes(editor, "Visit to Asia", "Tuberculosis")
    for button, name in (("Colour", "<b>Rare</b>"), ("Group", "Travel")):
        editor.press(button)
        keys.type(f"{name}\n")
        editor.settle()
    assert holds(frame(editor, "Travel"), editor.box("Tuberculosis"))
    before, heading = editor.box("Tuberculosis"), frame(editor, "Travel")
    editor.drag((heading["x"] + 150, heading["y"] + 15), (heading["x"] + 180, heading["y"] + 15))
    assert editor.settle().box("Tuberculosis")["x"] == pytest.approx(before["x"] + 30, abs=7)

    page.mouse.click(760, 480, button="right")
    editor.choose("Add a note")
    keys.type("Made up.\nDo not rely on it.")
    keys.press("Escape")
    x, y = editor.settle().arc_point("Smoker", "Lung cancer")
    page.mouse.click(x, y)
    editor.drag((x, y), (x - 90, y - 40))
    editor.menu("View", "Arc thickness shows strength of influence")
    editor.settle().reload()

    diagram = editor.document().diagram
    assert [(one.name, one.nodes) for one in (*diagram.groups, *diagram.colours)] == [
        (name, ("Tuberculosis", "Visit to Asia")) for name in ("Travel", "<b>Rare</b>")
    ]
    assert [note.text for note in diagram.notes] == ["Made up.\nDo not rely on it."]
    assert [(bend.parent, bend.child) for bend in diagram.bends] == [("Smoker", "Lung cancer")]
    expect(editor.side.get_by_label("Colours")).to_contain_text("<b>Rare</b>")
    widths = editor.arcs.evaluate_all(
        "arcs => Object.fromEntries(arcs.map((a) => [a.dataset.arc, getComputedStyle(a.children[2]).strokeWidth]))"
    )
    assert float(widths['["TB or cancer","X-ray"]'][:-2]) > 4 * float(widths['["Visit to Asia","Tuberculosis"]'][:-2])

    with page.expect_download() as download:
        editor.file_menu("Download a drawing")
    text = download.value.path().read_text(encoding="utf-8")
    words = {"".join(one.itertext()) for one in ElementTree.fromstring(text).findall(".//{*}text")}
    assert {"Travel", "<b>Rare</b>", "Made up.Do not rely on it."} <= words
    assert "oklch" not in text


def test_groups_nest_collapse_and_open_by_keyboard_and_a_result_leads_into_them(owls):
    keys, before = owls.page.keyboard, owls.document().diagram.positions
    for name in ("Forest", "Food"):
        group(owls, name).focus()
        keys.press("Shift+Enter")
    keys.press("Control+G")
    keys.type("Nature\n")
    assert holds(frame(owls.settle(), "Nature"), frame(owls, "Food"))

    group(owls, "Nature").focus()
    keys.press("Enter")
    keys.press("Enter")
    expect(owls.nodes).to_have_count(12)
    owls.menu("Scenarios", "Old growth")
    expect(group(owls, "Nature")).to_contain_text("8 nodes · 2 findings · 2 changed")

    owls.side.get_by_role("tab", name="Results").click()
    owls.side.get_by_role("button", name="Canopy cover: high").click()
    expect(owls.node("Canopy cover")).to_have_attribute("data-selected", "")
    expect(owls.node("Canopy cover")).to_have_attribute("data-changed", "3")
    expect(owls.side.get_by_label("Changed most")).to_be_visible()
    assert holds(owls.settle().canvas.bounding_box(), owls.box("Canopy cover"))
    assert owls.document().diagram.positions == before

    minimap = owls.page.get_by_label("Minimap")
    minimap.click(position={"x": 130, "y": 70})
    assert holds(owls.canvas.bounding_box(), owls.box("Gap to next patch"))
    owls.press("Fit")
    expect(minimap).to_be_hidden()


def test_a_node_that_is_dropped_on_a_group_joins_it_in_one_step_and_tidy_keeps_groups_apart(owls):
    food = frame(owls, "Food")
    owls.drag(owls.title_point("Winter severity"), (food["x"] + 20, food["y"] + food["height"] - 40))
    assert owls.settle().document().diagram.nesting.group_of["Winter severity"] == "Food"
    owls.press("Undo")
    assert "Winter severity" not in owls.settle().document().diagram.nesting.group_of

    owls.press("Collapse People")
    owls.settle().menu("Arrange", "Tidy")
    expect(owls.page.get_by_role("button", name="Undo")).to_have_attribute("title", "Undo: move 20 nodes (Ctrl+Z)")
    members = owls.settle().document().diagram.nesting.group_of
    for name in owls.nodes.evaluate_all("nodes => nodes.map((node) => node.dataset.node)"):
        inside = [one for one in ("Forest", "Food", "Landscape") if holds(frame(owls, one), owls.box(name))]
        assert inside == ([members[name]] if name in members else [])
    assert owls.overlaps() == 0


def test_nodes_are_aligned_distributed_and_snapped(editor):
    names = ["Visit to Asia", "Lung cancer", "Bronchitis"]
    choose_nodes(editor, *names)
    editor.menu("Arrange", "Align the tops")
    editor.menu("Arrange", "Distribute across")
    first, middle, last = map(editor.settle().box, names)
    assert first["y"] == middle["y"] == last["y"]
    assert middle["x"] - first["x"] == pytest.approx(last["x"] - middle["x"], abs=1.5)

    x, y = editor.title_point("X-ray")
    editor.drag((x, y), (x + 60, y + 4))
    assert editor.settle().box("X-ray")["y"] == pytest.approx(editor.box("Short of breath")["y"], abs=1)


def test_a_neighbourhood_and_bare_names_change_only_what_is_shown(owls):
    keys, before = owls.page.keyboard, owls.document()
    owls.side.get_by_role("tab", name="Outline").click()
    owls.side.get_by_role("button", name="Habitat suitability").click()
    owls.menu("View", "Show only this node's neighbourhood")
    expect(owls.nodes).to_have_count(6)
    x, y = owls.title_point("Disturbance")
    owls.drag((x, y), (x + 40, y + 40))
    owls.side.get_by_role("button", name="Connectivity").click()
    expect(owls.page.get_by_text("Showing only Connectivity, with its 2 parents and 1 child.")).to_be_visible()
    owls.canvas.focus()
    keys.press("Escape")
    expect(owls.nodes).to_have_count(20)
    assert owls.document() == before

    owls.menu("View", "All nodes as names only")
    expect(owls.page.locator("[data-state]")).to_have_count(0)
    owls.settle().node("Stand age").focus()
    keys.press("Shift+F10")
    owls.choose("Observe…")
    owls.choose("old")
    expect(owls.node("Stand age")).to_contain_text("= old")
    assert owls.overlaps() == 0


def test_scenarios_and_groups_work_in_present_but_not_editing(owls):
    owls.press("Present")
    expect(owls.page.locator(".bb-colour-key")).to_have_text("MeasuredModelled")
    owls.menu("Scenarios", "Logged, with roads")
    owls.expect_belief("Habitat suitability", "low", "49.8%")
    owls.press("Collapse Forest")
    expect(owls.nodes).to_have_count(15)
    owls.page.locator("[data-note]").dblclick()
    expect(owls.page.get_by_label("Note", exact=True)).to_have_count(0)


def test_a_pasted_list_becomes_nodes_whose_long_names_wrap_and_which_take_a_preset(empty):
    long = "Share of the catchment that is under native forest"
    empty.canvas.click()
    empty.paste(f"1. Rainfall\n2. {long}\n")
    expect(empty.selected).to_have_count(2)
    empty.settle().menu("States", "low / medium / high")
    expect(empty.state("Rainfall", "medium")).to_be_visible()
    lines = empty.node(long).locator(".bb-name tspan").all_text_contents()
    assert len(lines) > 1
    assert "".join(lines) == long
    assert empty.overlaps() == 0


def test_no_node_is_hidden_by_aligning_or_by_a_drop(editor):
    choose_nodes(editor, "Visit to Asia", "Tuberculosis", "X-ray")
    editor.menu("Arrange", "Align in a row")
    tops = [editor.settle().box(name)["y"] for name in ("Visit to Asia", "Tuberculosis", "X-ray")]
    assert (max(tops) - min(tops), editor.overlaps()) == (pytest.approx(0, abs=1.5), 0)

    editor.page.keyboard.press("Escape")
    before = editor.box("Bronchitis")
    editor.drag(editor.title_point("Smoker"), editor.title_point("Bronchitis"))
    expect(editor.messages).to_contain_text("Moved “Smoker” to make room.")
    assert (editor.settle().box("Bronchitis"), editor.overlaps()) == (before, 0)


def test_keys_act_on_a_pasted_group_and_not_on_its_original(owls):
    before = owls.document()
    heading = frame(owls, "Food")
    owls.page.mouse.click(heading["x"] + heading["width"] / 2, heading["y"] + 8)
    owls.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    owls.page.keyboard.press("Control+C")
    owls.settle().page.keyboard.press("Control+V")
    expect(owls.nodes).to_have_count(23)
    owls.settle().page.keyboard.press("Delete")
    expect(owls.nodes).to_have_count(20)
    assert owls.settle().document() == before


def test_a_frame_has_a_hole_for_a_node_that_is_not_in_its_group(editor):
    choose_nodes(editor, "Visit to Asia", "Short of breath")
    editor.press("Group")
    editor.page.keyboard.type("Apart\n")
    expect(editor.messages).to_contain_text("The frame runs past")
    holes = [hole.bounding_box() for hole in editor.settle().page.locator(".bb-hole").all()]
    assert any(holds(hole, editor.box("TB or cancer")) for hole in holes)
    assert not any(holds(hole, editor.box("Visit to Asia")) for hole in holes)


def test_find_leads_to_groups_and_notes(owls):
    note = owls.document().diagram.notes[0]
    for text, found in (("landscape", group(owls, "Landscape")), (note.text[-30:], owls.page.locator("[data-note]"))):
        owls.press("Find")
        owls.page.keyboard.type(f"{text}\n")
        expect(found).to_have_attribute("data-selected", "")


def test_an_audience_sees_results_and_findings_and_each_steps_groups_also_after_a_reload(owls):
    owls.menu("Scenarios", "Logged, with roads")
    owls.press("Steps")
    owls.press("Record a step")
    owls.press("Collapse Forest")
    owls.settle().press("Fit")
    owls.press("Record a step")
    owls.settle().press("Present")
    expect(owls.nodes).to_have_count(20)
    expect(owls.findings.locator(".bb-chip").first).to_be_visible()

    owls.page.keyboard.press("R")
    results = owls.page.get_by_role("complementary", name="Results")
    expect(results.get_by_label("Target Habitat suitability")).to_contain_text("49.8%")
    owls.settle().reload()
    expect(results).to_contain_text("49.8%")
    expect(owls.nodes).to_have_count(20)
    assert holds(owls.canvas.bounding_box(), frame(owls, "Landscape"))
    owls.page.keyboard.press("G")
    expect(results).to_be_empty()
    owls.page.keyboard.press("G")
    owls.press("Next step")
    expect(owls.nodes).to_have_count(15)


def test_a_half_typed_list_outlasts_a_reload(empty):
    empty.menu("+ Add", "Nodes from a list…")
    empty.page.keyboard.type("Rain\nWet gr")
    empty.reload().menu("+ Add", "Nodes from a list…")
    expect(empty.page.get_by_label("Names")).to_have_value("Rain\nWet gr")


def test_a_list_that_is_pasted_as_a_new_nodes_name_becomes_nodes(empty):
    empty.page.mouse.dblclick(400, 300)
    empty.paste("Eels\nFrogs\nTurtles")
    expect(empty.nodes).to_have_count(3)
    assert list(empty.settle().document().nodes) == ["Eels", "Frogs", "Turtles"]


def test_a_reload_before_the_store_is_written_still_pairs_a_step_with_its_findings(editor):
    editor.press("Steps")
    for state in ("yes", "no"):
        editor.state("Smoker", state).click()
        editor.settle().press("Record a step")
    editor.settle().press("Present")
    editor.expect_belief("Bronchitis", "present", "60.0%")
    editor.settle().page.evaluate("() => { IDBObjectStore.prototype.put = () => ({}); }")
    editor.press("Next step")
    editor.expect_belief("Bronchitis", "present", "30.0%")
    editor.reload().expect_belief("Bronchitis", "present", "30.0%")
