"""Opening a group pushes its surroundings aside. Collapsing it takes that room back, so each undoes the other."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from engine.core.arrays import Floats
from engine.model.document import Document
from engine.model.footprints import Footprints, Thing, box_at
from engine.model.geometry import PARTS
from engine.model.room import overlaps


def with_group_open(document: Document, name: str, is_open: bool) -> Document:
    diagram = document.diagram
    if diagram.nesting.group(name).is_collapsed != is_open:
        return document
    groups = tuple(
        structs.replace(one, is_collapsed=not is_open) if one.name == name else one for one in diagram.groups
    )
    diagram, footprints = structs.replace(diagram, groups=groups), Footprints(document)
    if name not in footprints.frames:
        return replace(document, diagram=diagram)
    things = _surroundings(document, footprints, name)
    boxes = np.array([footprints.boxes[thing] for thing in things]).reshape(-1, 2, 2)
    frame = footprints.frames[name]
    shifts = _pushes(frame, boxes) if is_open else _pulls(frame, boxes)
    notes = {note.key: note.position for note in diagram.notes}
    places = {"node": dict(diagram.positions), "note": notes}
    for thing, (dx, dy) in zip(things, shifts.tolist(), strict=True):
        for kind, key in footprints.leaves(thing):
            x, y = places[kind][key]
            places[kind][key] = x + dx, y + dy
    return replace(document, diagram=diagram.moved(places["node"], notes))


def with_all_open(document: Document) -> Document:
    nesting = document.diagram.nesting
    for name in sorted(nesting.groups, key=lambda name: len(nesting.chain(name))):
        document = with_group_open(document, name, True)
    return document


def _surroundings(document: Document, footprints: Footprints, name: str) -> list[Thing]:
    """The largest things that show together with the group, and do not hold it."""
    nesting = document.diagram.nesting
    things = []
    for inner in nesting.chain(name):
        outer = nesting.groups[inner].within
        things += [thing for thing in footprints.contents[outer] if thing != Thing("group", inner)]
        if outer is not None and nesting.groups[outer].is_collapsed:
            break
    return things


def _sides(box: Floats, others: Floats) -> Floats:
    """Per other box and axis: -1 or 1 if it lies wholly before or after `box`, and otherwise 0."""
    return np.where(others[:, 0] >= box[1], 1.0, np.where(others[:, 1] <= box[0], -1.0, 0.0))


def _growth(frame: Floats) -> Floats:
    """On each side, from the card to the frame."""
    return np.asarray(np.ceil(np.maximum(np.ptp(frame, axis=0) - PARTS.card, 0) / 2))


def _pushes(frame: Floats, others: Floats) -> Floats:
    if not overlaps(frame, others):
        return np.zeros((len(others), 2))
    return _sides(box_at(frame.mean(axis=0), PARTS.card), others) * _growth(frame)


def _pulls(frame: Floats, others: Floats) -> Floats:
    """None at all, unless opening the group again would put everything back, and nothing collides meanwhile."""
    pulls = -_sides(frame, others) * _growth(frame)
    pulled = others + pulls[:, np.newaxis]
    if np.array_equal(_pushes(frame, pulled), -pulls) and _collisions(pulled) <= _collisions(others):
        return pulls
    return np.zeros_like(pulls)


def _collisions(boxes: Floats) -> int:
    return sum(overlaps(box, boxes[:place]) for place, box in enumerate(boxes))
