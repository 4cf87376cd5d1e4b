"""Keep the shape of another program's drawing, with room for our nodes, which are larger."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil

import numpy as np
from msgspec import structs

from engine.core.arrays import Floats
from engine.formats.networks.dress.spreading import pushed_apart, stretch_for
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Bend, Note, Position
from engine.model.footprints import Thing
from engine.model.geometry import PARTS, Size, node_size, note_size
from engine.model.node import Node

WIDEST_NOTE = 760  # that we choose; longer lines are hard to read
LETTER = 6.6  # its width in a note
_ROUND_A_CARD = 36  # room for the many arcs that meet there
_FARTHEST = 200_000  # from the middle of a sheet


@dataclass(frozen=True)
class Sketch:
    """A drawing in a file's coordinates. The top level is a sheet with its own, and so is each collapsed group."""

    diagram: Diagram
    icons: Mapping[str, Position]  # of the collapsed groups, each on the sheet that it lies in
    is_ours: bool = False  # drawn here, so its spacing is as the user wanted


@dataclass
class _Sheet:
    centres: dict[Thing, Position] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    stretch: Floats = field(default_factory=lambda: np.ones(2))
    middle: Floats = field(default_factory=lambda: np.zeros(2))  # of the frame round it


def unwrapped_width(text: str) -> int:
    """With room to spare, since some letters are wider than the usual."""
    return ceil((max(map(len, text.split("\n"))) + 3) * LETTER) + 2 * PARTS.note_margin


def placed(sketch: Sketch, nodes: Mapping[str, Node]) -> Diagram:
    """Nothing in sight overlaps. Nodes without usable positions get none, and the canvas lays them out."""
    diagram, nesting, names_only = sketch.diagram, sketch.diagram.nesting, set(sketch.diagram.names_only)
    sheets: dict[str | None, _Sheet] = {None: _Sheet()}
    outermost_first = sorted(diagram.groups, key=lambda group: len(nesting.chain(group.name)))
    homes = {None: sheets[None]} | {group.name: sheets[None] for group in diagram.groups}
    for group in outermost_first:
        if group.is_collapsed:
            homes[group.within].cards.append(group.name)
            sheets[group.name] = _Sheet()
        homes[group.name] = sheets.get(group.name, homes[group.within])
    sizes = {}
    for name, position in diagram.positions.items():
        homes[nesting.group_of.get(name)].centres[thing := Thing("node", name)] = position
        sizes[thing] = node_size(nodes[name].variable, name in names_only)
    for note in diagram.notes:
        homes[note.within].notes.append(note)
    for sheet in sheets.values():
        _spread(sheet, sizes, sketch)

    centres: dict[Thing, Position] = {}
    for owner, sheet in sheets.items():
        dx, dy = (0, 0) if owner is None else np.round(centres[Thing("group", owner)] - sheet.middle).tolist()
        centres |= {thing: (x + dx, y + dy) for thing, (x, y) in sheet.centres.items()}
    notes = {note.key: note for sheet in sheets.values() for note in sheet.notes}
    positions = {name: centres[thing] for name in diagram.positions if (thing := Thing("node", name)) in centres}
    bends = diagram.bends
    if len(sheets) == 1 and positions != diagram.positions:  # on several, the ends have no common coordinates
        bends = tuple(_carried(bend, diagram.positions, positions, sheets[None].stretch) for bend in bends)
    return structs.replace(
        diagram,
        positions=positions,
        notes=tuple(structs.replace(notes[one.key], position=centres[Thing("note", one.key)]) for one in diagram.notes),
        bends=bends,
    )


def _spread(sheet: _Sheet, node_sizes: Mapping[Thing, Size], sketch: Sketch) -> None:
    if len(sheet.centres) > 1 and 2 * len(set(sheet.centres.values())) <= len(sheet.centres):
        sheet.centres = {}  # placeholders, such as (0, 0) throughout
    sizes = [node_sizes[thing] for thing in sheet.centres] + [PARTS.card] * len(sheet.cards)
    corner = max(sheet.centres.values(), default=(0, 0))
    sheet.centres |= {Thing("group", name): sketch.icons.get(name, corner) for name in sheet.cards}
    sheet.centres |= {Thing("note", note.key): note.position for note in sheet.notes}
    if not sheet.centres:
        return
    centres = np.array(list(sheet.centres.values()), float)
    room = [[_ROUND_A_CARD if thing.kind == "group" and not sketch.is_ours else 0] for thing in sheet.centres]
    sheet.stretch = stretch_for(centres, np.array([*sizes, *map(note_size, sheet.notes)]) / 2 + room)
    if sketch.is_ours:
        sheet.stretch = np.maximum(sheet.stretch, 1)
    sheet.notes = [_widened(note, sheet.stretch[0]) for note in sheet.notes]
    halves = np.array([*sizes, *map(note_size, sheet.notes)]) / 2
    if (sheet.stretch != 1).any() or np.abs(centres).max() > _FARTHEST:
        centres = np.round((centres - np.median(centres, axis=0)) * sheet.stretch)
        if (is_astray := np.abs(centres).max(axis=1) > _FARTHEST).any():
            centres[is_astray] = centres[~is_astray].max(axis=0, initial=0)
        centres -= centres.min(axis=0)
    centres = pushed_apart(centres, halves + room)
    edges = (centres - halves).min(axis=0) + (centres + halves).max(axis=0)
    sheet.middle = (edges + np.array([0, PARTS.group_margin - PARTS.group_heading])) / 2
    sheet.centres = {thing: (x, y) for thing, (x, y) in zip(sheet.centres, centres.tolist(), strict=True)}


def _widened(note: Note, stretch: float) -> Note:
    width = min(round(note.width * stretch), unwrapped_width(note.text), WIDEST_NOTE)
    return structs.replace(note, width=max(note.width, width))


def _carried(bend: Bend, before: Mapping[str, Position], after: Mapping[str, Position], stretch: Floats) -> Bend:
    """A turn that was level with one end, or straight below it, stays so."""
    if bend.parent not in after or bend.child not in after:
        return bend
    old, new = (np.array([places[bend.parent], places[bend.child]]) for places in (before, after))
    turns, span = np.reshape(bend.points(before[bend.parent], before[bend.child]), (-1, 2)) - old[0], old[1] - old[0]
    shares = np.clip(turns / np.where(span, span, np.inf), 0, 1)
    turns = new[0] + shares * (new[1] - new[0]) + (turns - shares * span) * stretch
    return Bend.through(bend.parent, bend.child, [(x, y) for x, y in np.vstack([new[0], turns, new[1]]).tolist()])
