"""Whether a table holds rows that a network has learnt from, told from their digest alone."""

from dataclasses import replace
from typing import Literal

from engine.data.dataset import Dataset
from engine.data.matching import counterparts
from engine.model.provenance import Source

Overlap = Literal["same", "more"]  # just those rows, in any order; or those with others after or before them


def source_of(data: Dataset) -> Source:
    """The table, before it has taught anything."""
    every = data.unweighted()
    return Source(data.name, data.row_count, every.rows_digest(), every.names)


def overlap(source: Source, data: Dataset) -> Overlap | None:
    """Columns that the source lacked make no difference."""
    every = data.unweighted()
    found = counterparts(source.columns, every.names)
    if not found or len(found) < len(source.columns) or data.row_count < source.row_count:
        return None
    if source.columns != every.names:
        every = replace(every, columns=tuple(replace(every.column(now), name=was) for was, now in found.items()))
    if not every.has_rows(source.digest, source.row_count):
        return None
    return "same" if data.row_count == source.row_count else "more"
