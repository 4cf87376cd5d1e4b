"""Which of a column's values are one state, and in what order the states come."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.core.phrases import folded
from engine.core.variable import truth_of
from engine.data.cell_numbers import is_padded
from engine.data.dataset import Column, reads_as_missing, tidied

_GENOTYPE = re.compile(r"(?:([a-z])/?\1 ?)+")
_SCALES = [
    scale.split(",")
    for scale in (
        "none,very low,low,mid,med,medium,moderate,normal,average,high,very high",
        "none,absent,mild,moderate,severe",
        "tiny,small,medium,big,large,huge",
        "very bad,very poor,bad,poor,fair,average,good,very good,excellent",
        "never,rarely,seldom,sometimes,often,usually,always",
        "cold,cool,mild,warm,hot",
        "strongly disagree,disagree,neutral,agree,strongly agree",
    )
]


@dataclass(frozen=True)
class Spellings:
    states: tuple[str, ...]
    state_of: Mapping[str, str]  # every value that is not a blank
    unclear: tuple[tuple[str, ...], ...]  # spellings that differ in case alone, and may or may not be one state

    @property
    def has_case_variants(self) -> bool:
        spellings = set(map(tidied, self.state_of))
        return len(spellings) > len(set(map(folded, spellings)))

    @property
    def merged(self) -> dict[str, list[str]]:
        """Per state: the values that are read as it, though they differ by more than the spaces round them."""
        others: dict[str, list[str]] = {}
        for value, state in self.state_of.items():
            if tidied(value) != state:
                others.setdefault(state, []).append(value)
        return others


def spellings_of(column: Column, merge_case: bool | None = None, keep_na: bool = False) -> Spellings:
    """Yes and yes are one state, as are 1 and 1.0; the genotypes AA and Aa are two. `merge_case` overrules on case."""
    groups: dict[object, dict[str, list[str]]] = {}  # what they have in common -> tidy spelling -> values
    rows: dict[str, int] = {}
    numbers: dict[str, float] = {}
    for value, number, count in zip(
        column.values, column.value_numbers.tolist(), column.row_counts.tolist(), strict=True
    ):
        if not reads_as_missing(value, words_too=not (keep_na or column.is_declared)):
            tidy = tidied(value)
            is_number = re.fullmatch(r"[-+]?\d{0,15}([.,]\d*)?", tidy) and not math.isnan(number)
            common = tidy if column.is_declared else number if is_number and not is_padded(tidy) else folded(tidy)
            groups.setdefault(common, {}).setdefault(tidy, []).append(value)
            rows[tidy], numbers[tidy] = rows.get(tidy, 0) + count, number
    has_yes_and_no = {True, False} <= set(map(truth_of, rows))
    state_of: dict[str, str] = {}
    unclear = []
    for common, group in groups.items():
        is_one = len(group) == 1 or isinstance(common, float)
        if not is_one:
            verdict = _are_one_word(list(group), has_yes_and_no)
            if verdict is None:
                unclear.append(tuple(sorted(group)))
            is_one = bool(verdict if merge_case is None else merge_case)
        usual = min(group, key=lambda tidy: (len(tidy), -rows[tidy], tidy))
        state_of |= {value: usual if is_one else tidy for tidy, values in group.items() for value in values}
    states = list(dict.fromkeys(state_of.values()))
    return Spellings(tuple(states if column.is_declared else _ordered(states, numbers)), state_of, tuple(unclear))


def _are_one_word(spellings: Sequence[str], has_yes_and_no: bool) -> bool | None:
    word = folded(spellings[0])
    if _GENOTYPE.fullmatch(word):
        return False
    if truth_of(word) is not None and (has_yes_and_no or len(word) > 1):
        return True
    letters = sum(map(str.isalpha, word))
    is_usual_case = all(map(_is_usual, spellings))
    return True if letters > 4 or (letters > 2 and is_usual_case) else None


def _is_usual(spelling: str) -> bool:
    return spelling in (spelling.lower(), spelling.upper(), spelling.title(), spelling.capitalize())


def _ordered(states: Sequence[str], numbers: Mapping[str, float]) -> list[str]:
    """An order that does not depend on the order of the rows: 9 before 10, yes before no, low before high."""
    words = {state: folded(state.replace("_", " ")) for state in states}
    for scale in _SCALES:
        if set(words.values()) <= set(scale):
            return sorted(states, key=lambda state: (scale.index(words[state]), state))

    def place(state: str) -> tuple[object, ...]:
        if not math.isnan(numbers[state]):
            return 0, numbers[state], state
        if bound := re.match(r"(<|≤|under |below )?[>≥= ]*(-?\d+(?:\.\d+)?)", words[state]):
            return 0, float(bound[2]), "" if bound[1] else state, state
        parts = [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", words[state])]
        return 1, truth_of(state) is not True, parts, state

    return sorted(states, key=place)
