"""From what an expert typed for one question to shares: numbers out of 100, percentages, decimals or ratios."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.numerals import Unit
from engine.core.phrases import quoted
from engine.core.typed_numbers import parse_number

_UNITS: tuple[Unit, ...] = ("percent", "decimal")
_ROUNDING = 0.02 + 1e-9  # as in 33, 33, 33, or six times 17
_NOTHING = ("", "-", "–", "—", "rest", "the rest", "Rest")
_HEDGE = re.compile(r"(?i)^(about|around|roughly|approx(imately)?\.?|ca?\.|~|≈)\s*")  # every answer is an estimate


@dataclass(frozen=True)
class Typed:
    texts: Sequence[str]  # per outcome
    cells: Sequence[str]  # their addresses

    @property
    def is_blank(self) -> bool:
        return all(text in _NOTHING for text in self.texts)

    @property
    def evident_unit(self) -> Unit | None:
        """The one in which alone its numbers add up."""
        try:
            units = [unit for unit in _UNITS if _is_whole(self._numbers(unit))]
        except UserError:
            return None
        return units[0] if len(units) == 1 else None

    def shares(self, is_in_decimals: bool) -> Floats:
        """Blanks get 0 where the others add up, and a single blank takes what is left.

        `is_in_decimals` says that the sheet's other answers are, which settles a lone 0.3.
        """
        by_unit = {unit: self._numbers(unit) for unit in _UNITS}
        for numbers in by_unit.values():
            if _is_whole(numbers):
                return np.asarray(np.nan_to_num(numbers) / np.nansum(numbers))
        percent, decimal = by_unit.values()
        can_be_decimal = np.nansum(decimal) <= 1 and not np.array_equal(percent, decimal, equal_nan=True)
        numbers = decimal if can_be_decimal and is_in_decimals else percent
        total, blanks = float(np.nansum(numbers)), np.flatnonzero(np.isnan(numbers))
        if total > 1 or (len(blanks) != 1 and abs(total - 1) > _ROUNDING):
            span = f"{self.cells[0]} to {self.cells[-1]}" if self.cells[1:] else self.cells[0]
            raise UserError(f"The numbers in {span} add up to {100 * total:.6g}, and should add up to 100.")
        if can_be_decimal and not is_in_decimals:  # a spreadsheet stores a typed 30% as 0.3
            first = int(np.nanargmax(percent))
            raise UserError(
                f"{quoted(self.texts[first])} in {self.cells[first]} could mean {decimal[first]:.6g} or "
                f"{100 * decimal[first]:.6g} of 100. Fill in {self.cells[blanks[0]]} too."
            )
        filled = np.nan_to_num(numbers, nan=1 - total if len(blanks) == 1 else 0)
        return np.asarray(filled / filled.sum())

    def _numbers(self, unit: Unit) -> Floats:
        """NaN for a blank."""
        numbers = [np.nan if text in _NOTHING else parse_number(unhedged(text), unit) for text in self.texts]
        if unit == "decimal":  # 2,500 may be two and a half of 100, and is no decimal
            return np.array([np.inf if number is None else number for number in numbers])
        faults = [
            f"{quoted(text)} in {cell} is not a number from 0 to 100."
            for text, cell, number in zip(self.texts, self.cells, numbers, strict=True)
            if number is None or number < 0 or number > 1
        ]
        if faults:
            raise UserError(" ".join(faults))
        return np.array(numbers)


def unhedged(text: str) -> str:
    return _HEDGE.sub("", text)


def _is_whole(numbers: Floats) -> bool:
    """Whether they add up by themselves. A lone number beside a blank is rather the start of the sum."""
    blanks = int(np.isnan(numbers).sum())
    if blanks and np.count_nonzero(numbers > 0) < 2:
        return False
    return bool(abs(np.nansum(numbers) - 1) <= (1e-9 if blanks == 1 else _ROUNDING))
