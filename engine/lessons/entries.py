"""What users type into the lessons, read with messages that name the place and the remedy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats, Ints, normalised
from engine.core.errors import TooLarge, UserError
from engine.core.numerals import remainder
from engine.core.phrases import folded, named, quoted
from engine.core.typed_numbers import (
    DecimalMark,
    only_reading,
    parse_probability,
    read_count,
    read_number,
    readings,
    refusal,
)

MOST_COUNT = 10**12
MOST_IN_SEQUENCE = 10_000
ROUNDING = 0.0101  # how far typed probabilities may miss a total of 1: three times 0.33 passes


@dataclass(frozen=True)
class Entry:
    text: str
    place: str  # as it reads after the text: 'for “Trials”'
    mark: DecimalMark | None = None  # as the cells around it show: see `mark_among`

    def probability(self) -> float:
        if not self.text.strip():
            raise UserError(f"There is no number {self.place}. Type one there.")
        return parse_probability(self.text, place=self.place)

    def reading(self) -> float | None:
        """None when it is no number. One that two readers would take differently, such as 1,000, is refused."""
        found = readings(self.text, mark=self.mark)
        return only_reading(self.text, found, self.place) if found else None

    def number(self, least: float = -1e15, most: float = 1e15) -> float:
        return read_number(self.text, least, most, self.place, self.mark)

    def positive(self) -> float:
        return self.number(1e-9, 1e12)

    def count(self) -> int:
        return read_count(self.text, 0, MOST_COUNT, self.place)

    def refusal(self, reason: str) -> UserError:
        return refusal(self.text, self.place, reason)


def read_distribution(entries: Sequence[Entry], what: str) -> Floats:
    """Probabilities that add up to 1. Blanks share equally what the others leave."""
    given = np.array([entry.probability() if entry.text.strip() else np.nan for entry in entries])
    blank = np.isnan(given)
    left = remainder(given[~blank].tolist())
    if left < -ROUNDING or (left > ROUNDING and not blank.any()):
        raise UserError(f"The {what} add up to {1 - left:.4g}, not 1. Change one, or leave one blank to take the rest.")
    given[blank] = max(left, 0) / max(blank.sum(), 1)
    return normalised(given)


def read_names(cells: Sequence[str], noun: str, most: int) -> tuple[str, ...]:
    """One distinct name per cell. A blank one is numbered."""
    if not cells:
        raise UserError(f"There is no {noun} yet. Add at least one.")
    if len(cells) > most:
        raise TooLarge(f"There is room for {most:,} here, not {len(cells):,}. Remove a {noun} or more.")
    names: dict[str, str] = {}
    for number, cell in enumerate(cells, 1):
        name = cell or f"{noun} {number}"
        if folded(name) in names:
            raise UserError(f"More than one {noun} is called {quoted(name)}. Give each its own name.")
        names[folded(name)] = name
    return tuple(names.values())


def split_list(text: str) -> list[str]:
    return [item for piece in re.split(r"[,;\n\t]", text) if (item := piece.strip())]


def read_sequence(text: str, outcomes: Sequence[str]) -> Ints:
    """The places in `outcomes` of 'heads, tails', 'heads tails' or, where initials differ, 'HT'."""
    places = {folded(outcome): place for place, outcome in enumerate(outcomes)}
    initials = {name[0]: place for name, place in places.items()}
    codes: list[int] = []
    for item in split_list(text):
        for word in [item] if folded(item) in places else item.split():
            if folded(word) in places:
                codes.append(places[folded(word)])
            elif len(initials) == len(places) and set(folded(word)) <= initials.keys():
                codes.extend(initials[letter] for letter in folded(word))
            else:
                choices = named(outcomes, joiner="or")
                raise UserError(f"{quoted(word)} is not an outcome. Type {choices}, with commas between.")
    if len(codes) > MOST_IN_SEQUENCE:
        raise TooLarge(f"That is {len(codes):,} outcomes in a row. Give at most {MOST_IN_SEQUENCE:,}.")
    return np.array(codes, dtype=np.int64)
