"""Propagate many cases at once: each over its own slice of the tree where that is small, and otherwise in blocks."""

from collections.abc import Sequence

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.data.dataset import MISSING
from engine.inference import kernels
from engine.inference.plan import Plan
from engine.inference.propagation import Propagator, log
from engine.inference.slicing import Slicer

_MOST_LANES = 64
_BLOCK_CELLS = 2**22  # a large tree takes fewer rows at a time
_LEAST_SLICED_CELLS = 5_000_000  # rows times the tree's cells; less is not worth loading more kernels for


class Cases:
    """Rows of findings for one plan. `codes` is (observed variables, rows), with MISSING for a blank."""

    def __init__(self, plan: Plan, observed: Sequence[int], codes: Ints, weights: Floats) -> None:
        self._plan, self._observed = plan, np.array(observed, dtype=np.int64)
        self._codes, self._weights = np.array(codes, dtype=np.int16, order="C"), np.array(weights, dtype=np.float64)
        self._slicer = Slicer.of(plan) if len(weights) * plan.layout.cell_count >= _LEAST_SLICED_CELLS else None
        self._targets: tuple[tuple[int, ...], Bools] = (), plan.wanting([])  # the last asked for

    def expected_counts(self, propagator: Propagator) -> tuple[Floats, Floats]:
        """The weighted expected count of every table cell (flat), and each row's log-probability."""
        counts, _, logs = self._run(propagator, self._weights, self._plan.all_tables, self._plan.table_cells, ())
        return counts, logs

    def counts_by_row(self, propagator: Propagator) -> Floats:
        """(rows, table cells): what each row adds to the expected counts."""
        size = self._plan.table_cells
        return self._run(propagator, self._weights, self._plan.all_tables, size, range(size))[1]

    def posteriors(self, propagator: Propagator, targets: Sequence[int]) -> tuple[list[Floats], Floats]:
        """Per target, (rows, states), all 0 in an impossible row; and each row's log-probability."""
        if (key := tuple(targets)) != self._targets[0]:
            self._targets = key, self._plan.wanting([self._plan.variable_links[target] for target in targets])
        starts = self._plan.state_starts
        states = [state for target in targets for state in range(starts[target], starts[target + 1])]
        _, posteriors, logs = self._run(propagator, np.ones(len(self._weights)), self._targets[1], starts[-1], states)
        ends = np.cumsum([self._plan.sizes[target] for target in targets], dtype=np.int64)
        return np.split(posteriors, ends, axis=1)[:-1], logs

    def _run(
        self, propagator: Propagator, weights: Floats, wanted: Bools, size: int, kept_cells: Sequence[int]
    ) -> tuple[Floats, Floats, Floats]:
        """Of `size` totals, the kept ones come row by row, and the others summed. Last come the log-probabilities."""
        kept, totals = np.array(kept_cells, dtype=np.int64), np.zeros(size)
        by_row, logs = np.empty((len(weights), len(kept))), np.full(len(weights), -np.inf)
        if self._slicer and (cells := propagator.dense_cells) is not None:
            logs = log(self._slicer.run(cells, self._observed, self._codes, weights, wanted, totals, kept, by_row))
        rest = np.flatnonzero(logs == -np.inf)
        if len(rest):
            totals += self._in_blocks(propagator, rest, weights, wanted, size, kept, by_row, logs)
        return totals, by_row, logs

    def _in_blocks(
        self,
        propagator: Propagator,
        rows: Ints,
        weights: Floats,
        wanted: Bools,
        size: int,
        kept: Ints,
        by_row: Floats,
        logs: Floats,
    ) -> Floats:
        plan, count = self._plan, len(rows)
        lanes = max(1, min(_MOST_LANES, count, _BLOCK_CELLS // (plan.layout.separator_cells + plan.table_cells)))
        codes = np.full((len(self._observed), count + -count % lanes), MISSING, np.int16)
        padded = np.zeros(codes.shape[1])
        codes[:, :count], padded[:count] = self._codes[:, rows] if count < len(logs) else self._codes, weights[rows]
        likelihoods, totals = np.zeros((plan.state_starts[-1], lanes)), np.zeros((size, lanes))
        block_logs, block_rows = np.empty(len(padded)), np.empty((len(padded), len(kept)))
        for first in range(0, count, lanes):
            block = slice(first, first + lanes)
            kernels.indicate(likelihoods, codes, first, self._observed, plan.state_starts)
            block_logs[block] = propagator.add_marginals(likelihoods.ravel(), padded[block], wanted, totals.ravel())
            if len(kept):
                block_rows[block], totals[kept] = totals[kept].T, 0
        logs[rows], by_row[rows] = block_logs[:count], block_rows[:count]
        return np.asarray(totals.sum(axis=1))
