"""Look inside an .xlsx or .ods before it is loaded.

A sheet is loaded as a full rectangle, with a copy of each repeated text, so a small file could exhaust the memory.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import reduce
from typing import IO

import numpy as np
from defusedxml.ElementTree import DefusedXMLParser

from engine.core import limits
from engine.core.arrays import Ints
from engine.core.errors import TooLarge
from engine.core.phrases import quoted
from engine.formats.tables.grid import check_size

Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of the first cell and of the last, from 0

_MOST_UNPACKING = 4  # times the limit on a file
_FILLED_CELL = rb'<(?:\w+:)?c r="([A-Z]{1,3})%s"[^>/]*>'
_SHARED_TEXT = re.compile(rb' t="s"[^>]*+>\s*+<(?:\w+:)?v>(\d{1,9})<')
_ORDINARY_TEXT = 200  # bytes of XML; the limit on cells is enough to bound shorter texts
_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_SHEET, _ROW, _SPACES = f"{_TABLE}table", f"{_TABLE}table-row", f"{_TEXT}s"
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_VALUES = frozenset(f"{_OFFICE}{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-"))


def survey(content: bytes, file_name: str) -> dict[str, list[Merge]]:
    """Refuse a workbook that is too large. Gives an .ods's merged cells by sheet, which its loader does not."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _check_unpacked(file_name, sum(member.file_size for member in archive.infolist()))
        names = archive.namelist()
        if "content.xml" in names:
            with archive.open("content.xml") as member:
                return _OdsSurvey(file_name).of(member)
        shared = b"".join(archive.read(name) for name in names if name.lower().endswith("sharedstrings.xml"))
        lengths = np.diff([*(found.start() for found in re.finditer(rb"<(?:\w+:)?si[ />]", shared)), len(shared)])
        for name in names:
            if re.search(r"worksheets/[^/]+\.xml$", name):
                with archive.open(name) as member:
                    _check_sheet(member, lengths, file_name)
    return {}


def _check_unpacked(file_name: str, size: int) -> None:
    if size > (limit := _MOST_UNPACKING * limits.DATA_FILE_BYTES):
        raise TooLarge(
            f"{quoted(file_name)} unpacks to more than the limit of {limit / 1e6:,.0f} MB. Save the sheet as CSV."
        )


def pieces(member: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: member.read(4_000_000), b"")


def _check_sheet(sheet_xml: IO[bytes], shared_lengths: Ints, file_name: str) -> None:
    columns, copied, tail = 0, 0, b""
    for piece in pieces(sheet_xml):
        text, tail = tail + piece, piece[-200:]
        for letters in set(re.findall(_FILLED_CELL % rb"\d+", text)):
            columns = max(columns, reduce(lambda number, letter: 26 * number + letter - ord("@"), letters, 0))
        if last := re.match(rb"(?s).*" + _FILLED_CELL % rb"(\d{1,9})", text):
            check_size(int(last[2]), columns)
        if shared_lengths.max(initial=0) > _ORDINARY_TEXT:
            copied += int(shared_lengths.take(list(map(int, _SHARED_TEXT.findall(piece))), mode="clip").sum())
            _check_unpacked(file_name, copied)


class _OdsSurvey:
    """Follows rows and cells, each of which may say that it repeats. Empty ones often do so to the sheet's edge."""

    def __init__(self, file_name: str) -> None:
        self._file_name, self._sheet = file_name, ""
        self._merges: dict[str, list[Merge]] = {}
        self._rows = self._columns = 0  # so far, to the end of the present row and cell
        self._row_repeats = self._repeats = 1  # of the present row, and of the present cell in all
        self._width = self._height = self._earlier_cells = self._letters = 0

    def of(self, xml: IO[bytes]) -> dict[str, list[Merge]]:
        parser = DefusedXMLParser()
        expat = parser.parser  # used directly, since no tree is wanted
        expat.ordered_attributes, expat.DefaultHandlerExpand, expat.EndElementHandler = False, None, None
        expat.StartElementHandler, expat.CharacterDataHandler = self._start, self._text
        for piece in pieces(xml):
            parser.feed(piece)
            _check_unpacked(self._file_name, self._letters)
        return self._merges

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _CELLS:
            self._cell(attributes)
        elif tag == _ROW:
            self._row_repeats = _count(attributes, "number-rows-repeated")
            self._rows, self._columns = self._rows + self._row_repeats, 0
        elif tag == _SPACES:
            self._letters += self._repeats * abs(int(attributes.get(f"{_TEXT}c", 1)))
        elif tag == _SHEET:
            self._sheet = attributes.get(f"{_TABLE}name", "")
            self._earlier_cells += self._width * self._height
            self._rows = self._width = self._height = 0
            check_size(self._earlier_cells, 1)  # all its sheets are loaded at once

    def _cell(self, attributes: dict[str, str]) -> None:
        first, repeats = self._columns, _count(attributes, "number-columns-repeated")
        self._columns += repeats
        self._repeats = repeats * self._row_repeats
        if f"{_OFFICE}value-type" not in attributes and _VALUES.isdisjoint(attributes):
            return
        self._text(attributes.get(f"{_OFFICE}string-value", ""))
        if self._rows > self._height or self._columns > self._width:
            self._width, self._height = max(self._width, self._columns), self._rows
            check_size(self._height + self._earlier_cells // self._width, self._width)
        if (down := _count(attributes, "number-rows-spanned")) > 1:
            row, across = self._rows - 1, _count(attributes, "number-columns-spanned")
            self._merges.setdefault(self._sheet, []).extend(
                ((row, column), (row + down - 1, column + across - 1)) for column in range(first, self._columns)
            )

    def _text(self, text: str) -> None:
        self._letters += self._repeats * len(text)


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(_TABLE + name, 1)), 1)
