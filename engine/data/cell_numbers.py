"""Numbers as spreadsheets write them: 1234.5, 1,234.5, 1.234,5, 12%, $40. A column has one decimal mark."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from engine.core.arrays import Floats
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
    lead = sum(math.isnan(cell_number(cell, ",")) - math.isnan(cell_number(cell, ".")) for cell in marked)
    return "." if lead > 0 else "," if lead < 0 else None


def cell_numbers(cells: Sequence[str], usual_mark: DecimalMark = ".") -> Floats:
    """Each cell's number, or NaN. `usual_mark` settles cells such as 1,234 where the others do not."""
    texts = list(cells)
    mark = evident_mark(texts) or usual_mark
    numbers = _quickly(texts) if mark == "." or "." not in "".join(texts) else None
    if numbers is None:
        numbers = np.full(len(texts), math.nan)
    unread = [place for place in np.flatnonzero(np.isnan(numbers)).tolist() if not texts[place][:1].isalpha()]
    numbers[unread] = [cell_number(texts[place], mark) for place in unread]
    other: DecimalMark = "," if mark == "." else "."
    for place in unread:
        if other in texts[place] and math.isnan(numbers[place]):  # such as one 1,5 typed among 1.5 and 2.5
            numbers[place] = cell_number(texts[place], other)
    return numbers


def _quickly(texts: list[str]) -> Floats | None:
    """The cells that are plain numbers, twenty times faster than `cell_number` reads them. NaN for the others."""
    if _NOT_PLAIN.search("".join(texts)) or "-" in texts or "." in texts:
        texts = ["nan" if text.strip("-+.0123456789eE") or text in ("-", ".") else text for text in texts]
    with suppress(ValueError):
        numbers = np.fromiter(map(float, texts), np.float64, len(texts)) + 0.0
        return np.where(np.isfinite(numbers), numbers, np.nan)
    return None


def is_padded(cell: str) -> bool:
    """Whether it is a code with leading zeros, such as 01, and so not the same thing as 1."""
    return re.fullmatch(r"0\d+", cell.strip()) is not None
