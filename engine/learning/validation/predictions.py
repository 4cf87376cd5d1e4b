"""Predicted probabilities beside what really happened: confusion, log loss, ROC and calibration."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.core.information import code_length, entropy
from engine.learning.validation.folds import Confusion

_DIGITS = 12  # probabilities that differ only by rounding error are ties
_MOST_ROC_POINTS = 500


@dataclass(frozen=True)
class Roc:
    """Each point says yes from its threshold upwards. The first has an infinite one, and so never does."""

    false_alarms: Floats  # the share of the other classes' cases that get a yes
    hits: Floats  # the share of this class's cases that do
    thresholds: Floats
    area: float  # under the whole curve, even where a long one is thinned for drawing


@dataclass(frozen=True)
class Calibration:
    """One entry per band of predicted probability that has cases."""

    predicted: Floats  # the mean prediction in the band
    observed: Floats  # the share of its cases that had the class
    cases: Floats

    @property
    def error(self) -> float:
        """The mean gap between the two, over all cases."""
        return float(np.average(np.abs(self.predicted - self.observed), weights=self.cases))


@dataclass(frozen=True)
class Predictions:
    classes: tuple[str, ...]
    actual: Ints  # per row, its class
    probabilities: Floats  # (rows, classes)
    weights: Floats  # all above 0
    rows: Ints  # their places in the table. The cases of a count row may come up several times
    impossible_cases: float = 0.0  # those that the network ruled out, which were given its overall class shares

    @classmethod
    def joined(cls, parts: Sequence["Predictions"]) -> "Predictions":
        return cls(
            parts[0].classes,
            np.concatenate([part.actual for part in parts]),
            np.concatenate([part.probabilities for part in parts]),
            np.concatenate([part.weights for part in parts]),
            np.concatenate([part.rows for part in parts]),
            sum(part.impossible_cases for part in parts),
        )

    @cached_property
    def answers(self) -> Ints:
        """Per row, the likeliest class."""
        return np.asarray(self.probabilities.round(_DIGITS).argmax(axis=1))

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion.of(self.classes, self.actual, self.answers, self.weights)

    def confusion_at(self, name: str, threshold: float) -> Confusion:
        """Of answering that class whenever its probability reaches the threshold, against all the rest."""
        predicted, occurred = self._one_class(name)
        others = [other for other in self.classes if other != name]
        classes = name, others[0] if len(others) == 1 else f"not {name}"
        return Confusion.of(classes, (~occurred).astype(np.int8), (predicted < threshold).astype(np.int8), self.weights)

    @cached_property
    def chances_of_actual(self) -> Floats:
        return self.probabilities[np.arange(len(self.actual)), self.actual]

    def worst(self, most: int) -> list[int]:
        """The places of the wrong answers that gave the actual class least chance, one for each row of the table."""
        wrong = np.flatnonzero(self.answers != self.actual)
        ranked = wrong[np.lexsort([self.rows[wrong], self.chances_of_actual[wrong]])]
        _, firsts = np.unique(self.rows[ranked], return_index=True)
        return [int(place) for place in ranked[np.sort(firsts)[:most]]]

    @property
    def log_loss(self) -> float:
        """The mean bits of surprise at the actual class. Infinite if one that occurred was called impossible."""
        return float(np.average(code_length(self.chances_of_actual), weights=self.weights))

    @property
    def baseline_log_loss(self) -> float:
        """That of always predicting the classes' overall shares."""
        return float(entropy(self.confusion.counts.sum(axis=1)))

    def roc(self, name: str) -> Roc | None:
        """Of that class against the rest. None unless both occur."""
        predicted, occurred = self._one_class(name)
        if occurred.all() or not occurred.any():
            return None
        levels, places = np.unique(-predicted, return_inverse=True)
        hits, false_alarms = (
            np.concatenate([[0], np.bincount(places, self.weights * side).cumsum()]) for side in (occurred, ~occurred)
        )
        hits, false_alarms = hits / hits[-1], false_alarms / false_alarms[-1]
        area = float(np.diff(false_alarms) @ (hits[1:] + hits[:-1]) / 2)
        shown = np.arange(len(hits))
        if len(shown) > _MOST_ROC_POINTS:  # evenly along the curve, keeping both ends of a long step
            ends = np.searchsorted(hits + false_alarms, np.linspace(0, 2, _MOST_ROC_POINTS // 2))
            shown = np.union1d(ends, np.maximum(ends - 1, 0))
        return Roc(false_alarms[shown], hits[shown], np.concatenate([[np.inf], 0.0 - levels])[shown], area)

    def calibration(self, name: str, band_count: int = 10) -> Calibration:
        """In equally wide bands, each of which includes its upper end."""
        predicted, occurred = self._one_class(name)
        bands = np.searchsorted(np.arange(1, band_count) / band_count, predicted)
        cases, expected, seen = (np.bincount(bands, self.weights * values) for values in (1, predicted, occurred))
        used = cases > 0
        return Calibration(expected[used] / cases[used], seen[used] / cases[used], cases[used].astype(np.float64))

    def _one_class(self, name: str) -> tuple[Floats, Bools]:
        place = self.classes.index(name)
        return self.probabilities[:, place].round(_DIGITS), self.actual == place
