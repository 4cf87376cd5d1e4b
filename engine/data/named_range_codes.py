"""Place a column's numbers in plain states that are named like ranges: under 18, 18 to 65, 65+."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.data.dataset import MISSING, Column
from engine.model.range_names import holders, named_ranges, readings_among

_FEW_STRAYS = 5  # distinct numbers, which can be asked about one by one
_MOST_WORDED = 5_000  # distinct cells such as 15° or £2m, which are read one by one


def named_range_codes(states: Sequence[str], column: Column) -> Ints | None:
    """Per distinct value, the place of the one state that holds it, or MISSING.

    None if the names cannot place this column: they state no ranges, or a number may belong to one that states none.
    """
    if not (ranges := named_ranges(states)):
        return None
    numbers = _numbers(states, column)
    if any(stated.unit == "%" for stated in ranges.values()):
        has_small_edge = any(0 < abs(edge) < 1 for stated in ranges.values() for edge in (stated.low, stated.high))
        numbers = _in_percent(numbers, column.values, has_small_edge)
    ranges = {name: replace(stated, unit="") for name, stated in ranges.items()}
    # All the numbers between two edges go the same way, so one of each zone is asked about.
    edges = np.unique([(stated.low, stated.high) for stated in ranges.values()])
    known = np.flatnonzero(~np.isnan(numbers))
    zones = np.searchsorted(edges, numbers[known], "left") + np.searchsorted(edges, numbers[known], "right")
    _, firsts, zone_of = np.unique(zones, return_index=True, return_inverse=True)
    holding = [holders(ranges, number) for number in numbers[known[firsts]].tolist()]
    strays = int(np.array([not names for names in holding])[zone_of].sum())
    if not any(holding) or _may_be_worded(states, ranges, strays):
        return None
    codes = np.full(len(numbers), MISSING)
    codes[known] = np.array([states.index(names[0]) if len(names) == 1 else MISSING for names in holding])[zone_of]
    return codes


def _may_be_worded(states: Sequence[str], ranges: Collection[str], strays: int) -> bool:
    """Whether the numbers that no range holds are those of a state with a word for a name: under 18, adult, over 65."""
    places = [place for place, state in enumerate(states) if state in ranges]
    has_word_between = places[-1] - places[0] >= len(places)
    return strays > 0 and len(ranges) < len(states) and (has_word_between or strays > _FEW_STRAYS)


def _numbers(states: Sequence[str], column: Column) -> Floats:
    """Cells may be written as the states are. A state's own name is left to be matched by name."""
    numbers = column.value_numbers.copy()
    for place in np.flatnonzero(np.isnan(numbers))[:_MOST_WORDED].tolist():
        if (value := column.values[place]) not in states and len(found := readings_among(states, value)) == 1:
            numbers[place] = found[0]
    return numbers


def _in_percent(numbers: Floats, values: Sequence[str], has_small_edge: bool) -> Floats:
    """5% has been read as 0.05. Bare numbers that all lie within 1 are shares too, or in doubt beside a 0.5%."""
    is_share = np.array([value.rstrip().endswith(("%", "％")) for value in values])
    percents = np.round(100 * numbers, 12)
    if (np.abs(numbers[~is_share]) > 1).any():
        return np.where(is_share, percents, numbers)
    return np.where(is_share | (numbers == 0), percents, np.nan) if has_small_edge else percents
