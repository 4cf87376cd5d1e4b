import math
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import engine
from engine.data.categories import as_categories
from engine.lessons.decision_trees import Forest
from engine.lessons.gains import Cases, gains

TABLES = Path(__file__).parents[3] / "samples" / "tables"


def sample(file):
    data = engine.read_table(TABLES / file)
    return Cases.of(as_categories(data), data.names[-1])


def cases_of(columns):
    cells = {f"v{place}": [f"s{value}" for value in column] for place, column in enumerate(columns)}
    return Cases.of(as_categories(engine.Dataset.from_cells(cells)), list(cells)[-1])


def every_partition(box, sizes):
    found = {frozenset([box])}
    for axis in [axis for axis, value in enumerate(box) if value is None]:
        parts = [every_partition((*box[:axis], value, *box[axis + 1 :]), sizes) for value in range(sizes[axis])]
        found |= {frozenset().union(*choice) for choice in product(*parts)}
    return found


def test_the_lectures_table():
    cases = sample("two-attributes.csv")
    forest = Forest.of(cases)
    trees = forest.best(1, 20)
    assert [gain.bits for gain in gains(cases)] == [0, 0]
    assert (len(trees), len(trees[0].root.leaves), forest.left_out) == (8, 4, ())
    assert (trees[0].data_bits, trees[0].fitted_bits) == pytest.approx((56.5109, 48.8028), abs=5e-5)
    assert {62.6455, 64.3260, 64.3142, 60.8954} < {round(tree.data_bits, 4) for tree in trees}
    assert forest.break_even == pytest.approx((62.6455 - 56.5109) / 3, abs=1e-4)
    assert [forest.best(price, 1)[0].root.splits for price in (2, 2.1)] == [3, 0]
    assert forest.rivalry(trees, [0, 3]) == pytest.approx(forest.posteriors(trees, [0, 3]))
    assert forest.belief((0, 0), 0).mean == pytest.approx(11 / 15)


def test_the_gains_for_tennis():
    cases = sample("tennis.csv")
    assert round(cases.entropy, 5) == 0.94029
    found = [(gain.attribute.name, round(gain.bits, 5)) for gain in gains(cases)]
    assert found == [("outlook", 0.24675), ("humidity", 0.15184), ("windy", 0.04813), ("temperature", 0.02922)]
    sunny = cases.given(cases.attributes[0], "sunny")
    assert gains(sunny)[0].bits == pytest.approx(sunny.entropy) == pytest.approx(0.97095, abs=1e-5)


@pytest.mark.parametrize(("seed", "sizes", "price"), [(0, (2, 2, 2, 2), 1), (1, (3, 2, 2, 3), 0), (2, (3, 3, 2), 2.5)])
def test_ranking_posterior_and_average_agree_with_listing_every_tree(seed, sizes, price):
    cases = cases_of([np.random.default_rng([seed, axis]).integers(0, size, 30) for axis, size in enumerate(sizes)])
    forest, table, kinds = Forest.of(cases), cases.counts(cases.attributes), sizes[-1]

    def counts(box):
        return table[tuple(slice(None) if value is None else value for value in box)].reshape(-1, kinds).sum(axis=0)

    def likelihood(box):  # SciPy's is for the counts in any order
        seen = counts(box).astype(int)
        orders = math.factorial(seen.sum()) / math.prod(map(math.factorial, seen))
        return stats.dirichlet_multinomial.pmf(seen, np.ones(kinds), seen.sum()) / orders if seen.any() else 1

    listed = every_partition((None,) * (len(sizes) - 1), sizes)
    of_leaf = {box: likelihood(box) for box in frozenset().union(*listed)}
    weights = {leaves: 2 ** (-price * len(leaves)) * math.prod(map(of_leaf.get, leaves)) for leaves in listed}
    total, trees = sum(weights.values()), forest.best(price, 40)
    assert round(10**forest.log10_size) == len(listed)
    assert len({frozenset(tree.root.leaves) for tree in trees}) == min(40, len(listed))
    expected = [weight / total for weight in sorted(weights.values(), reverse=True)[:40]]
    assert forest.posteriors(trees, [price])[:, 0] == pytest.approx(expected)
    case, average = [1] * (len(sizes) - 1), 0
    for leaves, weight in weights.items():
        seen = counts(next(box for box in leaves if set(box) <= {None, 1}))
        average += weight / total * (seen + 1) / (seen.sum() + kinds)
    assert forest.average(price, case) == pytest.approx(average)


def test_a_pair_that_only_works_together_is_found_among_many_columns():
    columns = np.random.default_rng(0).integers(0, 2, (20, 600))
    forest = Forest.of(cases_of([*columns, columns[3] & (columns[7] ^ columns[16])]))
    assert len(forest.left_out) == 14
    assert forest.best(1, 1)[0].fitted_bits == 0


def test_one_class_and_no_attributes_give_a_single_leaf():
    for columns in ([[0, 1, 0, 1], [0] * 4], [[0, 1, 0, 1]]):
        forest = Forest.of(cases_of(columns))
        assert (forest.best(0, 1)[0].root.splits, forest.break_even) == (0, 0)
        assert forest.average(1, [0] * len(forest.attributes)).sum() == pytest.approx(1)


def test_a_blank_is_a_value_but_a_case_needs_a_class():
    data = engine.Dataset.from_cells({"a": ["u", None, "v", "u", "v"], "c": ["p", "q", "p", None, "p"]})
    cases = Cases.of(as_categories(data), "c")
    assert cases.attributes[0].states == ("u", "v", "(blank)")
    assert cases.counts(cases.attributes).tolist() == [[1, 0], [2, 0], [0, 1]]
