"""Weighted causes: a table made from a direction and a weight per parent, in which any row can be pinned."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from msgspec import Meta, field

from engine.core.arrays import Bools, Floats
from engine.core.factor import Factor
from engine.model.definitions.changes import AddedParent, Change, Family, OwnStates, ParentStates, RemovedParents
from engine.model.definitions.definition import Counts, Definition, Probability, SavedDefinition
from engine.model.definitions.state_order import Order, followed_order, likely_order
from engine.model.definitions.table import SavedTable, Table
from engine.model.definitions.table_annotations import Annotations, as_rows, from_rows
from engine.model.definitions.weighted_fit import fitted
from engine.model.definitions.weighting import MOST_UNCERTAINTY, MOST_WEIGHT, Rule, Weighting


@dataclass(frozen=True, eq=False)
class WeightedCauses(Definition):
    """The parents and the node each lie on a scale. No row is ever unfilled."""

    parameters = "weights"

    orders: tuple[Order, ...]  # per parent, and then for the node
    weighting: Weighting
    pins: Table | None = None  # its filled rows stand in front of those that the weights give
    target: Table | None = None  # the whole table or the cases that it was fitted to, until a weight is typed

    def __post_init__(self) -> None:
        pins = self.pins and Table.of_some(self.pins.values, ~self.pins.annotations.unfilled)
        vars(self).update(
            orders=tuple(tuple(map(int, order)) for order in self.orders),
            pins=None if pins is None or pins.annotations.never_filled else pins,
        )

    def _content(self) -> Iterable[object]:
        return self.orders, self.weighting, self.pins, self.target, self.annotations

    @classmethod
    def to_start_from(cls, family: Family, rule: Rule = "mean") -> "WeightedCauses":
        """Every parent raises the node, and all weigh the same."""
        blank = Annotations.blank(tuple(member.size for member in family))
        return cls(tuple(map(likely_order, family)), Weighting.usual(len(family) - 1, rule), annotations=blank)

    @property
    def scales(self) -> tuple[Order, ...]:
        return tuple(order if w else () for order, w in zip(self.orders, (*self.weighting.weights, 1), strict=True))

    @property
    def pinned(self) -> Bools:
        return ~self.pins.annotations.unfilled if self.pins else super().pinned

    @property
    def fitted_rows(self) -> Table | None:
        return self.target

    def unpinned_values(self) -> Floats:
        """The table that the weights alone give."""
        return self.weighting.table(self.orders)

    def probabilities(self, family: Family = ()) -> Floats:
        values = self.unpinned_values()
        return np.where(self.pinned, self.pins.values, values) if self.pins else values

    def counted(self, family: Family) -> Floats:
        values = self.table(family).values
        return np.where(self.pinned, values, self.target.values) if self.target else values

    def takes_prior(self, family: Family) -> Bools:
        """The two rows at the ends of the scales. Imagined cases in all the others would drown the real ones."""
        takes = np.zeros(self.annotations.unfilled.shape, dtype=np.bool_)
        for end in (0, -1):
            pairs = zip(self.orders, self.weighting.lowers, strict=False)
            takes[tuple(order[~end if lowers else end] for order, lowers in pairs)] = True
        return takes

    def with_typed_rows(self, table: Factor, is_typed: Bools, annotations: Annotations) -> "WeightedCauses":
        return replace(self, pins=Table.of_some(table.values, self.pinned | is_typed), annotations=annotations)

    def with_only_pins(self, is_kept: Bools) -> "WeightedCauses":
        """The other rows follow the weights."""
        pins = self.pins and Table.of_some(self.pins.values, self.pinned & is_kept)
        noted = self.annotations
        return replace(self, pins=pins, annotations=replace(noted, new_zeros=noted.new_zeros & is_kept))

    def following(self, change: Change) -> Definition:
        """The weights stay and give the new table. Pinned rows change as they would in a plain one."""
        noted = replace(self.annotations, unfilled=~self.pinned)
        plain = Table.of(self.table(change.before), noted).following(change)
        is_pinned = ~plain.annotations.unfilled
        if isinstance(change, RemovedParents):
            is_pinned = np.asarray(self.pinned.all(axis=change.axes))
        noted = plain.annotations
        noted = replace(noted, unfilled=np.zeros_like(is_pinned), new_zeros=noted.new_zeros & is_pinned)
        if len(change.after) == 1:
            return replace(plain, annotations=noted)
        target = self.target and self.target.following(change)
        pins = Table.of_some(plain.values, is_pinned)
        return WeightedCauses(*self._weighting_following(change), pins, target, annotations=noted)

    def learnt(self, counts: Counts) -> "WeightedCauses":
        """With the weights that make the cases likeliest. A row that has cases is pinned no more."""
        weights = counts.cases + counts.prior_cases
        noted = self.annotations.with_only_opinions(cases=counts.cases, prior_cases=counts.prior_cases, **counts.gaps)
        start = replace(self.with_only_pins(weights == 0), annotations=noted)
        return start.fitted_to(counts.table.values, weights)

    def fitted_to(self, rows: Floats, weights: Floats) -> "WeightedCauses":
        """Each row counts by its weight, (*parents, 1)."""
        if not weights.any():
            return self
        weighting = fitted(self.weighting, rows * weights, self.orders)
        return replace(self, weighting=weighting, target=Table.of_some(rows, weights > 0))

    def saved(self) -> "SavedWeightedCauses":
        weighting, rows = self.weighting, np.flatnonzero(self.pinned)
        return SavedWeightedCauses(
            [list(order) for order in self.orders],
            list(weighting.weights),
            list(weighting.lowers),
            weighting.rule,
            weighting.uncertainty,
            list(zip(rows.tolist(), self.pins.rows[rows].tolist(), strict=True)) if self.pins else [],
            self.target.saved() if self.target else None,
            annotations=self.annotations.saved(),
        )

    def _weighting_following(self, change: Change) -> tuple[tuple[Order, ...], Weighting]:
        orders, weights, lowers = list(self.orders), list(self.weighting.weights), list(self.weighting.lowers)
        match change:
            case OwnStates(sources=sources) | ParentStates(sources=sources):
                axis = change.axis if isinstance(change, ParentStates) else -1
                orders[axis] = followed_order(orders[axis], change.before[axis], change.after[axis], sources)
            case AddedParent():  # with no weight, so that a new arc changes no belief
                orders.insert(-1, likely_order(change.after[-2]))
                weights.append(0.0)
                lowers.append(False)
            case RemovedParents(axes=axes):
                for axis in sorted(axes, reverse=True):
                    del orders[axis], weights[axis], lowers[axis]
        return tuple(orders), replace(self.weighting, weights=tuple(weights), lowers=tuple(lowers))


class SavedWeightedCauses(SavedDefinition, frozen=True, tag="weighted_causes"):
    orders: list[list[int]]
    weights: list[Annotated[float, Meta(ge=0, le=MOST_WEIGHT)]]
    lowers: list[bool]
    rule: Rule
    uncertainty: Annotated[float, Meta(ge=0, le=MOST_UNCERTAINTY)]
    pinned: list[tuple[int, list[Probability]]] = field(default_factory=list)  # each row's place, from 0, and numbers
    target: SavedTable | None = None

    def restored(self, family: Family, stated: Floats | None = None) -> WeightedCauses:
        annotations = self._annotations(family)
        if [sorted(order) for order in self.orders] != [list(range(member.size)) for member in family]:
            raise ValueError
        if not len(self.weights) == len(self.lowers) == len(family) - 1 > 0 or annotations.has("unfilled"):
            raise ValueError
        pins, target = self._pins(annotations.shape), self.target.restored(family) if self.target else None
        if any(rows and rows.table(family).faulty_row is not None for rows in (pins, target)):
            raise ValueError
        weighting = Weighting(tuple(self.weights), tuple(self.lowers), self.rule, self.uncertainty)
        return WeightedCauses(tuple(map(tuple, self.orders)), weighting, pins, target, annotations=annotations)

    def _pins(self, shape: tuple[int, ...]) -> Table | None:
        if not self.pinned:
            return None
        values, is_pinned = np.zeros(shape), np.zeros((*shape[:-1], 1), dtype=np.bool_)
        rows = [row for row, _ in self.pinned]
        if not 0 <= min(rows) <= max(rows) < is_pinned.size or len(set(rows)) < len(rows):
            raise ValueError
        as_rows(values)[rows] = from_rows([numbers for _, numbers in self.pinned], (len(rows), shape[-1]))
        as_rows(is_pinned)[rows] = True
        return Table.of_some(values, is_pinned)
