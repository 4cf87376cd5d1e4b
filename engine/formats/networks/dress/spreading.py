"""Make room among boxes that overlap, and keep their arrangement. Arrays have shape (boxes, x or y)."""

import numpy as np

from engine.core.arrays import Floats
from engine.model.geometry import GAP

_MOST_STRETCH = 3.5  # boxes that need more lie on top of each other, and are only pushed apart
_SPARSE = 0.25  # a drawing that could shrink by more is in some unit far smaller than a pixel
_CLEARED = 0.75  # the share of boxes that stretching clears; to clear the most crowded too would leave the rest adrift
_SHAPES = 1, 1.1, 0.9, 1.2, 0.8, 1.35, 0.7  # the stretch across is the mean times this; down, the mean over this
_DISTORTION = 0.5  # the power of a shape by which it must enlarge the picture
_WINDOW = np.array([1.7, 1])  # the usual shape of the canvas
_MOST_MEASURED = 150


def stretch_for(centres: Floats, halves: Floats) -> Floats:
    """Across and down. It is 1 for a drawing that already fits."""
    if len(centres) < 2:
        return np.ones(2)
    rows = np.arange(0, len(centres), -(-len(centres) // _MOST_MEASURED))
    with np.errstate(divide="ignore", over="ignore"):  # (x or y, measured boxes, all boxes)
        closeness = 1 / np.abs(centres.T[:, rows, np.newaxis] - centres.T[:, np.newaxis])
    closeness[:, np.arange(len(rows)), rows] = 0
    reaches = halves.T[:, rows, np.newaxis] + halves.T[:, np.newaxis]
    bare = (reaches * closeness).min(axis=0).max(axis=1)
    if bare.max() > _SPARSE and np.mean(bare <= 1) >= _CLEARED:
        return np.ones(2)
    across, down = (reaches + GAP) * closeness
    stretches = {
        shape: _enough(np.minimum(across / shape, down * shape).max(axis=1)) * np.array([shape, 1 / shape])
        for shape in _SHAPES
    }
    spans = np.ptp(centres, axis=0) / _WINDOW

    def cost(shape: float) -> float:
        """How far one must zoom out to see all of it, with a charge for distortion."""
        return float((stretches[shape] * spans).max() * max(shape, 1 / shape) ** _DISTORTION)

    stretch: Floats = stretches[min(_SHAPES, key=cost)]
    return np.maximum(stretch, 1) if stretch.prod() > _SPARSE**2 else 1.5 * stretch


def _enough(needed: Floats) -> float:
    moderate = needed[needed <= _MOST_STRETCH]
    if 2 * len(moderate) <= len(needed):
        return _MOST_STRETCH
    return float(np.quantile(moderate, _CLEARED, method="higher"))


def pushed_apart(centres: Floats, halves: Floats) -> Floats:
    """Whole numbers. Boxes that lie side by side part sideways, and the rest up and down. None passes another."""
    if not _any_overlap(centres, halves):
        return centres
    centres, halves = np.round(centres), np.ceil(halves + GAP / 2)
    for axis in (0, 1):
        order = np.argsort(centres[:, axis], kind="stable")
        centres[order, axis] = _parted(centres[order].T.copy(), halves[order].T.copy(), axis)
    return centres


def _any_overlap(centres: Floats, halves: Floats) -> bool:
    order = np.argsort(centres[:, 0] - halves[:, 0])
    (left, top), (right, bottom) = (centres - halves)[order].T.copy(), (centres + halves)[order].T.copy()
    return any(
        ((top[box + 1 : end] < bottom[box]) & (top[box] < bottom[box + 1 : end])).any()
        for box, end in enumerate(np.searchsorted(left, right).tolist())
    )


def _parted(centres: Floats, halves: Floats, axis: int) -> Floats:
    """These are (x or y, boxes), in order along `axis`.

    Pushing only forwards clears every pair, and so does pushing only backwards. So does their mean, which moves less.
    """
    along, beside, size, breadth = centres[axis], centres[1 - axis], halves[axis], halves[1 - axis]

    def in_line(box: int, others: slice) -> Floats:
        """How far each must stay from the box."""
        reach = size[others] + size[box]
        offset = np.abs(beside[others] - beside[box]) / (breadth[others] + breadth[box])
        is_in_line = offset < 1
        if axis == 0:
            is_in_line &= np.abs(along[others] - along[box]) > offset * reach
        return np.where(is_in_line, reach, -np.inf)

    forwards, backwards = along.copy(), along.copy()
    for box in range(1, len(along)):
        forwards[box] = max(forwards[box], (forwards[:box] + in_line(box, slice(box))).max())
    for box in reversed(range(len(along) - 1)):
        backwards[box] = min(backwards[box], (backwards[box + 1 :] - in_line(box, slice(box + 1, None))).min())
    return np.asarray(np.floor((forwards + backwards) / 2))
