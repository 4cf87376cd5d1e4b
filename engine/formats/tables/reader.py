"""Choose the reader by what a file holds, whatever its name, and settle decimal marks and row weights."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, BinaryIO, TextIO

import numpy as np

from engine.core.cell_numbers import cell_number, evident_mark
from engine.core.errors import UserError
from engine.core.numerals import number_text
from engine.core.phrases import named, quoted
from engine.core.typed_numbers import DecimalMark
from engine.data.dataset import Column, Dataset
from engine.data.row_weights import weighted_as_named
from engine.formats.source import as_text, known_encoding, length_of
from engine.formats.tables import arff, delimited, labelled, netica, workbooks
from engine.formats.tables.dialect import SPACES
from engine.formats.tables.layout import Layout, find_table
from engine.formats.tables.spelling import spellings

if TYPE_CHECKING:
    from engine.formats.tables.files import ReadOptions

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_TABLES = {
    rb"\x1f\x8b|BZh9|7z\xbc\xaf|Rar!|\xfd7zXZ": "is compressed. Unpack it first",
    rb"%PDF|\x89PNG|\xff\xd8\xff|PAR1|SQLite format": "is not a table that can be read here. Save it as CSV",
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
    spellings: Mapping[str, str] = field(default_factory=dict)  # some words by encoding, from the one in use


def sheet_names(content: bytes, file_name: str) -> list[str]:
    return workbooks.sheet_names(content, file_name) if content.startswith(_WORKBOOK_SIGNATURES) else []


def sheets(content: bytes, file_name: str) -> Iterator[workbooks.Sheet]:
    """Each of a workbook's, or the one that delimited text makes."""
    _check_kind(content[:2_000], file_name)
    if content.startswith(_WORKBOOK_SIGNATURES):
        yield from (workbooks.read_sheet(content, file_name, name) for name in sheet_names(content, file_name))
    else:
        grid, _, _ = delimited.read_grid(as_text(io.BytesIO(content), file_name), len(content), file_name, None)
        yield workbooks.Sheet(grid, "", [], {}, 0)


def _check_kind(head: bytes, file_name: str) -> None:
    for signature, complaint in _NOT_TABLES.items():
        if re.match(signature, head):
            raise UserError(f"{quoted(file_name)} {complaint}.")


def read(file: BinaryIO, file_name: str, options: "ReadOptions", separator: str | None) -> Read:
    head, length = file.read(2_000), length_of(file)
    _check_kind(head, file_name)
    if head.startswith(_WORKBOOK_SIGNATURES):
        return _from_workbook(file.read(), file_name, options)
    encoding = None if options.encoding is None else known_encoding(options.encoding)
    if labelled.is_labelled(head):
        return _from_declared(labelled.read_labelled(file.read(), file_name, encoding))
    text = as_text(file, file_name, encoding)
    if arff.is_arff(text):
        found = _from_declared(arff.read_arff(text))
    else:
        is_netica = netica.is_case_file(head, file_name)
        found = _from_text(
            netica.without_comments(text) if is_netica else text, length, file_name, options, separator, is_netica
        )
    choices = spellings(file, text.encoding)
    if len(choices) > 1 and encoding is None:
        note = f"The text is not UTF-8, so its spelling is a guess ({text.encoding}): {quoted(choices[text.encoding])}."
        found = replace(found, data=replace(found.data, notes=(*found.data.notes, note)))
    return replace(found, spellings=choices)


def _from_workbook(content: bytes, file_name: str, options: "ReadOptions") -> Read:
    sheet = workbooks.read_sheet(content, file_name, options.sheet)
    try:
        layout = find_table(sheet.grid, options.header, options.header_rows, "row")
    except UserError:
        sheet.check_formulas(file_name)
        raise
    sheet.check_formulas(file_name, layout.lines)
    is_guessed = len(sheet.names) > 1 and options.sheet is None
    notes = [f"Read the sheet {quoted(sheet.name)}, of {named(sheet.names)}."] if is_guessed else []
    return Read(_dataset(layout, notes, options.decimal_mark, None, "row"), layout.has_header, sheet.name, sheet.names)


def _from_text(
    text: TextIO, length: int, file_name: str, options: "ReadOptions", separator: str | None, is_netica: bool
) -> Read:
    grid, separator, notes = delimited.read_grid(text, length, "cases.cas" if is_netica else file_name, separator)
    layout = find_table(grid, options.header, options.header_rows, is_spaced=separator == SPACES)
    if is_netica and len(layout.columns) > 1 and layout.columns[0].name.lower() == "idnum":
        notes.append(f"Left out {quoted(layout.columns.pop(0).name)}, which numbers the cases.")
    return Read(_dataset(layout, notes, options.decimal_mark, separator, "line"), layout.has_header)


def _from_declared(data: Dataset) -> Read:
    return Read(weighted_as_named(data))


def _dataset(layout: Layout, notes: list[str], mark: DecimalMark | None, separator: str | None, unit: str) -> Dataset:
    notes = [*notes, *layout.notes]
    mark = mark or _decimal_mark(layout.columns, separator, notes)
    columns = tuple(replace(column, decimal_mark=mark) for column in layout.columns)
    data = Dataset(columns, np.ones(len(layout.lines)), notes=tuple(notes))
    return weighted_as_named(data, lambda row: f"{unit} {layout.lines[row]:,}")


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
