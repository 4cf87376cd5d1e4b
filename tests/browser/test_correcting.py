"""Finishing and correcting what was typed."""

import pytest
from playwright.sync_api import expect

import engine
from engine.editing.rows import shown_rows
from engine.model.node import Node
from tests.browser.test_cells import CUT_TEXTS

STATES = ["under 5", "5 to 10", "10 to 20", "over 20"]


@pytest.fixture
def depth(editor, tmp_path):
    engine.write_network(engine.Document([Node.unfilled([engine.Variable("Depth", STATES)])]), tmp_path / "depth.json")
    editor.open_file(tmp_path / "depth.json")
    expect(editor.nodes).to_have_count(1)
    editor.settle().select("Depth")
    return editor


def type_along(editor, *texts):
    for text in texts:
        editor.page.keyboard.type(text)
        editor.page.keyboard.press("Tab")


def table_of(editor):
    return editor.settle().document().network.table("Depth").tolist()


def test_complement_keeps_all_that_was_typed_along_the_row(depth):
    depth.cell(STATES[0]).click()
    type_along(depth, ".2", ".3", ".4")
    depth.settle().press("Complement")
    assert table_of(depth) == pytest.approx([0.2, 0.3, 0.4, 0.1])
    depth.cell(STATES[3]).click()
    depth.page.keyboard.type(".55\n")
    depth.settle().press("Complement")
    assert table_of(depth) == pytest.approx([0.1, 0.15, 0.2, 0.55])


def test_turning_to_percentages_enters_the_cells_that_were_refused_as_decimals(depth):
    depth.cell(STATES[0]).click()
    type_along(depth, "20", "50", "25", "5")
    expect(depth.inspector.locator("[aria-invalid]")).to_have_count(4)
    depth.press("Percentages")
    expect(depth.inspector.locator("[aria-invalid]")).to_have_count(0)
    assert table_of(depth) == pytest.approx([0.2, 0.5, 0.25, 0.05])


def test_a_refusal_goes_as_soon_as_its_field_is_corrected(depth):
    depth.select("Depth", "Evidence")
    depth.cell("Observe the value").click()
    depth.page.evaluate("Date.now = () => 0")  # so it has never been up for long enough to read
    depth.page.keyboard.type("seven\n")
    expect(depth.messages).to_contain_text("is not a number")
    depth.page.keyboard.press("Control+a")
    depth.page.keyboard.type("7\n")
    depth.expect_belief("Depth", "5 to 10", "100%")
    assert "is not a number" not in depth.messages.inner_text()


def test_a_pasted_column_of_names_makes_a_state_of_each(depth):
    depth.select("Depth", "States")
    depth.cell("New state").click()
    depth.paste("not measured\r\nlost, or unreadable\r\n")
    assert depth.settle().document().network.states("Depth") == (*STATES, "not measured", "lost, or unreadable")


def test_a_column_pastes_into_likelihoods_and_into_a_noisy_table(editor):
    editor.select("Smoker", "Evidence")
    editor.cell("Likelihood of yes").click()
    editor.paste("20\r\n100\r\n")
    editor.press("Enter likelihood")
    assert editor.settle().document().findings["Smoker"] == pytest.approx((0.2, 1))
    editor.select("Short of breath", "Table")
    editor.press("Fill")
    editor.page.get_by_role("menuitem", name="Noisy-OR").click()
    causes = editor.inspector.get_by_label("Noisy parameters").locator("input")
    causes.first.click()
    editor.paste("30\n60\n1")
    noisy = editor.settle().document().node("Short of breath").definition
    assert [cause[0, 0] for cause in noisy.causes] + [noisy.leak[0]] == pytest.approx([0.3, 0.6, 0.01])
    editor.inspector.get_by_label("Noisy parameters").locator("input").first.click()
    editor.paste("1%\t99%\n2%\t98%")
    expect(editor.inspector).to_contain_text("Nothing was pasted")


