"""Turn a document into what a format's writer needs: legal identifiers, text it can hold, and the extras."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.core.errors import UserError
from engine.core.network import Network
from engine.editing.differences import losses_between
from engine.formats.networks import extras
from engine.formats.networks.assembler import as_stated
from engine.formats.networks.identifiers import identifiers_for
from engine.formats.networks.parsed import Dialect, ParsedNetwork, ParsedNode, one_line
from engine.model.diagram import Position
from engine.model.document import Document
from engine.model.domains import Ranges, States
from engine.model.geometry import GAP, node_size
from engine.model.losses import Loss, Lost
from engine.model.node import Node

_UNWRITABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # in XML, if nowhere else
_WORD = re.compile(r"[\w.<>+/?-]+", re.ASCII)  # readers of NET trip over spaces, commas, % and accents
_MARGIN = (80, 40)  # the least centre that keeps a node on another program's page


def export(document: Document, dialect: Dialect) -> tuple[ParsedNetwork, tuple[Loss, ...]]:
    """What to write, and what of the document only its extras will hold."""
    network = document.network
    if not document.nodes:
        raise UserError("The network has no nodes, and other programs cannot open an empty one. Add a node first.")
    wanted = [node.identifier or node.name for node in document.nodes.values()]
    identifiers = dict(
        zip(network.names, identifiers_for(wanted, "N", dialect.longest_identifier, str.lower), strict=True)
    )
    order = _parents_first(network) if dialect.parents_first else network.names
    positions = _positions(document)

    # In capitals, because some BIF readers take "variable" or "probability" for a keyword even inside the name.
    title = re.sub("variable|probability", lambda found: found[0].title(), document.title)
    written = ParsedNetwork(identifiers_for([title], "Network", dialect.longest_identifier)[0])
    _add_texts(written, document.title, document.description, dialect)
    written.nodes = [_node(document, document.nodes[name], identifiers, positions[name], dialect) for name in order]
    stated = as_stated(written)
    extras.attach(written, document, stated, {identifier: name for name, identifier in identifiers.items()})
    losses = list(losses_between(document, stated, dict(zip(order, stated.nodes, strict=True))))
    losses += (Loss(Lost.UNFILLED, node.name) for node in document.nodes.values() if node.annotations.has("unfilled"))
    return written, tuple(replace(loss, is_tucked_away=True) for loss in losses)


def _parents_first(network: Network) -> tuple[str, ...]:
    is_so = all(scope[-1] == max(scope) for scope in network.scopes)
    return network.names if is_so else network.topological_order


def _writable(text: str, dialect: Dialect) -> str:
    return _UNWRITABLE.sub(" ", text).translate(dialect.awkward).strip()


def _add_texts(written: ParsedNode | ParsedNetwork, name: str, description: str, dialect: Dialect) -> None:
    if dialect.has_titles:
        written.title = one_line(_writable(name, dialect)) or written.identifier
        written.description = _writable(description, dialect)


def _node(
    document: Document, node: Node, identifiers: Mapping[str, str], position: Position, dialect: Dialect
) -> ParsedNode:
    numbers, domain, noted = document.network.table(node.name).ravel(), node.domain, node.annotations
    written = ParsedNode(identifiers[node.name], position=position, numbers=numbers)
    written.parents = [identifiers[parent] for parent in node.parents]
    _add_texts(written, node.name, node.description, dialect)
    _add_states(written, node, dialect)
    if dialect.has_intervals and isinstance(domain, Ranges):
        written.bounds = list(map(float, domain.edges))
    if dialect.has_numbers and isinstance(domain, States) and None not in domain.numbers:
        written.values = [float(number) for number in domain.numbers if number is not None]
    if dialect.has_cases and (noted.has("cases") or noted.has("prior_cases")):
        written.cases = (noted.cases + noted.prior_cases).ravel()  # as Netica and Hugin count experience
    if dialect.has_findings and (found := document.findings.get(node.name)):
        written.finding = node.variable.index(found) if isinstance(found, str) else list(found)
    return written


def _add_states(written: ParsedNode, node: Node, dialect: Dialect) -> None:
    states, known = node.variable.states, node.variable.state_identifiers
    wanted = [identifier or state for identifier, state in zip(known or states, states, strict=True)]
    written.states = identifiers_for(wanted, "s", dialect.longest_identifier)
    titles = [one_line(_writable(state, dialect)) for state in states]
    if dialect.states == "words" and all(map(_WORD.fullmatch, states)):
        written.states = list(states)
    elif dialect.states == "titled" and titles != written.states:
        written.state_titles = titles


def _positions(document: Document) -> dict[str, Position]:
    """Whole numbers, none negative. Other programs need one for every node: those without go in rows below."""
    centres = dict(document.diagram.positions)
    depths, rows = dict[str, int](), dict[int, list[Node]]()
    for name in document.network.topological_order:
        depths[name] = max((depths[parent] + 1 for parent in document.network.parents(name)), default=0)
        if name not in centres:
            rows.setdefault(depths[name], []).append(document.nodes[name])
    top = max((y + node_size(document.nodes[name].variable)[1] for name, (_, y) in centres.items()), default=0)
    for _, row in sorted(rows.items()):
        width, height = np.max([node_size(node.variable) for node in row], axis=0) + 2 * GAP
        centres |= {node.name: (width * (place + 0.5), top + height / 2) for place, node in enumerate(row)}
        top += height
    points = np.round(list(centres.values()))
    points += np.maximum(np.subtract(_MARGIN, points.min(axis=0)), 0)
    return {name: (x, y) for name, (x, y) in zip(centres, points.tolist(), strict=True)}
