"""Typed numbers become drafts, and a draft becomes a row of the table once it sums to 1."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.errors import UserError
from engine.core.factor import ROW_TOLERANCE, Factor
from engine.core.findings import Finding
from engine.core.network import tidied
from engine.core.numerals import remainder
from engine.core.phrases import quoted
from engine.model.definitions.table_annotations import LAYERS
from engine.model.document import Node


def row_index(table: Factor, given: Mapping[str, str]) -> int:
    """The row in which each parent has the given state."""
    if set(given) != set(table.names[:-1]):
        raise UserError(f"The parents of {quoted(table.node.name)} have changed. Enter that number again.")
    row = 0
    for parent in table.parents:
        row = row * parent.size + parent.index(given[parent.name])
    return row


def rows_in_force(table: Factor, findings: Mapping[str, Finding]) -> Bools:
    """The rows that agree with the observed parents; none, when no parent is observed."""
    observed = {parent.name: state for parent in table.parents if isinstance(state := findings.get(parent.name), str)}
    in_force = np.zeros(table.values.shape[:-1], dtype=np.bool_)
    cell = tuple(
        parent.index(observed[parent.name]) if parent.name in observed else slice(None) for parent in table.parents
    )
    in_force[cell] = bool(observed)
    return in_force.ravel()


def shown_rows(node: Node) -> Floats:
    """The rows as the user sees them: typed drafts in front of the table's numbers."""
    if not node.marks.has("drafts"):
        return node.table.rows
    drafts = node.marks.rows("drafts")
    return np.where(np.isnan(drafts), node.table.rows, drafts)


def with_typed(node: Node, typed: Floats) -> Node:
    """`typed` is (rows, states), with NaN where nothing was typed. With two states the other cell follows."""
    drafts = np.where(np.isnan(typed), node.marks.rows("drafts"), typed)
    if node.variable.size == 2:
        for row, state in np.argwhere(np.isnan(typed) & ~np.isnan(typed[:, ::-1])):
            drafts[row, state] = remainder([typed[row, 1 - state]])
    return settled(with_drafts(node, drafts))


def with_drafts(node: Node, drafts: Floats) -> Node:
    return replace(node, marks=replace(node.marks, drafts=drafts.reshape(node.table.values.shape)))


def settled(node: Node) -> Node:
    """Move every draft that sums to 1 into the table."""
    if not node.marks.has("drafts"):
        return node
    shown = shown_rows(node)
    ready = ~np.isnan(node.marks.rows("drafts")).all(axis=1) & (np.abs(shown.sum(axis=1) - 1) <= ROW_TOLERANCE)
    return with_rows(node, ready, shown) if ready.any() else node


def with_rows(node: Node, chosen: Bools, rows: Floats) -> Node:
    """Take the `chosen` rows from `rows`. They are now the user's own: no marks, cases or noisy parameters."""
    table = node.table.with_values(np.where(chosen[:, np.newaxis], tidied(rows), node.table.rows))
    mask = chosen.reshape(node.marks.unfilled.shape)
    marks = node.marks.transformed(lambda name, layer: np.where(mask, LAYERS[name][0], layer))
    return replace(node, table=table, marks=marks, noisy=node.noisy if table == node.table else None)


def complemented(shown: Floats, typed: Bools) -> Floats | None:
    """One row, with what is missing from 1 shared by the cells not typed, or else put in the last. None if over 1."""
    free = ~typed if not typed.all() else np.arange(len(shown)) == len(shown) - 1
    rest = remainder(list(shown[~free]))
    if rest < -ROW_TOLERANCE:
        return None
    shares = shown[free] if shown[free].any() else np.ones(free.sum())
    row = shown.copy()
    row[free] = max(rest, 0) * (shares / shares.sum())
    return row
