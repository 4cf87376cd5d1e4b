"""The column editor, on the Learn page and over a lesson."""

from random import Random

from playwright.sync_api import expect

from tests.browser.learn_page import column, give_table, open_column, paste_table
from tests.browser.streamlit_page import StreamlitPage
from tests.oracles import as_csv


def survey(rows=120):
    random = Random(0)
    smokers = [random.random() < 0.4 for _ in range(rows)]
    return {
        "Respondent": [str(10_000 + 37 * row) for row in range(rows)],
        "Age": ["-999", "twenty", *(str(20 + row % 61) for row in range(2, rows))],
        "Smoker": [random.choice(["Y", "Yes"] if smokes else ["N", "No"]) for smokes in smokers],
        "Region": [random.choice(["North", "South", "East"]) for _ in smokers],
        "Cough": ["often" if random.random() < (0.9 if smokes else 0.1) else "never" for smokes in smokers],
    }


def test_an_untidy_table_becomes_the_network_that_was_meant_and_a_reload_loses_nothing(editor):
    page = editor.page
    paste_table(editor, as_csv(survey()))
    editor.press("Correct by hand…")
    page.get_by_label("Read twenty as").fill("20")
    page.keyboard.press("Enter")
    page.get_by_label("Cut at").fill("30, 60")
    page.keyboard.press("Enter")
    expect(column(page, "Age")).to_contain_text("30 to <60")
    page.get_by_role("slider", name="Cut 2").drag_to(page.locator(".bb-histogram"))  # to its middle
    expect(page.get_by_label("Cut at")).to_have_value("30, 51")

    open_column(page, "Region")
    page.get_by_label("Read East as").select_option("North")
    page.get_by_label("Name of the state South").fill("Coast")
    page.get_by_role("button", name="Move South up").click()
    expect(column(page, "Region")).to_contain_text("Coast, North")
    StreamlitPage(page).reload()
    expect(column(page, "Region")).to_contain_text("Coast, North")

    editor.press("Find the arcs")
    page.get_by_role("button", name="Accept").click(timeout=90_000)
    editor.press("Apply, then check")
    expect(page.get_by_text("of 120 cases")).to_be_visible()
    page.get_by_role("radio", name="Threshold").click()
    page.get_by_role("slider").press("End")
    expect(page.get_by_role("row").nth(1)).to_contain_text("0%")
    page.get_by_role("radio", name="Worst cases").click()
    page.get_by_role("button", name="Respondent 1").first.click()
    expect(editor.nodes).to_have_count(4)
    document = editor.settle().document()
    assert document.network.variable("Age").cuts == (30, 51)
    assert document.network.states("Region") == ("Coast", "North")
    assert {"Smoker", "Region"} <= document.findings.keys() <= {"Smoker", "Region", "Age"}


def test_two_thousand_columns_are_found_by_name_and_a_large_upload_outlasts_a_reload(editor, tmp_path):
    random, page = Random(0), editor.page
    cells = {f"Q{n}": [f"{random.random():.9f}" for _ in range(250)] for n in range(2_000)}
    (tmp_path / "wide.csv").write_text(as_csv(cells))
    give_table(editor, "Upload")
    page.locator("[data-testid=stFileUploader] input").set_input_files(tmp_path / "wide.csv")
    page.get_by_label("Find a column").fill("q1999", timeout=60_000)
    page.keyboard.press("Enter")
    page.get_by_label("What Q1999 is").select_option("Left out")
    expect(page.get_by_text("Using 1,999 of 2,000 columns")).to_be_visible()
    StreamlitPage(page).reload()
    expect(page.get_by_text("Using 1,999 of 2,000 columns")).to_be_visible()
    assert page.locator(".bb-column-list").evaluate("list => list.scrollWidth <= list.clientWidth")
