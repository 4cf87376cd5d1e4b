"""The syntax of DSC, Microsoft's format, which GeNIe and bnlearn also write."""

import re

from engine.core.network import check_size
from engine.formats.networks.parsed import ParsedNetwork, ParsedNode, point_in
from engine.formats.networks.syntax.shared.blocks import C_COMMENT, ESCAPED_STRING, Block, Source
from engine.formats.networks.syntax.shared.keyed_tables import TABLE_HEAD, add_tables, declared_states
from engine.model.losses import Loss, Lost

_LEXEMES = re.compile(f"{ESCAPED_STRING}|{C_COMMENT}", re.DOTALL)
_TITLE = re.compile(r"\bnetwork[ \t]++(\S++)")
_NODE_HEAD = re.compile(r"(?:^|\s)node\s++([^\n]++)\Z")  # bnlearn writes names with their spaces
_OTHER_HEAD = re.compile(
    r"\b(?:service|partitions|properties|network\s*+\S*+|domain\s++\S++)\Z"
)  # none affects beliefs
_ATTRIBUTE = re.compile(r"(\w++)\s*+[:=](.*)", re.DOTALL)


def parse(text: str) -> ParsedNetwork:
    source, network, tables = Source(text, _LEXEMES, _unescaped), ParsedNetwork(), []
    for statement in source.root.statements():
        if not _TITLE.search(statement.text):
            raise source.unexpected(statement)
    if title := _TITLE.search(source.root.body):
        network.identifier = source.text(title[1])
    for block in source.root.blocks:
        if table := TABLE_HEAD.search(block.head):
            tables.append((table[1], block))
        elif head := _NODE_HEAD.search(block.head):
            network.nodes.append(_node(source, block, source.text(head[1])))
            check_size(len(network.nodes))
        elif not _OTHER_HEAD.search(block.head):
            raise source.unexpected(block)
    add_tables(source, tables, network.nodes)
    network.losses += (
        Loss(Lost.UNLABELLED_ROWS, node.title or node.identifier) for node in network.nodes if _settle_keys(node)
    )
    return network


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\n])', lambda found: found[1].replace("n", "\n"), text)


def _node(source: Source, block: Block, name: str) -> ParsedNode:
    matches = (_ATTRIBUTE.match(statement.text) for statement in block.statements())
    found = {match[1].lower(): source.text(match[2]) for match in matches if match}
    return ParsedNode(
        name,
        block.line,
        title=found.get("name", ""),
        description=found.get("description", ""),
        position=point_in(found.get("position", "")),
        states=declared_states(source, block, name),
        function=found.get("function", "").lower(),
    )


def _settle_keys(node: ParsedNode) -> bool:
    """Keys are indices, unless every one is 0: then only the rows' order is left, and this returns True."""
    if not (rows := node.rows):
        return False
    rows.by_index = True
    if len(rows.lengths) == 1 or any(word != "0" for column in rows.keys for word in column):
        return False
    if (rows.lengths != len(node.states)).any():
        return False
    node.rows, node.numbers, node.order = None, rows.numbers, "node fastest"
    return True
