"""What a drawing holds besides nodes and arcs. Each is saved as it stands."""

from collections.abc import Iterable
from colorsys import rgb_to_hls
from math import hypot
from typing import Annotated

from msgspec import Meta, Struct, structs

Coordinate = Annotated[float, Meta(ge=-1e7, le=1e7)]
Position = tuple[Coordinate, Coordinate]  # of a centre, in canvas pixels, with y downwards
Colour = Annotated[str, Meta(pattern=r"^(#[0-9a-f]{6})?\Z")]  # empty for none
NoteWidth = Annotated[int, Meta(ge=80, le=4_000)]
Turns = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(max_length=50)]

PALETTE = {
    "#2f9e6e": "Green",
    "#d9960b": "Amber",
    "#8b5cf6": "Violet",
    "#dc5b46": "Red",
    "#0ea5c6": "Cyan",
    "#db5fa8": "Pink",
    "#8a6a4a": "Brown",
    "#7c8798": "Grey",
}
_ALIKE = 0.1  # of the circle of hues


def unused_colour(taken: Iterable[str]) -> str:
    """The first of the palette that looks least like those taken, which may come from another program."""
    others = list(filter(None, taken))

    def likeness(colour: str) -> tuple[int, int]:
        turns = (abs(_hue(colour) - _hue(other)) for other in others)
        return others.count(colour), sum(min(turn, 1 - turn) < _ALIKE for turn in turns)

    return min(PALETTE, key=likeness)


def _hue(colour: str) -> float:
    return rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))[0]


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class ColourSet(_Part, frozen=True):
    name: str
    colour: Colour = ""
    nodes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        structs.force_setattr(self, "nodes", tuple(sorted(set(self.nodes))))


class Group(_Part, frozen=True):
    """It has no place of its own. Its frame lies round what it holds, and so does its card when it is collapsed."""

    name: str
    nodes: tuple[str, ...] = ()  # without those of the groups within it
    within: str | None = None
    colour: Colour = ""
    description: str = ""
    is_collapsed: bool = False

    def __post_init__(self) -> None:
        structs.force_setattr(self, "nodes", tuple(sorted(set(self.nodes))))


class Note(_Part, frozen=True):
    key: str  # never shown; it lets an edit name the note
    text: str
    position: Position
    width: NoteWidth = 200
    within: str | None = None  # a group

    def __post_init__(self) -> None:
        structs.force_setattr(self, "position", (float(self.position[0]), float(self.position[1])))


class Bend(_Part, frozen=True):
    """The turns of an arc: how far along the straight line each lies, and how far to its right.

    Both are shares of that line's length, so the arc keeps its shape when its nodes move.
    """

    parent: str
    child: str
    turns: Turns

    def __post_init__(self) -> None:
        turns = tuple((round(float(along), 4) + 0, round(float(aside), 4) + 0) for along, aside in self.turns)  # no -0
        structs.force_setattr(self, "turns", turns)

    @classmethod
    def through(cls, parent: str, child: str, points: list[Position]) -> "Bend":
        """`points` run from the parent's centre to the child's."""
        (x, y), *inner, (end_x, end_y) = points
        dx, dy = end_x - x, end_y - y
        square = max(hypot(dx, dy), 1) ** 2
        shares = (((a - x) * dx + (b - y) * dy, (b - y) * dx - (a - x) * dy) for a, b in inner)
        return cls(parent, child, tuple((along / square, aside / square) for along, aside in shares))

    def points(self, start: Position, end: Position) -> list[Position]:
        """The turns on the canvas, given the centres of the parent and the child."""
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        return [(x + along * dx - aside * dy, y + along * dy + aside * dx) for along, aside in self.turns]

    def reversed(self) -> "Bend":
        return Bend(self.child, self.parent, tuple((1 - along, -aside) for along, aside in self.turns[::-1]))
