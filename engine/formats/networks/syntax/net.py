"""The syntax of Hugin's NET language."""

import re
from collections.abc import Mapping, Sequence

from engine.core.errors import UserError
from engine.core.network import check_size
from engine.core.phrases import quoted
from engine.formats.networks.parsed import (
    Dialect,
    ParsedNetwork,
    ParsedNode,
    Unsupported,
    damaged,
    nested,
    node_for_table,
    number_rows,
    numbers_in,
    one_line,
    point_in,
    refuse_unsupported,
)
from engine.formats.networks.syntax.shared.blocks import ESCAPED_STRING, Block, Source, Value
from engine.formats.networks.syntax.shared.slips import note_misspelt, note_swapped_parents

# Several readers end a string at any quotation mark, escaped or not. Others refuse an infinite bound of an interval.
DIALECT = Dialect(has_titles=True, states="words", has_cases=True, awkward={ord('"'): "'"})

_LEXEMES = re.compile(rf"{ESCAPED_STRING}|%[^\n]*", re.DOTALL)
_BARE_STATES = re.compile(r'(\bstates = \()([^"\n]{0,30000}?)(?= \);\n)')
_BINDINGS = re.compile(r"(\n[ \t]*+instance\s++\w++\s*+:\s*+\w++\s*+)\(([^(){}]*+)\)")  # may hold semicolons
# bnlearn writes names as they are, with any spaces and brackets.
_NODE_HEAD = re.compile(
    r"((?:(?:discrete|continuous|function|temporal)\s++){0,3}"
    r"(?:node|decision|utility|function|temporal|instance|discrete|continuous))\s++([^\n]++)\Z"
)
_TABLE_HEAD = re.compile(r"potential\s*+\(([^|]*)(?:\|([^|]*))?\)\Z")
_MOST_WORDS = 30  # in one name
_UNSUPPORTED: dict[str, Unsupported] = {
    "decision": "decision",
    "utility": "utility",
    "temporal": "temporal",
    "continuous": "continuous",
    "function": "other",
    "instance": "other",
}
_FIELDS = frozenset({"label", "states", "position", "subtype", "state_values", "data", "experience"})
_NOTHING = Value()


def parse(text: str) -> ParsedNetwork:
    if "aGrUM" in text[:1000]:  # it leaves states unquoted, even such as [1;2[
        text = _BARE_STATES.sub(lambda found: found[1] + re.sub(r"\S+", r'"\g<0>"', found[2]), text)
    text = _BINDINGS.sub(lambda found: found[1] + "\n" * found[2].count("\n"), text)
    source, network = Source(text, _LEXEMES, _unescaped), ParsedNetwork()
    header, blocks = _header_and_blocks(source)
    found = source.attributes(header)
    network.identifier = source.text(found.get("name") or "".join(header.head.split()[1:2]))
    _describe(source, network, found)
    y_down = "tree" in found or any("unbbayes" in key for key in found)  # UnBBayes, unlike Hugin

    tables, unsupported = [], list[tuple[Unsupported, ParsedNode]]()
    for block in blocks:
        if table := _TABLE_HEAD.match(block.head):
            tables.append((table, block))
        elif head := _NODE_HEAD.match(block.head):
            name = head[2].partition(":")[0] if head[1] == "instance" else head[2]
            network.nodes.append(node := _node(source, block, source.text(one_line(name)), y_down))
            check_size(len(network.nodes))
            kinds = [_UNSUPPORTED[word] for word in head[1].split() if word in _UNSUPPORTED]
            unsupported += [(kind, node) for kind in kinds[:1]]
        else:
            raise source.unexpected(block)
    refuse_unsupported(unsupported)

    waiting = {node.identifier: node for node in network.nodes}
    spaced = {tuple(words): name for name in waiting if len(words := name.replace(",", " ").split()) > 1}
    names = {(name,): name for name in waiting} | spaced
    sizes = {name: len(node.states) for name, node in waiting.items()}
    for table, block in tables:
        parents = source.words(table[2] or "")
        child = source.text(one_line(table[1]))
        child = child if child in sizes else child.strip(", ")
        family = [child, *(_joined(parents, names, block.line) if spaced else parents)]
        _add_table(source, block, node_for_table(waiting, family, block.line), sizes)
    return network


def _joined(words: Sequence[str], names: Mapping[tuple[str, ...], str], line: int) -> Sequence[str]:
    """The parents that these words name, where spaces stand both within names and between them."""
    check_size(len(words))
    readings: list[list[tuple[str, ...]]] = [[()]]  # per count of words, up to two ways to read so many
    for end in range(1, len(words) + 1):
        starts = range(max(0, end - _MOST_WORDS), end)
        lasts = ((start, name) for start in starts if (name := names.get(tuple(words[start:end]))))
        readings.append([(*before, name) for start, name in lasts for before in readings[start]][:2])
    if len(readings[-1]) > 1:
        raise damaged(line, f"the parents {quoted(' '.join(words))} can be read in two ways, so put each in quotes")
    if readings[-1]:
        return readings[-1][0]
    known = max(count for count, ways in enumerate(readings) if ways)
    return [*readings[known][0], " ".join(words[known:])]


