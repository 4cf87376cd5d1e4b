"""Work out how a block of spreadsheet cells maps onto a table: by its headers, its shape, and then its sums."""

import csv
import io
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from engine.core import limits, typed_numbers
from engine.core.arrays import Floats
from engine.core.errors import TooLarge, UserError
from engine.core.factor import Factor
from engine.core.numerals import Unit
from engine.core.phrases import counted, folded, named, quoted
from engine.core.typed_numbers import parse_number
from engine.core.variable import Variable

Orientation = Literal["rows", "columns"]  # which of the two holds one distribution
Grid = list[list[str]]

_ORIENTATIONS: tuple[Orientation, ...] = ("rows", "columns")
_UNITS: tuple[Unit, ...] = ("decimal", "percent")
_WORD = re.compile(r"\w+")
_SUM_TOLERANCE = 0.02  # rounded numbers still tell which way a block runs


@dataclass(frozen=True)
class Reading:
    orientation: Orientation
    unit: Unit
    cells: Floats  # (table rows, states), with NaN outside the block

    @property
    def sums_fit(self) -> bool:
        """Whether it has whole rows, and most of them sum to 1."""
        sums = self.cells.sum(axis=1)
        return bool((np.abs(sums - 1) <= _SUM_TOLERANCE).sum() * 2 > (~np.isnan(sums)).sum())

    @property
    def misfits(self) -> int:
        return int((np.abs(self.cells.sum(axis=1) - 1) > _SUM_TOLERANCE).sum())

    @property
    def is_whole_column(self) -> bool:
        """Whether it gives one state's number in every row."""
        is_given = ~np.isnan(self.cells)
        return bool(is_given.all(axis=0).any() and is_given.sum() == len(is_given))

    def label(self, rivals: Sequence["Reading"]) -> str:
        """What sets it apart from its rivals."""
        parts = []
        if any(rival.orientation != self.orientation for rival in rivals):
            parts.append("states run across" if self.orientation == "rows" else "states run down")
        if any(rival.unit != self.unit for rival in rivals):
            parts.append("in percent" if self.unit == "percent" else "as decimals")
        return ", ".join(parts).capitalize()


@dataclass(frozen=True)
class _Placement:
    orientation: Orientation
    rows: list[int]
    states: list[int]
    body: Grid
    headers: int  # how many of its two directions were found by name
    says_percent: bool


def readings(table: Factor, text: str, anchor: tuple[int, int], unit_on_show: Unit) -> list[Reading]:
    """The best way to read `text` into `table`, or several if only the user can tell."""
    grid = _grid(text)
    placements, problems = [], []
    for orientation in _ORIENTATIONS:
        try:
            turned = grid if orientation == "rows" else [list(column) for column in zip(*grid, strict=True)]
            placements.append(_place(table, turned, anchor, orientation))
        except _MisfitError as misfit:
            problems.append(misfit)
    most_headers = max((placement.headers for placement in placements), default=-1)
    if _is_the_table_itself(table, grid):
        most_headers, problems = 0, []
    if problems and (worst := max(problems, key=lambda problem: problem.headers)).headers > most_headers:
        raise UserError(str(worst))

    found: list[Reading] = []
    for placement, unit in product(placements, sorted(_UNITS, key=lambda unit: unit != unit_on_show)):
        if placement.headers == most_headers and (unit == "percent" or not placement.says_percent):
            cells = _cells(table, placement, unit)
            is_new = not any(np.array_equal(cells, other.cells, equal_nan=True) for other in found)
            if is_new and not ((cells < 0) | (cells > 1)).any():
                found.append(Reading(placement.orientation, unit, cells))
    if not found:
        raise UserError("The block holds numbers below 0 or above 100%, which are no probabilities. Correct them.")
    likeliest = _likeliest(found, unit_on_show)
    # With nothing to show that it was meant, turning a block would only spoil the rows that it crosses.
    is_guess = all(reading.orientation == "columns" and not reading.sums_fit for reading in likeliest)
    if is_guess and problems and most_headers == 0 and table.node.size > 2:
        raise UserError(str(problems[0]))
    # Numbers that are all under 1 are seldom percentages, so without sums to go by that is a question.
    doubted = {reading.orientation for reading in likeliest if reading.unit == "percent" and not reading.sums_fit}
    return likeliest + [reading for reading in found if reading.unit == "decimal" and reading.orientation in doubted]


