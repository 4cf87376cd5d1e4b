"""Long names cut to fit, so that different names still read differently."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import takewhile

_TELLING = 4  # letters: a difference that shows in fewer is easy to miss
_LEAST_ROOM = 8


def shortened(names: Iterable[str], longest: int = 28) -> list[str]:
    """Names that begin alike lose their middles: 'How good was…the price'. They outgrow `longest` only if they must."""
    names = list(names)
    cuts = short_forms(names, longest)
    return [cuts[name] for name in names]


def short_forms(names: Iterable[str], longest: int = 28) -> dict[str, str]:
    """As `shortened`, by name."""
    distinct = set(names)
    while len(set((cuts := _cuts(distinct, longest)).values())) < len(distinct):
        longest += max(_TELLING, longest // 4)
    return cuts


def _cuts(names: Collection[str], longest: int) -> dict[str, str]:
    alike = defaultdict(list)
    likeness = max(_TELLING, min(longest - _TELLING, max(3 * _TELLING, longest // 2)))
    for name in names:
        alike[name[:likeness]].append(name)
    cuts: dict[str, str] = {}
    for group in alike.values():
        if len(group) > 1 and max(map(len, group)) > longest:
            cuts |= _without_middles(group, longest)
        else:
            cuts |= {name: _start(name, longest) for name in group}
    return cuts


def _without_middles(group: list[str], longest: int) -> dict[str, str]:
    columns = zip(min(group), max(group), strict=False)  # what these two share, all share
    shared = "".join(letter for letter, _ in takewhile(lambda pair: pair[0] == pair[1], columns))
    # The endings start with a whole word, if the one in which the names part is short.
    word = max(map(shared.rfind, " _-/.␣")) + 1
    parting = word if word and len(shared) - word <= 2 * _TELLING else len(shared) - _TELLING // 2
    endings = _cuts([name[parting:] for name in group], max(longest - 2 - _TELLING, _LEAST_ROOM))
    start = _start(shared[:parting], max(longest - max(map(len, endings.values())), _TELLING))
    start = re.sub(r"(?<=\w{3}) \S*…$", "…", start)  # whole words, where there are any
    return {name: name if len(name) <= longest else start + endings[name[parting:]] for name in group}


def _start(name: str, longest: int) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1]}…"
