"""The one place where a file's flat numbers become a table's rows."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Bools, Floats, Ints, normalised
from engine.core.network import tidied
from engine.core.phrases import counted, quoted
from engine.formats.networks.parsed import UNFIT_KEY, KeyedRows, ParsedNode, damaged
from engine.model.definitions.definition import Definition
from engine.model.definitions.noisy_max import NoisyMax

REPAIRABLE_ERROR = 0.01 + 1e-9  # a row that misses 1 by no more is normalised
_ROUNDING = 1e-6  # of numbers that were stored in single precision


@dataclass(frozen=True)
class Filling:
    rows: Floats  # (parent combinations, states), with NaN where the file has nothing usable
    problem: str = ""  # why, as the rest of a sentence that starts with the node's name
    definition: Definition | None = None  # unless it is the plain table of these rows
    was_normalised: bool = False  # of the noisy parameters


def repairable(rows: Floats) -> Bools:
    """Per row, whether it is a distribution or nearly one."""
    near: Bools = np.abs(rows.sum(axis=1) - 1) <= REPAIRABLE_ERROR
    return near & (rows >= 0).all(axis=1)


def without_rounding_below_zero(rows: Floats) -> Floats:
    """Programs that work out the last number of a row in single precision can leave it a hair below 0."""
    return np.where((rows < 0) & (rows >= -_ROUNDING), 0.0, rows)


def scalable(rows: Floats) -> Bools:
    """Per row, whether dividing it by its sum gives a distribution."""
    sums = rows.sum(axis=1)
    usable: Bools = (rows >= 0).all(axis=1) & (sums > 0) & (sums < math.inf)
    return usable


def fill(node: ParsedNode, parents: Sequence[ParsedNode], shape: tuple[int, ...]) -> Filling:
    if node.strengths is not None:
        return _from_strengths(node.strengths, node.numbers, shape)
    if node.outcomes is not None:
        return _from_outcomes(np.array(node.outcomes, dtype=np.int64), shape, node.why_no_table)
    size, rows, problem = shape[-1], _blank(shape), node.why_no_table
    if node.default_row is not None:
        if node.function:  # the row could be the leak, or stand for every row that is not listed
            problem = f"has both a default row and the rule {quoted(node.function)} for rows that it does not list"
        elif node.default_row.size == size:
            rows[:] = node.default_row
        else:
            problem = f"has a default row with other than {size} numbers"
    if node.numbers is not None:
        if node.numbers.size == rows.size:
            rows = _in_our_order(node, node.numbers, shape).reshape(-1, size).copy()
        else:
            problem = f"has {counted(node.numbers.size, 'number')} where its table needs {rows.size:,}"
            if node.numbers.size == 2 * rows.size:
                problem += " (are they written with decimal commas?)"
    if listed := node.rows:
        places, whole = _row_places(node, listed, parents), listed.lengths == size
        if np.count_nonzero(whole) == len(whole):
            rows[places] = listed.numbers.reshape(-1, size)
        else:
            rows[places] = np.nan
            rows[places[whole]] = listed.numbers[np.repeat(whole, listed.lengths)].reshape(-1, size)
            first = node.table_line + listed.offset_of(int(whole.argmin()))
            problem = f"has {counted((~whole).sum(), 'row')} with other than {size} numbers, from line {first}"
    if node.function and not problem and np.isnan(rows).any():
        return _from_single_causes(node.function, without_rounding_below_zero(rows), shape)
    return Filling(rows, problem)


def _blank(shape: tuple[int, ...]) -> Floats:
    return np.full((math.prod(shape[:-1]), shape[-1]), np.nan)


def _in_our_order(node: ParsedNode, numbers: Floats, shape: tuple[int, ...]) -> Floats:
    if node.order == "node slowest":
        return numbers.reshape(shape[-1], -1).T
    if node.order == "first parent fastest":
        axes = range(len(shape) - 1)
        return numbers.reshape(*reversed(shape[:-1]), shape[-1]).transpose(*reversed(axes), len(axes))
    return numbers


def _row_places(node: ParsedNode, rows: KeyedRows, parents: Sequence[ParsedNode]) -> Ints:
    subject = f"a row of {quoted(node.identifier)}"
    if len(rows.keys) != len(parents):
        raise damaged(node.table_line + rows.offset_of(0), UNFIT_KEY)
    offsets, stride = [], 1
    for parent, column in zip(reversed(parents), reversed(rows.keys), strict=True):
        steps = range(0, stride * len(parent.states), stride)
        index = dict(zip(parent.states, steps, strict=True))
        if rows.by_index or (node.function and not any(map(str.isdigit, parent.states))):
            index |= {str(place): step for place, step in enumerate(steps)}
        try:
            offsets.append(list(map(index.__getitem__, column)))
        except KeyError as error:
            cause = f"{subject} names {quoted(error.args[0])}, which is no state of {quoted(parent.identifier)}"
            raise damaged(node.table_line + rows.offset_of(column.index(error.args[0])), cause) from None
        stride *= len(parent.states)
    places = list(map(sum, zip(*offsets, strict=True))) if parents else [0] * len(rows.lengths)
    if len(set(places)) < len(places):
        twice = Counter(places).most_common(1)[0][0]
        second = places.index(twice, places.index(twice) + 1)
        raise damaged(node.table_line + rows.offset_of(second), f"{subject} is listed for the second time")
    return np.array(places)


def _from_outcomes(outcomes: Ints, shape: tuple[int, ...], problem: str) -> Filling:
    rows = _blank(shape)
    if len(outcomes) != len(rows):
        return Filling(rows, f"lists {counted(len(outcomes), 'outcome')} where its table needs {len(rows):,}")
    rows[outcomes >= 0] = outcomes[outcomes >= 0, np.newaxis] == np.arange(shape[-1])
    return Filling(rows, problem)


def _from_strengths(strengths: list[int], numbers: Floats | None, shape: tuple[int, ...]) -> Filling:
    """GeNIe lists each parent's states in the order of `strengths`, then the leak; the node's last state is mildest.

    Without strengths, the states are in their own order.
    """
    strengths = strengths or [state for size in shape[:-1] for state in range(size)]
    starts = np.cumsum([0, *shape[:-1]])
    orders = [strengths[start : start + size] for start, size in zip(starts, shape[:-1], strict=False)]
    is_ordering = [sorted(order) for order in orders] == [list(range(size)) for size in shape[:-1]]
    if (
        numbers is None
        or len(strengths) != starts[-1]
        or numbers.size != (starts[-1] + 1) * shape[-1]
        or not is_ordering
    ):
        return Filling(_blank(shape), "has noisy-MAX parameters that do not fit its states and parents")
    parameters = without_rounding_below_zero(numbers.reshape(-1, shape[-1]))
    if not repairable(parameters).all():
        return Filling(_blank(shape), "has noisy-MAX parameters that do not sum to 1")
    tidy = tidied(parameters)
    causes = tuple(tidy[start + np.argsort(order)] for start, order in zip(starts, orders, strict=False))
    noisy = NoisyMax.of(tuple(reversed(range(shape[-1]))), causes, tidy[-1])
    was_normalised = not np.allclose(tidy, parameters, rtol=0, atol=_ROUNDING)
    return Filling(noisy.probabilities().reshape(-1, shape[-1]), "", noisy if causes else None, was_normalised)


def _from_single_causes(function: str, rows: Floats, shape: tuple[int, ...]) -> Filling:
    """BIF and DSC list the table's own rows for no cause and for each alone, so each includes the leak.

    Every variable's first state is its mildest. The rows that are listed always keep their numbers.
    """
    if function != "max":
        return Filling(rows, f"leaves rows to the rule {quoted(function)}, which Beliefboard does not know")
    strides = [math.prod(shape[axis + 1 : -1]) for axis in range(len(shape) - 1)]
    singles = [rows[np.arange(size) * stride] for size, stride in zip(shape, strides, strict=False)]
    if not singles or not all(repairable(single).all() for single in singles) or not rows[0, 0] > 0:
        return Filling(rows, "is a noisy-MAX that lacks a usable row for the leak or for one of its causes")
    leak = normalised(rows[0])
    causes = [np.diff(normalised(single).cumsum(axis=1) / leak.cumsum(), prepend=0) for single in singles]
    if all(cause.min() >= -_ROUNDING for cause in causes):
        noisy = NoisyMax.of(tuple(range(shape[-1])), tuple(normalised(cause.clip(min=0)) for cause in causes), leak)
        table, listed = noisy.probabilities().reshape(rows.shape), ~np.isnan(rows).any(axis=1)
        if np.allclose(table[listed], normalised(rows[listed]), rtol=0, atol=100 * _ROUNDING):
            return Filling(table, "", noisy, not np.allclose(rows[listed].sum(axis=1), 1, rtol=0, atol=_ROUNDING))
    return Filling(rows, "is called a noisy-MAX, but its listed rows fit none, so the others cannot be worked out")
