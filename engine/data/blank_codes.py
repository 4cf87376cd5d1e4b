"""Which values stand for a blank: −999 among ages does, but 999 among prices and NA among continents do not."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.data.dataset import Column, reads_as_missing

_DASHES = frozenset({"-", "--", "---", "–", "—"})
_REGIONS = frozenset({"AF", "AS", "EU", "OC", "SA", "AN", "APAC", "EMEA", "LATAM", "MENA", "ANZ", "ROW", "JP"})
_US_STATE = re.compile(
    "A[LKZR]|C[AOT]|D[EC]|FL|GA|HI|I[DLNA]|K[SY]|LA|M[EDAINSOT]|N[EVHJMYCD]|O[HKR]|P[AR]|RI|S[CD]|T[NX]|UT|V[TA]|W[AVIY]"
)
_PLACE_NAMES = frozenset({"continent", "country", "nation", "nationality", "iso"})
_MONEY_NAMES = frozenset({"price", "cost", "fee", "fare", "amount", "rent", "paid", "spend", "sales", "charge"})
_SIGNED_NAMES = frozenset({"profit", "balance", "change", "difference", "temperature", "temp", "delay", "net"})
_TALLY_NAMES = frozenset({"number", "num", "n", "many", "count", "children", "visits", "times"})
_HIGH_CODES = [float(f"{'9' * nines}{end}") for nines in range(1, 9) for end in ("9", "8", "7", "9.9", "9.99")]
_HIGH_CODES += [77.0, 88.0, 777.0, 888.0, 7777.0, 8888.0]
_CODES = np.unique([*_HIGH_CODES, *(-code for code in _HIGH_CODES), 9, -1, -2, -3, -7, -8, -9])
_LONGEST_SCALE = 11


@dataclass(frozen=True)
class Blanks:
    sure: frozenset[int] = frozenset()  # places among the column's values
    doubtful: frozenset[int] = frozenset()  # values, until the user says otherwise


def blank_words(column: Column, keep_na: bool) -> Blanks:
    short = {place: text.strip() for place, text in column.texts.items() if len(text) < 12 or text != text.strip()}
    words_too = not (keep_na or column.is_declared)
    sure = {place for place, text in short.items() if reads_as_missing(text, words_too)}
    others = {text for place, text in short.items() if place not in sure}
    if not column.is_declared and not any("+" in text and not re.search(r"\w", text) for text in others):
        sure |= {place for place, text in short.items() if text in _DASHES}
    if {"present", "wild", "wt", "non-null", "alternative"} & set(map(str.lower, others)):  # a genotype, a hypothesis
        sure -= {place for place, text in short.items() if text in ("null", "Null")}
    na = frozenset(place for place in sure if short[place].upper() == "NA")
    rest = [text.strip().upper() for place, text in column.texts.items() if place not in sure] if na else []
    is_place = _na_is_a_place(column.name_words, rest) if rest else False
    return Blanks(frozenset(sure if is_place is False else sure - na), na if is_place is None else frozenset())


def _na_is_a_place(name_words: Collection[str], others: Collection[str]) -> bool | None:
    """North America or Namibia. None if it could be either."""
    are_codes = all(re.fullmatch("[A-Z]{2}", text) for text in others)
    if len(_REGIONS.intersection(others)) >= max(2, len(set(others)) / 2):
        return True
    if not _PLACE_NAMES.isdisjoint(name_words):
        return are_codes or (None if "continent" in name_words and "NORTH AMERICA" not in others else False)
    return None if are_codes and len(set(others)) > 3 and not all(map(_US_STATE.fullmatch, others)) else False


def blank_numbers(column: Column, numbers: Floats) -> Blanks:
    """Codes such as 999 and −9, where they lie far from the column's other `numbers`, which are per value."""
    is_code = _CODES[np.searchsorted(_CODES, numbers).clip(max=len(_CODES) - 1)] == numbers
    if column.is_declared or not is_code.any():
        return Blanks()
    rest = np.unique(numbers[~is_code & ~np.isnan(numbers)])
    if len(rest) < 2:
        return Blanks()
    places = np.flatnonzero(is_code).tolist()
    rows = {code: int(column.row_counts[numbers == code].sum()) for code in set(numbers[places].tolist())}
    verdicts = _verdicts(rows, rest, column.name_words)
    return Blanks(
        frozenset(place for place in places if verdicts[numbers[place]]),
        frozenset(place for place in places if verdicts[numbers[place]] is None),
    )


def _verdicts(rows: Mapping[float, int], rest: Floats, name_words: Collection[str]) -> dict[float, bool | None]:
    low, high = float(rest[0]), float(rest[-1])
    span, is_whole = high - low, bool((rest % 1 == 0).all())
    is_scale = is_whole and 0 <= low <= 2 and high <= _LONGEST_SCALE
    are_prices = not _MONEY_NAMES.isdisjoint(name_words) or np.mean(np.floor(rest) % 10 == 9) > 0.5
    is_signed = low < 0 or not _SIGNED_NAMES.isdisjoint(name_words)

    def verdict(code: float) -> bool | None:
        gap = max(code - high, low - code)
        if gap <= 0 or (code > 0 and are_prices and code < 100 * high):
            return False
        if code == 9:  # after 1 to 5
            is_apart = is_scale and low < 2 and span == len(rest) - 1 and high <= 6
            return None if is_apart and _TALLY_NAMES.isdisjoint(name_words) else False
        if -9 <= code < 0:
            runs_on = low <= 0 and all(step in rows for step in range(int(code), 0))  # as −2, −1, 0, 1, 2 do
            if is_signed or (runs_on and len(rest) < _LONGEST_SCALE):
                return False
            return True if (is_scale and gap >= 2) or "age" in name_words else None if rows[code] > 1 else False
        if gap > 3 * span or (code < 0 and not is_signed):
            return True if len(rest) > 2 or is_scale or abs(code) > 900 else None
        return None if gap > span or (gap > span / 3 and rows[code] > 2) else False

    return {code: verdict(code) for code in rows}
