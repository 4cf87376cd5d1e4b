"""Score arcs on the cells that were observed. Filled-in blanks would only echo the arcs that filled them."""

import math
from collections.abc import Generator, Sequence
from functools import partial

import networkx as nx
import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.priors import add_k, estimate
from engine.data.counting import count
from engine.inference.propagation import flat_tables
from engine.inference.solver import fitting_tree
from engine.learning import em
from engine.learning.parameters.fitting import Problem
from engine.learning.progress import relayed
from engine.learning.scores import parameter_cost
from engine.learning.structure.sample import Graph, Sample, family
from engine.learning.structure.settings import MOST_LEARNT_CELLS, Rules, Settings

Toggle = Sequence[tuple[int, int]]  # the (child, parent) places of a graph that one change flips

_MOST_WORK = 2e8  # junction tree cells times rows, over all the graphs that EM scores: about five seconds
_WORK_PER_NODE = 20_000  # what preparing a graph costs, likewise
_MOST_PAIR_PRODUCTS = 5e10  # states squared times rows: about two seconds
_FEWEST_PAIR_ROWS = 5_000  # with fewer it is memory that counts
_SAFE_NATS = 10
_BLOCK_CELLS = 2**22


class ObservedScores:
    """Exact, with the blanks summed out by EM, until its share of work is spent. `completed` gives EM its start."""

    def __init__(self, sample: Sample, completed: Sample, settings: Settings) -> None:
        self._sample, self._completed, self._settings = sample, completed, settings
        self._work_left = _MOST_WORK

    def of_graph(self, graph: Graph) -> Generator[None, None, float | None]:
        """In nats. None if that is too much work, or if the graph is not one that a network can have."""
        if self._work_left < len(graph) * _WORK_PER_NODE:
            return None
        try:
            network = self._sample.network(graph)
        except UserError:
            return None
        self._work_left -= len(graph) * _WORK_PER_NODE
        tree = fitting_tree(network)
        self._work_left -= tree.plan.work_cells * len(self._sample.weights) if tree else math.inf
        if self._work_left < 0:
            return None
        problem = Problem(network, self._sample.seen, add_k(0))
        if not problem.task.inferred:
            return sum(map(self._of_family, problem.counts.values()))
        start = flat_tables(
            table.with_values(estimate(self._completed.counts(family(graph, self._sample.positions[name])), 0.01))
            for name, table in zip(problem.task.inferred, problem.model.tables, strict=True)
        )
        for run in em.scout(problem.step, start, problem.model.leap):
            parameters = run.parameters
            yield None
        log_likelihood, expected = problem.expect(parameters)
        counts = [*problem.counts.values(), *(table.values for table in problem.model.split(expected))]
        # This is BIC itself; for BDeu it is the approximation of Cheeseman and Stutz.
        return log_likelihood + sum(self._of_family(cells) - _log_likelihood(cells) for cells in counts)

    def on_whole_rows(self, graph: Graph, toggle: Toggle) -> float | None:
        """What `toggle` would lose, on just the rows with no blank in the families that it changes."""
        sample, loss = self._sample, 0.0
        pairs = [(family(graph, child), family(toggled(graph, toggle), child)) for child, _ in toggle]
        if max(math.prod(sample.sizes[places].tolist()) for pair in pairs for places in pair) > 16 * MOST_LEARNT_CELLS:
            return None
        weights = sample.weights * (sample.codes[[at for pair in pairs for own in pair for at in own]] >= 0).all(axis=0)
        for pair in pairs:
            before, after = (
                count(list(sample.codes[places]), sample.sizes[places].tolist(), weights) for places in pair
            )
            loss += self._of_family(before) - self._of_family(after)
        return loss if weights.any() else None

    def _of_family(self, counts: Floats) -> float:
        from scipy.special import gammaln  # noqa: PLC0415 - slow to import

        rows = counts.reshape(-1, counts.shape[-1])
        if self._settings.score == "bic":
            return _log_likelihood(rows) - (rows.size - len(rows)) * parameter_cost(self._sample.case_count)
        in_cell, in_row = self._settings.prior_cases / rows.size, self._settings.prior_cases / len(rows)
        of_cells = (gammaln(rows + in_cell) - gammaln(in_cell)).sum()
        return float(of_cells - (gammaln(rows.sum(axis=1) + in_row) - gammaln(in_row)).sum())