def _is_the_table_itself(table: Factor, grid: Grid) -> bool:
    """Numbers alone, in the table's shape, with rows that add up. None of them is a label, whatever it looks like."""
    if (len(grid), len(grid[0])) != table.rows.shape:
        return False
    sums = np.array([[_number(cell, "percent") for cell in line] for line in grid]).sum(axis=1)
    return any(bool((np.abs(sums / whole - 1) <= _SUM_TOLERANCE).all()) for whole in (1, 0.01))


def _likeliest(found: list[Reading], unit_on_show: Unit) -> list[Reading]:
    in_unit = [reading for reading in found if reading.unit == unit_on_show] or found
    # A part of some rows has no sums to go by, and lands as it would in a spreadsheet.
    upright = [reading for reading in in_unit if reading.orientation == "rows" and not reading.misfits]
    if upright and upright[0].is_whole_column:
        return upright
    if fitting := [reading for reading in found if reading.sums_fit]:
        fewest = min(reading.misfits for reading in fitting)
        best = [reading for reading in fitting if reading.misfits == fewest]
        # Numbers that run down may add up to 1 by chance, so that alone does not turn them on their side.
        return best if any(reading.orientation == "rows" for reading in best) else upright + best
    return upright or in_unit


class _MisfitError(Exception):
    def __init__(self, message: str, headers: int) -> None:
        super().__init__(message)
        self.headers = headers


def _grid(text: str) -> Grid:
    if len(text) > limits.TABLE_CELLS * 8:
        raise TooLarge("That is too much text for one table. Paste it in parts.")
    # A comma between digits alone is a decimal comma; "0.2,0.8" and "0.2, 0.8" are lists.
    listing = re.search(r"\D,|,\D|\.\d+,|,\d+\.", text)
    separator = "\t" if "\t" in text else ";" if ";" in text else "," if listing else " "
    if all(_number(line, "percent") <= 1 for line in text.splitlines() if line.strip()):  # 1 in 4, or 25 %
        separator = "\t"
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


def _without_spacing(lines: Grid, filled: list[int]) -> Grid:
    """Among lines of numbers alone, an empty row of cells stays, since it holds the others in their places."""
    numeric = [number for number in filled if all(_is_number(cell) for cell in lines[number] if cell)]
    is_column = numeric == filled and all(len(lines[number]) == 1 for number in filled)
    first = 0 if numeric == filled and not is_column else min(numeric, default=len(lines))
    places = range(first, max(numeric, default=0))
    return [line for number, line in enumerate(lines) if any(line) or (number in places and (is_column or line[1:]))]


def _state_in(cell: str, variable: Variable) -> int | None:
    """The state that a header names: 'yes', 'Yes (%)', 'Rain = yes' or 'P(yes)'."""
    if cell in variable.states:
        return variable.states.index(cell)
    bare = re.sub(r"\s*(\(%\)|\[%\]|%)$", "", cell)
    bare = re.sub(r"^P\((.*?)(\|.*)?\)$", r"\1", bare)
    bare = re.sub(rf"(?i)^{re.escape(variable.name)}\s*[=:]", "", bare)
    for candidate in (cell, bare):
        matches = [place for place, state in enumerate(variable.states) if _spelt(state) == _spelt(candidate)]
        if len(matches) == 1:
            return matches[0]
    return None


def _spelt(name: str) -> str:
    return re.sub("[–—−]", "-", folded(name))


def _is_number(cell: str) -> bool:
    return bool(typed_numbers.readings(cell))


