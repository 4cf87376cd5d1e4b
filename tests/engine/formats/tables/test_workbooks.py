import datetime
import io

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
import xlwt

import engine
from engine.formats.tables.files import ReadOptions, examine, load_table, sheet_names
from engine.formats.tables.writing import workbook_bytes
from tests.engine.formats.packing import ods_cell, ods_of
from tests.engine.formats.tables.cells import cells_of

ROWS = [["Code", "Level", "Ill"], ["01", 1.0, True], ["None", 0.1 + 0.2, False]]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for at, row in enumerate(rows):
            for place, cell in enumerate(row):
                sheet.write(at, place, cell)
    return saved(book)


def ods(sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="odf") as writer:
        for name, rows in sheets.items():
            pd.DataFrame([dict(enumerate(row)) for row in rows]).sort_index(axis=1).to_excel(
                writer, sheet_name=name, header=False, index=False
            )
    return file.getvalue()


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_the_sheet_with_the_table_is_found_and_another_can_be_chosen(write):
    placed = [[], [None, "A title"], [], *([None, *row] for row in ROWS)]
    content = write({"Read me": [["About"], ["this"]], "Cases": placed})
    data = load_table(content, "book")
    assert cells_of(data) == {"Code": ["01", "None"], "Level": ["1", "0.3"], "Ill": ["TRUE", "FALSE"]}
    assert "“Cases”" in data.notes[0]
    assert "row 2 (“A title”)" in data.notes[1]
    assert sheet_names(content, "book") == ["Read me", "Cases"]
    assert cells_of(load_table(content, "book", ReadOptions(sheet="read me"))) == {"About": ["this"]}
    with pytest.raises(engine.UserError, match="no sheet “Other”"):
        load_table(content, "book", ReadOptions(sheet="Other"))


def test_merged_cells_dates_and_errors():
    book = openpyxl.Workbook()
    for row in [["Ward", "Day", "x"], ["A", datetime.date(2024, 1, 31), "#DIV/0!"], [None, datetime.time(9, 30), 2]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    cells = cells_of(load_table(saved(book), "a.xlsx"))
    assert cells == {"Ward": ["A", "A"], "Day": ["2024-01-31", "09:30:00"], "x": ["#DIV/0!", "2"]}


def test_merged_cells_in_an_ods_fill_their_rows():
    head = ods_cell("Ward") + ods_cell("Bed")
    first, later = ods_cell("A", 'table:number-rows-spanned="3"'), "<table:covered-table-cell/>"
    rows = [head, first + ods_cell("p"), later + ods_cell("q"), "<table:table-cell/>" + ods_cell("r")]
    margin = '<table:table-cell table:number-columns-repeated="2"/>'
    content = ods_of([("", 2), *zip((margin + row for row in rows), (1, 1, 2, 1), strict=True), (margin, 1_000_000)])
    assert cells_of(load_table(content, "a.ods")) == {"Ward": ["A", "A", "A", None], "Bed": ["p", "q", "q", "r"]}


def test_one_far_off_cell_is_refused_before_the_sheet_is_loaded():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ100000"] = "x"
    with pytest.raises(engine.TooLarge, match="stray cell"):
        load_table(saved(book), "a.xlsx")


def test_an_empty_workbook():
    with pytest.raises(engine.UserError, match="empty"):
        load_table(xlsx({"Sheet": []}), "a.xlsx")


def test_downloaded_text_is_never_a_formula():
    sheet = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"=a": ["=1+1", "007", 0.5]}))).active
    cells = [(cell.value, cell.data_type) for cell in sheet["A"]]
    assert cells == [("=a", "s"), ("=1+1", "s"), ("007", "s"), (0.5, "n")]


def test_numbers_that_could_hold_a_thousands_point_are_noted():
    data = load_table(xlsx({"Sheet": [["Pay"], ["3.714"], ["5.330"]]}), "a.xlsx")
    assert data.notes == ("In “Pay”, read “3.714” as 3.714.",)


ANSWERS = [["Smoker", "Cough"], *[["yes", "no"], ["no", "no"]] * 15]
MEANINGS = [[f"v{at}", f"Question {at}"] for at in range(40)]


@pytest.mark.parametrize(
    ("sheets", "chosen"),
    [
        ({"Codebook": MEANINGS, "B": ANSWERS}, "B"),
        ({"A": [["Name", "Meaning"], ["smoker", "Smokes"], ["cough", "Coughs"], *MEANINGS], "B": ANSWERS}, "B"),
        ({"A": MEANINGS[:7], "B": ANSWERS}, "B"),
        ({"A": ANSWERS, "B": MEANINGS}, "A"),
        ({"2023": ANSWERS[:7], "2024": ANSWERS}, "2023"),
    ],
)
def test_a_codebook_is_not_taken_for_the_cases(sheets, chosen):
    assert examine(xlsx(sheets), "a.xlsx", ReadOptions()).sheet == chosen


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_long_whole_numbers_keep_every_digit(write):
    data = load_table(write({"Sheet": [["Card"], [4000000000000001], [4000000000000003], [1.2e20]]}), "a")
    assert cells_of(data) == {"Card": ["4000000000000001", "4000000000000003", f"12{'0' * 19}"]}


def test_a_time_just_short_of_midnight_is_the_next_day():
    rows = [["When"], [datetime.datetime(2025, 1, 31, 23, 59, 59, 998_000)], [datetime.datetime(2025, 2, 1, 9, 30)]]
    assert cells_of(load_table(xlsx({"Sheet": rows}), "a")) == {"When": ["2025-02-01", "2025-02-01 09:30:00"]}


def with_formulas(results):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Age", "Adult"])
        for row, result in enumerate(results, 1):
            sheet.write(row, 0, 16 + row)
            sheet.write_formula(row, 1, f"=1*(A{row + 1}>17)", value=result)
    return file.getvalue()


def test_formulas_that_were_never_calculated():
    rows = [["Age", "Adult"], [17, 0], [18, "=1*(A3>17)"]]
    for content, cell in ((xlsx({"S": rows}), "B3"), (with_formulas([0, 0]), "B2"), (xlsx({"S": [["=1"]]}), "A1")):
        with pytest.raises(engine.UserError, match=f"cell {cell} .* save it in a spreadsheet program"):
            load_table(content, "a.xlsx")
    assert cells_of(load_table(with_formulas([0, 1]), "a.xlsx"))["Adult"] == ["0", "1"]


def test_formulas_outside_the_cases_need_no_results():
    content = xlsx({"Cases": [*ANSWERS, ["Total", "=COUNTA(B2:B31)"]], "Sums": [["=1+1"]]})
    assert load_table(content, "a.xlsx").row_count == 30
