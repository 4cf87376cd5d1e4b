"""Give an export the extras that it needs."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

import msgspec
from msgspec import structs

from engine.formats.native import saved_file
from engine.formats.native.structs import FORMAT, VERSION, SavedDocument, SavedNode
from engine.formats.networks.extras.seals import NETWORK_SEALS, OF_NODE, SEALS, STATE_TEXTS, Extras
from engine.formats.networks.parsed import ParsedNetwork, ParsedNode
from engine.model.document import Document
from engine.model.node import Node

_NODE_FIELDS = [field.name for field in fields(Node) if field.name != "parents"]


def attach_extras(written: ParsedNetwork, document: Document, pairs: Sequence[tuple[Node, Node]]) -> None:
    """`pairs` has, for each node of `written`, the document's own and the one that the format's terms amount to."""
    scenarios = (document.standing, *document.scenarios.values(), *document.steps)
    mentioned, identifiers, state_seals = {name for scenario in scenarios for name in scenario.nodes}, {}, {}
    states = {}
    for source, (node, other) in zip(written.nodes, pairs, strict=True):
        identifiers[node.name] = source.identifier
        if differing := [name for name in _NODE_FIELDS if getattr(node, name) != getattr(other, name)]:
            saved = SavedNode.of(node)
            saved = structs.replace(saved, parents=(), definition=saved.definition.without_table())
            seals = _seals(source, filter(None, map(OF_NODE.get, differing)))
            if "domain" in differing:
                seals |= _seals(source, [STATE_TEXTS])
            source.extras = _encoded(SavedDocument(format=FORMAT, version=VERSION, nodes=[saved]), seals)
        if node.name in mentioned:
            state_seals[source.identifier] = SEALS["states"](source)
            states[source.identifier] = dict(zip(node.domain.names, source.states, strict=True))
    names = {identifiers[name]: name for name in document.nodes}
    head = structs.replace(SavedDocument.head_of(document), diagram=document.diagram)
    seals = _seals(written, NETWORK_SEALS)
    written.extras = _encoded(head, seals, names=names, state_seals=state_seals, state_names=states)


def _seals(written: ParsedNode | ParsedNetwork, parts: Iterable[str]) -> dict[str, int]:
    return {part: SEALS[part](written) for part in parts}


def _encoded(saved: SavedDocument, seals: dict[str, int], **more: Any) -> str:
    text = saved_file.encode(Extras(msgspec.Raw(saved_file.encode(saved)), seals, **more))
    return urlsafe_b64encode(text).decode().rstrip("=")
