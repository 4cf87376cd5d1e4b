"""Find the table in a grid: its column names, its cases, and the titles, footnotes and totals round it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from engine.core.arrays import Bools, Ints
from engine.core.cell_numbers import cell_number
from engine.core.errors import UserError
from engine.core.phrases import counted, folded, listed, named, quoted
from engine.data.column_names import uniquely_named
from engine.data.dataset import Column, reads_as_missing
from engine.formats.tables.dialect import is_comment
from engine.formats.tables.grid import Grid
from engine.formats.tables.headers import Header, header_of, is_split
from engine.formats.tables.orange import Attribute, attributes_of
from engine.formats.tables.samples import Row, Sample, is_number, samples_of

_SAMPLE_CELLS = 40_000
_MOST_TITLES = 40
_TOTAL = re.compile(
    r"(grand )?totals?( responses| respondents| patients| cases| rows| records)?:?|sum|summe|gesamt|totaal"
)
_STATISTIC = re.compile(r"(average|mean|median|min(imum)?|max(imum)?|sd|std\.? ?dev\.?|count):?")
_FOOTNOTE = re.compile(r"(?i)(sources?|notes?)\s*:|\*+\s*\w|\(\d+ rows?( affected)?\)|end of ")


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell]


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    notes: list[str]
    has_header: bool
    lines: Ints  # per case: its line in the file


class _Finder:
    """Sets aside the rows that are not cases, one kind at a time."""

    def __init__(self, grid: Grid, unit: str, is_spaced: bool) -> None:
        self.grid, self.unit, self.is_spaced = grid, unit, is_spaced
        self.is_case: Bools = np.zeros(len(grid.lines), dtype=np.bool_)
        for column in grid.columns:
            self.is_case |= column.codes >= 0
        self.is_empty = ~self.is_case
        self.notes: list[str] = []

    def first_rows(self) -> tuple[Ints, list[tuple[str, ...]]]:
        places = np.flatnonzero(self.is_case)[: max(60, min(1_000, _SAMPLE_CELLS // len(self.grid.columns)))]
        return places, self.grid.rows(places)

    def place(self, row: int) -> str:
        return f"{self.unit} {self.grid.lines[row]:,}"

    def set_aside(self, rows: Sequence[int] | Ints, reason: str) -> None:
        if len(rows):
            self.is_case[rows] = False
            start = " ".join(_filled(self.grid.rows(np.array(rows[:1]))[0]))
            more = f" and {counted(len(rows) - 1, 'more', 'more')}" if len(rows) > 1 else ""
            self.notes.append(f"Skipped {self.place(rows[0])} ({quoted(start, 40)}){more} as {reason}.")

    def skip_comments(self) -> None:
        """Lines that open with a comment sign, unless they are as wide as the table."""
        first = self.grid.columns[0]
        signed = [code for code in first.starting_with("#%/`") if is_comment(f"{first.values[code]} ")]
        if not signed:
            return
        rows = np.flatnonzero(np.isin(first.codes, signed))
        filled = np.sum([column.codes[rows] >= 0 for column in self.grid.columns], axis=0)
        width = np.median(self.grid.widths[self.is_case])
        is_slashed = np.array([text.strip().startswith("//") for text in first.texts(rows)])
        is_above = np.cumsum(self.is_case)[rows] == np.arange(1, len(rows) + 1)
        is_odd = (self.grid.widths[rows] != width) | ((filled == 1) & (width > 1))
        self.set_aside(rows[is_odd | (is_slashed & is_above)], "a comment")

    def skip_titles(self) -> None:
        places, rows = self.first_rows()
        sizes = [len(_filled(row)) for row in rows]
        if not rows:
            return
        most = max(sizes)
        full = next(at for at, size in enumerate(sizes) if 2 * size > most)
        samples = samples_of(rows[full + 2 :], len(rows[0]))

        def is_vouched(at: int) -> bool:
            return all(sample.vouches_for(cell) for sample, cell in zip(samples, rows[at], strict=True) if cell)

        start = 0
        while start < min(_MOST_TITLES, len(rows) - 1) and sizes[start] < most and not is_vouched(start):
            is_adjoining = places[start + 1] == places[start] + 1
            if is_adjoining and is_split(rows[start:]) and not is_split(rows[start + 1 :]):
                break
            wider = next(at for at in range(start, len(rows)) if sizes[at] > sizes[start])
            is_named = not any(sample.vouches_for(cell) for sample, cell in zip(samples, rows[wider], strict=True))
            is_set_off = self.is_empty[places[start] : places[wider]].any() or (
                self.grid.widths[places[start]] < self.grid.widths[places[wider]]
            )
            is_slight = 2 * sizes[start] <= most and (sizes[start] == 1 or is_named)
            heads_an_index = sizes[start] == most - 1 and not rows[start][0] and not is_named
            if heads_an_index or not (is_slight or (is_set_off and is_named and len(rows) > wider + 2)):
                break
            start += 1
        self.set_aside(places[:start], "a title")

    def skip_footer(self) -> None:
        places = np.flatnonzero(self.is_case)
        last = places[1:][-_MOST_TITLES:]
        rows, first = self.grid.rows(last), self.first_rows()[1]
        if not rows or len(_filled(first[0])) < 2:
            return
        start = len(rows)
        while start and len(_filled(rows[start - 1])) == 1:
            start -= 1
        samples = samples_of(first[: len(places) - len(rows) + start], len(first[0]))
        for at in range(start, len(rows)):
            (column, cell), *_ = ((column, cell) for column, cell in enumerate(rows[at]) if cell)
            is_apart = self.is_empty[last[at] - 1] or self.grid.widths[last[at]] == 1
            if _FOOTNOTE.match(cell) or (is_apart and " " in cell.strip() and not samples[column].vouches_for(cell)):
                self.set_aside(last[at:], "a footnote")
                rows, last = rows[:at], last[:at]
                break
        self.skip_summaries(last[1:], rows[1:], samples)

    def skip_summaries(self, places: Ints, rows: Sequence[Row], samples: Sequence[Sample]) -> None:
        """Totals and averages among these last rows. Max is also a name, so it must stand apart or follow a total."""
        start = len(rows)
        for at in reversed(range(len(rows))):
            (column, label), *others = ((column, cell) for column, cell in enumerate(rows[at]) if cell)
            codes, is_total = self.grid.columns[column].codes, _TOTAL.fullmatch(folded(label))
            if not (is_total or _STATISTIC.fullmatch(folded(label))) or not all(is_number(cell) for _, cell in others):
                break
            if np.count_nonzero(codes == codes[places[at]]) > 1:
                break
            if is_total or self.is_empty[places[at] - 1] or samples[column].numeric_share > 0.8:
                start = at
        self.set_aside(places[start:], "a row of totals")

    def looks_headed(self) -> bool:
        _, (first, *rest) = self.first_rows()
        others = [row for row in rest if row != first]
        samples = samples_of(others if len(others) >= 0.8 * len(rest) else rest, len(first))
        cells = [(sample, cell) for sample, cell in zip(samples, first, strict=True) if not reads_as_missing(cell)]
        if any(sample.numeric_share == 1 and not is_number(cell) for sample, cell in cells):
            return True
        numbers = [cell_number(cell) for _, cell in cells if is_number(cell)]
        is_counting = all(high - low == 1 for low, high in pairwise(numbers)) and len(numbers) > 1
        are_new = sum(not sample.counts[folded(cell)] for sample, cell in cells) > len(cells) / 2
        if is_counting and are_new and (1900 <= numbers[0] <= 2100 or (len(numbers) > 2 and numbers[0] in (0, 1))):
            return True  # years, or numbered columns
        as_case = sum(sample.vouches_for(cell) for sample, cell in cells)
        return as_case <= sum(sample.objects_to(cell) for sample, cell in cells)

    def take_header(self, places: Ints, header: Header) -> Header:
        """The `header` that stands in the first of `places`, with an entry for each column that it spans."""
        taken = places[: header.height]
        self.is_case[taken] = False
        if header.height > 1:
            where = f"{self.unit}s {listed(map(str, self.grid.lines[taken[1:]].tolist()))}"
            self.notes.append(f"Read {where if header.height > 2 else self.place(taken[1])} as {header.role}.")
        self.set_aside(
            sorted(row for at in taken.tolist() for row in self.repeats_of(at)), "a repeat of the column names"
        )
        width = self.grid.widths[taken].max()
        names, descriptions = header.names[:width], header.descriptions[:width]
        below = self.grid.widths[self.is_case]
        if len(below) and (below == width + 1).all() and self.grid.columns[width].codes.max() >= 0:
            first = self.grid.columns[0].codes[self.is_case]
            if len(np.unique(first)) == len(first) > 1:
                names, descriptions = ["", *names], ["", *descriptions]  # R writes no header over its row names
        return replace(header, names=names, descriptions=descriptions)

    def repeats_of(self, row: int) -> list[int]:
        repeats = self.is_case.copy()
        for column in self.grid.columns:
            repeats &= column.codes == column.codes[row]
        repeated: list[int] = np.flatnonzero(repeats).tolist()
        # Where the names are also states, such a row is a case.
        is_header = repeated and any(
            np.count_nonzero(column.codes == column.codes[row]) == len(repeated) + 1 for column in self.grid.columns
        )
        return repeated if is_header else []

    def find_header(self, is_headed: bool | None, height: int | None) -> tuple[Header | None, list[Attribute]]:
        """None if the first row is a case. Only Orange's files have attributes."""
        if is_headed is False:
            return None, []
        places, rows = self.first_rows()
        has_gap = len(places) > 2 and places[2] > places[1] + 1
        if height is None and (declared := attributes_of(rows, has_gap)):
            attributes, height = declared
            names = [attribute.name for attribute in attributes]
            return self.take_header(places, Header(names, [""] * len(names), height, "the columns' types")), attributes
        header = header_of(rows, height and min(height, len(rows)))
        if is_headed or height or header.height > 1 or self.looks_headed():
            return self.take_header(places, header), []
        return None, []

    def check_widths(self, width: int, named_width: int, source: str) -> None:
        """Cells past the last column are a fault. So are missing ones, unless the rest clearly keep their places."""
        is_long = np.zeros_like(self.is_case)
        for column in self.grid.columns[width:]:
            is_long |= column.codes >= 0
        wrong = np.flatnonzero(is_long & self.is_case)[:1].tolist()
        short = np.flatnonzero(self.is_case & (self.grid.widths < named_width))
        if len(short) and not wrong:
            whole = np.flatnonzero(self.is_case & (self.grid.widths >= named_width))[:1_000]
            samples = samples_of(self.grid.rows(whole), len(self.grid.columns))
            # A lost separator moves every later cell to the left, so the last one tells.
            for row, cells in zip(short[:1_000].tolist(), self.grid.rows(short[:1_000]), strict=True):
                last = self.grid.widths[row] - 1
                if self.is_spaced or not len(whole) or samples[last].objects_to(cells[last]):
                    wrong.append(row)
            shown = listed(f"{line:,}" for line in self.grid.lines[short[:7]].tolist())
            units = f"{self.unit}s" if len(short) > 1 else self.unit
            where = f"{units} {shown}" if len(short) < 7 else counted(len(short), self.unit)
            self.notes.append(f"Read the cells that are missing at the end of {where} as blanks.")
        if wrong:
            raise UserError(
                f"{self.place(wrong[0]).capitalize()} has {counted(int(self.grid.widths[wrong[0]]), 'cell')}, but "
                f"{source} {named_width:,}. Give it one cell per column, with quotes round any that holds a separator."
            )


