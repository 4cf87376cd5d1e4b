"""Noisy-MAX, and noisy-OR as its two-state case: a table made from a few numbers per cause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.core.arrays import Floats, frozen, normalised
from engine.core.factor import ROW_TOLERANCE
from engine.core.network import tidied
from engine.model.definitions.changes import (
    AddedParent,
    Change,
    Family,
    OwnStates,
    ParentStates,
    RemovedParents,
    taken,
)
from engine.model.definitions.definition import Counts, Definition, Probability, SavedDefinition
from engine.model.definitions.table import Table
from engine.model.definitions.table_annotations import Annotations, from_rows


@dataclass(frozen=True, eq=False)
class NoisyMax(Definition):
    """Each parent, and a leak, brings about a state on its own. The node takes the most severe of them."""

    parameters = "noisy parameters"

    severity: tuple[int, ...]  # the node's states from the mildest, which means "absent", to the most severe
    causes: tuple[Floats, ...]  # per parent, (its states, the node's states): its effect alone, without the leak
    leak: Floats  # the node's distribution when no parent acts

    def __post_init__(self) -> None:
        object.__setattr__(self, "severity", tuple(map(int, self.severity)))
        object.__setattr__(self, "causes", tuple(frozen(cause) for cause in self.causes))
        object.__setattr__(self, "leak", frozen(self.leak))

    def _content(self) -> Iterable[object]:
        return self.severity, *self.causes, self.leak, self.annotations

    @classmethod
    def of(cls, severity: Sequence[int], causes: Sequence[Floats], leak: Floats) -> "NoisyMax":
        shape = (*map(len, causes), len(leak))
        return cls(tuple(severity), tuple(causes), leak, annotations=Annotations.blank(shape))

    @classmethod
    def to_start_from(cls, family: Family, absent: int) -> "NoisyMax":
        """Each parent, unless it is off, acts half of the time; there is no leak."""
        *parents, node = family
        others = [state for state in range(node.size) if state != absent]
        inert = np.eye(node.size)[absent]
        acting = (inert + normalised(1 - inert)) / 2
        causes = [
            [inert if state == parent.off_index else acting for state in range(parent.size)] for parent in parents
        ]
        severity = (absent, *(others if absent == 0 else reversed(others)))
        return cls.of(severity, [np.array(cause) for cause in causes], inert)

    @property
    def inert(self) -> Floats:
        """The distribution of a cause that never acts."""
        return np.asarray(np.eye(len(self.leak))[self.severity[0]])

    def probabilities(self, family: Family = ()) -> Floats:
        """P(at most this severe) is the product of the same for each cause."""
        order = list(self.severity)
        at_most = self.leak[order].cumsum()
        for cause in self.causes:
            at_most = at_most[..., np.newaxis, :] * cause[:, order].cumsum(axis=1)
        return normalised(np.diff(at_most, prepend=0).clip(min=0)[..., np.argsort(order)])

    def following(self, change: Change) -> Definition:
        """It stays noisy as long as its parameters give what a table would become."""
        plain = Table.of(self.table(change.before), self.annotations).following(change)
        noisy = replace(self._parameters_following(change), annotations=plain.annotations)
        if isinstance(change, ParentStates):  # a new state's rows follow from the parameters, and need no filling
            unfilled = taken(self.annotations.unfilled, change.axis, change.sources, False)
            return replace(noisy, annotations=replace(plain.annotations, unfilled=unfilled))
        return noisy if np.allclose(noisy.table(change.after).values, plain.values, rtol=0, atol=1e-12) else plain

    def learnt(self, counts: Counts) -> Table:
        """Counted rows seldom fit any noisy-MAX, and it is they that were checked and approved."""
        return Table.of(counts.table, self.annotations).learnt(counts)

    def saved(self) -> "SavedNoisyMax":
        causes = [cause.tolist() for cause in self.causes]
        return SavedNoisyMax(list(self.severity), causes, self.leak.tolist(), annotations=self.annotations.saved())

    def _parameters_following(self, change: Change) -> "NoisyMax":
        causes = list(self.causes)
        match change:
            case OwnStates(sources=sources):
                severity = [sources.index(state) for state in self.severity if state in sources]
                severity += [state for state, source in enumerate(sources) if source is None]
                *causes, leak = (tidied(taken(rows, -1, sources, 0.0)) for rows in (*causes, self.leak))
                return NoisyMax.of(severity, causes, leak)
            case ParentStates(axis=axis, sources=sources):
                causes[axis] = taken(causes[axis], 0, sources, self.inert)
                return NoisyMax.of(self.severity, causes, self.leak)
            case AddedParent():
                return NoisyMax.of(self.severity, [*causes, np.tile(self.inert, (change.after[-2].size, 1))], self.leak)
            case RemovedParents(axes=axes):
                # The causes that leave join the leak, which is exact if they are independent of the others.
                weights = change.leaving_joint().ravel()
                leaving = NoisyMax.of(self.severity, [causes[axis] for axis in axes], self.leak).probabilities()
                staying = [cause for axis, cause in enumerate(causes) if axis not in axes]
                return NoisyMax.of(self.severity, staying, normalised(weights @ leaving.reshape(len(weights), -1)))


class SavedNoisyMax(SavedDefinition, frozen=True, tag="noisy_max"):
    severity: list[int]
    causes: list[list[list[Probability]]]
    leak: list[Probability]

    def restored(self, family: Family, stated: Floats | None = None) -> NoisyMax:
        *parents, node = family
        causes = [from_rows(rows, (parent.size, node.size)) for rows, parent in zip(self.causes, parents, strict=True)]
        leak = from_rows([self.leak], (node.size,))
        misses = np.abs(np.vstack([*causes, leak]).sum(axis=1) - 1)
        if sorted(self.severity) != list(range(node.size)) or misses.max() > 2 * ROW_TOLERANCE:
            raise ValueError
        return NoisyMax(tuple(self.severity), tuple(causes), leak, annotations=self._annotations(family))
