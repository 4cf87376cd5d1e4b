"""Edits to nodes and arcs."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from engine.core.errors import UserError
from engine.core.graph import directed_path
from engine.core.network import Network
from engine.core.phrases import counted, listed, named, quoted, unused_name
from engine.core.variable import Variable
from engine.editing.arc_changes import reversed_arc, with_parents, without_parents
from engine.editing.differences import losses_of_node
from engine.editing.edit import Edit, Outcome
from engine.editing.state_changes import restated
from engine.model.diagram import Position
from engine.model.document import Document
from engine.model.geometry import free_places
from engine.model.losses import Lost
from engine.model.node import Node


class AddNode(Edit, frozen=True, tag="AddNode"):
    name: str
    position: Position | None = None
    states: tuple[str, ...] = ("yes", "no")
    avoid_others: bool = False

    def perform(self, document: Document) -> Outcome:
        node = Node.unfilled((Variable(self.name.strip(), self.states),))
        places = {node.name: self.position} if self.position else {}
        if self.avoid_others:
            places = free_places(document, [(node.variable, self.position)])
        return Outcome(document.with_nodes([*document.nodes.values(), node], diagram=document.diagram.moved(places)))


class AddNodes(Edit, frozen=True):
    """Unconnected nodes, for the canvas to lay out."""

    variables: tuple[Variable, ...]

    def perform(self, document: Document) -> Outcome:
        nodes = [Node.unfilled((variable,)) for variable in self.variables]
        message = f"Made {counted(len(nodes), 'node')}. Drag from a node's handle to another node to add an arc."
        return Outcome(document.with_nodes([*document.nodes.values(), *nodes]), message)


class RenameNode(Edit, frozen=True, tag="RenameNode"):
    node: str
    name: str

    def perform(self, document: Document) -> Outcome:
        domain, name = document.node(self.node).domain, self.name.strip()
        if name != self.node and name in document.network:
            raise UserError(f"There is already a node called {quoted(name)}. Choose another name.")
        return Outcome(restated(document, self.node, domain, new_name=name), renamed={self.node: name})


class MoveNodes(Edit, frozen=True, tag="MoveNodes"):
    positions: dict[str, Position]

    def perform(self, document: Document) -> Outcome:
        positions = {document.node(name).name: position for name, position in self.positions.items()}
        return Outcome(replace(document, diagram=document.diagram.moved(positions)))


class DescribeNode(Edit, frozen=True, tag="DescribeNode"):
    discards = (Lost.DESCRIPTION,)

    node: str
    description: str

    def perform(self, document: Document) -> Outcome:
        return Outcome(document.with_changed(replace(document.node(self.node), description=self.description)))


class DescribeNetwork(Edit, frozen=True, tag="DescribeNetwork"):
    title: str | None = None
    description: str | None = None

    def perform(self, document: Document) -> Outcome:
        description = document.description if self.description is None else self.description
        return Outcome(replace(document, title=(self.title or "").strip() or document.title, description=description))


class AddArc(Edit, frozen=True, tag="AddArc"):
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
        if child.annotations.never_filled:
            effect = f"The table of {quoted(self.child)} waits to be filled."
        else:
            effect = (
                f"{quoted(self.child)} keeps its numbers for each state of {quoted(self.parent)}, so no belief changed."
            )
        changed = document.with_changed(
            with_parents(child, document.network.factor(self.child).parents, [parent.variable])
        )
        return Outcome(changed, f"Added {self.parent} → {self.child}. {effect}")


class ReverseArc(Edit, frozen=True, tag="ReverseArc"):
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
        after = reversed_arc(document, document.node(self.parent), document.node(self.child))
        changed = document.with_changed(*after)
        added = [f"{a} → {b}" for a, b in changed.network.arcs if a not in network.parents(b) and (b, a) != arc]
        message = f"Reversed the arc, now {self.child} → {self.parent}."
        if not after[0].annotations.never_filled:
            message += " Both tables were recalculated, so no belief changed."
        if added:
            message += f" That also needed {listed(added)}."
        return Outcome(changed, message)


class Delete(Edit, frozen=True, tag="Delete"):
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
        evidence = document.evidence_through(lambda scenario: scenario.renamed(dict.fromkeys(gone)))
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
        taken, renamed = set(here.names), dict[str, str]()
        for node in nodes:
            renamed[node.name] = unused_name(node.name, taken)
            taken.add(renamed[node.name])
        copies = [_copy(node, renamed) for node in nodes]
        drawn = [
            (copy.variable, self.source.diagram.positions.get(old)) for old, copy in zip(renamed, copies, strict=True)
        ]
        diagram = document.diagram.moved(free_places(document, drawn, step=(40, 12)))
        changed = document.with_nodes([*document.nodes.values(), *copies], diagram=diagram)
        losses = tuple(
            loss
            for old, copy in zip(renamed, copies, strict=True)
            for loss in losses_of_node(self.source.node(old), copy)
        )
        return Outcome(changed, f"Pasted {counted(len(copies), 'node')}.{effect}", tuple(renamed.values()), losses)


def _copy(node: Node, renamed: Mapping[str, str]) -> Node:
    name, parents = renamed[node.name], tuple(renamed.get(parent, parent) for parent in node.parents)
    identifier = node.identifier if name == node.name else ""
    # Its own definition, since each remembers the table of one node.
    return replace(node, name=name, parents=parents, identifier=identifier, definition=replace(node.definition))


def _check_arc(network: Network, arc: tuple[str, str]) -> None:
    if arc[0] not in network.parents(arc[1]):
        raise UserError(f"There is no arc from {quoted(arc[0])} to {quoted(arc[1])}. Pick one that is drawn.")


def _averaged(
    document: Document, names: Iterable[str], leaving: Mapping[str, Collection[str]]
) -> tuple[list[Node], str]:
    """The nodes `names`, each without its `leaving` parents, and sentences on what that did to their tables."""
    nodes, filled, estimated = [], [], False
    for name in names:
        node = document.node(name)
        if leaving.get(name):
            if not node.annotations.never_filled:
                filled.append(name)
            node, sampled = without_parents(document.network, node, leaving[name])
            estimated |= sampled
        nodes.append(node)
    if not filled:
        return nodes, ""
    parents = sorted({parent for name in filled for parent in leaving[name]})
    subject = f"The table of {named(filled)} is" if len(filled) == 1 else f"The tables of {named(filled, 4)} are"
    effect = f" {subject} now averaged over {named(parents, 4)}, weighted by how likely each state is."
    if estimated:
        effect += " The network is too dense for exact weights, so they come from simulated cases."
    return nodes, effect
