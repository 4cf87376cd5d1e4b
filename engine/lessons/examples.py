"""A table as a classifier sees it: a class, and features that are categories or numbers."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.core.arrays import Floats, Ints
from engine.core.errors import TooLarge, UserError
from engine.core.factor import Factor
from engine.core.network import Network
from engine.core.phrases import counted, folded, named, quoted
from engine.core.variable import Variable
from engine.data.categories import read_columns
from engine.data.column_kinds import Kind, kinds_in
from engine.data.dataset import MISSING, Column, Dataset, reads_as_missing
from engine.data.matching import match_columns, match_values
from engine.lessons.points import check_magnitude
from engine.model.column_choices import ColumnChoice

MOST_CLASSES = 200
MOST_SCORES = 60_000_000  # rows times classes
CLASS_NAMES = frozenset({"class", "class name", "label", "target", "outcome", "category"})

FeatureCells = NDArray[Any]  # state indices with MISSING for blanks, or numbers with NaN
Cells = Mapping[str, FeatureCells]


@dataclass(frozen=True)
class Examples:
    target: Variable
    labels: Ints
    weights: Floats
    cells: Cells
    variables: Mapping[str, Variable]  # of the features that are categories; the others are numbers
    notes: tuple[str, ...] = ()

    def take(self, rows: Ints) -> Cells:
        return {name: column[rows] for name, column in self.cells.items()}


@dataclass(frozen=True)
class Roles:
    """What each column looks fit for."""

    target: str
    features: tuple[str, ...]  # all but identifiers, free text and empty columns
    numeric: tuple[str, ...]  # could be Gaussian
    measured: tuple[str, ...]  # look like measurements, not codes for categories


def suggest_roles(data: Dataset) -> Roles:
    kinds = kinds_in(data)
    numeric = [column for column in data.columns if column.numbers is not None or kinds[column.name] is Kind.NUMBERS]
    measured = [column.name for column in numeric if _is_measured(column, kinds[column.name], data.case_count)]
    categories = [name for name, kind in kinds.items() if kind is Kind.STATES and name not in measured]
    targets = [name for name in data.names if folded(name) in CLASS_NAMES] or categories or list(data.names)
    features = tuple(name for name, kind in kinds.items() if kind in (Kind.STATES, Kind.NUMBERS))
    return Roles(targets[-1], features, tuple(column.name for column in numeric), tuple(measured))


def _is_measured(column: Column, kind: Kind, case_count: float) -> bool:
    """An exercise's table has too few rows for its measurements to have many values, but they seldom repeat."""
    if kind is not Kind.STATES or column.is_declared:
        return kind is Kind.NUMBERS
    return bool((column.value_numbers % 1 > 0).any()) or len(column.values) > max(3, case_count / 2)


def examples_in(data: Dataset, target: str, features: Collection[str], gaussian: Collection[str] = ()) -> Examples:
    """The `features` in `gaussian` stay numbers. Other columns with many numbers are cut into ranges."""
    used = [column for column in data.columns if column.name in features and column.name != target]
    numbers = {column.name: _numbers(column) for column in used if column.name in gaussian}
    coded = (data.column(target), *(column for column in used if column.name not in numbers))
    part = Dataset(coded, data.weights)
    choices = {
        name: ColumnChoice("intervals" if kind is Kind.NUMBERS else "states") for name, kind in kinds_in(part).items()
    }
    categories = read_columns(part, choices, target)
    variable, labels = categories.variable(target), categories.codes[target]
    check_classes(variable, labels, data.weights)
    notes = [*categories.notes, *(note for column in used if column.name in numbers for note in _word_notes(column))]
    if cut := [other.name for other in categories.variables if other.cuts is not None]:
        notes.append(f"Cut {named(cut)} into ranges.")
    if unlabelled := float(data.weights[labels < 0].sum()):
        notes.append(f"Left out {counted(unlabelled, 'case')} with no {quoted(target)}.")
    found: dict[str, FeatureCells] = {**categories.codes, **numbers}
    cells = {column.name: found[column.name] for column in used if column.name in found}
    variables = {other.name: other for other in categories.variables if other.name != target}
    return Examples(variable, labels, data.weights, cells, variables, tuple(notes))


def check_classes(target: Variable, labels: Ints, weights: Floats) -> None:
    if not weights[labels >= 0].any():
        raise UserError(f"No case has a value for {quoted(target.name)}. Fill some in, or predict another column.")
    if target.size > MOST_CLASSES:
        raise TooLarge(
            f"{quoted(target.name)} has {target.size:,} different values, and the limit is {MOST_CLASSES} classes. "
            "Predict another column, or merge some."
        )
    check_rows(target, len(labels))


def check_rows(target: Variable, row_count: int) -> None:
    if target.size * row_count > MOST_SCORES:
        most = MOST_SCORES // target.size
        raise TooLarge(f"With {target.size} classes, the limit is {most:,} rows. Use fewer rows or classes.")


def _numbers(column: Column) -> Floats:
    check_magnitude(column.name, column.value_numbers)
    return column.row_numbers()


def _word_notes(column: Column) -> list[str]:
    words = [text for text in column.texts.values() if not reads_as_missing(text)]
    verb = "is not a number, so it was" if len(words) == 1 else "are not numbers, so they were"
    return [f"In {quoted(column.name)}, {named(words)} {verb} left out."] if words else []


@dataclass(frozen=True)
class NewCases:
    """Another table in the terms of the examples. Whatever does not fit them is a blank."""

    cells: Cells
    row_count: int
    absent: tuple[str, ...] = ()  # features that it has no column for
    unknown: Mapping[str, Column] = field(default_factory=dict)  # per feature, just the cells that did not fit
    labels: Ints | None = None  # if it has the class too
    notes: tuple[str, ...] = ()


def new_cases(examples: Examples, data: Dataset) -> NewCases:
    """Columns match by name, but for case and spacing."""
    target = examples.target
    check_rows(target, data.row_count)
    stand_ins = Network(tuple(Factor.uniform([Variable(name, ("any",))]) for name in (target.name, *examples.cells)))
    matches = match_columns(stand_ins, data)
    data = data.unweighted()
    cells: dict[str, FeatureCells] = {}
    unknown, notes = {}, []
    for name in examples.cells:
        if (heading := matches[name]) is None:
            continue
        column = data.column(heading)
        if name in examples.variables:
            match = match_values(examples.variables[name], column)
            cells[name], misfits = column.recoded(match.codes), set(match.unknown)
            if misfits:
                notes.append(f"The table that was learnt from never has {quoted(name)} = {named(match.unknown)}.")
        else:
            cells[name] = _numbers(column)
            misfits = {text for text in column.texts.values() if not reads_as_missing(text)}
            notes += _word_notes(column)
        if misfits:
            places = np.array([place if value in misfits else MISSING for place, value in enumerate(column.values)])
            unknown[name] = Column(name, column.values, np.append(places, MISSING)[column.codes])
    labels = None
    if (heading := matches[target.name]) is not None:
        labels = data.column(heading).recoded(match_values(target, data.column(heading)).codes)
    absent = tuple(name for name in examples.cells if name not in cells)
    return NewCases(cells, data.row_count, absent, unknown, labels, tuple(notes))


def cell_texts(values: Collection[str], codes: Ints) -> list[str]:
    """Each row's value, or nothing for a blank."""
    return list(np.array([*values, ""], dtype=object)[codes])
