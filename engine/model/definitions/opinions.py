"""Experts' opinions on a table, as cases that each of them imagines."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Digested, Floats, frozen, normalised

MOST_EXPERTS = 20  # on one table
MOST_CASES = 1e12  # in one opinion


@dataclass(frozen=True, eq=False)
class Opinion(Digested):
    """⟨n, m⟩ on a row is n in one cell, and m in the whole row. A row of zeros is one that the expert left alone."""

    expert: str
    counts: Floats  # shaped like the table

    def __post_init__(self) -> None:
        object.__setattr__(self, "counts", frozen(self.counts))

    def _content(self) -> Iterable[object]:
        return self.expert, self.counts

    @property
    def rows(self) -> Floats:
        return self.counts.reshape(-1, self.counts.shape[-1])


def carried(opinions: Iterable[Opinion], change: Callable[[Floats], Floats]) -> tuple[Opinion, ...]:
    """The opinions on a table whose shape changes. Those with no case left are gone."""
    changed = (Opinion(opinion.expert, change(opinion.counts)) for opinion in opinions)
    return tuple(opinion for opinion in changed if opinion.counts.any())


def listed_opinions(opinions: Iterable[Opinion], row: int) -> dict[str, list[float]]:
    """Per expert who has an opinion on that row, the cases for each state."""
    return {opinion.expert: opinion.rows[row].tolist() for opinion in opinions if opinion.rows[row].any()}


def pooled_row(opinions: Iterable[Opinion], row: int) -> tuple[list[float], list[float]]:
    """All the experts' cases for each state, and those as shares."""
    counts = np.sum([opinion.rows[row] for opinion in opinions], axis=0)
    return counts.tolist(), normalised(counts).tolist()
