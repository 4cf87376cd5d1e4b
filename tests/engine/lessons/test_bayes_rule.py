import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from engine import Dataset, ImpossibleEvidence, UserError
from engine.data.categories import as_categories
from engine.lessons.bayes_rule import Counted, Problem, TwoBells, chance_otherwise, read_problem, two_way

LAB = two_way(("ill", "not ill"), 0.008, 0.98, 0.03)


def test_the_lab_test():
    update = LAB.update([0])
    assert update.scores == pytest.approx([0.00784, 0.02976])
    assert np.exp(update.log_evidence) == pytest.approx(0.0376)
    assert (update.map_names, update.ml_names) == (["not ill"], ["ill"])
    assert LAB.history([0, 0])[:, 0] == pytest.approx([0.008, 0.20851, 0.89590], abs=5e-6)
    assert LAB.head_counts(10_000).tolist() == [[78, 2], [298, 9622]]


def test_the_toothache():
    otherwise = chance_otherwise(1 / 30, 1 / 2, 1 / 10)
    assert two_way(("cavity", "none"), 1 / 30, 1 / 2, otherwise).update([0]).posterior[0] == pytest.approx(1 / 6)
    with pytest.raises(UserError, match=r"between 0\.25 and 0\.75"):
        chance_otherwise(0.5, 0.5, 0.1)


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(1, 9)), min_size=1, max_size=5),
    st.lists(st.integers(0, 1), max_size=30),
)
def test_the_posterior_agrees_with_exact_fractions(hypotheses, observed):
    weights, tenths = np.array(hypotheses).T
    problem = Problem(tuple("abcde"[: len(weights)]), weights / weights.sum(), np.array([tenths, 10 - tenths]).T / 10)
    scores = [weight * math.prod(10 - tenth if seen else tenth for seen in observed) for weight, tenth in hypotheses]
    expected = [float(Fraction(score, sum(scores))) for score in scores]
    assert problem.update(observed).posterior == pytest.approx(expected)
    assert problem.history(observed)[-1] == pytest.approx(expected)
    assert problem.update(observed).map_names == ["abcde"[at] for at, one in enumerate(scores) if one == max(scores)]


def test_long_runs_neither_underflow_nor_become_certain():
    assert LAB.update([]).log_evidence == pytest.approx(0)
    low, high = LAB.update([1] * 5000).posterior
    assert 0 < low < high < 1
    balanced = two_way(("a", "b"), 0.3, 0.2, 0.8).history([0] * 2000 + [1] * 2000)
    assert balanced[-1] == pytest.approx([0.3, 0.7])


def test_what_cannot_happen_is_refused():
    with pytest.raises(ImpossibleEvidence):
        two_way(("a", "b"), 0.5, 1, 0).history([0, 1])


@given(st.floats(0, 1), st.floats(0, 1), st.floats(0, 1))
def test_the_crowd_is_always_whole(prior, if_so, if_not):
    problem = two_way(("a", "b"), prior, if_so, if_not)
    counts = problem.head_counts(10_000)
    assert counts.sum() == 10_000
    assert counts.min() >= 0
    assert counts == pytest.approx(10_000 * problem.prior[:, None] * problem.chances, abs=1.001)


def test_typed_rows_may_leave_a_blank_and_leave_outcomes_out():
    problem = read_problem([["a", "1/4", "0,9", ""], ["b", "", "10%", "0.2"]], ["x", "y"])
    assert problem.prior.tolist() == [0.25, 0.75]
    assert problem.chances.tolist() == [[0.9, 0.1], [0.1, 0.2]]
    with pytest.raises(UserError, match=r"under “a” add up to 1\.4"):
        read_problem([["a", "1", "0.9", "0.5"]], ["x", "y"])
    with pytest.raises(UserError, match="no number for “x” under “a”"):
        read_problem([["a", "1", "", ""]], ["x", "y"])


@given(st.integers(1, 99), st.integers(5, 30), st.integers(3, 10), st.integers(3, 10))
def test_boundaries_are_where_scipys_weighted_densities_cross(percent, mean, first, second):
    model = TwoBells(("a", "b"), percent / 100, (10, mean), (first, second))

    def log_odds(x):
        return (
            stats.norm.logpdf(x, 10, first) - stats.norm.logpdf(x, mean, second) + math.log(percent / (100 - percent))
        )

    assert log_odds(np.array(model.boundaries())) == pytest.approx(0, abs=1e-7)
    assert model.update(12).posterior[0] == pytest.approx(1 / (1 + math.exp(-log_odds(12))))
    signs = log_odds(np.arange(-2000, 2000, 0.1) + 0.0123) > 1e-12
    assert np.diff(signs).sum() == len(model.boundaries())


def test_the_boundary_moves_towards_the_rarer_class():
    places = [TwoBells(("a", "b"), prior, (10, 30), (5, 5)).boundaries() for prior in (0.5, 0.95, 1)]
    assert places == [[pytest.approx(20)], [pytest.approx(20 + 25 * math.log(19) / 20)], []]


def test_counting_in_a_table_weighs_rows_and_leaves_out_blanks():
    cells = {"sky": ["sun", "rain", "sun", "rain", "", "sun"], "fun": ["yes", "yes", "no", "no", "no", ""]}
    table = as_categories(Dataset.from_cells(cells, [6, 1, 2, 3, 50, 50]))
    found = Counted.of(table, "fun", "sky")
    update = found.problem.update([table.variable("sky").index("sun")])
    yes = found.names.index("yes")
    assert (update.prior[yes], update.likelihood[yes], update.posterior[yes]) == pytest.approx((7 / 12, 6 / 7, 6 / 8))
