"""A table of cases. Cells stay text until a node or the user gives them a meaning."""

import math
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from engine.core.arrays import Bools, Digested, Floats, Ints, frozen
from engine.core.cell_numbers import cell_numbers
from engine.core.errors import UserError
from engine.core.packed_texts import PackedTexts, texts_at
from engine.core.phrases import named, quoted
from engine.core.typed_numbers import DecimalMark
from engine.data.doubts import Doubt, refuse_any

if TYPE_CHECKING:
    import pandas as pd

Rows = Ints | Bools | slice

MISSING = -1
_BLANK_SIGNS = frozenset({"", "?", "*", ".", "#null!", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "\\n"})
_BLANK_WORDS = frozenset({"na", "n/a", "n.a.", "nan", "#n/a", "<na>", "null", "(blank)"})
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # odd, so multiplying by it loses nothing


def reads_as_missing(value: str, words_too: bool = True) -> bool:
    """Such a value is a blank, unless the node has a state of that name. The words are NA and its like."""
    word = value.strip().lower()
    return word in _BLANK_SIGNS or (words_too and word in _BLANK_WORDS)


def tidied(text: str) -> str:
    """Without stray spaces, and with each accent joined to its letter, as a Mac does not always store it."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def looked_up(entries: Ints, codes: Ints) -> Ints:
    """`entries[codes]`. Most columns have one-byte codes, for which translating bytes is three times faster."""
    if entries.dtype != np.int8 or codes.dtype != np.int8:
        return entries.take(codes)
    table = entries[:128].tobytes().ljust(255) + entries[-1:].tobytes()
    return np.frombuffer(codes.tobytes().translate(table), np.int8)


def weighing_note(name: str, is_survey: bool) -> str:
    meaning = (
        "holds survey weights, which give each row its share"
        if is_survey
        else "says how many cases each row stands for"
    )
    return f"The column {quoted(name)} {meaning}."


@dataclass(frozen=True, eq=False)
class Column(Digested):
    name: str
    values: Sequence[str]  # the distinct cells, as written
    codes: Ints  # per row: a place in `values`, or MISSING
    decimal_mark: DecimalMark = "."  # the table's, for cells such as 1,234 that could be read with either
    is_declared: bool = False  # the file lists `values` as this column's states, in their order
    description: str = ""  # such as a survey's question
    day_first: bool | None = None  # the table's, for dates such as 01/02/2025 that could be read either way

    def __post_init__(self) -> None:
        narrowest = np.min_scalar_type(-max(len(self.values), 1))
        object.__setattr__(self, "codes", frozen(self.codes, narrowest))

    def _content(self) -> Iterable[object]:
        return self.name, self.values, self.codes, self.decimal_mark, self.is_declared, self.description, self.day_first

    @classmethod
    def of(cls, name: str, cells: Iterable[str | None]) -> "Column":
        places: dict[str, int] = {}
        codes = [places.setdefault(cell, len(places)) if cell else MISSING for cell in cells]
        return cls(name, tuple(places), np.array(codes, dtype=np.int32))

    @cached_property
    def memo(self) -> dict[str, Any]:
        """For results that are costly and should last no longer than the column."""
        return {}

    @cached_property
    def name_words(self) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", self.name).lower()))

    @cached_property
    def value_hashes(self) -> NDArray[np.uint64]:
        """Per distinct value, and then for a blank. They are alike for Yes and yes, and for 1,5 and 1.5."""
        hashes: NDArray[np.uint64] = (np.append(self.value_numbers, 0.0) + 0.0).view(np.uint64) ^ _MIXER
        words = (text.strip().lower() for text in self.texts.values())
        hashes[list(self.texts)] = [zlib.crc32(word.encode(errors="replace")) for word in words]
        hashes[[*self.blank_values, MISSING]] = 0
        return hashes

    @cached_property
    def value_numbers(self) -> Floats:
        """Per distinct value: its number, or NaN."""
        return frozen(cell_numbers(self.values, self.decimal_mark))

    @cached_property
    def texts(self) -> Mapping[int, str]:
        """The distinct values that are not numbers, by their place."""
        return texts_at(self.values, np.flatnonzero(np.isnan(self.value_numbers)))

    @cached_property
    def numbers(self) -> Floats | None:
        """Each row as a number, with NaN for a blank. None unless all cells that are not blank are numbers."""
        if len(self.texts) == len(self.values) or not all(map(reads_as_missing, self.texts.values())):
            return None
        return frozen(self.row_numbers())

    def places_of(self, cells: Collection[str]) -> dict[int, str]:
        """Those of the cells that it holds, by their place."""
        if cells and isinstance(self.values, PackedTexts):
            return texts_at(self.values, self.values.places_of(cells))
        return {place: cell for place, cell in enumerate(self.values) if cell in cells} if cells else {}

    def row_numbers(self) -> Floats:
        """Each row as a number, with NaN for a blank and for any other text."""
        return np.append(self.value_numbers, math.nan)[self.codes]

    @cached_property
    def row_counts(self) -> Ints:
        """Per distinct value: how many rows hold it."""
        return frozen(np.bincount(self.codes.astype(np.intp) + 1, minlength=len(self.values) + 1)[1:], np.int32)

    @cached_property
    def blank_values(self) -> Mapping[int, str]:
        """The distinct values that read as missing, by their place."""
        return {place: text for place, text in self.texts.items() if reads_as_missing(text)}

    @cached_property
    def blank_count(self) -> int:
        """The rows that are empty or read as missing."""
        return sum(int(np.count_nonzero(self.codes == code)) for code in (MISSING, *self.blank_values))

    def recoded(self, new_codes: Sequence[int] | Ints) -> Ints:
        """Each row's entry in `new_codes`, which has one per distinct value. Blanks stay MISSING."""
        entries = np.append(new_codes, MISSING)
        return looked_up(entries.astype(np.int8 if entries.max() < 128 else np.int16), self.codes).astype(np.int16)

    def take(self, rows: Rows) -> "Column":
        """Just these rows, and only the values that they hold."""
        codes = self.codes[rows]
        if self.is_declared:
            return replace(self, codes=codes)
        held = np.unique(codes[codes >= 0])
        values = tuple(texts_at(self.values, held).values())
        return replace(self, values=values, codes=np.where(codes >= 0, np.searchsorted(held, codes), MISSING))


