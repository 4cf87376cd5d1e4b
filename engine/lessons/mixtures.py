"""The E and M steps of a mixture of Gaussians, and of k-means, which is its all-or-nothing special case."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.learning.em import Leap, extrapolate
from engine.lessons.feature_kernels import add_log_densities
from engine.lessons.points import Points

_FEW_POINTS = 10
# Sums about the centre of all the points lose the digits of a cluster whose variance is this small a share of the
# square of its distance from there. Such a cluster is worked out about its own mean.
_NARROW = 1e-5


@dataclass(frozen=True)
class Mixture:
    shares: Floats  # (k,)
    means: Floats  # (k, columns)
    covariances: Floats  # (k, columns, columns); k-means ignores these and the shares
    held: tuple[int, ...] = ()  # the clusters that would be narrower than `Points.least_spread`, and are held there

    @property
    def spreads(self) -> Floats:
        """Standard deviations, (k, columns)."""
        return np.sqrt(np.diagonal(self.covariances, axis1=1, axis2=2))

    def densities(self, along: Floats) -> Floats:
        """For one column: each cluster's share times its density, (k, len(along))."""
        scores = np.zeros((len(self.shares), len(along)))
        add_log_densities(scores, along, self.means.ravel(), self.covariances.ravel())
        return np.asarray(self.shares[:, None] * np.exp(scores))

    def ellipses(self, deviations: float = 2.0) -> Floats:
        """For two columns: each cluster's outline at that many standard deviations, (k, 2, corners)."""
        angles = np.linspace(0, 2 * np.pi, 65)
        circle = deviations * np.array([np.cos(angles), np.sin(angles)])
        return np.asarray(self.means[:, :, None] + np.linalg.cholesky(self.covariances) @ circle)


class Clustering(ABC):
    """One way to cluster the points, as steps for `engine.learning.em`."""

    leap: Leap[Mixture] | None = None

    def __init__(self, points: Points) -> None:
        self.points = points
        self._width = len(points.names)
        # With each point as (1, x, x xᵀ) about the centre, an E step and an M step are one matrix product each.
        centred = (points.values - points.centre).T
        self._terms = np.vstack([np.ones(len(points)), centred, (centred[:, None] * centred).reshape(-1, len(points))])
        self._weighted_terms = (self._terms * points.weights).T

    @abstractmethod
    def expect(self, mixture: Mixture) -> tuple[float, Floats]:
        """The E step: the objective, and how much each point belongs to each cluster, (k, points)."""

    def start(self, means: Floats) -> Mixture:
        k = len(means)
        spread = np.maximum(self.points.spread / k ** (1 / self._width), self.points.least_spread)
        return Mixture(np.full(k, 1 / k), means, np.tile(np.diag(spread**2), (k, 1, 1)))

    def maximise(self, mixture: Mixture, memberships: Floats) -> Mixture:
        """The M step for the means alone."""
        return replace(mixture, means=self._moments(mixture, memberships)[1])

    def step(self, mixture: Mixture) -> tuple[float, Mixture]:
        objective, memberships = self.expect(mixture)
        return objective, self.maximise(mixture, memberships)

    def _moments(self, mixture: Mixture, memberships: Floats) -> tuple[Floats, Floats, Floats]:
        """Each cluster's cases, mean and covariance. One with no cases stays as it is."""
        sums = memberships @ self._weighted_terms
        cases = sums[:, 0]
        is_empty = cases < 1e-200
        divisors = np.where(is_empty, 1, cases)
        averages = sums / divisors[:, None]
        offsets = averages[:, 1 : 1 + self._width]
        squares = averages[:, 1 + self._width :].reshape(mixture.covariances.shape)
        means, covariances = offsets + self.points.centre, squares - offsets[:, :, None] * offsets[:, None]
        for at in _narrow_ones(offsets, covariances):
            weights = memberships[at] * self.points.weights / divisors[at]
            misses = self.points.values - means[at]
            covariances[at] = (misses.T * weights) @ misses
        if is_empty.any():
            means[is_empty], covariances[is_empty] = mixture.means[is_empty], mixture.covariances[is_empty]
        return cases, means, covariances


def _narrow_ones(offsets: Floats, covariances: Floats) -> Iterator[int]:
    """In plain Python, which for so few numbers is several times faster."""
    for at, (offset, rows) in enumerate(zip(offsets.tolist(), covariances.tolist(), strict=True)):
        across, up = rows[0][0], rows[-1][-1]
        limit_across, limit_up = _NARROW * (offset[0] ** 2 + across), _NARROW * (offset[-1] ** 2 + up)
        if across <= limit_across or up <= limit_up:
            yield at
        elif len(rows) == 2:  # it may be narrow across a diagonal
            unexplained = 1 - (rows[0][1] / across) * (rows[0][1] / up)
            if unexplained * across <= limit_across or unexplained * up <= limit_up:
                yield at


