"""How many cases stand behind the rows of a document's tables."""

import heapq
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.core.beta import Beta
from engine.core.factor import Factor
from engine.model.definitions.table_annotations import as_rows
from engine.model.document import Document
from engine.model.node import Node

FEW_CASES = 10  # with fewer, an even row's 95% interval is wider than half the scale


def is_counted(node: Node) -> bool:
    """Whether any of its rows was learnt from cases, real or imagined."""
    return node.annotations.has("cases") or node.annotations.has("prior_cases")


def dirichlet_counts(document: Document, name: str, typed_cases: float) -> Floats:
    """What is known of each row, as cases per cell, for drawing all rows independently. A row of zeros is exact.

    Gaps make rows err together, which independent draws miss. So the variance that gaps add counts twice, which is
    enough for any sum or difference of two rows.
    """
    noted = document.node(name).annotations
    alone, counted = noted.worth + noted.prior_cases, noted.cases + noted.prior_cases
    if not noted.has("guessed_cases"):
        return _counts(document, name, typed_cases, counted)
    together = np.divide(alone * counted, 2 * counted - alone, out=np.zeros(alone.shape), where=counted > 0)
    return _counts(document, name, typed_cases, np.maximum(together, noted.prior_cases))


def _counts(document: Document, name: str, typed_cases: float, totals: Floats) -> Floats:
    """A row that was learnt with no prior, or never filled, gets the flat one. Otherwise 3 of 3 would be certain."""
    node = document.node(name)
    noted, is_fitted = node.annotations, bool(node.definition.parameters) and is_counted(node)
    counted = noted.cases + noted.prior_cases
    is_typed = (counted == 0) & ~noted.unfilled & (not is_fitted)  # a fit to cases makes no row exact
    flat_prior = (noted.prior_cases == 0) & ~is_typed
    counts = document.network.table(name) * np.where(is_typed, typed_cases, totals)
    # Under a weak prior, a guess near 0 would look certain however little it is worth.
    guessed = np.divide(noted.cases - noted.worth, noted.cases, out=np.zeros(counted.shape), where=noted.cases > 0)
    return np.asarray(np.maximum(counts + flat_prior, guessed))


def entry_beta(document: Document, name: str, row: int, state: str, typed_cases: float) -> Beta | None:
    """The marginal of the row's Dirichlet distribution. None for an exact row, and for a typed 0 or 1."""
    noted = document.node(name).annotations
    counts = as_rows(_counts(document, name, typed_cases, noted.worth + noted.prior_cases))[row].tolist()
    own = counts.pop(document.node(name).variable.index(state))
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
    cases: float  # what its real ones are worth
    node: str
    row: int


def thin_rows(document: Document, names: Collection[str], most: int) -> tuple[list[ThinRow], int]:
    """These nodes' learnt rows that rest on fewer than `FEW_CASES` cases, the thinnest first; and their number."""
    found, total = [], 0
    for node in filter(is_counted, map(document.node, names)):
        cases, counted = node.annotations.worth.ravel(), (node.annotations.cases + node.annotations.prior_cases).ravel()
        rows = np.flatnonzero((cases < FEW_CASES) & ((counted > 0) | node.annotations.unfilled.ravel()))
        total += len(rows)
        thinnest = rows[np.argsort(cases[rows], kind="stable")[:most]].tolist()
        found += [ThinRow(float(cases[row]), node.name, row) for row in thinnest]
    return heapq.nsmallest(most, found), total
