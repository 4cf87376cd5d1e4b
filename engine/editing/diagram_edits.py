"""Edits to colours, notes, and how nodes and arcs are drawn."""

from dataclasses import replace
from typing import Any

from msgspec import structs

from engine.core.errors import UserError
from engine.core.phrases import quoted
from engine.editing.edit import Edit, Outcome
from engine.editing.graph_edits import check_arc
from engine.model.diagram_parts import Bend, Colour, ColourSet, Note, NoteWidth, Position, Turns, unused_colour
from engine.model.document import Document
from engine.model.rescaling import with_all_bars, with_only_names


class ColourNodes(Edit, frozen=True, tag="ColourNodes"):
    """Put these in that set, which is made if need be, and in no other that has a colour."""

    nodes: tuple[str, ...]
    colour_set: str | None = None

    def perform(self, document: Document) -> Outcome:
        nodes, sets = {document.node(name).name for name in self.nodes}, list(document.diagram.colours)
        name = self.colour_set and self.colour_set.strip()
        if name and all(one.name != name for one in sets):
            sets.append(ColourSet(name))
        for place, one in enumerate(sets):
            if one.name == name:
                colour = one.colour or unused_colour(other.colour for other in sets)
                sets[place] = ColourSet(name, colour, (*one.nodes, *nodes))
            elif one.colour:
                sets[place] = structs.replace(one, nodes=tuple(node for node in one.nodes if node not in nodes))
        return _drawn(document, colours=tuple(sets))


class ChangeColourSet(Edit, frozen=True, tag="ChangeColourSet"):
    """What is None stays as it is."""

    colour_set: str
    name: str | None = None
    colour: Colour | None = None

    def perform(self, document: Document) -> Outcome:
        old = _colour_set(document, self.colour_set)
        new = ColourSet(
            (self.name or "").strip() or old.name, old.colour if self.colour is None else self.colour, old.nodes
        )
        return _drawn(document, colours=tuple(new if one is old else one for one in document.diagram.colours))


class DeleteColourSet(Edit, frozen=True, tag="DeleteColourSet"):
    colour_set: str

    def perform(self, document: Document) -> Outcome:
        gone = _colour_set(document, self.colour_set)
        changed = _drawn(document, colours=tuple(one for one in document.diagram.colours if one is not gone))
        return replace(changed, message=f"Deleted the colour set {quoted(gone.name)}.")


class AddNote(Edit, frozen=True, tag="AddNote"):
    key: str
    position: Position
    group: str | None = None

    def perform(self, document: Document) -> Outcome:
        return _drawn(document, notes=(*document.diagram.notes, Note(self.key, "", self.position, within=self.group)))


class ChangeNote(Edit, frozen=True, tag="ChangeNote"):
    """What is None stays as it is."""

    key: str
    text: str | None = None
    width: NoteWidth | None = None

    def perform(self, document: Document) -> Outcome:
        notes = {note.key: note for note in document.diagram.notes}
        if (old := notes.get(self.key)) is None:
            raise UserError("That note has been deleted. Undo brings it back.")
        (x, y), width = old.position, self.width or old.width
        text = old.text if self.text is None else self.text
        notes[self.key] = structs.replace(old, text=text, width=width, position=(x + (width - old.width) / 2, y))
        return _drawn(document, notes=tuple(notes.values()))


class BendArc(Edit, frozen=True, tag="BendArc"):
    parent: str
    child: str
    turns: Turns = ()  # none to straighten it

    def perform(self, document: Document) -> Outcome:
        check_arc(document.network, arc := (self.parent, self.child))
        bends = {(bend.parent, bend.child): bend for bend in document.diagram.bends} | {arc: Bend(*arc, self.turns)}
        return _drawn(document, bends=tuple(bend for bend in bends.values() if bend.turns))


class ShowNodes(Edit, frozen=True, tag="ShowNodes"):
    """When every node changes at once, the drawing shrinks or grows with them."""

    nodes: tuple[str, ...]
    as_names: bool

    def perform(self, document: Document) -> Outcome:
        diagram, nodes = document.diagram, {document.node(name).name for name in self.nodes}
        before = set(diagram.names_only)
        after = before | nodes if self.as_names else before - nodes
        if len(before ^ after) < len(document.nodes) or len(diagram.positions) < 2:
            return _drawn(document, names_only=tuple(after))
        return Outcome(with_only_names(document) if self.as_names else with_all_bars(document))


class ShowStrength(Edit, frozen=True, tag="ShowStrength"):
    is_shown: bool

    def perform(self, document: Document) -> Outcome:
        message = "The thicker an arc, the more its parent's state changes its child's table, on average."
        return replace(_drawn(document, shows_strength=self.is_shown), message=message if self.is_shown else "")


def _drawn(document: Document, **changes: Any) -> Outcome:
    return Outcome(replace(document, diagram=structs.replace(document.diagram, **changes)))


def _colour_set(document: Document, name: str) -> ColourSet:
    for one in document.diagram.colours:
        if one.name == name:
            return one
    raise UserError(f"There is no colour set called {quoted(name)}. Choose another.")