class KMeans(Clustering):
    """Its objective is minus the sum of squared distances, in the columns' own units."""

    def expect(self, mixture: Mixture) -> tuple[float, Floats]:
        squares = self._squares(mixture)
        is_nearest = squares.argmin(axis=0) == np.arange(len(squares))[:, None]
        return -float(squares.min(axis=0) @ self.points.weights), is_nearest.astype(np.float64)

    def error(self, mixture: Mixture, coloured_by: Mixture) -> float:
        """The sum of squared distances to these means, while each point is still with its nearest in `coloured_by`."""
        misses = self.points.values - mixture.means[self._squares(coloured_by).argmin(axis=0)]
        return float((self.points.weights @ misses**2).sum())

    def _squares(self, mixture: Mixture) -> Floats:
        # Plain differences, so that a point halfway between two means is an exact tie, which the first one wins
        squares = np.zeros((len(mixture.means), len(self.points)))
        for column, means in zip(self.points.values.T, mixture.means.T, strict=True):
            squares += (column - means[:, None]) ** 2
        return squares


class _Soft(Clustering):
    """Its objective is the log-likelihood."""

    def expect(self, mixture: Mixture) -> tuple[float, Floats]:
        offsets = mixture.means - self.points.centre
        precisions = np.linalg.inv(mixture.covariances)
        pulls = (precisions @ offsets[:, :, None])[:, :, 0]
        volumes = np.linalg.slogdet(2 * np.pi * mixture.covariances)[1]
        peaks = np.log(np.maximum(mixture.shares, 1e-300)) - 0.5 * volumes
        constants = peaks - 0.5 * (pulls * offsets).sum(axis=1)
        coefficients = np.concatenate([constants[:, None], pulls, -0.5 * precisions.reshape(len(pulls), -1)], axis=1)
        scores = coefficients @ self._terms
        for at in _narrow_ones(offsets, mixture.covariances):
            whitening = np.linalg.inv(np.linalg.cholesky(mixture.covariances[at]))
            scores[at] = peaks[at] - 0.5 * ((whitening @ (self.points.values - mixture.means[at]).T) ** 2).sum(axis=0)
        top = scores.max(axis=0)
        scores -= top
        np.exp(np.maximum(scores, -600, out=scores), out=scores)  # denormal numbers are many times slower
        totals = scores.sum(axis=0)
        scores /= totals
        return float((top + np.log(totals)) @ self.points.weights), scores


class MeansOnly(_Soft):
    """Equally likely, round Gaussians of one known spread. As that shrinks, this becomes k-means."""

    def __init__(self, points: Points, spread: float) -> None:
        super().__init__(points)
        if spread < (least := 1e-12 * points.spread.max()):
            raise UserError(f"That standard deviation is too small for these numbers. Type {2 * least:.1g} or more.")
        self._variance = spread**2

    def start(self, means: Floats) -> Mixture:
        covariances = np.tile(self._variance * np.eye(self._width), (len(means), 1, 1))
        return replace(super().start(means), covariances=covariances)


class Gaussians(_Soft):
    """Every cluster has its own share, mean and covariance."""

    def __init__(self, points: Points) -> None:
        super().__init__(points)
        self._floor = np.outer(points.least_spread, points.least_spread)
        self.leap = self._leap

    def maximise(self, mixture: Mixture, memberships: Floats) -> Mixture:
        return self._floored(*self._moments(mixture, memberships))

    def _floored(self, cases: Floats, means: Floats, covariances: Floats) -> Mixture:
        """Raising the eigenvalues to the floor is the exact M step under that limit, so EM still never falls."""
        variances, axes = np.linalg.eigh(covariances / self._floor)
        held = [at for at, least in enumerate(variances[:, 0].tolist()) if least < 1]
        for at in held:
            covariances[at] = (axes[at] * np.maximum(variances[at], 1)) @ axes[at].T * self._floor
        return Mixture(cases / cases.sum(), means, covariances, tuple(held))

    def is_pinched(self, mixture: Mixture) -> bool:
        """Whether a cluster is squeezed onto one value or line, or onto a few points that chance put close together."""
        if mixture.held:
            return True
        chance = np.outer(self.points.chance_spread, self.points.chance_spread)
        is_narrow = np.linalg.eigvalsh(mixture.covariances / chance)[:, 0] < 1
        return bool(is_narrow.any() and self.expect(mixture)[1][is_narrow].sum(axis=1).min() < _FEW_POINTS)

    def _leap(self, first: Mixture, second: Mixture, third: Mixture, longest: float) -> tuple[Mixture, float]:
        spread = self.points.spread
        units = np.concatenate([[1], spread, np.outer(spread, spread).ravel()])
        path = [
            np.column_stack([at.shares, at.means, at.covariances.reshape(len(at.shares), -1)]) / units
            for at in (first, second, third)
        ]
        guess, stride = extrapolate(path[0], path[1], path[2], longest)
        guess *= units
        shares = np.maximum(guess[:, 0], third.shares / 20)
        covariances = guess[:, 1 + self._width :].reshape(third.covariances.shape)
        return self._floored(shares, guess[:, 1 : 1 + self._width], covariances), stride
