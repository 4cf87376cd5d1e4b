"""Projecting, sharing and downloading."""

import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import engine
from engine.model.diagram import Diagram
from engine.model.scenarios import Step
from tests.browser.editor import Editor
from tests.browser.lesson_page import Lesson
from tests.browser.server import Server
from tests.oracles import binary_network

SMALLEST_TEXT = """(selector) => {
  const scale = ({ a, b }) => Math.hypot(a, b);
  return Math.min(...[...document.querySelectorAll(selector)]
    .filter((text) => text.textContent.trim() && text.checkVisibility())
    .map((text) => parseFloat(getComputedStyle(text).fontSize) * scale(text.getScreenCTM?.() ?? { a: 1, b: 0 })))
}"""


def share(editor):
    editor.press("Share")
    link = editor.page.get_by_label("Link", exact=True).input_value()
    expect(editor.page.get_by_role("dialog")).to_contain_text("only works on this computer")
    editor.press("Close")
    return link


def test_record_steps_present_them_and_reload_halfway(editor):
    page, caption = editor.page, editor.page.locator(".bb-presenter p")
    editor.press("Steps")
    editor.press("Record a step")
    editor.cell("Caption of step 1").fill("A patient")
    editor.state("Smoker", "yes").click()
    page.mouse.click(*editor.title_point("Lung cancer"))
    editor.press("Record a step")
    editor.cell("Caption of step 2").fill("Who smokes")
    editor.inspector.get_by_label("Guess first").last.check()
    editor.settle().press("Present")
    expect(caption).to_have_text("A patient")
    editor.expect_belief("Lung cancer", "present", "5.5%")
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()
    assert page.evaluate(SMALLEST_TEXT, ".bb-canvas text, .bb-presenter *") >= 20
    page.keyboard.press("PageDown")
    editor.expect_belief("Smoker", "yes", "100%")
    editor.reload().expect_belief("Lung cancer", "present", "?")
    expect(caption).to_have_text("Who smokes")
    page.keyboard.press("ArrowRight")
    editor.expect_belief("Lung cancer", "present", "10.0%")
    editor.state("X-ray", "abnormal").click()
    editor.expect_belief("Lung cancer", "present", "64.6%")
    page.keyboard.press("Delete")
    page.keyboard.press("ArrowLeft")
    editor.expect_belief("Lung cancer", "present", "5.5%")
    page.keyboard.press("Escape")
    assert len(editor.document().network) == 8


def two_steps(editor, tmp_path, **second):
    """A chain of five, with a finding of the user's own that neither step has."""
    chain = binary_network(A=([], 0.3), **{b: ([a], 0.9, 0.2) for a, b in zip("ABCD", "BCDE", strict=True)})
    diagram = Diagram({name: (400 * place, 0) for place, name in enumerate(chain.names)})
    steps = [Step(caption="First"), Step({"A": "yes"}, **second)]
    engine.write_network(
        engine.Document(chain, diagram=diagram, findings={"E": "no"}, steps=steps), tmp_path / "a.json"
    )
    editor.open_file(tmp_path / "a.json")
    editor.expect_belief("E", "no", "100%")
    return editor


def test_ones_own_findings_come_back_after_presenting_even_if_the_tab_was_closed(new_context, tmp_path):
    context = new_context()
    editor = two_steps(Editor(context.new_page()).visit(), tmp_path)
    for is_closed in (False, True):
        editor.press("Present")
        editor.page.keyboard.press("PageDown")
        editor.expect_belief("B", "yes", "90.0%")
        editor.settle().reload().expect_belief("B", "yes", "90.0%")
        if is_closed:
            editor.page.close()
            editor = Editor(context.new_page()).visit()
        else:
            editor.page.keyboard.press("Escape")
        editor.expect_belief("E", "no", "100%")
        assert editor.document().findings == {"E": "no"}


@pytest.mark.parametrize("key", ["PageUp", "Escape"])
def test_leaving_a_step_never_shows_what_was_to_be_guessed(editor, tmp_path, key):
    two_steps(editor, tmp_path, guess_first=True).press("Present")
    editor.expect_belief("B", "yes", "41.0%")
    editor.page.evaluate("""() => {
      window.seen = new Set();
      const look = () => {
        seen.add(document.querySelector('[data-node=B] [data-state=yes] .bb-percent').textContent);
        requestAnimationFrame(look);
      };
      look();
    }""")
    editor.page.keyboard.press("PageDown")
    editor.settle().expect_belief("A", "yes", "100%")
    editor.page.keyboard.press(key)
    editor.expect_belief("E", "no", "100%" if key == "Escape" else "42.1%")
    assert {"?", "90.0%"} & set(editor.page.evaluate("[...seen]")) == {"?"}


