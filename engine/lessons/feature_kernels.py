"""Loops over one feature's column, compiled. A blank is NaN among numbers, and below 0 among codes."""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np
from numba import njit

from engine.core.arrays import Floats, Ints

Function = TypeVar("Function", bound=Callable[..., object])


def _compiled(function: Function) -> Function:
    return cast(Function, njit(cache=True, nogil=True, error_model="numpy")(function))


@_compiled
def class_moments(numbers: Floats, labels: Ints, weights: Floats, class_count: int) -> tuple[Floats, Floats, Floats]:
    """Per class: its cases, their mean, and their sum of squared deviations."""
    cases, origins = np.zeros(class_count), np.zeros(class_count)
    sums, squares = np.zeros(class_count), np.zeros(class_count)
    for row in range(len(numbers)):
        label, weight, number = labels[row], weights[row], numbers[row]
        if label >= 0 and weight > 0 and not np.isnan(number):
            if cases[label] == 0:
                origins[label] = number  # measured from a number of its own, a class's spread does not cancel away
            offset = number - origins[label]
            cases[label] += weight
            sums[label] += weight * offset
            squares[label] += weight * offset * offset
    for label in range(class_count):
        if cases[label] > 0:
            origins[label] += sums[label] / cases[label]
            squares[label] = max(squares[label] - sums[label] * sums[label] / cases[label], 0.0)
    return cases, origins, squares


@_compiled
def add_log_densities(scores: Floats, numbers: Floats, means: Floats, variances: Floats) -> None:
    """Add each class's log-density at each number to `scores`, (classes, numbers). A blank adds nothing."""
    for label in range(len(means)):
        mean, slope, peak = means[label], -0.5 / variances[label], -0.5 * np.log(2 * np.pi * variances[label])
        for row in range(len(numbers)):
            offset = numbers[row] - mean
            scores[label, row] += 0.0 if np.isnan(offset) else peak + slope * offset * offset


@_compiled
def add_looked_up(scores: Floats, codes: Ints, logs: Floats) -> None:
    """Add each class's entry in `logs`, (classes, states), for each code to `scores`. A blank adds nothing."""
    for label in range(len(logs)):
        for row in range(len(codes)):
            if codes[row] >= 0:
                scores[label, row] += logs[label, codes[row]]
