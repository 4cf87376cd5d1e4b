"""Read a table of cases: delimited text, a workbook, or a file of SPSS, Stata, Weka, Orange or Netica."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING, BinaryIO, Literal

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.core.phrases import named, quoted
from engine.core.typed_numbers import DecimalMark
from engine.data.dataset import Dataset
from engine.data.row_weights import weighted_as_told
from engine.formats.source import PathLike, check_length, length_of, opened
from engine.formats.tables.dialect import NO_SEPARATOR, SPACES

if TYPE_CHECKING:
    from engine.formats.tables.reader import Read
    from engine.formats.tables.workbooks import Sheet

Separator = Literal["comma", "semicolon", "tab", "bar", "spaces", "none"]

_MOST_FORM_CELLS = 2_000_000

SEPARATORS: dict[Separator, str] = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "spaces": SPACES,
    "none": NO_SEPARATOR,
}


@dataclass(frozen=True)
class ReadOptions:
    """What the user says of a file; None leaves it to the reader. Browsers store this, so fields keep their names."""

    sheet: str | None = None
    header: bool | None = None  # whether the first row names the columns
    separator: Separator | None = None
    decimal_mark: DecimalMark | None = None  # for numbers such as 1,234, which could be read with either
    encoding: str | None = None  # of text, by a name that Python knows
    day_first: bool | None = None  # for dates such as 01/02/2025
    header_rows: int | None = None  # the column names, with any rows of descriptions under them


@dataclass(frozen=True)
class SheetCells:
    """A sheet as it stands, with nothing taken for a heading or a case."""

    name: str
    rows: dict[int, list[str]]  # by their numbers, from 1. All have the same length, and begin with column A
    uncalculated: dict[int, str]  # by row: a cell whose formula has no result


def read_table(
    path: PathLike,
    *,
    sheet: str | None = None,
    header: bool | None = None,
    header_rows: int | None = None,
    separator: Separator | None = None,
    decimal_mark: DecimalMark | None = None,
    encoding: str | None = None,
    day_first: bool | None = None,
    counts: str | bool | None = None,
    weights: str | bool | None = None,
) -> Dataset:
    """The cases in a file. Its `notes` say what the reader decided; the keywords overrule it."""
    options = ReadOptions(sheet, header, separator, decimal_mark, encoding, day_first, header_rows)
    with opened(path) as file:
        return weighted_as_told(_examined(file, PurePath(path).name, options).data, counts, weights)


def load_table(content: bytes, file_name: str, options: ReadOptions | None = None) -> Dataset:
    return examine(content, file_name, options or ReadOptions()).data


def examine(content: bytes, file_name: str, options: ReadOptions) -> "Read":
    """The table, and how the file was understood."""
    return _examined(io.BytesIO(content), file_name, options)


def _examined(file: BinaryIO, file_name: str, options: ReadOptions) -> "Read":
    from engine.formats.tables import reader  # noqa: PLC0415 - pyarrow is slow to import

    check_length(file_name, length_of(file), limits.DATA_FILE_BYTES)
    for given, allowed in ((options.separator, SEPARATORS), (options.decimal_mark, ".,")):
        if given is not None and given not in list(allowed):
            raise UserError(f"{quoted(str(given))} is not one of the choices. Use {named(allowed, joiner='or')}.")
    separator = options.separator and SEPARATORS[options.separator]
    if options.header_rows is not None and not (isinstance(options.header_rows, int) and options.header_rows > 0):
        raise UserError("header_rows is how many rows the column names take. Give 1 or more, or header=False.")
    read = reader.read(file, file_name, options, separator)
    columns = read.data.columns
    if options.day_first is not None:
        columns = tuple(replace(column, day_first=options.day_first) for column in columns)
    return replace(read, data=replace(read.data, columns=columns, name=file_name))


def sheet_names(content: bytes, file_name: str) -> list[str]:
    """A workbook's sheets; none for any other file."""
    from engine.formats.tables import reader  # noqa: PLC0415

    return reader.sheet_names(content, file_name)


def sheet_cells(content: bytes, file_name: str) -> Iterator[SheetCells]:
    """For a form, which is small. Delimited text makes one sheet."""
    sheets: Iterator[Sheet] = import_module("engine.formats.tables.reader").sheets(content, file_name)
    for sheet in sheets:
        if (cells := len(sheet.grid.lines) * (sheet.left + len(sheet.grid.columns))) > _MOST_FORM_CELLS:
            raise TooLarge(f"{quoted(file_name)} spans {cells:,} cells, far more than a form. Choose another file.")
        texts = zip(*(column.texts(slice(None)) for column in sheet.grid.columns), strict=True)
        rows = ([*[""] * sheet.left, *map(str.strip, row)] for row in texts)
        yield SheetCells(sheet.name, dict(zip(sheet.grid.lines.tolist(), rows, strict=False)), sheet.uncalculated)
