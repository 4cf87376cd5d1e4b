import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import UserError
from engine.core.numerals import cell_text, percent, percent_from_log, percents, rough_percent_from_log
from engine.core.typed_numbers import parse_number, parse_probability


@pytest.mark.parametrize("text", ["0.25", "0,25", ".25", " 25% ", "25 %", "1/4", "1 / 4", "2.5e-1", "0,5/2"])
def test_every_way_to_type_a_quarter(text):
    assert parse_probability(text) == 0.25


@pytest.mark.parametrize(("text", "value"), [("25", 0.25), ("0.25", 0.0025), ("25%", 0.25), ("1/4", 0.25)])
def test_only_a_bare_number_is_in_the_unit_on_show(text, value):
    assert parse_probability(text, "percent") == value


@pytest.mark.parametrize("text", ["", "abc", "1/0", "nan", "inf", "1e999", "-0.1", "1.5", "5/4", "0.1.2", "9" * 5000])
def test_what_is_no_probability_is_refused(text):
    with pytest.raises(UserError):
        parse_probability(text)


def test_a_likely_percentage_gets_its_remedy():
    with pytest.raises(UserError, match="type 25%"):
        parse_probability("25")


@given(st.floats(0, 1, exclude_min=True, exclude_max=True))
def test_the_uncertain_never_shows_as_certain(probability):
    assert percent(probability) not in ("0%", "0.0%", "0.00%", "100%", "100.0%", "100.00%")
    for unit in ("decimal", "percent"):
        assert 0 < parse_number(cell_text(probability, unit)) < 1


def test_a_state_that_rounds_to_one_is_certain_only_when_alone():
    assert percents([1.0, 1e-30]) == [">99.99%", "<0.01%"]
    assert percents([1.0, 0.0]) == ["100%", "0%"]


@pytest.mark.parametrize(
    ("log", "text"),
    [
        (math.log(0.075852), "7.59%"),
        (math.log(0.00144), "0.144%"),
        (0, "100%"),
        (-1000 * math.log(10), "1.00 × 10⁻¹⁰⁰⁰"),
    ],
)
def test_probability_of_evidence(log, text):
    assert percent_from_log(log) == text


@pytest.mark.parametrize(
    ("probability", "text"), [(0.97, "≈99%"), (0.234, "≈20%"), (0.00071, "≈0.07%"), (2.7e-70, "≈3 × 10⁻⁷⁰")]
)
def test_an_estimated_probability_has_one_digit(probability, text):
    assert rough_percent_from_log(math.log(probability)) == text


def test_a_rounding_error_never_changes_what_is_shown():
    for halves in range(1, 20_000, 2):
        exact = halves / 20_000
        assert percent(exact - 1e-15) == percent(exact) == percent(exact + 1e-15) not in ("0.00%", "100.0%", "100.00%")
    for halves in range(1, 2_000, 2):
        assert percent(halves / 2_000 - 1e-15) == percent(halves / 2_000 + 1e-15)
    assert percents([0.2135, 0.7865]) == ["21.4%", "78.6%"]


def test_a_rare_chance_that_ends_at_two_decimals_shows_them():
    shown = [percent(chance) for chance in (1 / 400, 399 / 400, 0.0075, 0.005, 1 / 300, 0.0125)]
    assert shown == ["0.25%", "99.75%", "0.75%", "0.5%", "0.3%", "1.2%"]
