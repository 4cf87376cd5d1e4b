"""Opening a group pushes its surroundings aside. Collapsing it takes that room back, so each undoes the other."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
from msgspec import structs

from engine.core.arrays import Floats
from engine.model.document import Document
from engine.model.footprints import ROUNDING, Footprints, Thing, around, box_at, overlapping
from engine.model.geometry import PARTS
from engine.model.room import overlaps

_MOST_PUSHES = 200


def with_group_open(document: Document, name: str, is_open: bool) -> Document:
    diagram = document.diagram
    if diagram.nesting.group(name).is_collapsed != is_open:
        return document
    groups = tuple(
        structs.replace(one, is_collapsed=not is_open) if one.name == name else one for one in diagram.groups
    )
    footprints = Footprints(document)
    moved = footprints.moved(_moves(document, footprints, name) if name in footprints.frames else ())
    return replace(document, diagram=structs.replace(moved, groups=groups))


def with_groups_open(document: Document, names: Iterable[str], are_open: bool) -> Document:
    """They open from the outside in, and collapse in just the opposite order."""
    nesting = document.diagram.nesting
    for name in sorted(names, key=lambda name: (len(nesting.chain(name)), name), reverse=not are_open):
        document = with_group_open(document, name, are_open)
    return document


def collapsed_states(document: Document) -> dict[str, bool]:
    return {group.name: group.is_collapsed for group in document.diagram.groups}


def with_collapsed_states(document: Document, states: Mapping[str, bool]) -> Document:
    for are_open in (False, True):
        names = [name for name in document.diagram.nesting.groups if states.get(name) == (not are_open)]
        document = with_groups_open(document, names, are_open)
    return document


def with_all_open(document: Document) -> Document:
    return with_groups_open(document, document.diagram.nesting.groups, True)


def _moves(document: Document, footprints: Footprints, name: str) -> Iterator[tuple[Thing, list[float]]]:
    """The group's neighbours give way. That changes the frame around them, whose neighbours give way in turn."""
    nesting, frame = document.diagram.nesting, footprints.frames[name]
    new = frame if nesting.groups[name].is_collapsed else box_at(frame.mean(axis=0), PARTS.card)
    for inner in nesting.chain(name):
        outer, old = nesting.groups[inner].within, footprints.boxes[Thing("group", inner)]
        things = [thing for thing in footprints.contents[outer] if thing != Thing("group", inner)]
        boxes = np.array([footprints.boxes[thing] for thing in things]).reshape(-1, 2, 2)
        shifts = _shifts(old, new, boxes)
        yield from zip(things, shifts.tolist(), strict=True)
        if outer is None:
            return
        change = around([new, *(boxes + shifts[:, np.newaxis])]) - around([old, *boxes])
        if nesting.groups[outer].is_collapsed:  # its card stays where it is
            yield Thing("group", outer), (-change.mean(axis=0)).tolist()
            return
        new = footprints.frames[outer] + change


def _shifts(old: Floats, new: Floats, others: Floats) -> Floats:
    """Per other box and axis, as one box goes from `old` to `new`. It may grow on one side and shrink on another."""
    both = around([old, new])
    pushes = _pushes(old, both, others)
    return pushes + _pulls(both, new, others + pushes[:, np.newaxis])


def _pushes(small: Floats, large: Floats, others: Floats) -> Floats:
    """None where there is room already, unless shrinking again would pull them in."""
    is_due = _covers(large, others) or _pulls(large, small, others).any()
    return _with_edges(small, large, others) if is_due else np.zeros((len(others), 2))


def _pulls(large: Floats, small: Floats, others: Floats) -> Floats:
    """None at all, unless pushing, once or several times, could have brought the others to where they are."""
    pulls = step = _with_edges(large, small, others)
    for _ in range(_MOST_PUSHES if pulls.any() else 0):
        pulled = others + step[:, np.newaxis]
        is_reversible = np.array_equal(_with_edges(small, large, pulled), -step) and not _covers(small, pulled)
        if not (step.any() and is_reversible) or _collides(others, pulled):
            break
        if _covers(large, pulled):
            return pulls
        others, step = pulled, _with_edges(large, small, pulled)
    return np.zeros_like(pulls)


def _with_edges(old: Floats, new: Floats, others: Floats) -> Floats:
    """Each of the others moves with the edge that it lies beyond, by whole pixels."""
    before, after = np.sign(new - old) * np.ceil(np.abs(new - old) - ROUNDING)
    is_before, is_after = others[:, 1] <= old[0] + ROUNDING, others[:, 0] >= old[1] - ROUNDING
    return np.where(is_before, before, np.where(is_after, after, 0.0))


def _covers(box: Floats, others: Floats) -> bool:
    return overlaps(box, others, -ROUNDING)


def _collides(before: Floats, after: Floats) -> bool:
    """Whether any two boxes have come to overlap."""
    return bool((overlapping(after) & ~overlapping(before)).any())
