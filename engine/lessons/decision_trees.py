"""Bayesian decision trees: a uniform prior at each leaf, and a prior over trees that halves with each bit of size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from engine.core.arrays import Floats
from engine.core.beta import Beta
from engine.core.errors import TooLarge
from engine.core.information import bits_while_learning, entropy, shares_from_bits
from engine.core.phrases import quoted
from engine.core.priors import estimate
from engine.core.variable import Variable
from engine.lessons.gains import Cases, gains
from engine.lessons.tree_space import Box, ByFreeAxes, Node, Ranking, bits_of_all, box_counts, entry, fewest_bits

MOST_ATTRIBUTES = 6  # in one exhaustive search
MOST_BOXES = 8_000
MOST_CLASSES = 100
_SHORTLIST = 32  # attributes that are tried in pairs
_SCREENING_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Tree:
    root: Node
    data_bits: float  # with the leaves' probabilities learnt along the way
    fitted_bits: float  # with each leaf at its own frequencies, as if those were free


@dataclass(frozen=True, eq=False)
class Forest:
    """Every distinct tree on `attributes`."""

    target: Variable
    attributes: tuple[Variable, ...]
    left_out: tuple[Variable, ...]  # empty when the search is exhaustive
    counts: ByFreeAxes

    @classmethod
    def of(cls, cases: Cases) -> "Forest":
        if cases.target.size > MOST_CLASSES:
            raise TooLarge(
                f"{quoted(cases.target.name)} has {cases.target.size:,} values. "
                f"Choose a column with at most {MOST_CLASSES} to predict."
            )
        usable = tuple(attribute for attribute in cases.attributes if attribute.size > 1)
        chosen = usable if _fits(usable) else _most_telling(replace(cases, attributes=usable))
        left_out = tuple(attribute for attribute in usable if attribute not in chosen)
        return cls(cases.target, chosen, left_out, box_counts(cases.counts(chosen)))

    @cached_property
    def _data_bits(self) -> ByFreeAxes:
        return {free: bits_while_learning(table) for free, table in self.counts.items()}

    @cached_property
    def log10_size(self) -> float:
        """Of the number of distinct trees."""
        return -float(bits_of_all({free: 0 * bits for free, bits in self._data_bits.items()})) * math.log10(2)

    @property
    def single_leaf(self) -> Tree:
        return self._tree(Node((None,) * len(self.attributes)))

    def best(self, split_bits: float, most: int) -> list[Tree]:
        ranking = Ranking({free: bits + split_bits for free, bits in self._data_bits.items()})
        return [self._tree(root) for root in ranking.best(most)]

    def posteriors(self, trees: Sequence[Tree], split_bits: Sequence[float]) -> Floats:
        """Each tree's share among all trees, shape (trees, prices of a split)."""
        prices = np.array(split_bits, dtype=np.float64)
        of_all = bits_of_all({free: bits[..., None] + prices for free, bits in self._data_bits.items()})
        behind = np.array([tree.data_bits + len(tree.root.leaves) * prices - of_all for tree in trees])
        least = 1e-15 if self.attributes else 0  # no tree is certain while there is another, and none is impossible
        return np.asarray(np.exp2(-np.clip(behind, least, 1000)))

    @staticmethod
    def rivalry(trees: Sequence[Tree], split_bits: Sequence[float]) -> Floats:
        """As `posteriors`, if there were no other trees."""
        return shares_from_bits(
            [[tree.data_bits + price * tree.root.splits for tree in trees] for price in split_bits]
        ).T

    @property
    def break_even(self) -> float:
        """The price of a split from which the single leaf is the MAP tree."""
        return self._last_stand[0]

    @property
    def last_winner(self) -> Tree:
        """The MAP tree just below that price."""
        return self._last_stand[1]

    @cached_property
    def _last_stand(self) -> tuple[float, Tree]:
        price, winner = 0.0, self.single_leaf
        while (tree := self.best(price, 1)[0]).root.splits:
            level = (self.single_leaf.data_bits - tree.data_bits) / tree.root.splits
            if level <= price:
                break
            price, winner = level, tree
        return price, winner

    def class_counts(self, box: Box) -> Floats:
        return entry(self.counts, box)

    def probabilities(self, box: Box) -> Floats:
        """Of each class, for the next case to reach this leaf."""
        return estimate(self.class_counts(box), 1)

    def belief(self, box: Box, state: int) -> Beta:
        """About the probability of one class at this leaf."""
        counts = self.class_counts(box) + 1
        return Beta(float(counts[state]), float(np.delete(counts, state).sum()))

    def predict(self, tree: Tree, case: Sequence[int]) -> Floats:
        return self.probabilities(leaf_for(tree.root, case))

    def average(self, split_bits: float, case: Sequence[int]) -> Floats:
        """The prediction of all trees, each weighted by its posterior: P(data and one more case), class by class."""
        extended = {}
        for free, bits in self._data_bits.items():
            extended[free] = np.repeat(bits[..., None] + split_bits, self.target.size, axis=-1)
            place = tuple(0 if axis in free else value for axis, value in enumerate(case))
            extended[free][place] -= np.log2(estimate(self.counts[free][place], 1))
        return shares_from_bits(bits_of_all(extended))

    def _tree(self, root: Node) -> Tree:
        counts = np.array([self.class_counts(leaf) for leaf in root.leaves])
        return Tree(root, float(bits_while_learning(counts).sum()), float(counts.sum(axis=1) @ entropy(counts)))


