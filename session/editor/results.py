"""The Results panel: the targets before and after, and the beliefs that changed most."""

from bisect import bisect

import numpy as np

from engine import Document
from engine.analysis.changes import changes
from engine.analysis.snapshot import Snapshot
from engine.core.network import Network
from engine.core.numerals import percents
from engine.inference.junction_tree import Beliefs
from session.protocol.results import Comparison, ResultRow, Results

_MOST_LISTED = 8
_MOST_IN_FULL = 4  # targets; with more, the first of two states speaks for both
_LEVELS = (0.02, 0.1, 0.25)  # the sizes of change at which a node's halo appears, and grows


class BeliefTrail:
    """Remembers the beliefs as they were before they last changed."""

    def __init__(self) -> None:
        self.earlier: Beliefs | None = None
        self._latest: Beliefs | None = None
        self._shape: object = None

    def follow(self, network: Network, now: Beliefs | None) -> None:
        shape = [factor.node for factor in network.factors]
        if shape != self._shape or now is None or self._latest is None:
            self.earlier = None
        elif not np.allclose(now.flat, self._latest.flat, rtol=1e-9, atol=0):
            self.earlier = self._latest
        self._shape, self._latest = shape, now

    def forget(self) -> None:
        self._latest = None


def results(document: Document, beliefs: Snapshot, trail: BeliefTrail) -> Results:
    # Two simulations differ by chance, which would pass for a change.
    trail.follow(document.network, beliefs.now if beliefs.errors is None else None)
    before = beliefs.before if document.standing.nodes else None
    earlier = trail.earlier
    is_other = earlier is not None and not (before and np.allclose(before.flat, earlier.flat, rtol=1e-9, atol=0))
    return Results(_compared(document, before, beliefs), _compared(document, earlier, beliefs) if is_other else None)


def _compared(document: Document, before: Beliefs | None, beliefs: Snapshot) -> Comparison:
    def rows(name: str) -> list[ResultRow]:
        states = document.network.states(name)
        earlier = percents(before[name].tolist()) if before else [""] * len(states)
        texts = zip(states, earlier, beliefs.texts(name) or ["–"] * len(states), strict=True)
        return [ResultRow(name, *row) for row in texts]

    def target_rows(name: str) -> list[ResultRow]:
        found = rows(name)
        return found[:1] if len(found) == 2 and len(document.targets) > _MOST_IN_FULL else found

    targets = [row for name in document.targets for row in target_rows(name)]
    if before is None or (now := beliefs.now) is None:
        return Comparison(targets, [], 0, [])
    entered, errors = set(document.standing.nodes), beliefs.errors
    changed = [
        change
        for change in changes(document.network, before, now)
        if change.node not in entered and not (errors and change.size < 2 * errors[change.node].sum())
    ]
    most = [rows(name)[int(np.argmax(now[name] - before[name]))] for name, _ in changed[:_MOST_LISTED]]
    # Where all is rare, as in diagnosis, the largest changes are small, and must still be found.
    least = min(_LEVELS[0], changed[0].size / 2) if changed else 0
    levels = [(name, max(1, bisect(_LEVELS, size))) for name, size in changed if size >= least]
    return Comparison(targets, most, len(changed), levels)