def _log_likelihood(counts: Floats) -> float:
    return float(_x_log_x(counts).sum() - _x_log_x(counts.sum(axis=-1)).sum())


def _x_log_x(counts: Floats) -> Floats:
    return np.asarray(counts * np.log(np.maximum(counts, 1e-300)))


def toggled(graph: Graph, toggle: Toggle) -> Graph:
    changed = graph.copy()
    for at in toggle:
        changed[at] = not graph[at]
    return changed


def weighing(
    scores: ObservedScores, graph: Graph, toggles: Sequence[Toggle]
) -> Generator[float, None, tuple[list[float | None], bool]]:
    """The nats that each toggle would lose, and whether all are exact. The closest calls get the exact score first."""
    losses, exact_count = [scores.on_whole_rows(graph, toggle) for toggle in toggles], 0
    base = yield from relayed(scores.of_graph(graph), lambda _: 0.0)
    for number, place in enumerate(np.argsort([abs(loss or 0) for loss in losses], kind="stable")):
        other = yield from relayed(
            scores.of_graph(toggled(graph, toggles[place])), partial(_share, number, len(losses))
        )
        if base is not None and other is not None:
            losses[place], exact_count = base - other, exact_count + 1
    return losses, exact_count == len(toggles)


def _share(number: int, total: int, _: None) -> float:
    return number / total


def pruning(scores: ObservedScores, graph: Graph, rules: Rules) -> Generator[None, None, Graph]:
    """Without the arcs that the observed cells do not pay for. One that the whole rows amply pay for is safe."""
    arcs = [(child, parent) for child, parent in np.argwhere(graph & ~rules.required).tolist()]
    doubted = sorted((loss, at) for at in arcs if (loss := scores.on_whole_rows(graph, [at]) or 0) < _SAFE_NATS)
    best = (yield from scores.of_graph(graph)) if doubted else None
    for _, at in doubted:
        if (
            best is not None
            and (score := (yield from scores.of_graph(toggled(graph, [at])))) is not None
            and score > best
        ):
            graph, best = toggled(graph, [at]), score
    return graph


def with_evident_links(sample: Sample, graph: Graph, rules: Rules) -> Graph:
    """Join the graph's separate parts by the strongest links that pay their way on the rows that show both ends.

    Blanks that are filled in without a link hide it, so where they are many structural EM would never find it.
    """
    if int(sample.sizes.sum()) ** 2 * max(len(sample.weights), _FEWEST_PAIR_ROWS) > _MOST_PAIR_PRODUCTS:
        return graph
    gains, graph = np.triu(_pair_gains(sample), 1), graph.copy()
    parts = nx.utils.UnionFind(range(len(graph)))
    for child, parent in np.argwhere(graph).tolist():
        parts.union(child, parent)
    for pair in np.argwhere(gains > 0)[np.argsort(-gains[gains > 0], kind="stable")].tolist():
        for child, parent in sorted((pair, pair[::-1]), key=lambda arc: graph[arc[0]].sum()):
            if parts[child] != parts[parent] and rules.allows_another(sample, graph, parent, child):
                graph[child, parent] = True
                parts.union(child, parent)
    return graph


def _pair_gains(sample: Sample) -> Floats:
    """BIC's gain for linking each two columns, in nats."""
    owners = np.repeat(np.arange(len(sample.sizes)), sample.sizes)
    starts = np.cumsum(sample.sizes) - sample.sizes
    states = (np.arange(len(owners)) - starts[owners])[:, np.newaxis]
    counts, block = np.zeros((len(owners),) * 2), max(1, _BLOCK_CELLS // len(owners))
    for first in range(0, len(sample.weights), block):
        rows = slice(first, first + block)
        shown = (sample.codes[owners, rows] == states) * np.sqrt(sample.weights[rows])
        counts += shown @ shown.T
    margins = np.add.reduceat(counts, starts, axis=1)
    of_cells = np.add.reduceat(np.add.reduceat(_x_log_x(counts), starts, axis=0), starts, axis=1)
    of_margins = np.add.reduceat(_x_log_x(margins), starts, axis=0)
    gains = of_cells - of_margins - of_margins.T + _x_log_x(np.add.reduceat(margins, starts, axis=0))
    return np.asarray(gains - np.outer(sample.sizes - 1, sample.sizes - 1) * parameter_cost(sample.case_count) - 1e-6)
