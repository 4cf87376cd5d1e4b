"""The syntax of XMLBIF 0.3 and 0.2, and of the dialect that UnBBayes writes under the same root tag."""

import math
import re
from itertools import pairwise
from xml.etree.ElementTree import Element

import numpy as np

from engine.core.network import check_size
from engine.formats.networks.parsed import (
    Dialect,
    KeyedRows,
    ParsedNetwork,
    ParsedNode,
    Unsupported,
    damaged,
    key_columns,
    node_for_table,
    number_rows,
    numbers_in,
    point_in,
    refuse_unsupported,
)
from engine.formats.networks.syntax.shared.elements import (
    add,
    line_of,
    numbers_of,
    refuse_misplaced,
    root_of,
    text_of,
    texts_of,
    to_text,
)
from engine.formats.networks.syntax.shared.properties import describe, properties_of
from engine.formats.networks.syntax.shared.slips import note_misspelt
from engine.model.losses import Loss, Lost

DIALECT = Dialect()

_CHANCE = ("", "nature", "chance", "discrete", "probabilistic")
_KINDS: dict[str, Unsupported] = {"decision": "decision", "utility": "utility", "continuous": "continuous"}
_FIELDS = frozenset({"name", "outcome", "value", "property", "for", "given", "table", "default", "entry"})
_WEKA_BOUND = r"-?(?:inf|\d++(?:\.\d++)?(?:E-?\d++)?)"
_WEKA_INTERVAL = re.compile(rf"\(({_WEKA_BOUND})-({_WEKA_BOUND})[\])]")


def parse(text: str) -> ParsedNetwork:
    root = root_of(text)
    body, *others = root.findall("network") or [root]
    refuse_misplaced(root, ("variable", "definition"), body.tag)
    network = ParsedNetwork(_unquoted(text_of(body, "name") or text_of(root, "header/name")))
    if others:
        network.losses.append(Loss(Lost.OTHER_NETWORKS, detail=str(len(others) + 1)))
    describe(network, texts_of(body, "property"))

    elements = body.findall("variable") + body.findall("variables/var")
    check_size(len(elements))
    network.nodes = [_variable(element) if element.tag == "variable" else _var(element) for element in elements]
    kinds = ((element.get("type") or text_of(element, "type")).lower() for element in elements)
    pairs = zip(kinds, network.nodes, strict=True)
    refuse_unsupported((_KINDS.get(kind, "other"), node) for kind, node in pairs if kind not in _CHANCE)
    if "SamIam" in text[:1000]:  # its y runs upwards
        for node in network.nodes:
            node.position = node.position and (node.position[0], 0 - node.position[1])

    waiting = {node.identifier: node for node in network.nodes}
    for element in body.findall("definition") + body.findall("probability"):
        _add_table(element, waiting)
    for element in body.iterfind("potential/pot"):
        _add_potential(element, waiting)
    return network


def _unquoted(text: str) -> str:
    """Weka quotes names that hold spaces, and intervals twice over."""
    for _ in range(2):
        if len(text) > 2 and text[0] == text[-1] == "'":
            text = re.sub(r"\\(.)", r"\1", text[1:-1])
    return text


def _variable(element: Element) -> ParsedNode:
    states = texts_of(element, "outcome") or texts_of(element, "value")
    node = ParsedNode(_unquoted(text_of(element, "name")), line_of(element), states=list(map(_unquoted, states)))
    describe(node, texts_of(element, "property"))
    note_misspelt(node, [inner.tag for inner in element], _FIELDS)
    intervals = [found.groups() for found in map(_WEKA_INTERVAL.fullmatch, node.states) if found]
    if len(intervals) == len(states) > 1 and all(lower[1] == upper[0] for lower, upper in pairwise(intervals)):
        # Weka's intervals include their upper end, and ours their lower.
        node.bounds = [-math.inf, *(math.nextafter(float(upper), math.inf) for _, upper in intervals)]
    return node


def _add_table(element: Element, waiting: dict[str, ParsedNode]) -> None:
    if len(child := texts_of(element, "for")) != 1:
        raise damaged(line_of(element), "a table must have exactly one <FOR>")
    parents = filter(None, texts_of(element, "given"))
    node = node_for_table(waiting, list(map(_unquoted, [*child, *parents])), line_of(element))
    note_misspelt(node, [inner.tag for inner in element], _FIELDS)
    node.numbers, node.default_row = numbers_of(element, "table"), numbers_of(element, "default")
    node.order = "node slowest" if element.tag == "probability" else "node fastest"
    if entries := element.findall("entry"):
        rows = [numbers_in(text_of(entry, "table"), line_of(entry)) for entry in entries]
        keys = key_columns([texts_of(entry, "value") for entry in entries], lambda row: line_of(entries[row]))
        offsets = [line_of(entry) - node.table_line for entry in entries]
        node.rows = KeyedRows(keys, np.array([row.size for row in rows]), np.concatenate(rows), offsets.__getitem__)


def _var(element: Element) -> ParsedNode:
    """UnBBayes's variable."""
    position = point_in(f"{element.get('xpos')} {element.get('ypos')}")
    title, states = text_of(element, "label"), texts_of(element, "statename")
    return ParsedNode(element.get("name", ""), line_of(element), title, position=position, states=states)


def _add_potential(element: Element, waiting: dict[str, ParsedNode]) -> None:
    """UnBBayes's table."""
    family = element.findall("private") + element.findall("condset/*")
    node = node_for_table(waiting, [member.get("name", "") for member in family], line_of(element))
    node.numbers, node.order = numbers_of(element, "dpis"), "first parent fastest"
    for place, cell in enumerate(element.iterfind("dpis/dpi")):
        if node.states and cell.get("indexes", row := str(place // len(node.states))) != row:
            raise damaged(line_of(cell), "a number is missing from the table, or out of order")


def write(network: ParsedNetwork) -> str:
    root = Element("BIF", VERSION="0.3")
    body = add(root, "NETWORK")
    add(body, "NAME", network.identifier)
    for text in properties_of(network):
        add(body, "PROPERTY", text)
    for node in network.nodes:
        variable = add(body, "VARIABLE", TYPE="nature")
        for tag, texts in (("NAME", [node.identifier]), ("OUTCOME", node.states), ("PROPERTY", properties_of(node))):
            for text in texts:
                add(variable, tag, text)
    for node in network.nodes:
        definition = add(body, "DEFINITION")
        add(definition, "FOR", node.identifier)
        for parent in node.parents:
            add(definition, "GIVEN", parent)
        add(definition, "TABLE", " ".join(number_rows(node, " ")))
    return to_text(root)
