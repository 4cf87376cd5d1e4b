"""From a classifier's log-scores, (classes, rows), to beliefs, answers and a test on unseen cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.data.counting import count
from engine.learning.em import finish
from engine.learning.validation.folds import Confusion, cross_validation, stratified_folds

_NEARLY_ONE = 1 - 2**-53
_TIE = 1e-10  # the rounding error of a sum of logs

# Each row's weight for training, and the places of the rows to score -> their log-scores
Scorer = Callable[[Floats, Ints], Floats]


def posteriors(scores: Floats) -> Floats:
    """Each row's scores as shares of their total, and all 0 where that is 0. Only the certain is 0 or 1."""
    top = scores.max(axis=0)
    shares = scores - np.where(top > -np.inf, top, 0)
    np.exp(np.maximum(shares, -700, out=shares), out=shares)
    is_possible = scores > -np.inf
    shares *= is_possible
    shares /= np.maximum(shares.sum(axis=0), 1)
    return np.asarray(np.minimum(shares, np.where(is_possible.sum(axis=0) > 1, _NEARLY_ONE, 1), out=shares))


def leaders(scores: Floats) -> Bools:
    """Which classes have each row's top score: several in a tie, and none if every score is 0."""
    return np.asarray((scores >= scores.max(axis=0) - _TIE) & (scores > -np.inf))


def answers(scores: Floats, class_cases: Floats) -> tuple[Ints, Bools]:
    """One class for every row, and whether it was only the commonest of those that the scores cannot tell apart."""
    leading = leaders(scores)
    order = np.argsort(-class_cases, kind="stable")
    return order[leading[order].argmax(axis=0)], leading.sum(axis=0) != 1


@dataclass(frozen=True)
class Validation:
    confusion: Confusion
    fold_count: int
    undecided: float  # cases that were a tie, or scored 0 for every class


def validate(
    score: Scorer, classes: Sequence[str], labels: Ints, weights: Floats, fold_count: int = 10, seed: int = 0
) -> Validation:
    folds = stratified_folds(labels, weights, fold_count, seed)
    undecided = []

    def classify(training: Floats, rows: Ints) -> Ints:
        chosen, is_undecided = answers(score(training, rows), count([labels], [len(classes)], training))
        undecided.append(float((weights - training)[rows] @ is_undecided))
        return chosen

    return Validation(finish(cross_validation(classify, classes, labels, folds)), len(folds), sum(undecided))
