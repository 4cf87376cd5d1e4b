"""The weights, directions and uncertainty that make a table of cases likeliest, by damped Fisher scoring."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.core.arrays import Floats
from engine.model.definitions.state_order import Order
from engine.model.definitions.weighting import MOST_UNCERTAINTY, MOST_WEIGHT, USUAL_WEIGHT, Weighting, levels_of, shares

_MOST_WORK = 100_000  # cells times parents; a few dozen numbers are settled well by a sample of that size
_MOST_STEPS = 60
_LEAST_UNCERTAINTY = 0.02  # less would call states impossible that a few rows merely did not show
_LEAST_WEIGHT = 1.0  # in a minimum or maximum, where less would make the cause count against the rule
_TOP_WEIGHT = 5.0  # in a mean, where only the ratios matter
_SETTLED = 1e-11  # nats per case
_NUDGE = 1e-6


def fitted(start: Weighting, cells: Floats, orders: Sequence[Order]) -> Weighting:
    """`cells` holds cases, as (*parents, states). The rule stays, and what they leave open stays near `start`."""
    cases = _Cases.of(cells, orders)
    start = replace(start, uncertainty=max(start.uncertainty, 0.1))  # a narrow one has no slope to follow
    guess = cases.guess(start)
    best = cases.climbed(start if any(start.weights) else guess)
    # A minimum or maximum has corners, at which a climb can stop short.
    if guess.lowers != best.lowers or not all(best.weights) or start.rule != "mean":
        rival = cases.climbed(guess)
        best = rival if cases.cost(rival) < cases.cost(best) - 1e-6 else best
    if best.rule != "mean":
        return best
    if not all(best.weights):  # a cause that ended at 0 may belong on the other side
        turned = [lowers != (weight == 0) for weight, lowers in zip(best.weights, best.lowers, strict=True)]
        rival = cases.climbed(replace(best, lowers=tuple(turned)))
        lowers = np.where(np.array(rival.weights) > 0, rival.lowers, best.lowers)
        best = replace(rival, lowers=tuple(lowers))
    return replace(best, weights=tuple(np.array(best.weights) * _TOP_WEIGHT / max(best.weights)))


@dataclass(frozen=True)
class _Cases:
    levels: Floats  # (rows, parents)
    cells: Floats  # (rows, states from the lowest), summing to 1 in all

    @classmethod
    def of(cls, cells: Floats, orders: Sequence[Order]) -> "_Cases":
        *parents, own = orders
        rows = np.flatnonzero(cells.any(axis=-1))
        if len(rows) > (most := max(_MOST_WORK // (len(own) * len(parents)), 200)):
            rows = np.random.default_rng(0).choice(rows, most, replace=False)
        states = np.unravel_index(rows, cells.shape[:-1])
        levels = np.column_stack([levels_of(order)[state] for order, state in zip(parents, states, strict=True)])
        chosen = cells.reshape(-1, len(own))[rows][:, list(own)]
        return cls(levels, chosen / chosen.sum())

    def guess(self, start: Weighting) -> Weighting:
        """From a straight line through the rows' mean levels, with a slight pull towards `start`."""
        design, totals = self.levels - 0.5, self.cells.sum(axis=1)
        pull = 1e-6 * np.where(start.lowers, -1.0, 1.0) / len(start.lowers)
        above = self.cells @ (levels_of(tuple(range(self.cells.shape[1]))) - 0.5)
        if start.rule != "mean":  # these do not pass through the middle
            design = design - totals @ design
        slopes = np.linalg.solve((design.T * totals) @ design + 1e-6 * np.eye(len(pull)), above @ design + pull)
        sizes = np.abs(slopes) / (np.abs(slopes).max() or 1)
        weights = 0.05 + _TOP_WEIGHT * sizes if start.rule == "mean" else _LEAST_WEIGHT + USUAL_WEIGHT * sizes
        return replace(start, weights=tuple(weights), lowers=tuple(slopes < 0))

    def cost(self, weighting: Weighting) -> float:
        rows = self._rows(weighting.centres(list(self.levels.T)), weighting.uncertainty)
        return float(-(self.cells * np.log(rows)).sum())

    def climbed(self, weighting: Weighting) -> Weighting:
        """With the same directions. The unknowns are the weights, and then the logarithm of the uncertainty."""
        weights = np.array(weighting.weights)
        is_in = (weights > 0) | (weighting.rule == "mean")
        least = np.append(is_in * (0 if weighting.rule == "mean" else _LEAST_WEIGHT), math.log(_LEAST_UNCERTAINTY))
        most = np.append(is_in * MOST_WEIGHT, math.log(MOST_UNCERTAINTY))
        cost, damping = self.cost(weighting), 1e-3
        for _ in range(_MOST_STEPS):
            at = np.append(weighting.weights, math.log(weighting.uncertainty))
            slope, bend = self._slope_and_bend(weighting)
            is_free = np.where(slope > 0, at > least + 1e-12, at < most - 1e-12)
            # A step is measured against the size of what it changes, and a long one could pass a corner.
            scale = np.append(
                (np.mean(at[:-1]) if weighting.rule == "mean" else at[:-1] + 1) * np.ones(len(weights)), 1
            )
            gain, step = -1.0, np.zeros(len(at))
            while gain < 0 and damping < 1e6:
                damped = bend + np.diag(damping / scale**2)
                step[is_free] = np.linalg.solve(damped[np.ix_(is_free, is_free)], slope[is_free])
                *following, log_uncertainty = (at - step.clip(-scale / 3, scale / 3)).clip(least, most)
                tried = replace(weighting, weights=tuple(following), uncertainty=math.exp(log_uncertainty))
                gain = cost - self.cost(tried) if any(following) else -1.0
                damping = max(damping / 10, 1e-9) if gain >= 0 else damping * 10
            if gain > 0:
                weighting, cost = tried, cost - gain
            if gain < _SETTLED:
                break
        return weighting

    def _rows(self, centres: Floats, uncertainty: float) -> Floats:
        return shares(centres, uncertainty, self.cells.shape[1]) + 1e-200

    def _slope_and_bend(self, weighting: Weighting) -> tuple[Floats, Floats]:
        """The cost's gradient, and the Fisher information in place of its curvature."""
        centres, uncertainty = weighting.centres(list(self.levels.T)), weighting.uncertainty
        rows = self._rows(centres, uncertainty)
        by_centre = np.log(self._rows(centres + _NUDGE, uncertainty) / rows) / _NUDGE
        by_spread = np.log(self._rows(centres, uncertainty * (1 + _NUDGE)) / rows) / _NUDGE
        by_weights = by_centre[..., np.newaxis] * self._centre_slopes(weighting, centres)[:, np.newaxis]
        scores = np.dstack([by_weights, by_spread]).reshape(rows.size, -1)
        expected = (rows * self.cells.sum(axis=1, keepdims=True)).ravel()
        return -self.cells.ravel() @ scores, (scores.T * expected) @ scores

    def _centre_slopes(self, weighting: Weighting, centres: Floats) -> Floats:
        """Shape (rows, parents). In a minimum or maximum, only the causes that set a row's centre move it."""
        weights, levels = np.array(weighting.weights), np.where(weighting.lowers, 1 - self.levels, self.levels)
        apart = levels - centres[:, np.newaxis]
        if weighting.rule == "mean":
            return np.asarray(apart / weights.sum())
        is_in = weights > 0
        totals = np.where(is_in, weights + is_in.sum() - 1, 1)
        means = ((levels @ is_in)[:, np.newaxis] + (weights - 1) * levels) / totals
        is_setting = is_in & (np.abs(means - centres[:, np.newaxis]) < 1e-9)
        return np.asarray(apart / totals * is_setting / is_setting.sum(axis=1, keepdims=True))
