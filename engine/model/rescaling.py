"""When all nodes lose their bars the drawing shrinks with them, and it grows again when they get them back."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from engine.model.diagram_parts import Position
from engine.model.document import Document
from engine.model.footprints import Footprints, overlapping
from engine.model.geometry import NAMES_SCALE

_POWERS = (
    1.0,
    2 / 3,
    1 / 3,
    0.0,
)  # of `NAMES_SCALE`. Notes, cards and frames' margins keep their size, and may need less


def with_only_names(document: Document) -> Document:
    """Shrunk as far as it can be with nothing newly covered."""
    return _scaled(document, _shrinking(document), True)


def with_all_bars(document: Document) -> Document:
    """The smallest drawing that covers nothing new, and that `with_only_names` would bring back to this one."""
    covered = _covered(document)
    for power in _POWERS[:0:-1]:
        grown = _scaled(document, -power, False)
        if _covered(grown) <= covered and _shrinking(grown) == power:
            return grown
    return _scaled(document, -1, False)


def _shrinking(document: Document) -> float:
    covered = _covered(document)
    return next((power for power in _POWERS if _covered(_scaled(document, power, True)) <= covered), 0.0)


def _scaled(document: Document, power: float, as_names: bool) -> Document:
    diagram, scale = document.diagram, np.array(NAMES_SCALE) ** power
    middle = np.mean(list(diagram.positions.values()), axis=0)

    def scaled(positions: dict[str, Position]) -> dict[str, Position]:
        points = np.round(middle + (np.reshape(list(positions.values()), (-1, 2)) - middle) * scale, 3)
        return {name: (x, y) for name, (x, y) in zip(positions, points.tolist(), strict=True)}

    moved = diagram.moved(scaled(dict(diagram.positions)), scaled({one.key: one.position for one in diagram.notes}))
    return replace(document, diagram=structs.replace(moved, names_only=tuple(document.nodes) if as_names else ()))


def _covered(document: Document) -> set[tuple[str | None, int, int]]:
    """Each group with the places, among what it holds, of two things that overlap."""
    footprints = Footprints(document)
    return {
        (group, one, other)
        for group, things in footprints.contents.items()
        for one, other in np.argwhere(
            overlapping(np.reshape([footprints.boxes[t] for t in things], (-1, 2, 2)))
        ).tolist()
    }
