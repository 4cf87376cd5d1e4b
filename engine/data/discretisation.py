"""Cut numbers into intervals. An interval includes its lower cut, and the outer two are open."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import ROUND_FLOOR, Decimal
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from engine.core import limits
from engine.core.arrays import Floats, Ints
from engine.core.cell_numbers import is_padded
from engine.core.errors import TooLarge, UserError
from engine.core.information import entropy
from engine.core.numerals import number_text
from engine.core.phrases import quoted
from engine.core.typed_numbers import mark_among, only_reading, read_number, readings, refusal
from engine.core.variable import Variable
from engine.data.counting import count
from engine.data.dataset import MISSING
from engine.model.domains import Ranges
from engine.model.node import Node
from engine.model.range_names import named_ranges, readings_among

Cuts = tuple[float, ...]

_ROUNDING_SHARE = 0.09  # of its cases, what an interval may gain or lose for a rounder cut
_MOST_MDL_CELLS = 4_000_000  # candidate cuts times classes


def interval_variable(name: str, cuts: Sequence[float]) -> Variable:
    """A node whose states say on which side each cut falls: under 18, 18 to <65, 65 or more."""
    texts = [number_text(cut) for cut in cuts]
    inner = [f"{low} to <{high}" for low, high in pairwise(texts)]
    return Variable(name, (f"under {texts[0]}", *inner, f"{texts[-1]} or more") if texts else ("any",), tuple(cuts))


def interval_codes(cuts: Sequence[float], numbers: ArrayLike) -> Ints:
    """Each number's interval, or MISSING for NaN."""
    values = np.asarray(numbers, dtype=np.float64)
    return np.where(np.isnan(values), MISSING, np.searchsorted(cuts, values, side="right"))


def state_of_typed(node: Node, typed: str) -> str:
    """The state that a typed number falls into. Two readings, as of 1,234, matter only if they give two states."""
    in_name = re.search(r"[(\[]([^()\[\]]+)[)\]]$", node.name)  # Depth (cm)
    unit = (node.domain.unit if isinstance(node.domain, Ranges) else "") or (in_name[1] if in_name else "")
    found = readings_among(node.domain.names, typed, unit) or (read_number(typed),)
    if not isinstance(node.domain, Ranges) and any(r.unit == "%" for r in named_ranges(node.domain.names).values()):
        return _state_among_percentages(node, typed, found[-1])
    states = {}
    for number in found:
        with suppress(UserError):
            states[node.domain.state_at(node.name, number)] = number
    return node.domain.state_at(node.name, only_reading(typed, list(states.values()) or found[:1]))


def _state_among_percentages(node: Node, typed: str, number: float) -> str:
    """A bare number under 1 may be a percentage or a share."""
    percents = [number]
    if readings(typed, "percent") == readings(typed):  # it has a sign, or is a ratio
        percents = [round(100 * number, 12)]
    elif 0 < abs(number) < 1:
        percents.append(round(100 * number, 12))
    shares = [percent / 100 if abs(percent) <= 100 else percent for percent in percents]  # as `state_at` takes them
    states = {}
    for share in shares:
        with suppress(UserError):
            states[node.domain.state_at(node.name, share)] = share
    if len(states) > 1:
        raise refusal(typed, "", f"could mean {percents[0]:g}% or {percents[1]:g}%. Type one of those.")
    return next(iter(states), None) or node.domain.state_at(node.name, shares[0])


def parse_cuts(text: str) -> Cuts:
    """Read '18, 65', '18,65,80', '18 65' or '0,5; 1,5'."""
    pieces = [piece for part in re.split(r";|,\s", text.strip(" ,;")) if (piece := part.strip())]
    is_parted = len(pieces) > 1 or ";" in text
    words = [word for piece in pieces for word in _cut_words(piece, is_parted)]
    if len(words) >= limits.STATES:
        raise TooLarge(f"That is {len(words):,} cuts, and a node holds up to {limits.STATES:,} states. Use fewer.")
    mark = mark_among(words) or ("." if re.search(r",\s+\S", text) else None)  # a list with commas, as in English
    if wrong := [word for word in words if not readings(word)]:
        raise UserError(f"{quoted(wrong[0])} is not a number. Type the cuts like this: 18, 40, 65.")
    return tuple(sorted({read_number(word, mark=mark) for word in words}))


def _cut_words(piece: str, is_parted: bool) -> list[str]:
    """A space or a bare comma may stand between cuts or within one. `is_parted`: other signs stand between them."""
    parts = piece.split() if len(piece.split()) > 1 else piece.split(",")
    is_list = len(parts) > 1 and all(readings(part) and not is_padded(part) for part in parts)
    as_one = readings(piece)
    if not as_one:
        return parts if is_list else piece.split()
    if is_list and not is_parted and not re.fullmatch(r"-?0,\d+", piece):
        one = " or ".join(map(number_text, as_one))
        raise refusal(piece, "", f"could mean the cuts {', '.join(parts)} or one cut, {one}. Type one of those.")
    return [piece]


