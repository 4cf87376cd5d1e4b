"""Plain EM, one half-step at a time, with the working on show."""

import math
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.factor import Factor
from engine.data.dataset import MISSING
from engine.learning.parameters.fitting import Fit, Problem
from engine.learning.parameters.starts import Start, made_up_cases, starting_points

MOST_ITERATIONS = 2_000
_SETTLED = 1e-8  # the most that a probability moves in an iteration once EM has arrived
_MOST_WAYS = 100_000  # to fill one row's gaps, that are worked out
_WAYS_LISTED = 4


@dataclass(frozen=True)
class Line:
    """One way to fill the gaps of one row."""

    states: tuple[str, ...] | None  # per column; None stands for all the ways that are not listed
    expected_count: float


@dataclass(frozen=True)
class AugmentedRow:
    states: tuple[str | None, ...]  # per column, with None for a gap
    count: float
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Entry:
    """One probability, with the counts that the M step makes it from. Each pair is for its cell, then its row."""

    label: str
    value: float
    before: float | None  # just after an M step, what it was
    counts: tuple[float, float] | None  # from the latest E step
    imagined: tuple[float, float]
    is_fitted: bool = False  # its value follows from noisy parameters, and is not that share of the counts


@dataclass(frozen=True)
class Moment:
    """The start, or the end of an E step or an M step."""

    problem: Problem
    parameters: Floats
    log_likelihoods: tuple[float, ...] = ()  # of the start, and after each M step before the latest
    earlier: Floats | None = None  # the parameters before the latest M step
    is_after_e: bool = False
    made_up: Mapping[str, Ints] | None = None  # the cases that the first tables came from

    @classmethod
    def first(cls, problem: Problem, start: Start, seed: int = 0) -> "Moment":
        made_up = made_up_cases(problem.model, np.random.default_rng(seed)) if start == "made_up" else None
        return cls(problem, starting_points(problem.model, start, 1, seed)[0], made_up=made_up)

    @property
    def iteration(self) -> int:
        """How many M steps are done."""
        return len(self.log_likelihoods)

    @cached_property
    def _expectation(self) -> tuple[float, Floats]:
        return self.problem.expect(self.parameters)

    @property
    def curve(self) -> tuple[float, ...]:
        return *self.log_likelihoods, self._expectation[0]

    @property
    def is_settled(self) -> bool:
        return self.earlier is not None and float(np.abs(self.parameters - self.earlier).max()) < _SETTLED

    @cached_property
    def fit(self) -> Fit:
        return replace(self.problem.fit_at(self.parameters), iterations=self.iteration)

    def next(self) -> "Moment":
        return self.iterated() if self.is_after_e else replace(self, is_after_e=True)

    def iterated(self) -> "Moment":
        """At the end of the next M step."""
        following = self.problem.model.maximise(self._expectation[1], self.parameters)
        return Moment(self.problem, following, self.curve, self.parameters)

    def playing(self, iterations: int = MOST_ITERATIONS) -> Generator["Moment", None, "Moment"]:
        moment = self
        for _ in range(iterations):
            moment = moment.iterated()
            yield moment
            if moment.is_settled:
                break
        return moment

    @cached_property
    def source(self) -> "Moment":
        """The moment whose tables the latest E step used."""
        if self.is_after_e or self.earlier is None:
            return self
        return Moment(self.problem, self.earlier, self.log_likelihoods[:-1], is_after_e=True)

    @property
    def is_start(self) -> bool:
        return self.earlier is None and not self.is_after_e

    @property
    def learnt_names(self) -> tuple[str, ...]:
        return tuple(name for name in self.problem.network.names if name in self.fit.cases)

    def entries(self, names: Sequence[str], most: int) -> list[Entry]:
        """The first of these tables' probabilities. Each row's last follows from the others, and is left out."""
        return list(islice(chain.from_iterable(map(self._entries, names)), most))

    def _entries(self, name: str) -> Iterator[Entry]:
        table = self._table(name)
        before = None if self.source is self else self.source._table(name).rows
        counts = self._expected_counts[name].reshape(table.rows.shape)
        imagined = self._known_before[name].reshape(table.rows.shape)
        for row, place in np.ndindex(len(table.rows), table.node.size - 1):
            given = f" | {table.row_label(row)}" if table.parents else ""
            yield Entry(
                f"P({name} = {table.node.states[place]}{given})",
                float(table.rows[row, place]),
                None if before is None else float(before[row, place]),
                None if self.is_start else (float(counts[row, place]), float(counts[row].sum())),
                (float(imagined[row, place]), float(imagined[row].sum())),
                is_fitted=name in self.fit.counted,
            )

    def _table(self, name: str) -> Factor:
        """Parameters that are fitted to this moment's expected cases would be an M step ahead."""
        if name in self.fit.counted and name in self.problem.task.inferred:
            return self.problem.model.split(self.parameters)[self.problem.task.inferred.index(name)]
        return self.fit.network.factor(name)

    @cached_property
    def _expected_counts(self) -> dict[str, Floats]:
        """Per table, from the latest E step."""
        inferred = self.problem.model.split(self.source._expectation[1])
        return {**self.problem.counts, **{table.node.name: table.values for table in inferred}}

    @cached_property
    def _known_before(self) -> dict[str, Floats]:
        return self.problem.known_before(self.source.parameters)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Of the augmented table: the nodes that bear on the gaps, with the hidden ones last."""
        model, places = self.problem.model, self.problem.network.positions
        return tuple(sorted(model.part.names, key=lambda name: (name not in model.codes, places[name])))

    def augmented(self, most_rows: int = 12) -> tuple[list[AugmentedRow], int]:
        """The most common distinct rows with gaps, as the latest E step shared them out; and how many there are."""
        model = self.problem.model
        blank = np.full(len(model.weights), MISSING)
        codes = np.stack([model.codes.get(name, blank) for name in self.columns])
        gappy = np.flatnonzero((codes < 0).any(axis=0))
        chosen = gappy[np.argsort(-model.weights[gappy], kind="stable")[:most_rows]]
        chosen = chosen[np.lexsort(codes[::-1, chosen])]
        return [self._augmented_row(row, codes[:, row].tolist()) for row in chosen.tolist()], len(gappy)

    def _augmented_row(self, row: int, codes: list[int]) -> AugmentedRow:
        model = self.problem.model
        variables, count = [model.part.variable(name) for name in self.columns], float(model.weights[row])
        known = tuple(v.states[code] if code >= 0 else None for v, code in zip(variables, codes, strict=True))
        if self.is_start:
            guess = self.made_up and tuple(v.states[self.made_up[v.name][row]] for v in variables)
            return AugmentedRow(known, count, (Line(guess, count),) if guess else ())
        gaps = [variable for variable, code in zip(variables, codes, strict=True) if code < 0]
        if math.prod(gap.size for gap in gaps) > _MOST_WAYS or len(gaps) > 30:
            return AugmentedRow(known, count, (Line(None, count),))
        ways = np.indices([gap.size for gap in gaps]).reshape(len(gaps), -1)
        cells = dict(zip(self.columns, codes, strict=True)) | {g.name: w for g, w in zip(gaps, ways, strict=True)}
        shares = np.ones(ways.shape[1])
        for table in model.split(self.source.parameters):
            shares *= table.values[tuple(cells[name] for name in table.names)]
            shares /= shares.sum()  # at every step, so that a long product cannot underflow
        listed = np.sort(np.argsort(-shares, kind="stable")[:_WAYS_LISTED])
        lines = []
        for way in listed:
            filled = {gap.name: gap.states[ways[place, way]] for place, gap in enumerate(gaps)}
            states = tuple(state or filled[name] for name, state in zip(self.columns, known, strict=True))
            lines.append(Line(states, count * float(shares[way])))
        if len(listed) < len(shares):
            lines.append(Line(None, count * float(np.delete(shares, listed).sum())))
        return AugmentedRow(known, count, tuple(lines))
