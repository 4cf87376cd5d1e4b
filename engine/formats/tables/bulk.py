"""Read a long delimited text in parallel, cleaning only its distinct cells.

Arrow's CSV reader is slower at this, and `csv` far slower: see benchmarks/reading_tables.py. Nor can Arrow fill in
short rows, split at runs of spaces, or give the line on which a row starts. Short or oddly quoted text goes to `csv`.
"""

import io
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.core.arrays import Ints
from engine.formats.tables.dialect import SPACES, BadQuote, Dialect, Shape
from engine.formats.tables.grid import Block, Cells, blocks_of
from engine.formats.tables.kernels import cell_bounds, code_texts

_SLICE_BYTES = 2_000_000
_FEWEST_BYTES = 3_000_000  # below this, loading the compiled code takes longer than it saves
_WORKERS = min(os.cpu_count() or 1, 4)
_LINE_FEED = ord("\n")


def bulk_blocks(text: TextIO, length: int, shape: Shape) -> Iterator[Block]:
    """The rest of the rows of a file of `length` bytes. Only a few slices of it are in memory at a time."""
    dialect, line = shape.dialect, shape.first_line
    is_suited = length >= _FEWEST_BYTES and not dialect.has_backslashes and dialect.separator.isascii()
    slices = _slices(text, shape) if is_suited else iter(())
    waiting: deque[tuple[bytes, Future[Block | None]]] = deque()
    with ThreadPoolExecutor(_WORKERS) as pool:
        while True:
            for piece in islice(slices, _WORKERS + 1 - len(waiting)):
                waiting.append((piece, pool.submit(_read_slice, piece, shape)))
            if not waiting:
                break
            piece, reading = waiting[0]
            if block := reading.result():
                yield Block(block.columns, block.lines[:-1] + line, block.widths)
                line += int(block.lines[-1])
            else:
                try:
                    deque(dialect.rows(_lines(piece), line), maxlen=0)
                except BadQuote:
                    break  # a stray quote may have misplaced the slice's end, so read on from its start
                yield from blocks_of(dialect.rows(_lines(piece), line))
                line += piece.count(b"\n")
            waiting.popleft()
    yield from blocks_of(dialect.rows(chain(*(_lines(piece) for piece, _ in waiting), text), line))


def _lines(piece: bytes) -> io.StringIO:
    return io.StringIO(piece.decode())


def _slices(text: TextIO, shape: Shape) -> Iterator[bytes]:
    """Stretches of whole lines, in UTF-8, that end outside quotes if they can."""
    quote, length = ord(shape.dialect.quote or "\0"), max(_SLICE_BYTES, 4_000 * shape.width)
    while piece := (text.read(length) + text.readline()).encode():
        quotes = np.count_nonzero(np.frombuffer(piece, np.uint8) == quote) if quote in piece else 0
        more = bytearray()
        while quotes % 2 and len(more) < length and (line := text.readline().encode()):
            quotes += line.count(quote)
            more += line
        piece += more
        yield piece if piece.endswith(b"\n") else piece + b"\n"


def _read_slice(text: bytes, shape: Shape) -> Block | None:
    """Its `lines` count from 0, and end with the line after the last row. None leaves it to the `csv` module."""
    dialect, width, end = shape.dialect, shape.width, len(text)
    is_spaced = dialect.separator == SPACES
    text = (text.replace(b"\t", b" ") if is_spaced else text) + b"\n"  # an empty cell, with which to fill short rows
    bounds, rows = cell_bounds(text, ord(dialect.separator), ord(dialect.quote or "\0"))
    letters, rows = np.frombuffer(text, np.uint8), rows - 1
    if bounds[-1] != end + 1:
        return None
    row_starts = bounds[:-1:width]
    is_even = width > 1 and len(bounds) - 2 == rows * width and (letters[row_starts[1:] - 1] == _LINE_FEED).all()
    if is_even and not is_spaced:
        widths, coded = np.full(rows, width), code_texts(text, bounds[:-2], bounds[1:-1], width, gap=1)
        firsts = np.concatenate([firsts for _, firsts in coded])
    else:
        row_starts, widths, cells = _uneven_rows(letters, bounds, is_spaced)
        width = int(widths.max())
        if not 0 < rows * width <= 2 * end:
            return None  # nearly all would be filling
        places = np.full((rows, width), len(bounds) - 2, np.int32)
        places[np.arange(width) < widths[:, np.newaxis]] = cells
        coded = code_texts(text, bounds.take(places.ravel()), bounds[1:].take(places.ravel()), width, gap=1)
        firsts = places.take(np.concatenate([firsts for _, firsts in coded]))
    every = pa.Array.from_buffers(pa.binary(), len(bounds) - 1, [None, pa.py_buffer(bounds), pa.py_buffer(text)])
    values = _cleaned(every.take(firsts), text, dialect)
    if values is None:
        return None
    lines = np.arange(rows + 1)
    if pc.any(pc.match_substring(values, "\n")).as_py():
        if is_spaced or dialect.is_padded:
            return None
        lines = np.searchsorted(np.flatnonzero(letters == _LINE_FEED), row_starts)
    starts = np.cumsum([0, *(len(firsts) for _, firsts in coded)]).tolist()
    columns = [
        Cells.narrowed(pa.concat_arrays([values[low:high]]), codes)  # a copy, so that each can be freed alone
        for (codes, _), low, high in zip(coded, starts, starts[1:], strict=False)
    ]
    return Block(columns, lines.astype(np.int32), widths.astype(np.int32))


def _uneven_rows(letters: Any, bounds: Ints, is_spaced: bool) -> tuple[Ints, Ints, Ints]:
    """Where each row starts and the last ends; how many cells each has; and those cells, as places in `bounds`.

    An empty line has no cell, and nor has the gap between two separating spaces.
    """
    edges = np.append(0, np.flatnonzero(letters.take(bounds[1:-1] - 1) == _LINE_FEED) + 1)
    row_starts = bounds[edges]
    is_cell = np.diff(bounds[:-1]) > 1 if is_spaced else np.repeat(np.diff(row_starts) > 1, np.diff(edges))
    cells = np.flatnonzero(is_cell)
    return row_starts, np.diff(np.searchsorted(cells, edges)), cells


def _cleaned(raw: Any, text: bytes, dialect: Dialect) -> Any:
    """Cells without their quotes and what ends them. None if reading line by line could give anything else."""
    quote = dialect.quote
    values = pc.binary_replace_slice(raw, -1, 2**31 - 1, "").view(pa.string())
    if dialect.is_padded:
        values = pc.ascii_ltrim(values, " ")
        trimmed = pc.ascii_rtrim(values, " ")
        values = pc.if_else(pc.ends_with(trimmed, quote), trimmed, values) if quote else values
    if quote and quote.encode() in text:
        whole = f"^(?:[^{quote}]*|{quote}(?:[^{quote}]|{quote}{quote})*{quote})$"
        if not pc.all(pc.match_substring_regex(values, whole)).as_py():
            return None
        inner = pc.replace_substring(pc.utf8_slice_codeunits(values, 1, -1), quote * 2, quote)
        values = pc.if_else(pc.starts_with(values, quote), inner, values)
    return values
