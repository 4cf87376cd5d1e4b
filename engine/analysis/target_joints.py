"""A target's joint table with each node that could still be observed, and what follows from those tables."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core.arrays import Floats, Ints, normalised
from engine.core.findings import Finding
from engine.core.information import entropy
from engine.core.network import Network
from engine.inference.solver import ExactAnswer, SampledAnswer, solve

_ROUNDING_BITS = 1e-12
_LEAST_CASES = 400  # behind a simulated belief after a finding: it is then within 5 points, 19 times in 20


@dataclass(frozen=True)
class TargetJoints:
    """The tables lie one below another, so that each measure is one sum over all nodes."""

    belief: Floats  # the target's, given the findings
    names: list[str]
    starts: Ints  # each node's first row, and then the number of rows
    rows: Floats  # (every node's states, the target's states)
    case_count: float | None = None  # the independent cases that they are worth, if they are simulated

    def joint(self, place: int) -> Floats:
        return self.rows[self.starts[place] : self.starts[place + 1]]

    @cached_property
    def open_bits(self) -> float:
        """The target's entropy: the most that anything could tell."""
        return float(entropy(self.belief))

    @cached_property
    def bits(self) -> Floats:
        """Each node's mutual information with the target."""
        bits = self.open_bits - self._expected(entropy(self.rows))
        return np.where(bits > _ROUNDING_BITS, bits, 0.0)

    @property
    def ranking(self) -> list[int]:
        """The nodes' places, the most telling first."""
        return list(np.argsort(-self.bits.round(12), kind="stable").tolist())

    def bits_error(self, place: int) -> float | None:
        """By the delta method, plus the bits that chance alone would show between independent nodes."""
        if self.case_count is None:
            return None
        joint = self.joint(place)
        seen = joint > 0
        pointwise = np.log2(joint[seen] / np.outer(joint.sum(axis=1), joint.sum(axis=0))[seen])
        variance = float(joint[seen] @ (pointwise - joint[seen] @ pointwise) ** 2)
        chance = (joint.shape[0] - 1) * (joint.shape[1] - 1) / (2 * math.log(2) * self.case_count)
        return math.sqrt(variance / self.case_count) + float(chance)

    def extremes(self) -> tuple[Floats, Floats]:
        """(nodes, the target's states): the least and the most belief after any finding that is possible."""
        counts = self._chances > 0 if self.case_count is None else self._chances * self.case_count >= _LEAST_CASES
        after, firsts = np.where(counts[:, None], self._after, self.belief), self.starts[:-1]
        least, most = np.minimum.reduceat(after, firsts), np.maximum.reduceat(after, firsts)
        return np.minimum(least, self.belief), np.maximum(most, self.belief)

    def variance_reductions(self, numbers: Floats) -> Floats:
        """Per node, for a target whose states stand for these: the variance of its mean after a finding."""
        shifts = self._after @ (numbers - self.belief @ numbers)
        return np.where(self.bits > 0, self._expected(shifts**2), 0.0)

    @cached_property
    def _chances(self) -> Floats:
        return np.asarray(self.rows.sum(axis=1))

    @cached_property
    def _after(self) -> Floats:
        return normalised(self.rows, fallback=self.belief)

    def _expected(self, per_row: Floats) -> Floats:
        return np.asarray(np.add.reduceat(self._chances * per_row, self.starts[:-1]))


def target_joints(
    network: Network, target: str, findings: Mapping[str, Finding], fixed: Collection[str] = ()
) -> TargetJoints:
    """For every other node whose state is not known, and that is not among `fixed`."""
    closed = {target, *fixed, *(name for name, finding in findings.items() if isinstance(finding, str))}
    names = [name for name in network.names if name not in closed]
    sizes = [network.sizes[network.positions[name]] for name in names]
    starts = np.cumsum([0, *sizes])
    answer = solve(network, findings, about=[target, *names])
    if isinstance(answer, SampledAnswer):
        sample = answer.sample
        belief = sample.joint([target]).values
        rows = np.vstack([np.empty((0, len(belief))), *(sample.joint([name, target]).values for name in names)])
        return TargetJoints(belief, names, starts, rows, sample.effective_count)
    tree = answer.tree
    firsts = tree.plan.state_starts[[tree.network.positions[name] for name in names]]
    places = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], sizes)
    return TargetJoints(answer[target], names, starts, _every_joint(answer, target)[places])


def _every_joint(answer: ExactAnswer, target: str) -> Floats:
    """One propagation per state of the target gives its joint table with every node of the tree."""
    belief, states = answer[target], answer.network.states(target)
    rows = np.zeros((len(answer.work_out().flat), len(belief)))
    for place in np.flatnonzero(belief).tolist():
        rows[:, place] = belief[place] * answer.tree.query({**answer.part_findings, target: states[place]}).flat
    return rows
