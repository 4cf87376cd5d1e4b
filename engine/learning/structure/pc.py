"""PC-stable (Colombo and Maathuis, 2014): unlink the pairs that some set of other columns makes independent."""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice

import numpy as np

from engine.core.arrays import Floats
from engine.learning.structure.duplicates import settles
from engine.learning.structure.equivalence import Pattern
from engine.learning.structure.sample import Graph, Sample, family
from engine.learning.structure.settings import MOST_LEARNT_CELLS, Rules

_DEEPEST = 4  # columns held fixed in one test
_MOST_SETS = 100  # per pair, end and depth: the strongest neighbours come first, and a hub's sets are countless
_CASES_PER_FREEDOM = 5  # with fewer, a test has too little power for its verdict to mean independence


@dataclass(frozen=True)
class Independence:
    """A G² test."""

    statistic: float
    freedom: int
    case_count: float

    @property
    def p_value(self) -> float:
        from scipy.special import chdtrc  # noqa: PLC0415 - slow to import

        return float(chdtrc(self.freedom, self.statistic)) if self.freedom else 1.0


def independence(counts: Floats) -> Independence:
    """Of the last two axes given the others. States that never occur in a stratum add no degrees of freedom."""
    cells = counts.reshape(-1, *counts.shape[-2:])
    rows, columns = cells.sum(axis=2), cells.sum(axis=1)
    totals = rows.sum(axis=1)
    statistic = 2 * (_x_log_x(cells) + _x_log_x(totals) - _x_log_x(rows) - _x_log_x(columns))
    freedom = (((rows > 0).sum(axis=1) - 1) * ((columns > 0).sum(axis=1) - 1))[totals > 0].sum()
    return Independence(max(statistic, 0.0), int(freedom), float(totals.sum()))


def _x_log_x(counts: Floats) -> float:
    positive = counts[counts > 0]
    return float((positive * np.log(positive)).sum())


class _Tests:
    """Each test uses the rows that are whole in its own columns."""

    def __init__(self, sample: Sample, rules: Rules, significance: float) -> None:
        self._sample, self._significance = sample, significance
        self._linkable = self.links = links = rules.allowed | rules.allowed.T
        self._settles = np.zeros(links.shape, dtype=np.bool_)  # [a, b]: b follows from a, as a copy or a grouping does
        self.strengths = np.zeros(links.shape)  # each pair's G² with nothing held fixed
        self._p_value = cache(self._tested)

    def p_values(self, first: int, second: int, depth: int) -> Iterator[tuple[float, tuple[int, ...]]]:
        """For sets of that many neighbours of either end, each with the set."""
        strengths = np.minimum(self.strengths[first], self.strengths[second])
        for end in (first, second):
            others = [node for node in np.flatnonzero(self.links[end]).tolist() if node not in (first, second)]
            for given in islice(combinations(sorted(others, key=lambda node: -strengths[node]), depth), _MOST_SETS):
                if not (self._is_void(first, second, given) or self._is_void(second, first, given)):
                    yield self._p_value(*sorted(given), first, second), given

    def _is_void(self, end: int, other: int, given: tuple[int, ...]) -> bool:
        """Holding fixed a column that settles `end` proves nothing, unless that column explains `other` better.

        Of two copies, the one that is seen more often keeps the links, or else the first.
        """
        for source in (node for node in given if self._settles[node, end]):
            if not self._linkable[source, other]:
                return True
            if self._settles[end, source]:
                if self._rank(end) < self._rank(source):
                    return True
            elif self._p_value(*sorted({*given, end} - {source}), *sorted((source, other))) > self._significance:
                return True
        return False

    def _rank(self, node: int) -> tuple[float, int]:
        return -float(self._sample.counts([node]).sum()), node

    def _tested(self, *places: int) -> float:
        is_conditional = len(places) > 2
        if is_conditional and math.prod(self._sample.sizes[list(places)].tolist()) > MOST_LEARNT_CELLS:
            return 0.0
        test = independence(counts := self._sample.counts(places))
        if not is_conditional:
            self._settles[places], self._settles[places[::-1]] = settles(counts), settles(counts.T)
            self.strengths[places] = self.strengths[places[::-1]] = test.statistic
        return 0.0 if is_conditional and test.case_count < _CASES_PER_FREEDOM * test.freedom else test.p_value


def testing(sample: Sample, rules: Rules, significance: float) -> Generator[float, None, Graph]:
    tests = _Tests(sample, rules, significance)
    for depth in range(_DEEPEST + 1):
        pairs = np.argwhere(np.triu(tests.links & ~(rules.required | rules.required.T))).tolist()
        links = tests.links.copy()  # neighbours stay as they were for a whole depth, which is what makes it stable
        for number, (first, second) in enumerate(pairs):
            if any(p_value > significance for p_value, _ in tests.p_values(first, second, depth)):
                links[first, second] = links[second, first] = False
            yield (depth + number / len(pairs)) / (_DEEPEST + 2)
        tests.links = links
    pattern = Pattern(tests.links)
    pattern.obey(rules)
    colliders = yield from _colliders(tests, pattern, significance)
    for _, first, middle, second in sorted(colliders, reverse=True):
        if not (pattern.reaches(middle, first) or pattern.reaches(middle, second)):
            pattern.direct(first, middle)
            pattern.direct(second, middle)
    pattern.propagate(range(len(links)))
    return _within_limits(pattern.completed(tests.links) & rules.allowed, sample, rules, tests.strengths)


def _colliders(
    tests: _Tests, pattern: Pattern, significance: float
) -> Generator[float, None, Sequence[tuple[float, int, int, int]]]:
    """A shared neighbour is a collider if the set that best separates its ends leaves it out (Ramsey, 2016)."""
    near = pattern.neighbours
    pairs = sorted({pair for nodes in near for pair in combinations(sorted(nodes), 2) if pair[1] not in near[pair[0]]})
    colliders = []
    for number, (first, second) in enumerate(pairs):
        trials = (trial for depth in range(_DEEPEST) for trial in tests.p_values(first, second, depth))
        p_value, given = max(trials, key=lambda trial: trial[0])
        if p_value > significance:
            colliders += [(p_value, first, middle, second) for middle in near[first] & near[second] - set(given)]
        yield (_DEEPEST + 1 + number / len(pairs)) / (_DEEPEST + 2)
    return colliders


def _within_limits(graph: Graph, sample: Sample, rules: Rules, strengths: Floats) -> Graph:
    """A node with too many parents loses the weakest."""
    for child, parents in enumerate(graph):
        for parent in sorted(np.flatnonzero(parents & ~rules.required[child]), key=strengths[child].__getitem__):
            cells = math.prod(sample.sizes[family(graph, child)].tolist())
            parents[parent] = parents.sum() <= rules.parent_limit and cells <= rules.cell_limit
    return graph