def where_they_differ(one: Tree, other: Tree) -> Box:
    """The smallest box outside which two distinct trees have the same leaves."""
    differing = set(one.root.leaves) ^ set(other.root.leaves)
    return tuple(values[0] if len(set(values)) == 1 else None for values in zip(*differing, strict=True))


def leaf_for(node: Node, case: Sequence[int]) -> Box:
    while node.axis is not None:
        node = node.children[case[node.axis]]
    return node.box


def _fits(attributes: Sequence[Variable]) -> bool:
    boxes = math.prod(attribute.size + 1 for attribute in attributes)
    return len(attributes) <= MOST_ATTRIBUTES and boxes <= MOST_BOXES


def _most_telling(cases: Cases) -> tuple[Variable, ...]:
    """As many as fit. Each step adds the one, or the pair, that shortens the best tree most per attribute."""
    if len(cases.weights) > _SCREENING_ROWS:
        cases = cases.take(np.random.default_rng(0).choice(len(cases.weights), _SCREENING_ROWS, replace=False))
    shortlist = [gain.attribute for gain in gains(cases)[:_SHORTLIST]]

    def shortest(attributes: tuple[Variable, ...]) -> float:
        tables = box_counts(cases.counts(attributes))
        best = fewest_bits({free: bits_while_learning(table) + 1 for free, table in tables.items()})
        return float(entry(best, (None,) * len(attributes)))

    def synergy(pair: tuple[Variable, ...]) -> float:
        return sum(alone[attribute] for attribute in pair) - shortest(pair)

    alone = {attribute: shortest((attribute,)) for attribute in shortlist}
    pairs = sorted(filter(_fits, combinations(shortlist, 2)), key=synergy, reverse=True)
    chosen: tuple[Variable, ...] = ()
    while singles := [(*chosen, one) for one in shortlist if one not in chosen and _fits((*chosen, one))]:
        best = min(singles, key=shortest)
        doubles = [(*chosen, *pair) for pair in pairs if set(pair).isdisjoint(chosen) and _fits((*chosen, *pair))]
        double, now = min(doubles[:3], key=shortest, default=best), shortest(chosen)
        chosen = double if (now - shortest(double)) / 2 > now - shortest(best) else best
    return tuple(attribute for attribute in cases.attributes if attribute in chosen)
