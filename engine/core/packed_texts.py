"""The distinct cells of a long column, kept in an Arrow array."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, overload

import numpy as np

from engine.core.arrays import Bools, Floats, Ints, digest_of

_MOST_UNPACKED = 2_000


class PackedTexts(Sequence[str]):
    """Many texts in one buffer, at a fifth of the memory of as many strings."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[str]: ...
    def __getitem__(self, place: int | slice) -> str | Sequence[str]:
        found: str | Sequence[str] = (
            self.array[place].to_pylist() if isinstance(place, slice) else self.array[place].as_py()
        )
        return found

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), 100_000):
            yield from self[start : start + 100_000]

    def matching(self, pattern: str) -> Bools:
        """`pattern` is in RE2's syntax."""
        import pyarrow.compute as pc  # noqa: PLC0415 - slow to import

        return np.asarray(pc.match_substring_regex(self.array, pattern))

    def plain_numbers(self, mark: str) -> Floats:
        """NaN for any text that is not just digits, with a sign and that decimal mark."""
        import pyarrow.compute as pc  # noqa: PLC0415

        if mark == ".":
            with suppress(ValueError):  # three times faster, for the usual column
                numbers: Floats = np.asarray(self.array.cast("float64")) + 0.0
                return np.where(np.isfinite(numbers), numbers, np.nan)
        numbers, is_plain = np.full(len(self), np.nan), self.matching(rf"^-?[0-9]{{1,30}}([{mark}][0-9]{{1,30}})?$")
        texts = self.array.filter(is_plain)
        numbers[is_plain] = (texts if mark == "." else pc.replace_substring(texts, mark, ".")).cast("float64")
        numbers += 0.0  # takes the sign off a zero
        return numbers

    def places_of(self, texts: Collection[str]) -> Ints:
        import pyarrow as pa  # noqa: PLC0415
        import pyarrow.compute as pc  # noqa: PLC0415

        return np.flatnonzero(pc.is_in(self.array, pa.array(list(texts), pa.string())))

    @cached_property
    def digest(self) -> bytes:
        bounds, text = text_bounds(self.array), self.array.buffers()[2]
        return digest_of([bounds - bounds[0], np.frombuffer(text, np.uint8)[bounds[0] : bounds[-1]]])


def texts_at(texts: Sequence[str], places: Ints) -> dict[int, str]:
    found = (
        texts.array.take(places).to_pylist()
        if isinstance(texts, PackedTexts)
        else [texts[at] for at in places.tolist()]
    )
    return dict(zip(places.tolist(), found, strict=True))


def as_values(texts: Any) -> Sequence[str]:
    """An Arrow array of distinct texts, as a column's `values`."""
    return tuple(texts.to_pylist()) if len(texts) <= _MOST_UNPACKED else PackedTexts(texts)


def text_bounds(texts: Any) -> Ints:
    """Where each text starts in the array's buffer, and where the last ends."""
    return np.frombuffer(texts.buffers()[1], np.int32, len(texts) + 1, 4 * texts.offset)
