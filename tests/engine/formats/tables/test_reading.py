import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.formats import source
from engine.formats.tables import bulk
from engine.formats.tables.files import ReadOptions, examine, load_table
from engine.formats.tables.writing import csv_bytes, workbook_bytes
from tests.engine.formats.tables.cells import cells_of, parse_table

CLEAN = "Town,Smoker,Weight\nZürich,yes,61.5\nBern,no,80\nBern,,72.25\nZürich,no,90\nBern,yes,55\n"
TABBED = CLEAN.replace(",", "\t")
HEADER, *CASES = CLEAN.splitlines()


def lines(*texts):
    return "\n".join(texts) + "\n"


SAME_TABLE = {
    "mark": CLEAN.encode("utf-8-sig"),
    "mark before windows text": b"\xef\xbb\xbf" + CLEAN.encode("cp1252"),
    "utf-16": TABBED.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\r\r\n"),
    "no last newline": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "bars": CLEAN.replace(",", "|"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "single quoted": re.sub(r"[^,\n]+", r"'\g<0>'", CLEAN),
    "padded quotes": re.sub(r"[^,\n]+", r' "\g<0>" ', CLEAN),
    "title": f'The "big survey, 2024\n\n{CLEAN}',
    "padded titles": f"Survey,,\nExported,2024-01-01,\n,,\n{CLEAN}",
    "comments": lines("# made by hand, twice, really, yes", HEADER, CASES[0], "# checked", *CASES[1:]),
    "empty rows": lines(HEADER, CASES[0], "", ",,", " ", *CASES[1:], "", ",,"),
    "empty columns": lines(*(f",{line.replace(',', ',,', 1)}," for line in CLEAN.splitlines())),
    "trailing separators": lines(HEADER, *(f"{case}," for case in CASES)),
    "index": lines(f",{HEADER}", *(f"{at},{case}" for at, case in enumerate(CASES))),
    "row names of R": lines(HEADER, *(f"r{at},{case}" for at, case in enumerate(CASES))),
    "repeated header": lines(HEADER, *CASES[:2], HEADER, *CASES[2:]),
    "units": lines(HEADER, "-,,kg", *CASES),
    "totals and source": lines(HEADER, *CASES, "Total,,358.75", "", "Source: a survey"),
    "averages": lines(HEADER, *CASES, "", "Average,,71.75", "Max,,90"),
    "code fence": f"```csv\n{CLEAN}```",
    "arff": lines(
        "% note",
        "@relation r",
        "@attribute Town string",
        "@ATTRIBUTE 'Smoker' {yes, no}",
        "@attribute Weight real",
        "@data",
        *(case.replace(",,", ",?,") for case in CASES),
    ),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_file_as_people_save_it_gives_the_clean_table(form):
    content = SAME_TABLE[form]
    data = load_table(content if isinstance(content, bytes) else content.encode(), "cases.csv")
    assert cells_of(data) == {
        "Town": ["Zürich", "Bern", "Bern", "Zürich", "Bern"],
        "Smoker": ["yes", "no", None, "no", "yes"],
        "Weight": ["61.5", "80", "72.25", "90", "55"],
    }
    assert all(column.row_counts.all() for column in data.columns)


@pytest.mark.parametrize("form", ["title", "comments", "empty rows", "index", "units", "totals and source"])
def test_what_is_skipped_is_noted(form):
    assert parse_table(SAME_TABLE[form]).notes
    assert not parse_table(CLEAN).notes


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Größe", "cp1252"),
        ("Âge €", "cp1252"),
        ("año", "cp1252"),
        ("Wiek i płeć", "cp1250"),
        ("Příjem", "cp1250"),
        ("性别", "gbk"),
        ("성별", "cp949"),
        ("Возраст", "cp1251"),
        ("性別と名前", "cp932"),
    ],
)
def test_short_legacy_files(name, encoding):
    assert load_table(f"{name};x\n1;2\n".encode(encoding), "a.csv").names == (name, "x")


def test_apostrophes_in_prose_are_no_quotes():
    data = parse_table(lines("n,song,year", "1,'Tis the season,1990", "2,Rockin',1991", "3,Blue,1992"))
    assert cells_of(data)["song"] == ["'Tis the season", "Rockin'", "Blue"]


