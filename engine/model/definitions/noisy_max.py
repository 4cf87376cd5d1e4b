"""Noisy-MAX, and noisy-OR as its two-state case: a table made from a few numbers per cause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from msgspec import field

from engine.core.arrays import Bools, Floats, frozen, normalised
from engine.core.factor import ROW_TOLERANCE, Factor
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
from engine.model.definitions.noisy_fit import fitted, is_fittable
from engine.model.definitions.off_states import mildest
from engine.model.definitions.table import SavedTable, Table
from engine.model.definitions.table_annotations import Annotations, from_rows


@dataclass(frozen=True, eq=False)
class NoisyMax(Definition):
    """Each parent, and a leak, brings about a state on its own. The node takes the most severe of them."""

    parameters = "noisy parameters"

    severity: tuple[int, ...]  # the node's states from the mildest, which means "absent", to the most severe
    causes: tuple[Floats, ...]  # per parent, (its states, the node's states): its effect alone, without the leak
    leak: Floats  # the node's distribution when no parent acts
    off: tuple[int | None, ...] = ()  # per parent, the state that was chosen to cause nothing; empty if none was
    invented: tuple[Bools, ...] = ()  # like `causes`: the stand-ins that no one has typed; empty if there are none
    target: Table | None = None  # the typed or counted rows that it was fitted to, until a parameter is typed

    def __post_init__(self) -> None:
        has_invented = any(marks.any() for marks in self.invented)
        vars(self).update(
            severity=tuple(map(int, self.severity)),
            causes=tuple(frozen(cause) for cause in self.causes),
            leak=frozen(self.leak),
            off=tuple(self.off) if any(state is not None for state in self.off) else (),
            invented=tuple(frozen(marks, np.bool_) for marks in self.invented) if has_invented else (),
        )

    def _content(self) -> Iterable[object]:
        return self.severity, *self.causes, self.leak, self.annotations, self.off, *self.invented, self.target

    @classmethod
    def of(cls, severity: Sequence[int], causes: Sequence[Floats], leak: Floats) -> "NoisyMax":
        shape = (*map(len, causes), len(leak))
        return cls(tuple(severity), tuple(causes), leak, annotations=Annotations.blank(shape))

    @classmethod
    def to_start_from(cls, sizes: Sequence[int], severity: Sequence[int], off: Sequence[int]) -> "NoisyMax":
        """Each parent, unless it is off, acts half of the time, which is marked as invented. There is no leak."""
        inert = np.eye(len(severity))[severity[0]]
        acting = (inert + normalised(1 - inert)) / 2
        is_on = [(np.arange(size) != state)[:, np.newaxis] for size, state in zip(sizes, off, strict=True)]
        noisy = cls.of(severity, [np.where(on, acting, inert) for on in is_on], inert)
        return replace(noisy, off=tuple(off), invented=tuple(on & (inert == 0) for on in is_on)).marked()

    @property
    def inert(self) -> Floats:
        """The distribution of a cause that never acts."""
        return np.asarray(np.eye(len(self.leak))[self.severity[0]])

    @property
    def marks(self) -> list[Bools]:
        """A copy of `invented`, in full."""
        return [marks.copy() for marks in self.invented] or [np.zeros(c.shape, dtype=np.bool_) for c in self.causes]

    @property
    def fitted_rows(self) -> Table | None:
        return self.target

    def acts(self, axis: int, state: int) -> bool:
        """Whether that state of that parent can cause anything."""
        return bool(self.causes[axis][state][self.inert == 0].any())

    def off_states(self, family: Family) -> tuple[int, ...]:
        """Per parent, the state that was chosen, or else the one that causes least."""
        levels = np.argsort(self.severity)
        return tuple(
            mildest(cause @ levels, 0, parent) if state is None else state
            for parent, cause, state in zip(family, self.causes, self._chosen_off, strict=False)
        )

    @property
    def _chosen_off(self) -> list[int | None]:
        return list(self.off) or [None] * len(self.causes)

    def marked(self) -> "NoisyMax":
        """With those rows unfilled that rest on an invented number, and on nothing that it was fitted to."""
        unfilled = reduce(np.logical_or.outer, [marks.any(axis=1) for marks in self.marks], np.array(False))[..., None]
        if self.target:
            unfilled = unfilled & self.target.annotations.unfilled
        return replace(self, annotations=replace(self.annotations, unfilled=unfilled))

    def probabilities(self, family: Family = ()) -> Floats:
        """P(at most this severe) is the product of the same for each cause."""
        order = list(self.severity)
        at_most = self.leak[order].cumsum()
        for cause in self.causes:
            at_most = at_most[..., np.newaxis, :] * cause[:, order].cumsum(axis=1)
        return normalised(np.diff(at_most, prepend=0).clip(min=0)[..., np.argsort(order)])

    def counted(self, family: Family) -> Floats:
        return self.target.values if self.target else super().counted(family)

    def takes_prior(self, family: Family) -> Bools:
        """The leak's row and each cause's own. Imagined cases in all the others would drown the real ones."""
        is_on = [np.arange(len(cause)) != off for cause, off in zip(self.causes, self.off_states(family), strict=True)]
        return np.asarray(reduce(np.add.outer, is_on, np.array(0)) <= 1)[..., np.newaxis]

    def with_typed_rows(self, table: Factor, is_typed: Bools, annotations: Annotations) -> Definition:
        is_same = np.array_equal(table.values, self.table(table.variables).values)
        if is_same and not self.annotations.unfilled[is_typed].any():
            return replace(self, annotations=annotations)
        return Table.of(table, annotations)

    def following(self, change: Change) -> Definition:
        """It stays noisy as long as its parameters give what a table would become."""
        start = self._with_idle(change.axes) if isinstance(change, RemovedParents) else self
        filled = replace(self.annotations, unfilled=np.zeros_like(self.annotations.unfilled))
        plain = Table.of(start.table(change.before), filled).following(change)
        target = self.target and self.target.following(change)
        noisy = replace(start._parameters_following(change), annotations=plain.annotations, target=target).marked()
        if isinstance(change, ParentStates):
            return noisy
        if np.allclose(noisy.table(change.after).values, plain.values, rtol=0, atol=1e-12):
            return noisy
        unfilled = noisy.annotations.unfilled | plain.annotations.unfilled
        return replace(plain, annotations=replace(plain.annotations, unfilled=unfilled))

    def learnt(self, counts: Counts) -> Definition:
        """With the parameters that make the cases likeliest."""
        weights = counts.cases + counts.prior_cases
        if not is_fittable(counts.table.values * weights):
            return Table.of(counts.table, self.annotations).learnt(counts)
        noted = self.annotations.with_only_opinions(cases=counts.cases, prior_cases=counts.prior_cases, **counts.gaps)
        start = replace(self, annotations=noted, off=self.off_states(counts.table.variables))
        return start.fitted_to(counts.table.values, weights, counts.table.variables)

    def fitted_to(self, rows: Floats, weights: Floats, family: Family) -> "NoisyMax":
        """Each row counts by its weight, (*parents, 1). A cause that shows in no row keeps its numbers."""
        if not weights.any():
            return self.marked()
        fit = fitted(rows * weights, self.severity, self.off_states(family))
        causes, invented = [cause.copy() for cause in self.causes], self.marks
        for axis, is_seen in enumerate(fit.is_seen):
            causes[axis][is_seen] = fit.causes[axis][is_seen]
            invented[axis][is_seen] = np.outer(~fit.is_settled[axis][is_seen], self.inert == 0)
        target = Table.of_some(rows, weights > 0)
        return replace(self, causes=tuple(causes), leak=fit.leak, invented=tuple(invented), target=target).marked()

    def saved(self) -> "SavedNoisyMax":
        return SavedNoisyMax(
            list(self.severity),
            [cause.tolist() for cause in self.causes],
            self.leak.tolist(),
            list(self.off),
            [marks.tolist() for marks in self.invented],
            self.target.saved() if self.target else None,
            annotations=self.annotations.saved(),
        )

    def _with_idle(self, axes: Sequence[int]) -> "NoisyMax":
        """Those parents without their invented effects, which would otherwise pass into the leak as if typed."""
        if not self.invented:
            return self
        causes = list(self.causes)
        for axis in axes:
            idle = causes[axis] * self.invented[axis]
            causes[axis] = causes[axis] - idle + np.outer(idle.sum(axis=1), self.inert)
        return replace(self, causes=tuple(causes))

    def _parameters_following(self, change: Change) -> "NoisyMax":
        severity, causes, leak = list(self.severity), list(self.causes), self.leak
        off, invented = self._chosen_off, self.marks
        match change:
            case OwnStates(sources=sources):
                severity = [sources.index(state) for state in severity if state in sources]
                severity += [state for state, source in enumerate(sources) if source is None]
                *causes, leak = (tidied(taken(rows, -1, sources, 0.0)) for rows in (*causes, leak))
                is_effect = np.arange(len(sources)) != severity[0]
                invented = [taken(marks, -1, sources, False) & is_effect for marks in invented]
            case ParentStates(axis=axis, sources=sources):
                causes[axis] = taken(causes[axis], 0, sources, self.inert)
                invented[axis] = taken(invented[axis], 0, sources, self.inert == 0)
                off[axis] = sources.index(off[axis]) if off[axis] is not None and off[axis] in sources else None
            case AddedParent():
                causes.append(np.tile(self.inert, (change.after[-2].size, 1)))
                invented.append(np.zeros(causes[-1].shape, dtype=np.bool_))
                off.append(None)
            case RemovedParents(axes=axes):
                # The causes that leave join the leak, which is exact if they are independent of the others.
                weights = change.leaving_joint().ravel()
                leaving = NoisyMax.of(severity, [causes[axis] for axis in axes], leak).probabilities()
                leak = normalised(weights @ leaving.reshape(len(weights), -1))
                for axis in sorted(axes, reverse=True):
                    del causes[axis], invented[axis], off[axis]
        return replace(NoisyMax.of(severity, causes, leak), off=tuple(off), invented=tuple(invented))


class SavedNoisyMax(SavedDefinition, frozen=True, tag="noisy_max"):
    severity: list[int]
    causes: list[list[list[Probability]]]
    leak: list[Probability]
    off: list[int | None] = field(default_factory=list)
    invented: list[list[list[bool]]] = field(default_factory=list)
    target: SavedTable | None = None

    def restored(self, family: Family, stated: Floats | None = None) -> NoisyMax:
        *parents, node = family
        causes = [from_rows(rows, (parent.size, node.size)) for rows, parent in zip(self.causes, parents, strict=True)]
        leak = from_rows([self.leak], (node.size,))
        misses = np.abs(np.vstack([*causes, leak]).sum(axis=1) - 1)
        if sorted(self.severity) != list(range(node.size)) or misses.max() > 2 * ROW_TOLERANCE:
            raise ValueError
        if not all(off in (None, *range(p.size)) for off, p in zip(self.off, parents, strict=bool(self.off))):
            raise ValueError
        pairs = zip(self.invented, causes, strict=bool(self.invented))
        invented = tuple(from_rows(rows, cause.shape) > 0 for rows, cause in pairs)
        target = self.target.restored(family) if self.target else None
        if target and target.table(family).faulty_row is not None:
            raise ValueError
        annotations = self._annotations(family)
        return NoisyMax(
            tuple(self.severity), tuple(causes), leak, tuple(self.off), invented, target, annotations=annotations
        )
