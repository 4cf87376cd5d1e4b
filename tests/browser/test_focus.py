"""Typing goes where the user clicked, however late the server answers."""

import pytest
from playwright.sync_api import expect

from tests.browser.editor import Editor
from tests.browser.slow_line import SlowLine
from tests.browser.test_presenting import two_steps


class SlowEditor(Editor):
    def __init__(self, page):
        super().__init__(page)
        self.line, self.keys, self.mouse = SlowLine(page), page.keyboard, page.mouse

    def settle(self):
        expect(self.page.locator(".bb-toolbar[data-waiting]")).to_have_count(0)
        return super().settle()

    def catch_up(self):
        self.line.release()
        return self.settle()

    def tab(self, name):
        self.inspector.get_by_role("tab", name=name).click()

    def point_at(self, locator):
        self.mouse.click(*self.centre(locator))

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def column(self, name):
        return self.document().network.table(name)[..., 0].ravel().tolist()

    def make_noisy(self, name, kind="Noisy-OR"):
        self.select(name, "Table")
        self.press("Fill")
        self.choose(kind)
        expect(self.cell("Noisy parameters")).to_be_visible()
        self.settle()


@pytest.fixture
def slow(page):
    return SlowEditor(page).visit()


@pytest.mark.parametrize("where", ["canvas", "panel"])
@pytest.mark.parametrize(
    ("tab", "label", "text"),
    [("Table", "yes", "0.25"), ("Notes", "Node description", "snap fast"), ("States", "State 1", "pants")],
)
def test_a_field_clicked_after_renaming_takes_the_typing(slow, where, tab, label, text):
    slow.select("Smoker", tab)
    slow.settle().line.hold()
    if where == "canvas":
        slow.mouse.dblclick(*slow.title_point("Smoker"))
    else:
        slow.cell("Name").click(click_count=3)
    slow.keys.type("Smokes")
    slow.point_at(slow.cell(label))
    slow.keys.type(text[:3])
    slow.catch_up()
    slow.keys.type("x")
    slow.keys.press("Backspace")
    slow.keys.type(text[3:])
    expect(slow.cell(label)).to_be_focused()
    expect(slow.cell(label)).to_have_value(text)
    document = slow.document()
    node = document.node("Smokes")
    entered = {"Table": str(document.network.table("Smokes")[0]), "Notes": node.description}
    assert entered.get(tab, node.variable.states[0]) == text
    assert len(document.nodes) == 8


def test_a_node_is_built_whole_before_the_server_has_heard_of_it(slow):
    slow.line.hold()
    slow.add_node("Cough", 420, 150)
    slow.tab("States")
    slow.cell("State 1").click()
    slow.keys.type("dry\nwet\nnone\n")
    slow.press("Move none up")
    slow.add_arc("Smoker", "Cough")
    slow.tab("Notes")
    slow.cell("Node description").click()
    slow.keys.type("Asked ")
    slow.tab("Table")
    slow.cell("dry given Smoker = no").click()
    for text in ("0.1", "0.7", "0.2"):
        slow.keys.type(text)
        slow.keys.press("Tab")
    slow.tab("Notes")
    slow.cell("Node description").click()
    slow.keys.type("at the desk")
    document = slow.catch_up().document()
    assert document.node("Cough").variable.states == ("dry", "none", "wet")
    assert document.node("Cough").description == "Asked at the desk"
    assert document.network.table("Cough")[1] == pytest.approx([0.1, 0.7, 0.2])


def test_a_number_reaches_its_row_after_the_parent_and_its_states_were_renamed(slow):
    slow.select("Smoker", "States")
    slow.line.hold()
    slow.cell("State 1").click()
    slow.keys.type("daily\nyes\n")
    slow.cell("Name").fill("Tobacco")
    slow.mouse.click(*slow.title_point("Bronchitis"))
    slow.tab("Table")
    slow.cell("present given Tobacco = yes").click()
    slow.keys.type("0.1")
    slow.catch_up().keys.type("5\n")
    assert slow.column("Bronchitis") == pytest.approx([0.6, 0.15])


def test_half_typed_text_and_its_selection_follow_a_row_that_undo_moves(slow):
    slow.select("Smoker", "States")
    slow.press("Move no up")
    slow.select("Bronchitis", "Table")
    slow.settle().line.hold()
    slow.keys.press("Control+Z")
    slow.cell("present given Smoker = yes").click()
    slow.keys.type("0.195")
    slow.keys.press("ArrowLeft")
    slow.keys.press("Shift+ArrowLeft")
    slow.catch_up().keys.type("2\n")
    assert slow.column("Bronchitis") == pytest.approx([0.125, 0.3])


def test_undoing_a_rename_keeps_the_node_selected_and_the_cursor_in_place(slow):
    slow.select("Smoker")
    slow.cell("Name").fill("Tobacco")
    slow.cell("yes").click()
    slow.settle().keys.press("Control+Z")
    expect(slow.cell("Name")).to_have_value("Smoker")
    slow.keys.type("0.2\n")
    assert slow.column("Smoker") == [0.2]


