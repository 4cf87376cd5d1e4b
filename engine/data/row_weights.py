"""Columns that weigh the rows: counts, which say how many cases each stands for, and survey weights."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal

import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.phrases import quoted
from engine.data.cell_meanings import meanings_of
from engine.data.column_kinds import Kind, kind_of
from engine.data.dataset import MISSING, Column, Dataset, reads_as_missing, weighing_note
from engine.data.doubts import Doubt
from engine.model.column_choices import ColumnChoice

Weighing = Literal["count", "weight"]

_MOST_CASES_PER_ROW = 1e15
_ALWAYS_COUNTS = re.compile(r"num ?cases")
_COUNT_NAME = re.compile(r"counts?|freq|frequency")
_VAGUE_COUNT_NAME = re.compile(r"n|cases|(number|no) of (cases|people|respondents)|number|total")
_WEIGHT_NAME = re.compile(
    r"(survey|sample|sampling|design|case|person|household|respondent|final|analysis|p) ?(weights?|wg?t)|wgt|weighting"
)
_VAGUE_WEIGHT_NAME = re.compile(r"weights?|wt")


def _data_row(row: int) -> str:
    return f"data row {row + 1:,}"


def weighted_as_named(data: Dataset, place_of: Callable[[int], str] = _data_row) -> Dataset:
    """By a column that plainly weighs the rows. Of one that may or may not, the result has a `doubt`."""
    if len(data.columns) < 2 or (data.weights != 1).any():
        return data
    by_name = {" ".join(column.name_words): column for column in reversed(data.columns)}

    def named_like(pattern: re.Pattern[str]) -> Column | None:
        return next((own for name, own in by_name.items() if pattern.fullmatch(name) and _is_numeric(own)), None)

    if column := named_like(_ALWAYS_COUNTS):
        return weighted_by(data, column.name, "count", place_of)
    if column := named_like(_WEIGHT_NAME):
        return weighted_by(data, column.name, "weight", place_of)
    counts = named_like(_COUNT_NAME)
    if (column := counts or named_like(_VAGUE_COUNT_NAME)) and _is_frequency_table(data, column):
        return weighted_by(data, column.name, "count", place_of)
    if counts and not (counts.value_numbers < 0).any():
        return replace(data, doubt=_about_counts(counts))
    if (column := named_like(_VAGUE_WEIGHT_NAME)) and _averages_one(column):
        return replace(data, doubt=_about_weights(column))
    return data


def weighted_as(data: Dataset, choices: Mapping[str, ColumnChoice], target: str | None = None) -> Dataset:
    """The user's choices overrule what the names suggested."""
    every = data.unweighted()
    for name, choice in choices.items():
        if (choice.use == "count" or choice.use == "weight") and name in every.names and name != target:
            is_done = data.count_column and data.count_name == name and data.is_survey == (choice.use == "weight")
            return data if is_done else weighted_by(every, name, choice.use)
    name = data.count_name or ""
    return every if name == target or choices.get(name, ColumnChoice()).use is not None else data


def weighted_as_told(data: Dataset, counts: str | bool | None, weights: str | bool | None) -> Dataset:
    """For `read_table`, which refuses what is in doubt."""
    if counts and weights:
        raise UserError("A table has counts or survey weights, not both. Give just one of counts= and weights=.")
    told: tuple[tuple[str | bool | None, Weighing], ...] = ((counts, "count"), (weights, "weight"))
    for given, use in told:
        is_in_question = data.count_name is not None and use == _suggested_use(data)
        if given is True and not is_in_question:
            raise UserError(f'No column is named like a {use}. Give its name, as in {use}s="n".')
        if given:
            data = weighted_by(data.unweighted(), given if isinstance(given, str) else data.count_name or "", use)
        elif given is False and is_in_question and not (counts or weights):
            data = data.unweighted()
    data.check_counts()
    return data


def weighted_by(data: Dataset, name: str, use: Weighing, place_of: Callable[[int], str] = _data_row) -> Dataset:
    """Survey weights are scaled to add up to Kish's effective number of cases, so that they add no evidence."""
    column = data.column(name)
    numbers = column.row_numbers()
    if fault := _fault(column, numbers, place_of):
        question = f"{weighing_note(name, use == 'weight').removesuffix('.')}, but {fault}."
        answers = {"Read it as an ordinary column": ColumnChoice("intervals"), "Leave it out": ColumnChoice("omit")}
        remedy = f"Or read it as an ordinary column, with {use}s=False."
        return replace(data, doubt=Doubt(name, question, answers, remedy, is_about_weights=True))
    if use == "weight":
        numbers = numbers / numbers.max()
        numbers *= numbers.sum() / (numbers @ numbers)
    return replace(
        data,
        columns=tuple(other for other in data.columns if other is not column),
        weights=numbers,
        count_column=column,
        count_place=data.names.index(name),
        is_survey=use == "weight",
        notes=(*data.notes, weighing_note(name, use == "weight")),
        doubt=None,
    )


def _suggested_use(data: Dataset) -> Weighing:
    return "weight" if data.is_survey or (data.doubt and "weights=" in data.doubt.remedy) else "count"


def _fault(column: Column, numbers: Floats, place_of: Callable[[int], str]) -> str:
    if (wrong := np.flatnonzero(~((numbers >= 0) & (numbers <= _MOST_CASES_PER_ROW)))).size:
        code = column.codes[wrong[0]]
        found = "nothing" if code == MISSING else quoted(column.values[code])
        return f"{place_of(wrong[0])} has {found} there. Type a number of 0 or more"
    return "" if numbers.any() else "it is 0 in every row. Type the numbers"


def _is_numeric(column: Column) -> bool:
    words = [place for place, text in column.texts.items() if not reads_as_missing(text)]
    return not column.is_declared and 2 * column.row_counts[words].sum() < len(column.codes) - column.blank_count


def _is_frequency_table(data: Dataset, counts: Column) -> bool:
    """Whether the counts are whole, and the other columns have no repeated rows, identifier or measurements."""
    others = [column for column in data.columns if column is not counts]
    if data.row_count > 2 and np.array_equal(counts.row_numbers(), np.arange(1, data.row_count + 1)):
        return False  # it numbers the rows
    if (counts.value_numbers % 1 > 0).any() or replace(data, columns=tuple(others)).has_repeated_rows:
        return False
    cases_per_row = 1.0 if len(others) > 1 else float(np.nanmean(counts.value_numbers))
    return all(kind_of(meanings_of(column, ColumnChoice()), cases_per_row) is Kind.STATES for column in others)


def _averages_one(column: Column) -> bool:
    numbers = column.row_numbers()
    return bool((numbers > 0).all() and (numbers % 1 > 0).any() and abs(numbers.mean() - 1) < 0.1)


def _about_counts(column: Column) -> Doubt:
    question = (
        f"Does {quoted(column.name)} say how many cases each row stands for, or is it something that was measured?"
    )
    measured = ColumnChoice("intervals" if len(column.values) > 10 else "ordered")
    answers = {"Something measured": measured, "How many cases": ColumnChoice("count")}
    remedy = f"Give read_table counts=False or counts={column.name!r}, or rename the column."
    return Doubt(column.name, question, answers, remedy, is_about_weights=True)


def _about_weights(column: Column) -> Doubt:
    question = f"Does {quoted(column.name)} hold survey weights, or is it something that was measured?"
    answers = {"Survey weights": ColumnChoice("weight"), "Something measured": ColumnChoice("intervals")}
    remedy = f"Give read_table weights={column.name!r} or weights=False, or rename the column."
    return Doubt(column.name, question, answers, remedy, is_about_weights=True)
