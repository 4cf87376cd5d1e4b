"""How Netica dresses a network: node sets, the paths of links, and notes."""

import re
from collections.abc import Iterator, Sequence

from engine.formats.networks.dress.colours import NETICA_SETS
from engine.formats.networks.parsed import ParsedNetwork, ParsedNode, ParsedSet, point_in
from engine.formats.networks.syntax.shared.blocks import Block, Source
from engine.formats.networks.syntax.shared.slips import note_misspelt

_SET_HEAD = re.compile(r"\bnodeset\s++(\S++)\Z", re.IGNORECASE)
_LINK_HEAD = re.compile(r"link\s++(\d{1,9})\Z")
_COLOUR = re.compile(r"\bcolor\s*+=\s*+0x([0-9a-f]{1,8})\s*+(?:;|\Z)", re.IGNORECASE)
_MEMBERS = re.compile(r"\bnodes\s*+=\s*+\(([^()]*+)\)", re.IGNORECASE)
_BUILT_IN, _DISABLED = (
    re.compile(rf"\b{word}\s*+=\s*+(?:1|TRUE)\b", re.IGNORECASE) for word in ("builtin", "disabled")
)
_FORM = re.compile(r"\b(?:def)?dispform\s*+=\s*+(\w++)")
_POINT = re.compile(r"\([^()]*+\)")
_FIELD = re.compile(r"\b(\w++)\s*+=")
_LABELS = ("LABELBOX", "LABEL")


def sets_of(source: Source, net: Block) -> list[ParsedSet]:
    """The file lists their colours from the lowest priority up, and their members elsewhere."""
    sets: dict[str, ParsedSet] = {}
    for name, body in reversed([pair for visual in net.inner("visual")[:1] for pair in _set_blocks(source, visual)]):
        if not _BUILT_IN.search(body):
            colour = None if _DISABLED.search(body) else _COLOUR.search(body)
            sets[name] = ParsedSet(name, f"#{int(colour[1], 16) & 0xFFFFFF:06x}" if colour else "")
    for name, body in _set_blocks(source, net):
        if members := _MEMBERS.search(body):
            sets.setdefault(name, ParsedSet(name)).members += source.words(members[1])
    return list(sets.values())


def _set_blocks(source: Source, outer: Block) -> Iterator[tuple[str, str]]:
    return ((source.word(head[1]), block.body) for block in outer.blocks if (head := _SET_HEAD.search(block.head)))


def add_looks(node: ParsedNode, block: Block, net_form: str) -> None:
    """A node is a bare name only where its author made it an exception."""
    if node.position is None:
        words = [word for inner in block.blocks for word in (inner.keyword, *_FIELD.findall(inner.body))]
        note_misspelt(node, words, frozenset({"visual", "center"}))
    for visual in block.inner("visual")[:1]:
        node.is_name_only = net_form not in _LABELS and form_of(block) in _LABELS
        for link in visual.blocks:
            if (head := _LINK_HEAD.match(link.head)) and 0 < int(head[1]) <= len(node.parents):
                path = re.search(r"\bpath\s*+=([^;]*+)", link.body)
                points = [point_in(text) for text in _POINT.findall(path[1] if path else "")]
                if len(points) > 2 and all(points):
                    node.paths[node.parents[int(head[1]) - 1]] = list(filter(None, points))


def form_of(block: Block) -> str:
    return next((form[1] for visual in block.inner("visual")[:1] if (form := _FORM.search(visual.body))), "")


def network_visual(network: ParsedNetwork) -> list[str]:
    lines = ["defdispform = BELIEFBARS;", "nodelabeling = TITLE;"]
    if network.sets:
        lines += (f"NodeSet {name} {{BuiltIn = 1; {_colour(colour)}}};" for name, colour in NETICA_SETS.items())
    for one in reversed(network.sets):
        looks = _colour(one.colour) if one.colour else f"Disabled = 1; {_colour('#c8c8c8')}"
        lines.append(f"NodeSet {one.identifier} {{{looks}}};")
    return _block("visual V1", lines)


def node_visual(node: ParsedNode) -> list[str]:
    lines = [f"center = {_point(node.position or (0, 0))};"]
    if node.is_name_only:
        lines.append("dispform = LABELBOX;")
    for number, parent in enumerate(node.parents, 1):
        if path := node.paths.get(parent):
            lines += _block(f"link {number}", [f"path = ({', '.join(map(_point, path))});"])
    return _block("visual V1", lines)


def note_node(identifier: str, title: str, position: Sequence[float]) -> list[str]:
    """`title` is a string in the file's syntax."""
    fields = ["kind = CONSTANT;", "discrete = FALSE;", "parents = ();", f"title = {title};"]
    return _block(f"node {identifier}", [*fields, *_block("visual V1", [f"center = {_point(position)};"])])


def set_members(network: ParsedNetwork) -> list[str]:
    return [f"NodeSet {one.identifier} {{Nodes = ({', '.join(one.members)});}};" for one in network.sets if one.members]


def _block(head: str, lines: Sequence[str]) -> list[str]:
    return [f"{head} {{", *(f"\t{line}" for line in lines), "\t};"]


def _colour(colour: str) -> str:
    return f"Color = 0x00{colour[1:].upper()};"


def _point(point: Sequence[float]) -> str:
    return f"({point[0]:.0f}, {point[1]:.0f})"