def _unescaped(text: str) -> str:
    return re.sub(r'\\([nt"\\])', lambda found: {"n": "\n", "t": "\t"}.get(found[1], found[1]), text)


def _header_and_blocks(source: Source) -> tuple[Block, list[Block]]:
    """Either `net { }` comes before the nodes, or `class Name { }` encloses them."""
    root = source.root
    for statement in root.statements():
        raise source.unexpected(statement)
    if len(classes := root.inner("class")) > 1:
        raise UserError("It holds several classes. In Hugin, compile them into one network and save that as .net.")
    header = next(iter(classes or root.inner("net")), Block("", 1))
    return header, [block for block in (*header.blocks, *root.blocks) if block is not header]


def _describe(source: Source, subject: ParsedNode | ParsedNetwork, found: dict[str, Value]) -> None:
    subject.title = source.text(found.get("label", ""))
    subject.description = source.text(found.get("hr_desc", ""))
    subject.extras = source.text(found.get("beliefboard", ""))


def _node(source: Source, block: Block, name: str, y_down: bool) -> ParsedNode:
    source.refuse_nested(block)
    found = source.attributes(block, _FIELDS)
    node = ParsedNode(name, block.line, states=source.words(source.items(found.get("states", _NOTHING))))
    note_misspelt(node, found, _FIELDS)
    _describe(source, node, found)
    if "HR_State_" in block.body:
        node.state_descriptions = [source.text(found.get(f"hr_state_{at}", "")) for at in range(len(node.states))]
    if position := point_in(found.get("position", _NOTHING).text):
        node.position = position if y_down else (position[0], 0 - position[1])
    subtype, values = source.text(found.get("subtype", "")), found.get("state_values", _NOTHING)
    if subtype == "interval":
        node.bounds = numbers_in(values.text, values.line).tolist()
    elif subtype == "number":
        node.values = numbers_in(values.text, values.line).tolist()
    elif subtype == "boolean" and not any(node.states):
        node.states = ["false", "true"]
    return node


def _add_table(source: Source, block: Block, node: ParsedNode, sizes: Mapping[str, int]) -> None:
    source.refuse_nested(block)
    found = source.attributes(block, _FIELDS, formulas=("model_data",))
    note_misspelt(node, found, _FIELDS)
    if data := found.get("data"):
        node.numbers, node.scales_rows = numbers_in(data.text, data.line), True
        note_swapped_parents(node, data.text, [sizes.get(parent, 0) for parent in node.parents])
    if re.search(r"[^\s,()]", found.get("model_data", _NOTHING).text):
        if node.numbers is None or (node.numbers == 1).all():  # ones are what a table starts with
            node.numbers, node.why_no_table = None, "is given by an expression, and Hugin saved no table for it"
        else:
            node.unread.append("expressions that made the tables")
    if found.get("fading"):
        node.unread.append("rates of fading")
    if experience := found.get("experience"):
        node.cases = numbers_in(experience.text, experience.line)


def write(network: ParsedNetwork) -> str:
    sizes = {node.identifier: len(node.states) for node in network.nodes}
    lines = ["net", "{", f'    name = "{network.identifier}";', "    node_size = (140 50);", *_texts(network), "}"]
    bottom = max(node.position[1] for node in network.nodes if node.position) + 50
    for node in network.nodes:
        lines += ["", f"node {node.identifier}", "{", f"    states = ({' '.join(map(_string, node.states))});"]
        if node.position:
            lines.append(f"    position = ({node.position[0]:.0f} {bottom - node.position[1]:.0f});")
        described = enumerate(node.state_descriptions)
        lines += [f"    HR_State_{place} = {_string(text)};" for place, text in described if text]
        lines += [*_texts(node), "}"]
    for node in network.nodes:
        given = f" | {' '.join(node.parents)}" if node.parents else ""
        shape = [sizes[name] for name in node.parents]
        data = nested([f"({row})" for row in number_rows(node, " ")], shape, "\n        ")
        lines += ["", f"potential ({node.identifier}{given})", "{", f"    data = {data};"]
        if node.cases is not None:
            lines.append(f"    experience = {nested(list(map(repr, node.cases.tolist())), shape or [1], ' ')};")
        lines.append("}")
    return "\n".join(lines) + "\n"


def _texts(subject: ParsedNode | ParsedNetwork) -> list[str]:
    texts = {"label": subject.title, "HR_Desc": subject.description, "beliefboard": subject.extras}
    return [f"    {key} = {_string(text)};" for key, text in texts.items() if text]


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace("\n", "\\n") + '"'
