"""Tidy drawings with groups, and what covers what in one."""

from itertools import combinations

import numpy as np

from engine.core.variable import Variable
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Group, Note
from engine.model.document import Document
from engine.model.footprints import Footprints, around
from engine.model.geometry import node_size, note_size
from engine.model.node import Node


def drawn(positions, arcs=(), **parts):
    variables = {name: Variable(name, ("yes", "no")) for name in positions}
    nodes = [
        Node.unfilled([*(variables[parent] for parent, child in arcs if child == name), variable])
        for name, variable in variables.items()
    ]
    return Document(nodes, diagram=Diagram(positions, **parts))


def random_drawing(random, has_names_only=True):
    """All its groups are open, and nothing covers anything. `random` is a `random.Random`."""
    positions, notes, groups, names_only = {}, {}, {}, []

    def leaf(group):
        name = f"N{len(positions) + len(notes)}"
        if random.random() < 0.15:
            notes[name] = Note(name, "Some words", (0, 0), within=group)
            return {name: np.zeros(2)}, np.array(note_size(notes[name]))
        positions[name] = group
        names_only.extend([name] * (random.random() < 0.3 and has_names_only))
        return {name: np.zeros(2)}, np.array(node_size(Variable(name, ("yes", "no")), name in names_only))

    def inner_group(outer, depth):
        groups[name := f"G{len(groups)}"] = outer
        places, size = lined_up(name, depth + 1)
        return {key: np.add(at, (0, 10)) for key, at in places.items()}, np.add(size, (28, 48))

    def lined_up(group, depth):
        """Places around the centre, and the size."""
        axis, places, boxes, end = random.randrange(2), {}, [], 0
        for _ in range(random.randint(1 if group else 3, 3 if group else 5)):
            kind = random.random() if depth < 3 else 1
            own, size = (
                inner_group(group, depth) if kind < 0.4 else lined_up(group, depth + 2) if kind < 0.6 else leaf(group)
            )
            centre = np.roll([end + size[axis] / 2, random.randint(-60, 60)], axis)
            end += size[axis] + random.choice([4, 24, 60, 300])
            places |= {key: at + centre for key, at in own.items()}
            boxes.append(np.array([centre - size / 2, centre + size / 2]))
        box = around(boxes)
        return {key: at - box.mean(axis=0) for key, at in places.items()}, np.ptp(box, axis=0)

    places, _ = lined_up(None, 0)
    return drawn(
        {name: tuple(places[name]) for name in positions},
        groups=tuple(
            Group(name, tuple(node for node, own in positions.items() if own == name), outer)
            for name, outer in groups.items()
        ),
        notes=tuple(Note(key, note.text, tuple(places[key]), within=note.within) for key, note in notes.items()),
        names_only=tuple(names_only),
    )


def covered(document):
    """The pairs of nodes, notes, cards and frames that show, lie side by side in one group, and overlap."""
    footprints, nesting = Footprints(document), document.diagram.nesting
    return [
        (one.name, other.name)
        for group, things in footprints.contents.items()
        if nesting.hider(group) is None
        for one, other in combinations(things, 2)
        if (footprints.boxes[one][0] < footprints.boxes[other][1] - 1e-6).all()
        and (footprints.boxes[other][0] < footprints.boxes[one][1] - 1e-6).all()
    ]
