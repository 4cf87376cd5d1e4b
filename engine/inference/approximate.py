"""Beliefs by sampling, for networks whose junction tree is over the memory budget."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from engine.core.arrays import Floats, Ints, normalised
from engine.core.errors import TooLarge
from engine.core.findings import Finding, likelihood_of
from engine.core.intervention import intervene
from engine.core.network import Network
from engine.inference.junction_tree import Beliefs
from engine.inference.propagation import log
from engine.inference.sampling import sample_states

_STEPS = 120_000_000  # passes over one case's parent or state; about a second's worth
_FEWEST_CASES, _MOST_CASES = 1_000, 200_000


class NoCaseFits(TooLarge):
    """No case could be simulated: the findings are impossible, or too rare to be met."""


@dataclass(frozen=True)
class Estimate:
    values: Floats
    errors: Floats | None = None  # standard errors; None when the values are exact


@dataclass(frozen=True)
class WeightedSample:
    network: Network
    findings: Mapping[str, Finding]
    states: Mapping[str, Ints]  # per node: each case's state index
    weights: Floats  # they sum to 1
    log_evidence: float

    @cached_property
    def _squares(self) -> Floats:
        return self.weights**2

    @cached_property
    def effective_count(self) -> float:
        """How many unweighted cases would be as precise."""
        return 1 / float(self._squares.sum())

    def joint(self, names: Sequence[str]) -> Estimate:
        """The posterior with one axis per name."""
        shape = tuple(self.network.variable(name).size for name in names)
        cells = np.zeros(len(self.weights), dtype=np.intp)
        for name, size in zip(names, shape, strict=True):
            cells = cells * size + self.states[name]
        values = normalised(np.asarray(np.bincount(cells, self.weights, math.prod(shape)), dtype=np.float64))
        if all(isinstance(self.findings.get(name), str) for name in names):
            return Estimate(values.reshape(shape), np.zeros(shape))
        inside = np.bincount(cells, self._squares, values.size)
        variance = inside * (1 - values) ** 2 + (inside.sum() - inside) * values**2
        # The last term is one case's worth, so that a state that was never drawn does not look ruled out.
        errors = np.sqrt(variance + self.effective_count**-2)
        return Estimate(values.reshape(shape), np.minimum(errors, 0.5).reshape(shape))


def weighted_sample(
    network: Network, findings: Mapping[str, Finding], count: int | None = None, seed: int = 0
) -> WeightedSample:
    """Cases drawn with the observed nodes held fixed, each weighted by how well it explains the findings.

    The default count depends on the network's size and not on the clock, so the same question gets the same answer.
    """
    count = count or case_budget(network)
    hard = {name: finding for name, finding in findings.items() if isinstance(finding, str)}
    states = sample_states(intervene(network, hard), count, np.random.default_rng(seed))
    log_weights = np.zeros(count)
    for name, finding in findings.items():
        table = network.factor(name)
        if name in hard:
            log_weights += log(table.values)[tuple(states[member] for member in table.names)]
        else:
            log_weights += log(np.array(likelihood_of(table.node, finding)))[states[name]]
    if (heaviest := float(log_weights.max())) == -math.inf:
        raise NoCaseFits(
            f"This network is too densely connected for an exact answer, and none of {count:,} simulated cases fits "
            "the findings. They are impossible together, or very rare. Retract one of them."
        )
    weights = np.exp(log_weights - heaviest)
    log_evidence = min(0.0, heaviest + math.log(weights.mean()))
    return WeightedSample(network, findings, states, weights / weights.sum(), log_evidence)


def case_budget(network: Network) -> int:
    steps = sum(network.sizes) + len(network.arcs) + 4 * len(network)
    return min(max(_STEPS // max(steps, 1), _FEWEST_CASES), _MOST_CASES)


@dataclass(frozen=True)
class ApproximateBeliefs:
    beliefs: Beliefs
    errors: Mapping[str, Floats]  # per node: each state's standard error, which is 0 only for an observed node
    case_count: int
    effective_count: float


def approximate_beliefs(sample: WeightedSample) -> ApproximateBeliefs:
    network = sample.network
    estimates = [sample.joint([name]) for name in network.names]
    ends = pairwise(accumulate(network.sizes, initial=0))
    slices = {name: slice(*pair) for name, pair in zip(network.names, ends, strict=True)}
    flat = np.concatenate([np.empty(0), *(estimate.values for estimate in estimates)])
    errors = {name: np.asarray(estimate.errors) for name, estimate in zip(network.names, estimates, strict=True)}
    beliefs = Beliefs(flat, slices, sample.log_evidence)
    return ApproximateBeliefs(beliefs, errors, len(sample.weights), sample.effective_count)
