"""What users type into the lessons, read with messages that name the place and the remedy."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats, Ints, normalised
from engine.core.errors import TooLarge, UserError
from engine.core.numerals import parse_number, parse_probability, remainder
from engine.core.phrases import folded, named, quoted
from engine.data.cell_numbers import DecimalMark, cell_number, evident_mark, number_text

MOST_COUNT = 10**12
MOST_IN_SEQUENCE = 10_000
ROUNDING = 0.0101  # how far typed probabilities may miss a total of 1: three times 0.33 passes

_MARKS: tuple[DecimalMark, ...] = (".", ",")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' \u00a0\u202f])\d{3}(?:\1\d{3})*")


@dataclass(frozen=True)
class Entry:
    text: str
    place: str  # as it reads after the text: 'for “Trials”'
    mark: DecimalMark | None = None  # as the cells around it show: see `mark_among`

    def probability(self) -> float:
        return parse_probability(self._filled(), place=self.place)

    def reading(self) -> float | None:
        """None when it is no number. One that two readers would take differently, such as 1,000, is refused."""
        readings = [value for mark in _MARKS if not math.isnan(value := cell_number(self.text, mark))]
        if len(set(readings)) < 2:
            return readings[0] if readings else parse_number(self.text)
        if self.mark == "." or (self.mark == ",") == ("," in self.text):
            return cell_number(self.text, self.mark or ".")
        raise self.refusal(f"could mean {' or '.join(map(number_text, readings))}. Type one of those.")

    def number(self, least: float = -1e15, most: float = 1e15) -> float:
        self._filled()
        value = self.reading()
        if value is None:
            raise self.refusal("is not a number. Type one such as 2, 0.5 or 1/4.")
        if not least <= value <= most:
            raise self.refusal(f"is out of range. Type a number from {least:g} to {most:g}.")
        return value

    def positive(self) -> float:
        return self.number(1e-9, 1e12)

    def count(self) -> int:
        """A whole number, so that 1,000 and 1.000 are both a thousand."""
        text = self._filled()
        value = parse_number(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text)
        if value is None or not value.is_integer() or not 0 <= value <= MOST_COUNT:
            raise self.refusal(f"is not a count. Type a whole number from 0 to {MOST_COUNT:,}.")
        return int(value)

    def refusal(self, reason: str) -> UserError:
        return UserError(f"{quoted(self.text.strip())} {self.place} {reason}")

    def _filled(self) -> str:
        if not self.text.strip():
            raise UserError(f"There is no number {self.place}. Type one there.")
        return self.text.strip()


def mark_among(cells: Iterable[str]) -> DecimalMark | None:
    """Only cells with a comma are evidence: those with a point may be left from the example that was typed over."""
    return evident_mark(cell for cell in cells if "," in cell)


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
