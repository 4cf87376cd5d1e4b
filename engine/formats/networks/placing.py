"""Keep the shape of another program's drawing, with room for our nodes, which are larger."""

from collections.abc import Sequence

import numpy as np

from engine.core.arrays import Floats
from engine.core.variable import Variable
from engine.formats.networks.parsed import ParsedNode
from engine.model.diagram_parts import Position
from engine.model.geometry import GAP, node_size

_MOST_STRETCH = 3.5  # nodes that need more lie on top of each other, and are moved apart instead
_SPARSE = 0.25  # a drawing that could shrink by more is in some unit far smaller than a pixel
_FARTHEST = 500_000


def positions_of(nodes: Sequence[ParsedNode], variables: Sequence[Variable]) -> list[Position | None]:
    """None for nodes that the canvas should lay out. Submodels are drawn one below the other."""
    sheets: dict[int, list[int]] = {}
    for place, node in enumerate(nodes):
        if node.position:
            sheets.setdefault(node.sheet, []).append(place)
    positions: list[Position | None] = [None] * len(nodes)
    corner = None  # below the sheets so far
    for places in sheets.values():
        centres = np.array([nodes[place].position for place in places], dtype=np.float64)
        if len(places) > 1 and 2 * len(np.unique(centres, axis=0)) <= len(places):
            continue  # placeholders, such as (0, 0) throughout
        halves = np.array([node_size(variables[place]) for place in places]) / 2
        centres = _spread(centres, halves)
        if corner is not None:
            centres += np.ceil(corner - (centres - halves).min(axis=0))
        if np.abs(centres).max() < _FARTHEST:
            corner = np.array([(centres - halves)[:, 0].min(), (centres + halves)[:, 1].max() + 4 * GAP])
            for place, (x, y) in zip(places, centres.tolist(), strict=True):
                positions[place] = x, y
    return positions


def _spread(centres: Floats, halves: Floats) -> Floats:
    """Both are (nodes, x or y). A drawing that already fits is left as it is."""
    if len(centres) == 1 or _SPARSE < (needed := _stretch_needed(centres, halves)).max() <= 1:
        return centres
    needed = _stretch_needed(centres, halves + GAP / 2)
    moderate = needed[needed <= _MOST_STRETCH]
    stretch = np.quantile(moderate, 0.9, method="higher") if 2 * len(moderate) > len(needed) else _MOST_STRETCH
    stretch = max(stretch, 1) if stretch > _SPARSE else 1.5 * stretch
    return _moved_apart(np.round((centres - centres.min(axis=0)) * stretch * 1.02), halves + GAP / 2)


def _stretch_needed(centres: Floats, halves: Floats) -> Floats:
    """Per node, the factor by which the drawing must grow for it to clear all others."""
    (x, y), (across, down) = centres.T.copy(), halves.T.copy()
    needed = np.empty(len(centres))
    with np.errstate(divide="ignore", over="ignore"):
        for node in range(len(centres)):
            factors = np.minimum(
                (across + across[node]) / np.abs(x - x[node]), (down + down[node]) / np.abs(y - y[node])
            )
            factors[node] = 0
            needed[node] = factors.max()
    return needed


def _moved_apart(centres: Floats, halves: Floats) -> Floats:
    """From the top, each node drops to the first gap that holds it."""
    order = np.lexsort(centres.T)
    (x, y), (across, down) = centres[order].T.copy(), halves[order].T.copy()
    for node in range(1, len(order)):
        above = np.flatnonzero(np.abs(x[:node] - x[node]) < across[:node] + across[node])
        above = above[np.argsort(y[above] - down[above])]
        tops, bottoms = y[above] - down[above] - down[node], y[above] + down[above] + down[node]
        lowest = np.maximum.accumulate(np.append(y[node], np.ceil(bottoms)))
        y[node] = lowest[np.argmax(np.append(lowest[:-1] <= tops, True))]
    centres[order, 1] = y
    return centres
