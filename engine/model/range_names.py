"""Read the range of numbers that a state's name states: under 18, 18 to 65, 18–64, 65+, over 90 kg."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from itertools import pairwise

from engine.core.typed_numbers import DecimalMark, readings

_GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"
_SCALES = {"k": 1000, "thousand": 1000, "m": 10**6, "mn": 10**6, "million": 10**6, "bn": 10**9, "billion": 10**9}
_WORDS = "|".join(word for word in _SCALES if len(word) > 1)  # these may follow a space; 300 K is a temperature
_SCALED = re.compile(rf"(.*\d)(k|m| ?(?:{_WORDS}))", re.IGNORECASE | re.ASCII)
_AMOUNT = re.compile(r"[$€£¥]|\d(?:k|bn)\b")  # beside these, 1m is a million and not a metre
_LABELLED = re.compile(r"[^\d(]+\((.+)\)")  # high (≥140)
_DIGITS = rf"[-−]?(?:{_GROUPED}|\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d{{1,3}})?"
# Each with whether it holds its lower and its upper end. None leaves a shared end to the range above.
_FORMS = [
    (r"(?:under|below|before|pre-|less than|fewer than|<) ?{high}", True, False),
    (r"(?:up to|at most|<=|≤) ?{high}", True, True),
    (r"{high} (?:or|and) (?:less|fewer|under|below|younger|lower|earlier)", True, True),
    (r"(?:over|above|after|post-|more than|greater than|>) ?{low}", False, True),
    (r"(?:at least|from|>=|≥) ?{low}", True, True),
    (r"{low}(?: ?\+(?: [^\s\d]+)?| (?:or|and) (?:more|over|above|older|higher|later|up))", True, True),
    (r"(?:from )?{low} ?(?:to|[-–—]|\.\.) ?(?:<|under) ?{high}", True, False),
    (r"(?:from )?{low} ?(?:to|[-–—]|\.\.) ?{high}", True, None),
    (r"between {low} and {high}", True, None),
]


@dataclass(frozen=True)
class NamedRange:
    low: float
    high: float
    holds_low: bool = True
    holds_high: bool | None = True  # None: unless the next range begins there
    unit: str = ""

    def holds(self, number: float) -> bool:
        if number == self.low:
            return self.holds_low
        return self.holds_high is not False if number == self.high else self.low < number < self.high

    def begins_at(self, edge: float) -> bool:
        """Among whole numbers, "over 64" begins at 65."""
        return self.low == edge if self.holds_low else self.low + 1 == edge and edge % 1 == 0

    def ends_at(self, edge: float) -> bool:
        """Whether the next range can begin there. Among whole numbers, "18 to 64" ends at 65."""
        is_whole = self.holds_high is not False and self.high + 1 == edge and edge % 1 == 0
        return is_whole or (self.high == edge and (not self.holds_high or math.isinf(edge)))


@lru_cache(maxsize=4096)
def named_range(name: str, among_amounts: bool = False) -> NamedRange | None:
    if (found := _match(name, among_amounts)) is None:
        return None
    match, holds_low, holds_high = found
    parts = match.groupdict()
    low = _number(parts["low"]) if "low" in parts else -math.inf
    high = _number(parts["high"]) if "high" in parts else math.inf
    scale = _unscaled(parts.get("high", ""))[1]
    if _unscaled(parts.get("low", ""))[1] == 1 and low * scale < high:  # 10 to 20k
        low *= scale
    units = {unit.casefold().removesuffix("s") or unit for end in ("low", "high") if (unit := parts.get(f"{end}_unit"))}
    return NamedRange(low, high, holds_low, holds_high, "".join(units)) if low < high and len(units) < 2 else None


def named_ranges(names: Sequence[str]) -> dict[str, NamedRange]:
    """Those that state a range or, beside them, a single number. None do if their units differ."""
    pointed = [number for name in names for number in re.findall(r"\d*\.\d+", name)]
    if pointed and all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number) for number in pointed):
        return {}  # 1.500 may well be fifteen hundred
    are_amounts = any(map(_AMOUNT.search, names))
    ranges = {name: stated for name in names if (stated := named_range(name, are_amounts))}
    units = {stated.unit for stated in ranges.values()}
    if not ranges or len(units - {""}) > 1:
        return {}
    # Where only some name the unit, an overlap shows that the rest have another: 100 to 900, over 1 km.
    in_order = sorted(ranges.values(), key=lambda stated: stated.low)
    if len(units) > 1 and any(lower.high > upper.low for lower, upper in pairwise(in_order)):
        return {}
    single = rf"(?i)[$€£¥]?({_number_pattern(are_amounts)})(?: ?{re.escape(max(units))}s?)?"
    singles = {
        name: _number(match[1]) for name in names if name not in ranges and (match := re.fullmatch(single, name))
    }
    singles |= {name: 0.0 for name in names if name.casefold() in ("none", "zero", "nil", "never")}
    return ranges | {name: NamedRange(number, number) for name, number in singles.items()}


def readings_among(names: Sequence[str], text: str, unit: str = "") -> tuple[float, ...]:
    """What a typed number can mean where states are named so. It may be written as they are: 15°, £50k, 1,200."""
    bare = text.strip()
    stated_unit = max((stated.unit for stated in named_ranges(names).values()), default="")
    are_amounts, known = any(map(_AMOUNT.search, [*names, text])), stated_unit or unit
    is_scale = known.lower() in _SCALES and any(map(_AMOUNT.search, names))  # Cost (k): 10k to 20k
    if known not in ("", "%") and not is_scale:
        bare = re.sub(rf"(?<=\d) ?{re.escape(known)}s?$", "", bare, flags=re.IGNORECASE)
    if bare.lower().endswith("m") and not are_amounts:
        return ()
    has_thousands = any(re.search(rf"{_GROUPED}\b|[$£]", name) for name in names)
    return _scaled_readings(bare, "." if has_thousands else None)


def holders(ranges: Mapping[str, NamedRange], number: float) -> list[str]:
    """The names that hold the number. Where "0 to 10" meets "10 to 20", 10 is in the second."""
    if 0 < abs(number) <= 1 and any(stated.unit == "%" for stated in ranges.values()):
        number = round(number * 100, 12)
    found = {name: stated for name, stated in ranges.items() if stated.holds(number)}
    if exact := [name for name, stated in found.items() if stated.low == stated.high]:
        return exact
    ending = [name for name, stated in found.items() if stated.low < stated.high == number]
    beginning = [name for name, stated in found.items() if stated.low == number]
    if len(found) == 2 and len(ending) == len(beginning) == 1:
        return ending if found[ending[0]].holds_high else beginning
    return list(found)


def with_end(name: str, end: str, number: float) -> str:
    """A name that states a range, with another number at its "low" or "high" end."""
    tidy, found = " ".join(name.split()), _match(name)
    if found is None or end not in found[0].groupdict():
        return name
    start, stop = found[0].span(end)
    return f"{tidy[:start]}{number:.15g}{tidy[stop:]}"


def _match(name: str, among_amounts: bool = False) -> tuple[re.Match[str], bool, bool | None] | None:
    tidy = " ".join(name.split())
    label = _LABELLED.fullmatch(tidy)
    if len(tidy) < 80:
        for pattern, holds_low, holds_high in _forms(among_amounts or bool(_AMOUNT.search(tidy))):
            if match := pattern.fullmatch(tidy) or (label and pattern.fullmatch(tidy, *label.span(1))):
                return match, holds_low, holds_high
    return None


@cache
def _forms(are_amounts: bool) -> list[tuple[re.Pattern[str], bool, bool | None]]:
    number, unit = _number_pattern(are_amounts), r"[^\s\d<>=+,.–-][^\s\d+–-]*?"
    ends = {end: rf"[$€£¥]?(?P<{end}>{number})(?: ?(?P<{end}_unit>{unit}))??" for end in ("low", "high")}
    return [(re.compile(form.format_map(ends), re.IGNORECASE), low, high) for form, low, high in _FORMS]


def _number_pattern(are_amounts: bool) -> str:
    letters = "k|m" if are_amounts else "k"
    return rf"{_DIGITS}(?:(?:{letters}| ?(?:{_WORDS}))\b)?"


def _unscaled(text: str) -> tuple[str, int]:
    """The digits, and what a word after them multiplies them by."""
    scaled = _SCALED.fullmatch(text)
    return (scaled[1], _SCALES[scaled[2].strip().lower()]) if scaled else (text, 1)


def _number(text: str) -> float:
    return next(iter(_scaled_readings(text, ".")), math.nan)


def _scaled_readings(text: str, mark: DecimalMark | None) -> tuple[float, ...]:
    digits, scale = _unscaled(text)
    return tuple(float(Decimal(repr(number)) * scale) for number in readings(digits, mark=mark))  # 1.1k is just 1100