def test_a_noisy_table_reads_pasted_headings_and_takes_no_part_of_what_it_cannot_read(depth):
    depth.add_node("Rain", 150, 200)
    depth.settle().add_arc("Rain", "Depth")
    depth.settle().press("Fill")
    depth.page.get_by_role("menuitem", name="Noisy-MAX").click()
    depth.cell("over 20 from Rain = yes").click()
    depth.paste("5 to 10\t10 to 20\tOver 20\n30%\t20%\t10%")
    typed = depth.settle().document()
    assert typed.node("Depth").definition.causes[0][0].tolist() == pytest.approx([0.4, 0.3, 0.2, 0.1])
    depth.cell("over 20 from Rain = yes").click()
    depth.paste("deep\tdeeper\n1%\t2%")
    expect(depth.inspector).to_contain_text("Nothing was pasted")
    assert depth.settle().document() == typed


def test_a_state_that_is_given_an_effect_is_no_longer_said_to_do_nothing(depth):
    depth.add_node("Flood", 150, 200)
    depth.settle().add_arc("Depth", "Flood")
    depth.settle().press("Fill")
    depth.page.get_by_role("menuitem", name="Noisy-OR").click()
    resting, cell = depth.cell("Depth does nothing when"), depth.cell("yes from Depth = under 5")
    expect(resting).to_have_value("under 5")
    cell.fill("0.6")
    depth.page.keyboard.press("Enter")
    expect(resting).to_have_value("")
    resting.select_option("under 5")
    expect(cell).to_have_value("0")


def test_a_hundred_percent_is_not_clipped(editor):
    editor.select("TB or cancer", "Table")
    editor.press("Percentages")
    expect(editor.inspector.locator(".bb-grid input").first).to_have_value("100%")
    editor.page.add_style_tag(content=".bb-grid th { width: 100% } .bb-grid th.is-number { width: 0 }")
    assert editor.inspector.evaluate(CUT_TEXTS) == []


@pytest.mark.parametrize("key", ["Enter", "Tab"])
def test_typing_goes_on_below_the_rows_in_view(editor, tmp_path, key):
    parents = [engine.Variable(name, list("abcdefghij")) for name in "PQ"]
    nodes = [*(Node.unfilled([p]) for p in parents), Node.unfilled([*parents, engine.Variable("R", list("xyz"))])]
    engine.write_network(engine.Document(nodes), tmp_path / "long.json")
    editor.open_file(tmp_path / "long.json")
    expect(editor.nodes).to_have_count(3)
    editor.settle().open_table("R")
    for _ in range(65):
        editor.page.keyboard.press("ArrowDown")
    expect(editor.cell("x given P = g, Q = f")).to_be_focused()
    for text in [".1", ".2", ".7", ".3", ".3", ".4"]:
        editor.page.keyboard.type(text)
        editor.page.keyboard.press(key)
    expect(editor.drawer.locator("input:focus")).to_be_in_viewport(ratio=1)
    document = editor.settle().document()
    rows = shown_rows(document.node("R"), document.network.factor("R"))
    assert (rows[65:71, 0] if key == "Enter" else rows[65:67].ravel()).tolist() == [0.1, 0.2, 0.7, 0.3, 0.3, 0.4]


def test_a_column_of_names_pasted_over_the_states_replaces_them(empty):
    empty.add_node("Mark", 300, 200)
    empty.select("Mark", "States")
    empty.cell("State 1").click()
    empty.paste("low\nno\nhigh\n")
    assert empty.settle().document().network.states("Mark") == ("low", "no", "high")
    empty.cell("State 1").click()
    empty.paste("top\nhigh\nno\nlow\n")
    assert empty.settle().document().network.states("Mark") == ("top", "high", "no", "low")


