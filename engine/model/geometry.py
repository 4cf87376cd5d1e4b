"""How much room nodes take on the canvas, in pixels."""

from collections.abc import Iterable

import numpy as np

from engine.core.arrays import Floats
from engine.core.variable import Variable
from engine.model.document import Document, Node, Position

GAP = 24
_NARROWEST, _WIDEST = 216, 340


def node_size(variable: Variable) -> tuple[int, int]:
    """Wide enough for ordinary text. The canvas cuts off what still does not fit."""
    title = _text_width(variable.name) * 1.12 + 98
    states = max(map(_text_width, variable.states)) + 150
    return round(min(_WIDEST, max(_NARROWEST, title, states))), 42 + 23 * variable.size


def _text_width(text: str) -> float:
    return sum(13.5 if ord(letter) > 0x2E7F else 8.9 if letter.isupper() else 6.9 for letter in text[:80])


def free_offset(document: Document, newcomers: Iterable[Node], step: Position = (0, 28)) -> Position:
    """The least multiple of `step` by which `newcomers` must move to cover none of the document's nodes."""
    fixed, moving = _boxes(document.nodes.values()), _boxes(newcomers)
    if len(moving) > 1:  # as one box, which is quicker and keeps the group apart from the rest
        low, high = (moving[:, 0] - moving[:, 1]).min(axis=0), (moving[:, 0] + moving[:, 1]).max(axis=0)
        moving = np.array([[(low + high) / 2, (high - low) / 2]])
    offset = np.zeros(2)
    for centre, reach in moving:
        while (np.abs(fixed[:, 0] - centre - offset) < fixed[:, 1] + reach + GAP).all(axis=1).any():
            offset += step
    return float(offset[0]), float(offset[1])


def _boxes(nodes: Iterable[Node]) -> Floats:
    """Shape (placed nodes, centre or half size, x or y)."""
    boxes = [(node.position, np.divide(node_size(node.variable), 2)) for node in nodes if node.position]
    return np.array(boxes, dtype=np.float64).reshape(-1, 2, 2)
