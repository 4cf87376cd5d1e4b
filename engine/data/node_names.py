"""Names that fit on a node, for columns that are headed by a whole question or by just a code."""

import re
from collections import Counter
from collections.abc import Mapping

from engine.data.readings import Reading

_LONGEST = 32  # letters
_LONGEST_BEFORE_A_BOX = 16
_SMALL_WORDS = "a|an|the|to|of|in|on|at|for|with|by|from|and|or|that|per|as|is|are|was|were|be|been"
_CODE = re.compile(r"[A-Za-z]{1,3}_?\d+\w{0,8}")
_OPENING = re.compile(
    r"(?i)^(?:(?:overall|roughly|approximately|generally|in general|on average|please|what|which|where|when|who|why|"
    r"how(?: much| many| often| well| long| far)?|do|does|did|have|has|would|will|can|could|you|your|"
    rf"ever|currently|following|best describes|rate|describe|select|tell us|{_SMALL_WORDS})\b[ ,]*)+"
)
_ASIDE = re.compile(r"(?i)\s*\((?:please )?(?:select|tick|check|choose|mark|optional)[^)]*\)|^\s*q?\d+[a-z]?[.):]\s+")
_ADDRESS = re.compile(r"(?i) (?:(?:do|did|are|have|would|were) you|(?:with |to |from )?us|our|your)\b")
_ENDING = re.compile(rf"(?i)(?: (?:{_SMALL_WORDS}))+$")


def short_names(readings: Mapping[str, Reading]) -> dict[str, str]:
    """For those columns and boxes that need one, and would not get the same one as another."""
    headings = {name: _heading(reading) for name, reading in readings.items()}
    names = {name: _short(heading) for name, heading in headings.items()}
    for name, reading in readings.items():
        for part in reading.parts:
            box = part.name.removeprefix(f"{name}: ")
            whole = f"{headings[name]}: {box}"
            if box != part.name:
                names[part.name] = (
                    whole if len(whole) <= _LONGEST else f"{_essence(headings[name], _LONGEST_BEFORE_A_BOX)}: {box}"
                )
    uses = Counter([*names.values(), *(name for name, short in names.items() if short != name)])
    return {name: short for name, short in names.items() if short != name and uses[short] == 1}


def _heading(reading: Reading) -> str:
    """A code such as Q7 says less than the question that came with it."""
    words = " ".join(reading.column.description.split())
    is_fit = words and (len(words) <= _LONGEST + 8 or _short(words) != words)
    return words if is_fit and _CODE.fullmatch(reading.name) else reading.name


def _short(name: str) -> str:
    if len(name) <= _LONGEST or name.count(" ") < 4:
        return name
    if item := re.fullmatch(r".{15,}\[(.{3,})\]|.{15,}[?.:] - (.{3,})", name):  # one row of a grid of questions
        return _cut(item[1] or item[2], _LONGEST + 8)
    return _essence(name, _LONGEST) if "?" in name else name


def _essence(question: str, longest: int) -> str:
    asked = _ASIDE.sub("", question).partition("?")[0].strip(" .:")
    if kind := re.fullmatch(r"(?i)(?:which|what) (.{4,}?) (?:do|did|are|have|would|were) you\b.*", asked):
        asked = kind[1]
    words = _ADDRESS.sub("", _OPENING.sub("", asked)).strip() or asked
    return _cut(words[:1].upper() + words[1:], longest)


def _cut(words: str, longest: int) -> str:
    if len(words) > longest:
        words = words[: longest + 1].rpartition(" ")[0] or words[:longest]
    return _ENDING.sub("", words).strip(" ,;(")
