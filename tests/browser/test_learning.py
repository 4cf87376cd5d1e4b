"""From a table to learnt probabilities."""

import re

import pytest
from playwright.sync_api import expect

import engine
from session import samples
from tests.browser.learn_page import draw_the_hidden_node_and_paste_its_counts, give_table, paste_table, set_number
from tests.browser.streamlit_page import StreamlitPage
from tests.oracles import as_csv, binary_network, simulated_cells


def test_the_hidden_node_reaches_the_optimum_on_ten_seeds(empty):
    page = empty.page
    draw_the_hidden_node_and_paste_its_counts(empty)
    set_number(page, "Imagined cases per cell", 0)
    result = page.get_by_text(re.compile("with log-likelihood"))
    for seed in range(1, 11):
        set_number(page, "Random seed", seed)
        expect(result).to_be_hidden()
        empty.press("Learn the tables")
        expect(result).to_contain_text("−1,729.0965")
    empty.press("Apply to the network")
    empty.expect_belief("A", "yes", "80.0%")
    empty.press("Undo")
    empty.expect_belief("A", "yes", "50.0%")
    expect(empty.page.locator("[data-table=unfilled]")).to_have_count(4)


def test_alarm_opens_tidily_and_learns_with_blanks_and_a_missing_column(empty, standard_bif, tmp_path):
    truth = engine.read_network(standard_bif("alarm")).network
    (tmp_path / "cases.csv").write_text(as_csv(simulated_cells(truth, 10_000, blanks=0.2, without=["LVFAILURE"])))
    empty.open_file(standard_bif("alarm"))
    expect(empty.nodes).to_have_count(37)
    assert empty.settle().overlaps() == 0
    boxes = {name: empty.box(name) for name in truth.names}
    # Its eleven layers would leave the nodes small, so some arcs run along a row. None runs upwards.
    assert all(boxes[parent]["y"] < boxes[child]["y"] + boxes[child]["height"] for parent, child in truth.arcs)
    assert min(box["width"] for box in boxes.values()) > 85
    expect(empty.node("BP")).to_be_in_viewport(ratio=1)
    give_table(empty, "Upload")
    empty.page.locator("[data-testid=stFileUploader] input").set_input_files(tmp_path / "cases.csv")
    expect(empty.page.get_by_text("never shows “LVFAILURE”").first).to_be_visible()
    empty.press("Learn the tables")
    expect(empty.page.get_by_role("progressbar").first).to_be_visible()
    expect(empty.page.locator("html")).to_have_attribute("data-storage", "saved")
    empty.page.reload()  # the run goes on
    empty.page.get_by_role("button", name="Stop").click()
    expect(empty.page.get_by_text("These are its best tables so far")).to_be_visible()
    empty.page.get_by_role("button", name="Carry on").click()
    expect(empty.page.get_by_role("button", name="Stop")).to_be_visible()
    empty.page.get_by_role("button", name="Apply to the network").click(timeout=180_000)
    expect(empty.messages).to_contain_text("Learnt 37 tables from 10,000 cases")
    learnt = engine.JunctionTree(empty.document().network).query()
    assert learnt.flat == pytest.approx(engine.JunctionTree(truth).query().flat, abs=0.02)


def test_an_empty_canvas_gets_a_node_of_each_column(empty):
    paste_table(empty, samples.table_path("tennis.csv").read_text())
    expect(empty.page.get_by_text("14 cases").first).to_be_visible()
    empty.press("Make a node of each column")
    expect(empty.nodes).to_have_count(5)
    empty.settle().add_arc("play", "outlook")
    empty.go_to("Learn from data")
    empty.press("Learn the tables")
    empty.press("Apply to the network")
    empty.expect_belief("play", "yes", "62.5%")


def test_a_table_goes_through_structure_probabilities_and_check(editor):
    page, rain = (
        editor.page,
        binary_network(Rain=([], 0.3), Hose=([], 0.5), Wet=(["Rain", "Hose"], 0.99, 0.9, 0.8, 0.05)),
    )
    paste_table(editor, as_csv(simulated_cells(rain, 2000)))
    editor.press("Find the arcs")
    expect(page.get_by_text("make 3 nodes and add 2 arcs")).to_be_visible(timeout=90_000)
    expect(page.get_by_text("the share of 100 resamples")).to_be_visible()
    expect(page.locator("[data-testid=stGraphVizChart] .edge")).to_have_count(2)
    grid = page.get_by_role("tabpanel").get_by_test_id("stDataFrame").bounding_box()
    for label in ("Accept 1 of 2", "Accept"):
        page.mouse.click(grid["x"] + 18, grid["y"] + 50)
        expect(page.get_by_role("button", name=label, exact=True)).to_be_visible()
    editor.press("Accept")
    editor.press("Apply, then check")
    expect(page.get_by_text("the arcs and the tables are learnt without the cases that are tested")).to_be_visible()
    expect(page.get_by_text(re.compile(r"of 2,000 cases \((8[7-9]|9[0-1])\."))).to_be_visible()  # at best, 89.6%
    page.get_by_role("tab", name="Compare networks").click()
    editor.press("Compare")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Your network")
    editor.go_to("Network")
    assert set(editor.settle().document().network.arcs) == set(rain.arcs)
    editor.press("Undo")
    expect(page.locator("[data-table=unfilled]")).to_have_count(3)
    editor.press("Undo")
    expect(editor.nodes).to_have_count(0)


def test_a_hidden_node_is_added_named_and_filled_in(editor):
    page = editor.page
    editor.go_to("Learn from data")
    StreamlitPage(page).choose("Sample table", "Shopping baskets")
    expect(page.get_by_role("button", name="Find the arcs")).to_be_visible()
    page.get_by_role("button", name="3 · Arcs").click()
    page.get_by_role("tab", name="Hidden nodes").click()
    editor.press("Add a hidden node")
    expect(page.get_by_text("Added “Hidden”, with 3 states")).to_be_visible()
    page.get_by_text("Fill in the table's gaps").click()
    editor.press("Fill them in")
    page.get_by_role("button", name="Download the filled table").click()
    with page.expect_download() as download:
        editor.press("CSV file")
    filled = engine.read_table(download.value.path().rename(download.value.path().with_suffix(".csv")))
    assert (filled.row_count, set(filled.column("Hidden").values)) == (600, {"kind 1", "kind 2", "kind 3"})
    page.keyboard.press("Escape")
    page.get_by_label("Call “kind 1”").fill("regulars")
    page.keyboard.press("Enter")
    expect(page.get_by_role("columnheader", name="regulars")).to_be_visible()
    editor.press("Apply to the network")
    expect(editor.state("Hidden", "regulars")).to_be_visible()
