"""Estimates, with their errors, from simulated cases."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from engine.core.arrays import Floats, Ints, normalised
from engine.core.findings import Finding
from engine.core.network import Network
from engine.inference.junction_tree import Beliefs

TOLERANCE = 0.02  # how far off a belief that is shown may be
_RISK = 0.004  # the chance that any of them is further off than that
_GROUPS = 256  # of chains. The errors come from how much the groups differ


@dataclass(frozen=True)
class Estimate:
    values: Floats
    errors: Floats | None = None  # standard errors; None when the values are exact


@dataclass(frozen=True)
class WeightedSample:
    """Independent chains, each with one weight and equally many cases. A chain's cases may be much alike."""

    network: Network
    findings: Mapping[str, Finding]
    states: Mapping[str, Ints]  # per node: each case's state index, chain after chain
    chain_weights: Floats  # they sum to 1
    cases_per_chain: int
    log_evidence: float

    @cached_property
    def weights(self) -> Floats:
        return np.repeat(self.chain_weights / self.cases_per_chain, self.cases_per_chain)

    @cached_property
    def _groups(self) -> Ints:
        return np.repeat(np.arange(len(self.chain_weights)) % _GROUPS, self.cases_per_chain)

    @cached_property
    def _effective_chains(self) -> float:
        return 1 / float(self.chain_weights @ self.chain_weights)

    @property
    def _unseen(self) -> float:
        """Two cases' worth of error, so that a state that was seldom or never drawn does not look ruled out."""
        return 2 / (self._effective_chains * self.cases_per_chain)

    def joint(self, names: Sequence[str]) -> Estimate:
        """The posterior with one axis per name."""
        shape = tuple(self.network.variable(name).size for name in names)
        if all(isinstance(self.findings.get(name), str) for name in names):
            values = np.zeros(shape)
            values[tuple(self.states[name][0] for name in names)] = 1
            return Estimate(values, np.zeros(shape))
        cells = self._groups
        for name, size in zip(names, shape, strict=True):
            cells = cells * size + self.states[name]
        by_group = np.bincount(cells, self.weights, _GROUPS * math.prod(shape)).reshape(_GROUPS, -1)
        values, shares = normalised(by_group.sum(axis=0)), by_group.sum(axis=1)
        variance = ((by_group - np.outer(shares, values)) ** 2).sum(axis=0) / (1 - shares @ shares)
        return Estimate(values.reshape(shape), np.sqrt(variance + self._unseen**2).reshape(shape))

    @cached_property
    def estimates(self) -> Mapping[str, Estimate]:
        return {name: self.joint([name]) for name in self.network.names}

    @cached_property
    def errors(self) -> Mapping[str, Floats]:
        """They are 0 only for an observed node."""
        return {name: np.asarray(estimate.errors) for name, estimate in self.estimates.items()}

    @cached_property
    def beliefs(self) -> Beliefs:
        ends = pairwise(accumulate(self.network.sizes, initial=0))
        slices = {name: slice(*pair) for name, pair in zip(self.network.names, ends, strict=True)}
        flat = np.concatenate([np.empty(0), *(estimate.values for estimate in self.estimates.values())])
        return Beliefs(flat, slices, self.log_evidence)

    @cached_property
    def effective_count(self) -> float:
        """How many independent cases would be as precise about the nodes that are in doubt."""
        most = self._effective_chains * self.cases_per_chain
        in_doubt = [found for found in self.estimates.values() if found.values.max() < 1 - TOLERANCE]
        spread = sum(float(found.values @ (1 - found.values)) for found in in_doubt)
        variance = sum(float(np.square(np.asarray(found.errors)).sum()) for found in in_doubt)
        return min(spread / variance, most) if in_doubt else most

    def is_precise(self, names: Iterable[str]) -> bool:
        """Whether all these nodes' beliefs are within `TOLERANCE`, but for a slight risk."""
        errors = (float(self.errors[name].max()) for name in names)
        return sum(math.erfc(TOLERANCE / (error * math.sqrt(2))) for error in errors if error) <= _RISK


def estimated_percent(value: float, error: float) -> str:
    """With no more digits than an estimate has, and never 0% or 100%."""
    for bound, low, high in ((0.001, "<0.1%", ">99.9%"), (0.01, "<1%", ">99%")):
        if min(value, 1 - value) + 2 * error < bound:
            return low if value < 0.5 else high
    return f"≈{min(max(value, 0.01), 0.99):.0%}"
