"""Which state of a cause is "off", and which state of its effect is "absent": by their names, or by a table."""

import re

import numpy as np

from engine.core.arrays import Floats
from engine.core.phrases import folded
from engine.core.variable import Variable, truth_of
from engine.model.range_names import named_ranges

_NOTHING = re.compile(r"(?:no|not|non|never|without)\b.*|nil|zero|nothing")
_SOUND = re.compile(r"good|ok|okay|fine|healthy|well|working|works|intact|clear|clean|safe|stable")
_LITTLE = re.compile(r"(?:very )?(?:low|mild|light|slight|small|few|minor|rare|rarely)")


def named_off(variable: Variable) -> int | None:
    """The state whose name says that nothing is the matter, if one does."""
    truths = [truth_of(state) for state in variable.states]
    if False in truths:
        return truths.index(False)
    for words in (_NOTHING, _SOUND, _LITTLE):
        found = [place for place, state in enumerate(variable.states) if words.fullmatch(folded(state))]
        if found:
            return found[-1] if found[-1] == variable.size - 1 else found[0]
    return None


def likely_off(variable: Variable) -> int:
    """By its name; or else the lowest range, or the last state."""
    if (named := named_off(variable)) is not None:
        return named
    if variable.cuts is not None:
        return 0
    ranges = named_ranges(variable.states)
    return variable.index(min(ranges, key=lambda state: ranges[state].low)) if ranges else variable.off_index


def severity_from(absent: int, size: int) -> tuple[int, ...]:
    """The states from the mildest to the most severe, which is at the far end."""
    others = [state for state in range(size) if state != absent]
    return absent, *(others if absent == 0 else reversed(others))


def mildest(levels: Floats, axis: int, parent: Variable) -> int:
    """The parent's state with the mildest rows. `levels` is each row's mean severity, and NaN where it is unknown."""
    by_state = np.moveaxis(levels, axis, 0).reshape(parent.size, -1)
    likely, is_known = likely_off(parent), np.isfinite(by_state).sum(axis=1) > 0
    comparable = by_state[:, ~np.isnan(by_state[is_known]).any(axis=0)]
    if not is_known[likely] or not comparable.size:
        return likely
    means = comparable.mean(axis=1)
    return likely if means[likely] <= np.nanmin(means) * (1 + 1e-9) else int(np.nanargmin(means))