def test_two_cells_that_are_both_typed_are_both_kept(editor):
    editor.select("Smoker", "Table")
    editor.cell("yes").click()
    type_along(editor, ".7", ".2")
    expect(editor.inspector).to_contain_text("Draft: sums to 0.9")
    expect(editor.cell("yes")).to_have_value("0.70")


def test_a_change_that_is_taken_back_does_not_round_the_cell(depth):
    depth.cell(STATES[0]).click()
    type_along(depth, "1/7", "2/7", "3/7", "1/7")
    depth.settle().cell(STATES[1]).click()
    for key in ("F2", "1", "Backspace", "Enter"):
        depth.page.keyboard.press(key)
    assert depth.settle().document().node("Depth").annotations.draft_rows == []
    assert table_of(depth) == pytest.approx([1 / 7, 2 / 7, 3 / 7, 1 / 7], abs=1e-12)


def test_likelihoods_stay_on_the_scale_on_which_they_were_typed(editor):
    editor.select("Smoker", "Evidence")
    editor.cell("Likelihood of yes").click()
    editor.page.keyboard.type("20\n80\n")
    expect(editor.settle().findings).to_contain_text("0.25 : 1")
    editor.cell("Likelihood of no").click()
    editor.page.keyboard.type("40\n")
    expect(editor.findings).to_contain_text("0.50 : 1")


def test_a_click_on_a_state_takes_the_place_of_a_refused_value(depth):
    depth.select("Depth", "Evidence")
    depth.cell("Observe the value").fill("deep")
    depth.page.keyboard.press("Enter")
    expect(depth.messages).to_contain_text("is not a number")
    depth.state("Depth", "over 20").click()
    expect(depth.cell("Observe the value")).to_have_value("")


def test_a_number_typed_over_a_new_zero_is_not_marked_as_one(editor):
    editor.select("Smoker", "States")
    editor.cell("New state").fill("once")
    editor.page.keyboard.press("Enter")
    editor.settle().select("Smoker", "Table")
    expect(editor.inspector.locator(".is-new-zero")).to_have_count(1)
    editor.cell("once").click()
    editor.page.keyboard.type("2%\n")
    expect(editor.inspector.locator(".is-new-zero")).to_have_count(0)


@pytest.mark.parametrize(("word", "key"), [("Money problems", "Enter"), ("Gruf", "Backspace"), ("smoking", "Enter")])
def test_a_word_typed_at_a_selected_node_runs_no_shortcuts(editor, word, key):
    before = editor.document()
    editor.select("Smoker")
    editor.page.keyboard.type(word, delay=40)
    editor.page.keyboard.press(key)
    assert editor.settle().document() == before


def test_a_new_nodes_states_can_be_typed_from_no_upwards(empty):
    empty.add_node("Wind", 300, 200)
    empty.select("Wind", "States")
    empty.cell("State 1").click()
    empty.page.keyboard.type("no\nweak\nstrong\n")
    assert empty.settle().document().node("Wind").variable.states == ("no", "weak", "strong")
    expect(empty.messages.get_by_role("alert")).to_be_empty()


def test_retyping_yes_and_no_over_filled_states_asks_whether_the_numbers_move(editor):
    editor.select("Visit to Asia", "States")
    editor.cell("State 1").click()
    editor.page.keyboard.type("no\nyes\n", delay=60)
    editor.settle().press("Leave the numbers in place")
    editor.expect_belief("Visit to Asia", "no", "1.0%")


def test_pasted_names_are_one_step_to_undo(editor):
    before = editor.document()
    editor.select("Smoker", "States")
    editor.cell("State 1").click()
    editor.paste("heavy\nlight\nnever")
    editor.expect_belief("Smoker", "never", "0%")
    editor.press("Undo")
    assert editor.settle().document() == before


def test_the_evidence_tab_says_how_to_name_ranges_that_it_cannot_read(editor):
    editor.select("Smoker", "States")
    editor.cell("State 1").click()
    editor.page.keyboard.type("under 30 min\nover 2 days\n")
    editor.settle().select("Smoker", "Evidence")
    expect(editor.inspector).to_contain_text("in one unit")


