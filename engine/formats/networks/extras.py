"""What a format cannot hold, kept in a property that other programs ignore: JSON in URL-safe Base64.

The extras of a network are its saved file without the nodes. Those of a node are a saved file of that node alone,
without its table. A field that has a counterpart in the format is sealed with a checksum of what was written there.
If another program has changed that since, the file's own words win. Every other field always comes back.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace

import msgspec
import numpy as np
from msgspec import structs

from engine.core.errors import UserError
from engine.formats.native import saved_file
from engine.formats.native.structs import FORMAT, VERSION, SavedDocument, SavedNode
from engine.formats.networks import extras_of_version_1
from engine.formats.networks.parsed import ParsedNetwork, ParsedNode
from engine.formats.networks.seals import SEALS
from engine.model.compiling import family_of
from engine.model.definitions.changes import Family
from engine.model.definitions.table import SavedTable
from engine.model.diagram import Diagram
from engine.model.document import Document
from engine.model.losses import Loss, Lost
from engine.model.node import Node
from engine.model.scenarios import Scenario

# Each field's seal
_OF_NODE = {
    "name": "name",
    "identifier": "name",
    "description": "description",
    "domain": "states",
    "definition": "table",
    "is_locked": "table",
}
_OF_NETWORK = {"title": "name", "description": "description", "diagram": "positions", "findings": "findings"}
_NODE_FIELDS = [field.name for field in fields(Node) if field.name != "parents"]


class _Extras(msgspec.Struct, omit_defaults=True):
    file: msgspec.Raw
    seals: dict[str, int]
    names: dict[str, str] = {}  # of a network: its nodes in their own order, by identifier
    state_seals: dict[str, int] = {}  # likewise, of the nodes that some finding is about


@dataclass(frozen=True)
class Found:
    """Extras as they were read."""

    saved: SavedDocument
    holding: set[str]  # the seals that still hold
    extras: _Extras


def attach(written: ParsedNetwork, document: Document, pairs: Sequence[tuple[Node, Node]]) -> None:
    """`pairs` has, for each node of `written`, the document's own and the one that the format's terms amount to."""
    scenarios = (document.standing, *document.scenarios.values(), *document.steps)
    mentioned, identifiers, state_seals = {name for scenario in scenarios for name in scenario.nodes}, {}, {}
    for source, (node, other) in zip(written.nodes, pairs, strict=True):
        identifiers[node.name] = source.identifier
        if differing := [name for name in _NODE_FIELDS if getattr(node, name) != getattr(other, name)]:
            saved = SavedNode.of(node)
            saved = structs.replace(saved, parents=(), definition=saved.definition.without_table())
            seals = _seals(source, filter(None, map(_OF_NODE.get, differing)))
            source.extras = _encoded(SavedDocument(format=FORMAT, version=VERSION, nodes=[saved]), seals)
        if node.name in mentioned:
            state_seals[source.identifier] = SEALS["states"](source)
    names = {identifiers[name]: name for name in document.nodes}
    head = structs.replace(SavedDocument.head_of(document), diagram=document.diagram)
    written.extras = _encoded(head, _seals(written, _OF_NETWORK.values()), names=names, state_seals=state_seals)


def _seals(written: ParsedNode | ParsedNetwork, parts: Iterable[str]) -> dict[str, int]:
    return {part: SEALS[part](written) for part in parts}


def _encoded(saved: SavedDocument, seals: dict[str, int], **more: Mapping[str, str | int]) -> str:
    text = saved_file.encode({"file": saved, "seals": seals, **more})
    return urlsafe_b64encode(text).decode().rstrip("=")


def read(written: ParsedNode | ParsedNetwork, name: str | None, losses: list[Loss]) -> Found | None:
    """The file is a network without its extras, so those that cannot be read do not stop it from opening."""
    if not written.extras:
        return None
    parts = (_OF_NODE if isinstance(written, ParsedNode) else _OF_NETWORK).values()
    try:
        text = extras_of_version_1.migrated(urlsafe_b64decode(written.extras + "=="), written)
        extras = msgspec.json.decode(text, type=_Extras)
        saved, _ = saved_file.decode(bytes(extras.file))
    except (ValueError, RecursionError, msgspec.DecodeError, UserError):
        losses.append(Loss(Lost.UNREADABLE_EXTRAS if name else Lost.UNREADABLE_NETWORK_EXTRAS, name))
        return None
    return Found(
        saved,
        {part for part in set(parts) if part in extras.seals and extras.seals[part] == SEALS[part](written)},
        extras,
    )


def restored_nodes(parsed: ParsedNetwork, stated: Mapping[str, Node], losses: list[Loss]) -> Mapping[str, Node]:
    """Both are by identifier."""
    if not any(source.extras for source in parsed.nodes):
        return stated
    variables, nodes = {node.name: node.variable for node in stated.values()}, dict(stated)
    for source in parsed.nodes:
        node = stated[source.identifier]
        if found := read(source, node.name, losses):
            try:
                nodes[source.identifier] = _restored_node(node, family_of(node.name, node.parents, variables), found)
            except (ValueError, UserError):
                losses.append(Loss(Lost.UNREADABLE_EXTRAS, node.name))
            changed = {"states", "table"}.intersection(found.extras.seals) - found.holding
            losses += (Loss(Lost.CHANGED_ELSEWHERE, node.name, part) for part in sorted(changed))
    if len({node.name for node in nodes.values()}) < len(nodes):  # another program has given one the name of another
        nodes = {
            key: replace(node, name=stated[key].name, identifier=stated[key].identifier) for key, node in nodes.items()
        }
    names = {stated[key].name: node.name for key, node in nodes.items()}
    losses[:] = (replace(loss, node=names.get(loss.node, loss.node)) if loss.node else loss for loss in losses)
    return {
        key: replace(node, parents=tuple(map(names.__getitem__, stated[key].parents))) for key, node in nodes.items()
    }


def _restored_node(stated: Node, family: Family, found: Found) -> Node:
    [saved], numbers = found.saved.nodes, stated.definition.table(family).values
    if "table" not in found.holding:
        saved = structs.replace(saved, definition=SavedTable())
    own_words = {name: getattr(stated, name) for name, part in _OF_NODE.items() if part not in found.holding}
    node = replace(saved.restored(family, numbers), **own_words)
    if node.variable.size != stated.variable.size or not np.allclose(
        node.definition.table(family).values, numbers, rtol=0, atol=1e-9
    ):
        raise ValueError
    return node


def restored_document(parsed: ParsedNetwork, stated: Document, found: Found) -> Document:
    """`stated` has its nodes in the order of `parsed`."""
    now = {source.identifier: (source, node) for source, node in zip(parsed.nodes, stated.nodes.values(), strict=True)}
    names, seals = found.extras.names, found.extras.state_seals
    renamed = {name: now[key][1].name for key, name in names.items() if key in now}
    # A finding on a node that has gone, or whose states have changed, would mean something else now.
    unfit = [
        names.get(key, key) for key, seal in seals.items() if key not in now or SEALS["states"](now[key][0]) != seal
    ]
    following = renamed | dict.fromkeys(unfit)
    standing = Scenario(found.saved.findings, found.saved.interventions).renamed(following)
    saved = structs.replace(
        found.saved,
        findings=standing.findings,
        interventions=standing.interventions,
        scenarios={title: scenario.renamed(following) for title, scenario in found.saved.scenarios.items()},
        steps=[step.renamed(following) for step in found.saved.steps],
        diagram=(found.saved.diagram or Diagram()).renamed(renamed),
    )
    own_words = {name: getattr(stated, name) for name, part in _OF_NETWORK.items() if part not in found.holding}
    is_reordered = names.keys() == now.keys() and list(names) != list(now)
    try:
        document = structs.replace(saved, **own_words).around(
            [now[key][1] for key in names] if is_reordered else stated.nodes
        )
    except UserError:
        return replace(stated, losses=(*stated.losses, Loss(Lost.UNREADABLE_NETWORK_EXTRAS)))
    return replace(document, losses=(*stated.losses, *(Loss(Lost.STALE_FINDINGS, name) for name in unfit)))
