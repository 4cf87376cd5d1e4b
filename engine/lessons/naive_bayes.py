"""Naive Bayes: one small model per feature and class. A blank is left out, in learning and in classifying."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.core.arrays import Floats, Ints, normalised
from engine.core.factor import Factor
from engine.core.priors import Prior, add_k, current_tables, estimate
from engine.core.variable import Variable
from engine.data.counting import count
from engine.inference.propagation import log
from engine.lessons.examples import Cells, Examples, FeatureCells
from engine.lessons.feature_kernels import add_log_densities, add_looked_up, class_moments


@dataclass(frozen=True)
class Estimation:
    """How probabilities come from counts. The classes' own shares are never smoothed."""

    smoothing: Literal["none", "add-one", "m-estimate"] = "none"
    m: float = 2.0
    p_is_overall: bool = False  # the m-estimate's guess: each value's share over all classes, not an equal one
    n_minus_one: bool = False  # variances as most textbooks estimate them, not by maximum likelihood

    @property
    def prior(self) -> Prior:
        return current_tables(self.m) if self.smoothing == "m-estimate" else add_k(self.smoothing == "add-one")


@dataclass(frozen=True)
class Categorical:
    table: Factor  # (classes, states)
    counts: Floats
    imagined: Floats

    def add_scores(self, scores: Floats, cells: FeatureCells) -> None:
        add_looked_up(scores, cells, log(self.table.values))


@dataclass(frozen=True)
class Gaussian:
    name: str
    target: Variable
    cases: Floats  # per class, as are the next two
    means: Floats
    variances: Floats
    guessed: tuple[str, ...] = ()  # the classes whose own numbers give no spread

    @property
    def spreads(self) -> Floats:
        return np.sqrt(self.variances)

    def add_scores(self, scores: Floats, cells: FeatureCells) -> None:
        add_log_densities(scores, cells, self.means, self.variances)

    def curves(self) -> tuple[Floats, Floats]:
        """Numbers that trace every class's bell, and the densities there, (classes, numbers)."""
        along = np.unique(self.means[:, None] + self.spreads[:, None] * np.linspace(-3.6, 3.6, 49))
        scores = np.zeros((len(self.means), len(along)))
        self.add_scores(scores, along)
        return along, np.exp(scores)


Feature = Categorical | Gaussian


@dataclass(frozen=True)
class NaiveBayes:
    target: Variable
    class_cases: Floats
    features: Mapping[str, Feature]

    @property
    def prior(self) -> Floats:
        return normalised(self.class_cases)

    def scores(self, cells: Cells, row_count: int) -> Floats:
        """log P(class) + Σ log P(cell | class), as (classes, rows). Features that `cells` lacks are blank."""
        scores = np.repeat(log(self.prior)[:, None], row_count, axis=1)
        for name, column in cells.items():
            self.features[name].add_scores(scores, column)
        return scores

    def feature_scores(self, name: str, column: FeatureCells) -> Floats:
        """One feature's term of `scores`."""
        scores = np.zeros((self.target.size, len(column)))
        self.features[name].add_scores(scores, column)
        return scores


def fit(examples: Examples, estimation: Estimation, weights: Floats | None = None) -> NaiveBayes:
    """`weights` replaces the examples' own, as for a training fold."""
    weights = examples.weights if weights is None else weights
    target, labels = examples.target, examples.labels.astype(np.int64)
    features: dict[str, Feature] = {}
    for name, column in examples.cells.items():
        if variable := examples.variables.get(name):
            counts = count([labels, column], (target.size, variable.size), weights)
            features[name] = _categorical((target, variable), counts, estimation)
        else:
            features[name] = _gaussian(name, target, column, labels, weights, estimation)
    return NaiveBayes(target, count([labels], [target.size], weights), features)


def _categorical(variables: tuple[Variable, Variable], counts: Floats, estimation: Estimation) -> Categorical:
    guess = Factor.uniform(variables)
    if estimation.p_is_overall and estimation.smoothing == "m-estimate":
        guess = guess.with_values(np.broadcast_to(normalised(counts.sum(axis=0)), counts.shape))
    imagined = estimation.prior(guess)
    return Categorical(guess.with_values(estimate(counts, imagined)), counts, imagined)


def _gaussian(
    name: str, target: Variable, numbers: Floats, labels: Ints, weights: Floats, estimation: Estimation
) -> Gaussian:
    cases, means, squares = class_moments(numbers, labels, weights, target.size)
    divisors = cases - estimation.n_minus_one
    has_spread = (squares > 1e-280) & (divisors > 0)
    variances = squares / np.where(has_spread, divisors, 1)
    if has_spread.all():
        return Gaussian(name, target, cases, means, variances)
    # A bell of no width would overrule every other feature. It gets the width of the column's rounding instead,
    # and a class with no numbers at all gets the bell of all classes together.
    gaps = np.diff(np.unique(numbers[(weights > 0) & (labels >= 0) & ~np.isnan(numbers)]))
    rounding = max(float(np.median(gaps)) ** 2 / 12, 1e-280) if len(gaps) else 1.0
    shares = normalised(cases)
    centre = means[cases.argmax()] + shares @ (means - means[cases.argmax()])
    overall = max(shares @ (variances + (means - centre) ** 2 * (cases > 0)), rounding)
    variances = np.where(has_spread, variances, np.where(cases > 0, rounding, overall))
    guessed = tuple(state for state, is_known in zip(target.states, has_spread, strict=True) if not is_known)
    return Gaussian(name, target, cases, np.where(cases > 0, means, centre), variances, guessed)
