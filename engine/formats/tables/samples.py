"""Judge whether a cell belongs with the others in its column."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.core.cell_numbers import cell_number
from engine.core.phrases import folded
from engine.data.dataset import reads_as_missing

Row = Sequence[str]


def is_number(cell: str) -> bool:
    return not (math.isnan(cell_number(cell)) and math.isnan(cell_number(cell, ",")))


@dataclass(frozen=True)
class Sample:
    """Some of a column's cells, against which to judge whether another belongs with them."""

    counts: Counter[str]

    @cached_property
    def numeric_share(self) -> float:
        some = list(self.counts)[-40:]
        return sum(map(is_number, some)) / max(len(some), 1)

    @property
    def is_repetitive(self) -> bool:
        return 2 * len(self.counts) <= self.counts.total()

    def vouches_for(self, cell: str) -> bool:
        return self.counts[folded(cell)] > 0 or (is_number(cell) and self.numeric_share > 0.8)

    def objects_to(self, cell: str) -> bool:
        is_strange = self.is_repetitive or self.numeric_share > 0.8
        return is_strange and not reads_as_missing(cell) and not self.vouches_for(cell)


def samples_of(rows: Sequence[Row], width: int) -> list[Sample]:
    samples = []
    for cells in zip(*rows, strict=True) if rows else [()] * width:
        counts: Counter[str] = Counter()
        for cell, times in Counter(cells).items():
            if not reads_as_missing(cell):
                counts[folded(cell)] += times
        samples.append(Sample(counts))
    return samples
