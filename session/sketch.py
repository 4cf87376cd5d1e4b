"""A network's shape, small enough to store with it and to show under Recent."""

from itertools import islice

import numpy as np

from engine import Document
from engine.model.geometry import NORMAL
from session.protocol.effects import Sketch

_SIZE = np.array([120, 72])  # as in the viewBox of static/editor/recent.js
_LARGEST_SCALE = 0.15  # or a lone node would fill the picture
_MOST_NODES = 250
_MOST_ARCS = 400
_EMPTY = Sketch("", "")


class Sketcher:
    """Draws again only when a position or an arc has changed."""

    def __init__(self) -> None:
        self._drawn: object = None
        self._sketch = _EMPTY

    def sketch(self, document: Document) -> Sketch:
        shape = document.diagram.digest, document.network.arcs
        if shape != self._drawn:
            self._drawn, self._sketch = shape, _sketch(document)
        return self._sketch


def _sketch(document: Document) -> Sketch:
    """Of the nodes that have a position. A large network shows an even sample of them."""
    placed = document.diagram.positions
    positions = dict(islice(placed.items(), 0, None, len(placed) // _MOST_NODES + 1))
    if not positions:
        return _EMPTY
    centres, box = np.array(list(positions.values())), np.array([NORMAL.least_width, NORMAL.height(2)])
    low, high = centres.min(axis=0), centres.max(axis=0)
    scale = min(_LARGEST_SCALE, *(_SIZE - 4) / (high - low + box))
    width, height = np.maximum(2, np.rint(box * scale / 2) * 2).astype(int).tolist()
    points = np.rint((centres - (low + high) / 2) * scale + _SIZE / 2).astype(int)
    spots = dict(zip(positions, map(tuple, points.tolist()), strict=True))
    boxes = (
        f"M{x - width // 2} {y - height // 2}h{width}v{height}h-{width}z" for x, y in dict.fromkeys(spots.values())
    )
    arcs = [arc for arc in document.network.arcs if arc[0] in spots and arc[1] in spots]
    lines = (
        "M{} {}L{} {}".format(*spots[parent], *spots[child])
        for parent, child in islice(arcs, 0, None, len(arcs) // _MOST_ARCS + 1)
    )
    return Sketch("".join(boxes), "".join(lines))
