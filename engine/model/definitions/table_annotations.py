"""What is noted about a table's rows besides their probabilities."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from engine.core.arrays import Bools, Digested, Floats, frozen
from engine.core.factor import ROW_TOLERANCE

MOST_EXPERTS = 20  # on one table
MOST_CASES = 1e12  # in one opinion

Layer = NDArray[Any]
# Per layer: the value that means "nothing to say", and whether it has one value per cell rather than per row
LAYERS: dict[str, tuple[bool | float, bool]] = {
    "unfilled": (False, False),
    "cases": (0.0, False),
    "prior_cases": (0.0, False),
    "guessed_cases": (0.0, False),
    "blank_cases": (0.0, False),
    "partial_cases": (0.0, False),
    "drafts": (np.nan, True),
    "new_zeros": (False, True),
}
GAP_LAYERS = "guessed_cases", "blank_cases", "partial_cases"  # each is a part of `cases`, and only EM leaves any


@dataclass(frozen=True, eq=False)
class Annotations(Digested):
    """Every layer has the table's parent axes. The last axis has length 1 in those that speak of whole rows."""

    unfilled: Bools  # rows that no one has filled: uniform, unless invented noisy parameters gave them
    cases: Floats  # real cases behind each row
    prior_cases: Floats  # imagined cases behind each row
    guessed_cases: Floats  # by how many the real ones, with their gaps, are worth less than complete ones
    blank_cases: Floats  # real ones in which the node was not seen
    partial_cases: Floats  # real ones in which it was, but not all its parents
    drafts: Floats  # typed numbers in rows that do not yet sum to 1; NaN elsewhere
    new_zeros: Bools  # zeros that came with a new state, until their row is edited
    # Per expert, the cases that they imagine in each cell: ⟨n, m⟩ is n in one cell, and m in its whole row
    opinions: Mapping[str, Floats] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, (blank, _) in LAYERS.items():
            layer = getattr(self, name)
            # Most layers say nothing, and then take no memory.
            if layer is not (nothing := _blank(name, layer.shape)):
                is_blank = (np.isnan(layer) if name == "drafts" else layer == blank).all()
                object.__setattr__(self, name, nothing if is_blank else frozen(layer, type(blank)))
        opinions = {expert: frozen(counts) for expert, counts in self.opinions.items() if counts.any()}
        object.__setattr__(self, "opinions", MappingProxyType(opinions))

    def _content(self) -> Iterable[object]:
        layers = (self.layer(name) if self.has(name) else None for name in LAYERS)
        return *layers, tuple(self.opinions), *self.opinions.values()

    @classmethod
    def blank(cls, shape: tuple[int, ...], **layers: Layer | float | bool) -> "Annotations":
        """For a table of this shape, saying nothing but `layers`."""
        nothing = _nothing(shape)
        given: dict[str, Any] = {name: np.broadcast_to(to, nothing.layer(name).shape) for name, to in layers.items()}
        return replace(nothing, **given) if given else nothing

    @property
    def shape(self) -> tuple[int, ...]:
        """The table's."""
        return self.drafts.shape

    def layer(self, name: str) -> Layer:
        layer: Layer = getattr(self, name)
        return layer

    def has(self, name: str) -> bool:
        """Whether that layer says anything."""
        return self.layer(name).base is None

    @cached_property
    def is_blank(self) -> bool:
        return not self.opinions and not any(map(self.has, LAYERS))

    def rows(self, name: str) -> Layer:
        """That layer with one row per parent combination."""
        return as_rows(self.layer(name))

    def transformed(
        self, change: Callable[[str, Layer], Layer], change_opinion: Callable[[Floats], Floats] = np.asarray
    ) -> "Annotations":
        opinions = {expert: change_opinion(counts) for expert, counts in self.opinions.items()}
        return Annotations(**{name: change(name, self.layer(name)) for name in LAYERS}, opinions=opinions)

    def with_only_opinions(self, **layers: Layer) -> "Annotations":
        """For new numbers throughout, of which nothing is known but `layers`."""
        return replace(Annotations.blank(self.shape, **layers), opinions=self.opinions)

    @property
    def gaps(self) -> dict[str, Floats]:
        return {name: self.layer(name) for name in GAP_LAYERS}

    @property
    def worth(self) -> Floats:
        """Per row, the complete cases that would tell as much as its real ones do."""
        return np.maximum(self.cases - self.guessed_cases, 0) if self.has("guessed_cases") else self.cases

    @property
    def whole_cases(self) -> Floats:
        """Per row, the real cases that showed the node and all its parents."""
        return np.maximum(self.cases - self.blank_cases - self.partial_cases, 0)

    @property
    def never_filled(self) -> bool:
        return self.has("unfilled") and bool(self.unfilled.all())

    @property
    def draft_rows(self) -> list[int]:
        if not self.has("drafts"):
            return []
        return [int(row) for row in np.flatnonzero(~np.isnan(self.rows("drafts")).all(axis=1))]

    @property
    def uncounted_rows(self) -> int:
        """How many rows are filled, with no cases behind them."""
        if self.is_blank:
            return self.unfilled.size
        return int(np.count_nonzero((self.cases + self.prior_cases == 0) & ~self.unfilled))

    def saved(self) -> "SavedAnnotations | None":
        if self.is_blank:
            return None
        layers = {
            name: (self.rows(name) if per_cell else self.layer(name).ravel()).tolist()
            for name, (_, per_cell) in LAYERS.items()
            if self.has(name)
        }
        opinions = {expert: as_rows(counts).tolist() for expert, counts in self.opinions.items()}
        return SavedAnnotations(**layers, opinions=opinions)


