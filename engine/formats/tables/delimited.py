"""From delimited text to a grid."""

import re
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import TextIO

import numpy as np
import pyarrow.compute as pc

from engine.core import limits
from engine.core.errors import UserError
from engine.formats.tables.bulk import bulk_blocks
from engine.formats.tables.dialect import BadQuote, Shape, has_few_quotes, is_comment, sniff
from engine.formats.tables.grid import Block, Cells, Grid, blocks_of, check_size
from engine.formats.tables.writing import GUARDED_FORMULA

_SAMPLE_LINES = 300
_SAMPLE_BYTES = 300_000


def read_grid(text: TextIO, length: int, file_name: str, separator: str | None) -> tuple[Grid, str, list[str]]:
    """The cells of a file of `length` bytes, its separator, and notes."""
    start = text.tell()

    def rewound() -> TextIO:
        text.seek(start)
        return text

    lines = _sample(text)
    if declared := re.fullmatch(r'"?sep=(.)"?\W*', lines[0] if lines else "", re.IGNORECASE):  # Excel's hint
        separator, lines[0] = separator or declared[1].replace('"', ","), "\n"
    shape = sniff(lines, file_name, separator)
    shape = replace(shape, first_line=max(shape.first_line, 2)) if declared else shape
    _check_size(rewound(), length, lines, shape)
    try:
        grid = _grid(rewound(), length, lines, shape)
    except BadQuote as error:
        literal = replace(shape, dialect=replace(shape.dialect, quote=None))
        grid = _grid(rewound(), length, lines, literal)
        if not has_few_quotes(lines, shape.dialect) or not _is_even(grid, shape):
            raise UserError(
                f"Line {error.line:,} has a quote that does not close where its cell ends. Close it or remove it, "
                "and write any quote inside a quoted cell twice."
            ) from None
        shape = literal
    notes = ["Some quotes enclose no cell, so all quotes were kept as text."] if shape.dialect.quote is None else []
    return grid, shape.dialect.separator, notes


def _sample(text: TextIO) -> list[str]:
    lines, length = [], 0
    while line := text.readline(10 * _SAMPLE_BYTES + 1):
        lines.append(line)
        length += len(line)
        if len(lines) >= _SAMPLE_LINES and not is_comment(lines[-_SAMPLE_LINES // 2]):
            break
        if length > _SAMPLE_BYTES and (len(lines) > 10 or length > 10 * _SAMPLE_BYTES):
            break
    if lines and len(lines[-1]) > 10 * _SAMPLE_BYTES:
        raise UserError(f"Line {len(lines):,} is millions of characters long. A table has one line for each case.")
    return lines


def _check_size(text: TextIO, length: int, sample: list[str], shape: Shape) -> None:
    """Count the lines of a file that looks near the limit. The grid checks again as it grows."""
    if length * len(sample) * shape.width > 0.8 * limits.DATA_CELLS * sum(map(len, sample)):
        rows = separators = 0
        for piece in iter(partial(text.read, 2**20), ""):
            letters = np.frombuffer(piece.encode(), np.uint8)
            rows += int(np.count_nonzero(letters == ord("\n")))
            separators += int(np.count_nonzero(letters == shape.dialect.separator.encode()[-1]))
            # Some of those lines may be empty.
            check_size(min(rows, separators // (shape.width - 1)) if shape.width > 1 else rows, shape.width)


def _is_even(grid: Grid, shape: Shape) -> bool:
    widths = grid.widths[grid.lines >= shape.first_line]
    return bool(((widths == shape.width) | (widths <= 1)).all())


def _grid(text: TextIO, length: int, sample: list[str], shape: Shape) -> Grid:
    """Lines above the table are read one by one, so that a quote in a title does no harm."""
    above = [line for line, _ in zip(islice(sample, shape.first_line - 1), text, strict=False)]
    titles = [row for number, line in enumerate(above, 1) for row in shape.dialect.rows([line], number, strict=False)]
    return Grid.of(map(_unguarded, chain(blocks_of(titles), bulk_blocks(text, length, shape))))


def _unguarded(block: Block) -> Block:
    """Take off the apostrophes that keep a spreadsheet from running our cells as formulas."""
    for place, cells in enumerate(block.columns):
        if b"'" in cells.values.buffers()[2].to_pybytes():
            block.columns[place] = Cells(pc.replace_substring_regex(cells.values, GUARDED_FORMULA, r"\1"), cells.codes)
    return block