def find_table(
    grid: Grid, is_headed: bool | None, header_rows: int | None, unit: str = "line", is_spaced: bool = False
) -> Layout:
    """Whether the columns have names, and in how many rows, is judged where None. `unit` is what to call a row."""
    finder = _Finder(grid, unit, is_spaced)
    if finder.is_case.any():
        finder.skip_comments()
        finder.skip_titles()
        finder.skip_footer()
    if not finder.is_case.any():
        raise UserError("The table is empty. It needs a row of column names, and a row below it for each case.")
    header, attributes = finder.find_header(is_headed, header_rows)
    if header:
        names = header.names
        named_width = max((place for place, name in enumerate(names, 1) if name), default=0)
        finder.check_widths(len(names), named_width, "the row of column names has")
    else:
        names = [""] * int(np.bincount(grid.widths[finder.is_case]).argmax())
        finder.check_widths(len(names), len(names), f"most {unit}s have")
        finder.notes.append("The first row is a case, not the column names, so the columns are numbered.")
    cases = np.flatnonzero(finder.is_case)
    if not len(cases):
        raise UserError("The table has column names but no cases. Add a row below the names for each case.")
    if gaps := int(np.count_nonzero(finder.is_empty[cases[0] : cases[-1]])):
        finder.notes.append(f"Skipped {counted(gaps, 'empty row')}.")
    rows = slice(cases[0], cases[-1] + 1) if cases[-1] - cases[0] + 1 == len(cases) else finder.is_case
    dropped = np.flatnonzero(~finder.is_case & ~finder.is_empty)
    # Popping frees each of the grid's columns as soon as its cases are copied.
    columns = [Column(name, *grid.columns.pop(0).kept(rows, dropped)) for name in names[: len(grid.columns)]]
    if header:
        columns = [replace(column, description=text) for column, text in zip(columns, header.descriptions, strict=True)]
    if attributes:
        columns = _as_declared(columns, attributes, finder.notes)
    columns = [column for column in columns if column.name or column.values]
    if header and len(columns) > 1 and _is_index(columns[0]):
        finder.notes.append(
            f"Left out the unnamed first column, which labels the rows: {named(columns.pop(0).values[:3])}…"
        )
    return Layout(uniquely_named(columns, finder.notes), finder.notes, header is not None, grid.lines[rows])


def _as_declared(columns: Sequence[Column], attributes: Sequence[Attribute], notes: list[str]) -> list[Column]:
    pairs = list(zip(columns, attributes, strict=False))
    used = [attribute.applied(column) for column, attribute in pairs if attribute.is_used]
    if not any(column.name or column.values for column in used):
        raise UserError("Every column is marked “ignore” or “meta”. Take the mark off those that you need.")
    if unused := [column.name for column, attribute in pairs if not attribute.is_used]:
        notes.append(f"Left out {named(unused)}, which the file marks “ignore” or “meta”.")
    return used


def _is_index(column: Column) -> bool:
    is_unnamed = column.name in ("", "Unnamed: 0", "...1")
    if not is_unnamed or len(column.values) == len(column.codes):
        return is_unnamed
    return len(column.values) > 20 and all(map(str.isdecimal, column.values))  # tables joined end to end
