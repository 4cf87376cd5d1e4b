import numpy as np
import pytest

from engine import TooLarge, UserError
from engine.core.typed_numbers import mark_among
from engine.lessons.codes import Source
from engine.lessons.entries import Entry, read_distribution, read_names, read_sequence
from engine.lessons.least_squares import read_points
from engine.lessons.points import Points, parse_means


def entries(*texts):
    return [Entry(text, "here") for text in texts]


@pytest.mark.parametrize("typed", ["1000", "1,000", "1.000", "1 000", "1e3", " 1000.0 "])
def test_a_thousand_is_a_thousand_however_it_is_typed(typed):
    assert Entry(typed, "here").count() == 1000


@pytest.mark.parametrize("typed", ["2.5", "-1", "many", "1e13", ""])
def test_what_is_no_count_is_refused_with_its_place(typed):
    with pytest.raises(UserError, match="for “Trials”"):
        Entry(typed, "for “Trials”").count()


def test_numbers_take_commas_fractions_and_the_minus_sign_that_the_product_prints():
    assert [entry.number() for entry in entries("0,25", "1/4", "−2")] == [0.25, 0.25, -2]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [(["", ""], [0.5, 0.5]), (["60%", "", ""], [0.6, 0.2, 0.2]), (["0.33"] * 3, [1 / 3] * 3), (["1", ""], [1, 0])],
)
def test_blanks_share_the_rest(typed, expected):
    assert read_distribution(entries(*typed), "priors") == pytest.approx(expected)


@pytest.mark.parametrize("typed", [["0.5", "0.3"], ["0.9", "0.3", ""], ["0", "0"]])
def test_a_wrong_total_is_never_rescaled_silently(typed):
    with pytest.raises(UserError, match="priors add up to"):
        read_distribution(entries(*typed), "priors")


def test_names_are_distinct():
    assert read_names(["a", ""], "coin", 5) == ("a", "coin 2")
    with pytest.raises(UserError, match="called “A”"):
        read_names(["a", "A"], "coin", 5)


@pytest.mark.parametrize("typed", ["heads, tails, tails", "Heads tails\nTAILS", "HTT", "h; t t,"])
def test_a_sequence_however_it_is_typed(typed):
    assert read_sequence(typed, ["heads", "tails"]).tolist() == [0, 1, 1]


def test_initials_count_only_where_they_differ():
    assert read_sequence("bright red, blue", ["blue", "bright red"]).tolist() == [1, 0]
    with pytest.raises(UserError, match="“b” is not an outcome"):
        read_sequence("b", ["blue", "bright red"])
    with pytest.raises(TooLarge):
        read_sequence("h" * 10_001, ["heads", "tails"])


@pytest.mark.parametrize(
    ("typed", "others", "expected"),
    [
        ("1,234.5", [], 1234.5),
        ("1.234,5", [], 1234.5),
        ("1 000", [], 1000),
        ("−1,000,000", [], -1e6),
        ("1.000", ["2.5"], 1),
        ("0,125", [], 0.125),
        ("1,000", ["2,5"], 1),
        ("1,000", ["2,000.5"], 1000),
    ],
)
def test_a_separator_is_read_as_the_text_or_its_neighbours_show(typed, others, expected):
    assert Entry(typed, "here", mark_among([typed, *others])).number() == expected


@pytest.mark.parametrize(("typed", "others"), [("1,000", []), ("1,000", ["2.5"]), ("1.000", ["2,5"])])
def test_a_separator_that_could_be_either_is_refused(typed, others):
    with pytest.raises(UserError, match=r"here could mean (1000 or 1|1 or 1000)\."):
        Entry(typed, "here", mark_among([typed, *others])).number()


@pytest.mark.parametrize(
    "read",
    [
        lambda: read_points([["1", "1,000"]]),
        lambda: Source.from_rows([["a", "1,000"], ["b", "20"]]),
        lambda: parse_means("1,000; 20", Points.of(["x"], np.array([[0.0], [1]]), np.ones(2)), 2),
    ],
)
def test_no_lesson_reads_a_thousand_as_one(read):
    with pytest.raises(UserError, match="could mean 1000 or 1"):
        read()
