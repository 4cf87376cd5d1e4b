"""The difference between two texts, each given in parts. It is exact for any texts, and short for saved files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

Splice = tuple[int, int, str]  # the characters from a start up to a stop, and what takes their place
Patch = list[Splice]  # from first to last

_WORTH_SPLITTING = 200  # characters
_STRIDES = (65_536, 4_096, 256, 16, 1)


def patched(text: str, patch: Patch) -> str:
    parts, place = [], 0
    for start, stop, replacement in patch:
        parts += [text[place:start], replacement]
        place = stop
    return "".join([*parts, text[place:]])


def difference(old: Sequence[str], new: Sequence[str]) -> Patch:
    """What turns the parts of `old`, end to end, into those of `new`."""
    patch: Patch = []
    for start, stop, replacement, replaced in _changes(old, new):
        if len(replacement) < _WORTH_SPLITTING:
            patch.append((start, stop, replacement))
        else:  # Two fields of a large node may have changed, far apart. The names of the fields lead the way.
            within = _changes(_at_quotes(replaced), _at_quotes(replacement))
            patch += [(start + first, start + last, text) for first, last, text, _ in within]
    return patch


def _at_quotes(text: str) -> list[str]:
    first, *others = text.split('"')
    return [first, *(f'"{part}' for part in others)]


def _changes(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int, str, str]]:
    """Splices, each with the text that it replaces."""
    starts = [0, *accumulate(map(len, old))]
    for place, before, after in _unmatched(old, new):
        if before != after:
            head = _shared_head(before, after)
            tail = _shared_tail(before, after, min(len(before), len(after)) - head)
            start, stop = starts[place] + head, starts[place] + len(before) - tail
            yield start, stop, after[head : len(after) - tail], before[head : len(before) - tail]


def _unmatched(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """The stretches between the parts that both have: the place of each in `old`, and its two texts."""
    old_start = new_start = 0
    anchors = [] if len(old) == len(new) else _anchors(old, new)
    for old_stop, new_stop in [*anchors, (len(old), len(new))]:
        if old_stop - old_start != new_stop - new_start:
            yield old_start, "".join(old[old_start:old_stop]), "".join(new[new_start:new_stop])
        elif old_stop > old_start:
            yield from zip(range(old_start, old_stop), old[old_start:old_stop], new[new_start:new_stop], strict=True)
        old_start, new_start = old_stop + 1, new_stop + 1


def _anchors(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The rising places, in each, of parts that occur once in both."""
    counts, places, last = Counter([*old, *new]), {part: place for place, part in enumerate(old)}, -1
    for new_place, part in enumerate(new):
        if counts[part] == 2 and (place := places.get(part, -1)) > last:
            last = place
            yield place, new_place


def _shared_head(one: str, other: str) -> int:
    length, most = 0, min(len(one), len(other))
    for stride in _STRIDES:
        while length + stride <= most and one.startswith(other[length : length + stride], length):
            length += stride
    return length


def _shared_tail(one: str, other: str, most: int) -> int:
    length = 0
    for stride in _STRIDES:
        while length + stride <= most:
            end = len(other) - length
            if not one.endswith(other[end - stride : end], 0, len(one) - length):
                break
            length += stride
    return length
