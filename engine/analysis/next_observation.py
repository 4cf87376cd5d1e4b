"""What to observe next: the bits that each node is expected to tell about a target."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.core.findings import Finding
from engine.core.information import entropy, information_gain
from engine.core.network import Network
from engine.inference.approximate import WeightedSample
from engine.inference.solver import Answer, SampledAnswer, solve

_ROUNDING_BITS = 1e-12


@dataclass(frozen=True)
class Candidate:
    name: str
    bits: float  # its mutual information with the target, given the findings
    joint: Floats  # (its states, the target's states)
    error: float | None = None  # the standard error of `bits`, if that is an estimate

    def outcomes(self) -> list[tuple[int, float, Floats]]:
        """Each state that it could show, with its chance and the target's belief after it."""
        return [(place, float(row.sum()), row / row.sum()) for place, row in enumerate(self.joint) if row.any()]


@dataclass(frozen=True)
class Prospects:
    open_bits: float  # the target's entropy: the most that anything could tell
    candidates: tuple[Candidate, ...]  # the most telling first


def rank_observations(network: Network, target: str, findings: Mapping[str, Finding]) -> Prospects:
    """One propagation per state of the target gives its joint table with every other node."""
    names = [name for name in network.names if name != target and not isinstance(findings.get(name), str)]
    answer = solve(network, findings, about=[target, *names])
    if isinstance(answer, SampledAnswer):
        belief, candidates = _sampled(answer.sample, target, names)
    else:
        belief, candidates = _exact(answer, target, names)
    return Prospects(float(entropy(belief)), tuple(sorted(candidates, key=lambda one: -round(one.bits, 12))))


def _exact(answer: Answer, target: str, names: Sequence[str]) -> tuple[Floats, list[Candidate]]:
    network, tree, findings, belief = answer.network, answer.tree, answer.part_findings, answer[target]
    joints = {name: np.zeros((network.variable(name).size, len(belief))) for name in names}
    for place in np.flatnonzero(belief).tolist():
        given = tree.query({**findings, target: network.states(target)[place]})
        for name, joint in joints.items():
            joint[:, place] = belief[place] * given[name]
    return belief, [Candidate(name, _bits(joint), joint) for name, joint in joints.items()]


def _sampled(sample: WeightedSample, target: str, names: Sequence[str]) -> tuple[Floats, list[Candidate]]:
    joints = {name: sample.joint([name, target]).values for name in names}
    candidates = [Candidate(name, _bits(j), j, _error(j, sample.effective_count)) for name, j in joints.items()]
    return sample.joint([target]).values, candidates


def _bits(joint: Floats) -> float:
    bits = information_gain(joint)
    return bits if bits > _ROUNDING_BITS else 0.0


def _error(joint: Floats, case_count: float) -> float:
    """By the delta method, plus the bits that chance alone would show between independent nodes."""
    seen = joint > 0
    pointwise = np.log2(joint[seen] / np.outer(joint.sum(axis=1), joint.sum(axis=0))[seen])
    variance = float(joint[seen] @ (pointwise - joint[seen] @ pointwise) ** 2)
    chance = (joint.shape[0] - 1) * (joint.shape[1] - 1) / (2 * math.log(2) * case_count)
    return math.sqrt(variance / case_count) + float(chance)
