import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import engine
from engine.model.definitions.table_annotations import Annotations
from engine.model.node import Node
from engine.model.scenarios import Scenario
from session import samples
from tests import oracles
from tests.browser.analyse_page import Panel
from tests.engine.analysis.questions import fish_kill
from tests.pages.test_rare_events import OUTAGE


@pytest.fixture
def opened(editor, tmp_path):
    def open_document(document):
        engine.write_network(document, path := tmp_path / "network.beliefboard.json")
        editor.open_file(path)
        expect(editor.node(document.network.names[0])).to_be_visible()
        return editor.settle()

    return open_document


def test_findings_clicked_on_the_board_reach_each_question(editor):
    panel = Panel(editor).open("Are two nodes independent?")
    panel.says("Lung cancer and Tuberculosis are independent")
    editor.state("X-ray", "abnormal").click()
    panel.says("not d-separated")
    expect(panel.all).to_contain_text("The common effect TB or cancer leads to the finding on X-ray.")
    editor.state("Short of breath", "yes").click()
    panel.ask("most probable explanation")
    panel.says("36.7% (0.36696)")
    editor.go_to("Network")
    editor.settle().reload()
    panel.open().says("36.7% (0.36696)")


def test_either_of_two_states_lights_both(editor):
    panel = Panel(editor).open("combination of states")
    for state in ("yes", "no"):
        panel.choose("The probability of", f"Smoker = {state}")
        editor.page.keyboard.press("Escape")
    panel.says("Smoker = yes or no")
    expect(editor.node("Smoker").locator("[data-chosen]")).to_have_count(2)


def test_a_deleted_scenario_can_be_had_back_at_once(opened):
    editor = opened(engine.Document(oracles.collider(), scenarios={"Wet": Scenario({"C": "yes"})}))
    panel = Panel(editor).open("scenario")
    panel.press("Delete")
    editor.messages.get_by_role("button", name="Undo").click()
    expect(panel.all.get_by_role("button", name="Load", exact=True)).to_be_visible()
    expect(editor.messages).to_contain_text("Undone")


def test_a_node_that_an_open_path_passes_is_not_simply_said_to_block(opened):
    either = 0.9, 0.6, 0.5, 0.1
    network = oracles.binary_network(
        Fault=([], 0.1), Season=([], 0.5), Warm=(["Fault", "Season"], *either), Spoiled=(["Warm", "Season"], *either)
    )
    editor = opened(engine.Document(network))
    panel = Panel(editor).open("Are two nodes independent?")
    panel.choose("Is", "Spoiled")
    panel.choose("independent of", "Fault")
    expect(editor.node("Warm")).to_contain_text("blocks another path")


def test_the_fish_kill_and_seeing_beside_doing(editor, opened):
    opened(engine.Document(fish_kill()))
    panel = Panel(editor).open()
    panel.choose("To learn about", "Kill")
    panel.says("Observe Survey. It is expected to tell 0.3477 bits")
    expect(panel.all).to_contain_text("0.1839")
    expect(panel.all).to_contain_text("0.0775")

    editor.go_to("Network")
    opened(engine.Document(oracles.confounded()))
    panel.open("Is doing the same as seeing?")
    panel.says("Seeing X = yes puts Y = yes at 82.0%. Making it happen puts that at 70.0%.")
    editor.press("Do it on the network")
    editor.expect_belief("Y", "yes", "70.0%")


def test_a_bar_opens_its_curve_and_its_table(editor):
    editor.select("Lung cancer", "Notes")
    panel = Panel(editor).open("Which numbers matter most?")
    panel.says("P(Lung cancer = present | Smoker = yes) matters most")
    expect(panel.all).to_contain_text("Above 0.99, the most likely state flips to present")
    panel.settle()
    panel.all.locator(".barlayer .trace").nth(1).locator(".point").nth(1).click(force=True)
    expect(panel.all).to_contain_text("This number is now 0.50.")
    editor.press("Open its table")
    expect(editor.inspector.get_by_label("Name", exact=True)).to_have_value("Smoker")
    expect(editor.inspector.locator(".is-sought input")).to_be_focused()


