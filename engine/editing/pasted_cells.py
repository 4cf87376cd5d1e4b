"""Cut pasted text into cells, and read the number in a cell."""

import csv
import io
import re

import numpy as np

from engine.core import limits, typed_numbers
from engine.core.errors import TooLarge, UserError
from engine.core.numerals import Unit
from engine.core.phrases import quoted
from engine.core.typed_numbers import parse_number

Grid = list[list[str]]

_WHOLE_NUMBERS = re.compile(r"\d{1,3}(?:,(?:0|[1-9]\d{0,2}))+")  # the 05 of 95,05 is decimals


def grid_of(text: str) -> Grid:
    if len(text) > limits.TABLE_CELLS * 8:
        raise TooLarge("That is too much text for one table. Paste it in parts.")
    # A comma between digits alone is a decimal comma; "0.2,0.8" and "0.2, 0.8" are lists.
    listing = re.search(r"\D,|,\D|\.\d+,|,\d+\.", text)
    separator = "\t" if "\t" in text else ";" if ";" in text else "," if listing else " "
    if all(number_in(line, "percent") <= 1 for line in text.splitlines() if line.strip()):  # 1 in 4, or 25 %
        separator = "\t"
    if _are_whole_numbers([line.strip() for line in text.splitlines() if line.strip()]):
        separator = ","
    try:
        lines = list(csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise UserError("That text is not a block of cells. Copy the cells from a spreadsheet.") from None
    lines = [[cell.strip() for cell in line] for line in lines]
    if not (filled := [number for number, line in enumerate(lines) if any(line)]):
        raise UserError("There is nothing to paste. Copy some cells first.")
    lines = _without_spacing(lines, filled)
    width = max(map(len, lines))
    if width * len(lines) > 4 * limits.TABLE_CELLS:
        raise TooLarge("That block has more cells than any table. Copy only the probabilities and their headers.")
    used = sorted({place for line in lines for place, cell in enumerate(line) if cell})
    return [[line[place] if place < len(line) else "" for place in used] for line in lines]


def _are_whole_numbers(lines: list[str]) -> bool:
    """Whether lines such as 25,75 list whole numbers. With one comma each, only their sums tell that from 25.75."""
    if not lines or not all(_WHOLE_NUMBERS.fullmatch(line) for line in lines):
        return False
    if any(line.count(",") > 1 for line in lines):
        return True
    if all(line.startswith("0,") for line in lines):
        return False
    sums = [sum(map(int, line.split(","))) for line in lines]
    if set(sums) == {100}:
        return True
    if set(sums) == {1} or sums.count(100) * 2 > len(sums):
        raise UserError(
            f"{quoted(lines[0])} in the block could be one number or two. "
            "Put a space after each comma for two, or use decimal points for one."
        )
    return False


def _without_spacing(lines: Grid, filled: list[int]) -> Grid:
    """Among lines of numbers alone, an empty row of cells stays, since it holds the others in their places."""
    numeric = [number for number in filled if all(is_number(cell) for cell in lines[number] if cell)]
    is_column = numeric == filled and all(len(lines[number]) == 1 for number in filled)
    first = 0 if numeric == filled and not is_column else min(numeric, default=len(lines))
    places = range(first, max(numeric, default=0))
    return [line for number, line in enumerate(lines) if any(line) or (number in places and (is_column or line[1:]))]


def is_number(cell: str) -> bool:
    return bool(typed_numbers.readings(cell))


def number_in(cell: str, unit: Unit) -> float:
    """NaN for a blank, and infinity for what cannot be read as one probability."""
    number = parse_number(cell, unit) if cell else np.nan
    return np.inf if number is None else number
