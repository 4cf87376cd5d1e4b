"""Rows that are copies, as when a block was pasted twice. A copy in training would give its twin away."""

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.learning.validation.folds import Fold

_FEWEST_TO_JUDGE = 12  # different rows
_MOST_COPIES = 6


def are_copied(groups: Ints) -> bool:
    """Whether equal rows, which `groups` numbers, come in numbers that chance would not give."""
    sizes = np.bincount(groups)
    if len(sizes) < _FEWEST_TO_JUDGE:
        return False
    # Among independent cases, if many rows come k times and few k − 1 times, more still come k + 1 times.
    seen = np.bincount(sizes, minlength=_MOST_COPIES + 2)[: _MOST_COPIES + 2].astype(float)
    times = np.arange(2, _MOST_COPIES + 1)
    least = times / (times + 1) * seen[times] ** 2 / (seen[times - 1] + 2)
    is_odd = (seen[times] >= 2 * _FEWEST_TO_JUDGE) & (least > 6 * (seen[times + 1] + 2))
    return bool(np.gcd.reduce(sizes) > 1 or is_odd.any())


def spread(fold: Fold, groups: Ints, weights: Floats) -> Fold:
    """A fold of whole groups, as one of their rows."""
    rows = np.flatnonzero(np.isin(groups, fold.tested_rows))
    return Fold(weights, rows, weights[rows])