def test_a_long_caption_is_whole_and_leaves_the_nodes_in_view(editor, tmp_path):
    long = "Why does a belief move when we learn of its cause? " * 8
    two_steps(editor, tmp_path, caption=long, guess_first=True).press("Present")
    caption, captions = editor.page.locator(".bb-presenter p"), editor.page.locator(".bb-captions")
    expect(caption).to_have_text("First")
    room = captions.bounding_box()
    for _ in range(2):
        editor.page.keyboard.press("PageDown")
        expect(caption).to_contain_text("Why does")
        assert captions.bounding_box() == room
    expect(caption).to_be_in_viewport(ratio=1)
    assert caption.evaluate("(text) => text.scrollHeight - text.clientHeight") <= 2, "none of it is scrolled away"
    for node in editor.nodes.all():
        box = node.bounding_box()
        assert box["y"] + box["height"] < caption.bounding_box()["y"]


def test_a_step_recorded_close_up_shows_the_same_nodes_after_they_have_moved(editor, tmp_path):
    def in_view():
        left = editor.canvas.bounding_box()["x"]
        return [name for name in "ABCDE" if editor.box(name)["x"] >= left]

    page, last = two_steps(editor, tmp_path).page, editor.node("E")
    editor.press("Steps")
    page.mouse.move(*editor.title_point("E"))
    for _ in range(50):
        if len(in_view()) > 2:
            page.mouse.wheel(0, -50)
    assert in_view() == ["D", "E"]
    editor.press("Record a step")
    place = last.get_attribute("transform")
    editor.settle().menu("Arrange", "Tidy")
    expect(last).not_to_have_attribute("transform", place)
    editor.settle().inspector.get_by_title("Show step 3").click()
    expect(editor.node("A")).not_to_be_in_viewport()
    for name in "DE":
        expect(editor.node(name)).to_be_in_viewport(ratio=1)


def test_a_step_shows_its_nodes_after_tidy_and_is_marked_when_one_is_deleted(editor, tmp_path):
    last = two_steps(editor, tmp_path, shown=("A", "B")).node("E")
    place = last.get_attribute("transform")
    editor.menu("Arrange", "Tidy")
    expect(last).not_to_have_attribute("transform", place)
    editor.settle().press("Steps")
    editor.inspector.get_by_title("Show step 2").click()
    for name in "AB":
        expect(editor.node(name)).to_be_in_viewport(ratio=1)
    expect(editor.node("E")).not_to_be_in_viewport(ratio=1)
    editor.page.mouse.click(*editor.title_point("A"))
    editor.page.keyboard.press("Delete")
    expect(editor.messages).to_contain_text("Step 2 no longer says anything about “A”.")
    expect(editor.inspector.get_by_role("note")).to_contain_text("An edit took away A = yes.")
    editor.press("That is fine")
    expect(editor.inspector.get_by_role("note")).to_have_count(0)


