"""Tables, states and findings."""

import re

import pytest
from playwright.sync_api import expect

import engine
from tests.oracles import dense_network


def test_the_first_screen(editor):
    expect(editor.nodes).to_have_count(8)
    expect(editor.findings).to_contain_text("Click a state to observe it")
    editor.state("Smoker", "yes").click()
    editor.state("X-ray", "abnormal").click()
    editor.expect_belief("Lung cancer", "present", "64.6%")
    expect(editor.state("Smoker", "yes")).to_have_attribute("aria-pressed", "true")
    expect(editor.state("Lung cancer", "present")).to_have_accessible_name(
        "Lung cancer = present: 64.6%, before evidence 5.5%"
    )
    expect(editor.node("Visit to Asia")).to_contain_text("diagnostic")
    expect(editor.findings).to_contain_text("P(evidence) = 7.59%")
    assert editor.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    editor.press("Retract Smoker = yes")
    editor.expect_belief("Lung cancer", "present", "48.9%")


def test_quick_edits_stay_with_their_own_node(empty):
    empty.add_node("A", 200, 200)
    empty.add_node("B", 600, 200)
    empty.type_column("A", "0.2", "0.3")
    empty.select("B")
    expect(empty.cell("yes")).to_have_value("0.50")
    empty.expect_belief("A", "yes", "30.0%")
    expect(empty.node("B")).to_contain_text("table to fill")


def test_a_bad_number_is_explained_and_changes_nothing(editor):
    editor.type_column("Smoker", "30")
    expect(editor.messages).to_contain_text("For a percentage, type 30%")
    expect(editor.cell("yes")).to_have_value("30")
    editor.expect_belief("Smoker", "yes", "50.0%")
    editor.page.keyboard.press("Escape")
    expect(editor.cell("yes")).to_have_value("0.50")
    editor.press("Percentages")
    expect(editor.cell("yes")).to_have_value("50%")
    editor.type_column("Smoker", "30")
    editor.expect_belief("Smoker", "no", "70.0%")
    editor.page.keyboard.press("Control+Z")
    expect(editor.cell("yes")).to_have_value("50%")


def test_a_draft_is_not_called_a_stand_in(empty):
    empty.add_node("A", 200, 200)
    empty.select("A")
    expect(empty.inspector).to_contain_text("stand-in")
    empty.inspector.locator("td input").first.click()
    empty.paste("0.5\t0.4")
    expect(empty.inspector).to_contain_text("Draft: sums to 0.9")
    expect(empty.inspector).not_to_contain_text("stand-in")


def test_stand_ins_in_a_draft_do_not_look_typed(empty):
    empty.add_node("A", 200, 200)
    empty.select("A", "States")
    empty.cell("New state").fill("maybe")
    empty.page.keyboard.press("Enter")
    empty.settle().select("A", "Table")
    empty.cell("yes").click()
    empty.page.keyboard.type("0.5\n")
    expect(empty.inspector).to_contain_text("Draft")
    expect(empty.cell("yes")).to_have_css("font-style", "normal")
    expect(empty.cell("maybe")).to_have_css("font-style", "italic")


def test_a_new_network_does_not_start_on_the_last_ones_steps(editor):
    editor.press("Steps")
    editor.file_menu("New network")
    expect(editor.nodes).to_have_count(0)
    editor.add_node("A", 200, 200)
    editor.select("A")
    expect(editor.cell("yes")).to_be_visible()


