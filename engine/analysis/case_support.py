"""How many cases stand behind the rows of a document's tables."""

import heapq
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.core.beta import Beta
from engine.core.factor import Factor
from engine.model.document import Document, Node

FEW_CASES = 10  # with fewer, an even row's 95% interval is wider than half the scale


def is_counted(node: Node) -> bool:
    """Whether any of its rows was learnt from cases, real or imagined."""
    return node.marks.has("cases") or node.marks.has("prior_cases")


def typed_rows(node: Node) -> int:
    """How many rows were filled in with no cases behind them."""
    return int(np.count_nonzero((node.marks.cases + node.marks.prior_cases == 0) & ~node.marks.unfilled))


def dirichlet_counts(node: Node, typed_cases: float) -> Floats:
    """What is known of each row, as real and imagined cases per cell. A row of zeros is exact.

    A row that was learnt with no prior, or never filled, gets the flat one. Otherwise 3 of 3 would count as certain.
    """
    marks = node.marks
    counted = marks.cases + marks.prior_cases
    is_typed = (counted == 0) & ~marks.unfilled
    flat_prior = (marks.prior_cases == 0) & ~is_typed
    return np.asarray(node.table.values * np.where(is_typed, typed_cases, counted) + flat_prior)


def entry_beta(node: Node, row: int, state: str, typed_cases: float) -> Beta | None:
    """The marginal of the row's Dirichlet distribution. None for an exact row, and for a typed 0 or 1."""
    counts = dirichlet_counts(node, typed_cases).reshape(node.table.rows.shape)[row].tolist()
    own = counts.pop(node.variable.index(state))
    return Beta(own, sum(counts)) if own > 0 and sum(counts) > 0 else None


def row_labelled(table: Factor, label: str) -> int | None:
    """The row with that `row_label`, found without listing the others."""
    beginnings = [(0, f", {label}")]  # (the row among the parents so far, the rest of the label)
    for parent in table.parents:
        beginnings = [
            (row * parent.size + place, rest.removeprefix(part))
            for row, rest in beginnings
            for place, state in enumerate(parent.states)
            if rest.startswith(part := f", {parent.name} = {state}")
        ]
    return next((row for row, rest in beginnings if not rest), None)


@dataclass(frozen=True, order=True)
class ThinRow:
    cases: float  # real ones
    node: str
    row: int


def thin_rows(document: Document, names: Collection[str], most: int) -> tuple[list[ThinRow], int]:
    """These nodes' learnt rows that rest on fewer than `FEW_CASES` cases, the thinnest first; and their number."""
    found, total = [], 0
    for node in filter(is_counted, map(document.node, names)):
        cases, imagined = node.marks.cases.ravel(), node.marks.prior_cases.ravel()
        rows = np.flatnonzero((cases < FEW_CASES) & ((cases + imagined > 0) | node.marks.unfilled.ravel()))
        total += len(rows)
        thinnest = rows[np.argsort(cases[rows], kind="stable")[:most]].tolist()
        found += [ThinRow(float(cases[row]), node.name, row) for row in thinnest]
    return heapq.nsmallest(most, found), total
