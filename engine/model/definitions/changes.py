"""The changes of states and parents that a definition must follow."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.core.variable import Variable
from engine.model.definitions.table_annotations import Layer
from engine.model.domains import Sources

Family = tuple[Variable, ...]  # a node's parents, and then itself


@dataclass(frozen=True)
class _Change:
    before: Family
    after: Family


@dataclass(frozen=True)
class OwnStates(_Change):
    """The node was renamed, or its states were renamed, added, reordered or removed."""

    sources: Sources


@dataclass(frozen=True)
class ParentStates(_Change):
    """Likewise, the parent on that axis."""

    axis: int
    sources: Sources


@dataclass(frozen=True)
class AddedParent(_Change):
    """It comes after the others."""


@dataclass(frozen=True)
class RemovedParents(_Change):
    axes: tuple[int, ...]
    parents_joint: Callable[[], Floats]  # over all the old parents, with shape (*parents, 1). It can be costly

    def leaving_joint(self) -> Floats:
        """Over those that leave, with length 1 on the other axes."""
        joint = self.parents_joint()
        return np.asarray(joint.sum(axis=tuple(set(range(joint.ndim)) - set(self.axes)), keepdims=True))


Change = OwnStates | ParentStates | AddedParent | RemovedParents


def taken(layer: Layer, axis: int, sources: Sources, fill: object) -> Layer:
    """`layer` with that axis rearranged, and `fill` for each new state."""
    result = layer.take([source or 0 for source in sources], axis=axis)
    if None in sources:
        np.moveaxis(result, axis, 0)[[source is None for source in sources]] = fill
    return result