def test_a_reply_between_press_and_release_spoils_no_click(slow):
    slow.select("Smoker")
    slow.settle().line.hold()
    slow.cell("Name").fill("Tobacco")
    slow.mouse.move(*slow.centre(slow.cell("no")))
    slow.mouse.down()
    slow.catch_up().mouse.up()
    slow.keys.type("0.75\n")
    slow.expect_belief("Tobacco", "yes", "25.0%")

    slow.select("Bronchitis", "States")
    slow.cell("New state").fill("mild")
    slow.tab("Table")
    slow.settle().line.hold()
    slow.cell("mild given Tobacco = yes").fill("0.5")  # the reply adds a draft's line, which moves what is below
    slow.mouse.move(*slow.centre(slow.page.get_by_role("button", name="Show the working")))
    slow.mouse.down()
    slow.catch_up().mouse.up()
    expect(slow.page.get_by_role("dialog")).to_be_visible()


def test_a_double_click_names_a_node_that_is_drawn_anew_under_it(slow):
    slow.select("Smoker", "States")
    slow.line.hold()
    slow.cell("State 1").fill("twenty a day or more, for years")
    slow.mouse.click(*slow.title_point("Smoker"))
    slow.mouse.down(click_count=2)
    slow.catch_up().mouse.up(click_count=2)
    slow.keys.type("Tobacco\n")
    assert slow.document().node("Tobacco").variable.states[0].startswith("twenty")


def test_a_click_on_the_canvas_finds_what_leaving_a_field_has_renamed(slow):
    slow.select("Smoker", "States")
    slow.cell("Name").fill("Tobacco")
    slow.point_at(slow.state("Smoker", "no"))
    slow.expect_belief("Tobacco", "no", "100%")
    slow.cell("State 1").fill("daily")
    slow.point_at(slow.state("Tobacco", "yes"))
    slow.expect_belief("Tobacco", "daily", "100%")


def test_a_click_on_a_cell_that_enter_has_reached_still_replaces_its_number(slow):
    slow.type_column("Bronchitis", "0.7")
    slow.cell("present given Smoker = no").click()
    slow.keys.type("0.2\n")
    assert slow.column("Bronchitis") == pytest.approx([0.7, 0.2])


def test_a_number_is_read_in_the_unit_just_chosen(slow):
    slow.select("Smoker")
    slow.press("Percentages")
    slow.settle().line.hold()
    slow.press("Decimals")
    slow.cell("yes").click()
    slow.keys.type("0.3\n")
    assert slow.catch_up().column("Smoker") == [0.3]


def test_keys_typed_ahead_of_a_field_arrive_in_it(slow):
    slow.make_noisy("Short of breath")
    slow.select("Smoker")
    slow.settle().line.hold()
    slow.keys.type("/short\nt0.65\n0.")
    slow.catch_up().keys.type("45\n")
    inputs = slow.cell("Noisy parameters").locator("input")
    expect(inputs.nth(0)).to_have_value("0.65")
    expect(inputs.nth(1)).to_have_value("0.45")
    slow.keys.press("Escape")
    slow.settle().line.hold()
    slow.keys.type("/smoker\nl80\n20\n")
    slow.catch_up().expect_belief("Smoker", "yes", "80.0%")


def test_keys_pressed_in_the_inspector_leave_the_network_alone(slow):
    slow.make_noisy("Short of breath")
    start = slow.document()
    for spot in [
        slow.cell("Probabilities").locator("td").first,
        slow.cell("Percentages"),
        slow.inspector.get_by_role("tab", name="Table"),
        slow.inspector.locator("h3").first,
    ]:
        spot.click()
        for key in ["Delete", "Backspace", "n", "p", "a", "/", "ArrowLeft", "Control+X", "Control+V", "r", "c"]:
            slow.keys.press(key)
        expect(slow.selected).to_have_count(1)
        expect(slow.page.locator(".bb-menu, [role=dialog], [data-presenting]")).to_have_count(0)
    assert slow.document() == start


def test_a_button_that_goes_away_does_not_hand_the_keys_to_the_canvas(slow):
    slow.select("Bronchitis", "Arcs")
    slow.press("Delete Smoker → Bronchitis")
    expect(slow.arcs).to_have_count(7)
    slow.settle().keys.press("Delete")
    slow.keys.press("n")
    slow.keys.press("Control+Z")
    expect(slow.arcs).to_have_count(8)
    expect(slow.settle().nodes).to_have_count(8)


def test_the_toolbar_leaves_the_keys_where_they_were(slow):
    slow.type_column("Smoker", "0.2")
    slow.press("Undo")
    slow.keys.press("Backspace")
    slow.keys.type("0.3")
    slow.press("Fit")
    slow.expect_belief("Smoker", "yes", "30.0%")
    expect(slow.cell("yes")).to_be_focused()
    slow.select("X-ray")
    slow.press("Fit")
    slow.keys.press("Delete")
    expect(slow.nodes).to_have_count(7)


