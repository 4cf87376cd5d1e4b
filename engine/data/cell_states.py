"""Which of a node's states each cell of a column means, given how the column reads on its own."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from engine.core.phrases import folded
from engine.core.variable import Variable
from engine.data.dataset import Column
from engine.data.matching import StateSpellings, match_values, suggest_states
from engine.data.readings import Reading
from engine.model.column_choices import ColumnChoice


@dataclass(frozen=True)
class CellStates:
    state_of: Mapping[str, str | None]  # None is a blank. Plain numbers that fall into ranges are not listed
    unknown: tuple[str, ...]  # the cells that fit no state
    is_matched: bool  # whether any cell has one of the node's states


def cell_states(variable: Variable, reading: Reading, choice: ColumnChoice, is_made: bool) -> CellStates:
    """The user's word comes first, then a state's own name, then the column's codes for blanks, then likenesses.

    `is_made`: the node's states came from such a column, and not from the user.
    """
    column, spellings = reading.column, StateSpellings(variable)
    match, asked_for = match_values(variable, column), set(choice.values.values())
    ranged = _in_ranges(variable, reading) if match.has_ranges else {}
    if not is_made:  # <10 could be either of 'under 5' and '5 to 50'
        ends = {"<": variable.states[0], ">": variable.states[-1]} if variable.cuts else {}
        ranged = {
            cell: state
            for cell, state in ranged.items()
            if cell in choice.values or ends.get(cell.lstrip()[0], state) == state
        }
    state_of: dict[str, str | None] = {}
    waiting: dict[str, str] = {}  # cell: the state that it has in its own column
    for cell in dict.fromkeys([*reading.state_of, *match.unknown, *ranged]):
        own = choice.values.get(cell, reading.state_of.get(cell, cell))
        if cell in ranged and cell in choice.values and own not in variable.states:  # corrected to a number
            state_of[cell] = ranged[cell]
        elif (own is None and cell in choice.values) or (own is not None and own in asked_for and cell != own):
            state_of[cell] = own
        elif (named := spellings.state_of(cell)) or own is None:
            state_of[cell] = named
        else:
            waiting[cell] = own
    if match.has_ranges:
        places = {cell: place for place, cell in column.places_of(waiting).items()}
        ranged = {
            cell: variable.states[match.codes[at]] for cell, at in places.items() if match.codes[at] >= 0
        } | ranged
    groups = {reading.state_of.get(cell): state for cell, state in state_of.items() if state}
    for cell, own in waiting.items():
        if state := ranged.get(cell) or spellings.state_of(own) or groups.get(own) or (own in asked_for and own):
            state_of[cell] = state
    likely = _likely_states(variable, {own for cell, own in waiting.items() if cell not in state_of}, state_of.values())
    state_of |= {cell: likely[own] for cell, own in waiting.items() if cell not in state_of and own in likely}
    used = dict.fromkeys(filter(None, state_of.values()))
    return CellStates(
        state_of,
        unknown=tuple(cell for cell in waiting if cell not in state_of),
        is_matched=bool((match.codes >= 0).any()) or any(state in used for state in variable.states),
    )


def _in_ranges(variable: Variable, reading: Reading) -> dict[str, str]:
    """The states of cells such as <5, which are numbers only in the light of their column."""
    column = reading.column
    places = np.flatnonzero(~np.isnan(reading.numbers) & (reading.numbers != column.value_numbers)).tolist()
    if not places:
        return {}
    numbers = Column("", [repr(number) for number in reading.numbers[places].tolist()], np.arange(len(places)))
    codes = match_values(variable, numbers).codes.tolist()
    return {column.values[place]: variable.states[code] for place, code in zip(places, codes, strict=True) if code >= 0}


def _likely_states(variable: Variable, values: Collection[str], taken: Collection[str | None]) -> Mapping[str, str]:
    """'t' is yes. Lo, med and hi are Low, Medium and High, if every value is short for a state, and only one."""
    found = suggest_states(variable, sorted(values))
    if len(values) > 3 * variable.size:
        return found
    short = {value: _lengthened(value, variable.states) for value in values if value not in found}
    is_sure = all(len(states) == 1 for states in short.values())
    if is_sure and len({*filter(None, taken), *found.values(), *(states[0] for states in short.values())}) > 1:
        found |= {value: states[0] for value, states in short.items()}
    return found


def _lengthened(value: str, states: Collection[str]) -> list[str]:
    word = folded(value).removesuffix(".")
    if not re.fullmatch(r"[^\W\d]+", word):
        return []
    return [state for state in states if folded(state).startswith(word) or _initials(state) == word]


def _initials(state: str) -> str:
    return "".join(word[0] for word in folded(state).split())
