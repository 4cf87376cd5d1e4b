"""A table's rows as they are shown: filtered and sorted by its parents' states."""

import numpy as np
from msgspec import Struct

from engine.core.arrays import Ints
from engine.core.errors import UserError
from engine.core.factor import Factor
from engine.core.phrases import quoted

# Every parent, with the states that are shown in the order in which they are. The last parent changes fastest.
RowOrder = tuple[tuple[str, tuple[str, ...]], ...]


def ordered_rows(table: Factor, order: RowOrder | None) -> Ints:
    """The table's row at each position. With no order, all rows as they stand."""
    rows: Ints = np.arange(len(table.rows))
    if order is None:
        return rows
    parents, names = {parent.name: parent for parent in table.parents}, [name for name, _ in order]
    if sorted(names) != sorted(parents) or not all(0 < len(set(states)) == len(states) for _, states in order):
        raise UserError(f"The parents of {quoted(table.node.name)} have changed. Choose the cells again.")
    rows = rows.reshape(table.values.shape[:-1]).transpose([table.names.index(name) for name in names])
    for axis, (name, states) in enumerate(order):
        if states != parents[name].states:
            rows = rows.take([parents[name].index(state) for state in states], axis=axis)
    return rows.ravel()


class CellRange(Struct, frozen=True, forbid_unknown_fields=True):
    """A rectangle of the cells that are shown."""

    order: RowOrder | None
    first: int  # positions in that order, counted from 0; both are included
    last: int
    states: tuple[str, ...]

    def places(self, table: Factor) -> tuple[Ints, Ints]:
        """Its rows and columns in the table."""
        rows = ordered_rows(table, self.order)
        if not (0 <= self.first <= self.last < len(rows) and self.states):
            raise UserError(f"The table of {quoted(table.node.name)} no longer has those cells. Choose them again.")
        return rows[self.first : self.last + 1], np.array([table.node.index(state) for state in self.states])