def equal_frequency_cuts(numbers: Floats, weights: Floats, interval_count: int) -> Cuts:
    """Intervals with about as many cases each. Equal numbers stay together, so there may be fewer than asked for."""
    distinct, totals = _totals(numbers, weights)
    below = np.cumsum(totals)  # up to and including each distinct number
    cuts, start = [], 0
    for remaining in range(interval_count, 1, -1):
        if start >= len(distinct) - 1:
            break
        done = below[start - 1] if start else 0.0
        share = (below[-1] - done) / remaining
        misses = np.abs(below[start:-1] - done - share)
        gaps = start + np.flatnonzero(misses <= max(misses.min(), _ROUNDING_SHARE * share))
        cuts.append(_roundest(distinct[gaps[0]], distinct[gaps[-1] + 1]))
        start = int(np.searchsorted(distinct, cuts[-1]))
    return tuple(cuts)


def equal_width_cuts(numbers: Floats, weights: Floats, interval_count: int) -> Cuts:
    """Equally wide intervals from the least number to the greatest, rounded by up to a hundredth of their width."""
    distinct, _ = _totals(numbers, weights)
    if len(distinct) < 2:
        return ()
    width = distinct[-1] / interval_count - distinct[0] / interval_count
    places = distinct[0] + width * np.arange(1, interval_count)
    return tuple(sorted({_roundest(place - width / 100, place + width / 100) for place in places}))


def mdl_cuts(numbers: Floats, weights: Floats, classes: Ints) -> Cuts:
    """Cut wherever that saves more bits about `classes` than the cut costs to describe (Fayyad and Irani, 1993)."""
    distinct, places, _ = _tally(numbers, np.where(classes >= 0, weights, 0.0))
    if len(distinct) < 2:
        return ()
    class_count = int(classes.max()) + 1
    stride = math.ceil(len(distinct) * class_count / _MOST_MDL_CELLS)  # above 1, neighbours share a candidate
    counts = count([places // stride, classes], (math.ceil(len(distinct) / stride), class_count), weights)
    found, waiting = [], [(0, len(counts))]
    while waiting:
        start, stop = waiting.pop()
        if split := _worthwhile_split(counts[start:stop]):
            found.append((start + split) * stride)
            waiting += [(start, start + split), (start + split, stop)]
    return tuple(_roundest(distinct[place - 1], distinct[place]) for place in sorted(found))


def _worthwhile_split(counts: Floats) -> int:
    """How many rows of `counts` (numbers, classes) go below the best cut; 0 if no cut pays for itself."""
    whole = counts.sum(axis=0)
    total = whole.sum()
    if len(counts) < 2 or total <= 1:
        return 0
    below = np.cumsum(counts[:-1], axis=0)
    above = np.cumsum(counts[:0:-1], axis=0)[::-1]
    bits = below.sum(axis=1) * entropy(below) + above.sum(axis=1) * entropy(above)
    best = int(bits.argmin())
    spread = [np.count_nonzero(part) * float(entropy(part)) for part in (whole, below[best], above[best])]
    cost = math.log2(total - 1) + math.log2(3 ** int(np.count_nonzero(whole)) - 2) - (spread[0] - sum(spread[1:]))
    return best + 1 if total * entropy(whole) - bits[best] > cost else 0


def histogram(numbers: Floats, weights: Floats, most_bars: int = 40) -> tuple[Floats, Floats]:
    """The bars' edges, and the cases in each. Whole numbers get bars of a whole width."""
    counts = ~np.isnan(numbers) & (weights > 0)
    if not counts.any():
        return np.array([0.0, 1.0]), np.zeros(1)
    numbers, least = numbers[counts], numbers[counts].min()
    width = numbers.max() / most_bars - least / most_bars or 1.0
    width = math.ceil(width) if (numbers == np.floor(numbers)).all() else width
    bars = count([(numbers / width - least / width).astype(np.int64)], (most_bars + 1,), weights[counts])
    bars = np.trim_zeros(bars, "b")
    return least + width * np.arange(len(bars) + 1.0), bars


def _tally(numbers: Floats, weights: Floats) -> tuple[Floats, Ints, Floats]:
    """The distinct numbers of the rows that count, each row's place among them or MISSING, and their weights."""
    counts = ~np.isnan(numbers) & (weights > 0)
    places = np.full(len(numbers), MISSING)
    distinct, places[counts] = np.unique(numbers[counts], return_inverse=True)
    return distinct, places, count([places], (len(distinct),), weights)


def _totals(numbers: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """As `_tally` gives them. Sorting is five times faster than finding the order, so small counts are spelt out."""
    if len(weights) and weights.mean() < 3 and (weights == np.floor(weights)).all():
        distinct, totals = np.unique(
            np.repeat(numbers, np.where(np.isnan(numbers), 0, weights).astype(int)), return_counts=True
        )
        return distinct, totals.astype(np.float64)
    distinct, _, weighed = _tally(numbers, weights)
    return distinct, weighed


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits above `low` and up to `high`; of several, the nearest to their middle."""
    bottom, top = Decimal(repr(float(low))), Decimal(repr(float(high)))
    first = max(abs(bottom), abs(top)).adjusted() + 1
    for power in range(first, first - 18, -1):
        step = Decimal(1).scaleb(power)
        under = ((bottom + top) / 2 / step).to_integral_value(ROUND_FLOOR) * step
        if fitting := [cut for cut in (under + step, under) if low < float(cut) <= high]:
            return float(min(fitting, key=lambda cut: abs(2 * cut - bottom - top))) + 0.0
    return float(high)