def test_one_accent_at_the_end_of_a_long_file():
    content = ("a,b\n" + "yes,no\n" * 50_000 + "Zürich,no\n").encode("cp1252")
    assert load_table(content, "a.csv").column("a").values == ("yes", "Zürich")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b,c\nNone,TRUE,01\n", {"a": ["None"], "b": ["TRUE"], "c": ["01"]}),
        ("x\n1,5\n2,25\n3\n", {"x": ["1,5", "2,25", "3"]}),
        ("City\nNew York\nLos Angeles\n", {"City": ["New York", "Los Angeles"]}),
        ('a  b\tc\n x "y z"  1\n', {"a": ["x"], "b": ["y z"], "c": ["1"]}),
        ("1,5;2,5\n3,5;4\n", {"Column 1": ["1,5", "3,5"], "Column 2": ["2,5", "4"]}),
        ("y,n\nn,n\ny,y\n", {"Column 1": ["y", "n", "y"], "Column 2": ["n", "n", "y"]}),
        ("land,2019,2020\nA,5,6\nB,7,9\n", {"land": ["A", "B"], "2019": ["5", "7"], "2020": ["6", "9"]}),
        ("a,a,a 2,\n1,2,3,4\n", {"a": ["1"], "a 3": ["2"], "a 2": ["3"], "Column 4": ["4"]}),
        ("who,n\nAnn,1\nBob,2\nMax,3\n", {"who": ["Ann", "Bob", "Max"], "n": ["1", "2", "3"]}),
        ("#,b\n1,x\n2,y\n", {"#": ["1", "2"], "b": ["x", "y"]}),
        ('a,b\n"x\r\ny, ""z""",1\n', {"a": ['x\ny, "z"'], "b": ["1"]}),
        ('a,b\n"x \\"y\\", z",1\n', {"a": ['x "y", z'], "b": ["1"]}),
        ('k\tt\nx\t"Hi" you\ny\t"open\nx\tc\n', {"k": ["x", "y", "x"], "t": ['"Hi" you', '"open', "c"]}),
        ('k\tt\nx\t"\ny\t"\nx\tc\n', {"k": ["x", "y", "x"], "t": ['"', '"', "c"]}),
        ("a\tb\nx\t1\nx\ny\t2\ny\t3\n", {"a": ["x", "x", "y", "y"], "b": ["1", None, "2", "3"]}),
        ("a,b\nx,p\ny,q\n,\nz,\n", {"a": ["x", "y", "z"], "b": ["p", "q", None]}),
        (
            "x,,\nx,p,1\ny,p,2\nx,q,1\ny,q,2\n",
            {"Column 1": [*"xxyxy"], "Column 2": [None, *"ppqq"], "Column 3": [None, *"1212"]},
        ),
    ],
)
def test_awkward_tables(text, expected):
    assert cells_of(parse_table(text)) == expected


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("x;y\n1,234;a\n2,500;b\n", [1.234, 2.5]),
        ('x,y\n"1,234",a\n"2,500",b\n', [1234, 2500]),
        ("x;y\n1.234;0,5\n2.500;1\n", [1234, 2500]),
        ("x;y\n1.234,5;a\n−7;b\n", [1234.5, -7]),
        ("x\ty\n$1,200.50\ta\n12%\tb\n", [1200.5, 0.12]),
        ("x;y\n1.5;a\n2,5;a\n3.5;b\n", [1.5, 2.5, 3.5]),
    ],
)
def test_decimal_marks(text, numbers):
    assert parse_table(text).column("x").numbers.tolist() == numbers


def test_the_user_overrules_the_reader():
    content = b"y\t1,234\nn\t2,000\ny\t2,000\n"
    assert "“1,234” as 1234" in load_table(content, "a").notes[-1]
    data = load_table(content, "a", ReadOptions(header=True, decimal_mark=","))
    assert data.column("1,234").numbers.tolist() == [2, 2]
    assert load_table(b"Full name\nAnn Lee\n", "a", ReadOptions(separator="none")).names == ("Full name",)


def test_a_netica_case_file():
    data = load_table(b"// ~->[CASE-1]->~\n\nIDnum\tNumCases\tA\t\tB\n1\t2.5\t#0\t\tx\n2\t1\tlow\t\t*\n", "a.cas")
    assert cells_of(data) == {"A": ["#0", "low"], "B": ["x", "*"]}
    assert data.weights.tolist() == [2.5, 1]


