import datetime
import io

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import engine
from engine.core import limits
from engine.formats.tables import labelled, readstat_process
from engine.formats.tables.files import load_table
from tests.engine.formats.tables.cells import cells_of


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """Starting another takes half a second."""
    monkeypatch.setattr(labelled, "load_apart", readstat_process.load)


@pytest.fixture
def spss(tmp_path):
    def written(cells, labels=None, **options):
        pyreadstat.write_sav(pd.DataFrame(cells), str(tmp_path / "a"), variable_value_labels=labels, **options)
        return (tmp_path / "a").read_bytes()

    return written


def stata(cells, **options):
    file = io.BytesIO()
    pd.DataFrame(cells).to_stata(file, write_index=False, **options)
    return file.getvalue()


@pytest.mark.parametrize("packing", [{}, {"compress": True}, {"row_compress": True}])
def test_spss_labels_order_and_missing_values(spss, packing):
    content = spss(
        {"q": [3, 1, 9, np.nan, -2], "s": ["f", "m", "x", "", "f"]},
        {"q": {3: "Très bien", 1: "Poor", 2: "Fair", 9: "No answer"}, "s": {"m": "Man", "f": "Woman", "x": "Refused"}},
        missing_ranges={"q": [9, {"lo": -5, "hi": -1}], "s": ["x"]},
        column_labels=["General health", None],
        **packing,
    )
    data = load_table(content, "a")
    assert cells_of(data) == {"q": ["Très bien", "Poor", None, None, None], "s": ["Woman", "Man", None, None, "Woman"]}
    assert (data.column("q").values, data.column("q").is_declared) == (("Poor", "Fair", "Très bien"), True)
    assert sorted(data.column("s").values) == ["Man", "Woman"]
    assert [column.description for column in data.columns] == ["General health", ""]


@pytest.mark.parametrize("version", [114, 117, 118])
def test_stata_labels_and_dates(version):
    days = pd.to_datetime(["2025-02-01", None])
    cells = {"q": pd.Categorical(["Good", None], ["Poor", "Good"]), "day": days, "month": days, "at": days}
    dates = {"day": "td", "month": "tm", "at": "tc"}
    data = load_table(stata(cells, version=version, convert_dates=dates, variable_labels={"q": "Santé"}), "a")
    assert [cells for cells, _ in cells_of(data).values()] == ["Good", "2025-02-01", "2025-02", "2025-02-01"]
    assert [column.blank_count for column in data.columns] == [1] * 4
    assert (data.column("q").values, data.column("q").description) == (("Poor", "Good"), "Santé")


def test_statas_own_missing_values_are_no_states(tmp_path):
    labels = {"q": {1: "yes", 2: "no", "a": "Refused"}}
    frame = pd.DataFrame({"q": [1, "a", 2]})
    pyreadstat.write_dta(frame, str(tmp_path / "a"), variable_value_labels=labels, missing_user_values={"q": ["a"]})
    column = engine.read_table(tmp_path / "a").column("q")
    assert (column.values, column.codes.tolist()) == (("yes", "no"), [0, -1, 1])


@pytest.mark.parametrize("shown", ["DATE11", "EDATE10", "MOYR8", "DATETIME23.2"])
def test_spss_dates(spss, shown):
    seconds = (datetime.date(2025, 2, 1) - datetime.date(1582, 10, 14)).total_seconds()
    assert cells_of(load_table(spss({"d": [seconds]}, variable_format={"d": shown}), "a")) == {"d": ["2025-02-01"]}


@pytest.mark.parametrize(
    ("numbers", "labels", "values", "is_declared"),
    [
        ([4, 5, 2, 3], {1: "Never", 5: "Always"}, ["Never", "2", "3", "4", "Always"], True),
        ([1, 2, 3], {1: "Low", 2: "-", 3: "-"}, ["Low", "- (2)", "- (3)"], True),
        ([1.5, 1.75, 999], {999: "Refused"}, ["1.5", "1.75", "Refused"], False),
        (
            [*range(30, 97, 6), 100, 99, 888],
            {100: "100 or older", 99: "Refused", 888: "Not asked"},
            [*map(str, range(30, 97, 6)), "100", "Refused", "Not asked"],
            False,
        ),
    ],
)
def test_partly_labelled_numbers(spss, numbers, labels, values, is_declared):
    column = load_table(spss({"x": numbers}, {"x": labels}), "a").column("x")
    assert (list(column.values), column.is_declared) == (values, is_declared)


def test_damaged_and_oversized_files_are_refused(spss, monkeypatch):
    cells = {"x": np.arange(100) / 7}
    for content in (spss(cells), spss(cells, compress=True), stata(cells), stata(cells, version=118)):
        for length in (20, len(content) // 2, len(content) - 200):
            with pytest.raises(engine.UserError, match="damaged"):
                load_table(content[:length], "a")
    monkeypatch.setattr(limits, "DATA_CELLS", 10)
    monkeypatch.setattr(limits, "DATA_COLUMNS", 1)
    with pytest.raises(engine.TooLarge, match="200 rows"):
        load_table(spss({"x": range(200)}), "a")


def test_a_file_that_crashes_the_library_is_only_refused(spss, monkeypatch):
    monkeypatch.undo()
    content = spss({"x": [1, 2]}, {"x": {1: "yes", 2: "no"}})
    assert cells_of(load_table(content, "a")) == {"x": ["yes", "no"]}
    with pytest.raises(engine.UserError, match="damaged"):
        load_table(content[:180] + b"i" + content[181:], "a")  # the first variable becomes text
