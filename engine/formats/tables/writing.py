"""Write tables that open correctly in Excel, and in which no cell becomes a formula."""

import csv
import io
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

from engine.core.errors import TooLarge
from engine.core.numerals import number_text
from engine.core.phrases import unused_name

Columns = Mapping[str, Collection[Any]]  # cells are text, numbers, or None or NaN for a blank

WORKBOOK_ROWS = 1_048_575  # Excel's limit, less the header
WORKBOOK_COLUMNS = 16_384

# Text that already has apostrophes in front gets one more, so that taking one off always gives it back.
_FORMULA = re.compile(r"'*(?:[ \t\r\n]*[=+\-@]|[\t\r])")
GUARDED_FORMULA = f"^'({_FORMULA.pattern})"
_PLAIN_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def columns_of(heads: Sequence[str], rows: Iterable[Sequence[Any]]) -> Columns:
    """A table that is given row by row. Heads that repeat are numbered."""
    columns: dict[str, list[Any]] = {}
    for head in heads:
        columns[unused_name(head, columns)] = []
    for row in rows:
        for cells, cell in zip(columns.values(), row, strict=True):
            cells.append(cell)
    return columns


def file_stem(name: str, fallback: str = "table") -> str:
    """`name` without what a file's name cannot hold."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]+', " ", name).strip(" .")[:80] or fallback


def csv_bytes(columns: Columns) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [guarded(cell) if isinstance(cell, str) else number_text(cell) for cell in row] for row in _rows(columns)
    )
    return file.getvalue().encode("utf-8-sig")


def fits_workbook(columns: Columns) -> bool:
    return len(columns) <= WORKBOOK_COLUMNS and all(len(cells) <= WORKBOOK_ROWS for cells in columns.values())


def workbook_bytes(columns: Columns) -> bytes:
    import xlsxwriter  # noqa: PLC0415 - only downloads need it

    if not fits_workbook(columns):
        raise TooLarge(f"A workbook holds {WORKBOOK_ROWS:,} rows and {WORKBOOK_COLUMNS:,} columns. Download a CSV.")
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for place, name in enumerate(columns):
            sheet.set_column(place, place, min(max(len(name) + 2, 12), 40))
        for row, cells in enumerate(_rows(columns)):
            for place, cell in enumerate(cells):
                if not isinstance(cell, str):
                    sheet.write_number(row, place, cell)
                elif cell:
                    sheet.write_string(row, place, cell, None if row else bold)
    return file.getvalue()


def _rows(columns: Columns) -> Iterator[list[str | float]]:
    yield list(columns)
    for row in zip(*columns.values(), strict=True):
        yield list(map(_cell, row))


def _cell(value: object) -> str | float:
    if isinstance(value, str | bool) or not isinstance(value, Real):
        return "" if value is None else str(value)
    number = float(value)
    return number if math.isfinite(number) else "" if math.isnan(number) else str(number)
