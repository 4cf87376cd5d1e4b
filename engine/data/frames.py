"""A pandas DataFrame as a table of cases. Whoever has one has imported pandas, so nothing here does at the start."""

import datetime
import sys
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from engine.core.arrays import Ints
from engine.core.errors import UserError
from engine.core.packed_texts import as_values
from engine.data.column_names import uniquely_named
from engine.data.dataset import MISSING, Column, Dataset, tidied
from engine.data.row_weights import weighted_as_named

if TYPE_CHECKING:
    import pandas as pd

TableLike: TypeAlias = "Dataset | pd.DataFrame"

# Past these, categories without an order only save memory, and are no list of states.
_MOST_WORDS = 100
_MOST_NUMBERS = 10
_LONGEST_WHOLE = 1e21


def as_dataset(table: TableLike) -> Dataset:
    """The table itself, or a DataFrame's columns without its index."""
    if isinstance(table, Dataset):
        return table
    if "pandas" not in sys.modules or not isinstance(table, sys.modules["pandas"].DataFrame):
        raise UserError(
            f"A table of cases is needed, not a {type(table).__name__}. "
            "Pass a pandas DataFrame, or what engine.read_table gives."
        )
    if table.empty:
        raise UserError("The DataFrame is empty. It needs a column for each node, and a row for each case.")
    notes: list[str] = []
    columns = uniquely_named([column_of(_name(label), cells) for label, cells in table.items()], notes)
    return weighted_as_named(Dataset(tuple(columns), np.ones(len(table)), notes=tuple(notes)))


def column_of(name: str, cells: "pd.Series[Any]") -> Column:
    """Only the distinct cells are made into text."""
    if cells.dtype == "category":
        column = _column(name, cells.cat.categories, np.asarray(cells.cat.codes))
        count = len(column.values)
        is_long = count > _MOST_WORDS or (count > _MOST_NUMBERS and column.numbers is not None)
        return column.take(slice(None)) if is_long and not cells.cat.ordered else replace(column, is_declared=True)
    if cells.dtype == object and sys.modules["pandas"].api.types.infer_dtype(cells) != "string":
        # pandas would take True for 1, and cannot number lists.
        return Column.of(
            name, ("" if is_blank else cell_text(cell) for cell, is_blank in zip(cells, cells.isna(), strict=True))
        )
    codes, distinct = cells.factorize()
    return _column(name, distinct, codes)


def cell_text(value: object) -> str:
    """Whole numbers have every digit and no point, and dates are in ISO form. Nothing but spaces is empty."""
    if isinstance(value, float | np.floating) and value.is_integer() and abs(float(value)) < _LONGEST_WHOLE:
        return str(int(Decimal(str(value))))  # 1e20 as it was written, without the binary fraction's noise
    if isinstance(value, datetime.datetime):
        return str(value.replace(tzinfo=None)).removesuffix(" 00:00:00")
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return "" if text.isspace() else text


def _name(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return tidied(" ".join(cell_text(part) for part in parts if part is not None and str(part) != "nan"))


def _column(name: str, distinct: Any, codes: Ints) -> Column:
    if distinct.dtype.kind in "iuf":
        return Column(name, as_values(_number_texts(np.asarray(distinct))), codes)
    merged = Column.of(name, map(cell_text, distinct.tolist()))  # two values can have one text
    return Column(name, merged.values, np.append(merged.codes, MISSING)[codes])


def _number_texts(numbers: Any) -> Any:
    """As `cell_text` gives them, but for the spelling of exponents, and ten times faster."""
    import pyarrow as pa  # noqa: PLC0415 - slow to import
    import pyarrow.compute as pc  # noqa: PLC0415

    texts = pa.array(numbers + 0).cast(pa.string())  # adding takes the sign off a zero
    is_long = pc.match_substring(texts, "e+")
    whole = pa.array(map(cell_text, numbers[np.asarray(is_long)]), pa.string())
    return pc.replace_with_mask(texts, is_long, whole)
