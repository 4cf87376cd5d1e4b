"""The EM loop, for any model: restarts, stopping, and the trace of the objective."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from engine.core.arrays import Floats

Parameters = TypeVar("Parameters")
Result = TypeVar("Result")

# One E step and one M step: parameters -> their objective, and better parameters
Step = Callable[[Parameters], tuple[float, Parameters]]
# Three successive parameters and the longest stride allowed -> a guess further along their path, and its stride
Leap = Callable[[Parameters, Parameters, Parameters, float], tuple[Parameters, float]]

# A run stops after two rounds in a row that each gain less than this share of the objective.
_SCOUTING_TOLERANCE = 3e-6
_FINAL_TOLERANCE = 1e-10
_SCOUTING_ITERATIONS = 150
_FINAL_ITERATIONS = 1_000


@dataclass(frozen=True)
class Run(Generic[Parameters]):
    parameters: Parameters
    objectives: tuple[float, ...]  # one per iteration; the last belongs to `parameters`
    converged: bool = False


@dataclass(frozen=True)
class Progress(Generic[Parameters]):
    runs: tuple[Run[Parameters], ...]  # one per start so far
    fraction: float

    @property
    def best_index(self) -> int:
        """The run with the highest objective; the earliest, among those that differ only by rounding."""
        top = max(run.objectives[-1] for run in self.runs)
        return next(place for place, run in enumerate(self.runs) if run.objectives[-1] >= top - 1e-12 * abs(top))

    @property
    def best(self) -> Run[Parameters]:
        return self.runs[self.best_index]


def maximise(
    step: Step[Parameters], starts: Sequence[Parameters], leap: Leap[Parameters] | None = None
) -> Iterator[Progress[Parameters]]:
    """Climb from every start until it slows, then take the best to the top. Yields after every iteration."""
    runs: list[Run[Parameters]] = []
    shares = len(starts) + 1
    for number, start in enumerate(starts):
        for run in scout(step, start, leap):
            runs[number:] = [run]
            yield Progress(tuple(runs), (number + _towards_one(len(run.objectives))) / shares)
    best = Progress(tuple(runs), 0).best_index
    scouted = runs[best]
    for run in polish(step, scouted.parameters, leap):
        runs[best] = Run(run.parameters, scouted.objectives[:-1] + run.objectives, run.converged)
        yield Progress(tuple(runs), 1.0 if run.converged else (shares - 1 + _towards_one(len(run.objectives))) / shares)


def scout(step: Step[Parameters], start: Parameters, leap: Leap[Parameters] | None) -> Iterator[Run[Parameters]]:
    """Climb until it slows."""
    return climb(step, start, _SCOUTING_TOLERANCE, _SCOUTING_ITERATIONS, leap)


def polish(step: Step[Parameters], start: Parameters, leap: Leap[Parameters] | None) -> Iterator[Run[Parameters]]:
    """Climb to the very top."""
    return climb(step, start, _FINAL_TOLERANCE, _FINAL_ITERATIONS, leap)


def _towards_one(iterations: int) -> float:
    return iterations / (iterations + 25)


def climb(
    step: Step[Parameters], start: Parameters, tolerance: float, most_iterations: int, leap: Leap[Parameters] | None
) -> Iterator[Run[Parameters]]:
    """EM from one start. With `leap`, every third iteration tries to jump ahead, and is kept only if it gains.

    That is SQUAREM (Varadhan and Roland, 2008): the same fixed points as plain EM, in far fewer iterations.
    """
    objectives: list[float] = []
    current, longest_stride, quiet_rounds = start, 4.0, 0
    while True:
        path = [current]
        for _ in range(2):
            objective, following = step(path[-1])
            objectives.append(objective)
            if len(path) == 1 and len(objectives) > 3:
                is_quiet = objective - objectives[-4] <= tolerance * max(1.0, abs(objective))
                quiet_rounds = quiet_rounds + 1 if is_quiet else 0
            yield Run(path[-1], tuple(objectives), converged=quiet_rounds == 2)
            if quiet_rounds == 2 or len(objectives) >= most_iterations:
                return
            path.append(following)
        current = path[-1]
        if leap is not None:
            guess, stride = leap(path[0], path[1], path[2], longest_stride)
            objective, following = step(guess)
            if objective >= objectives[-1]:
                objectives.append(objective)
                current, longest_stride = following, max(longest_stride, 4 * stride)
                yield Run(guess, tuple(objectives))
            else:
                longest_stride = max(2.0, stride / 4)


def extrapolate(first: Floats, second: Floats, third: Floats, longest: float) -> tuple[Floats, float]:
    """The heart of a `Leap`: a point further along the path of two iterations, and the stride that reaches it."""
    change, bend = second - first, third - 2 * second + first
    stride = min(max(float(np.sqrt((change**2).sum() / max((bend**2).sum(), 1e-300))), 1.0), longest)
    return first + 2 * stride * change + stride**2 * bend, stride


def peaks(curves: Sequence[Sequence[float]]) -> list[list[int]]:
    """The runs that end at about the same height, highest first. All but the best stop a little short of their top."""
    groups: list[list[int]] = []
    for place in sorted(range(len(curves)), key=lambda place: -curves[place][-1]):
        height = curves[place][-1]
        if not groups or curves[groups[-1][0]][-1] - height > max(0.01, 30 * _SCOUTING_TOLERANCE * abs(height)):
            groups.append([])
        groups[-1].append(place)
    return groups


def finish(work: Generator[object, None, Result]) -> Result:
    """Run long work to its end without watching it."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
