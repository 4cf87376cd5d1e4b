"""The noisy-MAX parameters that make a table of cases likeliest.

"This severe, given that it is no worse" is a noisy-OR for each level of severity, and the levels share no parameter.
In terms of hazards, −log(1 − chance), a noisy-OR's causes add up and its log-likelihood is concave.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats

_MOST_WORK = 2e8  # multiplications in one Newton step of all levels
_MOST_STEPS = 100
_NEAR = 1e-8  # from such a slope, one more step leaves only rounding
_DIGITS = 12  # so that a table made from 0.6 gives back 0.6


class Fitted(NamedTuple):
    """Each list has one array per parent, with one row per state of that parent."""

    causes: list[Floats]
    leak: Floats
    is_seen: list[Bools]  # whether any case has the parent in that state; "off" always counts
    is_settled: list[Bools]  # whether the cases also tell its effect from those of the other causes


def is_fittable(cells: Floats) -> bool:
    """Whether `fitted` takes no more than seconds."""
    *sizes, states = cells.shape
    unknowns = 1 + sum(sizes) - len(sizes)
    return bool((np.count_nonzero(cells.any(axis=-1)) + unknowns) * unknowns**2 * (states - 1) <= _MOST_WORK)


def fitted(cells: Floats, severity: Sequence[int], off: Sequence[int]) -> Fitted:
    """`cells` holds cases, as (*parents, states). Each parent's `off` state causes nothing."""
    *sizes, state_count = cells.shape
    rows = np.flatnonzero(cells.any(axis=-1))
    cases = cells.reshape(-1, state_count)[rows][:, list(severity)]
    starts = np.cumsum([1, *sizes])  # where each parent's states begin; the leak comes first
    acts = np.zeros((len(rows), starts[-1]), dtype=np.bool_)
    acts[:, 0] = True
    for start, states in zip(starts, np.unravel_index(rows, sizes) if sizes else (), strict=False):
        acts[np.arange(len(rows)), start + states] = True
    is_off = np.isin(np.arange(starts[-1]), starts[:-1] + off)
    acts[:, is_off] = False
    if not (is_settled := _settled(acts))[0]:  # nothing speaks for a leak
        acts[:, 0] = False
        is_settled = _settled(acts)

    effects, at_most = np.zeros((starts[-1], state_count)), np.ones(starts[-1])
    for level in range(state_count - 1, 0, -1):
        hazards = _hazards(acts, cases[:, level], cases[:, :level].sum(axis=1))
        effects[:, severity[level]] = at_most * -np.expm1(-hazards)
        at_most = at_most * np.exp(-hazards)
    effects[:, severity[0]] = at_most
    leak, *causes = np.split(np.vectorize(lambda chance: float(f"{chance:.{_DIGITS}g}"))(effects), starts[:-1])
    is_seen = acts.any(axis=0) | is_off
    return Fitted(causes, leak[0], np.split(is_seen, starts[:-1])[1:], np.split(is_settled | is_off, starts[:-1])[1:])


def _settled(acts: Bools) -> Bools:
    """The causes whose hazards follow from the rows' sums of them."""
    design = acts.astype(np.float64)
    values, vectors = np.linalg.eigh(design.T @ design)
    return np.asarray((vectors[:, values < 1e-7] ** 2).sum(axis=1) < 1e-9)


def _hazards(acts: Bools, hits: Floats, misses: Floats) -> Floats:
    """A noisy-OR's hazard per cause. `acts` is (rows, causes); the effect came in `hits` cases of each row."""
    hazards = np.zeros(acts.shape[1])
    is_certain = acts[hits > 0].any(axis=0) & ~acts[misses > 0].any(axis=0)
    hazards[is_certain] = np.inf
    is_open = (hits > 0) & ~acts[:, is_certain].any(axis=1)
    if (is_unknown := acts[is_open].any(axis=0)).any():
        design = acts[np.ix_(is_open, is_unknown)].astype(np.float64)
        hazards[is_unknown] = _newton(design, hits[is_open], misses @ acts[:, is_unknown])
    return hazards


def _newton(design: Floats, hits: Floats, misses: Floats) -> Floats:
    """Projected Newton steps (Bertsekas, 1982) on hazards of 0 or more. `misses` is per cause."""

    def cost(hazards: Floats) -> float:
        with np.errstate(divide="ignore"):
            return float(misses @ hazards - hits @ np.log(-np.expm1(-(design @ hazards))))

    exposure = hits @ design + misses
    hazards = np.log1p(hits @ design / misses) / design.sum(axis=1).max()
    for _ in range(_MOST_STEPS):
        # A step of EM first, which crosses many orders of magnitude at once where Newton's can only double.
        hazards = hazards * ((hits / -np.expm1(-(design @ hazards))) @ design) / exposure
        odds = 1 / np.expm1(np.minimum(design @ hazards, 300))
        slope = misses - (hits * odds) @ design
        bend = (design.T * (hits * odds * (1 + odds))) @ design
        scale = np.sqrt(bend.diagonal())
        step = slope / scale**2
        is_free = step < hazards  # the others are headed for 0, and would only distort the step
        scaled = (bend / np.outer(scale, scale))[np.ix_(is_free, is_free)] + 1e-10 * np.eye(is_free.sum())
        step[is_free] = np.linalg.solve(scaled, (slope / scale)[is_free]) / scale[is_free]
        ceiling = cost(hazards) * (1 + 1e-14)
        while cost(following := (hazards - step).clip(min=0)) > ceiling:
            step /= 2
        is_near = np.abs(np.where(hazards > 0, slope, slope.clip(max=0)) / misses).max() < _NEAR
        hazards = following
        if is_near:
            break
    least_totals = np.where(design > 0, (design @ hazards)[:, np.newaxis], np.inf).min(axis=0)
    return np.where(hazards > 1e-13 * least_totals, hazards, 0.0)  # less is rounding
