"""Edits to nodes and arcs."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from engine.core.errors import UserError
from engine.core.graph import directed_path
from engine.core.network import Network
from engine.core.phrases import counted, listed, named, quoted, unused_name
from engine.core.variable import Variable
from engine.editing.arc_changes import reversed_arc, with_parent, without_parents
from engine.editing.edit import Edit, Outcome
from engine.editing.state_changes import restated
from engine.model.document import Document, Node
from engine.model.geometry import free_offset

Coordinate = Annotated[float, Meta(ge=-1e7, le=1e7)]
Point = tuple[Coordinate, Coordinate]


class AddNode(Edit, frozen=True):
    name: str
    position: Point | None = None
    states: tuple[str, ...] = ("yes", "no")
    avoid_others: bool = False

    def perform(self, document: Document) -> Outcome:
        node = Node.unfilled((Variable(self.name.strip(), self.states),), position=self.position)
        if self.avoid_others:
            node = _moved(node, free_offset(document, [node]))
        return Outcome(document.with_nodes([*document.nodes.values(), node]))


class AddNodes(Edit, frozen=True):
    """Unconnected nodes, for the canvas to lay out."""

    variables: tuple[Variable, ...]

    def perform(self, document: Document) -> Outcome:
        nodes = [Node.unfilled((variable,)) for variable in self.variables]
        message = f"Made {counted(len(nodes), 'node')}. Drag from a node's handle to another node to add an arc."
        return Outcome(document.with_nodes([*document.nodes.values(), *nodes]), message)


class RenameNode(Edit, frozen=True):
    node: str
    name: str

    def perform(self, document: Document) -> Outcome:
        variable = replace(document.network.variable(self.node), name=self.name.strip())
        if variable.name != self.node and variable.name in document.network:
            raise UserError(f"There is already a node called {quoted(variable.name)}. Choose another name.")
        return Outcome(restated(document, self.node, variable, range(variable.size)))


class MoveNodes(Edit, frozen=True):
    positions: dict[str, Point]

    def perform(self, document: Document) -> Outcome:
        moved = (replace(document.node(name), position=position) for name, position in self.positions.items())
        return Outcome(document.with_changed(*moved))


class DescribeNode(Edit, frozen=True):
    node: str
    description: str

    def perform(self, document: Document) -> Outcome:
        return Outcome(document.with_changed(replace(document.node(self.node), description=self.description)))


class DescribeNetwork(Edit, frozen=True):
    title: str | None = None
    description: str | None = None

    def perform(self, document: Document) -> Outcome:
        description = document.description if self.description is None else self.description
        return Outcome(replace(document, title=(self.title or "").strip() or document.title, description=description))


class AddArc(Edit, frozen=True):
    parent: str
    child: str

    def perform(self, document: Document) -> Outcome:
        parent, child = document.node(self.parent), document.node(self.child)
        if self.parent == self.child:
            raise UserError(f"{quoted(self.parent)} cannot be its own parent. Drag to another node.")
        if self.parent in document.network.parents(self.child):
            return Outcome(document, f"The arc {self.parent} → {self.child} is already there.")
        if path := directed_path(document.network, self.child, self.parent):
            raise UserError(
                f"That arc would make a cycle: {' → '.join([self.parent, *path])}. Remove or reverse one of the others."
            )
        if child.marks.never_filled:
            effect = f"The table of {quoted(self.child)} waits to be filled."
        else:
            effect = (
                f"{quoted(self.child)} keeps its numbers for each state of {quoted(self.parent)}, so no belief changed."
            )
        changed = document.with_changed(with_parent(child, parent.variable))
        return Outcome(changed, f"Added {self.parent} → {self.child}. {effect}")


class ReverseArc(Edit, frozen=True):
    parent: str
    child: str

    def perform(self, document: Document) -> Outcome:
        network, arc = document.network, (self.parent, self.child)
        _check_arc(network, arc)
        if path := directed_path(network, *arc, without=arc):
            raise UserError(
                f"Reversing that arc would make a cycle: {' → '.join([*path, self.parent])}. "
                "Remove or reverse one of the others first."
            )
        before = document.node(self.parent), document.node(self.child)
        after = reversed_arc(*before)
        changed = document.with_changed(*after)
        added = [f"{a} → {b}" for a, b in changed.network.arcs if a not in network.parents(b) and (b, a) != arc]
        message = f"Reversed the arc, now {self.child} → {self.parent}."
        if not after[0].marks.never_filled:
            message += " Both tables were recalculated, so no belief changed."
        if added:
            message += f" That also needed {listed(added)}."
        return Outcome(changed, message + _losses(zip(before, after, strict=True)))


class Delete(Edit, frozen=True):
    nodes: tuple[str, ...] = ()
    arcs: tuple[tuple[str, str], ...] = ()

    def perform(self, document: Document) -> Outcome:
        network = document.network
        leaving: dict[str, set[str]] = {}
        for arc in self.arcs:
            _check_arc(network, arc)
        for parent, child in (*self.arcs, *((name, child) for name in self.nodes for child in network.children(name))):
            leaving.setdefault(child, set()).add(parent)
        gone = set(self.nodes)
        kept, effect = _averaged(document, [name for name in network.names if name not in gone], leaving)
        evidence = document.evidence_through(lambda findings: {n: f for n, f in findings.items() if n not in gone})
        what = listed([*map(quoted, self.nodes), *(f"{parent} → {child}" for parent, child in self.arcs)], most=4)
        return Outcome(document.with_nodes(kept, **evidence), f"Deleted {what}.{effect}" if what else "")


class PasteNodes(Edit, frozen=True):
    """Copies of `names` as they were in `source`. They keep the parents that the document has too."""

    source: Document
    names: tuple[str, ...]

    def perform(self, document: Document) -> Outcome:
        source, here, names = self.source.network, document.network, set(self.names)
        absent = {
            name
            for name in source.names
            if name not in names and (name not in here or here.variable(name) != source.variable(name))
        }
        nodes, effect = _averaged(self.source, self.names, {name: absent & set(source.parents(name)) for name in names})
        taken, renamed = set(here.names), {}
        for node in nodes:
            name = unused_name(node.name, taken)
            renamed[node.name] = (
                node.variable if name == node.name else replace(node.variable, name=name, identifier="")
            )
            taken.add(name)
        offset = free_offset(document, nodes, step=(40, 12))
        copies = []
        for node in nodes:
            table = replace(node.table, variables=tuple(renamed.get(v.name, v) for v in node.table.variables))
            copies.append(_moved(replace(node, table=table), offset))
        changed = document.with_nodes([*document.nodes.values(), *copies])
        return Outcome(changed, f"Pasted {counted(len(copies), 'node')}.{effect}", tuple(node.name for node in copies))


def _moved(node: Node, offset: tuple[float, float]) -> Node:
    return replace(node, position=node.position and (node.position[0] + offset[0], node.position[1] + offset[1]))


def _check_arc(network: Network, arc: tuple[str, str]) -> None:
    if arc[0] not in network.parents(arc[1]):
        raise UserError(f"There is no arc from {quoted(arc[0])} to {quoted(arc[1])}. Pick one that is drawn.")


def _averaged(
    document: Document, names: Iterable[str], leaving: Mapping[str, Collection[str]]
) -> tuple[list[Node], str]:
    """The nodes `names`, each without its `leaving` parents, and sentences on what that did to their tables."""
    nodes, changes, estimated = [], [], False
    for name in names:
        node = before = document.node(name)
        if leaving.get(name):
            node, sampled = without_parents(document.network, before, leaving[name])
            estimated |= sampled
            changes.append((before, node))
        nodes.append(node)
    filled = [before.name for before, _ in changes if not before.marks.never_filled]
    if not filled:
        return nodes, _losses(changes)
    parents = sorted({parent for name in filled for parent in leaving[name]})
    subject = f"The table of {named(filled)} is" if len(filled) == 1 else f"The tables of {named(filled, 4)} are"
    effect = f" {subject} now averaged over {named(parents, 4)}, weighted by how likely each state is."
    if estimated:
        effect += " The network is too dense for exact weights, so they come from simulated cases."
    return nodes, effect + _losses(changes)


def _losses(changes: Iterable[tuple[Node, Node]]) -> str:
    sentences = []
    for before, after in changes:
        if before.noisy and not after.noisy:
            sentences.append(f" {quoted(after.name)} is now a plain table, without its noisy parameters.")
        if before.opinions and not after.opinions:
            sentences.append(f" The experts' opinions on {quoted(after.name)} no longer fit, and were dropped.")
        if before.marks.has("drafts"):
            sentences.append(f" The draft rows of {quoted(after.name)} no longer fit, and were dropped.")
    return "".join(sentences[:4])
