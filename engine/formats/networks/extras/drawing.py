"""The drawing of an export that is opened again: what another program changed, and for the rest what was saved."""

from collections.abc import Iterator, Set
from dataclasses import replace

import numpy as np
from msgspec import structs

from engine.core.phrases import unused_name
from engine.formats.networks.dress.colours import fill_of, set_identifiers, set_name
from engine.formats.networks.dress.placing import Sketch, placed
from engine.formats.networks.dress.writing import notes_by_identifier, outermost_first
from engine.formats.networks.parsed import one_line
from engine.model.collapsing import with_all_open, with_group_open
from engine.model.diagram import Diagram
from engine.model.diagram_parts import ColourSet, Note
from engine.model.document import Document


def with_drawing(saved: Document, sketch: Sketch, changed: Set[str]) -> Document:
    """`saved` has the drawing from the extras, and `sketch` the file's own. `changed` names the broken seals."""
    if not changed:
        return saved
    kept, stated = saved.diagram, sketch.diagram
    is_rearranged = bool(changed & {"positions", "groups", "notes"})
    kept = structs.replace(
        kept,
        colours=_colours(kept, stated, changed),
        names_only=stated.names_only if "forms" in changed else kept.names_only,
        bends=stated.bends if "bends" in changed or (is_rearranged and stated.bends) else kept.bends,
    )
    if not is_rearranged:
        return replace(saved, diagram=kept)

    has_groups = "groups" in changed or bool(stated.groups)
    opened = kept if has_groups else with_all_open(saved).diagram
    notes = (
        _edited_notes(kept, stated, has_groups) if "notes" in changed or stated.notes else _moved_notes(opened, stated)
    )
    groups = stated.groups if has_groups else opened.groups
    merged = structs.replace(kept, positions=stated.positions, groups=groups, notes=tuple(notes))
    document = replace(saved, diagram=placed(Sketch(merged, sketch.icons, is_ours=True), saved.nodes))
    was_open = {_as_title(group.name): not group.is_collapsed for group in kept.groups}
    order = outermost_first(document.diagram)
    for name in order if has_groups else reversed(order):
        is_open = was_open.get(_as_title(name), False) if has_groups else not kept.nesting.groups[name].is_collapsed
        document = with_group_open(document, name, is_open)
    return document


def _as_title(name: str) -> str:
    return one_line(name.replace("\\", "/"))


def _colours(kept: Diagram, stated: Diagram, changed: Set[str]) -> tuple[ColourSet, ...]:
    if "sets" in changed:
        exact = dict(zip(map(set_name, set_identifiers(kept.colours)), kept.colours, strict=True))
        sets = [structs.replace(one, name=exact.get(one.name, one).name) for one in stated.colours]
        return tuple(_named_apart(sets))
    return tuple(_named_apart(_refilled(kept, stated))) if "fills" in changed else kept.colours


def _refilled(kept: Diagram, stated: Diagram) -> list[ColourSet]:
    """A node with another colour than before leaves its coloured sets, for the first one of that colour."""
    before = {name: fill_of(one.colour) for name, one in kept.colour_of.items()}
    after = {name: one.colour for name, one in stated.colour_of.items()}
    moved = {name for name in {*before, *after} if before.get(name) != after.get(name)}
    arrivals = {one.colour: structs.replace(one, nodes=tuple(moved.intersection(one.nodes))) for one in stated.colours}
    sets = []
    for one in kept.colours:
        arriving = arrivals.pop(fill_of(one.colour), None)
        nodes = (*(set(one.nodes) - moved), *(arriving.nodes if arriving else ()))
        sets.append(structs.replace(one, nodes=nodes) if one.colour else one)
    return [*sets, *arrivals.values()]


def _named_apart(sets: list[ColourSet]) -> Iterator[ColourSet]:
    taken = set[str]()
    for one in sets:
        taken.add(name := unused_name(one.name, taken))
        yield structs.replace(one, name=name)


def _moved_notes(kept: Diagram, stated: Diagram) -> Iterator[Note]:
    """For a format without notes: they follow most of the nodes."""
    shifts = [np.subtract(at, kept.positions[name]) for name, at in stated.positions.items() if name in kept.positions]
    dx, dy = np.median(shifts, axis=0).tolist() if shifts else (0, 0)
    return (structs.replace(note, position=(note.position[0] + dx, note.position[1] + dy)) for note in kept.notes)


def _edited_notes(kept: Diagram, stated: Diagram, has_groups: bool) -> Iterator[Note]:
    """Netica's notes lie in no group, and have line breaks in place of a width."""
    if has_groups:
        yield from stated.notes
        return
    known = notes_by_identifier(kept)
    for note in stated.notes:
        if old := known.get(note.key):
            text = old.text if old.text.split() == note.text.split() else note.text
            yield structs.replace(old, key=note.key, text=text, position=note.position)
        else:
            yield note
