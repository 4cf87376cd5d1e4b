"""Keep the names of ranges true to their edges."""

import math
from dataclasses import replace

from msgspec import structs

from engine.core.errors import UserError
from engine.core.phrases import quoted
from engine.model.domains import Ranges, Sources
from engine.model.range_names import NamedRange, named_range, with_end


def renamed_range(ranges: Ranges, place: int, name: str) -> Ranges:
    """A name that states other edges moves them. A neighbour that shares one follows, and so does its name."""
    names, spans = list(ranges.names), [list(span) for span in ranges.spans]
    names[place] = name
    if (stated := _stated(ranges, name)) is None:
        return ranges.renamed(names)
    low, high = spans[place] = list(_edges_named(ranges, place, name, stated))
    for other, end, edge in ((place - 1, 1, low), (place + 1, 0, high)):
        if not 0 <= other < len(names) or edge == (shared := ranges.spans[place][1 - end]):
            continue
        overlaps = edge < spans[other][1] if end else edge > spans[other][0]
        if spans[other][end] == shared or overlaps:
            names[other] = _following(ranges, names[other], end, spans[other][end], edge)
            spans[other][end] = edge
        if not spans[other][0] < spans[other][1]:
            raise UserError(
                f"{quoted(name)} would leave no numbers for {quoted(ranges.names[other])}, which holds "
                f"{ranges.numbers_of(other, other)}. Rename or remove that first."
            )
    if not low < high:
        raise UserError(f"{quoted(name)} would hold none of the {ranges.numbers_of(0, len(names) - 1)}. Correct it.")
    return ranges.renamed(names).over([(low, high) for low, high in spans])


def _stated(ranges: Ranges, name: str) -> NamedRange | None:
    """On the scale of the edges, which may hold 10% as 0.1."""
    stated = named_range(name)
    if stated and stated.unit == "%" and _holds_shares(ranges):
        return replace(stated, low=stated.low / 100, high=stated.high / 100)
    return stated


def _holds_shares(ranges: Ranges) -> bool:
    return ranges.unit != "%" and all(abs(cut) <= 1 for cut in ranges.cuts)


def _edges_named(ranges: Ranges, place: int, name: str, stated: NamedRange) -> tuple[float, float]:
    low, high = ranges.spans[place]
    is_first, is_last = place == 0, place == len(ranges.names) - 1
    if not stated.begins_at(low) and not (is_first and math.isinf(stated.low)):
        if not stated.holds_low:
            raise UserError(
                f"A range always holds its lower edge, so {quoted(name)} would be untrue of {stated.low:.15g} itself. "
                f"Call it “{stated.low:.15g} or more”."
            )
        low = stated.low
    if not stated.ends_at(high) and not (is_last and math.isinf(stated.high)):
        if stated.holds_high and not is_last and math.isfinite(stated.high):
            raise UserError(
                f"A range ends just below the next, so {quoted(name)} would be untrue of {stated.high:.15g} itself. "
                f"Call it “under {stated.high:.15g}”."
            )
        earlier = _stated(ranges, ranges.names[place])
        leaves_one = not is_last and stated.holds_high is None and earlier and earlier.high + 1 == high  # as 18–64 does
        high = stated.high + 1 if leaves_one else stated.high
    return low, high


def _following(ranges: Ranges, name: str, end: int, before: float, after: float) -> str:
    """A neighbour's name once its lower (0) or upper (1) edge has moved."""
    if (stated := _stated(ranges, name)) is None or math.isinf(after):
        return name
    number = after + (stated.low, stated.high)[end] - before if after % 1 == 0 == before % 1 else after
    scale = 100 if stated.unit == "%" and _holds_shares(ranges) else 1
    return with_end(name, ("low", "high")[end], number * scale)


def with_range(ranges: Ranges, name: str) -> tuple[Ranges, Sources] | None:
    """With one more range in its place, if `name` states one that the others leave free."""
    if (stated := _stated(ranges, name)) is None:
        return None
    spans = ranges.spans
    low = next((end for _, end in spans if stated.begins_at(end)), stated.low if stated.holds_low else None)
    high = next((start for start, _ in spans if stated.ends_at(start)), stated.high)
    if low is None or any(start < high and low < end for start, end in spans):
        return None
    place = sum(end <= low for _, end in spans)
    sources = [*range(place), None, *range(place, len(spans))]
    states = ranges.rearranged(sources, name)
    wider = structs.replace(
        ranges, names=states.names, identifiers=states.identifiers, descriptions=states.descriptions
    )
    return wider.over([*spans[:place], (low, high), *spans[place:]]), sources
