"""Every decision tree on a few attributes, summed and ranked without listing them.

A tree cuts the cases into boxes, and costs the sum of its boxes' bits. Trees that end in the same boxes, having
asked the same questions in another order, are one tree. So a box's trees follow from those of the boxes within it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

import numpy as np

from engine.core.arrays import Floats

Box = tuple[int | None, ...]  # per attribute: its value, or None if it is still free
Axes = tuple[int, ...]
ByFreeAxes = Mapping[Axes, Floats]  # a number for each box. Free axes have length 1; further axes are a batch

_TIE = 1e-9  # bits a leaf, so that of two equal trees the smaller comes first


@dataclass(frozen=True)
class Node:
    box: Box
    axis: int | None = None  # the attribute it asks about; None for a leaf
    children: tuple["Node", ...] = ()

    @cached_property
    def leaves(self) -> tuple[Box, ...]:
        return tuple(leaf for child in self.children for leaf in child.leaves) or (self.box,)

    @property
    def splits(self) -> int:
        """A question with three answers counts as two splits, so the order of the questions does not matter."""
        return len(self.leaves) - 1


@cache
def subsets(axes: Axes) -> tuple[Axes, ...]:
    """The smaller first, beginning with the empty one."""
    return tuple(subset for size in range(len(axes) + 1) for subset in combinations(axes, size))


@cache
def _without(axes: Axes, taken: Axes) -> Axes:
    return tuple(axis for axis in axes if axis not in taken)


def box_counts(counts: Floats) -> ByFreeAxes:
    """Each box's count of each class, from an array with one axis an attribute and the class last."""
    tables: dict[Axes, Floats] = {(): counts}
    for free in subsets(tuple(range(counts.ndim - 1)))[1:]:
        tables[free] = tables[free[1:]].sum(axis=free[0], keepdims=True)
    return tables


def free_axes(box: Box) -> Axes:
    return tuple(axis for axis, value in enumerate(box) if value is None)


def entry(tables: ByFreeAxes, box: Box) -> Floats:
    return np.asarray(tables[free_axes(box)][tuple(value or 0 for value in box)])


def fewest_bits(leaf_bits: ByFreeAxes) -> ByFreeAxes:
    """The cost of each box's best tree."""
    best: dict[Axes, Floats] = {}
    for free, bits in leaf_bits.items():
        best[free] = bits
        for axis in free:
            best[free] = np.minimum(best[free], best[_without(free, (axis,))].sum(axis=axis, keepdims=True))
    return best


def bits_of_all(leaf_bits: ByFreeAxes) -> Floats:
    """-log2 of the sum of 2^-cost over all distinct trees, for each member of the batch.

    A tree that could begin with any of several questions must count once: hence inclusion and exclusion.
    """
    totals: dict[Axes, Floats] = {}
    for free, bits in leaf_bits.items():
        cuts = subsets(free)[1:]
        terms = np.stack([bits, *(totals[_without(free, cut)].sum(axis=cut, keepdims=True) for cut in cuts)], axis=-1)
        signs = np.array([1.0, *(1.0 if len(cut) % 2 else -1.0 for cut in cuts)])
        least = terms.min(axis=-1)
        # The union is never smaller than its largest part, whatever the rounding.
        totals[free] = least - np.log2(np.maximum(np.exp2(least[..., None] - terms) @ signs, 1))
    return entry(totals, (None,) * len(max(totals, key=len)))


class Ranking:
    """The distinct trees in order of cost. Each box works out its next tree only when asked."""

    def __init__(self, leaf_bits: ByFreeAxes) -> None:
        self._leaf_bits = {free: bits + _TIE for free, bits in leaf_bits.items()}
        self._fewest = fewest_bits(self._leaf_bits)
        self._sizes = np.shape(leaf_bits[()])
        self._found: dict[Box, tuple[list[tuple[float, Node]], Iterator[tuple[float, Node]]]] = {}

    def best(self, most: int) -> list[Node]:
        places = (self._nth((None,) * len(self._sizes), place) for place in range(most))
        return [found[1] for found in places if found]

    def _nth(self, box: Box, place: int) -> tuple[float, Node] | None:
        if box not in self._found:
            self._found[box] = [], self._in_order(box)
        found, rest = self._found[box]
        if place == len(found) and (following := next(rest, None)):
            found.append(following)
        return found[place] if place < len(found) else None

    def _in_order(self, box: Box) -> Iterator[tuple[float, Node]]:
        parts = {
            axis: [(*box[:axis], value, *box[axis + 1 :]) for value in range(self._sizes[axis])]
            for axis in free_axes(box)
        }
        # A candidate is its cost, the axis it splits (-1 for a leaf), and the place of the tree that each part takes.
        waiting: list[tuple[float, int, tuple[int, ...]]] = [(float(entry(self._leaf_bits, box)), -1, ())]
        for axis, boxes in parts.items():
            waiting.append((sum(float(entry(self._fewest, part)) for part in boxes), axis, (0,) * len(boxes)))
        seen = set()
        while waiting:
            # Rounding errors must not decide which question is asked first.
            bits, axis, places = chosen = min(waiting, key=lambda candidate: (round(candidate[0], 10), candidate[1]))
            waiting.remove(chosen)
            taken = [self._found_at(part, at) for part, at in zip(parts.get(axis, ()), places, strict=True)]
            node = Node(box, axis if taken else None, tuple(child for _, child in taken))
            if (leaves := frozenset(node.leaves)) not in seen:
                seen.add(leaves)
                yield bits, node
            # Raising only from the last raised part onwards reaches each combination once.
            for at in range(max((at for at, place in enumerate(places) if place), default=0), len(places)):
                if following := self._nth(parts[axis][at], places[at] + 1):
                    raised = (*places[:at], places[at] + 1, *places[at + 1 :])
                    waiting.append((bits - taken[at][0] + following[0], axis, raised))

    def _found_at(self, box: Box, place: int) -> tuple[float, Node]:
        self._nth(box, place)
        return self._found[box][0][place]