@lru_cache(maxsize=1024)
def _blank(name: str, shape: tuple[int, ...]) -> Layer:
    return np.broadcast_to(LAYERS[name][0], shape)


@lru_cache(maxsize=256)
def _nothing(shape: tuple[int, ...]) -> Annotations:
    """Most tables of a large network share a few shapes."""
    row_shape = (*shape[:-1], 1)
    layers = {name: _blank(name, shape if per_cell else row_shape) for name, (_, per_cell) in LAYERS.items()}
    return Annotations(**layers, opinions={})


_Count = Annotated[float, Meta(ge=0)]
_Draft = Annotated[float, Meta(ge=0, le=1 + ROW_TOLERANCE)]
_Imagined = Annotated[float, Meta(ge=0, le=1e6 * MOST_CASES)]  # rows add up when a parent goes


class SavedAnnotations(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Each has one entry per row of the table."""

    unfilled: list[bool] | None = None
    cases: list[_Count] | None = None
    prior_cases: list[_Count] | None = None
    guessed_cases: list[_Count] | None = None
    blank_cases: list[_Count] | None = None
    partial_cases: list[_Count] | None = None
    drafts: list[list[_Draft | None]] | None = None
    new_zeros: list[list[bool]] | None = None
    opinions: Annotated[dict[str, list[list[_Imagined]]], Meta(max_length=MOST_EXPERTS)] = {}

    def restored(self, shape: tuple[int, ...]) -> Annotations:
        layers: dict[str, Layer] = {
            name: from_rows(values, shape) if per_cell else np.reshape(values, (*shape[:-1], 1))
            for name, (_, per_cell) in LAYERS.items()
            if (values := getattr(self, name)) is not None
        }
        opinions = {expert: from_rows(rows, shape) for expert, rows in self.opinions.items()}
        return replace(Annotations.blank(shape, **layers), opinions=opinions)


def as_rows(layer: Layer) -> Layer:
    return layer.reshape(-1, layer.shape[-1])


def from_rows(rows: Sequence[object], shape: tuple[int, ...]) -> Floats:
    """A `ValueError` unless they fill that shape."""
    values = np.array(rows, dtype=np.float64)
    if values.shape[1:] != shape[-1:]:
        raise ValueError
    return values.reshape(shape)
