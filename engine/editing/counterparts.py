"""Find copied nodes' neighbours again, although they or their states may have been renamed since."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

import numpy as np

from engine.model.diagram_parts import Position
from engine.model.document import Document
from engine.model.domains import Sources
from engine.model.node import Node

Layout = Mapping[str, Position | None]  # every node that a network had, in order
_ENOUGH = 2  # clues, of which a name is worth as many


def counterparts(source: Document, document: Document, layout: Layout, gone: Sequence[str] = ()) -> dict[str, str]:
    """The names in `document` of the nodes of `source`. Without its `layout`, it is another network: only names count.

    Nodes keep their order, and mostly their places and numbers, so a renamed one is known by those.
    `gone` are those that were taken out of the order.
    """
    newcomers = [name for name in document.nodes if name not in layout] if layout else []
    if not newcomers:
        return {name: name for name in source.nodes if name in document.nodes}
    in_order = _in_order([name for name in layout if name not in gone], list(document.nodes))

    def clues(old: str, new: str) -> int:
        place, earlier, later = layout.get(old), source.nodes[old], document.nodes[new]
        has_place = place is not None and document.diagram.positions.get(new) == place
        has_numbers = not earlier.annotations.never_filled and np.array_equal(
            source.network.table(old), document.network.table(new)
        )
        has_words = bool(earlier.description) and earlier.description == later.description
        return (_ENOUGH if old == new else in_order.get((old, new), 0)) + has_place + has_numbers + has_words

    found = {old: old for old in source.nodes if old in document.nodes and clues(old, old) > _ENOUGH}
    rivals = [
        (clues(old, new), old == new, old, new)
        for old in source.nodes
        if old not in found
        for new in (old, *newcomers)
        if new in document.nodes
    ]
    taken = set(found)
    for count, _, old, new in sorted(rivals, key=lambda rival: (-rival[0], rival[1])):
        if count >= _ENOUGH and old not in found and new not in taken:
            found[old] = new
            taken.add(new)
    return found


def _in_order(before: Sequence[str], after: Sequence[str]) -> dict[tuple[str, str], int]:
    """What it is worth that a new name stands where an old one stood. At the end, a new node would stand there too."""
    return {
        pair: 1 if stop == len(after) or old_stop - old_start != stop - start else _ENOUGH
        for kind, old_start, old_stop, start, stop in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if kind == "replace"
        for pair in zip(before[old_start:old_stop], after[start:stop], strict=False)
    }


def state_sources(before: Node, after: Node, is_same_node: bool) -> Sources | None:
    """The earlier state that each one continues. None if a namesake in another network has other states."""
    old, new = before.domain.names, after.domain.names
    sources = [old.index(state) if state in old else None for state in new]
    if not is_same_node:
        return sources if set(old) == set(new) else None
    waiting = [place for place, source in enumerate(sources) if source is None]
    if not before.annotations.has("new_zeros"):  # those mark a state that was added, and not renamed
        waiting = [place for place in waiting if not after.annotations.new_zeros[..., place].any()]
    vanished = [place for place, state in enumerate(old) if state not in new]
    if len(waiting) != len(vanished):  # besides the renaming, states came or went
        waiting = vanished = [place for place in waiting if place in vanished]
    for place, source in zip(waiting, vanished, strict=True):
        sources[place] = source
    return sources
