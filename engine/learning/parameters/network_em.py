"""EM's steps for a network's tables, which it holds end to end in one flat array."""

from collections.abc import Container, Mapping, Sequence
from typing import Protocol

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.factor import Factor
from engine.core.network import Network
from engine.data.counting import count, merge_equal_rows
from engine.data.matching import Observations
from engine.inference import caches
from engine.inference.cases import Cases
from engine.inference.propagation import Propagator, flat_tables, log
from engine.learning.em import extrapolate
from engine.model.definitions.definition import Counts, Definition


class Recalled(Protocol):
    """Earlier cases with gaps, which bear on some of the tables."""

    model: "NetworkEm"

    def expect(self, parameters: Floats) -> tuple[float, Floats]: ...


class NetworkEm:
    """Exact EM for the tables `names`: those whose node, or one of whose parents, is sometimes not seen.

    Their other parents are seen in every row, so they come along as roots with fixed, uniform tables.
    """

    def __init__(
        self,
        network: Network,
        names: Sequence[str],
        seen: Observations,
        pseudo_counts: Mapping[str, Floats],
        locked: Container[str] = (),
        forms: Mapping[str, Definition] | None = None,
        recalled: Recalled | None = None,
    ) -> None:
        """A table that is in `forms` only ever takes the values that its definition's parameters can give."""
        self.tables = [network.factor(name) for name in names]
        ends = np.cumsum([table.values.size for table in self.tables])
        self.formed = [
            (table, forms[name], slice(end - table.values.size, end))
            for name, table, end in zip(names, self.tables, ends, strict=True)
            if forms and name in forms
        ]
        self.recalled, last_cells = recalled, dict(zip(names, ends, strict=True))
        self.recalled_cells: Ints = np.concatenate(
            [np.arange(-t.values.size, 0) + last_cells[t.node.name] for t in recalled.model.tables]
            if recalled
            else [[]]
        )
        self.locked = [table for table in self.tables if table.node.name in locked]
        self._is_locked = np.repeat([name in locked for name in names], [table.values.size for table in self.tables])
        self._current = flat_tables(self.tables)
        inside = set(names)
        outside = dict.fromkeys(p for table in self.tables for p in table.parents if p.name not in inside)
        roots = [Factor.uniform((parent,)) for parent in outside]
        self.part = Network((*self.tables, *roots))
        self._plan = caches.junction_tree(self.part).plan
        self._root_tables = flat_tables(roots)
        self._root_log_likelihood = -seen.weights.sum() * np.log([parent.size for parent in outside]).sum()

        observed = [name for name in self.part.names if name in seen.codes]
        codes, self.weights = merge_equal_rows(np.stack([seen.codes[name] for name in observed]), seen.weights)
        self.codes = dict(zip(observed, np.ascontiguousarray(codes), strict=True))  # of the distinct rows
        self._observed = [self.part.positions[name] for name in observed]
        self._cases = Cases(self._plan, self._observed, codes, self.weights)
        self.pseudo_counts = np.concatenate([pseudo_counts[name].ravel() for name in names])
        self._row_lengths = np.concatenate([np.full(len(table.rows), table.node.size) for table in self.tables])
        self._row_starts = np.cumsum(self._row_lengths) - self._row_lengths

    def expect(self, parameters: Floats) -> tuple[float, Floats]:
        """The E step: these tables' share of the log-likelihood, and the expected counts."""
        counts, log_probabilities = self._cases.expected_counts(self._propagator(parameters))
        return float((self.weights * log_probabilities).sum() - self._root_log_likelihood), counts[: len(parameters)]

    def step(self, parameters: Floats) -> tuple[float, Floats]:
        """The objective (the log-likelihood plus the prior's term), and the parameters after one iteration."""
        log_likelihood, counts = self.expect(parameters)
        prior_term, prior_counts = self.prior(parameters)
        return log_likelihood + prior_term, self.normalised(counts + prior_counts, parameters)

    def maximise(self, counts: Floats, parameters: Floats) -> Floats:
        """The M step. Rows with no cases stay as they are in `parameters`."""
        return self.normalised(counts + self.prior(parameters)[1], parameters)

    def prior(self, parameters: Floats) -> tuple[float, Floats]:
        """Of all that was known before these cases: its term in the objective, and its counts."""
        term, counts = weighted_log(self.pseudo_counts, parameters), self.pseudo_counts
        if self.recalled is None:
            return term, counts
        recalled_term, recalled_counts = self.recalled.expect(parameters[self.recalled_cells])
        return term + recalled_term, counts + np.bincount(self.recalled_cells, recalled_counts, len(counts))

    def leap(self, first: Floats, second: Floats, third: Floats, longest: float) -> tuple[Floats, float]:
        """Extrapolate along the path of two iterations, stopping short of zero."""
        guess, stride = extrapolate(first, second, third, longest)
        return self.normalised(np.maximum(guess, third / 20), third), stride

    def impossible_cases(self, parameters: Floats) -> float:
        _, log_probabilities = self._cases.posteriors(self._propagator(parameters), [])
        return float(self.weights[log_probabilities == -np.inf].sum())

    def gradients(self, parameters: Floats) -> Floats:
        """(distinct rows, unlocked cells): how each row's log-probability moves with the log of each cell's weight."""
        counts = self.counts_by_row(parameters, np.arange(len(self.weights)))
        return np.asarray(counts - parameters * self._row_totals(counts))[:, ~self._is_locked]

    def counts_by_row(self, parameters: Floats, rows: Ints) -> Floats:
        """(rows, cells): the expected counts of one case from each of those distinct rows."""
        codes = np.stack([column[rows] for column in self.codes.values()])
        cases = Cases(self._plan, self._observed, codes, np.ones(len(rows)))
        return cases.counts_by_row(self._propagator(parameters))[:, : len(parameters)]

    def whole_counts(self, table: Factor) -> Floats:
        """Of the cases that show its node and all the parents."""
        if not set(table.names) <= self.codes.keys():
            return np.zeros(table.values.shape)
        return count([self.codes[name] for name in table.names], table.values.shape, self.weights)

    def posteriors(self, parameters: Floats, names: Sequence[str]) -> list[Floats]:
        """Per node, (distinct rows, states)."""
        return self._cases.posteriors(self._propagator(parameters), [self.part.positions[name] for name in names])[0]

    def normalised(self, weights: Floats, fallback: Floats) -> Floats:
        totals = self._row_totals(weights)
        return self.allowed(np.divide(weights, totals, out=fallback.copy(), where=totals > 0), weights)

    def softened(self, parameters: Floats) -> Floats:
        """With a trace of the uniform in the unlocked tables, so that they call nothing impossible."""
        return self.normalised(parameters + 1e-6, parameters)

    def allowed(self, parameters: Floats, weights: Floats) -> Floats:
        """With the locked tables as they were, and those that have a form fitted to the cases in `weights`."""
        parameters = parameters.copy() if self.formed else parameters
        for table, form, cells in self.formed:
            counts = Counts.of(table, weights[cells].reshape(table.values.shape))
            parameters[cells] = form.learnt(counts).probabilities(table.variables).ravel()
        return np.where(self._is_locked, self._current, parameters) if self.locked else parameters

    def _row_totals(self, cells: Floats) -> Floats:
        return np.repeat(np.add.reduceat(cells, self._row_starts, axis=-1), self._row_lengths, axis=-1)

    def split(self, flat: Floats) -> list[Factor]:
        ends = np.cumsum([table.values.size for table in self.tables])
        return [table.with_values(part) for table, part in zip(self.tables, np.split(flat, ends[:-1]), strict=True)]

    def _propagator(self, parameters: Floats) -> Propagator:
        return Propagator(self._plan, np.concatenate([parameters, self._root_tables]))


def weighted_log(weights: Floats, probabilities: Floats) -> float:
    """The sum of weight × log(probability), in which a weight of 0 counts for nothing."""
    used = weights > 0
    return float((weights[used] * log(probabilities[used])).sum())
