"""How many complete cases each row that EM learnt is worth.

Expected counts hold guesses as well as facts. What is really known is the information in the observed cells: the
cases in which a family is whole, and the outer products of the other cases' gradients. Its inverse is the covariance
of all the probabilities together, so a row pays for whatever it can be confused with.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.factor import Factor
from engine.learning import em
from engine.learning.parameters.network_em import NetworkEm
from engine.model.definitions.table_annotations import GAP_LAYERS, Annotations

MOST_JOINT = 2_000  # free numbers whose covariance is worked out together
_PIECE = 500  # of those, where one hidden node has more
_MOST_PRODUCTS = 2e10  # data rows times the matrices' cells: about a second
_FEWEST_ROWS, _MOST_ROWS = 20_000, 100_000
_MOST_CELLS, _BLOCK_CELLS = 2e8, 2_000_000  # data rows times table cells: in all, and at a time


@dataclass(frozen=True, eq=False)
class Gaps:
    """What the gaps cost the rows of EM's tables. It is worked out on demand, since scores and checks do not ask."""

    model: NetworkEm
    parameters: Floats
    cases: Mapping[str, Floats]  # per unlocked table, (*parents, 1), with the earlier ones
    prior_cases: Mapping[str, Floats]
    earlier: Mapping[str, Annotations]

    @cached_property
    def layers(self) -> dict[str, dict[str, Floats]]:
        """Per table, its `GAP_LAYERS`."""
        model, parameters = self.model, self._with_flat_prior()
        tables = [table for table in model.split(parameters) if table.node.name in self.cases]
        whole = {table.node.name: model.whole_counts(table) for table in tables}
        # An imagined case in every cell is the flat prior, from which all intervals start.
        sure = {prior.node.name: np.maximum(prior.values, 1) for prior in model.split(model.pseudo_counts)}
        sure = {name: sure[name] + counts for name, counts in whole.items()}
        groups = [_Information(group) for group in _groups(tables, self._hidden())]
        seen_shares = _gather(model, parameters, groups)
        if recalled := model.recalled:
            _gather(recalled.model, parameters[model.recalled_cells], groups)
            for table in recalled.model.tables:
                if table.node.name in sure:
                    sure[table.node.name] = sure[table.node.name] + recalled.model.whole_counts(table)
        totals = {name: total for group in groups for name, total in group.worth(sure)}
        return {name: self._layers(name, whole[name], seen_shares[name], totals.get(name)) for name in whole}

    def _layers(self, name: str, whole_cells: Floats, seen_share: Floats, total: Floats | None) -> dict[str, Floats]:
        cases, before = self.cases[name], self.earlier.get(name) or Annotations.blank(whole_cells.shape)
        whole = whole_cells.sum(axis=-1, keepdims=True)
        gappy, worth = cases - before.cases - whole, whole + before.whole_cases
        if total is not None:
            worth = np.maximum(worth, total - np.maximum(self.prior_cases[name], whole_cells.shape[-1]))
        layers = cases - worth, before.blank_cases + gappy * (1 - seen_share), before.partial_cases + gappy * seen_share
        return {key: np.where(rows > 1e-9 * cases, rows, 0.0) for key, rows in zip(GAP_LAYERS, layers, strict=True)}

    def _hidden(self) -> set[str]:
        recalled = self.model.recalled
        return set(self.model.part.names).difference(self.model.codes, recalled.model.codes if recalled else ())

    def _with_flat_prior(self) -> Floats:
        """Under a weaker prior EM can end at an edge, where the curvature says nothing about the spread."""
        lacking = [
            np.broadcast_to(1 - self.prior_cases.get(table.node.name, np.inf) / table.node.size, table.values.shape)
            for table in self.model.tables
        ]
        extra = np.concatenate([cells.ravel() for cells in lacking]).clip(min=0)
        if extra.max() < 1e-6:
            return self.parameters
        model = copy(self.model)
        model.pseudo_counts = model.pseudo_counts + extra
        *_, run = em.scout(model.step, model.softened(self.parameters), model.leap)
        return run.parameters


