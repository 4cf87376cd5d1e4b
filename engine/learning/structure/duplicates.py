"""Columns that say the same thing twice."""

import numpy as np

from engine.core.arrays import Floats
from engine.core.phrases import counted, quoted
from engine.learning.structure.sample import Graph, Sample

_FEWEST_CASES = 10  # in fewer, two columns often agree by chance
_MOST_NAMED = 5


def settles(counts: Floats) -> bool:
    """Whether, in these counts of two columns, the second varies but follows from the first."""
    occurs = counts > 0
    return bool(occurs.sum(axis=1).max() == 1 and occurs.any(axis=0).sum() > 1)


def described_duplicates(sample: Sample, graph: Graph) -> tuple[str, ...]:
    """Of the linked columns whose values match one to one, under whatever names."""
    pairs = [
        (sample.names[first], sample.names[second])
        for first, second in np.argwhere(np.triu(graph | graph.T)).tolist()
        if (counts := sample.counts([first, second])).sum() >= _FEWEST_CASES and settles(counts) and settles(counts.T)
    ]
    notes = [f"{quoted(a)} and {quoted(b)} say the same in every row, so one can be left out." for a, b in pairs]
    rest = len(notes) - _MOST_NAMED
    return (*notes[:_MOST_NAMED], f"So do {counted(rest, 'more pair')}.") if rest > 0 else tuple(notes)
