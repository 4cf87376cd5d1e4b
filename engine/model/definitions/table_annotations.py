"""What a table holds besides its probabilities."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.core.arrays import Bools, Digested, Floats, frozen

Layer = NDArray[Any]

# Per layer: the value that means "nothing to say", and whether it has one value per cell rather than per row
LAYERS: dict[str, tuple[bool | float, bool]] = {
    "unfilled": (False, False),
    "cases": (0.0, False),
    "prior_cases": (0.0, False),
    "drafts": (np.nan, True),
    "new_zeros": (False, True),
}


@dataclass(frozen=True, eq=False)
class Marks(Digested):
    """Every layer has the table's parent axes. The last axis has length 1 in those that speak of whole rows."""

    unfilled: Bools  # rows that no one has filled; they are uniform
    cases: Floats  # real cases behind each row
    prior_cases: Floats  # imagined cases behind each row
    drafts: Floats  # typed numbers in rows that do not yet sum to 1; NaN elsewhere
    new_zeros: Bools  # zeros that came with a new state, until their row is edited

    def __post_init__(self) -> None:
        for name, (blank, _) in LAYERS.items():
            layer = getattr(self, name)
            # Most layers say nothing, and then take no memory.
            is_blank = (np.isnan(layer) if name == "drafts" else layer == blank).all()
            object.__setattr__(
                self, name, np.broadcast_to(blank, layer.shape) if is_blank else frozen(layer, type(blank))
            )

    def _content(self) -> Iterable[object]:
        return (self.layer(name) if self.has(name) else None for name in LAYERS)

    @classmethod
    def blank(cls, shape: tuple[int, ...], **layers: Layer | float | bool) -> "Marks":
        """Marks for a table of this shape that say nothing but `layers`."""
        return cls(
            **{
                name: np.broadcast_to(layers.get(name, blank), shape if per_cell else (*shape[:-1], 1))
                for name, (blank, per_cell) in LAYERS.items()
            }
        )

    def layer(self, name: str) -> Layer:
        layer: Layer = getattr(self, name)
        return layer

    def has(self, name: str) -> bool:
        """Whether that layer says anything."""
        return self.layer(name).base is None

    def rows(self, name: str) -> Layer:
        """That layer with one row per parent combination."""
        layer = self.layer(name)
        return layer.reshape(-1, layer.shape[-1])

    def transformed(self, change: Callable[[str, Layer], Layer]) -> "Marks":
        return Marks(**{field.name: change(field.name, self.layer(field.name)) for field in fields(self)})

    @property
    def never_filled(self) -> bool:
        return self.has("unfilled") and bool(self.unfilled.all())

    @property
    def draft_rows(self) -> list[int]:
        if not self.has("drafts"):
            return []
        return [int(row) for row in np.flatnonzero(~np.isnan(self.rows("drafts")).all(axis=1))]
