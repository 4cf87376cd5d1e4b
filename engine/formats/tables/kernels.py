"""The hot loops of reading a long table.

Arrow can do both jobs, but more slowly: splitting a table of categories, and numbering millions of different texts.
benchmarks/reading_tables.py compares each.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from engine.core.arrays import Ints

Bytes = NDArray[np.uint8]
Function = TypeVar("Function", bound=Callable[..., object])

_MASKS = np.array([2 ** (8 * length) - 1 for length in range(9)], dtype=np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def _compiled(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


def cell_bounds(text: bytes, separator: int, quote: int) -> tuple[Ints, int]:
    """0, then the place after each separator or line feed outside quotes; and how many of them are line feeds."""
    bounds = np.empty(len(text) + 2, np.int32)
    count, rows = _find_bounds(np.frombuffer(text, np.uint8), separator, quote, bounds)
    return bounds[:count], rows


@_compiled
def _find_bounds(text: Bytes, separator: int, quote: int, bounds: Ints) -> tuple[int, int]:
    """Without a branch, as the processor could not predict one."""
    bounds[0], count, rows, is_outside = 0, 1, 0, True
    for place in range(len(text)):
        byte = text[place]
        is_outside ^= byte == quote
        bounds[np.uint64(count)] = place + 1
        count += is_outside & ((byte == separator) | (byte == 10))
        rows += is_outside & (byte == 10)
    return count, rows


def code_texts(data: bytes, starts: Ints, stops: Ints, width: int = 1, gap: int = 0) -> list[tuple[Ints, Ints]]:
    """Number the distinct texts in each of `width` interleaved columns, in order of first appearance.

    Text i runs from starts[i] to `gap` bytes before stops[i]. Gives, per column, each row's code and each code's
    first i.
    """
    padded = b"".join((data, bytes(8)))
    words = np.ndarray((len(padded) - 7,), "<u8", padded, strides=(1,))  # one starts at every byte
    rows = len(starts) // width
    codes, firsts = np.empty((2, width, rows), np.int32)
    slots = np.empty(2 ** (3 * rows // 2).bit_length(), np.int32)
    starts, stops = (np.require(places, requirements=["C", "W"]) for places in (starts, stops))
    counts = _code(starts, stops, words, gap, slots, codes, firsts)
    return [(codes[column], firsts[column, :count]) for column, count in enumerate(counts)]


@_compiled
def _code(
    starts: Ints, stops: Ints, words: NDArray[np.uint64], gap: int, slots: Ints, codes: Ints, firsts: Ints
) -> Ints:
    """A hash table per column, which compares eight bytes at a time. A slot holds a code plus 1, or 0 if free.

    Taking the columns in turn keeps the table in the processor's cache, and lets it predict the branches.
    Unsigned indices spare Numba's test for negative ones.
    """
    width, rows = codes.shape
    counts, last_slot = np.zeros(width, np.int32), np.uint64(len(slots) - 1)
    heads, lengths = np.empty(rows, np.uint64), np.empty(rows, np.int32)  # per code
    for column in range(width):
        slots[:] = 0
        for row in range(rows):
            cell = row * width + column
            start = starts[np.uint64(cell)]
            length = stops[np.uint64(cell)] - gap - start
            head = words[np.uint64(start)] & _MASKS[np.uint64(min(length, 8))]
            mixed = head * _MIXER
            if length > 8:
                for at in range(8, length, 8):
                    word = words[start + at] & _MASKS[min(length - at, 8)]
                    mixed = (mixed ^ (mixed >> np.uint64(29)) ^ word) * _MIXER
            slot = (((mixed ^ (mixed >> np.uint64(32))) * _MIXER) >> np.uint64(33)) & last_slot
            while True:
                code = slots[slot] - 1
                if code < 0:
                    code = counts[column]
                    heads[code], lengths[code], firsts[column, code] = head, length, cell
                    counts[column] = slots[slot] = code + 1
                    break
                is_same = (heads[np.uint64(code)] == head) & (lengths[np.uint64(code)] == length)
                if is_same and length > 8:
                    other = starts[firsts[column, code]]
                    for at in range(8, length, 8):
                        is_same &= (words[start + at] ^ words[other + at]) & _MASKS[min(length - at, 8)] == 0
                if is_same:
                    break
                slot = (slot + np.uint64(1)) & last_slot
            codes[column, row] = code
    return counts