class _Information:
    """About some tables together. Its axes are the relative changes of all cells but each row's largest."""

    def __init__(self, tables: Sequence[Factor]) -> None:
        self.tables = tables
        # Per table, (rows, states): each row's cells, with the largest first
        self._orders = [np.argsort(-table.rows, axis=1, kind="stable") + _row_starts(table) for table in tables]
        self._matrix = np.zeros((sum(map(_free, tables)),) * 2)

    @property
    def cell_count(self) -> int:
        return self._matrix.size

    def add(self, counts: Mapping[str, Floats], weights: Floats) -> None:
        """`counts` is (data rows, cells) for some of the tables."""
        gradients = np.zeros((len(weights), len(self._matrix)))
        for table, order, place in self._parts():
            if (own := counts.get(table.node.name)) is not None:
                slopes = own[:, order[:, 1:]] - own[:, order[:, :1]] * _ratios(table, order)
                gradients[:, place.ravel()] = slopes.reshape(len(weights), -1)
        gradients *= np.sqrt(weights)[:, np.newaxis]
        self._matrix += gradients.T @ gradients

    def worth(self, sure: Mapping[str, Floats]) -> Iterator[tuple[str, Floats]]:
        """Per row, the complete cases, real and imagined, that would leave its least certain cell just as uncertain."""
        matrix = self._matrix.copy()
        for table, order, place in self._parts():
            counts, ratios = sure[table.node.name].ravel()[order], _ratios(table, order)
            outer = ratios[:, :, np.newaxis] * ratios[:, np.newaxis]
            matrix[place[:, :, np.newaxis], place[:, np.newaxis]] += counts[:, :1, np.newaxis] * outer
            matrix[place, place] += counts[:, 1:]
        covariance = np.linalg.inv(matrix)
        for table, order, place in self._parts():
            shares = table.values.ravel()[order]
            largest, others = shares[:, 0], shares[:, 1:]
            blocks = covariance[place[:, :, np.newaxis], place[:, np.newaxis]]
            of_others = others * covariance[place, place] / (1 - others)
            of_largest = np.einsum("ri,rij,rj->r", others, blocks, others) / (largest * others.sum(axis=1) + 1e-300)
            spreads = np.column_stack([of_largest, of_others]).max(axis=1).clip(min=1e-300)
            yield table.node.name, (1 / spreads).reshape(*table.values.shape[:-1], 1)

    def _parts(self) -> Iterator[tuple[Factor, Ints, Ints]]:
        """Each table with the order of its cells, and their places in the matrix, (rows, states − 1)."""
        first = 0
        for table, order in zip(self.tables, self._orders, strict=True):
            yield table, order, np.arange(first, first + _free(table)).reshape(order[:, 1:].shape)
            first += _free(table)


def _free(table: Factor) -> int:
    return table.values.size - len(table.rows)


def _row_starts(table: Factor) -> Ints:
    return np.arange(0, table.values.size, table.node.size)[:, np.newaxis]


def _ratios(table: Factor, order: Ints) -> Floats:
    shares = table.values.ravel()[order]
    return np.asarray(shares[:, 1:] / shares[:, :1])


def _groups(tables: Sequence[Factor], hidden: set[str]) -> list[list[Factor]]:
    """All together if they fit. Otherwise only those round hidden nodes, which have no whole cases to fall back on."""
    if sum(map(_free, tables)) <= MOST_JOINT:
        return [list(tables)]
    linked: list[tuple[set[str], list[Factor]]] = []  # hidden nodes that share tables, and all their tables
    for table in tables:
        if names := hidden.intersection(table.names):
            near = [group for group in linked if group[0] & names]
            linked = [group for group in linked if not group[0] & names]
            linked.append((names.union(*(group[0] for group in near)), [*(t for _, own in near for t in own), table]))
    groups: list[list[Factor]] = []
    for names, own in linked:
        if sum(map(_free, own)) <= MOST_JOINT:
            groups.append(own)
        elif len(names) == 1 and max(map(_free, own)) <= _PIECE:  # so many children leave little doubt about its state
            pieces = np.cumsum([*map(_free, own)]) // _PIECE
            groups += [[own[place] for place in np.flatnonzero(pieces == piece)] for piece in np.unique(pieces)]
    room = np.cumsum([sum(map(_free, group)) ** 2 for group in groups]) <= 4 * MOST_JOINT**2
    return [group for group, fits in zip(groups, room, strict=True) if fits]


def _gather(model: NetworkEm, parameters: Floats, groups: Sequence[_Information]) -> dict[str, Floats]:
    """Add the cases in which a family has gaps to `groups`. Gives per row the share of those that show the node."""
    affordable = np.clip(_MOST_PRODUCTS / max(sum(group.cell_count for group in groups), 1), _FEWEST_ROWS, _MOST_ROWS)
    rows, weights = _thinned(model.weights, int(min(affordable, max(_MOST_CELLS / len(parameters), 2_000))))
    ends = np.cumsum([table.values.size for table in model.tables])
    totals = np.zeros((2, len(parameters)))  # with the node seen, and in all
    block = max(64, _BLOCK_CELLS // len(parameters))
    for first in range(0, len(rows), block):
        own_rows, own_weights = rows[first : first + block], weights[first : first + block]
        is_seen = {name: codes[own_rows] >= 0 for name, codes in model.codes.items()}
        never, counts = np.zeros(len(own_rows), dtype=np.bool_), {}
        by_table = np.split(model.counts_by_row(parameters, own_rows), ends[:-1], axis=1)
        for table, own, end in zip(model.tables, by_table, ends, strict=True):
            own[np.all([is_seen.get(name, never) for name in table.names], axis=0)] = 0
            with_node = own_weights * is_seen.get(table.node.name, never)
            totals[:, end - table.values.size : end] += np.stack([with_node, own_weights]) @ own
            counts[table.node.name] = own
        for group in groups:
            group.add(counts, own_weights)
    seen, every = ([table.values.sum(axis=-1, keepdims=True) for table in model.split(cells)] for cells in totals)
    return {
        table.node.name: np.divide(some, rows, out=np.zeros(rows.shape), where=rows > 0)
        for table, some, rows in zip(model.tables, seen, every, strict=True)
    }


def _thinned(weights: Floats, most: int) -> tuple[Ints, Floats]:
    """At most that many rows, evenly spaced by weight, and the weight that each stands for."""
    if len(weights) <= most:
        return np.arange(len(weights)), weights
    step = weights.sum() / most
    rows, times = np.unique(np.searchsorted(np.cumsum(weights), (np.arange(most) + 0.5) * step), return_counts=True)
    return rows, times * step
