"""Bayes' rule over a few hypotheses: prior × likelihood, rescaled to add up to 1."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats, Ints, normalised
from engine.core.errors import ImpossibleEvidence, TooLarge, UserError
from engine.core.factor import Factor
from engine.core.network import Network
from engine.core.numerals import cell_text, remainder
from engine.core.phrases import quoted
from engine.core.variable import Variable
from engine.data.categories import Categories
from engine.data.counting import count
from engine.inference.propagation import log
from engine.lessons.class_scores import leaders, posteriors
from engine.lessons.entries import ROUNDING, Entry, read_distribution, read_names
from engine.model.document import Document

MOST_HYPOTHESES = 200
MOST_OUTCOMES = 50
_TINY = 1e-305  # stands for whatever is possible but too small for a float


def from_log(logs: Floats) -> Floats:
    """Only what is impossible comes out as 0."""
    return np.where(logs > -np.inf, np.maximum(np.exp(logs), _TINY), 0)


@dataclass(frozen=True, eq=False)
class Update:
    """What some data do to the hypotheses. Every array has one entry per hypothesis."""

    names: tuple[str, ...]
    prior: Floats
    log_likelihood: Floats

    def __post_init__(self) -> None:
        if self.log_scores.max() == -np.inf:
            raise ImpossibleEvidence(
                "What was observed cannot happen: every hypothesis has a prior of 0 or gives it no chance. "
                "Change what was observed, or move a probability away from 0 and 1."
            )

    @property
    def log_scores(self) -> Floats:
        return log(self.prior) + self.log_likelihood

    @property
    def likelihood(self) -> Floats:
        return from_log(self.log_likelihood)

    @property
    def scores(self) -> Floats:
        return from_log(self.log_scores)

    @property
    def log_evidence(self) -> float:
        return float(np.logaddexp.reduce(self.log_scores))

    @property
    def posterior(self) -> Floats:
        return posteriors(self.log_scores)

    @property
    def map_names(self) -> list[str]:
        return [self.names[place] for place in np.flatnonzero(leaders(self.log_scores))]

    @property
    def ml_names(self) -> list[str]:
        return [self.names[place] for place in np.flatnonzero(leaders(self.log_likelihood))]


@dataclass(frozen=True, eq=False)
class Problem:
    """Hypotheses, and the chance of each outcome under each. Outcomes are independent given the hypothesis."""

    names: tuple[str, ...]
    prior: Floats
    chances: Floats  # (hypotheses, outcomes)

    def update(self, observed: Sequence[int] | Ints) -> Update:
        return Update(self.names, self.prior, log(self.chances[:, observed]).sum(axis=1))

    def history(self, observed: Sequence[int] | Ints) -> Floats:
        """The posterior before any outcome and after each, shape (outcomes seen + 1, hypotheses)."""
        self.update(observed)  # refuses what is impossible
        return posteriors(log(np.column_stack([self.prior, self.chances[:, observed]])).cumsum(axis=1)).T

    def expected_counts(self, people: int) -> Floats:
        """So many people by hypothesis and outcome."""
        return np.asarray(people * self.prior[:, None] * self.chances)

    def head_counts(self, people: int) -> Ints:
        """`expected_counts`, rounded so that the totals stay right."""
        groups = _whole(people * self.prior)
        return np.array([_whole(size * row) for size, row in zip(groups, self.chances, strict=True)])


def _whole(amounts: Floats) -> Ints:
    return np.asarray(np.diff(np.rint(amounts.cumsum()), prepend=0), dtype=np.int64)


def two_way(names: tuple[str, str], prior: float, chance_if_so: float, chance_if_not: float) -> Problem:
    """A hypothesis and its opposite. Outcome 0 is the sign whose chances are given, and outcome 1 its absence."""
    rows = np.array([[value, remainder([value])] for value in (prior, chance_if_so, chance_if_not)])
    return Problem(names, rows[0], rows[1:])


def in_turn(tests: Sequence[Problem]) -> Problem:
    """Several `two_way` tests of one hypothesis. Test t has the outcomes 2t and 2t + 1."""
    return Problem(tests[0].names, tests[0].prior, np.hstack([test.chances for test in tests]))


def tests_network(problem: Problem, observed: Sequence[int] | Ints, results: tuple[str, str]) -> Document:
    """A node for the hypothesis, and a child for each outcome observed of the tests `in_turn`, with that finding."""
    cause = Variable("Condition", problem.names)
    tables, findings = [Factor((cause,), problem.prior)], {}
    for number, outcome in enumerate(observed, 1):
        test, result = divmod(int(outcome), 2)
        node = Variable("Test" if len(observed) == 1 else f"Test {number}", results)
        tables.append(Factor((cause, node), problem.chances[:, 2 * test : 2 * test + 2]))
        findings[node.name] = results[result]
    return Document(Network(tuple(tables)), title="Bayes' rule for a lab test", findings=findings)


def chance_otherwise(prior: float, chance_if_so: float, chance_overall: float) -> float:
    """P(sign | not hypothesis), from P(hypothesis), P(sign | hypothesis) and P(sign)."""
    least = prior * chance_if_so
    most = least + 1 - prior
    if not least * (1 - 1e-9) <= chance_overall <= most * (1 + 1e-9):
        raise UserError(
            f"These three numbers contradict each other. With the other two as they are, the overall chance must lie "
            f"between {cell_text(least)} and {cell_text(most)}, not at {cell_text(chance_overall)}."
        )
    if prior == 1 or math.isclose(chance_overall, least):
        return 0.0
    return 1.0 if math.isclose(chance_overall, most) else (chance_overall - least) / (1 - prior)


@dataclass(frozen=True, eq=False)
class Counted:
    """Bayes' rule with every number counted in two columns of a table. Rows that lack either are left out."""

    names: tuple[str, ...]
    counts: Floats  # (hypotheses, outcomes)

    @classmethod
    def of(cls, table: Categories, hypothesis: str, outcome: str) -> "Counted":
        rows, columns = table.variable(hypothesis), table.variable(outcome)
        if rows.size > MOST_HYPOTHESES:
            raise TooLarge(
                f"{quoted(hypothesis)} has {rows.size:,} different values, and there is room for {MOST_HYPOTHESES} "
                "hypotheses. Choose another column."
            )
        counts = count([table.codes[hypothesis], table.codes[outcome]], [rows.size, columns.size], table.weights)
        if not counts.any():
            raise UserError(f"No case has both {quoted(hypothesis)} and {quoted(outcome)}. Choose other columns.")
        return cls(rows.states, counts)

    @property
    def problem(self) -> Problem:
        return Problem(self.names, normalised(self.counts.sum(axis=1)), normalised(self.counts, 0))