@dataclass(frozen=True, eq=False, repr=False)
class Dataset(Digested):
    columns: tuple[Column, ...]
    weights: Floats  # per row: how many cases it stands for
    count_column: Column | None = None  # where the weights came from
    notes: tuple[str, ...] = ()  # what the reader decided or left out
    doubt: Doubt | None = None  # about a column that may weigh the rows, or should and cannot
    count_place: int = 0  # of `count_column` among the file's columns
    is_survey: bool = False  # the weights give each row its share, and do not count cases
    name: str = ""  # of its file

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", frozen(self.weights))
        if any(len(column.codes) != len(self.weights) for column in self.columns):
            raise UserError("The columns are not all equally long. Give each one a cell in every row.")

    def _content(self) -> Iterable[object]:
        return *self.columns, self.weights, self.count_column, self.count_name, self.is_survey

    def __repr__(self) -> str:
        return f"Dataset({self.row_count} rows, {len(self.columns)} columns)"

    @classmethod
    def from_cells(cls, cells: Mapping[str, Sequence[str | None]], weights: Sequence[float] | None = None) -> "Dataset":
        columns = tuple(Column.of(name, column) for name, column in cells.items())
        return cls(columns, np.ones(len(columns[0].codes)) if weights is None else np.array(weights, dtype=np.float64))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def row_count(self) -> int:
        return len(self.weights)

    @property
    def case_count(self) -> float:
        total = float(self.weights.sum())
        return int(total) if total.is_integer() else total

    @cached_property
    def _by_name(self) -> Mapping[str, Column]:
        return dict(zip(self.names, self.columns, strict=True))

    def column(self, name: str) -> Column:
        if name not in self._by_name:
            raise UserError(f"The table has no column {quoted(name)}. Use {named(self.names, joiner='or')}.")
        return self._by_name[name]

    def take(self, rows: Rows) -> "Dataset":
        """The table with just these rows."""
        counts = self.count_column and self.count_column.take(rows)
        columns = tuple(column.take(rows) for column in self.columns)
        return replace(self, columns=columns, weights=self.weights[rows], count_column=counts)

    @property
    def count_name(self) -> str | None:
        """The column that weighs the rows, or may."""
        return self.count_column.name if self.count_column else self.doubt.column if self.doubt else None

    def check_counts(self) -> None:
        refuse_any([self.doubt] if self.doubt else [])

    def unweighted(self) -> "Dataset":
        """The table with its count column as an ordinary one."""
        return self if self.count_name is None else self._unweighted

    @cached_property
    def _unweighted(self) -> "Dataset":
        if self.count_column is None:
            return replace(self, doubt=None)
        columns = (*self.columns[: self.count_place], self.count_column, *self.columns[self.count_place :])
        notes = tuple(note for note in self.notes if note != weighing_note(self.count_column.name, self.is_survey))
        return Dataset(columns, np.ones(self.row_count), notes=notes, name=self.name)

    @cached_property
    def row_hashes(self) -> NDArray[np.uint64]:
        hashes = np.ones(self.row_count, np.uint64)
        for column in self.columns:
            hashes ^= column.value_hashes[column.codes]
            hashes ^= hashes >> np.uint64(32)
            hashes *= _MIXER
        return hashes ^ (hashes >> np.uint64(29))

    @property
    def has_repeated_rows(self) -> bool:
        return len(np.unique(self.row_hashes)) < self.row_count

    def rows_digest(self) -> str:
        """The same in any order of the rows."""
        return f"{int(self.row_hashes.sum()):016x}"

    def has_rows(self, digest: str, count: int) -> bool:
        """Whether some `count` rows in a run have that digest."""
        sums = np.concatenate([np.zeros(1, np.uint64), self.row_hashes.cumsum()])
        is_digest = re.fullmatch("[0-9a-f]{16}", digest) and 0 < count <= self.row_count
        return bool(is_digest and (sums[count:] - sums[:-count] == np.uint64(int(digest, 16))).any())

    def cells(self) -> dict[str, Any]:
        """Every column of the file as an array of its cells as they were written. A blank is an empty text."""
        return {own.name: np.array([*own.values, ""], dtype=object)[own.codes] for own in self.unweighted().columns}

    def to_frame(self) -> "pd.DataFrame":
        """One categorical column of text per column. The row weights are in `weights`."""
        import pandas as pd  # noqa: PLC0415 - half a second that the editor need not wait for

        return pd.DataFrame(
            {
                column.name: pd.Categorical.from_codes(column.codes, pd.Index(list(column.values), dtype=str))
                for column in self.columns
            }
        )
