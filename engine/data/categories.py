"""Make a node of each column: merge spellings, cut numbers into intervals, and leave out what tells nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from msgspec import structs

from engine.core import limits
from engine.core.arrays import Floats, Ints
from engine.core.errors import UserError
from engine.core.phrases import counted, listed, named, quoted
from engine.core.variable import Variable
from engine.data.column_kinds import Kind, kind_of
from engine.data.dataset import MISSING, Column, Dataset, Rows, reads_as_missing
from engine.data.discretisation import (
    equal_frequency_cuts,
    equal_width_cuts,
    interval_codes,
    interval_variable,
    mdl_cuts,
)
from engine.data.doubts import Doubt
from engine.data.frames import TableLike, as_dataset
from engine.data.spellings import Spellings, spellings_of
from engine.model.column_choices import ColumnChoice, Use


@dataclass(frozen=True)
class Reading:
    """What became of one column."""

    name: str
    kind: Kind
    variable: Variable | None = None  # None when it is left out
    codes: Ints | None = None
    spellings: Spellings | None = None  # for a column of states
    reason: str = ""  # why it is left out
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def use(self) -> Use:
        return "omit" if self.variable is None else "states" if self.variable.cuts is None else "intervals"


@dataclass(frozen=True, eq=False)
class Categories:
    variables: tuple[Variable, ...]
    codes: Mapping[str, Ints]  # per variable: each row's state index, or MISSING
    weights: Floats
    left_out: Mapping[str, str] = field(default_factory=dict)  # column: why, such as 'identifiers'
    notes: tuple[str, ...] = ()
    readings: Mapping[str, Reading] = field(default_factory=dict)  # per column, used or not
    choices: Mapping[str, ColumnChoice] = field(default_factory=dict)  # as given, for `as_categories` to use again

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    def variable(self, name: str) -> Variable:
        if name not in self.names:
            raise UserError(f"The column {quoted(name)} is not in use. Choose {named(self.names, joiner='or')}.")
        return self.variables[self.names.index(name)]

    def nodes(self) -> tuple[Variable, ...]:
        """The variables, each of which will still find its column after it is renamed."""
        return tuple(replace(variable, identifier=variable.name) for variable in self.variables)

    def take(self, rows: Rows) -> "Categories":
        """The same variables, on just these rows."""
        return replace(
            self, codes={name: codes[rows] for name, codes in self.codes.items()}, weights=self.weights[rows]
        )


def as_categories(
    data: TableLike,
    choices: Mapping[str, ColumnChoice] | None = None,
    target: str | None = None,
    rows: Rows | None = None,
) -> Categories:
    """Every row of `data`, coded. The `target` is never left out, and is what MDL cuts are made against.

    With `rows`, such as a training fold, the cuts are learnt from those rows alone. The states of text columns, and
    which columns are used, do not depend on `rows`.
    """
    data = as_dataset(data)
    data.check_counts()
    choices = choices or {}
    weights = data.weights
    if rows is not None:
        weights = np.zeros(data.row_count)
        weights[rows] = data.weights[rows]
    if target is not None:
        data.column(target)
    reader = _Reader(data, choices, target, weights)
    readings = {column.name: reader.read(column) for column in data.columns}
    left_out = {name: reading.reason for name, reading in readings.items() if reading.variable is None}
    notes = [note for reading in readings.values() for note in reading.notes]
    if left_out:
        notes.insert(0, f"Left out {listed(f'{quoted(name)} ({reason})' for name, reason in left_out.items())}.")
    return Categories(
        variables=tuple(reading.variable for reading in readings.values() if reading.variable),
        codes={name: reading.codes for name, reading in readings.items() if reading.codes is not None},
        weights=data.weights,
        left_out=left_out,
        notes=tuple(notes),
        readings=readings,
        choices=choices,
    )


def read_column(data: Dataset, name: str, choice: ColumnChoice | None = None) -> Reading:
    """One column as `as_categories` would read its target."""
    return _Reader(data, {name: choice or ColumnChoice()}, name, data.weights).read(data.column(name))


@dataclass(frozen=True)
class _Reader:
    data: Dataset
    choices: Mapping[str, ColumnChoice]
    target: str | None
    weights: Floats  # 0 for the rows that cuts are not learnt from

    def read(self, column: Column) -> Reading:
        choice = self.choices.get(column.name, ColumnChoice())
        kind = kind_of(column, self.data.weights)
        has_numbers = len(column.texts) < len(column.values)
        use = None if choice.use == "intervals" and not has_numbers else choice.use
        if column.name == self.target and use in (None, "omit"):
            use = "intervals" if kind is not Kind.STATES and (kind is Kind.NUMBERS or _is_long(column)) else "states"
        elif use is None:
            use = "intervals" if kind is Kind.NUMBERS else "states" if kind is Kind.STATES or choice.keep_na else "omit"
        if use == "omit":
            return Reading(column.name, kind, reason="your choice" if choice.use else kind.value)
        reading = self._intervals(column, kind, choice) if use == "intervals" else _states(column, kind, choice)
        if reading.variable is None and column.name == self.target:
            raise UserError(f"The column {quoted(column.name)} has {reading.reason}. Choose another column.")
        return reading

    def _intervals(self, column: Column, kind: Kind, choice: ColumnChoice) -> Reading:
        numbers, notes = column.row_numbers(), []
        against = choice.target or self.target
        if choice.method == "own" and choice.cuts:
            cuts = choice.cuts
        elif choice.method == "width":
            cuts = equal_width_cuts(numbers, self.weights, choice.interval_count)
        elif choice.method == "mdl" and against != column.name and against in self.data.names:
            cuts = mdl_cuts(numbers, self.weights, self._classes(against))
            if not cuts:
                notes.append(f"No cut of {quoted(column.name)} tells enough about {quoted(against)} to pay for itself.")
        else:
            cuts = equal_frequency_cuts(numbers, self.weights, choice.interval_count)
        if words := [text for text in column.texts.values() if not reads_as_missing(text)]:
            notes.append(_read_as_blank(column.name, words))
        codes = column.recoded(interval_codes(cuts, column.value_numbers))
        return Reading(column.name, kind, interval_variable(column.name, cuts), codes, notes=tuple(notes))

    def _classes(self, name: str) -> Ints:
        choice = structs.replace(self.choices.get(name, ColumnChoice()), target=name)
        codes = replace(self, choices={name: choice}, target=name).read(self.data.column(name)).codes
        assert codes is not None  # a target is never left out
        return codes


def _is_long(column: Column) -> bool:
    return column.numbers is not None and len(column.values) > 20


def _states(column: Column, kind: Kind, choice: ColumnChoice) -> Reading:
    # Merging is slow on a million values, and would never bring so many under the limit.
    spellings = spellings_of(column, choice.merge_case, choice.keep_na) if len(column.values) < 20_000 else None
    if spellings is None or len(spellings.states) > limits.STATES:
        reason = f"{counted(len(column.values), 'different value')}; a node holds up to {limits.STATES:,}"
        return Reading(column.name, kind, reason=reason)
    if not spellings.states:
        return Reading(column.name, kind, reason=Kind.NOTHING.value)
    places = {state: place for place, state in enumerate(spellings.states)}
    codes = column.recoded([places.get(spellings.state_of.get(value, ""), MISSING) for value in column.values])
    notes = []
    if merged := spellings.merged:
        pairs = listed(f"{named(values)} as {quoted(state)}" for state, values in merged.items())
        notes.append(f"In {quoted(column.name)}, read {pairs}.")
    if spellings.unclear and choice.merge_case is None:
        notes.append(f"In {quoted(column.name)}, kept {named(spellings.unclear[0])} apart, though they may be one.")
    return Reading(column.name, kind, Variable(column.name, spellings.states), codes, spellings, notes=tuple(notes))


def _read_as_blank(name: str, values: list[str] | tuple[str, ...]) -> str:
    return f"In {quoted(name)}, {named(values)} {'fits' if len(values) == 1 else 'fit'} no state: read as blank."