def test_saving_by_key_takes_the_typing_and_keeps_the_cursor(slow):
    slow.select("Smoker", "Notes")
    slow.cell("Node description").fill("Twenty")
    with slow.page.expect_download() as download:
        slow.keys.press("Control+S")
    assert "Twenty" in download.value.path().read_text(encoding="utf-8")
    slow.keys.type(" a day")
    assert slow.document().node("Smoker").description == "Twenty a day"


def test_delete_takes_only_what_is_selected(slow):
    slow.state("X-ray", "abnormal").click()
    slow.keys.press("Delete")
    slow.select("Smoker")
    slow.keys.press("Escape")
    slow.keys.press("Backspace")
    expect(slow.settle().nodes).to_have_count(8)
    slow.select("Smoker")
    slow.keys.press("Control+C")
    slow.keys.press("Control+V")
    expect(slow.node("Smoker 2")).to_have_attribute("data-selected", "")
    slow.keys.press("Delete")
    expect(slow.node("Smoker 2")).to_have_count(0)
    slow.press("Fit")
    slow.add_arc("Smoker", "X-ray")
    slow.keys.press("t")
    expect(slow.cell("Name")).to_have_value("X-ray")
    expect(slow.nodes).to_have_count(8)


def test_nodes_added_by_key_gather_in_view_and_stay_where_they_appear(slow):
    slow.file_menu("New network")
    expect(slow.nodes).to_have_count(0)
    slow.settle().line.hold()
    names = ["Frost", "Soil", "Variety", "Blossom", "Bees", "Yield"]
    slow.keys.type("".join(f"n{name}\n" for name in names))
    places = [slow.node(name).get_attribute("transform") for name in names]
    slow.catch_up()
    assert [slow.node(name).get_attribute("transform") for name in names] == places
    assert slow.overlaps() == 0
    for name in names:
        expect(slow.node(name)).to_be_in_viewport()


def test_a_late_paste_leaves_alone_what_was_selected_since(slow):
    slow.select("Smoker")
    slow.keys.press("Control+C")
    slow.settle().line.hold()
    slow.keys.press("Control+V")
    slow.mouse.click(*slow.title_point("Visit to Asia"))
    slow.cell("yes").click()
    slow.keys.type("0.1")
    slow.catch_up().keys.type("5\n")
    expect(slow.nodes).to_have_count(9)
    assert slow.column("Visit to Asia") == [0.15]


def test_a_late_question_does_not_take_the_cursor(slow):
    slow.select("Bronchitis")
    slow.cell("present given Smoker = yes").click()
    slow.settle().line.hold()
    slow.paste("0.5\t0.1\n0.2\t0.3")
    slow.tab("Notes")
    slow.cell("Node description").click()
    slow.keys.type("From")
    slow.catch_up()
    expect(slow.messages.get_by_role("button", name="States run down")).to_be_visible()
    slow.keys.type(" the clinic")
    assert slow.document().node("Bronchitis").description == "From the clinic"


def test_the_networks_description_is_still_there_on_coming_back_to_it(slow):
    slow.line.hold()
    slow.cell("Network description").fill("For the")
    slow.mouse.click(*slow.title_point("Smoker"))
    slow.keys.press("Escape")
    slow.cell("Network description").click()
    slow.keys.type(" first week")
    assert slow.catch_up().document().description == "For the first week"


def test_typing_in_a_new_network_goes_on_when_it_arrives(slow):
    slow.line.hold()
    slow.file_menu("New network")
    slow.keys.type("nRain\nt0.2")
    slow.catch_up().keys.type("5\n")
    assert slow.column("Rain") == [0.25]


def test_a_caption_that_is_pasted_before_the_server_answers_is_kept(slow):
    slow.press("Steps")
    slow.settle().line.hold()
    slow.press("Record a step")
    slow.keys.type("1. ")
    slow.paste("Nothing is known")
    slow.keys.type("!")
    expect(slow.catch_up().cell("Caption of step 1")).to_have_value("1. Nothing is known!")


def test_a_caption_that_is_left_before_the_server_answers_goes_to_its_step(slow):
    slow.select("Smoker")
    slow.press("Steps")
    slow.settle().line.hold()
    slow.press("Record a step")
    slow.keys.type("Nothing is known")
    slow.canvas.click(position={"x": 5, "y": 5})
    assert [step.caption for step in slow.catch_up().document().steps] == ["Nothing is known"]


def test_a_presented_caption_changes_with_its_numbers(slow, tmp_path):
    two_steps(slow, tmp_path, caption="Second").press("Present")
    slow.expect_belief("B", "yes", "41.0%")
    slow.settle().line.hold()
    slow.keys.press("PageDown")
    expect(slow.page.locator(".bb-presenter")).to_contain_text("First")
    slow.catch_up().expect_belief("B", "yes", "90.0%")
    expect(slow.page.locator(".bb-presenter")).to_contain_text("Second")
