import math
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import engine
from engine.core.beta import Tally
from engine.data.categories import as_categories
from engine.lessons import description_length as mdl

TABLE = as_categories(engine.read_table(Path(__file__).parents[3] / "samples/tables/two-attributes.csv"))
COINS = mdl.Coins.from_rows([("fair", "1/2", "1/2"), ("bent", "3/4", "3/8"), ("", "0.7", "")])


def test_the_shortest_description_is_the_map_coin():
    scores = np.array([1 / 2, 3 / 8, 1 / 8]) * stats.binom.pmf(14, 20, [0.5, 0.75, 0.7])
    contest = COINS.contest(Tally(14, 20), 20)
    assert contest.posteriors == pytest.approx(scores / scores.sum())
    assert (contest.winners, contest.best_fit) == ([scores.argmax()], 2)
    assert [COINS.contest(Tally(14, 20), flips).winners for flips in (0, 20, 2000)] == [[0], [1], [2]]


def test_coins_that_cannot_give_the_data():
    coins = mdl.Coins.from_rows([("heads", "1", ""), ("tails", "0", "")])
    assert coins.contest(Tally(3, 3), 3).posteriors.tolist() == [1, 0]
    with pytest.raises(engine.UserError, match="None of these"):
        _ = coins.contest(Tally(1, 2), 2).winners


def test_polynomial_bits_agree_with_numpy_and_scipy():
    points = mdl.made_up_points()
    contest = mdl.polynomial_contest(mdl.polynomial_fits(points, 5, 1000), 0.5)
    for degree in range(6):
        misses = points.y - np.polyval(np.polyfit(points.x, points.y, degree), points.x)
        assert contest.data_bits[degree] == pytest.approx(-np.log2(0.5 * stats.norm.pdf(misses, scale=0.5)).sum())
        assert contest.model_bits[degree] == pytest.approx((degree + 1) / 2 * math.log2(1000))
    assert (contest.winners, contest.best_fit) == ([3], 5)
    assert mdl.estimated_noise(points, 5) == pytest.approx(0.5, abs=0.03)


def test_an_exact_line_is_not_taken_for_a_curve():
    points = mdl.Scatter.of(np.arange(9), 3 * np.arange(9) + 0.1)
    assert mdl.polynomial_contest(mdl.polynomial_fits(points, 5, 9), mdl.estimated_noise(points, 5)).winners == [1]


def test_networks_earn_their_arcs_with_more_data():
    drawing = engine.Network.from_tables({"class": (["x"], [], [1]), "att1": (["x"], ["class"], [[1]])})
    rivals = mdl.rival_networks(TABLE, "class", drawing)
    assert list(rivals["Your network"].arcs) == [("class", "att1")]
    few, all_cases = (mdl.network_contest(rivals, TABLE, count) for count in (10, 60))
    assert [contest.names[contest.winners[0]] for contest in (few, all_cases)] == ["No arcs", "Search result"]
    assert all_cases.data_bits[-1] == pytest.approx(60 * stats.entropy([10, 3, 5, 12, 7, 14, 8, 1], base=2))


def test_fewer_cases_are_among_the_more():
    few, more = (mdl.thinned(np.ones(50), count) for count in (7, 20))
    assert (few.sum(), more.sum(), (few <= more).all()) == (7, 20, True)
    assert mdl.thinned(np.array([30.0, 10.0]), 4).tolist() == [3, 1]
