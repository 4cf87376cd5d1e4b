"""What to observe next: the bits that each node is expected to tell about a target."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.analysis.target_joints import target_joints
from engine.core.arrays import Floats
from engine.core.findings import Finding
from engine.core.network import Network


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
    joints = target_joints(network, target, findings)
    candidates = (
        Candidate(joints.names[at], float(joints.bits[at]), joints.joint(at), joints.bits_error(at))
        for at in joints.ranking
    )
    return Prospects(joints.open_bits, tuple(candidates))
