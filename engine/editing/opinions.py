"""Experts' opinions on the rows of a table."""

from dataclasses import replace

import numpy as np

from engine.core.arrays import Bools, Floats, normalised
from engine.core.errors import TooLarge
from engine.model.definitions.changes import Family
from engine.model.definitions.definition import Counts
from engine.model.definitions.table import Table
from engine.model.definitions.table_annotations import MOST_EXPERTS, as_rows
from engine.model.definitions.weighted_causes import WeightedCauses
from engine.model.node import Node


def with_opinion(node: Node, family: Family, expert: str, counts: Floats, fills: bool = False) -> Node:
    """With `counts`, shaped like the table, as all that the expert says of it.

    A counted row always includes its opinions, so adding a table later counts each of them exactly once.
    With `fills`, the unfilled rows of a plain table that the expert speaks of become counted ones, and rows
    that weights gave are pinned to the opinions.
    """
    noted = node.annotations
    change, opinions = counts - noted.opinions.get(expert, 0), {**noted.opinions, expert: counts}
    changed = node.with_annotations(replace(noted, opinions=opinions))
    if len(changed.annotations.opinions) > MOST_EXPERTS:
        raise TooLarge(f"A table takes the opinions of {MOST_EXPERTS} experts at most. Add some of them up.")
    is_counted = noted.cases + noted.prior_cases > 0
    is_due = is_counted & change.any(axis=-1, keepdims=True)
    if fills and not node.definition.parameters:
        is_fresh = noted.unfilled & ~is_counted & counts.any(axis=-1, keepdims=True)
        change, is_due = np.where(is_fresh, np.sum(list(opinions.values()), axis=0), change), is_due | is_fresh
    if is_due.any():
        changed = _recounted(changed, family, is_due, change * is_due)
    if fills and isinstance(node.definition, WeightedCauses):
        is_free = ~node.definition.pinned | rows_from_opinions(node, family)
        changed = _pinned(changed, family, is_free & ~is_counted & counts.any(axis=-1, keepdims=True))
    return changed


def rows_from_opinions(node: Node, family: Family) -> Bools:
    """The rows whose numbers rest on what experts said, (*parents, 1). Others may have been typed over."""
    noted, pooled = node.annotations, _pooled(node)
    is_same = np.isclose(normalised(pooled), node.definition.table(family).values).all(axis=-1, keepdims=True)
    return np.asarray(pooled.any(axis=-1, keepdims=True) & ~noted.unfilled & (is_same | (noted.prior_cases > 0)))


def _pooled(node: Node) -> Floats:
    return sum(node.annotations.opinions.values(), np.zeros(node.annotations.shape))


def _pinned(node: Node, family: Family, rows: Bools) -> Node:
    if not rows.any():
        return node
    table = node.definition.table(family)
    table = table.with_values(np.where(rows, normalised(_pooled(node)), table.values))
    return node.with_definition(node.definition.with_typed_rows(table, rows, node.annotations))


def _recounted(node: Node, family: Family, is_due: Bools, change: Floats) -> Node:
    noted, shares = node.annotations, node.definition.counted(family)
    cells = np.maximum(shares * (noted.cases + noted.prior_cases) + change, 0)
    imagined = np.maximum(noted.prior_cases + change.sum(axis=-1, keepdims=True), 0).round(9)
    imagined = np.where(is_due, imagined, noted.prior_cases)
    table = node.definition.table(family).with_values(np.where(is_due, normalised(cells.round(12), shares), shares))
    if node.definition.parameters:
        return node.with_definition(node.definition.learnt(Counts(table, noted.cases, imagined, noted.gaps)))
    unfilled, new_zeros = noted.unfilled & ~is_due, noted.new_zeros & (table.values == 0)
    return node.with_definition(
        Table.of(table, replace(noted, prior_cases=imagined, unfilled=unfilled, new_zeros=new_zeros))
    )


def listed_opinions(node: Node, row: int) -> dict[str, list[float]]:
    """Per expert who has an opinion on that row, the cases for each state."""
    rows = {expert: as_rows(counts)[row] for expert, counts in node.annotations.opinions.items()}
    return {expert: counts.tolist() for expert, counts in rows.items() if counts.any()}


def pooled_row(node: Node, row: int) -> tuple[list[float], list[float]]:
    """All the experts' cases for each state, and those as shares."""
    counts = np.sum([as_rows(counts)[row] for counts in node.annotations.opinions.values()], axis=0)
    return counts.tolist(), normalised(counts).tolist()


def advised_rows(node: Node) -> int:
    """How many opinions there are on all its rows together."""
    return sum(int(np.count_nonzero(counts.any(axis=-1))) for counts in node.annotations.opinions.values())
