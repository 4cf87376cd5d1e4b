"""Read the range of numbers that a state's name states: under 18, 18 to 65, 18–64, 65+, over 90 kg."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.core.typed_numbers import readings

_GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"
_NUMBER = rf"[-−]?(?:{_GROUPED}|\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d{{1,3}})?(?:k\b)?"
_LOW, _HIGH = (
    rf"[$€£¥]?(?P<{end}>{_NUMBER})(?: ?(?P<{end}_unit>[^\s\d<>=+,.–-][^\s\d+–-]*?))??" for end in ("low", "high")
)
# Each with whether it holds its lower and its upper end. None leaves a shared end to the range above.
_FORMS = [
    (re.compile(pattern, re.IGNORECASE), holds_low, holds_high)
    for pattern, holds_low, holds_high in [
        (rf"(?:under|below|less than|fewer than|<) ?{_HIGH}", True, False),
        (rf"(?:up to|at most|<=|≤) ?{_HIGH}", True, True),
        (rf"{_HIGH} (?:or|and) (?:less|fewer|under|below|younger|lower)", True, True),
        (rf"(?:over|above|more than|greater than|>) ?{_LOW}", False, True),
        (rf"(?:at least|from|>=|≥) ?{_LOW}", True, True),
        (rf"{_LOW}(?: ?\+(?: [^\s\d]+)?| (?:or|and) (?:more|over|above|older|higher|up))", True, True),
        (rf"(?:from )?{_LOW} ?(?:to|[-–—]|\.\.) ?(?:<|under) ?{_HIGH}", True, False),
        (rf"(?:from )?{_LOW} ?(?:to|[-–—]|\.\.) ?{_HIGH}", True, None),
        (rf"between {_LOW} and {_HIGH}", True, None),
    ]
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
def named_range(name: str) -> NamedRange | None:
    if (found := _match(name)) is None:
        return None
    match, holds_low, holds_high = found
    parts = match.groupdict()
    low = _number(parts["low"]) if "low" in parts else -math.inf
    high = _number(parts["high"]) if "high" in parts else math.inf
    if parts.get("high", "").lower().endswith("k") and not parts.get("low", "k").lower().endswith("k"):
        low *= 1000 if low * 1000 < high else 1  # 10 to 20k
    units = {unit.casefold().removesuffix("s") or unit for end in ("low", "high") if (unit := parts.get(f"{end}_unit"))}
    return NamedRange(low, high, holds_low, holds_high, "".join(units)) if low < high and len(units) < 2 else None


def named_ranges(names: Sequence[str]) -> dict[str, NamedRange]:
    """Those that state a range or, beside them, a single number. None do if their units differ."""
    ranges = {name: stated for name in names if (stated := named_range(name))}
    if not ranges or len({stated.unit for stated in ranges.values()} - {""}) > 1:
        return {}
    singles = {name: _number(name) for name in names if re.fullmatch(_NUMBER, name)}
    return ranges | {name: NamedRange(number, number) for name, number in singles.items()}


def holders(ranges: Mapping[str, NamedRange], number: float) -> list[str]:
    """The names that hold the number. Where "0 to 10" meets "10 to 20", 10 is in the second."""
    if 0 < abs(number) <= 1 and any(stated.unit == "%" for stated in ranges.values()):
        number = round(number * 100, 12)
    found = {name: stated for name, stated in ranges.items() if stated.holds(number)}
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


def _match(name: str) -> tuple[re.Match[str], bool, bool | None] | None:
    tidy = " ".join(name.split())
    if len(tidy) < 80:
        for pattern, holds_low, holds_high in _FORMS:
            if match := pattern.fullmatch(tidy):
                return match, holds_low, holds_high
    return None


def _number(text: str) -> float:
    found = readings(text.lower().removesuffix("k"), mark=".")
    return found[0] * (1000 if text.lower().endswith("k") else 1) if found else math.nan
