"""Why, the working, interventions and the zeros behind a refusal."""

from playwright.sync_api import expect

import engine
from tests.oracles import confounded


def test_why_names_each_finding_and_lights_its_arcs(editor):
    editor.state("Smoker", "yes").click()
    editor.state("X-ray", "abnormal").click()
    editor.select("Lung cancer")
    for words in (
        "Why 64.6%?",
        "present was 5.5%",
        "Smoker is a cause of Lung cancer. Smoker = yes raises this: without it, this would be 48.9%",
        "Alone, it would raise this from 5.5% to 10.0%",
        "through TB or cancer",
    ):
        expect(editor.inspector).to_contain_text(words)
    expect(editor.page.locator("[data-arc][data-tone=diagnostic]")).to_have_count(2)
    expect(editor.page.locator("[data-arc][data-tone=predictive]")).to_have_count(1)


def test_each_node_keeps_the_state_that_was_chosen_to_be_explained(editor):
    editor.state("Smoker", "yes").click()
    editor.select("Lung cancer")
    editor.cell("State to explain").select_option("absent")
    editor.select("Bronchitis")
    expect(editor.inspector).to_contain_text("Why 60.0%?")
    editor.select("Lung cancer")
    expect(editor.inspector).to_contain_text("Why 90.0%?")


def test_an_earthquake_explains_the_alarm_away(editor):
    editor.go_to("Samples")
    editor.page.locator(".st-key-open-burglar-alarm button").click()
    for name, belief in [("John calls", "1.6%"), ("Mary calls", "28.4%"), ("Earthquake", "0.3%")]:
        editor.state(name, "yes").click()
        editor.expect_belief("Burglary", "yes", belief)
    editor.select("Burglary")
    expect(editor.inspector).to_contain_text("Explaining away. Earthquake and Burglary are rival causes of Alarm")
    expect(editor.inspector).to_contain_text("without it, this would be 28.4%")


def test_the_dogs_working_shows_and_downloads(editor):
    page = editor.page
    editor.go_to("Samples")
    page.locator(".st-key-open-dog button").click()
    editor.state("Dog outside", "no").click()
    editor.select("Tummy trouble")
    editor.cell("State to explain").select_option("no")
    expect(editor.inspector).to_contain_text("Why 68.3%?")
    editor.press("Show the working")
    expect(page.get_by_role("dialog")).to_contain_text("0.68331")
    expect(page.locator(".katex-error")).to_have_count(0)
    with page.expect_download() as download:
        editor.press("Download as LaTeX")
    assert r"\dfrac{0.86 \times 0.7}{0.881}" in download.value.path().read_text()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    editor.press("P(evidence) = 88.1%")
    expect(page.get_by_role("dialog")).to_contain_text("The probability of the findings")


def test_doing_differs_from_seeing(editor, tmp_path):
    engine.write_network(engine.Document(confounded()), tmp_path / "drug.beliefboard.json")
    editor.open_file(tmp_path / "drug.beliefboard.json")
    editor.state("X", "yes").click()
    editor.expect_belief("Y", "yes", "82.0%")
    editor.state("X", "yes").click(button="right")
    editor.choose("Intervene: make it yes")
    editor.expect_belief("Y", "yes", "70.0%")
    expect(editor.page.locator("[data-arc][data-tone=cut]")).to_have_count(1)
    expect(editor.reload().findings).to_contain_text("do(X = yes)")


def test_a_refusal_leads_to_the_zero(editor):
    editor.state("Lung cancer", "present").click()
    editor.state("TB or cancer", "false").click()
    editor.messages.get_by_role("button", name="Tuberculosis = absent").click()
    expect(editor.cell("false given Tuberculosis = absent, Lung cancer = present")).to_be_focused()
    editor.page.keyboard.type("1%\n")
    editor.state("TB or cancer", "false").click()
    editor.expect_belief("Tuberculosis", "present", "0%")


def test_a_click_on_another_state_of_a_node_that_is_set_sets_that(editor):
    editor.state("Bronchitis", "present").click(button="right")
    editor.choose("Intervene: make it present")
    editor.state("Bronchitis", "absent").click()
    assert editor.settle().document().interventions == {"Bronchitis": "absent"}
    editor.state("Bronchitis", "present").click(button="right")
    editor.page.get_by_role("menuitem", name="Observe present").click()
    assert editor.settle().document().findings == {"Bronchitis": "present"}


def test_a_drawing_does_not_depend_on_what_is_explained_or_pointed_at(editor):
    def drawing():
        with editor.settle().page.expect_download() as download:
            editor.file_menu("Download a drawing")
        return download.value.path().read_text(encoding="utf-8")

    editor.state("Smoker", "yes").click()
    editor.expect_belief("Lung cancer", "present", "10.0%")
    editor.page.wait_for_function("document.getAnimations().length === 0")
    plain = drawing()
    editor.select("X-ray")
    lit = editor.page.locator("[data-arc][data-tone=predictive]")
    expect(lit).to_have_count(3)
    is_same = drawing() == plain  # too long to compare in a report
    assert is_same
    expect(lit).to_have_count(3)
    editor.press("File")
    editor.page.get_by_role("menuitem", name="Download a drawing").focus()
    editor.page.mouse.move(*editor.arc_point("Bronchitis", "Short of breath"))
    with editor.page.expect_download() as download:
        editor.page.keyboard.press("Enter")
    is_same = download.value.path().read_text(encoding="utf-8") == plain
    assert is_same
