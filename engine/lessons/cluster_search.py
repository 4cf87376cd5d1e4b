"""Run a clustering on the EM loop: step by step, from many starts, and for many numbers of clusters."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.phrases import counted
from engine.learning import em
from engine.learning.scores import parameter_cost
from engine.lessons.mixtures import Clustering, Gaussians, KMeans, Mixture
from engine.lessons.points import Points

MOST_CLUSTERS = 6
_TOLERANCE, _MOST_ITERATIONS = 1e-11, 400
_SCOUTING_TOLERANCE, _SCOUTING_ITERATIONS, _SCOUTING_POINTS, _SCOUTS = 1e-5, 30, 2_000, 6
_SAME_PEAK = 0.01  # log-likelihoods this close belong to one maximum


def too_many_clusters(k: int, count: int, noun: str) -> UserError:
    remedy = "Ask for 1." if count == 1 else f"Ask for {count} or fewer."
    return UserError(f"The table has only {counted(count, f'different {noun}')}, too few for {k} clusters. {remedy}")


def random_means(points: Points, k: int, seed: int) -> Floats:
    """k different points."""
    if k > len(points):
        raise too_many_clusters(k, len(points), "point")
    return np.asarray(points.values[np.sort(np.random.default_rng(seed).choice(len(points), k, replace=False))])


@dataclass(frozen=True)
class Moment:
    """What there is to see after some number of E and M steps."""

    mixture: Mixture
    coloured_by: Mixture | None  # the one that the last E step used; None at the start
    objectives: tuple[float, ...]  # one for the start, and one per M step so far


@dataclass(frozen=True)
class Path:
    """Plain EM, kept whole. Step 0 is the start; odd steps are E steps, and even ones M steps."""

    mixtures: tuple[Mixture, ...]
    objectives: tuple[float, ...]
    converged: bool

    @property
    def iterations(self) -> int:
        return len(self.mixtures) - 1

    @property
    def last_step(self) -> int:
        return 2 * self.iterations + 1

    def at(self, step: int) -> Moment:
        step = min(step, self.last_step)
        coloured_by = self.mixtures[(step - 1) // 2] if step else None
        return Moment(self.mixtures[step // 2], coloured_by, self.objectives[: step // 2 + 1])


def trace(model: Clustering, means: Floats) -> Path:
    mixtures = []
    tolerance = 0 if isinstance(model, KMeans) else _TOLERANCE  # it comes to a halt, and its objective has units
    for run in em.climb(model.step, model.start(means), tolerance, _MOST_ITERATIONS, leap=None):
        mixtures.append(run.parameters)
    # The loop takes a few more iterations to be sure; those that gained nothing are not worth showing.
    end = run.objectives[-1]
    length = 1 + next(at for at, value in enumerate(run.objectives) if end - value <= 1e-12 * abs(end))
    return Path(tuple(mixtures[:length]), run.objectives[:length], run.converged)


def errors_along(model: KMeans, path: Path) -> tuple[float, ...]:
    """The sum of squared distances as each step from 1 leaves it. An M step moves the means, but no point's cluster."""
    errors = [-path.objectives[0]]
    for (before, after), objective in zip(pairwise(path.mixtures), path.objectives[1:], strict=True):
        errors += [model.error(after, before), -objective]
    return tuple(errors)


def _climbed(
    model: Clustering, start: Mixture, tolerance: float = _TOLERANCE, iterations: int = _MOST_ITERATIONS
) -> em.Run[Mixture]:
    return deque(em.climb(model.step, start, tolerance, iterations, model.leap), maxlen=1)[0]


def _merit(model: Gaussians, run: em.Run[Mixture]) -> tuple[bool, float]:
    """A cluster pinched onto a few points buys likelihood without describing anything, so such a fit ranks last."""
    return not model.is_pinched(run.parameters), run.objectives[-1]


@dataclass(frozen=True)
class Restarts:
    runs: tuple[em.Run[Mixture], ...]
    peaks: tuple[tuple[int, ...], ...]  # the runs that end at each maximum, the best maximum first
    pinched: frozenset[int]  # the runs that end with a cluster squeezed onto a few points


def restart(points: Points, k: int, seeds: Sequence[int]) -> Restarts:
    model = Gaussians(points)
    runs = [_climbed(model, model.start(random_means(points, k, seed))) for seed in seeds]
    merits = [_merit(model, run) for run in runs]
    peaks: list[list[int]] = []
    for place in sorted(range(len(runs)), key=merits.__getitem__, reverse=True):
        if not peaks or abs(runs[peaks[-1][0]].objectives[-1] - runs[place].objectives[-1]) > _SAME_PEAK:
            peaks.append([])
        peaks[-1].append(place)
    pinched = frozenset(place for place, (is_sound, _) in enumerate(merits) if not is_sound)
    return Restarts(tuple(runs), tuple(tuple(sorted(peak)) for peak in peaks), pinched)


@dataclass(frozen=True)
class Candidate:
    """The best fit found for one number of clusters."""

    mixture: Mixture
    log_likelihood: float
    case_count: float
    is_pinched: bool

    @property
    def k(self) -> int:
        return len(self.mixture.shares)

    @property
    def parameter_count(self) -> int:
        width = self.mixture.means.shape[1]
        return int(self.k * (1 + width + width * (width + 1) // 2) - 1)

    @property
    def bic(self) -> float:
        """Higher is better, as for networks."""
        return self.log_likelihood - self.parameter_count * parameter_cost(self.case_count)


def candidates(points: Points, most_clusters: int = MOST_CLUSTERS) -> tuple[Candidate, ...]:
    """For each k, scout briefly from several starts, on part of a large table; then finish the best on all of it."""
    model, few = Gaussians(points), points.thinned(_SCOUTING_POINTS)
    few = few if np.ptp(few.values, axis=0).all() else points
    scout, hard = Gaussians(few), KMeans(few)
    found = []
    for k in range(1, min(most_clusters, len(points)) + 1):
        starts = [scout.start(random_means(few, k, seed)) for seed in range(_SCOUTS if k > 1 else 1)]
        starts[0] = _climbed(hard, scout.start(_far_apart(few, k)), _SCOUTING_TOLERANCE, 10).parameters
        scouted = [_climbed(scout, start, _SCOUTING_TOLERANCE, _SCOUTING_ITERATIONS) for start in starts]
        for run in sorted(scouted, key=partial(_merit, scout), reverse=True):
            best = _climbed(model, run.parameters, 1e-8, 150)
            is_pinched = model.is_pinched(best.parameters)
            if not is_pinched or scout.is_pinched(run.parameters):
                break
        found.append(Candidate(best.parameters, best.objectives[-1], points.case_count, is_pinched))
    return tuple(found)


def _far_apart(points: Points, k: int) -> Floats:
    """Each mean as far as can be from those before. Random starts seldom put one in each of many distant clusters."""
    scaled = (points.values - points.centre) / points.spread
    chosen, distances = [0], np.full(len(points), np.inf)
    while len(chosen) < k:
        distances = np.minimum(distances, ((scaled - scaled[chosen[-1]]) ** 2).sum(axis=1))
        chosen.append(int(distances.argmax()))
    return points.values[chosen]


def best_candidate(found: Sequence[Candidate]) -> Candidate:
    return min(found, key=lambda candidate: (candidate.is_pinched, -candidate.bic))