def test_a_refusal_goes_when_percent_has_made_its_number_right(editor):
    editor.select("Smoker", "Table")
    editor.cell("yes").click()
    editor.page.keyboard.type("30\n")
    expect(editor.messages).to_contain_text("not a probability")
    editor.press("Percentages")
    editor.expect_belief("Smoker", "yes", "30.0%")
    assert "not a probability" not in editor.messages.inner_text()


def strike(editor, text):
    for letter in text:
        editor.page.keyboard.press({"\t": "Tab", "\n": "Enter", "^": "Shift+Tab"}.get(letter, letter))


@pytest.mark.parametrize(
    "keys",
    [
        ".1\t.9\n.3\t.7\n.8\t.2\n",
        ".1\t.9\t\n.3\t.7\t\n.8\t.2\t\n",
        ".1\t.9\n.3\n.8\n",
        "\t.9\n.7\n.2\n",
        ".2\t^.1\t.9\n.3\t.7\t.8\n",
    ],
)
def test_enter_after_tabs_starts_the_next_row_as_in_a_spreadsheet(editor, keys):
    last = editor.document().network.table("Short of breath")[..., 0].ravel()[3]
    editor.select("Short of breath", "Table")
    editor.inspector.locator(".bb-grid input").first.click()
    strike(editor, keys)
    typed = editor.settle().document().network.table("Short of breath")[..., 0].ravel()
    assert typed == pytest.approx([0.1, 0.3, 0.8, last])


@pytest.mark.parametrize("keys", ["sand\tstraw\tdry peat\tsaw dust\t", "snd\t^sand\tstraw\tdry peat\tsaw dust\n"])
def test_tab_goes_from_one_states_name_to_the_next(editor, keys):
    editor.select("Smoker", "States")
    editor.cell("State 1").click()
    strike(editor, keys)
    assert editor.settle().document().node("Smoker").variable.states == ("sand", "straw", "dry peat", "saw dust")


def test_the_arrows_reach_a_states_buttons(editor):
    editor.select("Smoker", "States")
    editor.cell("State 1").click()
    for key in ("ArrowRight", "Enter"):
        editor.page.keyboard.press(key)
    assert editor.settle().document().node("Smoker").variable.states == ("no", "yes")
    editor.cell("State 1").click()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        editor.page.keyboard.press(key)
    assert editor.settle().document().node("Smoker").variable.states == ("no",)


def test_enter_goes_along_a_table_of_one_row(depth):
    depth.select("Depth", "Table")
    depth.cell(STATES[0]).click()
    depth.page.keyboard.type(".1\n.2\n.3\n.4\n")
    assert depth.settle().document().network.table("Depth").tolist() == [0.1, 0.2, 0.3, 0.4]


def test_likelihoods_are_shown_as_they_were_typed_after_a_reload(editor):
    editor.select("Smoker", "Evidence")
    editor.cell("Likelihood of yes").click()
    editor.page.keyboard.type("0.1\n0.8\n")
    editor.settle().reload().select("Smoker", "Evidence")
    expect(editor.cell("Likelihood of no")).to_have_value("0.8")


@pytest.mark.parametrize("names", [("no", "slightly", "very"), ("often", "rarely")])
def test_a_typed_name_that_the_next_rename_frees_is_taken(editor, names):
    editor.select("Visit to Asia", "States")
    editor.cell("State 1").click()
    if names[0] == "often":
        editor.page.keyboard.type("always\noften\n", delay=60)
        editor.settle().cell("State 1").click()
    editor.page.keyboard.type("".join(f"{name}\n" for name in names), delay=60)
    assert editor.settle().document().network.states("Visit to Asia") == names
    editor.expect_belief("Visit to Asia", names[0], "1.0%")
    expect(editor.messages.get_by_role("button", name="Leave the numbers in place")).to_have_count(0)
