"""Give an export the dress that its format can hold."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from textwrap import wrap

import numpy as np

from engine.core.arrays import Floats
from engine.formats.networks.dress.colours import fill_of, set_identifiers
from engine.formats.networks.dress.placing import LETTER
from engine.formats.networks.dress.reading import sketch_of
from engine.formats.networks.identifiers import identifiers_for
from engine.formats.networks.parsed import (
    Dialect,
    ParsedGroup,
    ParsedNetwork,
    ParsedNode,
    ParsedNote,
    ParsedSet,
    one_line,
)
from engine.model.collapsing import with_all_open, with_group_open
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Note, Position
from engine.model.document import Document
from engine.model.footprints import Footprints, Thing, size_in
from engine.model.geometry import GAP, PARTS, node_size, note_size
from engine.model.losses import Loss, Lost
from engine.model.node import Node

_Drawn = ParsedNode | ParsedGroup | ParsedNote
_MARGIN = 80, 40  # the least centre that keeps a node on another program's page
_NETICA_NODE = 75, 12, 7  # roughly half its width, half the height of its title, and half that of each state


def add_dress(
    written: ParsedNetwork, document: Document, identifiers: Mapping[str, str], dialect: Dialect
) -> Iterator[Loss]:
    """`identifiers` are those of the nodes, by name. Gives what the format cannot show."""
    by_identifier = {node.identifier: node for node in written.nodes}
    nodes = {name: by_identifier[identifier] for name, identifier in identifiers.items()}
    drawn = _as_drawn(document, "groups" in dialect.dress)
    diagram, names_only = drawn.diagram, set(drawn.diagram.names_only)
    places = _add_groups(written, drawn, dialect) if "groups" in dialect.dress else {}
    for name, node in nodes.items():
        node.position, node.within = diagram.positions[name], places.get(diagram.nesting.group_of.get(name))
        node.is_name_only = "forms" in dialect.dress and name in names_only
        node.is_target = "targets" in dialect.dress and name in document.targets
        if "fills" in dialect.dress:
            node.colour = fill_of(diagram.colour_of[name].colour) if name in diagram.colour_of else ""
            node.bars = None if name in names_only else size_in(drawn, name)
    if "sets" in dialect.dress:
        written.sets = [
            ParsedSet(identifier, one.colour, [identifiers[name] for name in one.nodes])
            for identifier, one in zip(set_identifiers(diagram.colours), diagram.colours, strict=True)
        ]
    if "notes" in dialect.dress:
        _add_notes(written, diagram, places.get, dialect)
    if "bends" in dialect.dress:
        _add_paths(nodes, diagram)
    _move_onto_page(written)
    return (Loss(Lost.DRESS, detail=thing) for thing in _unseen(written, document, identifiers, dialect))


def _as_drawn(document: Document, has_groups: bool) -> Document:
    """With a place for every node, and every group collapsed or else every group open."""
    if len(document.diagram.positions) < len(document.nodes):
        document = replace(document, diagram=document.diagram.moved(_in_rows_below(document)))
    if not has_groups:
        return with_all_open(document)
    for name in reversed(outermost_first(document.diagram)):
        document = with_group_open(document, name, False)
    return document


def outermost_first(diagram: Diagram) -> list[str]:
    return sorted(diagram.nesting.groups, key=lambda name: len(diagram.nesting.chain(name)))


def _in_rows_below(document: Document) -> dict[str, Position]:
    """Places for the nodes that have none."""
    placed, network = document.diagram.positions, document.network
    depths, rows, centres = dict[str, int](), dict[int, list[Node]](), dict[str, Position]()
    for name in network.topological_order:
        depths[name] = max((depths[parent] + 1 for parent in network.parents(name)), default=0)
        if name not in placed:
            rows.setdefault(depths[name], []).append(document.nodes[name])
    top = max((box[1, 1] + 2 * GAP for box in Footprints(document).boxes.values()), default=0)
    for _, row in sorted(rows.items()):
        width, height = np.max([node_size(node.variable) for node in row], axis=0) + 2 * GAP
        centres |= {node.name: (width * (place + 0.5), top + height / 2) for place, node in enumerate(row)}
        top += height
    return centres


def _unused(written: ParsedNetwork, wanted: list[str], prefix: str, dialect: Dialect) -> list[str]:
    """Identifiers that no node has."""
    taken = [node.identifier for node in written.nodes] if wanted else []
    return identifiers_for([*taken, *wanted], prefix, dialect.longest_identifier, str.lower)[len(taken) :]


def _add_groups(written: ParsedNetwork, document: Document, dialect: Dialect) -> dict[str | None, int]:
    """Gives the place of each among those written."""
    if not (names := outermost_first(document.diagram)):
        return {}
    places: dict[str | None, int] = {name: place for place, name in enumerate(names)}
    boxes = Footprints(document).boxes
    for name, identifier in zip(names, _unused(written, names, "Group", dialect), strict=True):
        group, (x, y) = document.diagram.nesting.groups[name], boxes[Thing("group", name)].mean(axis=0).tolist()
        title, description = one_line(dialect.writable(name)) or identifier, dialect.writable(group.description)
        colour, within = fill_of(group.colour), places.get(group.within)
        written.groups.append(ParsedGroup(identifier, title, description, colour, (x, y), within))
    return places


def _add_notes(
    written: ParsedNetwork, diagram: Diagram, place_of: Callable[[str | None], int | None], dialect: Dialect
) -> None:
    identifiers = _unused(written, list(notes_by_identifier(diagram)), "NOTE", dialect)
    for identifier, note in zip(identifiers, diagram.notes, strict=True):
        if not (text := dialect.writable(note.text)):
            continue
        if "wrapping" in dialect.dress:
            width, height = note_size(note)
            written.notes.append(ParsedNote(text, note.position, width // 2 * 2, place_of(note.within), height=height))
        else:
            letters = int((note.width - 2 * PARTS.note_margin) / LETTER)
            lines = (wrap(line, letters, break_long_words=False, break_on_hyphens=False) for line in text.split("\n"))
            written.notes.append(ParsedNote("\n".join(map("\n".join, lines)), note.position, identifier=identifier))


def notes_by_identifier(diagram: Diagram) -> dict[str, Note]:
    """As Netica calls them."""
    return {f"NOTE{number}": note for number, note in enumerate(diagram.notes, 1)}


def _add_paths(nodes: Mapping[str, ParsedNode], diagram: Diagram) -> None:
    for bend in diagram.bends:
        parent, child = nodes[bend.parent], nodes[bend.child]
        start, end = diagram.positions[bend.parent], diagram.positions[bend.child]
        if turns := bend.points(start, end):
            child.paths[parent.identifier] = [_edge(parent, start, turns[0]), *turns, _edge(child, end, turns[-1])]


def _edge(node: ParsedNode, centre: Position, towards: Position) -> Position:
    across, title, row = _NETICA_NODE
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    halves = max(abs(dx) / across, abs(dy) / (title if node.is_name_only else title + row * len(node.states)), 1)
    return centre[0] + dx / halves, centre[1] + dy / halves


def _move_onto_page(written: ParsedNetwork) -> None:
    """Whole numbers, none negative. What a submodel holds starts at the corner of its own page."""
    sheets: dict[int | None, list[_Drawn]] = {}
    drawn: list[_Drawn] = [*written.nodes, *written.groups, *written.notes]
    for thing in drawn:
        sheets.setdefault(thing.within, []).append(thing)
    for sheet, things in sheets.items():
        centres = np.round([thing.position or (0, 0) for thing in things])
        paths = [thing.paths for thing in things if isinstance(thing, ParsedNode) and thing.paths]
        corners = [
            *(centres - list(map(_reach, things))),
            *(at for one in paths for path in one.values() for at in path),
        ]
        shift = np.ceil(-np.min(corners, axis=0))
        shift = np.maximum(shift, 0) if sheet is None else shift
        for thing, position in zip(things, _points(centres + shift), strict=True):
            thing.position = position
        for one in paths:
            one.update({parent: _points(np.round(path) + shift) for parent, path in one.items()})


def _reach(thing: _Drawn) -> Position:
    if isinstance(thing, ParsedNote):
        lines = thing.text.split("\n")
        return (thing.width or LETTER * max(map(len, lines))) / 2, (thing.height or PARTS.note_line * len(lines)) / 2
    return (thing.bars[0] / 2, thing.bars[1] / 2) if isinstance(thing, ParsedNode) and thing.bars else _MARGIN


def _points(array: Floats) -> list[Position]:
    return [(x, y) for x, y in array.tolist()]


def _unseen(
    written: ParsedNetwork, document: Document, identifiers: Mapping[str, str], dialect: Dialect
) -> Iterator[str]:
    diagram = document.diagram
    if diagram.colours and not dialect.dress & {"sets", "fills"}:
        yield "the colour sets"
    elif diagram.colours:
        stated = sketch_of(written, {identifier: name for name, identifier in identifiers.items()}, []).diagram
        if {one.name for one in stated.colours} != {one.name for one in diagram.colours}:
            yield "the exact names of the colour sets" if "sets" in dialect.dress else "the names of the colour sets"
    parts = {
        "groups": (diagram.groups, "the groups"),
        "notes": (diagram.notes, "the notes on the canvas"),
        "bends": (diagram.bends, "the bends in arcs"),
        "targets": (document.targets, "which nodes are targets"),
    }
    yield from (words for part, (things, words) in parts.items() if things and part not in dialect.dress)
