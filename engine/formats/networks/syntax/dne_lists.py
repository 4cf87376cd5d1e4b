"""Netica's lists may have empty entries, so a gap is either a stray comma or a state without a name or title."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product

import numpy as np

from engine.core.arrays import Floats
from engine.core.phrases import counted
from engine.formats.networks.parsed import ParsedNode, damaged, numbers_in
from engine.formats.networks.syntax.shared.blocks import Source, Value
from engine.model.losses import Lost

Entries = list[str | None]  # None for a gap

_INNERMOST_LIST = re.compile(r"\(([^()]*+)\)")
_GAP_BEFORE_NUMBER = re.compile(r"(?:^|,)\s*+,\s*+[^\s,]")
_MOST_GUESSES = 256  # at the sizes of one table's family


@dataclass(frozen=True)
class StateLists:
    """All that a node's own fields say about its states."""

    names: Entries
    titles: Entries
    comments: Entries
    counts: list[int]  # as its levels and `numstates` have them
    table: Value  # of probabilities
    outcomes: Value

    @property
    def sizes(self) -> list[int]:
        """How many states it may have, fewest first."""
        if self.names and None not in self.names:
            return [len(self.names)]
        if not self.names and self.counts:
            return self.counts[:1]
        return sorted({len(reading) for reading in _readings(self.names or self.titles)} - {0}) or [0]


def entries_of(source: Source, value: Value) -> Entries:
    if not value.text or not (items := source.items(value)).strip():
        return []
    entries = items.split(",")
    if any(len(entry.split()) > 1 for entry in entries):
        raise damaged(value.line, "a comma is missing from the list, or a name has a space in it")
    return [source.text(entry) if entry.strip() else None for entry in entries]


def _readings(entries: Entries) -> list[Entries]:
    """As it stands, without its last gap, without the gaps at its end, and without any."""
    end = max((place for place, entry in enumerate(entries, 1) if entry is not None), default=0)
    return [entries, entries[: max(end, len(entries) - 1)], entries[:end], [one for one in entries if one is not None]]


def _fitted(entries: Entries, size: int) -> list[str]:
    if None in entries:
        entries = next((reading for reading in _readings(entries) if len(reading) == size), entries)
    return [entry or "" for entry in entries]


def settle_states(nodes: Sequence[tuple[ParsedNode, StateLists]]) -> None:
    """Each node gets the number of states that most of the file agrees with."""
    sizes = {node.identifier: lists.sizes for node, lists in nodes}
    votes = {name: dict.fromkeys(choices, 0) for name, choices in sizes.items() if choices[1:]}
    for node, lists in nodes:
        if votes.keys().isdisjoint(family := [*node.parents, node.identifier]):
            continue
        shapes = list(islice(product(*(sizes.get(name, [0]) for name in family)), _MOST_GUESSES))
        for name, size in {pair for shape in _fitting(shapes, lists) for pair in zip(family, shape, strict=True)}:
            if size in votes.get(name, ()):
                votes[name][size] += 1
    for node, lists in nodes:
        size = lists.sizes[0]
        if tally := votes.get(node.identifier):
            titled = [len(lists.titles)] if None not in lists.titles else []
            tally = {choice: count + [*lists.counts, *titled].count(choice) for choice, count in tally.items()}
            size = max(tally, key=tally.__getitem__)
            if list(tally.values()).count(tally[size]) > 1:
                node.slips.append((Lost.STRAY_COMMA, ""))
        _give_states(node, lists, size)


def _fitting(shapes: list[tuple[int, ...]], lists: StateLists) -> list[tuple[int, ...]]:
    """Those that the node's table fills. Rows that sum to 1 are whole; others may omit their last number."""
    if not lists.table:
        count = len(re.findall(r"[^\s,()]+", lists.outcomes.text))
        return [shape for shape in shapes if math.prod(shape[:-1]) == count]
    numbers = numbers_in(lists.table.text, lists.table.line)
    lengths = _row_lengths(lists.table.text)
    whole = [shape for shape in shapes if math.prod(shape) == numbers.size]
    short = [shape for shape in shapes if _may_omit_last(lengths, math.prod(shape[:-1]), shape[-1])]
    by_rows = [shape for shape in whole if shape in short] or whole
    with np.errstate(all="ignore"):  # infinite numbers only make a row wrong
        leaves_room = numbers.sum() < 0.99 * len(lengths)
    return (short if leaves_room else []) or by_rows or short


def _give_states(node: ParsedNode, lists: StateLists, size: int) -> None:
    node.states = _fitted(lists.names, size) or [""] * size
    if not lists.titles and not lists.comments:
        return
    node.state_titles, node.state_descriptions = _fitted(lists.titles, size), _fitted(lists.comments, size)
    titles = node.state_titles
    if any(titles[size:]) or 0 < len(titles) < size:
        node.slips.append((Lost.MISCOUNTED, f"{counted(sum(map(bool, titles)), 'title')} for {counted(size, 'state')}"))


def _row_lengths(text: str) -> list[int]:
    return [len(row.replace(",", " ").split()) for row in _INNERMOST_LIST.findall(text)]


def _may_omit_last(lengths: Sequence[int], row_count: int, size: int) -> bool:
    return len(lengths) == row_count and set(lengths) <= {size - 1, size}


def add_last_probabilities(node: ParsedNode, numbers: Floats, text: str, row_count: int) -> None:
    """A row in brackets of its own may omit its last number. In a flat list, nothing shows which are missing."""
    lengths, size = _row_lengths(text), len(node.states)
    if sum(lengths) != numbers.size or not _may_omit_last(lengths, row_count, size):
        return
    listed = zip(_INNERMOST_LIST.findall(text), lengths, strict=True)
    has_gap = np.array([length < size and bool(_GAP_BEFORE_NUMBER.search(row)) for row, length in listed])
    is_given, rows = np.arange(size) < np.array(lengths)[:, np.newaxis], np.zeros((row_count, size))
    rows[is_given] = numbers
    with np.errstate(all="ignore"):  # infinite numbers only make a row wrong
        rows = np.where(is_given, rows, (1 - rows.sum(axis=1, keepdims=True)).clip(min=0))
    if has_gap.any():
        rows[has_gap], node.why_no_table = np.nan, "has a row that is short, and a comma with no number beside it"
    elif not is_given[:, -1].any() and (rows[:, -1] < 1e-6).all():
        node.slips.append((Lost.NO_LAST_NUMBERS, ""))
    node.numbers = rows.ravel()