def test_a_step_outlasts_cut_and_paste_and_is_presented_as_it_was_drawn(editor, tmp_path):
    two_steps(editor, tmp_path, shown=("A", "B"))
    editor.page.mouse.click(*editor.title_point("A"))
    editor.page.keyboard.press("Control+x")
    expect(editor.messages).to_contain_text("Step 2 no longer")
    editor.page.keyboard.press("Control+v")
    expect(editor.messages).to_contain_text("Pasted")
    assert "no longer" not in editor.messages.inner_text()
    editor.press("Present")
    editor.page.keyboard.press("PageDown")
    editor.expect_belief("B", "yes", "90.0%")
    expect(editor.page.locator("[data-large]")).to_have_count(0)
    expect(editor.node("B")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("step", [(0, 300), (900, 0), (400, 400)])
def test_ten_nodes_read_from_the_back_however_they_are_laid_out(editor, tmp_path, step):
    chain = binary_network(
        **{f"Node number {n}": ([f"Node number {n - 1}"], 0.7, 0.4) if n else ([], 0.5) for n in range(10)}
    )
    diagram = Diagram({name: (n * step[0], n * step[1]) for n, name in enumerate(chain.names)})
    engine.write_network(engine.Document(chain, diagram=diagram), tmp_path / "ten.json")
    editor.open_file(tmp_path / "ten.json")
    expect(editor.nodes).to_have_count(10)
    editor.press("Present")
    expect(editor.page.locator("[data-large]")).to_have_count(10)
    assert (editor.page.evaluate(SMALLEST_TEXT, ".bb-canvas text") >= 20, editor.overlaps()) == (True, 0)
    for node in editor.nodes.all():
        expect(node).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("side", [1, -1])
def test_the_grid_keeps_what_was_on_the_left_on_the_left(editor, tmp_path, side):
    chains = {f"{row}{n}": ([f"{row}{n - 1}"], 0.7, 0.4) if n else ([], 0.5) for n in range(4) for row in "ABC"}
    places = {name: (side * 700 * "ABC".index(name[0]), 300 * int(name[1]) + ord(name[0])) for name in chains}
    engine.write_network(engine.Document(binary_network(**chains), diagram=Diagram(places)), tmp_path / "a.json")
    editor.open_file(tmp_path / "a.json")
    expect(editor.nodes).to_have_count(12)
    editor.press("Present")
    expect(editor.page.locator("[data-large]")).to_have_count(12)
    across = {row: sum(editor.box(f"{row}{n}")["x"] for n in range(4)) for row in "ABC"}
    assert sorted(across, key=across.get) == list("ABC")[::side]


@pytest.mark.parametrize(("motion", "duration"), [("no-preference", "0.6s"), ("reduce", "0s")])
def test_bars_glide_unless_the_viewer_prefers_not(new_context, motion, duration):
    editor = Editor(new_context(reduced_motion=motion).new_page()).visit()
    editor.press("Present")
    expect(editor.page.locator(".bb-bar").first).to_have_css("transition-duration", duration)


def test_a_link_opens_after_a_restart_and_replaces_no_work(new_context, tmp_path):
    with Server(tmp_path / "log") as server:
        sender = Editor(new_context().new_page()).visit(server.url)
        sender.state("X-ray", "abnormal").click()
        link, sent = share(sender), sender.document()
        sender.page.close()
        server.kill()
        server.start()
        recipient = Editor(new_context().new_page()).visit(link)
        recipient.expect_belief("Lung cancer", "present", "48.9%")
        assert recipient.document() == sent
        recipient.add_node("Mine", 400, 160)
        recipient.reload().page.goto(link)
        expect(recipient.nodes).to_have_count(8)
        recipient.file_menu("Chest clinic")
        expect(recipient.node("Mine")).to_be_visible()
        recipient.page.goto(link[:-40])
        expect(recipient.messages).to_contain_text("cut short")


def test_the_drawing_the_picture_and_the_report(new_context):
    editor = Editor(new_context(color_scheme="dark").new_page()).visit()
    editor.state("X-ray", "abnormal").click()
    files = {}
    for kind in ("drawing", "picture", "report"):
        with editor.page.expect_download() as download:
            editor.file_menu(f"Download a {kind}")
        files[kind] = download.value.path().read_bytes()
    drawing = ElementTree.fromstring(files["drawing"])
    assert {element.tag.partition("}")[2] for element in drawing.iter()} == {
        "svg",
        "title",
        "style",
        "rect",
        "g",
        "path",
        "text",
        "tspan",
    }
    assert {"Lung cancer", "48.9%"} <= set(drawing.itertext())
    assert struct.unpack(">I", files["picture"][16:20])[0] == 3 * int(drawing.get("width"))
    report = new_context().new_page()
    report.set_content(files["report"].decode())
    expect(report.locator("svg")).to_contain_text("48.9%")
    expect(report.get_by_role("listitem")).to_have_text("X-ray = abnormal")
    expect(report.get_by_role("table", name="P(Lung cancer | Smoker)")).to_contain_text("0.99")


def test_a_lesson_presents_and_shares(new_context):
    sender = Lesson(new_context().new_page(), "bayes-rule")
    sender.says("20.9%")
    sender.part("Toothache")
    sender.says("cavity")
    link = share(Editor(sender.page))
    sender.press("Present")
    expect(sender.page.locator(".st-key-lesson-controls")).to_be_hidden()
    sender.page.wait_for_function(f"({SMALLEST_TEXT})('.js-plotly-plot text, .st-key-lesson-result p') >= 20")
    expect(sender.plot).to_be_in_viewport(ratio=0.99)
    sender.page.keyboard.press("Escape")
    expect(sender.page.locator(".st-key-lesson-controls")).to_be_visible()

    recipient = Lesson(new_context().new_page(), "bayes-rule")
    recipient.part("Hair length")
    recipient.says("hair")
    recipient.page.goto(link)
    recipient.says("cavity")
    recipient.press("Back to my own")
    recipient.says("hair")


def test_a_good_link_takes_away_the_message_about_a_damaged_one(editor):
    link = share(editor)
    editor.page.goto(link[:-40])
    expect(editor.messages).to_contain_text("cut short")
    editor.page.goto(link)
    expect(editor.messages).to_contain_text("your own copy")
    expect(editor.messages).not_to_contain_text("cut short")


def test_a_reload_keeps_the_steps_selected_node(editor, tmp_path):
    two_steps(editor, tmp_path, node="C").press("Present")
    editor.page.keyboard.press("PageDown")
    editor.expect_belief("B", "yes", "90.0%")
    expect(editor.settle().reload().selected).to_have_attribute("data-node", "C")
