"""The colours, groups, notes and bends that travel with copied nodes."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
from msgspec import structs

from engine.core.phrases import unused_name
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Bend, ColourSet, Group, Note, Position
from engine.model.document import Document
from engine.model.footprints import Footprints, Thing, around
from engine.model.nesting import Nesting
from engine.model.room import free_offset


def dress_of(diagram: Diagram, copied: Collection[str], is_cut: bool) -> Diagram:
    """A copy takes the groups that it holds whole, with their notes. A cut leaves notes, and remembers every group."""
    nesting, names = diagram.nesting, set(copied)
    taken = _touched(nesting, names) if is_cut else _whole(nesting, names)
    groups = (
        structs.replace(group, within=group.within if group.within in taken else None)
        for group in diagram.groups
        if group.name in taken
    )
    notes = (note for note in diagram.notes if note.within in taken and not is_cut)
    return structs.replace(diagram, groups=tuple(groups), notes=tuple(notes))


def with_dress(diagram: Diagram, source: Diagram, renamed: Mapping[str, str], is_return: bool) -> Diagram:
    """`renamed` has the pasted nodes, which `diagram` has placed. Those that return from a cut rejoin their groups."""
    groups, notes = _with_groups(diagram, source, renamed, is_return)
    bends = {(bend.parent, bend.child): bend for bend in diagram.bends}
    for bend in source.bends:
        if bend.child in renamed or (is_return and bend.parent in renamed):
            arc = renamed.get(bend.parent, bend.parent), renamed.get(bend.child, bend.child)
            bends[arc] = Bend(*arc, bend.turns)
    return structs.replace(
        diagram,
        colours=_with_colours(diagram, source, renamed),
        groups=groups,
        notes=notes,
        bends=tuple(bends.values()),
        names_only=(*diagram.names_only, *_pasted(source.names_only, renamed)),
    )


def with_room_for_groups(document: Document, before: Diagram, pasted: Collection[str], step: Position) -> Document:
    """Frames and notes take more room than their nodes. All that was pasted moves on until it covers nothing."""
    diagram = document.diagram
    if len(diagram.groups) == len(before.groups):
        return document
    footprints = Footprints(document)
    new = {Thing("node", name) for name in pasted}
    new |= {Thing("group", name) for name in diagram.nesting.groups if name not in before.nesting.groups}
    if not (moving := [thing for thing in footprints.contents[None] if thing in new]):
        return document
    fixed = np.reshape([footprints.boxes[thing] for thing in footprints.contents[None] if thing not in new], (-1, 2, 2))
    offset = free_offset(around(footprints.boxes[thing] for thing in moving), fixed, step)
    return replace(document, diagram=footprints.moved((thing, offset) for thing in moving))


def _touched(nesting: Nesting, names: Collection[str]) -> set[str]:
    return {group for name in names for group in nesting.chain(nesting.group_of.get(name))}


def _whole(nesting: Nesting, names: Collection[str]) -> set[str]:
    """The groups whose nodes are all among these, with any inside them that hold only notes."""
    whole = {group for group in _touched(nesting, names) if all(name in names for name in nesting.nodes_in(group))}
    return {group for group in nesting.groups if not whole.isdisjoint(nesting.chain(group))}


def _pasted(names: Collection[str], renamed: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(renamed[name] for name in names if name in renamed)


def _with_colours(diagram: Diagram, source: Diagram, renamed: Mapping[str, str]) -> tuple[ColourSet, ...]:
    sets = {one.name: one for one in diagram.colours}
    for one in source.colours:
        if nodes := _pasted(one.nodes, renamed):
            own = sets.get(one.name, ColourSet(one.name, one.colour))
            sets[one.name] = structs.replace(own, nodes=own.nodes + nodes)
    return tuple(sets.values())


def _with_groups(
    diagram: Diagram, source: Diagram, renamed: Mapping[str, str], is_return: bool
) -> tuple[tuple[Group, ...], tuple[Note, ...]]:
    groups, notes, nesting = dict(diagram.nesting.groups), {note.key: note for note in diagram.notes}, source.nesting
    touched = _touched(nesting, renamed) if is_return else _whole(nesting, renamed)
    names: dict[str | None, str] = {}
    for name in filter(touched.__contains__, nesting.groups):
        names[name] = name if is_return else unused_name(name, {*groups, *names.values()})
    for group in source.groups:
        if name := names.get(group.name, ""):
            own = groups.get(name, structs.replace(group, name=name, nodes=(), within=names.get(group.within)))
            groups[name] = structs.replace(own, nodes=own.nodes + _pasted(group.nodes, renamed))
    pairs = [(source.positions[old], diagram.positions[new]) for old, new in renamed.items() if old in source.positions]
    (x, y), (new_x, new_y) = pairs[0] if pairs else ((0, 0), (0, 0))
    for note in source.notes:
        if note.within in names:
            key, position = (
                unused_name(note.key, notes),
                (note.position[0] + (new_x - x), note.position[1] + (new_y - y)),
            )
            notes[key] = structs.replace(note, key=key, position=position, within=names[note.within])
    return tuple(groups.values()), tuple(notes.values())
