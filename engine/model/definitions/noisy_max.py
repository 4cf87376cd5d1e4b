"""Noisy-MAX, and noisy-OR as its two-state case: a table made from a few numbers per cause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Digested, Floats, frozen, normalised
from engine.core.variable import Variable


@dataclass(frozen=True, eq=False)
class NoisyMax(Digested):
    """Each parent, and a leak, brings about a state on its own. The node takes the most severe of them."""

    severity: tuple[int, ...]  # the node's states from the mildest, which means "absent", to the most severe
    causes: tuple[Floats, ...]  # per parent, (its states, the node's states): its effect alone, without the leak
    leak: Floats  # the node's distribution when no parent acts

    def __post_init__(self) -> None:
        object.__setattr__(self, "severity", tuple(map(int, self.severity)))
        object.__setattr__(self, "causes", tuple(frozen(cause) for cause in self.causes))
        object.__setattr__(self, "leak", frozen(self.leak))

    def _content(self) -> Iterable[object]:
        return self.severity, *self.causes, self.leak

    @classmethod
    def to_start_from(cls, parents: Sequence[Variable], node: Variable, absent: int) -> "NoisyMax":
        """Each parent, unless it is off, acts half of the time; there is no leak."""
        others = [state for state in range(node.size) if state != absent]
        inert = np.eye(node.size)[absent]
        acting = (inert + normalised(1 - inert)) / 2
        causes = [
            [inert if state == parent.off_index else acting for state in range(parent.size)] for parent in parents
        ]
        severity = (absent, *(others if absent == 0 else reversed(others)))
        return cls(severity, tuple(np.array(cause) for cause in causes), inert)

    @property
    def inert(self) -> Floats:
        """The distribution of a cause that never acts."""
        return np.asarray(np.eye(len(self.leak))[self.severity[0]])

    def table(self) -> Floats:
        """Shape (*parents, states). P(at most this severe) is the product of the same for each cause."""
        order = list(self.severity)
        at_most = self.leak[order].cumsum()
        for cause in self.causes:
            at_most = at_most[..., np.newaxis, :] * cause[:, order].cumsum(axis=1)
        return normalised(np.diff(at_most, prepend=0).clip(min=0)[..., np.argsort(order)])
