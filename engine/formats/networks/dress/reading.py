"""From the dress that a file states to a drawing in the file's own coordinates."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from engine.core import limits
from engine.core.phrases import counted, quoted, unused_name
from engine.formats.networks.dress.colours import colour_name, set_name
from engine.formats.networks.dress.placing import WIDEST_NOTE, Sketch, unwrapped_width
from engine.formats.networks.parsed import ParsedNetwork, ParsedNote, ParsedSet, one_line
from engine.model.diagram import Diagram
from engine.model.diagram_parts import Bend, ColourSet, Group, Note
from engine.model.losses import Loss, Lost

_Part = TypeVar("_Part")
_NOTE_WIDTHS = 80, 4_000
_MOST_TURNS = 50
_FARTHEST_TURN = 1_000  # in lengths of the arc


def sketch_of(parsed: ParsedNetwork, names: Mapping[str, str], losses: list[Loss]) -> Sketch:
    """`names` are those of the nodes, by identifier."""
    homes, groups = _groups(parsed, names, losses)
    notes = _within_limit([note for note in parsed.notes if note.text.strip()], "note", losses)
    diagram = Diagram(
        {names[node.identifier]: node.position for node in parsed.nodes if node.position},
        colours=tuple(_within_limit([*_sets(parsed.sets, names), *_fills(parsed, names)], "colour", losses)),
        groups=tuple(groups.values()),
        notes=tuple(_notes(notes, homes)),
        bends=tuple(_bends(parsed, names)),
        names_only=tuple(names[node.identifier] for node in parsed.nodes if node.is_name_only),
    )
    icons = {group.name: icon for place, group in groups.items() if (icon := parsed.groups[place].position)}
    return Sketch(diagram, icons)


def _within_limit(parts: list[_Part], kind: str, losses: list[Loss]) -> list[_Part]:
    """Too much dress is no reason to refuse a network."""
    if more := len(parts[limits.DRAWN_PARTS :]):
        losses.append(Loss(Lost.UNDRAWN, detail=f"{counted(more, kind)} past the limit of {limits.DRAWN_PARTS:,}"))
    return parts[: limits.DRAWN_PARTS]


def _sets(sets: Sequence[ParsedSet], names: Mapping[str, str]) -> Iterator[ColourSet]:
    taken = set[str]()
    for one in sets:
        taken.add(name := unused_name(set_name(one.identifier), taken))
        yield ColourSet(name, one.colour, tuple(names[key] for key in one.members if key in names))


def _fills(parsed: ParsedNetwork, names: Mapping[str, str]) -> Iterator[ColourSet]:
    members, taken = dict[str, list[str]](), set[str]()
    for node in parsed.nodes:
        if node.colour:
            members.setdefault(node.colour, []).append(names[node.identifier])
    for colour, nodes in members.items():
        taken.add(name := colour_name(colour, taken))
        yield ColourSet(name, colour, tuple(nodes))


def _groups(
    parsed: ParsedNetwork, names: Mapping[str, str], losses: list[Loss]
) -> tuple[dict[int | None, str | None], dict[int, Group]]:
    """By a submodel's place in the file: the group that takes its contents, and its own group if it has one."""
    holding = {*(node.within for node in parsed.nodes), *(note.within for note in parsed.notes if note.text.strip())}
    for place in reversed(range(len(parsed.groups))):
        if place in holding:
            holding.add(parsed.groups[place].within)
    homes: dict[int | None, str | None] = {None: None}
    depths: dict[str | None, int] = {None: 0}
    kept, taken = dict[int, str](), set[str]()
    for place, group in enumerate(parsed.groups):
        homes[place], title = homes[group.within], one_line(group.title) or one_line(group.identifier) or "Submodel"
        if place not in holding:
            losses.append(Loss(Lost.UNDRAWN, detail=f"the empty submodel {quoted(title)}"))
        elif depths[homes[place]] == limits.GROUP_DEPTH or len(kept) == limits.DRAWN_PARTS:
            losses.append(Loss(Lost.UNDRAWN, detail="the frames of submodels past the limit, whose nodes are all here"))
        else:
            homes[place] = kept[place] = unused_name(title, taken)
            taken.add(kept[place])
            depths[kept[place]] = depths[homes[group.within]] + 1
    members = dict[str | None, list[str]]()
    for node in parsed.nodes:
        members.setdefault(homes[node.within], []).append(names[node.identifier])
    groups = {}
    for place, name in kept.items():
        group, nodes = parsed.groups[place], tuple(members.get(name, ()))
        groups[place] = Group(name, nodes, homes[group.within], group.colour, group.description, is_collapsed=True)
    return homes, groups


def _notes(notes: Sequence[ParsedNote], homes: Mapping[int | None, str | None]) -> Iterator[Note]:
    keys = set[str]()
    for number, note in enumerate(notes, 1):
        keys.add(key := unused_name(note.identifier or str(number), keys))
        text = "\n".join(line.rstrip() for line in note.text.strip().split("\n"))
        width = note.width or min(unwrapped_width(text), WIDEST_NOTE)
        yield Note(key, text, note.position, min(max(width, _NOTE_WIDTHS[0]), _NOTE_WIDTHS[1]), homes[note.within])


def _bends(parsed: ParsedNetwork, names: Mapping[str, str]) -> Iterator[Bend]:
    centres = {node.identifier: node.position for node in parsed.nodes}
    for node in parsed.nodes:
        for parent, path in node.paths.items():
            if (turns := path[1:-1][:_MOST_TURNS]) and (start := centres[parent]) and node.position:
                bend = Bend.through(names[parent], names[node.identifier], [start, *turns, node.position])
                if all(abs(share) < _FARTHEST_TURN for turn in bend.turns for share in turn):
                    yield bend
