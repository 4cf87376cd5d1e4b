import io

import numpy as np
import openpyxl
from playwright.sync_api import expect

from tests.browser.learn_page import column, open_column
from tests.browser.streamlit_page import StreamlitPage


def upload(editor, name, content):
    page = editor.page
    editor.go_to("Learn from data")
    page.get_by_text("Upload", exact=True).click()
    page.locator("[data-testid=stFileUploader] input").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )
    return page


def passengers():
    """Of 150 women 120 survive, and of 150 men 30. Some ages are blank."""
    random = np.random.default_rng(0)
    lines = ["Passenger list", "", "PassengerId;Name;Sex;Age;Survived"]
    for number in range(300):
        is_woman, is_usual = number % 2 == 0, number // 2 % 5 > 0
        age = "" if number % 7 == 0 else f"{random.uniform(1, 80):.1f}".replace(".", ",")
        sex = ("female" if number % 10 else "Female ") if is_woman else "male"
        lines.append(f"{number + 1};Müller, A. B. {number};{sex};{age};{int(is_woman == is_usual)}")
    return "\r\n".join(lines).encode("cp1252")


def test_an_untidy_upload_becomes_a_network_that_answers_a_question(editor):
    page = upload(editor, "passengers.csv", passengers())
    expect(page.get_by_text("300 cases, 5 columns")).to_be_visible()
    expect(column(page, "Age")).to_contain_text("43")
    expect(page.get_by_label("What PassengerId is").locator(":checked")).to_have_text("An identifier")
    open_column(page, "Age")
    page.get_by_label("Cut at").fill("18, 65")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Cut at 18 and 65")).to_be_visible()
    editor.press("Make a node of each column")
    expect(editor.nodes).to_have_count(3)
    expect(editor.state("Age", "18 to <65")).to_be_visible()
    editor.settle().add_arc("Sex", "Survived")
    expect(editor.arcs).to_have_count(1)
    editor.settle().go_to("Learn from data")
    editor.press("Learn the tables")
    editor.press("Apply to the network")
    editor.expect_belief("Survived", "1", "50.0%")
    editor.settle().state("Sex", "female").click()
    editor.expect_belief("Survived", "1", f"{121 / 152:.1%}")


def test_a_sheet_is_chosen_and_its_columns_and_values_are_matched(editor):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Staff"
    for row in [["Room", "Floor"], *[[f"r{number % 3}", 1] for number in range(9)]]:
        book.active.append(row)
    sheet = book.create_sheet("Patients")
    for row in [["Smokes", "Bronchitis"], *[["yes", "present"]] * 5, ["no", "absent"], *[["daily", "Present"]] * 2]:
        sheet.append(row)
    book.save(file)
    page = upload(editor, "clinic.xlsx", file.getvalue())
    StreamlitPage(page).choose("Sheet", "Patients")
    page.get_by_text("“Chest clinic”", exact=True).click()
    page.get_by_role("button", name="2 · Columns").click()
    page.get_by_label("The node that Smokes feeds").select_option("Smoker")
    expect(page.get_by_text("The column “Smokes” holds “daily”")).to_be_visible()
    editor.press("Match by hand…")
    page.get_by_label("Read daily as").select_option("yes")
    editor.press("Learn the tables")
    editor.press("Apply to the network")
    editor.expect_belief("Smoker", "yes", "80.0%")
