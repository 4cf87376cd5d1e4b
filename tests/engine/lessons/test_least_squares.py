from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.linear_model import LinearRegression, Ridge

from engine import UserError
from engine.lessons.least_squares import Scatter, fit_polynomial, noise_around_line, penalty_of, read_points, sweep


def cloud(seed):
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 3, 20)
    return Scatter.of(x, np.sin(x) + random.normal(0, 0.3, 20), random.integers(1, 4, 20))


@given(st.integers(0, 999), st.integers(0, 5), st.sampled_from([0, 0.01, 5]))
def test_it_agrees_with_scikit_learn_and_scipy(seed, degree, penalty):
    points = cloud(seed)
    design = np.vander(points.x, degree + 1, increasing=True)
    model = Ridge(penalty, fit_intercept=False) if penalty else LinearRegression(fit_intercept=False, tol=1e-14)
    predicted = model.fit(design, points.y, points.counts).predict(design)
    fit = fit_polynomial(points, degree, penalty)
    assert fit.weights == pytest.approx(model.coef_, abs=1e-6)
    assert fit.curve(points.x) == pytest.approx(predicted, abs=1e-6)
    assert fit.log_likelihood(0.4) == pytest.approx(points.counts @ stats.norm.logpdf(points.y, predicted, 0.4))


@pytest.mark.parametrize("penalty", [0, 1])
def test_years_at_a_high_degree_agree_with_exact_arithmetic(penalty):
    x, y = range(1995, 2015), [year * 7 % 11 for year in range(20)]
    design = np.array([[Fraction(year) ** power for power in range(10)] for year in x])
    system = np.column_stack([design.T @ design + penalty * np.eye(10, dtype=int), design.T @ y])
    for pivot in range(10):
        row = system[pivot] / system[pivot, pivot]
        system -= np.outer(system[:, pivot], row)
        system[pivot] = row
    fit = fit_polynomial(Scatter.of(list(x), y), 9, penalty)
    assert fit.curve(np.array(x)) == pytest.approx((design @ system[:, -1]).astype(float), abs=1e-8)
    assert fit.weights == pytest.approx(system[:, -1].astype(float), rel=1e-6, abs=1e-9)


@given(st.integers(0, 999), st.integers(0, 3), st.integers(0, 160))
def test_error_and_likelihood_turn_at_the_same_fit(seed, power, at):
    best = fit_polynomial(cloud(seed), 3)
    path = sweep(best, power, 0.3)
    rival = best.with_weight_moved(power, path.weights[at] - best.weights[power])
    log_ratio = rival.log_likelihood(0.3) - best.log_likelihood(0.3)
    assert path.squared_errors[at] == pytest.approx(rival.squared_error)
    assert path.relative_likelihoods[at] == pytest.approx(np.exp(log_ratio))
    assert path.log_ratio((at - 80) / 20) == pytest.approx(log_ratio, abs=1e-7)
    assert path.squared_errors.argmin() == path.relative_likelihoods.argmax() == 80


def test_the_map_fit_has_the_highest_posterior():
    def log_posterior(fit):
        return fit.log_likelihood(0.3) + stats.norm.logpdf(fit.weights, 0, 0.2).sum()

    fit = fit_polynomial(cloud(0), 3, penalty_of(noise=0.3, spread=0.2))
    rivals = [fit.with_weight_moved(power, change) for power in range(4) for change in (-1e-4, 1e-4)]
    assert log_posterior(fit) > max(map(log_posterior, rivals))


def test_too_few_points_give_the_simplest_of_the_tied_curves():
    fit = fit_polynomial(Scatter.of([1, 3], [2, 6]), 5)
    assert (fit.is_unique, fit.is_exact, fit.degree) == (False, True, 5)
    assert fit.tidy_weights.tolist() == [0, pytest.approx(2), 0, 0, 0, 0]
    assert fit_polynomial(Scatter.of([4, 4], [1, 3]), 1).weights == pytest.approx([2, 0])
    assert noise_around_line(fit.points) == 1


def test_typed_points():
    points = read_points([["0,5", "1/4"], ["2", ""]])
    assert (points.x.tolist(), points.y.tolist()) == ([0.5], [0.25])
    with pytest.raises(UserError, match="“two” for y in row 2"):
        read_points([["1", "1"], ["2", "two"]])
    with pytest.raises(UserError, match="no points"):
        read_points([])


def test_noise_on_large_numbers_is_not_taken_for_rounding():
    x, noise = np.arange(40.0), np.random.default_rng(0).normal(size=40)
    near, far = (fit_polynomial(Scatter.of(x, start + 3 * x + noise), 1) for start in (0, 1e12))
    assert not far.is_exact
    assert far.squared_error == pytest.approx(near.squared_error, rel=1e-3)
    assert fit_polynomial(Scatter.of(x, 1e12 + 3 * x), 1).is_exact
