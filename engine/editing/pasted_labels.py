"""Find the headers and row labels of a pasted block, and the states that they name."""

import re
from collections.abc import Container, Sequence
from itertools import product

import numpy as np

from engine.core.factor import Factor
from engine.core.phrases import folded, named, quoted
from engine.core.variable import Variable
from engine.editing.pasted_cells import Grid, is_number

_WORD = re.compile(r"\w+")


class MisfitError(Exception):
    def __init__(self, message: str, headers: int) -> None:
        super().__init__(message)
        self.headers = headers


def state_in(cell: str, variable: Variable) -> int | None:
    """The state that a header names: 'yes', 'Yes (%)', 'Rain = yes' or 'P(yes)'."""
    if cell in variable.states:
        return variable.states.index(cell)
    bare = re.sub(r"\s*(\(%\)|\[%\]|%)$", "", cell.removeprefix("'"))  # which keeps a copied name from being a formula
    bare = re.sub(r"^P\((.*?)(\|.*)?\)$", r"\1", bare)
    bare = re.sub(rf"(?i)^{re.escape(variable.name)}\s*[=:]", "", bare)
    for candidate in (cell, bare):
        matches = [place for place, state in enumerate(variable.states) if _spelt(state) == _spelt(candidate)]
        if len(matches) == 1:
            return matches[0]
    return None


def _spelt(name: str) -> str:
    return re.sub("[–—−]", "-", folded(name)).replace(" ", "")


def near_miss(cells: Sequence[str], variables: Sequence[Variable]) -> str:
    """Where only some of the cells name one variable's states, a message about the others."""
    names = list(dict.fromkeys(filter(None, cells)))
    misses = [([cell for cell in names if state_in(cell, variable) is None], variable) for variable in variables]
    wrong, variable = min(misses, key=lambda miss: len(miss[0]))
    if not 0 < len(wrong) < len(names):
        return ""
    verb = "is not a state" if len(wrong) == 1 else "are not states"
    return f"{named(wrong)} {verb} of {quoted(variable.name)}, which has {named(variable.states)}. Make them match."


def with_labels_first(table: Factor, grid: Grid) -> Grid:
    """Some programs list the parents' states to the right of the numbers."""
    size, last = table.node.size, grid[-1]
    numbers, labels = last[:size], last[size:]
    is_turned = len(labels) == len(table.parents) and all(map(is_number, numbers)) and not all(map(is_number, labels))
    if is_turned and all(any(state_in(cell, parent) is not None for parent in table.parents) for cell in labels):
        return [line[size:] + line[:size] for line in grid]
    return grid


def find_header(table: Factor, grid: Grid) -> tuple[int, dict[int, int]]:
    """The line that names the node's states, and each such column's state. (-1, {}) if there is none."""
    for number, line in enumerate(grid[:-1][:4]):
        columns: dict[int, int] = {}
        for place in reversed(range(len(line))):
            state = state_in(line[place], table.node)
            if state is not None and state not in columns.values():
                columns = {place: state, **columns}
            elif columns or folded(line[place]) not in ("sum", "total"):
                break
        if not columns:
            continue
        # States called 0 and 1 could be a line of probabilities: they are a header only above a whole table.
        if len(columns) < table.node.size and all(is_number(line[place]) for place in columns):
            if any(is_number(cell) for cell in line[: min(columns)]) or all(map(is_number, line)):
                continue
        elif all(map(is_number, line)) and len(grid) - number - 1 != len(table.rows):
            continue
        # A line of the parents' states can look the same, but then it goes on to the left of the match.
        left = min(columns) - 1
        if left >= 0 and state_in(line[left], table.node) is not None and line[left] not in table.names:
            continue
        if all(is_number(grid[-1][place]) or not grid[-1][place] for place in columns):
            return number, columns
    return -1, {}


def is_heading(table: Factor, line: list[str], last: list[str]) -> bool:
    """A title, or headers that do not all name states. `last` shows which columns hold numbers."""
    words = [cell for cell, below in zip(line, last, strict=True) if is_number(below) and not is_number(cell)]
    has_states = sum(state_in(cell, table.node) is not None for cell in words) > 1
    return any(line) and (has_states or not any(map(is_number, line)))


def rows_by_label(table: Factor, labels: Grid, titles: Grid, headers: int) -> list[int] | None:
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
            states = {cell: state_in(cell, parent) for cell in set(labels[place])}
            if None not in states.values():
                rows = rows * parent.size + np.array([states[cell] for cell in labels[place]])
                free = [other for other in free if other != place]
                break
        else:
            return None
    if len(set(rows)) < len(rows):
        twice = table.row_label(int(np.bincount(rows).argmax()))
        raise MisfitError(f"The block has the row {twice} twice. Keep one of them.", headers)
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
        if any(title[-1:]) and sum(all(state_in(cell, p) is not None for cell in set(labels)) for p in left) > 1
    ]
    if doubtful[1:]:
        raise MisfitError(
            f"The headings {named(doubtful)} do not say which parent is which: {named(p.name for p in left)}. "
            "Use those names, or copy the block without headings.",
            headers,
        )