def test_arff_with_sparse_rows_weights_and_quotes():
    header = "@relation r\n@attribute 'a b' {z,'x, y','\\'(1-2]\\''}\n@attribute n numeric\n@data\n"
    data = parse_table(header + "'x, y', 3, {2}\n{1 5}\n{0 '\\'(1-2]\\'', 1 ?}, {0.5} % late\n")
    assert cells_of(data) == {"a b": ["x, y", "z", "(1-2]"], "n": ["3", "5", "?"]}
    assert data.column("a b").values == ("z", "x, y", "(1-2]")
    assert data.weights.tolist() == [2, 1, 0.5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"a,b\n", "no cases"),
        (b'a,b\n"x\ny",1\nx,2\nx,y,3\n', "Line 5 has 3 cells"),
        (b"a,b,c\nx,y,1\nx,y,2\nxy,3\nx,y,4\n", "Line 4 has 2 cells"),
        (b'"a","b"\n"x","y"\n"x","y\n"x","y"\n', "Line 3 has a quote"),
        (b"@relation r\n@attribute a {x}\n@data\nx\ny\n", "Line 5 gives “a” the value “y”"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"<html><table>", "web page"),
        (b"network unknown {\n}\n", "holds a network"),
        (bytes(range(256)), "not a text file"),
    ],
)
def test_bad_files_name_the_cause(content, message):
    with pytest.raises(engine.UserError, match=message):
        load_table(content, "a.csv")


@given(st.text("ab1,;\t \"'\n\r#.{}@%", max_size=40), st.sampled_from(["", "@relation r\n@attribute a {a,b}\n@data\n"]))
def test_any_text_gives_a_table_or_a_plain_message(text, start):
    try:
        data = parse_table(start + text)
    except engine.UserError:
        return
    assert data.row_count > 0
    assert len(set(data.names)) == len(data.names) > 0


CELLS = st.text('aé1 ,"\n', max_size=3) | st.sampled_from(["a long cell, first", "a long cell, final", "a long c"])


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=30), st.sampled_from(["\n", "\r\n"]))
def test_the_compiled_reader_reads_what_the_csv_module_wrote(rows, ending):
    file = io.StringIO()
    csv.writer(file, lineterminator=ending).writerows([("n", "a", "b"), *((at, *row) for at, row in enumerate(rows))])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "_FEWEST_BYTES", 0)
        data = load_table(file.getvalue().encode(), "a.csv", ReadOptions(header=True, separator="comma"))
    assert [cells_of(data)[name] for name in "ab"] == [
        [row[at] if row[at].strip() else None for row in rows] for at in (0, 1)
    ]


def outcome(text, separator, fewest_bytes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "_FEWEST_BYTES", fewest_bytes)
        try:
            data = load_table(text.encode(), "a.csv", ReadOptions(separator=separator))
        except engine.UserError as error:
            return str(error)
    return cells_of(data), data.notes


UNTIDY = st.lists(st.sampled_from(["x", "é", "", " ", " y ", '"q"', ' "q r" ', '"', '"a\nb"', "\t", "# c"]), max_size=4)


@given(st.lists(UNTIDY, max_size=8), st.sampled_from([("comma", ","), ("spaces", " "), ("spaces", "  \t")]))
def test_the_compiled_reader_agrees_on_untidy_text(rows, separator):
    text = "\n".join(map(separator[1].join, [["a", "b", "c"], *rows, *[["x", "x", "x"]] * 2]))
    assert outcome(text, separator[0], 0) == outcome(text, separator[0], 10**9)


@pytest.mark.parametrize("row", ["x,y,1\n\n", "x,y,1\r\r\n", ' "x" , "y" ,1\n', "  x   y  1 \n"])
def test_untidy_long_files_stay_with_the_compiled_reader(row, monkeypatch):
    slices, read_slice = [], bulk._read_slice
    monkeypatch.setattr(bulk, "_read_slice", lambda *given: slices.append(block := read_slice(*given)) or block)
    cells, _ = outcome(row.replace("x", "a").replace("y", "b").replace("1", "n") + row * 50, None, 0)
    assert cells == {"a": ["x"] * 50, "b": ["y"] * 50, "n": ["1"] * 50}
    assert slices
    assert all(slices)


def test_a_stray_quote_in_a_long_file_loses_no_row():
    rows = [f"{at},some more text to fill the line" for at in range(200_000)]
    rows[1_000], rows[90_000] = '1000,a 5" nail', '90000,"two\nlines"'
    data = parse_table(lines("n,a", *rows))
    assert data.column("n").numbers.tolist() == list(range(200_000))
    assert data.column("a").values[1:] == ('a 5" nail', "two\nlines")


def test_a_long_file_keeps_its_cells_and_line_numbers_across_slices():
    body = "".join(f'{at},"x{at % 300},\ny",some more text\r\n' for at in range(120_000))
    data = parse_table(f"n,a,b\r\n\r\n{body}")
    assert data.column("n").numbers.tolist() == list(range(120_000))
    assert cells_of(data)["a"] == [f"x{at % 300},\ny" for at in range(120_000)]
    with pytest.raises(engine.UserError, match="Line 240,003 has 4 cells"):
        parse_table(f"n,a,b\r\n\r\n{body}1,2,3,4\r\n")


