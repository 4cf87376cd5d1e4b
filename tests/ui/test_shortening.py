"""Long names are cut to fit, and different ones never to the same letters."""

import random

import pytest

from ui.widgets.shortening import shortened
from ui.widgets.text import bold_names, label, labels, short

QUESTIONS = [f"How satisfied were you with the {what}" for what in ("price", "printed manual", "delivery")]


def test_a_name_that_stands_apart_keeps_its_start():
    assert shortened(["Temperature in the morning", "Wind", "Wind"], 12) == ["Temperature…", "Wind", "Wind"]


def test_names_that_begin_alike_keep_the_words_in_which_they_differ():
    assert shortened(QUESTIONS, 24) == ["How…price", "How…printed manual", "How…delivery"]


def test_one_name_is_cut_as_it_is_in_the_list():
    assert [short(name, 24, among=QUESTIONS) for name in QUESTIONS] == shortened(QUESTIONS, 24)
    assert [label(name, among=QUESTIONS) for name in QUESTIONS] == labels(QUESTIONS)
    assert "price" in bold_names([f"{QUESTIONS[0]} of it all"], among=QUESTIONS[1:])


@pytest.mark.parametrize("longest", [3, 8, 14, 28])
def test_different_names_stay_different(longest):
    dice = random.Random(longest)
    pieces = ["a", "b", " ", "…", "_", "very long shared words ", "x" * 30, "1", "2"]
    for _ in range(300):
        names = ["".join(dice.choices(pieces, k=dice.randint(0, 6))) for _ in range(dice.randint(1, 12))]
        cuts = shortened(names, longest)
        assert len(set(cuts)) == len(set(names)) == len(set(zip(names, cuts, strict=True)))
        assert all(cut == name for name, cut in zip(names, cuts, strict=True) if len(name) <= longest)


def test_numbered_names_stay_within_the_length():
    cuts = shortened((f"measurement_of_the_left_ventricle_{number}" for number in range(2000)), 16)
    assert max(map(len, cuts)) <= 16
    assert cuts[1234].endswith("…1234")
