"""How a document is drawn. It never affects a belief, and is saved as it stands."""

from collections.abc import Mapping, Set
from functools import cached_property
from types import MappingProxyType
from typing import Annotated

from msgspec import Meta, Struct, structs

from engine.core.arrays import digest_of

Coordinate = Annotated[float, Meta(ge=-1e7, le=1e7)]
Position = tuple[Coordinate, Coordinate]  # of a node's centre, in canvas pixels, with y downwards
View = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # left, top, right, bottom


class Diagram(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    positions: Mapping[str, Position] = {}  # a node without one waits for the canvas to lay it out

    def __post_init__(self) -> None:
        positions = {name: (float(x), float(y)) for name, (x, y) in self.positions.items()}
        structs.force_setattr(self, "positions", MappingProxyType(positions))

    @cached_property
    def digest(self) -> bytes:
        return digest_of([sorted(self.positions.items())])

    def moved(self, positions: Mapping[str, Position]) -> "Diagram":
        return structs.replace(self, positions={**self.positions, **positions})

    def renamed(self, names: Mapping[str, str]) -> "Diagram":
        return structs.replace(self, positions={names.get(name, name): at for name, at in self.positions.items()})

    def within(self, view: View) -> tuple[str, ...]:
        left, top, right, bottom = view
        return tuple(name for name, (x, y) in self.positions.items() if left < x < right and top < y < bottom)

    def of_only(self, names: Set[str]) -> "Diagram":
        if self.positions.keys() <= names:
            return self
        return structs.replace(self, positions={name: at for name, at in self.positions.items() if name in names})
