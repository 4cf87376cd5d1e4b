import csv
import io
import random

import openpyxl
import pytest

import engine
from engine.formats.tables.files import ReadOptions, load_table
from tests.engine.formats.tables.cells import cells_of, parse_table
from tests.engine.formats.tables.test_workbooks import saved, xlsx

CASES = [[["North", "South"][at % 2], ["poor", "fair", "good"][at % 3], ["good", "poor"][at // 7]] for at in range(12)]
QUESTIONS = ["Where do you live?", "How is the price, in all?", "Rate our\nservice"]
ASKED = dict(zip(["Q1", "Q2", "Q3"], (" ".join(question.split()) for question in QUESTIONS), strict=True))
IMPORT_IDS = [f'{{"ImportId":"QID{at}","timeZone":"Z"}}' for at in range(3)]
RATED = {"Region": "", "Price": "Rate our…", "Service": "Rate our…"}
HEADERS = {
    "qualtrics": ([[*ASKED], QUESTIONS, IMPORT_IDS], ASKED),
    "qualtrics, two rows": ([[*ASKED], QUESTIONS], ASKED),
    "codes under questions": ([QUESTIONS, [*ASKED]], ASKED),
    "parts": ([["Region", "Rate our…", ""], ["", "Price", "Service"]], RATED),
    "parts, after a title": ([["Survey"], ["Region", "Rate our…", ""], ["", "Price", "Service"]], RATED),
    "parts, in a short row": ([["Region", "Rate our…"], ["", "Price", "Service"]], RATED),
    "repeated heading": ([["Region", "Rate our…", "Rate our…"], ["", "Price", "Service"]], RATED),
    "responses": (
        [["Where?", "Price?", ""], ["Response", "Response", "Other (please specify)"]],
        {"Where?": "Where?", "Price?": "Price?", "Price? - Other (please specify)": "Price?"},
    ),
    "years": (
        [["Region", "Mark", ""], ["", "2023", "2024"]],
        {"Region": "", "Mark - 2023": "Mark", "Mark - 2024": "Mark"},
    ),
    "dashes": ([[*RATED], ["---", "", "-"]], dict.fromkeys(RATED, "")),
    "names spelt out": (
        [[*RATED], ["Region of birth", "Value for money", ""]],
        {"Region": "Region of birth", "Price": "Value for money", "Service": ""},
    ),
    "a title alone": ([["Exported", "today", ""], [*RATED]], dict.fromkeys(RATED, "")),
}


def delimited(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue().encode()


def described(data):
    return {column.name: column.description for column in data.columns}


@pytest.mark.parametrize("separator", [",", ";", "\t", None])
@pytest.mark.parametrize("kind", HEADERS)
def test_a_header_of_several_rows_gives_names_and_descriptions(kind, separator):
    top, expected = HEADERS[kind]
    top = [[], *top] if kind != "a title alone" else [top[0], [], top[1]]
    rows = [*top, *CASES]
    data = load_table(delimited(rows, separator) if separator else xlsx({"Sheet": rows}), "survey.csv")
    assert described(data) == expected
    assert list(map(list, zip(*cells_of(data).values(), strict=True))) == CASES


def test_merged_headings():
    book = openpyxl.Workbook()
    for row in [["Region", "Rate our…"], [None, "Price", "Service"], *CASES]:
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:C1")
    data = load_table(saved(book), "a.xlsx")
    assert (described(data), data.row_count) == (RATED, 12)


def test_parts_that_share_a_name_keep_their_headings():
    data = parse_table("Before,,After,\nPain,Mood,Pain,Sleep\n" + "1,2,3,4\n2,3,1,1\n" * 3)
    assert (data.names, data.row_count) == (("Before - Pain", "Mood", "After - Pain", "Sleep"), 6)


def test_ticked_columns_hold_their_own_names():
    data = parse_table("ID,How do you travel?,\n,Car,Bus\n11,Car,\n12,Car,Bus\n13,,Bus\n")
    assert cells_of(data) == {"ID": ["11", "12", "13"], "Car": ["Car", "Car", None], "Bus": [None, "Bus", "Bus"]}


def test_two_exports_joined_end_to_end():
    assert load_table(delimited([[*ASKED], QUESTIONS, IMPORT_IDS, *CASES] * 2), "a.csv").row_count == 24


def test_units_describe_their_columns():
    data = parse_table("Name,Weight\n-,kg\n" + "".join(f"p{at},{60 + at}\n" for at in range(6)))
    assert (described(data), data.row_count) == ({"Name": "", "Weight": "kg"}, 6)


def test_the_user_says_how_many_rows_the_header_takes():
    content = delimited([["a", "b", "c"], ["Place", "Cost", "Help"], *CASES])
    data = load_table(content, "a", ReadOptions(header_rows=2))
    assert (described(data), data.row_count) == ({"a": "Place", "b": "Cost", "c": "Help"}, 12)
    assert load_table(delimited([[*ASKED], QUESTIONS, *CASES]), "a", ReadOptions(header_rows=1)).row_count == 13
    for wrong, message in ((0, "1 or more"), (99, "no cases")):
        with pytest.raises(engine.UserError, match=message):
            load_table(content, "a", ReadOptions(header_rows=wrong))


def test_ordinary_tables_keep_their_first_rows():
    """However odd the first case is, in the ways that cases are."""
    chance = random.Random(0)
    kinds = [  # what a column usually holds, and what it may
        (lambda at: str(chance.randrange(90)), ["<5", "unknown", "n.d.", "#DIV/0!", "Prefer not to say", "", "?"]),
        (lambda at: chance.choice(["yes", "no"]), ["maybe", "I do not know at all", "", "NA"]),
        (lambda at: chance.choice("abcd"), ["c", "d", "a b", "s"]),
        (lambda at: chance.choice(["Car", "Bus"]), ["Car Bus", "Other (please specify)", "Tram"]),
        (lambda at: f"P{at}", ["P99", "Ann Lee"]),
    ]
    for _ in range(400):
        columns, count = [chance.choice(kinds) for _ in range(chance.randint(2, 5))], chance.choice([3, 8, 30])
        names = [f"{chance.choice(['Q', 'Item no '])}{at}" for at in range(len(columns))]
        first = [chance.choice(odd) or ("" if at else usual(0)) for at, (usual, odd) in enumerate(columns)]
        content = delimited([names, first, *([usual(at) for usual, _ in columns] for at in range(count))])
        assert load_table(content, "a.csv").row_count == count + 1, content


ORANGE_CASES = "".join(f"p{at}\t{['low', 'very high'][at % 2]}\t{10 - at % 2 * 8}\t{at}\n" for at in range(6))


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_orange_declares_states_and_what_to_leave_out(separator):
    top = "who\trisk\tgrade\tx\nstring\tvery\\ high medium low\td\tc\nmeta\tclass\t\ti\n"
    data = load_table(
        (top + ORANGE_CASES + "p\t?\t~\t1\n").replace("\t", separator).replace("~", "?").encode(), "a.tab"
    )
    assert cells_of(data) == {"risk": ["low", "very high"] * 3 + [None], "grade": ["10", "2"] * 3 + [None]}
    assert [(column.values, column.is_declared) for column in data.columns] == [
        (("very high", "medium", "low"), True),
        (("2", "10"), True),
    ]
    assert "“who” and “x”" in data.notes[-1]


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("a\tb\tc\td\ns\td\td\tc\n\t\t\t\n", "abcd"),
        ("a\tb\tc\td\nstring\tdiscrete\tdiscrete\tcontinuous\n", "abcd"),
        ("a\tb\tc\td\ns\td\td\tc\nm\n", "bcd"),
        ("a\tb\tc\td\ns\td\td\tc\n\nmeta\n", "bcd"),
        ("mS#a\tcD#b\tD#c\td\n", "bcd"),
    ],
)
def test_oranges_other_headers(top, names):
    data = load_table((top + ORANGE_CASES).encode(), "a.tab")
    assert (data.names, data.row_count) == (tuple(names), 6)
