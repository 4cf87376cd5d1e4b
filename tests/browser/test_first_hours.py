"""What newcomers set out to do in their first hour, by pointing and clicking only, within a budget of clicks."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from engine.formats.networks.files import EXPORTS, load_network
from session.samples import table_path
from tests.browser.analyse_page import Panel
from tests.browser.editor import Editor
from tests.browser.learn_page import draw_the_hidden_node_and_paste_its_counts, set_number
from tests.browser.lesson_page import Lesson
from tests.browser.streamlit_page import StreamlitPage
from tests.engine.formats.networks import pond


@pytest.fixture
def clicks(page):
    """One entry per click, double click or drag."""
    made = []
    page.expose_function("noteClick", lambda step: made.append(1) if step > 0 else made.pop())
    page.add_init_script("""
        addEventListener("pointerdown", () => noteClick(1), true);
        addEventListener("click", ({ detail }) => detail > 1 && noteClick(-1), true);
    """)
    return made


def draw(editor, places, arcs):
    editor.file_menu("New network")
    expect(editor.nodes).to_have_count(0)
    for name, (x, y) in places.items():
        editor.add_node(name, x, y)
    for arc in arcs:
        editor.add_arc(*arc)


def download(editor, *choices):
    with editor.page.expect_download() as file:
        editor.press("File")
        for choice in choices:
            editor.page.get_by_role("menuitem", name=choice).click()
    return file.value.path().read_bytes()


def read_working(editor, answer):
    dialog = editor.page.get_by_role("dialog")
    expect(dialog).to_contain_text(answer)
    expect(dialog.locator(".katex-error")).to_have_count(0)
    editor.page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()


def test_a_lecturer_draws_the_dog_and_presents_its_three_results(clicks, page, new_context):
    editor, caption = Editor(page).visit(), page.locator(".bb-presenter p")
    places = {"O": (330, 180), "B": (650, 180), "L": (180, 340), "D": (490, 340), "H": (490, 500)}
    draw(editor, places, ["OL", "OD", "BD", "DH"])
    for name, column in {"O": "0.6", "B": "0.3", "D": "0.05 0.1 0.1 0.2", "L": "0.3 0.6", "H": "0.3 0.8"}.items():
        editor.type_column(name, *column.split())

    def record(number, words):
        editor.press("Steps")
        editor.press("Record a step")
        expect(editor.cell(f"Caption of step {number}")).to_be_focused()
        page.keyboard.type(words)
        editor.press("Close the steps")

    editor.state("B", "yes").click()
    editor.select("D")
    editor.cell("State to explain").select_option("yes")
    expect(editor.inspector).to_contain_text("Why 7.0%?")
    editor.press("Show the working")
    read_working(editor, "0.07")
    record(1, "From cause to effect")

    editor.press("Clear")
    editor.state("D", "no").click()
    editor.select("B")
    editor.cell("State to explain").select_option("no")
    expect(editor.inspector).to_contain_text("Why 68.3%?")
    editor.press("Show the working")
    for value in ("0.86", "0.881"):
        expect(page.get_by_role("dialog")).to_contain_text(value)
    read_working(editor, "0.68331")
    record(2, "From effect to cause")

    for name, state in [("O", "no"), ("L", "no"), ("D", "yes"), ("B", "yes"), ("H", "yes")]:
        editor.state(name, state).click()
    editor.press("P(evidence) = 0.144%")
    read_working(editor, "0.00144")
    record(3, "One whole story")

    editor.settle().press("Present")
    expect(caption).to_have_text("From cause to effect")
    editor.expect_belief("D", "yes", "7.0%")
    page.keyboard.press("ArrowRight")
    editor.expect_belief("B", "no", "68.3%")
    editor.reload().expect_belief("B", "no", "68.3%")
    expect(caption).to_have_text("From effect to cause")
    page.keyboard.press("ArrowRight")
    expect(editor.findings).to_contain_text("0.144%")
    page.keyboard.press("Escape")

    editor.press("Share")
    link = page.get_by_label("Link", exact=True).input_value()
    student = Editor(new_context().new_page()).visit(link)
    student.press("Present")
    expect(student.page.locator(".bb-presenter p")).to_have_text("From cause to effect")
    student.expect_belief("D", "yes", "7.0%")
    assert len(clicks) <= 50


def test_an_ecologist_builds_the_fish_kill_and_questions_it(clicks, page):
    editor = Editor(page).visit()
    places = {"Drought": (250, 180), "Pollution": (620, 180), "Kill": (430, 340), "Survey": (430, 500)}
    draw(editor, places, [("Drought", "Kill"), ("Pollution", "Kill"), ("Kill", "Survey")])
    editor.type_column("Drought", "0.3")
    editor.type_column("Pollution", "0.2")
    editor.type_column("Survey", "0.8", "0.1")
    editor.select("Kill")
    editor.press("Fill")
    editor.choose("Noisy-OR")
    editor.cell("yes from Drought = yes").click()
    page.keyboard.type("0.6\n0.5\n0.05\n")
    editor.expect_belief("Kill", "yes", "29.9%")

    panel = Panel(editor.settle()).open()
    panel.says("Observe Survey. It is expected to tell 0.3477 bits about Kill")
    for bits in ("0.1839", "0.0775"):
        expect(panel.all).to_contain_text(bits)
    panel.ask("scenario")
    for node, name in (("Survey", "Dead fish"), ("Drought", "In a drought")):
        editor.state(node, "yes").click()
        expect(panel.all.get_by_role("columnheader", name="Now")).to_be_visible()
        panel.settle()
        panel.field("A name for the findings").click()
        page.keyboard.type(f"{name}\n")
        expect(panel.all.get_by_role("columnheader", name=name)).to_be_visible()
    expect(panel.all.get_by_role("row", name="Pollution yes")).to_contain_text("20.0%34.1%23.8%")
    expect(panel.all.get_by_role("row", name="Kill yes")).to_contain_text("29.9%77.3%")

    editor.go_to("Network")
    editor.settle().press("Clear")
    clicks_so_far, built = len(clicks), editor.document()
    del clicks[clicks_so_far:]  # saving is the test's way to look, and no part of the task
    editor.state("Kill", "yes").click(button="right")
    editor.choose("Intervene: make it yes")
    editor.expect_belief("Survey", "yes", "80.0%")
    editor.expect_belief("Pollution", "yes", "20.0%")
    editor.select("Survey", "States")
    editor.press("Move yes down")
    expect(editor.cell("State 2")).to_have_value("yes")
    editor.cell("State 2").click()
    page.keyboard.type("dead fish\n")
    editor.expect_belief("Survey", "dead fish", "80.0%")
    page.mouse.click(*editor.arc_point("Pollution", "Kill"))
    page.keyboard.press("Delete")
    expect(editor.arcs).to_have_count(2)
    for _ in range(4):
        page.keyboard.press("Control+Z")
    editor.expect_belief("Kill", "yes", "29.9%")

    assert {"Pollution", "29.9%"} <= set(ElementTree.fromstring(download(editor, "Download a drawing")).itertext())
    assert "0.525" in download(editor, "Download a report").decode()
    assert len(clicks) <= 42
    assert editor.document() == built


def test_a_student_checks_naive_bayes_an_entropy_a_code_and_a_beta(clicks, page):
    editor, lesson = Editor(page).visit(), Lesson(page)
    lesson.go_to("Naive Bayes")
    lesson.paste_table(table_path("tennis.csv").read_text().replace(",", "\t").replace("play", "tennis"))
    lesson.says("“tennis” is no, at 79.5%")
    lesson.shows("0.0052910", "0.0205714", "0.79542")
    lesson.choose("outlook", "overcast")
    lesson.says("yes, at 100%", "Try smoothing")
    lesson.part("Add-one")
    lesson.shows("0.72158")
    lesson.press("Open as a network")
    expect(editor.nodes).to_have_count(5)
    for name, state in {"outlook": "overcast", "temperature": "cool", "humidity": "high", "windy": "true"}.items():
        expect(editor.state(name, state)).to_have_attribute("aria-pressed", "true")
    editor.expect_belief("tennis", "yes", "72.2%")

    lesson.go_to("Information and codes").says("1.75 bits")
    lesson.shows("110", "111")
    lesson.part("Information gain")
    lesson.says("0.94029")
    lesson.go_to("Learning a probability")
    lesson.field("Successes").click(click_count=3)
    page.keyboard.type("9")
    page.keyboard.press("Tab")
    page.keyboard.type("14\n")
    lesson.says("9 of 14", f"{9 / 14:.5f}", "0.625")
    assert len(clicks) <= 18


def test_a_student_steps_through_em_and_sees_why_a_uniform_start_sticks(clicks, page):
    editor, panel = Editor(page).visit(), StreamlitPage(page)
    editor.file_menu("New network")
    expect(editor.nodes).to_have_count(0)
    draw_the_hidden_node_and_paste_its_counts(editor)
    set_number(page, "Imagined cases per cell", 0)
    page.get_by_role("tab", name="Step through EM").click()
    panel.choose("Start from", "Uniform tables")
    expect(page.get_by_text("every state is equally likely")).to_be_visible()
    editor.press("E step")
    expect(page.get_by_role("cell", name="71.5", exact=True)).to_have_count(2)  # half of the first row's 143
    editor.press("M step")
    expect(page.get_by_text("EM is stuck")).to_be_visible()
    expect(page.get_by_text("−1,781.0663")).to_be_visible()
    panel.choose("Start from", "Made-up data")
    expect(page.get_by_text("EM is stuck")).to_be_hidden()
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_text(re.compile("M step [2-9]"))).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_text("Settled")).to_be_visible(timeout=90_000)
    expect(page.get_by_text("−1,729.0965")).to_be_visible()
    editor.press("Apply to the network")
    editor.expect_belief("A", "yes", "80.0%")
    assert len(clicks) <= 22


def test_an_analyst_takes_a_genie_file_to_netica(clicks, page):
    editor = Editor(page).visit()
    editor.open_file(pond.FOLDER / "pond.xdsl")
    editor.expect_belief("Algae growth", "thick", "26.5%")
    editor.select("Algae growth")
    editor.inspector.locator(".bb-grid input").first.click()
    editor.paste(
        "Season\tspring\tspring\tsummer\tsummer\twinter\twinter\nPump\ton\toff\ton\toff\ton\toff\n"
        "thick\t25\t45\t60\t95\t2\t10\nthin\t75\t55\t40\t5\t98\t90\n"
    )
    expect(editor.messages).to_contain_text("turned on their side, read as percentages")

    panel = Panel(editor.settle()).open("my table of cases")
    cases = "Season;Pump;Algae growth\nsummer;off;thick\nspring;;thin\nsumer;on;\n;;thick\n"
    panel.upload_table("ponds.csv", cases.encode())
    panel.says("Scored 4 cases")
    panel.says("1 row has a value that fits no state")
    rows = panel.downloaded("Download the scores")
    assert [float(row["P(Algae growth = thick)"]) for row in rows] == pytest.approx([0.95, 0.3, 0.24, 0.28625])
    assert "“sumer” under “Season” fits no state" in rows[2]["Note"]

    editor.go_to("Network")
    exported = download(editor.settle(), "Export for another program…", EXPORTS[".dne"])
    table = load_network(exported, "Pond.dne").network.table("Algae growth")
    assert table[..., 0].ravel() == pytest.approx([0.25, 0.45, 0.6, 0.95, 0.02, 0.1])
    assert len(clicks) <= 15
