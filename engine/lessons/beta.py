"""Learning one probability from the tosses of a coin."""

import math

import numpy as np

from engine.core.arrays import Bools
from engine.core.beta import Tally
from engine.lessons.entries import Entry


def running_tallies(is_hit: Bools) -> list[Tally]:
    """Before the first trial, and after each."""
    return [Tally(hits, trials) for trials, hits in enumerate([0, *is_hit.cumsum().tolist()])]


def tossed_tallies(chance: float, most_trials: int, seed: int) -> list[Tally]:
    """One run of a coin, counted after each early trial and then ever more rarely. A longer run starts the same."""
    steps = np.rint(10 ** (np.arange(30 * math.log10(most_trials)) / 30)).astype(np.int64)
    trials = np.unique(np.append(steps, most_trials))
    hits = np.random.default_rng(seed).binomial(np.diff(trials, prepend=0), chance).cumsum()
    return [Tally(*pair) for pair in zip(hits.tolist(), trials.tolist(), strict=True)]


def read_tally(hits: Entry, trials: Entry) -> Tally:
    if hits.count() > trials.count():
        raise hits.refusal(f"is more than the {trials.count():,} trials. Lower it, or raise the trials.")
    return Tally(hits.count(), trials.count())
