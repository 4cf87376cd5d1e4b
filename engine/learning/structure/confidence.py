"""How often each arc is found again in resamples of the cases (Friedman, Goldszmidt and Wyner, 1999)."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.phrases import counted
from engine.learning.progress import relayed
from engine.learning.structure.discovery import Discovery
from engine.learning.structure.equivalence import pattern_of
from engine.learning.structure.methods import QUICK, finding
from engine.learning.structure.proposal import Change


@dataclass(frozen=True)
class Confidence:
    positions: Mapping[str, int]
    votes: Floats  # [child, parent]. An arc whose direction is open gives half a vote to each way.
    resample_count: int = 0
    fraction: float = 0.0  # of the work that is done

    def arc(self, parent: str, child: str) -> float | None:
        """The share of resamples with the arc this way round. None for nodes outside the table, or with none yet."""
        if not (self.resample_count and parent in self.positions and child in self.positions):
            return None
        return float(self.votes[self.positions[child], self.positions[parent]]) / self.resample_count

    def link(self, first: str, second: str) -> float | None:
        """The share with an arc either way."""
        forwards, backwards = self.arc(first, second), self.arc(second, first)
        return None if forwards is None or backwards is None else min(1.0, forwards + backwards)

    def of(self, change: Change) -> float | None:
        """The share that agree: that have the link, that lack a removed one, or that reverse a reversed one.

        None where a rule settles it, since every resample obeys the same rules.
        """
        if change.rule:
            return None
        share = self.arc(*change.arc) if change.kind == "reversed" else self.link(*change.arc)
        return 1 - share if share is not None and change.kind == "removed" else share


def bootstrapping(
    discovery: Discovery, resample_count: int = 100, seed: int = 0
) -> Generator[Confidence, None, Confidence]:
    """Learn again from each resample, with the same settings. Whatever it yields can be kept if the user stops it."""
    if resample_count < 1:
        raise UserError(f"Confidence cannot come from {counted(resample_count, 'resample')}. Ask for 1 or more.")
    sample, random = discovery.sample, np.random.default_rng(seed)
    confidence = Confidence(sample.positions, np.zeros((len(sample.names),) * 2))
    for number in range(1, resample_count + 1):
        work = finding(sample.resampled(random), discovery.settings, random, QUICK)
        found = yield from relayed(work, partial(_meanwhile, confidence, resample_count))
        directed = pattern_of(found.graph, found.rules).arcs
        undirected = found.graph & ~directed
        votes = confidence.votes + directed + (undirected | undirected.T) / 2
        confidence = Confidence(sample.positions, votes, number, number / resample_count)
        yield confidence
    return confidence


def _meanwhile(confidence: Confidence, resample_count: int, share_of_next: float) -> Confidence:
    return replace(confidence, fraction=(confidence.resample_count + share_of_next) / resample_count)
