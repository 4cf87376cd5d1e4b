"""A named quantity with ordered states."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.core.phrases import folded, named, quoted

_YES_WORDS = frozenset({"yes", "y", "true", "t", "present", "on", "positive", "1"})
_NO_WORDS = frozenset({"no", "n", "false", "f", "absent", "off", "negative", "0", "none", "normal"})


def truth_of(state: str) -> bool | None:
    """Whether a state's name reads as yes or as no, if it reads as either."""
    word = folded(state)
    return True if word in _YES_WORDS else False if word in _NO_WORDS else None


@dataclass(frozen=True)
class Variable:
    """With `cuts`, state i holds the numbers from cuts[i - 1] up to, but not including, cuts[i]."""

    name: str
    states: tuple[str, ...]
    cuts: tuple[float, ...] | None = None
    identifier: str = ""  # what another program's file calls the node, where that is not its name
    state_identifiers: tuple[str, ...] = ()  # likewise: none at all, or one (maybe empty) per state
    bounds: tuple[float, float] = (-math.inf, math.inf)  # with `cuts`: the least and greatest number that it holds
    gaps: tuple[tuple[float, float], ...] = ()  # likewise: from a cut up to a number, what no state holds

    def __post_init__(self) -> None:
        object.__setattr__(self, "states", tuple(self.states))
        if not isinstance(self.name, str) or not self.name.strip():
            raise UserError("A node needs a name. Type some text for it.")
        if not self.states:
            raise UserError(f"{quoted(self.name)} needs at least one state.")
        if len(self.states) > limits.STATES:
            raise TooLarge(
                f"{quoted(self.name)} has {len(self.states):,} states; the limit is {limits.STATES:,}. Merge some."
            )
        if not all(isinstance(state, str) and state.strip() for state in self.states):
            raise UserError(f"Every state of {quoted(self.name)} needs a name. Type some text for it.")
        if len(set(self.states)) < len(self.states):
            repeated = Counter(self.states).most_common(1)[0][0]
            raise UserError(f"{quoted(self.name)} already has a state called {quoted(repeated)}. Choose another name.")
        object.__setattr__(
            self, "state_identifiers", tuple(self.state_identifiers) if any(self.state_identifiers) else ()
        )
        if len(self.state_identifiers) not in (0, len(self.states)):
            raise UserError(f"{quoted(self.name)} needs one identifier per state, or none.")
        if self.cuts is not None:
            object.__setattr__(self, "cuts", tuple(map(float, self.cuts)))
            if len(self.cuts) != len(self.states) - 1 or not all(low < high for low, high in pairwise(self.cuts)):
                raise UserError(f"{quoted(self.name)} needs one cut point between each two states, in rising order.")

    @property
    def size(self) -> int:
        return len(self.states)

    def index(self, state: str) -> int:
        try:
            return self.states.index(state)
        except ValueError:
            choices = named(self.states, joiner="or")
            raise UserError(f"{quoted(self.name)} has no state {quoted(str(state))}. Use {choices}.") from None

    def state_called(self, word: str) -> str:
        """The state with that name, or else with that identifier."""
        if word and word not in self.states and word in self.state_identifiers:
            return self.states[self.state_identifiers.index(word)]
        return self.states[self.index(word)]

    @property
    def off_index(self) -> int:
        """The state that means 'absent': the first that reads as no, or else the last that does not read as yes."""
        truths = [truth_of(state) for state in self.states]
        if False in truths:
            return truths.index(False)
        return max((index for index, truth in enumerate(truths) if truth is None), default=self.size - 1)