RISKY = ["=1+1", "+x", "-x", "@SUM(A1)", "'=kept", " =x", "'tis", "-5", 'Größe, "big"']


@pytest.mark.parametrize("write", [csv_bytes, workbook_bytes])
def test_downloads_come_back_unchanged(write):
    data = load_table(write({"=name": RISKY, "p": [-0.25, None, *[1e-7] * 7]}), "a")
    assert cells_of(data) == {"=name": RISKY, "p": ["-0.25", None, *["1e-07"] * 7]}


def test_no_downloaded_csv_cell_is_a_formula():
    content = csv_bytes({"=name": RISKY})
    assert content.startswith(b"\xef\xbb\xbf")
    cells = [cell for (cell,) in csv.reader(io.StringIO(content.decode("utf-8-sig")))]
    assert [cell for cell in cells if cell.lstrip()[0] in "=+-@"] == ["-5"]


@pytest.mark.parametrize(
    ("file", "cases", "columns", "blanks"),
    [
        ("abc_numcases.cas", 4, 3, 1),
        ("asia.csv", 5000, 8, 0),
        ("breast-cancer.csv", 286, 10, 9),
        ("cancer_noisymax_genie.txt", 5000, 5, 0),
        ("house-votes-84.data", 435, 17, 392),
        ("iris.arff", 150, 5, 0),
        ("old_faithful.csv", 272, 2, 0),
        ("sms.tsv", 5574, 2, 0),
        ("titanic_train.csv", 891, 12, 866),
    ],
)
def test_other_peoples_tables(corpus, file, cases, columns, blanks):
    data = engine.read_table(corpus / "tables" / file)
    assert (data.case_count, len(data.names)) == (cases, columns)
    assert sum(column.blank_count for column in data.columns) == blanks
    assert all(name == name.strip("'\" ") for name in (*data.names, *data.columns[0].values))


def test_a_semicolon_in_the_only_case_is_not_taken_for_the_separator():
    assert parse_table("Smoker,Columns used,Chance\nyes,Smoker; X-ray,0.64\n").names == (
        "Smoker",
        "Columns used",
        "Chance",
    )


def test_the_encoding_and_the_order_of_dates_can_be_given(tmp_path):
    (path := tmp_path / "pupils.csv").write_bytes("statut;jour\nélève;01/02/2025\n".encode("cp1252"))
    data = engine.read_table(path, encoding="Windows-1252", day_first=True)
    assert (data.name, data.column("statut").values) == ("pupils.csv", ("élève",))
    assert [column.day_first for column in data.columns] == [True, True]
    with pytest.raises(engine.UserError, match="not text in “utf-8”"):
        engine.read_table(path, encoding="utf8")
    for unknown in ("French", "hex", ""):
        with pytest.raises(engine.UserError, match="not an encoding"):
            engine.read_table(path, encoding=unknown)


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("élève", "cp1252"), ("płeć", "cp1250"), ("да", "cp1251"), ("élève", "mac-roman"), ("表", "cp932")],
)
def test_the_right_spelling_is_among_those_offered(word, encoding):
    content = f"status;passed\n{word};yes\nadult;no\nadult;yes\n".encode(encoding)
    read = examine(content, "a.csv", ReadOptions())
    assert next(iter(read.spellings.values())) in read.data.column("status").values[0]
    assert "not UTF-8" in read.data.notes[-1]
    (picked,) = (name for name, spelt in read.spellings.items() if spelt == word)
    assert load_table(content, "a.csv", ReadOptions(encoding=picked)).column("status").values[0] == word
    assert not examine(content.decode(encoding).encode(), "a.csv", ReadOptions()).spellings


@pytest.mark.parametrize("name", ["a.cas", "a.txt"])
def test_netica_comments_may_stand_anywhere(name):
    top = "// ~->[CASE-1]->~\n/* two lines\n   of remarks */\nIDnum\tRain\tWet\n"
    data = load_table(f"{top}1\tyes\tyes // checked, twice\n2\tno /* sure */\t*\n3 no\tno\n".encode(), name)
    assert cells_of(data) == {"Rain": ["yes", "no", "no"], "Wet": ["yes", "*", "no"]}
    with pytest.raises(engine.UserError, match="Line 5 opens a comment"):
        load_table(f"{top}1\tyes\tyes /* checked\n".encode(), name)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_accent_in_a_later_piece_of_the_file(encoding, monkeypatch):
    monkeypatch.setattr(source, "_PIECE_BYTES", 1_000)
    content = ("a,b\n" + "yes,no\n" * 500 + "Zürich,no\n" + "yes,no\n" * 500).encode(encoding)
    assert load_table(content, "a.csv").column("a").values == ("yes", "Zürich")
