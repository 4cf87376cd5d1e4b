import datetime

import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.frames import as_dataset
from tests.engine.formats.tables.cells import cells_of, parse_table


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (pd.Series([1.0, np.nan, -0.0, 0.0, 2.5]), ["1", None, "0", "0", "2.5"]),
        (pd.Series([4000000000000001.0, 1e20, 1e300]), ["4000000000000001", f"1{'0' * 20}", "1e+300"]),
        (pd.Series([0.1, 3], dtype="float32"), ["0.1", "3"]),
        (pd.Series([0.5, 3], dtype="float16"), ["0.5", "3"]),
        (pd.Series([2**63 - 1, None], dtype="Int64"), [str(2**63 - 1), None]),
        (pd.Series([1.5, None], dtype="double[pyarrow]"), ["1.5", None]),
        (pd.Series([np.nan, np.nan]), [None, None]),
        (pd.Series([True, False]), ["True", "False"]),
        (pd.Series([True, None], dtype="boolean"), ["True", None]),
        (pd.Series(["a", None, "", " ", "01"]), ["a", None, None, None, "01"]),
        (pd.Series(["a", pd.NA, np.nan], dtype=object), ["a", None, None]),
        (pd.Series([True, 1, 1.0, "1", pd.NaT, [1], b"x"]), ["True", "1", "1", "1", None, "[1]", "x"]),
        (pd.Series(pd.to_datetime(["2025-01-02 00:00", None])), ["2025-01-02", None]),
        (pd.Series(pd.to_datetime(["2025-01-02 00:30+01:00"])), ["2025-01-02 00:30:00"]),
        (pd.Series([datetime.date(2025, 1, 2), None]), ["2025-01-02", None]),
        (pd.Series(pd.Categorical([2.0, None, 1.0])), ["2", None, "1"]),
    ],
)
def test_cells_become_the_text_that_a_file_would_hold(cells, expected):
    data = as_dataset(cells.to_frame("x"))
    assert cells_of(data) == {"x": expected}
    assert len(set(data.columns[0].values)) == len(data.columns[0].values)


@pytest.mark.parametrize("is_ordered", [True, False])
def test_categories_keep_their_order_even_if_unused(is_ordered):
    frame = pd.DataFrame({"x": pd.Categorical(["b", "c", None, "b"], ["c", "a", "b"], is_ordered)})
    assert engine.learn_structure(frame).network.states("x") == ("c", "a", "b")


def test_measurements_kept_as_categories_are_still_numbers():
    data = parse_table("x\n" + "".join(f"{at / 2}\n" for at in range(40)))
    assert as_dataset(data.to_frame()) == data


def test_any_labels_give_distinct_names():
    assert as_dataset(pd.DataFrame([range(5)], columns=[0, "a", "a", None, " b "])).names == (
        "0",
        "a",
        "a 2",
        "Column 4",
        "b",
    )
    assert as_dataset(pd.DataFrame({("Rate", "price"): [1], ("Town", ""): [2]})).names == ("Rate price", "Town")


def test_tables_are_learnt_from_a_frame():
    network = engine.Network.from_tables({"Rain": (("yes", "no"), (), [0.5, 0.5])})
    frame = pd.DataFrame({"Rain": ["yes", "no", "no", None, "no"]}, index=[*"vwxyz"])
    assert engine.learn_parameters(network, frame, prior_count=0).network.table("Rain") == pytest.approx([0.25, 0.75])
    assert engine.as_categories(frame).codes["Rain"].tolist() == [0, 1, 1, -1, 1]


@pytest.mark.parametrize(("table", "message"), [("cases.csv", "not a str"), (pd.DataFrame({"a": []}), "empty")])
def test_what_is_no_table_is_refused(table, message):
    with pytest.raises(engine.UserError, match=message):
        engine.learn_structure(table)
