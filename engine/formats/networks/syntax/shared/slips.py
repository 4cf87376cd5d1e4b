"""Slips made in a text editor that leave a file well-formed, in any format."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from engine.core.errors import UserError
from engine.core.phrases import quoted
from engine.formats.networks.parsed import ParsedNode, damaged
from engine.model.losses import Lost

_OPENING = re.compile(r"[\s(]*+")


def given_twice(line: int, field: str) -> UserError:
    return damaged(line, f"{quoted(field)} is given twice for one node, and only one can count")


def note_misspelt(node: ParsedNode, fields: Iterable[str], known: frozenset[str]) -> None:
    """Programs add fields of their own, so only those that look like a known one are named."""
    node.slips += _guesses(tuple(fields), known)


@lru_cache(maxsize=256)  # most nodes of a file have the same fields
def _guesses(fields: tuple[str, ...], known: frozenset[str]) -> list[tuple[Lost, str]]:
    unknown = [field for field in dict.fromkeys(fields) if field not in known and len(field) < 20][:50]
    return [
        (Lost.MISSPELT, f"{quoted(field)} (perhaps meant as {quoted(meant)})")
        for field in unknown
        for meant in get_close_matches(field, known, 1, 0.75)
        if abs(len(field) - len(meant)) < 2
    ]


def note_swapped_parents(node: ParsedNode, table: str, sizes: list[int]) -> None:
    """A table with a pair of brackets per parent shows their sizes, which must be in the parents' order."""
    if len(set(sizes)) < 2 or not (opening := _OPENING.match(table)) or opening[0].count("(") != len(sizes) + 1:
        return
    shown, inner = list[float](), 1  # `inner` counts the pairs of brackets in one row, then in one group of rows, …
    for depth in range(2, len(sizes) + 1):
        if not (end := _closing(depth).search(table)):
            return
        outer = table.count(")", 0, end.end())
        shown.insert(0, (outer - 1) / inner)
        inner = outer
    if shown != sizes[1:] and Counter(shown) <= Counter[float](sizes):
        node.slips.append((Lost.SWAPPED_PARENTS, ""))


@lru_cache(maxsize=32)
def _closing(depth: int) -> re.Pattern[str]:
    return re.compile(rf"\)(?:[\s,]*+\)){{{depth - 1}}}")
