"""The Beta distribution, with data and experts' opinions as pseudo-counts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.priors import estimate

_EDGE = 1e-3  # a density that is infinite at 0 or 1 is drawn up to this distance from it


@dataclass(frozen=True)
class Tally:
    """⟨n, m⟩: n hits in m trials, seen in data or imagined by an expert."""

    hits: float = 0
    trials: float = 0

    def __post_init__(self) -> None:
        if not 0 <= self.hits <= self.trials < math.inf:
            raise UserError(f"{self} cannot happen. The first number must lie between 0 and the second.")

    def __str__(self) -> str:
        return f"{self.hits:,.12g} of {self.trials:,.12g}"

    @property
    def misses(self) -> float:
        return self.trials - self.hits


def pooled(tallies: Iterable[Tally]) -> Tally:
    """Opinions and data combine by adding up, as if all the trials had been seen by one person."""
    parts = list(tallies)
    return Tally(sum(part.hits for part in parts), sum(part.trials for part in parts))


@dataclass(frozen=True)
class Beta:
    """The density proportional to p^(a−1) (1−p)^(b−1). `Beta()` is uniform; `Beta().after(Tally(3, 3))` has learnt."""

    a: float = 1
    b: float = 1

    def __post_init__(self) -> None:
        if not (0 < self.a < math.inf and 0 < self.b < math.inf):
            raise UserError(f"There is no Beta({self.a:g}, {self.b:g}) curve. Both numbers must be above 0.")

    def after(self, tally: Tally) -> "Beta":
        return Beta(self.a + tally.hits, self.b + tally.misses)

    @property
    def mean(self) -> float:
        """The expected value, which is also the probability of a hit on the next trial."""
        return float(estimate(np.zeros(2), [self.a, self.b])[0])

    @property
    def is_flat(self) -> bool:
        return self.a == self.b == 1

    @property
    def mode(self) -> float | None:
        """The MAP value. None when the curve is flat, or rises without bound at both ends."""
        if self.is_flat or (self.a < 1 and self.b < 1):
            return None
        if self.a <= 1 or self.b <= 1:
            return float(self.a > self.b)
        return (self.a - 1) / (self.a + self.b - 2)

    def interval(self, mass: float = 0.95) -> tuple[float, float]:
        """The central credible interval: it leaves out equally much on each side."""
        from scipy.special import betaincinv  # noqa: PLC0415 - a session runs without SciPy

        low, high = betaincinv(self.a, self.b, [(1 - mass) / 2, (1 + mass) / 2])
        return float(low), float(high)

    def density(self, points: ArrayLike) -> Floats:
        from scipy.special import betaln, xlog1py, xlogy  # noqa: PLC0415 - a session runs without SciPy

        p = np.asarray(points, dtype=np.float64)
        return np.asarray(np.exp(xlogy(self.a - 1, p) + xlog1py(self.b - 1, -p) - betaln(self.a, self.b)))

    def curve(self, low: float = 0, high: float = 1) -> tuple[Floats, Floats]:
        """Finite points to draw between `low` and `high`, closest together around the peak, however narrow."""
        bulk = np.linspace(*self.interval(1 - 1e-13), 201)
        points = np.clip(np.concatenate([np.linspace(low, high, 161), bulk]), low, high)
        edge = min(_EDGE, _EDGE * 100 / (self.a + self.b))
        points = np.unique(np.clip(points, edge if self.a < 1 else 0, 1 - edge if self.b < 1 else 1))
        return points, self.density(points)
