"""A table's numeric columns as weighted points, for clustering."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core.arrays import Digested, Floats
from engine.core.errors import UserError
from engine.core.phrases import counted, named, quoted
from engine.core.typed_numbers import mark_among
from engine.data.column_kinds import Kind, kinds_in
from engine.data.dataset import Dataset
from engine.data.discretisation import histogram
from engine.lessons.entries import Entry

LARGEST_NUMBER = 1e100  # squares, and products of squares, must stay finite
_TIGHTEST_PART = 20


@dataclass(frozen=True, eq=False)
class Points(Digested):
    names: tuple[str, ...]
    values: Floats  # (points, columns); no two rows are equal
    weights: Floats
    skipped_rows: int = 0  # for lack of a number

    def _content(self) -> Iterable[object]:
        return self.names, self.values, self.weights

    @classmethod
    def of(cls, names: Sequence[str], values: Floats, weights: Floats) -> "Points":
        """The distinct rows of `values` that have no blank."""
        is_whole = ~np.isnan(values).any(axis=1)
        used = is_whole & (weights > 0)
        if not used.any():
            raise UserError(f"No row has a number for {named(names)}. Choose other columns.")
        distinct, groups = np.unique(values[used], axis=0, return_inverse=True)
        for name, column in zip(names, distinct.T, strict=True):
            check_magnitude(name, column)
            if np.ptp(column) == 0:
                raise UserError(f"{quoted(name)} is the same in every row, so it has no clusters. Choose another.")
        return cls(
            tuple(names), distinct, np.bincount(groups.ravel(), weights[used]).astype(float), int((~is_whole).sum())
        )

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def case_count(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def centre(self) -> Floats:
        return np.asarray(self.weights @ self.values / self.case_count)

    @cached_property
    def spread(self) -> Floats:
        """Each column's standard deviation."""
        return np.asarray(np.sqrt(self.weights @ (self.values - self.centre) ** 2 / self.case_count))

    @cached_property
    def least_spread(self) -> Floats:
        """Per column, the floor on a cluster's standard deviation, without which one on a single value would have 0.

        It is that of rounding to the column's finest step, or else the least that floating point can work with.
        """
        steps = [np.diff(np.unique(column)).min() for column in self.values.T]
        workable = (1e-9 if len(self.names) == 1 else 1e-6) * self.spread
        return np.asarray(np.maximum(np.array(steps) / np.sqrt(12), workable))

    @cached_property
    def chance_spread(self) -> Floats:
        """Per column, that of its tightest twentieth. A few points that lie closer may well do so by chance."""
        return np.maximum([_tightest_spread(column) for column in self.values.T], self.least_spread)

    def histogram(self) -> tuple[Floats, Floats]:
        """Of the first column: the bars' edges, and their heights as a density."""
        edges, cases = histogram(self.values[:, 0], self.weights, most_bars=28)
        width = edges[1] - edges[0]
        # Whole numbers stand for the half unit on either side of them.
        return edges - 0.5 * (self.values[:, 0] % 1 == 0).all(), cases / self.case_count / width

    def thinned(self, most: int) -> "Points":
        """At most that many of the points, always the same ones."""
        if len(self) <= most:
            return self
        kept = np.sort(
            np.random.default_rng(0).choice(len(self), most, replace=False, p=self.weights / self.case_count)
        )
        return Points(self.names, self.values[kept], np.ones(most))


def _tightest_spread(numbers: Floats) -> float:
    """The standard deviation of an even spread over the tightest twentieth of the distinct numbers."""
    distinct = np.unique(numbers)
    gaps = max(1, len(distinct) // _TIGHTEST_PART)
    return float((distinct[gaps:] - distinct[:-gaps]).min() / np.sqrt(12))


def check_magnitude(name: str, numbers: Floats) -> None:
    largest = max(np.fmax.reduce(numbers, initial=0), -np.fmin.reduce(numbers, initial=0))
    if largest > LARGEST_NUMBER or 0 < largest < 1 / LARGEST_NUMBER:
        raise UserError(f"The numbers in {quoted(name)} reach {largest:.3g}, outside 1e-100 to 1e100. Change the unit.")


def numeric_names(data: Dataset) -> list[str]:
    """The columns of numbers: measurements first, then codes and identifiers."""
    kinds = kinds_in(data)
    names = [column.name for column in data.columns if column.numbers is not None or kinds[column.name] is Kind.NUMBERS]
    return sorted(names, key=lambda name: (kinds[name] is not Kind.NUMBERS, kinds[name] is Kind.IDENTIFIERS))


def points_in(data: Dataset, names: Sequence[str]) -> Points:
    return Points.of(names, np.column_stack([data.column(name).row_numbers() for name in names]), data.weights)


def parse_means(text: str, points: Points, k: int) -> Floats:
    """Typed starting means, (k, columns): `2; 8` for one column, and `1 2; 4 5` or `(1, 2), (4, 5)` for two."""
    width = len(points.names)
    words = [word for word in re.split(r"[\s;()\[\]]+|,(?!\d)", text) if word]
    if len(words) != k * width:  # then commas between digits part numbers, and are not decimal marks
        words = [part for word in words for part in word.split(",")]
    numbers = [Entry(word, "among the starting means", mark_among(words)).reading() for word in words]
    if None in numbers or len(numbers) != k * width or any(abs(number or 0) > LARGEST_NUMBER for number in numbers):
        example = "; ".join(" ".join(f"{value:g}" for value in row) for row in points.thinned(k).values)
        raise UserError(
            f"The starting means must be {counted(k * width, 'number')}, {width} for each cluster, such as "
            f"{quoted(example, 200)}. Correct them, or empty the box for a random start."
        )
    return np.array(numbers, dtype=np.float64).reshape(k, width)
