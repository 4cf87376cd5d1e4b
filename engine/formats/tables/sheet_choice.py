"""Which sheet of a workbook holds the cases."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.phrases import folded

_EXPLAINS = re.compile(r"(?i)code ?book|dictionary|read.?me|^variables?\b|legend|metadata|instructions")
_MUCH_LARGER = 3


@dataclass(frozen=True)
class Outline:
    name: str
    is_visible: bool
    height: int
    width: int
    rows: Sequence[Sequence[str]]  # the first ones

    @property
    def cells(self) -> int:
        return self.height * self.width

    @property
    def is_table(self) -> bool:
        """A cover or a sheet of notes is narrow or short."""
        return self.width > 1 and self.height > 5

    @property
    def names(self) -> set[str]:
        """Those of its columns, taken to be the first of the fullest rows near the top."""
        return set(map(folded, max(self.rows[:10], key=lambda row: sum(map(bool, row)), default=()))) - {""}

    def describes(self, other: "Outline") -> bool:
        """Whether it lists the other's columns down one of its own, as a codebook does."""
        names = other.names
        listed = (len(names.intersection(map(folded, cells))) for cells in list(zip(*self.rows, strict=True))[:3])
        return other is not self and max(listed, default=0) >= max(2, min(len(names) / 2, 10))


def cases_among(sheets: Sequence[Outline]) -> Outline:
    """The first table that explains no other, unless one with other columns is much larger. Else the largest sheet."""
    tables = [sheet for sheet in sheets if sheet.is_table]
    if not tables:
        return max(sheets, key=lambda sheet: (sheet.width > 1 and sheet.height > 1, sheet.cells))
    tables = [sheet for sheet in tables if sheet.is_visible] or tables
    largest = sorted(tables, key=lambda sheet: sheet.cells)[-5:]
    tables = [
        sheet for sheet in tables if not _EXPLAINS.search(sheet.name) and not any(map(sheet.describes, largest))
    ] or tables
    first, best = tables[0], max(tables, key=lambda sheet: sheet.cells)
    is_alike = 2 * len(first.names & best.names) > len(best.names)  # as when each year has a sheet
    return first if is_alike or best.cells < _MUCH_LARGER * first.cells else best
