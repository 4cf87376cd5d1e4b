"""Finding places where nodes cover nothing."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from engine.core.arrays import Floats
from engine.core.variable import Variable
from engine.model.diagram_parts import Position
from engine.model.document import Document
from engine.model.footprints import Footprints, Thing, around, box_at
from engine.model.geometry import GAP, node_size

_NEIGHBOURS = 8  # whose edges are tried as places for a node that must move
Newcomers = Iterable[tuple[Variable, Position | None]]


def free_places(document: Document, newcomers: Newcomers, step: Position = (0, 28)) -> dict[str, Position]:
    """The newcomers that have a position, moved together by the least multiple of `step` that covers nothing."""
    placed = [(variable, position) for variable, position in newcomers if position]
    if not placed:
        return {}
    footprints = Footprints(document)
    fixed = _stacked(footprints.boxes[thing] for thing in footprints.in_sight())
    # As one box, which is quicker and keeps them apart from the rest
    dx, dy = free_offset(around(box_at(position, node_size(variable)) for variable, position in placed), fixed, step)
    return {variable.name: (x + dx, y + dy) for variable, (x, y) in placed}


def free_offset(moving: Floats, fixed: Floats, step: Position) -> list[float]:
    offset = np.zeros(2)
    while overlaps(moving + offset, fixed, GAP):
        offset += step
    return [*map(float, offset)]


def covers_any(document: Document, newcomers: Newcomers, except_at: Iterable[Position | None]) -> bool:
    """Whether any of the newcomers would overlap a node, other than one that stands at one of those places."""
    known, boxes = set(except_at), Footprints(document).boxes
    fixed = _stacked(boxes[Thing("node", name)] for name, at in document.diagram.positions.items() if at not in known)
    return any(overlaps(box_at(position, node_size(variable)), fixed) for variable, position in newcomers if position)


def places_with_room(document: Document, grown: Sequence[str]) -> dict[str, Position]:
    """The nearest free place for each of these nodes that overlaps something."""
    if not grown:
        return {}
    footprints, nesting = Footprints(document), document.diagram.nesting
    by_hider: dict[str | None, list[str]] = {}
    for name in grown:
        chain = nesting.chain(nesting.group_of.get(name))
        by_hider.setdefault(next((one for one in chain if nesting.groups[one].is_collapsed), None), []).append(name)
    moved = {}
    for hider, names in by_hider.items():
        rows = {thing: row for row, thing in enumerate(footprints.in_sight(hider))}
        boxes = _stacked(footprints.boxes[thing] for thing in rows)
        for name in names:
            row = rows[Thing("node", name)]
            box, others = boxes[row], np.delete(boxes, row, axis=0)
            if overlaps(box, others):
                reaches = (np.ptp(others, axis=1) + np.ptp(box, axis=0)) / 2
                box += _nearest_outside(others.mean(axis=1) - box.mean(axis=0), reaches + GAP)
                x, y = box.mean(axis=0).tolist()
                moved[name] = x, y
    return moved


def strangers_in(document: Document, group: str) -> list[str]:
    """The nodes in sight that its frame touches, though they are not in it."""
    footprints = Footprints(document)
    if group not in footprints.frames:
        return []
    frame, members = footprints.frames[group], set(footprints.leaves(Thing("group", group)))
    others = (thing for thing in footprints.in_sight() if thing.kind == "node" and thing not in members)
    return [thing.name for thing in others if overlaps(frame, footprints.boxes[thing][np.newaxis])]


def overlaps(box: Floats, others: Floats, gap: float = 0) -> bool:
    return bool(((others[:, 0] < box[1] + gap) & (box[0] < others[:, 1] + gap)).all(axis=1).any())


def _nearest_outside(centres: Floats, reaches: Floats) -> Floats:
    """A point near the origin that is in none of the rectangles. Both have shape (rectangles, x or y)."""
    near = np.argsort(np.hypot(*centres.T))[:_NEIGHBOURS]
    beyond_all = (centres + reaches).max(axis=0)
    edges = np.vstack([np.zeros(2), (centres - reaches)[near], (centres + reaches)[near], beyond_all])
    points = np.array(list(product(*edges.T)))
    nearest_first: Iterable[Floats] = points[np.argsort(np.hypot(*points.T), kind="stable")]
    return next(point for point in nearest_first if (np.abs(centres - point) > reaches - 0.5).any(axis=1).all())


def _stacked(boxes: Iterable[Floats]) -> Floats:
    return np.array(list(boxes), dtype=np.float64).reshape(-1, 2, 2)
