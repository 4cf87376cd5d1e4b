"""The colours, groups, notes and bends that travel with copied nodes."""

from collections.abc import Collection, Mapping

from msgspec import structs

from engine.core.phrases import unused_name
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Bend, ColourSet, Group, Note


def dress_of(diagram: Diagram, copied: Collection[str], is_cut: bool) -> Diagram:
    """A copy takes the groups that it holds whole, with their notes. A cut leaves notes, and remembers every group."""
    nesting, names = diagram.nesting, set(copied)
    touched = {group for name in names for group in nesting.chain(nesting.group_of.get(name))}
    taken = touched if is_cut else {group for group in touched if names.issuperset(nesting.nodes_in(group))}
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
    touched = {group for name in renamed for group in nesting.chain(nesting.group_of.get(name))}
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
