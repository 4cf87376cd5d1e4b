"""Nothing on the canvas hides a node or an arc."""

import numpy as np
import pytest
from playwright.sync_api import expect

import engine
from engine.model.diagram import Diagram
from engine.model.node import Node
from engine.model.scenarios import Step
from tests.browser.test_presenting import SMALLEST_TEXT

ARCS_BEHIND_NODES = """() => {
  const boxes = [...document.querySelectorAll(".bb-box")].map((box) => box.getBoundingClientRect());
  const isHidden = (line) => Array.from({ length: line.getTotalLength() / 2 }, (_, step) => 2 * step)
    .map((along) => line.getPointAtLength(along).matrixTransform(line.getScreenCTM()))
    .some(({ x, y }) => boxes.some((box) => box.left < x && x < box.right && box.top < y && y < box.bottom));
  return [...document.querySelectorAll("[data-arc]")]
    .filter((arc) => isHidden(arc.querySelector(".bb-line"))).map((arc) => arc.dataset.arc);
}"""
NODES_UNDER = """(selector) => [...document.querySelectorAll("[data-node]")].filter((node) => {
  const a = node.querySelector(".bb-box").getBoundingClientRect();
  const b = document.querySelector(selector).getBoundingClientRect();
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).map((node) => node.dataset.node)"""


def name(number):
    return f"Reading of the gauge in well {number}"


def tangle(count, seed):
    random = np.random.default_rng(seed)
    variables = [engine.Variable(name(n), list("abcd")[: random.integers(2, 5)]) for n in range(count)]
    parents = [random.permutation(n)[:2] for n in range(count)]
    return [Node.unfilled([*(variables[p] for p in chosen), v]) for v, chosen in zip(variables, parents, strict=True)]


