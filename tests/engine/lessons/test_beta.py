import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from engine import UserError
from engine.core.beta import Beta, Tally, pooled
from engine.lessons.beta import running_tallies, tossed_tallies


def test_three_of_three():
    belief = Beta().after(Tally(3, 3))
    assert (belief.mode, belief.mean) == (1, 0.8)
    assert belief.interval() == pytest.approx((0.39764, 0.99369), abs=5e-6)


def test_experts_pool_with_each_other_and_with_data():
    total = pooled([Tally(2, 3), Tally(20, 100), Tally(5, 7)])
    assert total == Tally(27, 110)
    assert (Beta().after(total).mode, Beta().after(total).mean) == pytest.approx((27 / 110, 28 / 112))


@pytest.mark.parametrize(
    ("a", "b", "mode"),
    [(1, 1, None), (0.5, 0.5, None), (0.2, 0.9, None), (0.5, 1, 0), (1, 0.5, 1), (1, 3, 0), (3, 0.5, 1), (3, 5, 1 / 3)],
)
def test_the_mode_in_each_shape(a, b, mode):
    assert Beta(a, b).mode == mode


@given(st.floats(0.05, 500), st.floats(0.05, 500), st.floats(0.5, 0.99))
def test_it_agrees_with_scipy(a, b, mass):
    belief = Beta(a, b)
    x, y = belief.curve()
    inside = (x > 1e-12) & (x < 1)
    assert y[inside] == pytest.approx(stats.beta.pdf(x[inside], a, b))
    assert belief.mean == pytest.approx(stats.beta.mean(a, b))
    assert belief.interval(mass) == pytest.approx(stats.beta.interval(mass, a, b))


@pytest.mark.parametrize("a", [0.001, 0.5, 1, 4, 1e6, 1e12])
@pytest.mark.parametrize("b", [0.001, 1, 1e9])
def test_every_curve_is_finite_and_catches_its_peak(a, b):
    belief = Beta(a, b)
    x, y = belief.curve()
    assert np.isfinite([x, y]).all()
    assert np.isfinite(belief.curve(*belief.interval())).all()
    if min(a, b) >= 1:
        assert np.trapezoid(y, x) == pytest.approx(1, abs=0.02)


def test_tallies_over_time():
    assert running_tallies(np.array([True, False])) == [Tally(0, 0), Tally(1, 1), Tally(1, 2)]
    short, long = tossed_tallies(0.7, 10, seed=1), tossed_tallies(0.7, 100_000, seed=1)
    assert [tally.trials for tally in short] == list(range(1, 11))
    assert long[:10] == short
    last = Beta().after(long[-1])
    assert last.mean == pytest.approx(0.7, abs=0.005)
    assert last.mean == pytest.approx(last.mode, abs=1e-5)


def test_nonsense_is_refused():
    with pytest.raises(UserError, match="4 of 3"):
        Tally(4, 3)
    with pytest.raises(UserError, match="above 0"):
        Beta(0, 1)