def test_a_clique_shows_its_table(editor):
    panel = Panel(editor).open("junction tree")
    panel.says("6 cliques")
    expect(panel.all.locator(".bb-tree [role=button]")).to_have_count(6)
    panel.all.get_by_role("button", name="TB or cancer, X-ray").click()
    expect(panel.all.get_by_role("columnheader", name="X-ray")).to_be_visible()
    expect(panel.all).to_contain_text("It shares TB or cancer with the clique above")


def test_scenarios_are_saved_compared_and_loaded(editor):
    panel = Panel(editor).open("scenario")
    editor.state("Smoker", "yes").click()
    panel.says("10.0% (Now)")
    panel.all.get_by_role("textbox").fill("![a](http://localhost:1/x) <b>smoker</b>")
    editor.press("Save as a scenario")
    panel.says("10.0% (![a](http")
    expect(panel.all.locator("img")).to_have_count(0)
    editor.state("X-ray", "abnormal").click()
    panel.says("64.6% (Now)")
    panel.all.get_by_role("textbox").fill("![a](http://localhost:1/x) <b>smoker</b>")
    editor.press("Save as a scenario")
    expect(panel.all).to_contain_text("with Smoker = yes. Replace it?")
    expect(panel.all.locator("img")).to_have_count(0)
    editor.press("Cancel")
    expect(panel.all).not_to_contain_text("Replace it?")
    editor.press("Load")
    editor.expect_belief("Lung cancer", "present", "10.0%")
    editor.press("Delete")
    panel.says("10.0% (Now)")


def test_a_rows_count_in_the_editor_opens_its_beta_curve(editor, opened):
    network = oracles.binary_network(Bag=([], 0.5), Coin=(["Bag"], 0.4, 0.8))
    coin = Node.of(network.factor("Coin"), Annotations.blank((2, 2), cases=3.0, prior_cases=2.0))
    opened(engine.Document(network).with_changed(coin)).select("Coin", "Table")
    editor.inspector.locator(".bb-grid").get_by_role("button").last.click()
    panel = Panel(editor)
    panel.says("0.80 rests on 3 cases and 2 imagined, and lies between 0.398 and 0.9937")
    panel.all.get_by_text("A belief").click()
    panel.choose("The belief in", "Coin")
    expect(panel.all).to_contain_text("Rows on fewer than 10 cases, in the tables that bear on it: 2")


def test_cases_are_simulated_and_scored(editor):
    editor.state("Smoker", "yes").click()
    panel = Panel(editor.settle()).open("table of its cases")
    panel.says("Given Smoker = yes, here are 1,000 made-up cases")
    assert [row["Smoker"] for row in panel.downloaded("Download the cases")] == ["yes"] * 1000

    panel.ask("my table of cases")
    panel.says("Scored 2,000 cases")
    panel.paste_table("Smoker,X-ray,Tuberculosis,TB or cancer\nyes,abnormal,,\nno,,present,false")
    panel.says("1 row is impossible")
    fine, impossible = panel.downloaded("Download the scores")
    assert float(fine["P(Lung cancer = present)"]) == pytest.approx(0.6460, abs=5e-5)
    assert float(fine["P(case)"]) == pytest.approx(0.075852, abs=1e-6)
    assert (impossible["P(case)"], impossible["Note"]) == ("0", "Impossible in this network.")


