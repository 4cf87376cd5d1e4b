"""The `probability (node | parents) { (state, state) numbers; }` blocks of BIF and DSC, and their lists of states."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from engine.core.phrases import quoted
from engine.formats.networks.parsed import (
    KeyedRows,
    ParsedNode,
    damaged,
    key_columns,
    node_for_table,
    numbers_in,
    to_numbers,
)
from engine.formats.networks.syntax.shared.blocks import STRING, Block, Source, Value, refuse_curly_quotes
from engine.formats.networks.syntax.shared.slips import given_twice

TABLE_HEAD = re.compile(r"\bprobability\s*+\(((?:[^()]++|\([^()]*+\))*+)\)\Z", re.IGNORECASE)
# A property ends at its semicolon or, as that is often left out, before a line that starts something else.
PROPERTY = re.compile(
    r"(?<![^;\n])[ \t]*+property\b((?:[^;\n]++|\n(?![ \t]*+(?:(?:property|type|table|default)\b|\()))*+)", re.I
)
_END = -7e7
_FUNCTION = re.compile(r"\s*+function[\s:=]++(\w+)\s*+\Z", re.IGNORECASE)
_TYPE = re.compile(r"\btype[\s:=]++discrete\s*+\[\s*+(\d{1,9})\s*+\][\s=]*+\Z", re.IGNORECASE)
_KEYWORD = re.compile(r"(table|default)\b\s*+:?", re.IGNORECASE)


def add_tables(source: Source, blocks: Iterable[tuple[str, Block]], nodes: Sequence[ParsedNode]) -> None:
    """Each block comes with the text between its head's brackets."""
    waiting = {node.identifier: node for node in nodes}
    declared = {name.lower(): name for name in waiting} | {name: name for name in waiting}
    firsts: dict[tuple[str, int], ParsedNode] = {}  # large networks repeat tables, over time steps or family members
    for family, block in blocks:
        node = node_for_table(waiting, _family(source, family, declared), block.line)
        node.order, node.table_text = "node slowest", block.body
        if (first := firsts.setdefault((block.body, len(node.parents)), node)) is node:
            _add_table(source, block, node)
        else:
            node.numbers, node.rows = first.numbers, first.rows
            node.default_row, node.function = first.default_row, first.function


def _add_table(source: Source, block: Block, node: ParsedNode) -> None:
    if block.blocks:
        source.refuse_nested(block)
        raise source.unexpected(block.blocks[0])
    body = _without_properties(source, block.body, node)
    statements = list(map(str.lstrip, body.split(";")))
    listed = [statement[1:].rpartition(")") for statement in statements if statement[:1] == "("]
    with_lines = Block("", block.line, body).statements  # slow, and needed only for the unusual
    if len(listed) + statements.count("") < len(statements):
        for statement in with_lines():
            if not statement.text.startswith("("):
                _read_statement(source, statement, node)
    if not listed:
        return
    keys, _, rows = zip(*listed, strict=True)

    def offset_of(row: int) -> int:
        return [statement.line - block.line for statement in with_lines() if statement.text.startswith("(")][row]

    # All rows are converted in one go, with a number that is no probability after each.
    words = f" {_END} ".join([*rows, ""]).replace(",", " ").replace(":", " ").replace("|", " ").split()
    numbers = to_numbers(words, body, block.line)
    is_end = numbers == _END
    ends = is_end.nonzero()[0]
    if len(ends) != len(rows):
        raise damaged(block.line, f"the table holds {_END}, which is no probability")
    lengths = ends.copy()
    lengths[1:] -= ends[:-1] + 1
    columns = _key_columns(source, keys, len(node.parents), lambda row: block.line + offset_of(row))
    node.rows = KeyedRows(columns, lengths, numbers[~is_end], offset_of)


def declared_states(source: Source, block: Block, name: str) -> list[str]:
    """From `type discrete [2] { a, b }`; none if the node's block has no such list."""
    source.refuse_nested(block)
    states: list[str] = []
    for inner in block.blocks:
        if kind := _TYPE.search(inner.head):
            if states:
                raise given_twice(inner.line, "type")
            refuse_curly_quotes(inner.body, inner.line)
            states = _names(source, inner.body, count := int(kind[1]))
            if len(states) != count:
                raise damaged(inner.line, f"{quoted(name)} should have {count:,} states, but lists {len(states):,}")
    return states


def _names(source: Source, text: str, count: int) -> list[str]:
    """Commas are optional. Where they alone give the right count, names may hold spaces."""
    if STRING not in text and len(parts := list(filter(None, map(str.strip, text.split(","))))) == count:
        return parts
    return source.words(text)


def _key_columns(
    source: Source, keys: Sequence[str], count: int, line_of: Callable[[int], int]
) -> Sequence[Sequence[str]]:
    text = " ; ".join([*keys, ""])
    words = text.replace(",", " ").split()
    if STRING not in text and words[count :: count + 1] == [";"] * len(keys):
        return [words[place :: count + 1] for place in range(count)]
    return key_columns([_names(source, key, count) for key in keys], line_of)


def _family(source: Source, text: str, declared: Mapping[str, str]) -> list[str]:
    """The node, then its parents. Bars and commas are optional, unless names hold spaces; some files vary the case."""
    names = list(filter(None, map(source.text, text.replace("|", ",").split(","))))
    if not all(name in declared for name in names):
        names = source.words(text.replace("|", " "))
    return [declared.get(name) or declared.get(name.lower(), name) for name in names]


def _without_properties(source: Source, body: str, node: ParsedNode) -> str:
    if "roperty" not in body and "ROPERTY" not in body:
        return body
    for text in PROPERTY.findall(body):
        if function := _FUNCTION.match(source.text(text)):
            node.function = function[1].lower()
    return PROPERTY.sub(lambda found: "\n" * found[0].count("\n"), body)


def _read_statement(source: Source, statement: Value, node: ParsedNode) -> None:
    if function := _FUNCTION.match(statement.text):
        node.function = function[1].lower()
    elif keyword := _KEYWORD.match(statement.text):
        numbers = numbers_in(statement.text[keyword.end() :].replace("|", " "), statement.line)
        field = "numbers" if keyword[1].lower() == "table" else "default_row"
        if getattr(node, field) is not None:
            raise given_twice(statement.line, keyword[1])
        setattr(node, field, numbers)
    elif not node.parents and node.numbers is None:
        node.numbers = numbers_in(statement.text, statement.line)
    else:
        raise source.unexpected(statement)
