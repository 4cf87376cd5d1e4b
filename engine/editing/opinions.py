"""Experts' opinions on one row of a table."""

import numpy as np

from engine.core.arrays import normalised
from engine.model.definitions.table_annotations import as_rows
from engine.model.node import Node


def listed_opinions(node: Node, row: int) -> dict[str, list[float]]:
    """Per expert who has an opinion on that row, the cases for each state."""
    rows = {expert: as_rows(counts)[row] for expert, counts in node.annotations.opinions.items()}
    return {expert: counts.tolist() for expert, counts in rows.items() if counts.any()}


def pooled_row(node: Node, row: int) -> tuple[list[float], list[float]]:
    """All the experts' cases for each state, and those as shares."""
    counts = np.sum([as_rows(counts)[row] for counts in node.annotations.opinions.values()], axis=0)
    return counts.tolist(), normalised(counts).tolist()


def advised_rows(node: Node) -> int:
    """How many opinions there are on all its rows together."""
    return sum(int(np.count_nonzero(counts.any(axis=-1))) for counts in node.annotations.opinions.values())