def _place(table: Factor, grid: Grid, anchor: tuple[int, int], orientation: Orientation) -> _Placement:
    """Read `grid` with one distribution per line."""
    node = table.node
    header_line, columns = _find_header(table, grid)
    top = header_line + 1
    while top < len(grid) and _is_heading(table, grid[top], grid[-1]):
        top += 1
    heads, lines = grid[:top], grid[top:]
    if not lines:
        raise _MisfitError("The block holds no numbers. Copy the probabilities too.", 0)
    if not columns:
        first = next((place for place in range(len(grid[0])) if any(_is_number(line[place]) for line in lines)), 0)
        value_columns = _without_extras(table, lines, list(range(first, len(grid[0]))))
    else:
        value_columns = list(columns)
    headers = int(bool(columns))
    labels = [[line[place] for line in lines] for place in range(value_columns[0])]
    titles = [[head[place] for head in heads] for place in range(value_columns[0])]
    rows = _rows_by_label(table, labels, titles, headers)
    headers += rows is not None

    unread = value_columns if not columns and heads and len(value_columns) > 1 else []
    if 0 < len(columns) < node.size:  # numbers beside the states that were found would be dropped
        unread = [place for place, label in enumerate(labels) if _holds_probabilities(table, label)]
    if unread and (columns or all(heads[-1][place] for place in unread)):
        unknown = named(heads[-1][place] or "(empty)" for place in unread)
        raise _MisfitError(
            f"The headers {unknown} are not the states of {quoted(node.name)}, which are {named(node.states)}. "
            "Make them match, or copy the numbers alone.",
            headers,
        )
    if rows is None and any(any(label) for label in labels) and table.parents:
        raise _MisfitError(
            f"The labels {named(dict.fromkeys(filter(None, labels[-1])))} do not name a state of each parent of "
            f"{quoted(node.name)}. Make them match, or copy the numbers alone.",
            headers,
        )
    row_count = len(table.rows)
    first_row = 0 if len(lines) == row_count else anchor[0]
    first_state = 0 if len(value_columns) == node.size else anchor[1]
    rows = rows or list(range(first_row, first_row + len(lines)))
    states = list(columns.values()) or list(range(first_state, first_state + len(value_columns)))
    if max(rows) >= row_count or max(states) >= node.size:
        raise _MisfitError(
            f"A block of {len(lines)} × {len(value_columns)} numbers does not fit here: {quoted(node.name)} "
            f"has {counted(row_count, 'row')} of {node.size}. Copy fewer, or make room for them.",
            headers,
        )
    body = [[line[place] for place in value_columns] for line in lines]
    if wrong := next((cell for line in body for cell in line if cell and not _is_number(cell)), None):
        raise _MisfitError(f"{quoted(wrong)} in the block is not a number. Correct it, and paste again.", headers)
    percent = any("%" in cell and cell not in node.states for head in heads for cell in head)
    return _Placement(orientation, rows, states, body, headers, percent)


def _is_heading(table: Factor, line: list[str], last: list[str]) -> bool:
    """A title, or headers that do not all name states. `last` shows which columns hold numbers."""
    words = [cell for cell, below in zip(line, last, strict=True) if _is_number(below) and not _is_number(cell)]
    has_states = sum(_state_in(cell, table.node) is not None for cell in words) > 1
    return any(line) and (has_states or not any(map(_is_number, line)))


def _holds_probabilities(table: Factor, cells: list[str]) -> bool:
    """Whether a column has numbers that are not the states of a parent."""
    filled = set(filter(None, cells))
    is_label = any(all(_state_in(cell, parent) is not None for cell in filled) for parent in table.parents)
    return bool(filled) and all(map(_is_number, filled)) and not is_label


def _without_extras(table: Factor, lines: Grid, columns: list[int]) -> list[int]:
    """Of more columns of numbers than states, the last may hold totals, and the first ones the parents' states."""
    size = table.node.size

    def are_totals(line: list[str]) -> bool:
        *parts, total = (_number(line[place], "percent") for place in columns[-size - 1 :])
        return total in (1, 0.01) and abs(sum(parts) / total - 1) <= _SUM_TOLERANCE

    if len(columns) > size and all(map(are_totals, lines)):
        columns = columns[:-1]
    is_listed = len(table.parents) == 1 and tuple(line[0] for line in lines) == table.parents[0].states
    if is_listed and columns == [0, 1] and not _is_the_table_itself(table, lines):
        return [1]
    if len(columns) > size and columns[-size] == len(table.parents):
        cells = (pair for line in lines for pair in zip(line, table.parents, strict=False))
        if all(_state_in(cell, parent) is not None for cell, parent in cells):
            return columns[-size:]
    return columns