def test_states_and_drafts(editor):
    editor.select("Smoker", "States")
    editor.cell("New state").fill("used to")
    editor.page.keyboard.press("Enter")
    expect(editor.messages).to_contain_text("with probability 0")
    editor.cell("State 1").fill("daily")
    editor.inspector.locator("li").first.get_by_role("button", name="down").click()
    expect(editor.cell("State 2")).to_have_value("daily")
    editor.expect_belief("Lung cancer", "present", "5.5%")
    editor.select("Smoker", "Table")
    editor.cell("used to").fill("0.2")
    editor.page.keyboard.press("Enter")
    expect(editor.inspector).to_contain_text("Draft: sums to 1.2")
    editor.expect_belief("Smoker", "used to", "0%")
    editor.press("Complement")
    editor.expect_belief("Smoker", "daily", "40.0%")
    editor.state("Smoker", "no").click(modifiers=["Shift"])
    editor.expect_belief("Smoker", "daily", "66.7%")
    expect(editor.findings).to_contain_text("Smoker ≠ no")
    editor.select("Smoker", "States")
    editor.press("Remove used to")
    editor.expect_belief("Smoker", "daily", "100%")


def test_pasting_a_transposed_block_in_percent_and_being_asked(editor):
    editor.select("Bronchitis")
    editor.cell("present given Smoker = yes").click()
    editor.paste("\tno\tyes\npresent\t25\t70\nabsent\t75\t30\n")
    expect(editor.cell("present given Smoker = yes")).to_have_value("0.70")
    expect(editor.messages).to_contain_text("turned on their side, read as percentages")
    editor.paste("0.5\t0.1\n0.2\t0.3")
    editor.press("States run down")
    expect(editor.cell("absent given Smoker = yes")).to_have_value("0.20")
    editor.press("Normalise all")
    expect(editor.cell("present given Smoker = no")).to_have_value("0.25")


def test_quick_fills_and_noisy_parameters_that_are_saved(editor):
    editor.select("Short of breath")
    editor.press("Fill")
    editor.choose("Noisy-OR")
    for label, text in [
        ("TB or cancer = true", "0.6"),
        ("Bronchitis = present", "0.5"),
        ("Leak (anything else)", "5%"),
    ]:
        editor.cell(f"yes from {label}").fill(text)
        editor.page.keyboard.press("Enter")
    editor.reload()
    editor.select("Short of breath")
    expect(editor.cell("yes from Leak (anything else)")).to_have_value("0.05")
    assert editor.document().network.table("Short of breath")[..., 0].ravel() == pytest.approx(
        [0.81, 0.62, 0.525, 0.05]
    )
    editor.press("Fill")
    editor.choose("AND")
    editor.press("Fill")
    editor.choose("One state per row")
    editor.cell("State given false, absent").select_option("yes")
    assert editor.document().network.table("Short of breath")[..., 0].ravel().tolist() == [1, 0, 0, 1]


def test_a_likelihood(editor):
    editor.type_column("Smoker", "0.1")
    editor.select("Smoker", "Evidence")
    editor.cell("Likelihood of yes").click()
    editor.page.keyboard.type("80\n20")
    editor.press("Enter likelihood")
    editor.expect_belief("Smoker", "yes", "30.8%")
    expect(editor.cell("Likelihood of no")).to_have_value("20")


def test_an_impossible_finding_is_refused(editor):
    for name, state in [("Smoker", "yes"), ("Lung cancer", "present"), ("TB or cancer", "false")]:
        editor.state(name, state).click()
    expect(editor.messages).to_contain_text("TB or cancer = false is impossible given Lung cancer = present.")
    expect(editor.state("TB or cancer", "false")).to_have_attribute("aria-pressed", "false")


def test_a_network_too_dense_for_exact_beliefs_stays_editable(editor, tmp_path):
    engine.write_network(engine.Document(dense_network(27)), tmp_path / "dense.beliefboard.json")
    editor.open_file(tmp_path / "dense.beliefboard.json")
    expect(editor.page.get_by_text("too densely connected")).to_be_visible()
    estimate = editor.state("r20r21", "yes").locator(".bb-percent").text_content()
    assert float(re.fullmatch(r"≈(\d+)%", estimate)[1]) == pytest.approx(24.4, abs=1)
    for name in range(9):
        editor.press("Find")
        editor.page.keyboard.type(f"r{name}\n")
        editor.page.keyboard.press("Delete")
    expect(editor.page.get_by_text("too densely connected")).to_be_hidden()
    editor.expect_belief("r20r21", "yes", "24.4%")
