"""From a sheet of an .xlsx, .xls or .ods workbook to a grid."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from engine.core.arrays import Ints
from engine.core.errors import UserError
from engine.core.phrases import folded, named, quoted
from engine.data.frames import cell_text
from engine.formats.tables.archives import Merge, survey
from engine.formats.tables.formulas import uncalculated
from engine.formats.tables.grid import Grid, blocks_of, check_size
from engine.formats.tables.sheet_choice import Outline, cases_among

_OUTLINE_CELLS = 20_000
_CLEARLY_CASES = 200_000  # cells; the sheets after one so large are not worth the wait
_MOST_SUMMARY_ROWS = 5
_HALF_A_SECOND = datetime.timedelta(seconds=0.5)
_LAST_SECOND = datetime.datetime.max.replace(microsecond=0)
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
    ValueError,
    SyntaxError,
    LookupError,
)


def sheet_names(content: bytes, file_name: str) -> list[str]:
    """The worksheets, with the hidden ones last."""
    return _names(_opened(content, file_name)[0])


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    name: str
    names: list[str]  # of all the sheets
    uncalculated: dict[int, str]  # by row: a cell whose formula has no result
    left: int  # empty columns before the grid's first

    def check_formulas(self, file_name: str, case_rows: Ints | None = None) -> None:
        """A few may lack results outside the cases, as in a row of totals."""
        rows = list(self.uncalculated)
        if case_rows is not None and len(rows) <= _MOST_SUMMARY_ROWS:
            rows = [row for row in rows if case_rows[0] <= row <= case_rows[-1]]
        if rows:
            raise UserError(
                f"{quoted(file_name)} has formulas that were never calculated, as in cell "
                f"{self.uncalculated[min(rows)]} of {quoted(self.name)}. Open it and save it in a spreadsheet program, "
                "such as Excel or LibreOffice."
            )


def read_sheet(content: bytes, file_name: str, name: str | None) -> Sheet:
    """The sheet `name`, or else the one that holds the cases."""
    book, merges = _opened(content, file_name)
    names = _names(book)
    wanted = [sheet for sheet in names if sheet == name] or [s for s in names if folded(s) == folded(name or s)]
    if not wanted:
        raise UserError(f"{quoted(file_name)} has no sheet {quoted(name or '')}. Use {named(names, joiner='or')}.")
    try:
        sheet = _with_cases(book, wanted)
        formulas = uncalculated(content, sheet.name) if content.startswith(b"PK") else {}
    except _DAMAGE:
        raise _damaged(file_name) from None
    check_size(sheet.height, sheet.width)
    grid = Grid.of(blocks_of(_rows(sheet, merges.get(sheet.name, []))))
    return Sheet(grid, sheet.name, names, formulas, sheet.start[1] if sheet.start else 0)


def _opened(content: bytes, file_name: str) -> tuple[CalamineWorkbook, dict[str, list[Merge]]]:
    """The workbook and, for an .ods, each sheet's merged cells."""
    try:
        merges = survey(content, file_name) if content.startswith(b"PK") else {}
        return CalamineWorkbook.from_filelike(io.BytesIO(content)), merges
    except PasswordError:
        raise UserError(f"{quoted(file_name)} needs a password. Save a copy without one.") from None
    except _DAMAGE:
        raise _damaged(file_name) from None


def _damaged(file_name: str) -> UserError:
    return UserError(
        f"{quoted(file_name)} is not a workbook, or is damaged or locked by a password. If it is an archive, "
        "unpack it. Otherwise save it again as .xlsx or CSV."
    )


def _names(book: CalamineWorkbook) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return [sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)]


def _with_cases(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """At most two sheets are in memory at a time."""
    visible = {sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible}
    outlines: list[Outline] = []
    for name in names:
        sheet = _loaded(book, name)
        top = islice(_rows(sheet, []), max(10, min(200, _OUTLINE_CELLS // max(sheet.width, 1))))
        outlines.append(Outline(name, name in visible, sheet.height, sheet.width, [cells for _, cells in top]))
        if outlines[-1].cells > _CLEARLY_CASES:
            break
    chosen = cases_among(outlines).name
    return sheet if chosen == sheet.name else _loaded(book, chosen)


def _loaded(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in .ods
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _rows(sheet: CalamineSheet, ods_merges: list[Merge]) -> Iterator[tuple[int, list[str]]]:
    if sheet.start is None:
        return
    top, left = sheet.start
    try:
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        merged = ods_merges
    repeats: dict[int, list[int]] = {}  # per row: the columns whose cell is merged with the one above
    for (first, column), (last, last_column) in merged:
        if column == last_column and 0 <= column - left < sheet.width:
            for row in range(first + 1, min(last + 1, top + sheet.height)):
                repeats.setdefault(row, []).append(column - left)
    above = [""] * sheet.width
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for row, values in enumerate(rows):
        if row >= top:
            cells = [value if type(value) is str else _text(value) for value in values[-sheet.width :]]
            for column in repeats.get(row, ()):
                cells[column] = cells[column] or above[column]
            yield row + 1, (above := cells)


def _text(value: object) -> str:
    """As a spreadsheet shows it when no format is set, but with every digit of a long whole number."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return f"{value + 0.0:.15g}" if abs(value) < 1e15 else cell_text(value)
    if isinstance(value, datetime.datetime):
        # It is stored as a fraction of a day, which can fall just short of the second.
        return cell_text((min(value, _LAST_SECOND) + _HALF_A_SECOND).replace(microsecond=0))
    return value.value if isinstance(value, CellError) else str(value)
