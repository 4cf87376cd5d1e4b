"""Choose the direction and the unit in which to read a pasted block: by its headers, its shape, and then its sums."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, product

import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.factor import Factor
from engine.core.numerals import Unit
from engine.editing.pasted_cells import grid_of, number_in
from engine.editing.pasted_labels import MisfitError, with_labels_first
from engine.editing.pasted_placement import (
    SUM_TOLERANCE,
    Orientation,
    Placement,
    Target,
    first_of,
    is_the_table_itself,
    placed,
)

__all__ = ["Orientation", "Reading", "Target", "readings"]

_ORIENTATIONS: tuple[Orientation, ...] = ("rows", "columns")
_UNITS: tuple[Unit, ...] = ("decimal", "percent")


@dataclass(frozen=True)
class Reading:
    orientation: Orientation
    unit: Unit
    cells: Floats  # (table rows, states), with NaN outside the block

    @property
    def sums_fit(self) -> bool:
        """Whether it has whole rows, and most of them sum to 1."""
        sums = self.cells.sum(axis=1)
        return bool((np.abs(sums - 1) <= SUM_TOLERANCE).sum() * 2 > (~np.isnan(sums)).sum())

    @property
    def misfits(self) -> int:
        return int((np.abs(self.cells.sum(axis=1) - 1) > SUM_TOLERANCE).sum())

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


def readings(table: Factor, text: str, target: Target, unit_on_show: Unit) -> list[Reading]:
    """The best way to read `text` into `table`, or several if only the user can tell."""
    grid = with_labels_first(table, grid_of(text))
    placements, problems = [], []
    for orientation in _ORIENTATIONS:
        try:
            turned = grid if orientation == "rows" else [list(column) for column in zip(*grid, strict=True)]
            placements.append(placed(table, turned, target, orientation))
        except MisfitError as misfit:
            problems.append(misfit)
    most_headers = max((placement.headers for placement in placements), default=-1)
    if is_the_table_itself(table, grid, len(target.shown)):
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
        raise _out_of_range(table, max(placements, key=lambda placement: placement.headers))
    likeliest = _likeliest(found, unit_on_show)
    # With nothing to show that it was meant, turning a block would only spoil the rows that it crosses.
    is_guess = all(reading.orientation == "columns" and not reading.sums_fit for reading in likeliest)
    if is_guess and problems and most_headers == 0 and table.node.size > 2:
        raise UserError(str(problems[0]))
    # Numbers that are all under 1 are seldom percentages, so without sums to go by that is a question.
    doubted = {reading.orientation for reading in likeliest if reading.unit == "percent" and not reading.sums_fit}
    return likeliest + [reading for reading in found if reading.unit == "decimal" and reading.orientation in doubted]


def _out_of_range(table: Factor, placement: Placement) -> UserError:
    cells = set(chain.from_iterable(placement.body))
    wrong = {cell for cell in cells if cell and not 0 <= number_in(cell, "percent") <= 1}
    cell, place = first_of(wrong, table, placement.body, placement.rows, placement.states)
    return UserError(
        f"{cell} in the block is below 0 or above 100%, so it is no probability. It is {place}. "
        "Correct it, and paste again."
    )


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


def _cells(table: Factor, placement: Placement, unit: Unit) -> Floats:
    cells = np.full(table.rows.shape, np.nan)
    read = {cell: number_in(cell, unit) for cell in set(chain.from_iterable(placement.body))}
    numbers = [[read[cell] for cell in line] for line in placement.body]
    cells[np.ix_(placement.rows, placement.states)] = np.array(numbers, dtype=np.float64)
    return cells
