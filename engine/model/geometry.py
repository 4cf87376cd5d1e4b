"""How much room nodes take on the canvas, in pixels."""

from collections.abc import Iterable

import numpy as np

from engine.core.arrays import Floats
from engine.core.variable import Variable
from engine.model.diagram import Position
from engine.model.document import Document

GAP = 24
_NARROWEST, _WIDEST = 216, 340


def node_size(variable: Variable) -> tuple[int, int]:
    """Wide enough for ordinary text. The canvas cuts off what still does not fit."""
    title = _text_width(variable.name) * 1.12 + 98
    states = max(map(_text_width, variable.states)) + 150
    return round(min(_WIDEST, max(_NARROWEST, title, states))), 42 + 23 * variable.size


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


def _boxes(placed: Iterable[tuple[Variable, Position]]) -> Floats:
    """Shape (nodes, centre or half size, x or y)."""
    boxes = np.array([(position, node_size(variable)) for variable, position in placed], dtype=np.float64)
    return boxes.reshape(-1, 2, 2) / [[1], [2]]
