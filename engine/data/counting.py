"""Weighted counting, which every learner shares."""

import math
from collections.abc import Sequence

import numpy as np

from engine.core.arrays import Floats, Ints


def count(columns: Sequence[Ints], sizes: Sequence[int], weights: Floats) -> Floats:
    """The weight of each combination of codes, shape `sizes`. A row with a blank in these columns is not counted."""
    cells: Ints = np.zeros(len(weights), dtype=np.int16 if math.prod(sizes) < 2**15 else np.int64)
    blank = np.zeros(len(weights), dtype=np.bool_)
    for column, size in zip(columns, sizes, strict=True):
        cells *= size
        cells += column
        if column.min(initial=0) < 0:
            blank |= column < 0
    if blank.any():
        cells, weights = cells[~blank], weights[~blank]
    totals = np.zeros(math.prod(sizes))
    np.add.at(totals, cells, weights)
    return totals.reshape(sizes)


def merge_equal_rows(codes: Ints, weights: Floats) -> tuple[Ints, Floats]:
    """The distinct rows of `codes` (columns, rows) in a fixed order, each with its total weight above 0."""
    merged, places = distinct_rows(codes, weights)
    return merged, np.bincount(places, weights[weights > 0]).astype(np.float64, copy=False)


def distinct_rows(codes: Ints, weights: Floats) -> tuple[Ints, Ints]:
    """Of the rows that weigh anything: the distinct ones in a fixed order, and each row's place among them."""
    rows = np.ascontiguousarray(codes.T[weights > 0])
    keys = rows.view(np.dtype((np.void, rows.strides[0]))).ravel()
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    return rows[firsts].T, groups
