"""The untidy files beside the corpus, each also with other separators and letter case."""

import csv

import pytest

import engine
from engine.data.categories import read_columns
from engine.formats.tables.files import load_table

YES_NO, MONTHS = ("states", 2, 0), ("date", 12, 0)
EXPECTED = {  # per column: what it is, its states, and its blanks
    "missing_codes": [("intervals", 4, 4), ("ordered", 5, 4), ("states", 2, 4)],
    "na_is_a_place": [("states", 6, 0), YES_NO],
    "below_detection": [("intervals", 4, 0), YES_NO],
    "count_named_n": [YES_NO, YES_NO, ("count", 0, 0)],
    "coin_flips_weighted": [*[YES_NO] * 11, ("weight", 0, 0)],
    "tick_all_that_apply": [YES_NO] * 4,
    "ordered_words": [("ordered", 5, 0), ("ordered", 5, 0), ("ordered", 4, 0), ("ordered", 4, 0)],
    "spellings_of_yes": [YES_NO, YES_NO],
    "dates": [*[MONTHS] * 4, YES_NO],
    "identifiers": [("identifier", 0, 0), ("states", 12, 0), YES_NO],
    "amounts": [("intervals", 4, 0)] * 3,
    "few_measurements": [("intervals", 4, 0), YES_NO],
}


@pytest.fixture
def faults(corpus):
    return corpus.parent / "faults"


def coded(categories):
    return [own.codes is not None and own.codes.tolist() for own in categories.feeding.values()]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_is_right_by_default_in_every_spelling(faults, name):
    found = engine.as_categories(engine.read_table(faults / f"{name}.csv"))
    shown = [(own.use, own.variable.size if own.variable else 0, own.blank_count) for own in found.feeding.values()]
    assert (shown, found.doubts) == (EXPECTED[name], ())
    rows = list(csv.reader((faults / f"{name}.csv").read_text().splitlines()))
    for separator, case in [(";", str), ("\t", str.upper), ("|", str.lower)]:
        text = "\n".join(separator.join(map(case, row)) for row in rows)
        again = read_columns(load_table(text.encode(), "again.txt"))
        assert (coded(again), again.doubts) == (coded(found), ()), separator
        assert again.weights == pytest.approx(found.weights)


@pytest.mark.parametrize(("name", "cases"), [("count_is_a_measure.csv", 30), ("count_attribute.arff", 12)])
def test_a_doubtful_count_is_never_taken_unasked(faults, name, cases):
    with pytest.raises(engine.UserError, match="counts=False"):
        engine.read_table(faults / name)
    assert engine.read_table(faults / name, counts=False).case_count == cases


def test_weighted_coin_flips_give_few_arcs(faults):
    assert len(engine.learn_structure(engine.read_table(faults / "coin_flips_weighted.csv")).network.arcs) <= 6
