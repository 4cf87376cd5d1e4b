"""The rectangles that a document's nodes, notes and groups take up."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Position
from engine.model.document import Document
from engine.model.geometry import PARTS, Size, node_size, note_size

ROUNDING = 1e-6  # pixels


class Thing(NamedTuple):
    kind: Literal["node", "note", "group"]
    name: str  # a note's key


def box_at(position: Position | Floats, size: Size) -> Floats:
    """Shape (top left or bottom right, x or y)."""
    return np.asarray(position + np.multiply.outer([-0.5, 0.5], size))


def around(boxes: Iterable[Floats]) -> Floats:
    corners = np.concatenate(list(boxes))
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def overlapping(boxes: Floats) -> Bools:
    """Shape (boxes, boxes). Each overlaps itself."""
    across, down = (np.less.outer(boxes[:, 0, axis], boxes[:, 1, axis] - ROUNDING) for axis in (0, 1))
    begins_in_time = across & down
    return np.asarray(begins_in_time & begins_in_time.T)


def size_in(document: Document, name: str) -> Size:
    return node_size(document.nodes[name].variable, name in document.diagram.names_only)


class Footprints:
    """Nodes that have no position yet take up nothing, and neither does a group of such nodes."""

    def __init__(self, document: Document) -> None:
        diagram = document.diagram
        self._diagram, self._nesting = diagram, diagram.nesting
        self.boxes: dict[Thing, Floats] = {}  # of a collapsed group, its card
        self.frames: dict[str, Floats] = {}  # of each group, as if it were open
        self.contents: dict[str | None, list[Thing]] = {None: [], **{group.name: [] for group in diagram.groups}}
        names_only = set(diagram.names_only)
        sizes = [node_size(document.nodes[name].variable, name in names_only) for name in diagram.positions]
        centres, halves = np.reshape(list(diagram.positions.values()), (-1, 2)), np.reshape(sizes, (-1, 2)) / 2
        for name, box in zip(diagram.positions, np.stack([centres - halves, centres + halves], axis=1), strict=True):
            self._add(Thing("node", name), box, self._nesting.group_of.get(name))
        for note in diagram.notes:
            self._add(Thing("note", note.key), box_at(note.position, note_size(note)), note.within)
        padding = np.array([[-PARTS.group_margin, -PARTS.group_heading], [PARTS.group_margin, PARTS.group_margin]])
        for group in sorted(diagram.groups, key=lambda group: -len(self._nesting.chain(group.name))):
            if things := self.contents[group.name]:
                frame = self.frames[group.name] = around(self.boxes[thing] for thing in things) + padding
                box = box_at(frame.mean(axis=0), PARTS.card) if group.is_collapsed else frame
                self._add(Thing("group", group.name), box, group.within)

    def _add(self, thing: Thing, box: Floats, group: str | None) -> None:
        self.boxes[thing] = box
        self.contents[group].append(thing)

    def in_sight(self, group: str | None = None) -> Iterator[Thing]:
        """The nodes, notes and cards that show while that group is open."""
        for thing in self.contents[group]:
            if thing.kind == "group" and not self._nesting.groups[thing.name].is_collapsed:
                yield from self.in_sight(thing.name)
            else:
                yield thing

    def moved(self, moves: Iterable[tuple[Thing, Sequence[float]]]) -> Diagram:
        """The diagram with each of those things shifted, across and down."""
        notes = {note.key: note.position for note in self._diagram.notes}
        places = {"node": dict(self._diagram.positions), "note": notes}
        for thing, (dx, dy) in moves:
            for kind, key in self.leaves(thing):
                x, y = places[kind][key]
                places[kind][key] = x + dx, y + dy
        return self._diagram.moved(places["node"], notes)

    def leaves(self, thing: Thing) -> Iterator[Thing]:
        """The nodes and notes that move when it does."""
        if thing.kind != "group":
            yield thing
        else:
            for inner in self.contents[thing.name]:
                yield from self.leaves(inner)