def read_problem(rows: Sequence[Sequence[str]], outcomes: Sequence[str]) -> Problem:
    """From typed rows: a name, a prior, and a chance per outcome. Outcomes that are not listed take any rest."""
    names = read_names([row[0] for row in rows], "hypothesis", MOST_HYPOTHESES)
    named_rows = list(zip(map(quoted, names), rows, strict=True))
    prior = read_distribution([Entry(row[1], f"for the prior of {name}") for name, row in named_rows], "priors")
    return Problem(names, prior, np.array([_read_chances(name, row[2:], outcomes) for name, row in named_rows]))


def _read_chances(name: str, cells: Sequence[str], outcomes: Sequence[str]) -> list[float]:
    entries = [Entry(cell, f"for {quoted(head)} under {name}") for cell, head in zip(cells, outcomes, strict=True)]
    may_take_rest = len(cells) > 1 and list(cells).count("") == 1
    given = [0.0 if may_take_rest and not entry.text else entry.probability() for entry in entries]
    if sum(given) > 1 + ROUNDING:
        raise UserError(f"The chances under {name} add up to {sum(given):.4g}. Lower them to a total of 1 or less.")
    return [value if cell else max(remainder(given), 0) for cell, value in zip(cells, given, strict=True)]


@dataclass(frozen=True, eq=False)
class TwoBells:
    """Two classes, each with a Gaussian likelihood for one measurement."""

    names: tuple[str, str]
    first_prior: float
    means: tuple[float, float]
    spreads: tuple[float, float]  # standard deviations

    @property
    def prior(self) -> Floats:
        return np.array([self.first_prior, remainder([self.first_prior])])

    def log_densities(self, x: ArrayLike) -> Floats:
        """With a last axis for the classes."""
        spreads = np.array(self.spreads)
        distances = (np.asarray(x, dtype=np.float64)[..., None] - self.means) / spreads
        return np.asarray(-(distances**2) / 2 - np.log(spreads * math.sqrt(math.tau)))

    def update(self, x: float) -> Update:
        return Update(self.names, self.prior, self.log_densities(x))

    def curves(self, low: float, high: float) -> tuple[Floats, Floats, Floats]:
        """Points to draw, and at each the densities and the posterior."""
        bells = np.linspace(-4, 4, 81)[:, None] * self.spreads + self.means
        x = np.unique(np.concatenate([np.linspace(low, high, 241), bells.ravel()]).clip(low, high))
        logs = self.log_densities(x)
        return x, np.exp(logs), posteriors((logs + log(self.prior)).T).T

    def boundaries(self) -> list[float]:
        """Where the MAP class changes: the roots of a quadratic, so unequal spreads can give two."""
        if self.first_prior in (0, 1):
            return []
        (first, second), gap = self.spreads, self.means[1] - self.means[0]
        # The log odds of the first class are a·u² + b·u + c, at a distance u from its mean.
        a, b = (1 / second**2 - 1 / first**2) / 2, -gap / second**2
        c = gap**2 / (2 * second**2) + math.log(self.prior[0]) + math.log(second / (self.prior[1] * first))
        discriminant = b * b - 4 * a * c
        if discriminant <= 0:
            return []
        half_sum = -(b + math.copysign(math.sqrt(discriminant), b)) / 2  # this form loses no digits
        return sorted(self.means[0] + root for root in [c / half_sum, *([half_sum / a] if a else [])])