def full_grid(**more):
    """Twelve nodes that fill the canvas to each corner."""
    nodes = [Node.unfilled([engine.Variable(name(n), list("abcd"))]) for n in range(12)]
    return engine.Document(nodes, diagram=Diagram({name(n): (n % 4 * 340, n // 4 * 320) for n in range(12)}), **more)


def show(editor, document, tmp_path):
    engine.write_network(document, tmp_path / "network.json")
    editor.open_file(tmp_path / "network.json")
    expect(editor.node(name(0))).to_be_visible()
    expect(editor.nodes).to_have_count(len(document.nodes))
    return editor.settle()


@pytest.mark.parametrize(("count", "seed"), [(9, 0), (12, 1), (30, 2)])
def test_no_arc_runs_behind_a_node(editor, tmp_path, count, seed):
    show(editor, engine.Document(tangle(count, seed)), tmp_path)
    assert editor.page.evaluate(ARCS_BEHIND_NODES) == []
    editor.press("Present")
    expect(editor.page.locator("[data-large]")).to_have_count(count if count <= 12 else 0)
    assert editor.page.evaluate(ARCS_BEHIND_NODES) == []


def test_findings_and_the_zoom_buttons_cover_no_node(editor, tmp_path):
    room = show(editor, full_grid(), tmp_path).canvas.bounding_box()
    for number in range(9):
        editor.state(name(number), "a").click()
    expect(editor.findings).to_contain_text("9 in all")
    assert editor.canvas.bounding_box() == room
    assert editor.page.evaluate(NODES_UNDER, ".bb-controls") == []


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_the_chance_of_the_evidence_is_whole_and_covers_no_presented_node(editor, tmp_path, width, height):
    editor.page.set_viewport_size({"width": width, "height": height})
    show(editor, full_grid(findings={name(0): "a"}), tmp_path).press("Present")
    expect(editor.page.locator("[data-large]")).to_have_count(12)
    figure, bar = (editor.page.locator(part).bounding_box() for part in (".bb-evidence b", ".bb-presenter"))
    assert figure["y"] + figure["height"] <= bar["y"] + 1
    assert editor.page.evaluate(NODES_UNDER, ".bb-evidence") == []


def test_a_close_up_step_lists_its_findings(editor, tmp_path):
    step = Step({name(11): "b"}, shown=(name(0), name(4)), guess_first=True)
    show(editor, full_grid(steps=[step]), tmp_path).press("Present")
    expect(editor.findings.get_by_text(f"{name(11)} = b")).to_be_in_viewport(ratio=1)
    expect(editor.node(name(4))).to_be_in_viewport(ratio=1)


def test_a_node_comes_out_from_under_its_wide_table(editor, tmp_path):
    wide = Node.unfilled([engine.Variable("Grade", [f"Classification {letter}" for letter in "ABCDEF"])])
    other = Node.unfilled([engine.Variable(name(0), ["yes", "no"])])
    show(editor, engine.Document([other, wide], diagram=Diagram({name(0): (0, 0), "Grade": (0, 300)})), tmp_path)
    editor.select("Grade")
    editor.press("Open the table")
    expect(editor.node("Grade").locator(".bb-box")).to_be_in_viewport(ratio=1)


def test_long_names_do_not_grow_over_neighbours(empty):
    for number, x in enumerate([200, 440, 680]):
        empty.add_node(name(number), x, 200)
    expect(empty.settle().nodes).to_have_count(3)
    assert empty.overlaps() == 0


def test_long_names_that_begin_alike_can_be_told_apart(editor, tmp_path):
    names = [name(0), *(f"Number of customers who cancelled the contract by letter in {m}" for m in ("May", "June"))]
    show(editor, engine.Document([Node.unfilled([engine.Variable(n, ["a", "b"])]) for n in names]), tmp_path)
    for part in (".bb-name", ".bb-far-name"):
        expect(editor.page.locator(part)).to_contain_text(["well 0", "May", "June"])


def test_presented_names_take_two_lines_rather_than_lose_their_ends(editor, tmp_path):
    show(editor, engine.Document(tangle(12, 1)), tmp_path).press("Present")
    expect(editor.page.locator("[data-large] .bb-name")).to_have_text([name(n) for n in range(12)])


def test_presented_states_are_whole(editor, tmp_path):
    states = ["under $20,000", "$20,000 to $1.5M", "over $1.5M"]
    nodes = [Node.unfilled([engine.Variable(name(n), states if n < 4 else ["a", "b"])]) for n in range(12)]
    show(editor, engine.Document(nodes), tmp_path).press("Present")
    expect(editor.page.locator("[data-large] .bb-label")).to_have_text(states * 4 + ["a", "b"] * 8)


def test_a_close_up_lists_only_the_findings_that_it_does_not_show(editor, tmp_path):
    step = Step({name(11): "b", name(0): "a"}, shown=(name(0), name(4)))
    show(editor, full_grid(steps=[step]), tmp_path).press("Present")
    expect(editor.findings.locator(".bb-chip span")).to_have_text([f"{name(11)} = b"])


def test_the_presented_arrows_have_a_key(editor):
    editor.state("Lung cancer", "present").click()
    editor.press("Present")
    expect(editor.findings.get_by_text("diagnostic")).to_be_in_viewport(ratio=1)
    assert editor.page.evaluate(NODES_UNDER, ".bb-key") == []


def test_a_wide_network_can_be_read_beside_a_page(editor, tmp_path):
    diagram = Diagram({name(n): (n % 6 * 400, n // 6 * 220) for n in range(12)})
    show(editor, engine.Document(tangle(12, 1), diagram=diagram), tmp_path).go_to("Analyse")
    expect(editor.page.locator("[data-role=board] [data-large]")).to_have_count(12)
    assert editor.page.evaluate(SMALLEST_TEXT, ".bb-label") >= 9


@pytest.mark.parametrize("is_selected", [False, True])
def test_a_close_up_leaves_out_a_node_that_its_edge_cuts_unless_it_is_selected(editor, tmp_path, is_selected):
    nodes = [Node.unfilled([engine.Variable(name(n), ["a", "b"])]) for n in range(5)]
    show(editor, engine.Document(nodes, diagram=Diagram({name(n): (n * 340, 0) for n in range(5)})), tmp_path)
    if is_selected:
        editor.select(name(1))
    while editor.box(name(1))["x"] > editor.canvas.bounding_box()["x"] - 50:
        editor.press("Zoom in")
    cut = editor.box(name(1))
    assert cut["x"] + cut["width"] / 2 > editor.canvas.bounding_box()["x"]
    editor.press("Steps")
    editor.press("Record a step")
    assert editor.settle().document().steps[0].shown == ((name(1), name(2)) if is_selected else (name(2),))


def test_a_short_name_of_wide_letters_is_whole(empty):
    empty.add_node('"Whumpf" heard?', 300, 200)
    expect(empty.settle().page.locator(".bb-name")).to_have_text('"Whumpf" heard?')


def test_a_caption_is_read_on_a_phone(editor, tmp_path):
    show(editor, full_grid(steps=[Step({name(0): "a"}, caption="The first well reads high")]), tmp_path)
    editor.page.set_viewport_size({"width": 390, "height": 800})  # a window that fills the screen cannot be resized
    editor.press("Present")
    caption = editor.page.locator(".bb-captions")
    expect(caption).to_contain_text("The first well")
    assert caption.bounding_box()["width"] > 300
    expect(editor.page.get_by_role("button", name="Exit")).to_be_in_viewport(ratio=1)
