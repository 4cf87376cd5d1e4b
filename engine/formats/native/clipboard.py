"""Copied nodes as text: a saved file of them and their ancestors, which say how to average over absent parents.

That of a cut also holds their children and evidence, both as they were and as the cut left them.
"""

from collections.abc import Collection

import msgspec

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.core.graph import with_ancestors
from engine.editing.dress_pasting import dress_of
from engine.editing.graph_edits import PasteNodes
from engine.formats.native import saved_file
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Position
from engine.model.document import Document
from engine.model.provenance import Provenance

_NOT_NODES = "The clipboard holds no nodes. Copy some, or a list of names. To paste numbers, click a cell of a table."


class _Clip(msgspec.Struct):
    beliefboard_nodes: tuple[str, ...]
    origin: str  # tells the network that they came from
    layout: dict[str, Position | None]
    network: msgspec.Raw
    remains: msgspec.Raw


def copy(document: Document, names: Collection[str], origin: str = "", remains: Document | None = None) -> str:
    """`remains` is the document after the nodes were cut."""
    copied = tuple(dict.fromkeys(document.node(name).name for name in names))
    concerned = set(copied)
    if remains:
        concerned.update(child for name in copied for child in document.network.children(name))
        for evidence in (document.standing, *document.scenarios.values(), *document.steps):
            if not set(copied).isdisjoint(evidence.nodes):
                concerned.update(evidence.nodes)
    needed = with_ancestors(document.network, concerned)
    layout = {name: document.diagram.positions.get(name) for name in document.nodes}
    left = _part(remains, Diagram(remains.diagram.positions), needed, with_evidence=False) if remains else b"null"
    source = _part(
        document, dress_of(document.diagram, copied, is_cut=remains is not None), needed, remains is not None
    )
    clip = _Clip(copied, origin, layout, msgspec.Raw(source), msgspec.Raw(left))
    return msgspec.json.encode(clip).decode()


def _part(document: Document, diagram: Diagram, names: Collection[str], with_evidence: bool) -> bytes:
    others = dict.fromkeys(name for name in document.nodes if name not in names)
    evidence = document.evidence_through(lambda scenario: scenario.renamed(others)) if with_evidence else {}
    nodes = (node for node in document.nodes.values() if node.name in names)
    feeds = Provenance(feeds=document.provenance.feeds)
    return saved_file.write(Document(nodes, diagram=diagram, targets=document.targets, provenance=feeds, **evidence))


def pasting(text: str, destination: str = "") -> PasteNodes:
    """`destination` is to the network that takes them what `origin` was to theirs."""
    if len(text) > limits.MESSAGE_BYTES:
        raise TooLarge("The clipboard holds too much. Copy fewer nodes at a time.")
    try:
        clip = msgspec.json.decode(text, type=_Clip)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise UserError(_NOT_NODES) from None
    try:
        source = saved_file.read(bytes(clip.network))
        remains = None if bytes(clip.remains) == b"null" else saved_file.read(bytes(clip.remains))
    except UserError as error:
        raise UserError(f"What was copied cannot be pasted. {error}") from None
    if not clip.beliefboard_nodes:
        raise UserError(_NOT_NODES)
    return PasteNodes(source, clip.beliefboard_nodes, remains, clip.layout if clip.origin == destination else {})
