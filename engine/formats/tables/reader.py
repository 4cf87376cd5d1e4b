"""Choose the reader by what a file holds, whatever its name, and settle decimal marks and row weights."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO

import numpy as np

from engine.core.arrays import Ints
from engine.core.errors import UserError
from engine.core.numerals import number_text
from engine.core.phrases import folded, named, quoted
from engine.core.typed_numbers import DecimalMark
from engine.data.cell_numbers import cell_number, evident_mark
from engine.data.dataset import MISSING, Column, CountFault, Dataset, count_note, reads_as_missing
from engine.formats.source import as_text, length_of
from engine.formats.tables import arff, delimited, workbooks
from engine.formats.tables.dialect import SPACES
from engine.formats.tables.layout import Layout, find_table

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_COUNT_NAMES = ("numcases", "count", "freq")
_MOST_CASES_PER_ROW = 1e15
_NOT_TABLES = {
    rb"\x1f\x8b|BZh9|7z\xbc\xaf|Rar!|\xfd7zXZ": "is compressed. Unpack it first",
    rb"%PDF|\x89PNG|\xff\xd8\xff|PAR1|\$FL2|SQLite format": "is not a table that can be read here. Save it as CSV",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "is a web page or XML. Save the table as .xlsx or CSV",
    rb'\s*(\[\s*)?\{\s*"|\s*+(//.*+\s*+)*+(network|bnet|net)\b[^\n,;\t]*\s*\{': (
        "holds a network or other structured text, not rows of cases. Open a network from the Network page's File menu"
    ),
}


@dataclass(frozen=True)
class Read:
    """A table, and how the file was understood."""

    data: Dataset
    has_header: bool | None = None  # None where the format leaves no choice
    sheet: str | None = None
    sheets: Sequence[str] = ()


def sheet_names(content: bytes, file_name: str) -> list[str]:
    return workbooks.sheet_names(content, file_name) if content.startswith(_WORKBOOK_SIGNATURES) else []


def read(
    file: BinaryIO,
    file_name: str,
    sheet: str | None,
    header: bool | None,
    separator: str | None,
    decimal_mark: DecimalMark | None,
    encoding: str | None,
) -> Read:
    head, length = file.read(2_000), length_of(file)
    for signature, complaint in _NOT_TABLES.items():
        if re.match(signature, head):
            raise UserError(f"{quoted(file_name)} {complaint}.")
    if head.startswith(_WORKBOOK_SIGNATURES):
        grid, chosen, sheets = workbooks.read_sheet(file.read(), file_name, sheet)
        layout = find_table(grid, header, "row")
        is_guessed = len(sheets) > 1 and sheet is None
        notes = [f"Read the sheet {quoted(chosen)}, of {named(sheets)}."] if is_guessed else []
        return Read(_dataset(layout, notes, decimal_mark, None, "row"), layout.has_header, chosen, sheets)
    text = as_text(file, file_name, encoding)
    if arff.is_arff(text):
        data = arff.read_arff(text)
        is_weighted = (data.weights != 1).any()
        return Read(data if is_weighted else _weighted(data, np.arange(1, data.row_count + 1), "data row"))
    grid, separator, notes = delimited.read_grid(text, length, file_name, separator)
    layout = find_table(grid, header, is_spaced=separator == SPACES)
    if file_name.lower().endswith(".cas") and len(layout.columns) > 1 and layout.columns[0].name.lower() == "idnum":
        notes.append(f"Left out {quoted(layout.columns.pop(0).name)}, which numbers the cases.")
    return Read(_dataset(layout, notes, decimal_mark, separator, "line"), layout.has_header)


def _dataset(layout: Layout, notes: list[str], mark: DecimalMark | None, separator: str | None, unit: str) -> Dataset:
    notes = [*notes, *layout.notes]
    mark = mark or _decimal_mark(layout.columns, separator, notes)
    columns = tuple(replace(column, decimal_mark=mark) for column in layout.columns)
    return _weighted(Dataset(columns, np.ones(len(layout.lines)), notes=tuple(notes)), layout.lines, unit)


def _decimal_mark(columns: Sequence[Column], separator: str | None, notes: list[str]) -> DecimalMark:
    """The mark for columns that give no sign of their own: that of the others, or else what goes with the separator."""
    samples = [column.values[:200] for column in columns]
    marks = list(map(evident_mark, samples))
    unclear = [
        (column, value)
        for column, values, own in zip(columns, samples, marks, strict=True)
        for value in values
        if own is None and re.fullmatch(r"\s*-?[1-9]\d{0,2}[.,]\d{3}\s*", value)
    ]
    has_commas = any("," in value for _, value in unclear)
    mark: DecimalMark = "."
    if marks.count(",") > marks.count(".") or (separator == ";" and has_commas and "." not in marks):
        # A workbook, which has no separator, gives its true numbers with a point.
        mark = "," if separator is not None and (separator != "," or has_commas) else "."
    if telling := [(column, value) for column, value in unclear if separator != "," or "," in (mark, *marks, *value)]:
        column, value = telling[0]
        number = cell_number(value, evident_mark(column.values) or mark)
        notes.append(f"In {quoted(column.name)}, read {quoted(value)} as {number_text(number)}.")
    return mark


def _weighted(data: Dataset, lines: Ints, unit: str) -> Dataset:
    """Make the count column into weights. One that holds words is an ordinary column."""
    by_name = {folded(column.name): column for column in reversed(data.columns)}
    counts = next((by_name[name] for name in _COUNT_NAMES if name in by_name), None)
    if counts is None or len(data.columns) == 1:
        return data
    words = [place for place, text in counts.texts.items() if not reads_as_missing(text)]
    if 2 * counts.row_counts[words].sum() > data.row_count - counts.blank_count:
        return replace(data, notes=(*data.notes, f"{quoted(counts.name)} holds words, so it does not count the rows."))
    numbers = counts.row_numbers()
    meaning = count_note(counts.name).removesuffix(".")
    if (wrong := np.flatnonzero(~((numbers >= 0) & (numbers <= _MOST_CASES_PER_ROW)))).size:
        code = counts.codes[wrong[0]]
        found = "nothing" if code == MISSING else quoted(counts.values[code])
        fault = f"{meaning}, but {unit} {lines[wrong[0]]:,} has {found} there. Type a number of 0 or more"
    elif not numbers.any():
        fault = f"{meaning}, but it is 0 in every row. Type the counts"
    else:
        others = tuple(column for column in data.columns if column is not counts)
        return Dataset(others, numbers, counts, (*data.notes, count_note(counts.name)))
    return replace(data, count_fault=CountFault(counts.name, f"{fault}, or rename the column."))
