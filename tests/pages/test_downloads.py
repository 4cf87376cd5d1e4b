import csv
import io
import json
import re
from dataclasses import replace

import pytest
import streamlit as st
from openpyxl import load_workbook

from app import LESSONS
from engine import Document
from engine.model.scenarios import Scenario
from tests.engine.analysis.questions import chest_clinic
from tests.oracles import as_csv, collider, simulated_cells
from tests.pages.driver import labelled, open_page
from tests.pages.figures import NUMBER, tables
from tests.pages.test_analyse import ask
from tests.pages.test_learn import pasted, press
from ui.analyse.questions import QUESTIONS

LABELS = {"Case", "Codeword", "Hypothesis", "Starts", "Symbol", ""}  # columns whose digits are names


@pytest.fixture
def offered(monkeypatch):
    """What makes each file on offer, by the file's name."""
    makers, button = {}, st.download_button

    def watched(label, data, file_name, *rest, **options):
        makers[file_name] = data
        return button(label, data, file_name, *rest, **options)

    monkeypatch.setattr(st, "download_button", watched)
    return makers


def sheet(make):
    cells = list(load_workbook(io.BytesIO(make())).active.rows)
    assert not any(cell.data_type == "f" for row in cells for cell in row)
    return [["" if cell.value is None else cell.value for cell in row] for row in cells]


def assert_every_table_downloads_as_numbers(page, offered):
    assert not page.exception
    workbooks = [make for name, make in offered.items() if name.endswith(".xlsx")]
    assert len(workbooks) >= len(tables(page))
    for heads, *rows in map(sheet, workbooks):
        figures = [cell for row in rows for head, cell in zip(heads, row, strict=True) if head not in LABELS]
        assert [cell for cell in figures if isinstance(cell, str) and re.fullmatch(f"{NUMBER}%?", cell)] == []
    offered.clear()


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_tables_of_each_lesson(lesson, offered):
    page = open_page(lesson.replace("-", "_"))
    for part in labelled(page.button_group, "Part").options:
        offered.clear()
        assert_every_table_downloads_as_numbers(labelled(page.button_group, "Part").set_value(part).run(), offered)


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_tables_of_each_question(question, offered):
    page = ask(question, Document(chest_clinic(), findings={"X-ray": "abnormal"}))
    assert_every_table_downloads_as_numbers(page, offered)


def test_the_tables_of_learning(offered):
    page = pasted(as_csv(simulated_cells(collider(), 300, blanks=0.1)), Document())
    names = set()
    for button in ("3 · Arcs", "Find the arcs", "Accept", "Apply, then check"):
        page = press(page, button)
        names |= set(offered)
        for make in offered.values():
            assert make()
        offered.clear()
        assert_every_table_downloads_as_numbers(page.run(), offered)
    assert {"Proposed arcs.csv", "Confusion matrix.xlsx"} <= names
    assert any("before and after learning" in name for name in names)


def test_scenarios_download_at_full_precision_and_no_name_is_a_formula(offered):
    scenarios = {
        "=1+1": Scenario({"Smoker": "yes", "X-ray": "abnormal"}),
        "Node": Scenario({"Lung cancer": "present", "TB or cancer": "false"}),
    }
    document = replace(Document(chest_clinic()), title="a/b", scenarios=scenarios, targets=["Lung cancer"])
    open_page("analyse", document, **{"analyse.question": json.dumps("sets")})
    heads, present, _, evidence, findings = sheet(offered["a b scenarios.xlsx"])
    assert heads == ["Node", "State", "No findings", "=1+1", "Node 2"]
    belief = pytest.approx(0.5 * 0.1 * 0.98 / 0.0758524, abs=1e-14)
    assert present == ["Lung cancer", "present", pytest.approx(0.055), belief, "impossible"]
    assert evidence[2:] == [1, pytest.approx(0.0758524), 0]
    assert findings[3] == "Smoker = yes; X-ray = abnormal"
    heads, present, *_ = csv.reader(offered["a b scenarios.csv"]().decode("utf-8-sig").splitlines())
    assert (heads[3], float(present[3])) == ("'=1+1", belief)


def test_the_tables_of_a_practice_question(offered):
    page = open_page("practice", Document(chest_clinic()))
    assert any(name.startswith("Table of ") for name in offered)
    assert_every_table_downloads_as_numbers(page, offered)
