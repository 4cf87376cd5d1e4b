"""Identifiers that every format accepts: an ASCII letter, then letters, digits and underscores."""

import re
import unicodedata
from collections.abc import Callable, Sequence

_SPELT_OUT = {
    "<=": "_le_",
    "≤": "_le_",
    ">=": "_ge_",
    "≥": "_ge_",
    "<": "_lt_",
    ">": "_gt_",
    "%": "_pct_",
    "+": "_plus_",
    "*": "_star_",
    "&": "_and_",
    "ß": "ss",
    "æ": "ae",
    "Æ": "Ae",
    "ø": "o",
    "Ø": "O",
    "ł": "l",
    "Ł": "L",
}
_SYMBOL = re.compile("|".join(map(re.escape, _SPELT_OUT)))
_MINUS = re.compile(r"(?<![\w)\]])[-−](?=\d)|(?<=[^\W\d])[-–−]$")  # -5, and the blood group A-
_LEGAL = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
# The keywords of BIF, NET and DNE
_RESERVED = re.compile(
    "network|variable|probability|property|type|discrete|default|table|net|node|potential|class|instance|continuous|"
    "decision|utility|function|temporal|data|states|bnet|define"
)


def identifiers_for(names: Sequence[str], prefix: str, longest: int, fold: Callable[[str], str] = str) -> list[str]:
    """All differ, even after `fold`. Names that are legal already have first claim to their spelling."""
    chosen, taken, last_number = {}, set[str](), dict[str, int]()
    for place in sorted(range(len(names)), key=lambda place: not _LEGAL.fullmatch(names[place])):
        identifier = stem = _legal(names[place], prefix)[:longest]
        while fold(identifier) in taken:
            last_number[stem] = number = last_number.get(stem, 1) + 1
            identifier = f"{stem[: longest - len(str(number)) - 1]}_{number}"
        chosen[place] = identifier
        taken.add(fold(identifier))
    return [chosen[place] for place in range(len(names))]


def _legal(name: str, prefix: str) -> str:
    if not _LEGAL.fullmatch(name):
        spelt = _SYMBOL.sub(lambda found: _SPELT_OUT[found[0]], _MINUS.sub("_minus_", name))
        bare = "".join(letter for letter in unicodedata.normalize("NFKD", spelt) if not unicodedata.combining(letter))
        name = "_".join(re.findall(r"[A-Za-z0-9]+", bare))
    if not name[:1].isalpha():
        return prefix + name
    return f"{name}_" if _RESERVED.fullmatch(name) else name