def _find_header(table: Factor, grid: Grid) -> tuple[int, dict[int, int]]:
    """The line that names the node's states, and each such column's state. (-1, {}) if there is none."""
    for number, line in enumerate(grid[:-1][:4]):
        columns: dict[int, int] = {}
        for place in reversed(range(len(line))):
            state = _state_in(line[place], table.node)
            if state is not None and state not in columns.values():
                columns = {place: state, **columns}
            elif columns or folded(line[place]) not in ("sum", "total"):
                break
        if not columns:
            continue
        # States called 0 and 1 could be a line of probabilities: they are a header only above a whole table.
        if len(columns) < table.node.size and all(_is_number(line[place]) for place in columns):
            if any(_is_number(cell) for cell in line[: min(columns)]) or all(map(_is_number, line)):
                continue
        elif all(map(_is_number, line)) and len(grid) - number - 1 != len(table.rows):
            continue
        # A line of the parents' states can look the same, but then it goes on to the left of the match.
        left = min(columns) - 1
        if left >= 0 and _state_in(line[left], table.node) is not None and line[left] not in table.names:
            continue
        if all(_is_number(grid[-1][place]) or not grid[-1][place] for place in columns):
            return number, columns
    return -1, {}


def _rows_by_label(table: Factor, labels: Grid, titles: Grid, headers: int) -> list[int] | None:
    """Each line's row, if the label columns name a state of every parent. A blank label repeats the one above."""
    if not table.parents:
        return None
    for column in labels:
        for place in range(1, len(column)):
            column[place] = column[place] or column[place - 1]
    if len(labels) == 1 and len(table.parents) > 1:  # "yes, no" in one cell
        parts = [[part.strip() for part in re.split("[,;]", cell)] for cell in labels[0]]
        if {len(part) for part in parts} == {len(table.parents)}:
            labels, titles = [list(column) for column in zip(*parts, strict=True)], [[]] * len(table.parents)
    titled = _titled_parents(table, titles)
    free = [place for place in range(len(labels)) if place not in titled.values()]
    _check_headings(table, [(titles[place], labels[place]) for place in free], titled, headers)
    rows = np.zeros(len(labels[0]) if labels else 0, dtype=np.int64)
    for parent in table.parents:
        for place in [titled[parent.name]] if parent.name in titled else free:
            states = {cell: _state_in(cell, parent) for cell in set(labels[place])}
            if None not in states.values():
                rows = rows * parent.size + np.array([states[cell] for cell in labels[place]])
                free = [other for other in free if other != place]
                break
        else:
            return None
    if len(set(rows)) < len(rows):
        twice = table.row_label(int(np.bincount(rows).argmax()))
        raise _MisfitError(f"The block has the row {twice} twice. Keep one of them.", headers)
    return [int(row) for row in rows]


def _titled_parents(table: Factor, titles: Grid) -> dict[str, int]:
    """The column of each parent that a heading names, in full or by the starts of words that suit no other."""
    titled = {
        parent.name: place
        for parent, (place, title) in product(table.parents, enumerate(titles))
        if folded(parent.name) in map(folded, title)
    }
    for place, title in enumerate(titles):
        if place in titled.values() or not title or not (starts := _WORD.findall(folded(title[-1]))):
            continue
        words = {parent.name: _WORD.findall(folded(parent.name)) for parent in table.parents}
        suited = [name for name in words if all(any(w.startswith(s) for w in words[name]) for s in starts)]
        if len(suited) == 1:
            titled.setdefault(suited[0], place)
    return titled


def _check_headings(
    table: Factor, columns: list[tuple[list[str], list[str]]], titled: Container[str], headers: int
) -> None:
    """`columns` are the headings and labels that name no parent. Their order must not decide against their headings."""
    left = [parent for parent in table.parents if parent.name not in titled]
    doubtful = [
        title[-1]
        for title, labels in columns
        if any(title[-1:]) and sum(all(_state_in(cell, p) is not None for cell in set(labels)) for p in left) > 1
    ]
    if doubtful[1:]:
        raise _MisfitError(
            f"The headings {named(doubtful)} do not say which parent is which: {named(p.name for p in left)}. "
            "Use those names, or copy the block without headings.",
            headers,
        )


def _number(cell: str, unit: Unit) -> float:
    """NaN for a blank, and infinity for what cannot be read as one probability."""
    number = parse_number(cell, unit) if cell else np.nan
    return np.inf if number is None else number


def _cells(table: Factor, placement: _Placement, unit: Unit) -> Floats:
    cells = np.full(table.rows.shape, np.nan)
    numbers = [[_number(cell, unit) for cell in line] for line in placement.body]
    cells[np.ix_(placement.rows, placement.states)] = np.array(numbers, dtype=np.float64)
    return cells
