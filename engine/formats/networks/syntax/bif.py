"""The syntax of BIF, the Bayesian Interchange Format."""

import re
from collections.abc import Iterator
from itertools import product

from engine.core.network import check_size
from engine.core.phrases import quoted
from engine.formats.networks.parsed import (
    Dialect,
    ParsedNetwork,
    ParsedNode,
    Unsupported,
    damaged,
    number_rows,
    refuse_unsupported,
)
from engine.formats.networks.syntax.shared.blocks import C_COMMENT, Block, Source
from engine.formats.networks.syntax.shared.keyed_tables import PROPERTY, TABLE_HEAD, add_tables, declared_states
from engine.formats.networks.syntax.shared.properties import describe, properties_of

DIALECT = Dialect()

_LEXEMES = re.compile(rf'"[^"\n]*+"|{C_COMMENT}', re.DOTALL)
# Any text may stand between blocks, so a head is the last line, or two, before the brace.
_HEAD = re.compile(r"^[ \t]*+(network|variable)\b\s*+([^\n]*+)\Z", re.IGNORECASE | re.MULTILINE)
# A program may add blocks of its own. One that has any of this is a misspelt variable or table instead.
_PART_OF_NETWORK = re.compile(r"\(|\b(?:variable|probability|table|default|type)\b", re.IGNORECASE)
_STRAY_KEYWORD = re.compile(r"^[ \t]*+(variable\b|probability\s*+\()", re.MULTILINE)


def parse(text: str) -> ParsedNetwork:
    source, network = Source(text, _LEXEMES), ParsedNetwork()
    tables, unsupported = [], list[tuple[Unsupported, ParsedNode]]()
    for block in _blocks(source):
        if table := TABLE_HEAD.search(block.head):
            tables.append((table[1], block))
        elif not (head := _HEAD.search(block.head)):
            if block.blocks or _PART_OF_NETWORK.search(f"{block.head} {block.body}"):
                raise source.unexpected(block)
        elif head[1].lower() == "network":
            network.identifier = source.text(head[2])
            describe(network, map(source.text, PROPERTY.findall(block.body)))
        else:
            network.nodes.append(node := _variable(source, block, source.text(head[2])))
            check_size(len(network.nodes))
            if not node.states and re.search(r"\btype\s++continuous", block.body):
                unsupported.append(("continuous", node))
    refuse_unsupported(unsupported)
    add_tables(source, tables, network.nodes)
    return network


def _blocks(source: Source) -> Iterator[Block]:
    """The network's block may enclose the others."""
    for statement in source.root.statements():
        if _STRAY_KEYWORD.search(statement.text):
            raise damaged(statement.line, f"{quoted(source.text(statement))} has no “{{”, or the file is cut short")
    for block in source.root.blocks:
        yield block
        if block.blocks and (head := _HEAD.search(block.head)) and head[1].lower() == "network":
            yield from (inner for inner in block.blocks if inner.keyword != "property" or "\n" in inner.head)


def _variable(source: Source, block: Block, name: str) -> ParsedNode:
    node = ParsedNode(name, block.line, states=declared_states(source, block, name))
    if "property" in block.body.lower():
        describe(node, map(source.text, PROPERTY.findall(block.body)))
    return node


def write(network: ParsedNetwork) -> str:
    states = {node.identifier: node.states for node in network.nodes}
    lines = [f"network {network.identifier} {{", *_property_lines(network), "}"]
    for node in network.nodes:
        kind = f"  type discrete [ {len(node.states)} ] {{ {', '.join(node.states)} }};"
        lines += [f"variable {node.identifier} {{", kind, *_property_lines(node), "}"]
    for node in network.nodes:
        given = f" | {', '.join(node.parents)}" if node.parents else ""
        # Readers disagree on the order of a whole `table`, so every row names its parents' states.
        keys = (f"({', '.join(key)})" if key else "table" for key in product(*map(states.__getitem__, node.parents)))
        rows = (f"  {key} {row};" for key, row in zip(keys, number_rows(node, ", "), strict=True))
        lines += [f"probability ( {node.identifier}{given} ) {{", *rows, "}"]
    return "\n".join(lines) + "\n"


def _property_lines(subject: ParsedNode | ParsedNetwork) -> list[str]:
    return [f"  property {text};" for text in properties_of(subject, quote='"')]
