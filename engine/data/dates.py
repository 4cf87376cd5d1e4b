"""Read a column of dates in whichever way it writes them, and group them by year, month or weekday."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from engine.core.arrays import Floats
from engine.core.packed_texts import texts_at
from engine.core.scales import MONTHS, WEEKDAYS
from engine.data.dataset import MISSING, Column
from engine.model.column_choices import Period

_MONTH_NUMBERS = {name[:length].lower(): number for number, name in enumerate(MONTHS, 1) for length in (3, 4, 9)}
_WEEKDAY = rf"(?:(?:{'|'.join(day[:3] for day in WEEKDAYS)})[a-z]*,? )?"
_YEAR, _DAY, _NAME = r"(?P<y>\d{4}|\d\d)", r"(?P<d>\d\d?)(?:st|nd|rd|th)?", r"(?P<m>[a-z]{3,9})\.?"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<y>\d{4})(?P<s>[-/.])(?P<m>\d\d?)(?P=s)(?P<d>\d\d?)",
        rf"(?P<a>\d\d?)(?P<s>[-/])(?P<b>\d\d?)(?P=s){_YEAR}",
        r"(?P<a>\d\d?)(?P<s>\.) ?(?P<b>\d\d?)\. ?(?P<y>\d{4}|(?<=^\d\d\.\d\d\.)\d\d)",
        rf"{_WEEKDAY}{_DAY}[-/. ]*{_NAME}[-/, ]*{_YEAR}",
        rf"{_WEEKDAY}{_NAME} {_DAY},? {_YEAR}",
    )
]
_DATE_NAMES = frozenset({"date", "dob", "datum"})
_DAY_ZERO, _SERIALS = date(1899, 12, 30), (3_000, 60_000)  # from 1908 to 2064
_SAMPLE = 50
_MOST_YEARS_BY_MONTH = 2


@dataclass(frozen=True)
class Dates:
    days: Mapping[str, date]  # by cell
    unclear: str = ""  # a cell whose day and month may be the other way round


def dates_in(cells: Sequence[str], day_first: bool | None) -> Dates | None:
    """None unless most cells are dates. The cells themselves, where they can tell, overrule `day_first`."""
    if 2 * sum(_match(_without_time(cell)) is not None for cell in cells[:_SAMPLE]) <= len(cells[:_SAMPLE]):
        return None
    texts = list(map(_without_time, cells))
    matches = {text: match for text in dict.fromkeys(texts) if (match := _match(text))}
    pairs = {text: (int(m["a"]), int(m["b"]), m["s"]) for text, m in matches.items() if "a" in m.re.groupindex}
    shown = {a > 12 for a, b, _ in pairs.values() if (a > 12) != (b > 12)}
    if len(shown) == 1:
        day_first = shown.pop()
    elif day_first is None and all(sign == "." for _, _, sign in pairs.values()):
        day_first = True  # no country writes the month first with dots
    days = {text: day for text, match in matches.items() if (day := _day(match, day_first is not False))}
    either = (text for text, (a, b, _) in pairs.items() if a != b and max(a, b) <= 12)
    found = {cell: days[text] for cell, text in zip(cells, texts, strict=True) if text in days}
    return Dates(found, next(either, "") if day_first is None else "") if found else None


def serial_dates(column: Column, numbers: Floats) -> Dates | None:
    """A spreadsheet's count of days, which is what a date shows once it has lost its format."""
    known = np.flatnonzero(~np.isnan(numbers))
    if _DATE_NAMES.isdisjoint(column.name_words) or not len(known):
        return None
    if not ((_SERIALS[0] < numbers[known]) & (numbers[known] < _SERIALS[1])).all():
        return None
    return Dates(
        {cell: _DAY_ZERO + timedelta(int(numbers[place])) for place, cell in texts_at(column.values, known).items()}
    )


def usual_period(dates: Dates) -> Period:
    days = set(dates.days.values())
    length = (max(days) - min(days)).days
    if length > 366 * _MOST_YEARS_BY_MONTH or (len(days) > 1 and len({day.year for day in days}) == len(days)):
        return "year"
    return "month" if length > 45 or (len(days) > 1 and len({day.month for day in days}) == len(days)) else "weekday"


def grouped(column: Column, dates: Dates, period: Period) -> Column:
    """The column with each date's year, month or weekday in its place, and blanks for all else."""
    name_of = {day: _group(day, period) for day in set(dates.days.values())}
    places = {name: place for place, name in enumerate(sorted(set(name_of.values())))}
    codes = [places[name_of[day]] if (day := dates.days.get(cell)) else MISSING for cell in column.values]
    return replace(column, values=tuple(places), codes=column.recoded(np.array(codes)), is_declared=False)


def _group(day: date, period: Period) -> str:
    return (
        str(day.year) if period == "year" else MONTHS[day.month - 1] if period == "month" else WEEKDAYS[day.weekday()]
    )


def _without_time(cell: str) -> str:
    colon = cell.find(":")
    return cell.strip() if colon < 0 else cell[: colon - 2].rstrip(" T,").lstrip()


def _match(text: str) -> re.Match[str] | None:
    text = " ".join(text.split())
    return next(filter(None, (form.fullmatch(text) for form in _FORMS)), None) if 5 < len(text) < 40 else None


def _day(match: re.Match[str], day_first: bool) -> date | None:
    parts = match.groupdict()
    if "a" in parts:
        is_day_first = int(parts["a"]) > 12 or (day_first and int(parts["b"]) <= 12)
        parts["d"], parts["m"] = (parts["a"], parts["b"]) if is_day_first else (parts["b"], parts["a"])
    month = int(parts["m"]) if parts["m"].isdecimal() else _MONTH_NUMBERS.get(parts["m"].lower(), 0)
    year = int(parts["y"])
    with suppress(ValueError):
        return date(year if year > 99 else year + (2000 if year < 40 else 1900), month, int(parts["d"]))
    return None
