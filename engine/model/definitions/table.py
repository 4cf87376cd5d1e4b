"""A table: one row of probabilities for each combination of the parents' states."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from msgspec import field, structs

from engine.core.arrays import Bools, Floats, frozen, normalised
from engine.core.factor import Factor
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
from engine.model.definitions.table_annotations import LAYERS, Annotations, Layer, as_rows, from_rows


@dataclass(frozen=True, eq=False)
class Table(Definition):
    values: Floats  # (*parents, states)

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", frozen(self.values))

    def _content(self) -> Iterable[object]:
        return self.values, self.annotations

    @classmethod
    def of(cls, table: Factor, annotations: Annotations | None = None) -> "Table":
        definition = cls(table.values, annotations=annotations or Annotations.blank(table.values.shape))
        if definition.annotations.shape == table.values.shape:
            vars(definition)["_table"] = table
        return definition

    @classmethod
    def of_some(cls, values: Floats, is_filled: Bools) -> "Table":
        """With just those rows, (*parents, 1). The others are unfilled."""
        known = np.where(is_filled, values, 1 / values.shape[-1])
        return cls(known, annotations=Annotations.blank(values.shape, unfilled=~is_filled))

    @property
    def rows(self) -> Floats:
        return as_rows(self.values)

    @property
    def given_rows(self) -> int:
        return self.annotations.uncounted_rows

    def probabilities(self, family: Family) -> Floats:
        return self.values

    def with_typed_rows(self, table: Factor, is_typed: Bools, annotations: Annotations) -> "Table":
        return Table.of(table, annotations)

    def following(self, change: Change) -> "Table":
        match change:
            case OwnStates():
                return self._with_own_states(change)
            case ParentStates():
                return self._with_parent_states(change)
            case AddedParent():
                return self._with_parent(change)
            case RemovedParents():
                return self._without_parents(change)

    def learnt(self, counts: Counts) -> "Table":
        unfilled = self.annotations.unfilled & (counts.cases + counts.prior_cases == 0)
        noted = self.annotations.with_only_opinions(
            cases=counts.cases, prior_cases=counts.prior_cases, unfilled=unfilled, **counts.gaps
        )
        return Table.of(counts.table, noted)

    def saved(self) -> "SavedTable":
        return SavedTable(self.rows.tolist(), annotations=self.annotations.saved())

    def _with_own_states(self, change: OwnStates) -> "Table":
        """A new state gets probability 0. What a removed one had is shared out in proportion."""
        sources, unfilled = change.sources, self.annotations.unfilled
        kept = taken(self.values, -1, sources, 0.0)
        emptied = ~kept.any(axis=-1, keepdims=True)
        survived = kept.sum(axis=-1, keepdims=True) if len(sources) < self.values.shape[-1] else 1.0

        def followed(name: str, layer: Layer) -> Layer:
            if name == "unfilled":
                return np.asarray(layer | emptied)
            if name == "new_zeros":
                return np.asarray(taken(layer, -1, sources, True) & ~unfilled & ~emptied)
            return taken(layer, -1, sources, np.nan) if name == "drafts" else layer * survived

        annotations = self.annotations.transformed(followed, lambda counts: taken(counts, -1, sources, 0.0))
        is_blank = unfilled & (np.ptp(self.values, axis=-1, keepdims=True) == 0)
        return Table(np.where(is_blank, 1 / len(sources), tidied(kept)), annotations=annotations)

    def _with_parent_states(self, change: ParentStates) -> "Table":
        """The rows of a new state wait to be filled."""
        axis, sources = change.axis, change.sources
        annotations = self.annotations.transformed(
            lambda name, layer: taken(layer, axis, sources, True if name == "unfilled" else LAYERS[name][0]),
            lambda counts: taken(counts, axis, sources, 0.0),
        )
        return Table(taken(self.values, axis, sources, 1 / self.values.shape[-1]), annotations=annotations)

    def _with_parent(self, change: AddedParent) -> "Table":
        """Every row is repeated for each state of the new parent, and shares its cases among the copies."""
        size = change.after[-2].size

        def repeated(layer: Layer) -> Layer:
            return np.repeat(layer[..., np.newaxis, :], size, axis=-2)

        def shared(counts: Floats) -> Floats:
            return repeated(counts) / size

        annotations = self.annotations.transformed(
            lambda name, layer: shared(layer) if name.endswith("cases") else repeated(layer), shared
        )
        return Table(repeated(self.values), annotations=annotations)

    def _without_parents(self, change: RemovedParents) -> "Table":
        """Average over the parents that leave, weighted by their probability given those that stay."""
        axes = change.axes
        if is_constant(self.values, axes):
            values = self.values[tuple(0 if axis in axes else slice(None) for axis in range(self.values.ndim))]
        else:
            joint = change.parents_joint()
            # Where the parents that stay cannot take these states, the others' overall chances are the best guess.
            weights = np.where(joint.sum(axis=axes, keepdims=True) > 0, joint, change.leaving_joint())
            values = normalised((self.values * weights).sum(axis=axes))

        def added(counts: Floats) -> Floats:
            return np.asarray(counts.sum(axis=axes))

        def merged(name: str, layer: Layer) -> Layer:
            if name == "drafts":
                return np.full(values.shape, np.nan)
            return added(layer) if name.endswith("cases") else np.asarray(layer.all(axis=axes))

        return Table(values, annotations=self.annotations.transformed(merged, added))


def is_constant(values: Floats, axes: tuple[int, ...]) -> bool:
    return bool((np.ptp(values, axis=axes) <= 1e-12 * values.max(axis=axes)).all())


class SavedTable(SavedDefinition, frozen=True, tag="table"):
    rows: list[list[Probability]] = field(default_factory=list)  # the last parent changes fastest

    def restored(self, family: Family, stated: Floats | None = None) -> Table:
        annotations = self._annotations(family)
        table = Factor(family, from_rows(self.rows, annotations.shape) if stated is None else stated)
        if table.faulty_row is None and not np.array_equal(values := tidied(table.values), table.values):
            table = table.with_values(values)
        return Table.of(table, annotations)

    def without_table(self) -> Self:
        return structs.replace(self, rows=[])
