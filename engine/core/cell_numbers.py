"""Numbers as spreadsheets write them: 1234.5, 1,234.5, 1.234,5, 12%, $40. A column has one decimal mark."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from engine.core.arrays import Floats
from engine.core.packed_texts import PackedTexts, texts_at
from engine.core.typed_numbers import DecimalMark

_CURRENCY = r"[$€£¥₹]?\s?"
_NOT_PLAIN = re.compile(r"[^-+.\deE]")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－％", "0123456789.,-%")
_EVIDENCE_CELLS = 5_000


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{grouping}'’ \u00a0\u202f]\d{{3}})+|\d*"
    return re.compile(rf"{_CURRENCY}([-+−]?){_CURRENCY}({whole})(?:[{mark}](\d*))?([eE][-+]?\d+)?\s?(%?){_CURRENCY}")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def cell_number(cell: str, mark: DecimalMark = ".") -> float:
    """NaN for anything that is not a finite number."""
    cell = cell if cell.isascii() else cell.translate(_FULL_WIDTH)
    match = _PATTERNS[mark].fullmatch(cell.strip()) if len(cell) < 100 else None
    if match is None or not (match[2] or match[3]):
        return math.nan
    sign, whole, fraction, exponent, percent = match.groups("")
    digits = whole if whole.isdecimal() else re.sub(r"\D", "", whole)
    scale = "e-2" if percent else exponent
    number = float(f"{sign.replace('−', '-')}0{digits}.{fraction}{scale}") + 0.0
    return number if math.isfinite(number) and not (percent and exponent) else math.nan


def evident_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The mark under which more of the cells are numbers. None when they read equally well with either."""
    marked = [cell for cell in islice(cells, _EVIDENCE_CELLS) if "," in cell or "." in cell]
    if not any("," in cell or cell.count(".") > 1 for cell in marked):  # so none speaks for the comma
        is_shown = any(math.isnan(cell_number(cell, ",")) and not math.isnan(cell_number(cell)) for cell in marked)
        return "." if is_shown else None
    lead = sum(math.isnan(cell_number(cell, ",")) - math.isnan(cell_number(cell, ".")) for cell in marked)
    return "." if lead > 0 else "," if lead < 0 else None


def cell_numbers(cells: Sequence[str], usual_mark: DecimalMark = ".") -> Floats:
    """Each cell's number, or NaN. `usual_mark` settles cells such as 1,234 where the others do not."""
    mark = evident_mark(cells[:_EVIDENCE_CELLS]) or usual_mark
    if isinstance(cells, PackedTexts):
        numbers = cells.plain_numbers(mark)
        is_unread = np.isnan(numbers)
        is_unread &= ~cells.matching(r"^\pL") if is_unread.any() else False
    elif (plain := _all_plain(cells, mark)) is not None:
        return plain
    else:
        numbers, is_unread = np.full(len(cells), math.nan), np.array([not text[:1].isalpha() for text in cells], bool)
    other: DecimalMark = "," if mark == "." else "."
    for place, text in texts_at(cells, np.flatnonzero(is_unread)).items():
        number = cell_number(text, mark)
        # such as one 1,5 typed among 1.5 and 2.5
        numbers[place] = cell_number(text, other) if math.isnan(number) and other in text else number
    return numbers


def _all_plain(texts: Sequence[str], mark: DecimalMark) -> Floats | None:
    """Twenty times faster than `cell_number`, for the usual column."""
    if not _NOT_PLAIN.search(joined := "".join(texts)) and (mark == "." or "." not in joined):
        with suppress(ValueError):
            numbers = np.fromiter(map(float, texts), np.float64, len(texts)) + 0.0
            return np.where(np.isfinite(numbers), numbers, np.nan)
    return None


def is_padded(cell: str) -> bool:
    """Whether it is a code with leading zeros, such as 01, and so not the same thing as 1."""
    digits = cell.strip()
    return len(digits) > 1 and digits[0] == "0" and digits.isdecimal()
