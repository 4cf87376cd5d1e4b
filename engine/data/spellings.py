"""Which of a column's values are one state: Yes, yes and Y; 1 and 1.0; Full-time and full time."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from engine.core.cell_numbers import is_padded
from engine.core.phrases import folded
from engine.core.scales import is_no_answer, is_scale
from engine.core.variable import truth_of
from engine.data.cell_meanings import Meanings
from engine.data.dataset import tidied

_GENOTYPE = re.compile(r"(?:([a-z])/?\1 ?)+")
_JOINING = re.compile(r"(?<=[^\W\d])[-_ '’]+(?=[^\W\d])")
_FULL_STOP = re.compile(r"(?<=[^\W\d]{2})[.!]$")
_YES = ("yes", "true", "ja", "oui", "sí", "y", "t", "1", "✓")  # the best name for the state comes first
_NO = ("no", "false", "nein", "non", "n", "f", "0")
_MOST_COMPARED = 100


@dataclass(frozen=True)
class Spellings:
    state_of: Mapping[str, str]  # every value that is not a blank
    unclear: tuple[tuple[str, ...], ...]  # states that differ in case alone, and may or may not be one
    slips: Mapping[str, str]  # a rare state: the common one that it may be a slip for


def spellings_of(meanings: Meanings, merge_case: bool | None = None) -> Spellings:
    """The genotypes AA and Aa are two states. `merge_case` overrules on case."""
    column = meanings.column
    held = [place for place in range(len(column.values)) if place not in meanings.blanks]
    if column.is_declared:
        return Spellings({column.values[place]: tidied(column.values[place]) for place in held}, (), {})
    groups: dict[object, dict[str, list[str]]] = {}  # what they have in common -> tidy spelling -> values
    rows: Counter[str] = Counter()
    numbers, counts = column.value_numbers.tolist(), column.row_counts.tolist()
    for place in held:
        value, number = column.values[place], numbers[place]
        tidy = tidied(value)
        is_number = not math.isnan(number) and re.fullmatch(r"[-+]?\d{0,15}([.,]\d*)?", tidy) and not is_padded(tidy)
        groups.setdefault(number if is_number else _common_form(tidy), {}).setdefault(tidy, []).append(value)
        rows[tidy] += counts[place]
    has_yes_and_no = {True, False} <= set(map(truth_of, rows))
    state_of: dict[str, str] = {}
    unclear = []
    for common, group in groups.items():
        is_one = len(group) == 1 or isinstance(common, float)
        if not is_one:
            verdict = _are_one_word(list(group), has_yes_and_no)
            if verdict is None and merge_case is None:
                unclear.append(tuple(sorted(group)))
            is_one = bool(verdict if merge_case is None else merge_case)
        usual = min(group, key=lambda tidy: _as_name(tidy, rows[tidy], isinstance(common, float)))
        state_of |= {value: usual if is_one else tidy for tidy, values in group.items() for value in values}
    states = set(state_of.values())
    merged = {} if merge_case is False else _as_yes_and_no(states) or _in_full(states)
    state_of = {value: merged.get(state, state) for value, state in state_of.items()}
    state_of = _cased_alike(state_of)
    rows_by_state: Counter[str] = Counter()
    for place in held:
        rows_by_state[state_of[column.values[place]]] += counts[place]
    still_apart = tuple(group for group in unclear if not merged.keys() & group)
    return Spellings(state_of, still_apart, _slips(rows_by_state))


def said_of(states: Collection[str], said: Mapping[str, str | None]) -> dict[str, str | None]:
    """What was said of each state, perhaps under another spelling in an earlier table."""
    earlier = {_common_form(tidied(cell)): cell for cell in said} if said else {}
    has_yes_and_no = {True, False} <= set(map(truth_of, (*said, *states)))
    alike = {state: earlier.get(_common_form(state)) for state in states if state not in said} if said else {}
    found = {state: cell for state, cell in alike.items() if cell and _are_one_word([state, cell], has_yes_and_no)}
    return {state: said[cell] for state, cell in found.items() if said[cell] != cell} | dict(said)


def _common_form(spelling: str) -> str:
    word = _FULL_STOP.sub("", folded(unicodedata.normalize("NFKC", spelling)))
    joined = _JOINING.sub("", word)
    return joined if len(joined) > 4 or truth_of(joined) is not None else re.sub(r"(?<=\d) ?[-–] ?(?=\d)", "-", word)


def _as_name(spelling: str, rows: int, is_number: bool) -> tuple[object, ...]:
    """The least of these names the state: the shortest number, or the commonest word."""
    return unicodedata.normalize("NFKC", spelling) != spelling, len(spelling) * is_number, -rows, spelling


def _are_one_word(spellings: Sequence[str], has_yes_and_no: bool) -> bool | None:
    word = _common_form(spellings[0])
    if len({unicodedata.normalize("NFKC", spelling) for spelling in spellings}) == 1 or not re.search(r"[^\W\d]", word):
        return True
    if _GENOTYPE.fullmatch(word):
        return False
    if truth_of(word) is not None and (has_yes_and_no or len(word) > 1):
        return True
    letters = sum(map(str.isalpha, word))
    is_usual_case = all(map(_is_usual, spellings))
    return True if letters > 4 or (letters > 2 and is_usual_case) else None


def _is_usual(spelling: str) -> bool:
    return spelling in (spelling.lower(), spelling.upper(), spelling.title(), spelling.capitalize())


def _as_yes_and_no(states: Collection[str]) -> dict[str, str]:
    """Y, TRUE and 1 are Yes, in a column that holds little else."""
    words = {state: _common_form(state).removesuffix(".0") for state in sorted(states) if not is_no_answer(state)}
    others = set(words.values()) - {*_YES, *_NO, "maybe", "sometimes"}
    has_lone_f = "f" in words.values() and {"t", "true", "false"}.isdisjoint(words.values())
    if others or has_lone_f:
        return {}
    merged: dict[str, str] = {}
    for side in (_YES, _NO):
        own = sorted((state for state, word in words.items() if word in side), key=lambda s: side.index(words[s]))
        merged |= dict.fromkeys(own, own[0]) if len(own) > 1 else {}
    return merged


def _cased_alike(state_of: dict[str, str]) -> dict[str, str]:
    """Yes and No rather than Yes and no, if the column has both spellings."""
    names = {truth_of(state): state for state in sorted(set(state_of.values()))}
    yes, no = names.get(True, ""), names.get(False, "")
    for case in (str.capitalize, str.lower, str.upper) if yes and no else ():
        if case(yes) == yes and case(no) == no:
            break
        if (case(yes) == yes or case(no) == no) and (state_of.get(case(yes)), state_of.get(case(no))) == (yes, no):
            return {value: case(state) if state in (yes, no) else state for value, state in state_of.items()}
    return state_of


def _in_full(states: Collection[str]) -> dict[str, str]:
    """M and F are Male and Female, if every single letter starts just one of the column's words."""
    letters = [state for state in states if len(state) == 1 and state.isalpha()]
    words = [state for state in states if len(state) > 2 and state.isalpha() and not is_no_answer(state)]
    full = {letter: [word for word in words if folded(word)[0] == folded(letter)] for letter in letters}
    is_sex = {"male", "female"} <= set(map(folded, words))
    if any(len(found) != 1 for found in full.values()) or (len(set(map(folded, letters))) < 2 and not is_sex):
        return {}
    return {letter: found[0] for letter, found in full.items()}


def _slips(rows: Mapping[str, int]) -> dict[str, str]:
    rare = [state for state, count in rows.items() if 20 * count <= max(rows.values()) and count <= 5]
    if not rare or len(rows) > _MOST_COMPARED or is_scale(list(rows)):
        return {}
    slips = {}
    for state in sorted(rare):
        common = {folded(other): other for other, count in rows.items() if count >= max(10, 10 * rows[state])}
        word = folded(state)
        near = [] if re.search(r"\d", word) or len(word) < 4 else get_close_matches(word, common, 1, 0.8)
        if near and abs(len(near[0]) - len(word)) < 2:
            slips[state] = common[near[0]]
    return slips
