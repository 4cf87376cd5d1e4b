"""One propagation, for one query or a block of cases.

The fast pass multiplies plain probabilities and never rescales. Every factor is at most 1, so whatever underflows is
below 1e-300 in absolute terms, and harmless while P(findings) is far above that. When it is not, the same kernel runs
again on logarithms.
"""

import math
from collections.abc import Iterable

import numpy as np

from engine.core.arrays import Bools, Floats, frozen
from engine.core.factor import Factor
from engine.inference import kernels
from engine.inference.kernels import LOAD, LOG_MAX, LOG_SUM, SAFE_PROBABILITY, SUM
from engine.inference.layout import Layout
from engine.inference.plan import Plan
from engine.inference.zero_cells import without_zeros

_ONE_CASE, _NOTHING = np.ones(1), np.empty(0)


def flat_tables(factors: Iterable[Factor]) -> Floats:
    return np.concatenate([np.empty(0), *(factor.values.ravel() for factor in factors)])


def log(values: Floats) -> Floats:
    """The logarithm, with -inf for 0 and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(values)


class Propagator:
    """A plan with its numbers. Threads may share it.

    `likelihoods` is flat, (states, lanes), and all 0 for a variable with no finding.
    `wanted` comes from `Plan.wanting`, and `totals` is flat too: (states or table cells, lanes).
    """

    def __init__(self, plan: Plan, tables: Floats) -> None:
        self.plan, self._tables = plan, np.array(tables)
        layout, cells = plan.layout, np.empty(plan.layout.cell_count)
        self._inward_only = frozen(np.zeros(len(layout.links)), np.bool_)
        _, scratch = _run(
            layout, cells, self._tables, self._no_findings(), _ONE_CASE, self._inward_only, _NOTHING, LOAD
        )
        kernels.condition(layout.nodes, layout.links, layout.offsets, cells, scratch[: layout.separator_cells], SUM)
        self._stored = layout, cells

    @property
    def cell_count(self) -> int:
        """Of those that a query reads."""
        return self._stored[0].cell_count

    @property
    def dense_cells(self) -> Floats | None:
        """As the plan lays them out, unless zeros have been dropped."""
        layout, cells = self._stored
        return cells if layout is self.plan.layout else None

    def drop_zeros(self) -> None:
        """Spend the time of a few queries on making the later ones quicker. Only their last digit can differ."""
        layout, cells = self._stored
        if layout is self.plan.layout:
            wanted, totals = self.plan.wanting(layout.nodes["up"].tolist()), _NOTHING
            _, scratch = _run(layout, cells, _NOTHING, self._no_findings(), _ONE_CASE, wanted, totals, SUM)
            self._stored = without_zeros(layout, cells, scratch[layout.separator_cells :] > 0)

    def answer(self, likelihoods: Floats, wanted: Bools | None = None, totals: Floats = _NOTHING) -> float:
        """`add_marginals` for one case. With nothing wanted, it takes only the inward pass."""
        wanted = self._inward_only if wanted is None else wanted
        probability, _ = _run(*self._stored, _NOTHING, likelihoods, _ONE_CASE, wanted, totals, SUM)
        if probability > SAFE_PROBABILITY:
            return math.log(probability)
        return float(self._in_logarithms(likelihoods, _ONE_CASE, wanted, totals)[0])

    def add_marginals(self, likelihoods: Floats, weights: Floats, wanted: Bools, totals: Floats) -> Floats:
        """Add each lane's posteriors, times its weight, into `totals`. Returns log P(findings) per lane.

        A lane with impossible findings adds nothing.
        """
        least, scratch = _run(*self._stored, _NOTHING, likelihoods, weights, wanted, totals, SUM)
        if least > SAFE_PROBABILITY:
            return np.log(scratch[: len(weights)])
        return self._in_logarithms(likelihoods, weights, wanted, totals)

    def maximised(self, likelihoods: Floats) -> Floats:
        """Cliques in which each cell holds the log-probability of the best way to go on below it."""
        layout, cells = self.plan.layout, np.empty(self.plan.layout.cell_count)
        _run(layout, cells, log(self._tables), log(likelihoods), _ONE_CASE, self._inward_only, _NOTHING, LOG_MAX)
        return cells

    def _in_logarithms(self, likelihoods: Floats, weights: Floats, wanted: Bools, totals: Floats) -> Floats:
        tables, log_totals = log(self._tables).repeat(len(weights)), np.full(len(totals), -np.inf)
        _, scratch = _run(
            self.plan.layout, _NOTHING, tables, log(likelihoods), log(weights), wanted, log_totals, LOG_SUM
        )
        totals += np.exp(log_totals)
        return scratch[: len(weights)].copy()

    def _no_findings(self) -> Floats:
        return np.zeros(self.plan.state_starts[-1])


def _run(
    layout: Layout,
    cells: Floats,
    tables: Floats,
    likelihoods: Floats,
    weights: Floats,
    wanted: Bools,
    totals: Floats,
    mode: int,
) -> tuple[float, Floats]:
    scratch = np.empty((2 * layout.separator_cells + layout.widest_block) * len(weights))
    least = kernels.propagate(
        layout.nodes,
        layout.links,
        layout.offsets,
        cells,
        tables,
        likelihoods,
        weights,
        wanted,
        totals,
        scratch,
        np.empty(len(wanted), np.bool_),
        layout.separator_cells,
        mode,
    )
    return least, scratch
