"""From a sheet of an .xlsx, .xls or .ods workbook to a grid."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence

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

from engine.core.errors import UserError
from engine.core.phrases import folded, named, quoted
from engine.formats.tables.archives import Merge, survey
from engine.formats.tables.grid import Grid, blocks_of, check_size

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


def read_sheet(content: bytes, file_name: str, name: str | None) -> tuple[Grid, str, list[str]]:
    """The cells of the sheet `name`, or else of the first that holds a table; which that is; and all the sheets."""
    book, merges = _opened(content, file_name)
    names = _names(book)
    wanted = [sheet for sheet in names if sheet == name] or [s for s in names if folded(s) == folded(name or s)]
    if not wanted:
        raise UserError(f"{quoted(file_name)} has no sheet {quoted(name or '')}. Use {named(names, joiner='or')}.")
    try:
        sheet = _first_table(book, wanted)
    except CalamineError:
        raise _damaged(file_name) from None
    check_size(sheet.height, sheet.width)
    return Grid.of(blocks_of(_rows(sheet, merges.get(sheet.name, [])))), sheet.name, names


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


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """A cover or a sheet of notes is narrow or short. Failing a better sheet, the largest."""
    small = []
    for name in names:
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        except MergedCellsNotSupported:  # in .ods
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.width > 1 and sheet.height > 5:
            return sheet
        small.append(sheet)
    return max(small, key=lambda sheet: (sheet.width > 1 and sheet.height > 1, sheet.width * sheet.height))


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
    """As a spreadsheet shows it when no format is set."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return f"{value + 0.0:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return value.value if isinstance(value, CellError) else str(value)
