"""Whatever is typed is read whole, or refused."""

import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import UserError
from engine.core.numerals import cell_text, number_text, percent_from_log
from engine.core.typed_numbers import parse_number, parse_probability, read_count, read_number, readings
from engine.data.discretisation import parse_cuts
from ui.widgets.number_text import cases, decimal, figure, fraction, from_log

GAPS = st.sampled_from([",", ".", " ", "\u00a0", "\u202f", "'", "’"])


@pytest.mark.parametrize(
    "text",
    [
        *("1/10,000", "1/10 000", "1/10.000", "1 in 10,000", "1 IN 10000", "1 out of 10,000", "10 per 100,000"),
        *("0,0001", "0.01 %", "0,01%", "1e-4", "1E−4", "1 × 10⁻⁴", "1x10^-4", "10⁻⁴", "1/10⁴", "１／１０，０００"),
        *("０．０１％", "٠.٠٠٠١", "0,5/5.000", "0.5/5,000"),
    ],
)
def test_every_way_to_type_one_in_ten_thousand(text):
    assert parse_probability(text) == read_number(text) == parse_number(text) == 1e-4


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("0,125", 0.125), ("1,000,000", 1e6), ("1.000.000", 1e6), ("1.234,5", 1234.5), ("1,234.5", 1234.5)],
        *[("1 234,5", 1234.5), ("1,00,000", 1e5), ("1.234", 1.234), ("1234,567", 1234.567), ("−$40", -40)],
        *[("1,234e3", 1234), ("1 out of 3", 1 / 3), ("37/1,234", 37 / 1234), ("0.5/1.250", 0.4), ("5.", 5)],
    ],
)
def test_separators_are_read_as_they_were_meant(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    "text",
    [
        *("1/10,00,0", "1 2", "1 1/2", "1½", "2²", "1/2/3", "1:3", "1/3%", "5%%", "5 kg", "1,2,3", "1,000 000", "--1"),
        *("1e", "e5", ".", ",", "1_000", "<0.01%", "0x10", "1 in", "1 in 0", "1e400", "1e-400", "1/-2", "1 × 10"),
    ],
)
def test_no_part_of_a_text_is_taken_for_the_whole(text):
    assert readings(text) == ()
    with pytest.raises(UserError, match="is not a number"):
        read_number(text)


def test_two_readings_are_both_named_unless_the_field_settles_it():
    with pytest.raises(UserError, match=r"“1,234” for m could mean 1234 or 1\.234\."):
        read_number("1,234", 0, 1e6, "for m")
    with pytest.raises(UserError, match="could mean 2000 or 2"):
        read_number("2,000", 0, 1000)
    with pytest.raises(UserError, match=r"could mean 0\.4 or 0\.0004\."):
        parse_probability("1/2.500")
    assert read_number("1,234", 0, 10) == 1.234
    assert read_count("1,234", 0, 10**6) == read_count("1.234", 0, 10**6) == 1234
    assert parse_probability("1,000") == parse_number("1,000") == 1
    assert parse_probability("33,333", "percent") == parse_number("33,333%") == 0.33333


def test_a_thousand_is_not_one_where_a_thousand_is_too_many():
    with pytest.raises(UserError, match=r"out of range\. Type a whole number from 1 to 10"):
        read_count("1,000", 1, 10)


@given(st.integers(0, 10**12), GAPS)
def test_a_count_however_it_is_grouped(count, gap):
    assert read_count(f"{count:,}".replace(",", gap), 0, 10**12) == count


@given(st.integers(0, 10**9), st.integers(1, 10**9), st.sampled_from(["/", " / ", " in ", " out of "]), GAPS)
def test_a_ratio_of_counts_is_never_misread(top, bottom, word, gap):
    found = readings(f"{top:,}{word}{bottom:,}".replace(",", gap))
    assert pytest.approx(top / bottom) in found
    assert len(found) == 1 or gap == "."


@given(st.integers(0, 10**9), st.text("0123456789", min_size=1, max_size=6), GAPS, st.sampled_from(".,"), st.booleans())
def test_a_decimal_is_read_rightly_or_both_readings_are_named(whole, decimals, gap, mark, is_grouped):
    text = f"{whole:,}".replace(",", gap if is_grouped and gap != mark else "") + mark + decimals
    found = readings(text)
    assert float(f"{whole}.{decimals}") in found
    assert len(found) == 1 or (mark == "," and len(decimals) == 3 and 0 < whole < 1000)


@given(st.floats(-1e300, 1e300))
def test_numbers_that_the_product_prints_read_back(value):
    assert read_number(number_text(value)) == value
    assert read_number(figure(value)) == pytest.approx(value, rel=1e-3)


@given(st.floats(0, 1e15))
def test_counts_that_the_product_prints_read_back(count):
    assert pytest.approx(count, rel=0.06) in readings(cases(count))


@given(st.floats(1e-290, 0.9999))
def test_probabilities_that_the_product_prints_read_back(value):
    log = math.log(value)
    for text in (cell_text(value), decimal(value), fraction(value), percent_from_log(log), from_log(log)):
        assert parse_probability(text) == pytest.approx(value, rel=0.01, abs=0)


@given(st.text("0123456789.,/ %e-x^in⁻⁴²１", max_size=12) | st.text(max_size=6))
def test_any_text_gives_a_finite_number_or_a_message(text):
    with suppress(UserError):
        assert math.isfinite(read_number(text))
        assert not readings(f"{text}?")


@pytest.mark.parametrize(
    ("text", "cuts"),
    [
        *[("10,000, 20,000", (1e4, 2e4)), ("1 000; 2 000", (1000, 2000)), ("1,000,000", (1e6,)), ("18 65", (18, 65))],
        *[("1/4, 50 %", (0.25, 0.5)), ("1,5, 2,125", (1.5, 2.125)), ("18,65,80", (18, 65, 80)), ("1 000", (1000,))],
    ],
)
def test_cuts_are_read_like_any_number(text, cuts):
    assert parse_cuts(text) == cuts


@pytest.mark.parametrize(("text", "both"), [("1,000", "1000 or 1"), ("7,5", "the cuts 7, 5 or one cut, 7.5")])
def test_cuts_with_two_readings_are_refused(text, both):
    with pytest.raises(UserError, match=f"could mean {both}"):
        parse_cuts(text)