def test_a_strange_value_is_mapped_and_the_download_says_so(editor):
    editor.state("Smoker", "yes").click(button="right")
    editor.choose("Intervene: make it yes")
    panel = Panel(editor.settle()).open("my table of cases")
    panel.says("Scored 2,000 cases under do(Smoker = yes)")
    panel.paste_table("Patient,X-ray\n1,positive\n2,normal")
    panel.says("1 row has a value that fits no state")
    editor.press("Match by hand…")
    editor.page.get_by_label("Read positive as").select_option("abnormal")
    expect(editor.page.get_by_label("Read positive as")).not_to_contain_text("Choose")
    editor.press("Done")
    expect(panel.all).not_to_contain_text("fits no state")
    row, _ = panel.downloaded("Download the scores")
    assert float(row["P(Lung cancer = present)"]) == pytest.approx(0.6460, abs=5e-5)
    rested_on = [row[heading] for heading in ("X-ray read as", "Columns used as findings", "Interventions")]
    assert rested_on == ["abnormal", "X-ray", "do(Smoker = yes)"]


def test_enter_in_a_list_takes_the_top_match(editor):
    panel = Panel(editor).open("combination")
    panel.settle()
    editor.page.get_by_role("combobox", name="supposing that").click()
    editor.page.keyboard.type("Smoker")
    expect(editor.page.get_by_role("option", name="Asia")).to_have_count(0)
    editor.page.keyboard.press("Enter")
    panel.says("Given Smoker = no, the probability")


def test_the_question_about_a_used_name_is_in_view_below_a_long_table(editor, opened):
    tables = {"Degree": (list("abcde"), [], [0.2] * 5), "Offer": (list("wxyz"), ["Degree"], [[0.25] * 4] * 5)}
    opened(engine.Document(engine.Network.from_tables(tables)))
    panel = Panel(editor).open("scenario")
    for state in "ab":
        editor.state("Degree", state).click()
        expect(panel.all.get_by_role("columnheader", name="Now")).to_be_visible()
        panel.settle()
        panel.all.get_by_role("textbox").fill("Hired")
        editor.page.keyboard.press("Enter")
        expect(panel.all.get_by_role("columnheader", name="Hired")).to_be_attached()
    expect(panel.all.get_by_text("Replace it?")).to_be_in_viewport(ratio=1)
    expect(panel.all.get_by_role("button", name="Replace it")).to_be_in_viewport(ratio=1)


def test_a_long_finding_is_shown_whole_below_the_board(editor, opened):
    findings = {
        "Eyewitness A identifies the defendant": "yes",
        "Eyewitness B identifies the defendant": "no",
        "Lighting conditions at the time": "street lamp only, more than 20 m away, and behind a row of trees",
    }
    tables = {name: ([state, "other"], [], [0.5, 0.5]) for name, state in {**findings, "Guilty": "yes"}.items()}
    opened(engine.Document(engine.Network.from_tables(tables), findings=findings))
    Panel(editor).open()
    expect(editor.page.locator(".bb-chip", has_text="row of trees")).to_be_in_viewport(ratio=1)


def test_the_axes_of_rare_events_have_plain_numbers_that_differ(editor, opened):
    opened(engine.Document(OUTAGE))
    panel = Panel(editor).open("observe next")
    ticks = panel.all.locator(".bb-chart").first.locator(".xtick")
    panel.choose("To learn about", "Outage")
    expect(ticks.nth(1)).to_contain_text("0.0000")
    panel.ask("numbers matter")
    panel.choose("being", "no")
    expect(ticks.first).to_contain_text("99.99")
    assert len(set(ticks.all_text_contents())) == ticks.count()


@pytest.mark.parametrize("length", [10, 45, 70])
def test_a_scenarios_buttons_stay_beside_it(editor, opened, length):
    network = oracles.binary_network(Bag=([], 0.5), Coin=(["Bag"], 0.4, 0.8))
    opened(engine.Document(network, scenarios={("Monday " * 10)[:length].strip(): Scenario({"Bag": "yes"})}))
    panel = Panel(editor).open("scenario")
    load, delete = (
        panel.all.get_by_role("button", name=name, exact=True).bounding_box() for name in ("Load", "Delete")
    )
    assert load["y"] == delete["y"]
    assert load["x"] > 1000


