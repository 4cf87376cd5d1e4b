"""Orange's header: rows of names, types and flags, or one row of names such as cD#play."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.core.phrases import folded
from engine.data.dataset import MISSING, Column, tidied
from engine.formats.tables.samples import Row, samples_of

_TYPES = frozenset({"discrete", "d", "continuous", "c", "string", "s", "text", "time", "t"})
_FLAG = re.compile(r"class|meta|ignore|weight|[cmiw]|[^=]+=.*")
_UNUSED = frozenset({"ignore", "i", "meta", "m"})
_PREFIXED = re.compile(r"(?=\w)([cmiw]?)([CDST]?)#(\S.*)")
_BLANKS = ("?", "~", "")


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str  # a type, or a list of states
    flags: Sequence[str]

    @property
    def is_used(self) -> bool:
        return _UNUSED.isdisjoint(self.flags)

    def applied(self, column: Column) -> Column:
        """With the states that are listed. Numbers that are called discrete are states too."""
        states = [] if self.kind.lower() in _TYPES else _words(self.kind)
        if self.kind.lower() in ("discrete", "d") and column.numbers is not None:
            states = [column.values[at].strip() for at in np.argsort(column.value_numbers).tolist()]
        if not states:
            return column
        cells = [value.strip() for value in column.values]
        values = tuple(state for state in dict.fromkeys([*states, *cells]) if state not in _BLANKS)
        places = {state: place for place, state in enumerate(values)}
        codes = np.array([*(places.get(cell, MISSING) for cell in cells), MISSING])[column.codes]
        return replace(column, values=values, codes=codes, is_declared=True)


def attributes_of(rows: Sequence[Row], has_gap: bool) -> tuple[list[Attribute], int] | None:
    """Each column's, and how many of the `rows` they take. `has_gap` says that an empty row follows the second."""
    names = list(map(tidied, rows[0]))
    prefixed = list(map(_PREFIXED.fullmatch, names))
    if 2 * sum(map(bool, prefixed)) > max(sum(map(bool, names)), 2):
        return [
            Attribute(found[3], found[2], [found[1]]) if found else Attribute(name, "", [])
            for name, found in zip(names, prefixed, strict=True)
        ], 1
    if len(rows) < 3:
        return None
    kinds, flags = [cell.strip() for cell in rows[1]], [_words(cell.lower()) for cell in rows[2]]
    if not all(not kind or kind.lower() in _TYPES or " " in kind for kind in kinds):
        return None
    is_worded = any(flag in ("class", "meta", "ignore") for words in flags for flag in words)
    has_flags = (is_worded or not has_gap) and all(_FLAG.fullmatch(flag) for words in flags for flag in words)
    samples = samples_of(rows[2 + has_flags :], len(names))
    for kind, sample in zip(kinds, samples, strict=True):
        is_list = bool(kind) and kind.lower() not in _TYPES
        if sample.counts[folded(kind)] or (is_list and set(sample.counts).isdisjoint(map(folded, _words(kind)))):
            return None
    is_typed = [kind.lower() in _TYPES for kind in kinds if kind]
    is_spelt_out = all(is_typed) and not {"discrete", "continuous"}.isdisjoint(map(str.lower, kinds))
    if not (has_flags or is_spelt_out or (has_gap and any(is_typed))):
        return None
    described = zip(names, kinds, flags, strict=True)
    return [Attribute(name, kind, words if has_flags else []) for name, kind, words in described], 2 + has_flags


def _words(cell: str) -> list[str]:
    """A backslash keeps a space inside a word."""
    return [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", cell)]
