"""SPSS and Stata files, whose variables and values have labels."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from engine.core import limits
from engine.core.errors import UserError
from engine.core.phrases import quoted
from engine.data.column_names import uniquely_named
from engine.data.dataset import MISSING, Column, Dataset, tidied
from engine.data.frames import cell_text, column_of
from engine.formats.tables.grid import check_size
from engine.formats.tables.readstat_process import load_apart

_SPSS = re.compile(rb"\$FL[23]")
_STATA = re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01")  # before Stata 13: version, byte order and type
_PERIODS = {"m": (12, "{}-{:02}"), "q": (4, "{}-Q{}"), "h": (2, "{}-H{}"), "w": (52, "{}-W{:02}")}  # Stata's, from 1960
_MOST_UNLABELLED = 10  # values of a scale; with more, the variable is a measurement
_NO_ANSWER = re.compile(r"-\d+|9+[6-9]")  # the codes that surveys keep for it


def is_labelled(head: bytes) -> bool:
    return bool(_SPSS.match(head) or _STATA.match(head))


def read_labelled(content: bytes, file_name: str, encoding: str | None) -> Dataset:
    is_spss = _SPSS.match(content) is not None
    # A little over the limit, so that a table which is cut short there is sure to be refused.
    loaded = load_apart(content, is_spss, encoding, limits.DATA_CELLS + 100 * limits.DATA_COLUMNS)
    if loaded is None:
        raise UserError(
            f"{quoted(file_name)} is damaged, or its text is in an unknown encoding. "
            f"Open it in {'SPSS' if is_spss else 'Stata'} and save it again, as Unicode."
        )
    about, frame = loaded
    check_size(about["number_rows"] if frame is None else len(frame), len(about["column_names"]))
    if frame.empty:
        raise UserError(f"{quoted(file_name)} has variables but no cases. Save it again with its data.")
    columns = []
    for name, cells in frame.items():
        is_missing = partial(_is_within, about["missing_ranges"].get(name, ()))
        is_text = about["readstat_variable_types"].get(name) == "string"
        labels = {
            value: tidied(label or "")
            for value, label in about["variable_value_labels"].get(name, {}).items()
            if isinstance(value, str) == is_text and not is_missing(value)  # Stata's missing values are letters
        }
        column = _with_periods(column_of(tidied(name), cells), about["original_variable_types"].get(name) or "")
        description = tidied(about["column_names_to_labels"].get(name) or "")
        columns.append(replace(_with_labels(column, labels, is_text), description=description))
    notes: list[str] = []
    return Dataset(tuple(uniquely_named(columns, notes)), np.ones(len(frame)), notes=tuple(notes))


def _is_within(ranges: Sequence[Mapping[str, Any]], value: Any) -> bool:
    return any(
        isinstance(value, str) == isinstance(bounds["lo"], str) and bounds["lo"] <= value <= bounds["hi"]
        for bounds in ranges
    )


def _with_periods(column: Column, shown: str) -> Column:
    period = re.match(r"%-?t([mqhw])", shown)
    if not period or column.texts:
        return column
    per_year, form = _PERIODS[period[1]]
    parts = (divmod(int(number), per_year) for number in column.value_numbers.tolist())
    return _renamed(column, [form.format(1960 + years, part + 1) for years, part in parts])


def _with_labels(column: Column, labels: Mapping[Any, str], is_text: bool) -> Column:
    """States in the order of their codes. A value without a label keeps its place among them, as its number."""
    by_text = {cell_text(value): label for value, label in labels.items() if label}
    if not by_text or by_text.keys().isdisjoint(column.values) or (column.texts and not is_text):
        return column
    unlabelled = [value for value in column.values if value not in by_text]
    only_excuses = not is_text and len(unlabelled) > 1 and all(map(_NO_ANSWER.fullmatch, by_text))
    if only_excuses or len(unlabelled) > _MOST_UNLABELLED:
        if not is_text:
            by_text = _beyond(np.array(unlabelled, dtype=np.float64), by_text)
        return _renamed(column, [by_text.get(value, value) for value in column.values])
    order = [*filter(None, by_text), *unlabelled]
    order = order if is_text else sorted(order, key=float)
    names = Column.of("", (by_text.get(value, value) for value in order))
    states = [
        f"{names.values[code]} ({value})" if names.row_counts[code] > 1 else names.values[code]
        for value, code in zip(order, names.codes.tolist(), strict=True)
    ]
    places = {value: place for place, value in enumerate(order)}
    codes = np.array([*(places[value] for value in column.values), MISSING])[column.codes]
    return Column(column.name, tuple(states), codes, is_declared=True)


def _beyond(measurements: Any, labels: Mapping[str, str]) -> dict[str, str]:
    """The labels of codes that are no measurements, such as 999 for "Refused". 90 for "90 or older" is one."""
    low, high = measurements.min(), measurements.max()
    reach = (high - low) / 4

    def is_code(text: str) -> bool:
        number = float(text)
        is_conventional = (number < 0 <= low or number > high) and _NO_ANSWER.fullmatch(text) is not None
        return is_conventional or not low - reach <= number <= high + reach

    return {text: label for text, label in labels.items() if is_code(text)}


def _renamed(column: Column, texts: Sequence[str]) -> Column:
    merged = Column.of(column.name, texts)
    return Column(column.name, merged.values, np.append(merged.codes, MISSING)[column.codes])