def test_questions_are_grouped_and_found_by_the_fields_terms_from_the_keyboard(editor):
    page, panel = editor.page, Panel(editor).open()
    box, options = page.get_by_role("combobox", name="Ask a question"), page.get_by_role("option")
    box.press("ArrowDown")
    expect(page.get_by_role("group", name="Find what matters").get_by_role("option")).to_have_count(4)
    expect(options.last).to_be_in_viewport(ratio=1)
    for words, found in {
        "sensitivity": ["Which findings", "Which numbers"],
        "scenarios": ["How do my scenarios"],
        "Mutual information": ["Which findings", "What should I observe"],
        "tornado": ["Which numbers"],
        "MPE": ["most probable explanation"],
        "d-separation": ["two nodes independent"],
        "zebra": [],
    }.items():
        box.fill(words)
        expect(options).to_have_count(len(found))
        expect(options).to_contain_text(found)
    box.press("Escape")
    expect(box).to_have_value("What should I observe next?")
    page.keyboard.type("sensitivity findings\n")
    panel.says("could take Lung cancer = present from 5.5% to between 0% and 84.8%")


def test_a_table_and_a_chart_download_from_the_keyboard(editor):
    page, panel = editor.page, Panel(editor).open("sensitivity to findings")
    panel.says("tells most")
    rows = {row["Node"]: row for row in panel.downloaded("Download this table")}
    assert float(rows["TB or cancer"]["Most P(Lung cancer = present)"]) == pytest.approx(0.055 / 0.064828, abs=1e-12)
    page.emulate_media(color_scheme="dark")
    page.get_by_role("radio", name="Chart").click()
    expect(panel.all.locator(".bb-chart")).to_contain_text("84.8%")
    files = {}
    for tabs in range(2):
        page.get_by_role("button", name="Download this chart").press("Enter")
        with page.expect_download() as download:
            for key in ["Tab"] * tabs + ["Enter"]:
                page.keyboard.press(key)
        files[download.value.suggested_filename] = download.value.path().read_bytes()
    drawing = ElementTree.fromstring(files["Sensitivity of Lung cancer to findings.svg"])
    assert "TB or cancer" in drawing.itertext()
    assert b"rgb(232, 235, 240)" not in ElementTree.tostring(drawing)  # the dark theme's text
    assert files["Sensitivity of Lung cancer to findings.png"].startswith(b"\x89PNG")


def test_the_canvas_leads_straight_to_the_comparison_with_the_last_click_kept(editor, opened):
    opened(engine.Document(oracles.collider(), scenarios={"Wet": Scenario({"B": "yes"})}, targets=["C"]))
    editor.state("A", "yes").click()
    editor.press("Scenarios")
    editor.choose("Compare scenarios")
    Panel(editor).says("C = yes ranges from 35.4% (No findings) to 81.0% (Now)")


def test_the_report_has_the_users_own_drawing_and_fits_the_paper(editor, opened, new_context):
    def downloaded(ask_for):
        with editor.page.expect_download() as download:
            ask_for()
        return download.value.path().read_text()

    scenarios = {f"A scenario with a long name, {at}": Scenario({"Smoker": "yes"}) for at in range(10)}
    opened(replace(samples.open_network(samples.FIRST_NETWORK), title="Clinic", scenarios=scenarios))
    direct = downloaded(lambda: editor.file_menu("Download a report"))
    panel = Panel(editor).open("report")
    panel.choose("Targets", "Bronchitis")
    editor.page.keyboard.press("Escape")
    expect(panel.all).to_contain_text("for each target")
    panel.all.get_by_text("Each node's table").click()
    panel.settle()
    text = downloaded(lambda: panel.press("Download the report"))
    assert re.findall('viewBox=".*?"', text) == re.findall('viewBox=".*?"', direct)
    assert ("P(Smoker)" in direct, "P(Smoker)" in text) == (True, False)
    report = new_context(viewport={"width": 665, "height": 900}).new_page()  # what A4 leaves within its margins
    report.emulate_media(media="print")
    report.set_content(text)
    expect(report.get_by_role("row", name="Short of breath 0.")).to_be_visible()
    assert report.evaluate("document.documentElement.scrollWidth") == 665
