"""How much room nodes take on the canvas, in pixels."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from msgspec import Struct

from engine.core.arrays import Floats
from engine.core.variable import Variable
from engine.model.diagram import Position
from engine.model.document import Document

GAP = 24
_WIDEST = 340
_NEIGHBOURS = 8  # whose edges are tried as places for a node that must move


class Metrics(Struct, frozen=True, rename="camel"):
    """The measurements of a node. The browser is sent these, and draws by them."""

    font_size: int
    title_size: int
    title_baseline: int
    beside_title: int  # the width that a title cannot use: the margin and the tag
    first_row: int  # its top
    row: int
    foot: int  # below the last row
    least_label: int
    least_bar: int
    percent_width: int
    beside_label: int  # the width that a node should have beyond its longest state's name
    margin: int = 12
    label_gap: int = 10  # between a state's name and its bar
    least_width: int = 216

    def height(self, state_count: int) -> int:
        return self.first_row + self.row * state_count + self.foot


NORMAL = Metrics(
    font_size=13,
    title_size=14,
    title_baseline=23,
    beside_title=94,
    first_row=34,
    row=23,
    foot=8,
    least_label=56,
    least_bar=52,
    percent_width=56,
    beside_label=150,
)
LARGE = Metrics(  # for a projector, and beside a page
    font_size=18,
    title_size=19,
    title_baseline=28,
    beside_title=42,
    first_row=36,
    row=26,
    foot=6,
    least_label=36,
    least_bar=44,
    percent_width=76,
    beside_label=156,
)


def node_size(variable: Variable) -> tuple[int, int]:
    """Wide enough for ordinary text. The canvas cuts off what still does not fit."""
    title = _text_width(variable.name) * 1.12 + 4 + NORMAL.beside_title  # larger and bold, with a little to spare
    states = max(map(_text_width, variable.states)) + NORMAL.beside_label
    return round(min(_WIDEST, max(NORMAL.least_width, title, states))), NORMAL.height(variable.size)


@lru_cache(maxsize=4096)  # most nodes share the names of their states
def _text_width(text: str) -> float:
    return sum(13.5 if ord(letter) > 0x2E7F else 8.9 if letter.isupper() else 6.9 for letter in text[:80])


def free_places(
    document: Document, newcomers: Iterable[tuple[Variable, Position | None]], step: Position = (0, 28)
) -> dict[str, Position]:
    """The newcomers that have a position, moved together by the least multiple of `step` that covers no node."""
    placed = [(variable, position) for variable, position in newcomers if position]
    drawn = [(document.nodes[name].variable, position) for name, position in document.diagram.positions.items()]
    fixed, moving = _boxes(drawn), _boxes(placed)
    if len(moving) > 1:  # as one box, which is quicker and keeps the group apart from the rest
        low, high = (moving[:, 0] - moving[:, 1]).min(axis=0), (moving[:, 0] + moving[:, 1]).max(axis=0)
        moving = np.array([[(low + high) / 2, (high - low) / 2]])
    offset = np.zeros(2)
    for centre, reach in moving:
        while (np.abs(fixed[:, 0] - centre - offset) < fixed[:, 1] + reach + GAP).all(axis=1).any():
            offset += step
    return {variable.name: (x + offset[0], y + offset[1]) for variable, (x, y) in placed}


def covers_any(
    document: Document, newcomers: Iterable[tuple[Variable, Position | None]], except_at: Iterable[Position | None]
) -> bool:
    """Whether any of the newcomers would overlap a node, other than one that stands at one of those places."""
    known = set(except_at)
    fixed = _boxes((document.nodes[n].variable, at) for n, at in document.diagram.positions.items() if at not in known)
    moving = _boxes((variable, position) for variable, position in newcomers if position)
    return any((np.abs(fixed[:, 0] - centre) < fixed[:, 1] + reach).all(axis=1).any() for centre, reach in moving)


def places_with_room(document: Document, grown: Sequence[str]) -> dict[str, Position]:
    """The nearest free place for each of these nodes that overlaps another."""
    if not grown:
        return {}
    positions = document.diagram.positions
    rows = {name: row for row, name in enumerate(positions)}
    boxes = _boxes((document.nodes[name].variable, at) for name, at in positions.items())
    moved = {}
    for name in grown:
        box, others = boxes[rows[name]], np.delete(boxes, rows[name], axis=0)
        offsets, reaches = others[:, 0] - box[0], others[:, 1] + box[1]
        if (np.abs(offsets) < reaches).all(axis=1).any():
            box[0] += _nearest_outside(offsets, reaches + GAP)
            moved[name] = (box[0, 0], box[0, 1])
    return moved


def _nearest_outside(centres: Floats, reaches: Floats) -> Floats:
    """A point near the origin that is in none of the rectangles. Both have shape (rectangles, x or y)."""
    near = np.argsort(np.hypot(*centres.T))[:_NEIGHBOURS]
    beyond_all = (centres + reaches).max(axis=0)
    edges = np.vstack([np.zeros(2), (centres - reaches)[near], (centres + reaches)[near], beyond_all])
    points = np.array(list(product(*edges.T)))
    nearest_first: Iterable[Floats] = points[np.argsort(np.hypot(*points.T), kind="stable")]
    return next(point for point in nearest_first if (np.abs(centres - point) > reaches - 0.5).any(axis=1).all())


def _boxes(placed: Iterable[tuple[Variable, Position]]) -> Floats:
    """Shape (nodes, centre or half size, x or y)."""
    boxes = np.array([(position, node_size(variable)) for variable, position in placed], dtype=np.float64)
    return boxes.reshape(-1, 2, 2) / [[1], [2]]
