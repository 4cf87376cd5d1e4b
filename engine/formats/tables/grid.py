"""Every cell of a file, coded compactly, before anything is known of titles and column names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.core import limits
from engine.core.arrays import Bools, Ints
from engine.core.errors import TooLarge
from engine.core.packed_texts import as_values, text_bounds
from engine.data.dataset import MISSING, looked_up
from engine.formats.tables.kernels import code_texts

_ROWS_BESIDE_THE_CASES = 50  # titles and the header do not count towards the limit
_BATCH_CELLS = 500_000
_NO_TEXT = pa.scalar("")

pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own holds on to a third more than a long table needs


def check_size(rows: int, columns: int) -> None:
    if columns > limits.DATA_COLUMNS:
        raise TooLarge(f"The table has {columns:,} columns; the limit is {limits.DATA_COLUMNS:,}. Remove some.")
    if (rows - _ROWS_BESIDE_THE_CASES) * columns > limits.DATA_CELLS:
        raise TooLarge(
            f"The table spans {rows:,} rows or more by {columns:,} columns; the limit is {limits.DATA_CELLS:,} cells. "
            "Remove some rows or columns, and any stray cell far from the rest."
        )


@dataclass(frozen=True)
class Cells:
    """A column, or a stretch of one."""

    values: Any  # an Arrow array of the distinct texts
    codes: Ints  # per row: a place in `values`, or MISSING

    @classmethod
    def narrowed(cls, values: Any, codes: Ints) -> "Cells":
        return cls(values, codes.astype(np.min_scalar_type(-max(len(values), 1))))

    @classmethod
    def of(cls, texts: Any) -> "Cells":
        """From an Arrow array."""
        if len(texts) < _BATCH_CELLS:
            coded = texts.dictionary_encode()
            return cls.narrowed(coded.dictionary, np.asarray(coded.indices))
        bounds = text_bounds(texts)
        ((codes, firsts),) = code_texts(texts.buffers()[2], bounds[:-1], bounds[1:])
        return cls.narrowed(texts if len(firsts) == len(texts) else texts.take(firsts), codes)

    def texts(self, rows: Ints | slice) -> list[str]:
        codes = self.codes[rows]
        found: list[str] = self.values.take(pa.array(codes, mask=codes < 0)).fill_null("").to_pylist()
        return found

    def starting_with(self, signs: str) -> list[int]:
        """The codes of the values whose first character, spaces aside, is one of `signs`."""
        found: list[int] = pc.indices_nonzero(pc.match_substring_regex(self.values, rf"^\s*[{signs}]")).to_pylist()
        return found

    def kept(self, rows: Bools | slice, dropped: Ints) -> tuple[Sequence[str], Ints]:
        """The values and codes of `rows`, less the values that only the `dropped` rows held."""
        codes, is_held = self.codes[rows], np.ones(len(self.values), dtype=np.bool_)
        doubtful = np.setdiff1d(self.codes[dropped], [MISSING])
        is_held[doubtful] = (
            np.isin(doubtful, codes) if len(doubtful) > 8 else [code in codes for code in doubtful.tolist()]
        )
        places = np.append(np.cumsum(is_held) - 1, MISSING).astype(codes.dtype)
        codes = looked_up(places, codes).copy()
        values = _only(self.values, is_held)
        codes.flags.writeable = False
        _release(len(codes))
        return as_values(values), codes


def _only(texts: Any, is_wanted: Bools) -> Any:
    if is_wanted[1:].all():  # as when a column loses just its name; a slice spares a copy
        return texts if is_wanted.all() else texts[1:]
    return texts.filter(is_wanted)


def _release(rows: int) -> None:
    """After work on a long column, hand back the memory that the allocator would keep for later."""
    if rows > _BATCH_CELLS // 10:
        pa.default_memory_pool().release_unused()


class _GrowingColumn:
    """Stretches of a column in one buffer each. Thousands of small arrays would leave holes that nothing can reuse."""

    def __init__(self) -> None:
        self._text, self._codes = bytearray(), bytearray()
        self._lengths: list[Ints] = []  # per stretch, of each of its values
        self._kinds: list[tuple[np.dtype[Any], int]] = []  # per stretch, the type and number of its codes

    def add(self, cells: Cells) -> None:
        bounds = text_bounds(cells.values)
        self._text += memoryview(cells.values.buffers()[2])[bounds[0] : bounds[-1]]
        self._codes += cells.codes.data
        lengths = bounds[1:] - bounds[:-1]
        self._lengths.append(lengths.astype(np.min_scalar_type(lengths.max())))
        self._kinds.append((cells.codes.dtype, len(cells.codes)))

    def add_blanks(self, rows: int) -> None:
        if rows:
            self.add(Cells(pa.array([""]), np.zeros(rows, np.int8)))

    def joined(self) -> Cells:
        """With MISSING for cells that hold nothing but spaces."""
        bounds = np.concatenate([[0], *self._lengths], dtype=np.int32).cumsum(dtype=np.int32)
        distinct = Cells.of(pa.StringArray.from_buffers(len(bounds) - 1, *map(pa.py_buffer, (bounds, self._text))))
        is_blank = np.asarray(pc.or_(pc.utf8_is_space(distinct.values), pc.equal(distinct.values, _NO_TEXT)))
        places = distinct.codes
        if is_blank.any():
            places = np.where(is_blank, MISSING, np.cumsum(~is_blank) - 1).astype(places.dtype)[places]
        codes, first, offset = [], 0, 0
        for lengths, (kind, rows) in zip(self._lengths, self._kinds, strict=True):
            codes.append(looked_up(places[first:], np.frombuffer(self._codes, kind, rows, offset)))
            first, offset = first + len(lengths), offset + rows * kind.itemsize
        return Cells(_only(distinct.values, ~is_blank), np.concatenate(codes))


@dataclass
class Block:
    """Rows that follow one another in the file."""

    columns: list[Cells]
    lines: Ints  # per row: where it starts in the file, from 1
    widths: Ints  # per row: how many cells were written, empty or not


@dataclass(frozen=True)
class Grid:
    columns: list[Cells]
    lines: Ints
    widths: Ints

    @classmethod
    def of(cls, blocks: Iterable[Block]) -> "Grid":
        growing: list[_GrowingColumn] = []
        lines: list[Ints] = [np.zeros(0, np.int32)]
        widths = lines.copy()
        rows = written = 0
        for block in blocks:
            width, count = max(len(growing), len(block.columns)), len(block.lines)
            written += int(np.count_nonzero(block.widths))
            check_size(max(written, (rows + count) // 3), width)  # a file may be double-spaced
            while len(growing) < width:
                growing.append(_GrowingColumn())
                growing[-1].add_blanks(rows)
            for column, cells in zip_longest(growing, block.columns):
                column.add(cells) if cells else column.add_blanks(count)
            rows += count
            if len(lines) % 32 == 0:
                _release(rows)
            lines.append(block.lines)
            widths.append(block.widths)
        columns = []
        while growing:  # popping frees each as soon as it is joined
            _release(rows)
            columns.append(growing.pop(0).joined())
        return cls(columns, np.concatenate(lines), np.concatenate(widths))

    def rows(self, places: Ints) -> list[tuple[str, ...]]:
        return list(zip(*(column.texts(places) for column in self.columns), strict=True))


def blocks_of(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Block]:
    """From each row's line number and cells."""
    batch: list[Sequence[str]] = []
    lines: list[int] = []
    width = 1
    for line, cells in rows:
        if len(cells) > width:
            width = len(cells)
            check_size(len(batch), width)
        batch.append(cells)
        lines.append(line)
        if len(batch) * width >= _BATCH_CELLS and len(batch) >= 200:
            yield _block(batch, lines)
            batch, lines = [], []
    if batch:
        yield _block(batch, lines)


def _block(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> Block:
    columns = [Cells.of(pa.array(texts, pa.string())) for texts in zip_longest(*rows, fillvalue="")]
    return Block(columns, np.array(lines, np.int32), np.array(list(map(len, rows)), np.int32))
