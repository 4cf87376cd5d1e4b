"""Edits to the groups on the canvas."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from msgspec import structs

from engine.core.errors import UserError
from engine.core.phrases import counted, named, quoted
from engine.editing.edit import Edit, Outcome
from engine.model.collapsing import with_collapsed_states, with_group_open, with_groups_open
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Colour, Group, unused_colour
from engine.model.document import Document
from engine.model.losses import Lost
from engine.model.room import strangers_in


class JoinGroup(Edit, frozen=True, tag="JoinGroup"):
    """Take these out of their groups, and put them into that one, if any."""

    group: str | None
    nodes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # their keys
    groups: tuple[str, ...] = ()

    def perform(self, document: Document) -> Outcome:
        return Outcome(replace(document, diagram=self.within(document, document.diagram)))

    def within(self, document: Document, diagram: Diagram) -> Diagram:
        for name in (self.group, *self.groups):
            diagram.nesting.chain(name)
        nodes = {document.node(name).name for name in self.nodes}
        groups = []
        for group in diagram.groups:
            members = nodes.union(group.nodes) if group.name == self.group else set(group.nodes) - nodes
            within = self.group if group.name in self.groups else group.within
            groups.append(structs.replace(group, nodes=tuple(members), within=within))
        notes = (structs.replace(one, within=self.group) if one.key in self.notes else one for one in diagram.notes)
        return structs.replace(diagram, groups=tuple(groups), notes=tuple(notes))


class MakeGroup(Edit, frozen=True, tag="MakeGroup"):
    """It lies in the innermost group that held all of these. What lies in one of `groups` stays there."""

    name: str
    nodes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()

    def perform(self, document: Document) -> Outcome:
        diagram, nesting = document.diagram, document.diagram.nesting
        nodes, notes, groups = (
            {name: holder for name, holder in held if set(nesting.chain(holder)).isdisjoint(self.groups)}
            for held in (
                ((name, nesting.group_of.get(name)) for name in self.nodes),
                ((note.key, note.within) for note in diagram.notes if note.key in self.notes),
                ((name, nesting.group(name).within) for name in self.groups),
            )
        )
        holders = [*nodes.values(), *notes.values(), *groups.values()]
        if not holders or not (name := self.name.strip()):
            raise UserError("A group needs a name, and something to hold. Select some nodes, and group them.")
        first, *others = map(nesting.chain, holders)
        within = next((outer for outer in first if all(outer in chain for chain in others)), None)
        group = Group(name, within=within, colour=unused_colour(one.colour for one in diagram.groups))
        diagram = structs.replace(diagram, groups=(*diagram.groups, group))
        joining = JoinGroup(name, tuple(nodes), tuple(notes), tuple(groups))
        document = replace(document, diagram=joining.within(document, diagram))
        if not (strangers := strangers_in(document, name)):
            return Outcome(document)
        return Outcome(document, f"The frame runs past {named(strangers)}. Arrange ▸ Tidy draws the group together.")


class ChangeGroup(Edit, frozen=True, tag="ChangeGroup"):
    """What is None stays as it is."""

    discards = (Lost.GROUP,)  # under its old name

    group: str
    name: str | None = None
    colour: Colour | None = None
    description: str | None = None

    def perform(self, document: Document) -> Outcome:
        diagram, name = document.diagram, (self.name or "").strip() or self.group
        old = diagram.nesting.group(self.group)
        colour = old.colour if self.colour is None else self.colour
        description = old.description if self.description is None else self.description
        new = structs.replace(old, name=name, colour=colour, description=description)
        groups = (new if group is old else group for group in diagram.groups)
        names = {group.name: group.name for group in diagram.groups} | {self.group: name}
        steps = tuple(step.of_groups(names) for step in document.steps)
        return Outcome(replace(document, diagram=_handed_over(diagram, groups, self.group, name), steps=steps))


class Ungroup(Edit, frozen=True, tag="Ungroup"):
    """What they held stays, in the groups that they lay within."""

    discards = (Lost.GROUP,)

    groups: tuple[str, ...]

    def perform(self, document: Document) -> Outcome:
        for name in self.groups:
            diagram = with_group_open(document, name, True).diagram
            gone = diagram.nesting.group(name)
            groups = (
                structs.replace(group, nodes=group.nodes + gone.nodes) if group.name == gone.within else group
                for group in diagram.groups
                if group is not gone
            )
            document = replace(document, diagram=_handed_over(diagram, groups, name, gone.within))
        return Outcome(document, f"Took away {counted(len(self.groups), 'group')}. The nodes are all still there.")


class CollapseGroups(Edit, frozen=True, tag="CollapseGroups"):
    groups: tuple[str, ...]
    are_collapsed: bool = True

    def perform(self, document: Document) -> Outcome:
        before, document = document, with_groups_open(document, self.groups, not self.are_collapsed)
        if self.are_collapsed or document.diagram.positions == before.diagram.positions:
            return Outcome(document)
        what = quoted(self.groups[0]) if len(self.groups) == 1 else counted(len(self.groups), "group")
        return Outcome(document, f"Opened {what}, and moved the rest aside.")


class SetCollapsed(Edit, frozen=True):
    collapsed: Mapping[str, bool]  # by group

    def perform(self, document: Document) -> Outcome:
        return Outcome(with_collapsed_states(document, self.collapsed))


def _handed_over(diagram: Diagram, groups: Iterable[Group], old: str, new: str | None) -> Diagram:
    """With these groups, and with the groups and notes that lay within `old` now within `new`."""
    return structs.replace(
        diagram,
        groups=tuple(structs.replace(group, within=new) if group.within == old else group for group in groups),
        notes=tuple(structs.replace(note, within=new) if note.within == old else note for note in diagram.notes),
    )
