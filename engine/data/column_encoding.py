"""A table's columns as variables: in a network's terms where it has their nodes, and in their own elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from msgspec import structs

from engine.core.arrays import Floats, Ints
from engine.core.factor import Factor
from engine.core.network import Network
from engine.core.phrases import quoted, unused_name
from engine.core.variable import Variable
from engine.data.categories import Categories, as_categories
from engine.data.dataset import Dataset
from engine.data.matching import ValueChoices, as_matched, match_columns, observe
from engine.model.column_choices import ColumnChoice


@dataclass(frozen=True)
class ColumnEncoding:
    """Rules rather than a result, so that a check can learn the cut points again from its training cases."""

    data: Dataset
    choices: Mapping[str, ColumnChoice] = field(default_factory=dict)  # per column
    target: str | None = None  # a node, or a column that has none
    network: Network = field(default_factory=Network)
    columns: Mapping[str, str | None] = field(default_factory=dict)  # corrects each node's column, as in `observe`
    values: Mapping[str, ValueChoices] = field(default_factory=dict)  # likewise, each node's states

    @cached_property
    def table(self) -> Categories:
        """Every row, coded. A variable that is a node has the node's name and states."""
        own, matched = self._own, set(self._matches.values())
        variables = [replace(v, name=self._names[v.name]) for v in own.variables if v.name not in matched]
        codes = {self._names[name]: codes for name, codes in own.codes.items() if name not in matched}
        notes = list(own.notes)
        if self._matches:
            nodes = Network(tuple(Factor.uniform([self.network.variable(name)]) for name in self._matches))
            every_row = replace(self._data, weights=np.ones(self._data.row_count))
            seen = observe(nodes, every_row, self._matches, self.values)
            variables += map(nodes.variable, seen.codes)
            codes.update(seen.codes)
            notes += [
                f"{quoted(name)} keeps the states that it has in the network. To cut it afresh, delete the node."
                for name, column in self._matches.items()
                if column in self.choices and own.readings[column].use == "intervals" and column not in self._cut
            ]
        left_out = {name: reason for name, reason in own.left_out.items() if name not in matched}
        return Categories(tuple(variables), codes, own.weights, left_out, tuple(notes))

    def learnt_from(self, weights: Floats) -> Categories:
        """`table` with these weights, and with cut points learnt from them alone. The target keeps its classes."""
        variables, codes = {variable.name: variable for variable in self.table.variables}, dict(self.table.codes)
        if recut := [column for column in self._cut if column != self._target_column]:
            pinned = {
                name: structs.replace(self.choices.get(name, ColumnChoice()), use=reading.use)
                for name, reading in self._own.readings.items()
            }
            if (target := self._target_column) in self._cut:
                pinned[target] = ColumnChoice("intervals", "own", cuts=self._own.variable(target).cuts or ())
            fresh = as_categories(replace(self._data, weights=weights), pinned, target)
            for column in recut:
                name = self._names[column]
                variables[name], codes[name] = replace(fresh.variable(column), name=name), fresh.codes[column]
        return Categories(tuple(variables.values()), codes, weights)

    @cached_property
    def row_order(self) -> Ints:
        """The rows sorted by what they hold, so that a split of them does not depend on the order of the file."""
        numbers = {self._names[column]: self._data.column(column).row_numbers() for column in self._cut}
        keys = [numbers.get(name, self.table.codes[name]) for name in sorted(self.table.names)]
        order: Ints = np.lexsort([self.table.weights, *keys])
        return order

    @cached_property
    def _matches(self) -> Mapping[str, str]:
        """Each node's column, unless the user has left that out."""
        matches = {**match_columns(self.network, self.data), **self.columns}
        omitted = {name for name, choice in self.choices.items() if choice.use == "omit"}
        return {
            node: column
            for node, column in matches.items()
            if column is not None and (column not in omitted or self.target in (node, column))
        }

    @cached_property
    def _data(self) -> Dataset:
        return as_matched(self.data, self._matches)

    @cached_property
    def _target_column(self) -> str | None:
        return self._matches.get(self.target or "", self.target)

    @cached_property
    def _own(self) -> Categories:
        return as_categories(self._data, self.choices, self._target_column)

    @cached_property
    def _names(self) -> Mapping[str, str]:
        """Each column's variable. One that is named like a node, but is not that node's, gets another name."""
        names = {column: node for node, column in self._matches.items()}
        taken = {*self.network.names, *self._data.names}
        for column in self._data.names:
            names.setdefault(column, unused_name(column, taken) if column in self.network else column)
        return names

    @cached_property
    def _cut(self) -> tuple[str, ...]:
        """The columns whose cut points come from this table: new ones, and nodes that have the very same cuts."""

        def is_as_cut(own: Variable) -> bool:
            name = self._names[own.name]
            return own.cuts is not None and (name not in self.network or self.network.variable(name).cuts == own.cuts)

        return tuple(variable.name for variable in self._own.variables if is_as_cut(variable))
