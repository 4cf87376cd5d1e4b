"""Where in a table a pasted block's numbers go: by its labels, or else by its shape."""

from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np

from engine.core.arrays import Ints
from engine.core.factor import Factor
from engine.core.phrases import counted, named, quoted
from engine.editing.pasted_cells import Grid, is_number, number_in
from engine.editing.pasted_labels import MisfitError, find_header, is_heading, near_miss, rows_by_label, state_in

Orientation = Literal["rows", "columns"]  # which of the two holds one distribution

SUM_TOLERANCE = 0.02  # rounded numbers still tell which way a block runs


@dataclass(frozen=True)
class Target:
    """Where the user pasted."""

    shown: Ints  # the table's row at each position on the screen
    position: int
    state: int
    height: int = 1  # of the selection


@dataclass(frozen=True)
class Placement:
    orientation: Orientation
    rows: list[int]
    states: list[int]
    body: Grid  # one line for each of the rows, or one for them all
    headers: int  # how many of its two directions were found by name
    says_percent: bool


def placed(table: Factor, grid: Grid, target: Target, orientation: Orientation) -> Placement:
    """Read `grid` with one distribution per line."""
    node = table.node
    header_line, columns = find_header(table, grid)
    top = header_line + 1
    while top < len(grid) and is_heading(table, grid[top], grid[-1]):
        top += 1
    heads, lines = grid[:top], grid[top:]
    if not lines:
        raise MisfitError("The block holds no numbers. Copy the probabilities too.", 0)
    if not columns:
        first = next((place for place in range(len(grid[0])) if any(is_number(line[place]) for line in lines)), 0)
        value_columns = _without_extras(table, lines, list(range(first, len(grid[0]))))
    else:
        value_columns = list(columns)
    headers = int(bool(columns))
    labels = [[line[place] for line in lines] for place in range(value_columns[0])]
    titles = [[head[place] for head in heads] for place in range(value_columns[0])]
    rows = rows_by_label(table, labels, titles, headers)
    headers += rows is not None

    unread = value_columns if not columns and heads and len(value_columns) > 1 else []
    if 0 < len(columns) < node.size:  # numbers beside the states that were found would be dropped
        unread = [place for place, label in enumerate(labels) if _holds_probabilities(table, label)]
    if unread and (columns or all(heads[-1][place] for place in unread)):
        unknown = named(heads[-1][place] or "(empty)" for place in unread)
        raise MisfitError(
            near_miss([heads[-1][place] for place in sorted({*unread, *columns})], [node])
            or f"The headers {unknown} are not the states of {quoted(node.name)}, which are {named(node.states)}. "
            "Make them match, or copy the numbers alone.",
            headers,
        )
    if rows is None and any(any(label) for label in labels) and table.parents:
        raise MisfitError(
            next(filter(None, (near_miss(column, table.parents) for column in labels)), "")
            or f"The labels {named(dict.fromkeys(filter(None, labels[-1])))} do not name a state of each parent of "
            f"{quoted(node.name)}. Make them match, or copy the numbers alone.",
            headers,
        )
    row_count = len(target.shown)
    first_row = 0 if len(lines) == row_count else target.position
    first_state = 0 if len(value_columns) == node.size else target.state
    height = max(target.height, 1) if len(lines) == 1 and orientation == "rows" else len(lines)
    rows = rows or target.shown[first_row : first_row + height].tolist()
    states = list(columns.values()) or list(range(first_state, first_state + len(value_columns)))
    if len(rows) < len(lines) or max(states) >= node.size:
        has = "has" if row_count == len(table.rows) else "is filtered to"
        raise MisfitError(
            f"A block of {len(lines)} × {len(value_columns)} numbers does not fit here: {quoted(node.name)} "
            f"{has} {counted(row_count, 'row')} of {node.size}. Copy fewer, or make room for them.",
            headers,
        )
    body = [[line[place] for place in value_columns] for line in lines]
    if wrong := {cell for cell in set(chain.from_iterable(body)) if cell and not is_number(cell)}:
        cell, place = first_of(wrong, table, body, rows, states)
        raise MisfitError(f"{cell} in the block is not a number. It is {place}. Correct it, and paste again.", headers)
    percent = any("%" in cell and cell not in node.states for head in heads for cell in head)
    return Placement(orientation, rows, states, body, headers, percent)


def first_of(wrong: set[str], table: Factor, body: Grid, rows: list[int], states: list[int]) -> tuple[str, str]:
    """The first such cell in quotes, and where it was to go."""
    row, state, cell = next(
        (row, state, cell)
        for row, line in zip(rows, body, strict=False)
        for state, cell in zip(states, line, strict=True)
        if cell in wrong
    )
    given = f" given {table.row_label(row)}" if table.parents else ""
    return quoted(cell), f"the cell for {table.node.name} = {table.node.states[state]}{given}"


def is_the_table_itself(table: Factor, grid: Grid, row_count: int) -> bool:
    """Numbers alone, in the shape on show, with rows that add up. None of them is a label, whatever it looks like."""
    if (len(grid), len(grid[0])) != (row_count, table.node.size):
        return False
    sums = np.array([[number_in(cell, "percent") for cell in line] for line in grid]).sum(axis=1)
    return any(bool((np.abs(sums / whole - 1) <= SUM_TOLERANCE).all()) for whole in (1, 0.01))


def _holds_probabilities(table: Factor, cells: list[str]) -> bool:
    """Whether a column has numbers that are not the states of a parent."""
    filled = set(filter(None, cells))
    is_label = any(all(state_in(cell, parent) is not None for cell in filled) for parent in table.parents)
    return bool(filled) and all(map(is_number, filled)) and not is_label


def _without_extras(table: Factor, lines: Grid, columns: list[int]) -> list[int]:
    """Of more columns of numbers than states, the last may hold totals, and the first ones the parents' states."""
    size = table.node.size

    def are_totals(line: list[str]) -> bool:
        *parts, total = (number_in(line[place], "percent") for place in columns[-size - 1 :])
        return total in (1, 0.01) and abs(sum(parts) / total - 1) <= SUM_TOLERANCE

    if len(columns) > size and all(map(are_totals, lines)):
        columns = columns[:-1]
    is_listed = len(table.parents) == 1 and tuple(line[0] for line in lines) == table.parents[0].states
    if is_listed and columns == [0, 1] and not is_the_table_itself(table, lines, len(table.rows)):
        return [1]
    if len(columns) > size and columns[-size] == len(table.parents):
        cells = (pair for line in lines for pair in zip(line, table.parents, strict=False))
        if all(state_in(cell, parent) is not None for cell, parent in cells):
            return columns[-size:]
    return columns
