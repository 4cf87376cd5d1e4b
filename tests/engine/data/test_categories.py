import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

import engine
from engine import Dataset
from engine.data.categories import as_categories
from engine.data.discretisation import (
    equal_frequency_cuts,
    equal_width_cuts,
    histogram,
    interval_codes,
    interval_variable,
    mdl_cuts,
    parse_cuts,
    state_of_typed,
)
from engine.model.column_choices import ColumnChoice
from engine.model.node import Node


def column(cells, **choice):
    return as_categories(Dataset.from_cells({"x": cells}), {"x": ColumnChoice(**choice)})


@pytest.mark.parametrize(
    ("cells", "states"),
    [
        (["no", "Yes", "yes", "yes ", "NO", "no"], ("yes", "no")),
        (["AA", "Aa", "aa"], ("AA", "Aa", "aa")),
        (["AABB", "aabb", "Aabb"], ("AABB", "Aabb", "aabb")),
        (["Male", "male", "Male", "red", "RED", "red"], ("Male", "red")),
        (["1.0", "1", "01", "10", "9"], ("01", "1", "9", "10")),
        (["None", "TRUE", "?", "*", "NA", "n/a", "nan", ""], ("TRUE", "None")),
        (["10-14", "5-9", "<5", "15+"], ("<5", "5-9", "10-14", "15+")),
        (["High", "Low", "Medium"], ("Low", "Medium", "High")),
        (["é", "e\u0301"], ("é",)),
    ],
)
def test_states_of_a_new_node(cells, states):
    assert column(cells).variable("x").states == column(cells[::-1]).variable("x").states == states


def test_unclear_spellings_stay_apart_until_the_user_says():
    cells = ["mA", "MA", "mA"]
    assert [doubt.question for doubt in column(cells).doubts] == ["In “x”, are “MA” and “mA” the same?"]
    assert column(cells).codes["x"].tolist() == [1, 0, 1]
    assert column(cells, merge_case=True).variable("x").states == ("mA",)
    assert column(["EU", "NA"], keep_na=True).variable("x").states == ("EU", "NA")


def test_identifiers_and_free_text_are_left_out_unless_wanted():
    rows = range(40)
    data = Dataset.from_cells(
        {
            "n": [str(row + 7) for row in rows],
            "PatientId": [str(row * 13) for row in rows],
            "remark": [f"seen on day {row}" for row in rows],
            "empty": [""] * 40,
            "salary": ["unknown", *(str(1000 + row * 37) for row in rows[1:])],
        }
    )
    result = as_categories(data)
    assert result.left_out == {
        "n": "identifiers",
        "PatientId": "identifiers",
        "remark": "free text",
        "empty": "no values",
    }
    assert result.codes["salary"][0] == -1
    assert sorted(np.bincount(result.codes["salary"][1:])) == [9, 10, 10, 10]
    assert "“unknown”" in result.notes[1]
    assert as_categories(data, {"n": ColumnChoice("states")}, target="remark").names == ("n", "remark", "salary")


def test_cuts_are_learnt_from_the_given_rows_and_apply_to_others():
    data = Dataset.from_cells({"x": [str(2 * row) for row in range(40)], "y": ["a"] * 10 + ["b"] * 29 + ["c"]})
    result = as_categories(data, {"x": ColumnChoice(method="mdl")}, "y", np.arange(20))
    assert result.variable("x").cuts == (20,)
    assert result.variable("y").states == ("a", "b", "c")
    assert result.codes["x"].tolist() == [0] * 10 + [1] * 30


def test_numbers_outside_the_data_fall_into_the_outer_intervals():
    node = Node.unfilled([interval_variable("x", [5])])
    states = [state_of_typed(node, typed) for typed in ("−3", "4,9", "5", "99")]
    assert states == ["under 5", "under 5", "5 or more", "5 or more"]
    for typed, message in [("five", "not a number"), ("1,234", "could mean 1234 or 1.234")]:
        with pytest.raises(engine.UserError, match=message):
            state_of_typed(node, typed)


@pytest.mark.parametrize(
    ("text", "cuts"), [("65, 18", (18, 65)), ("1,2,3", (1, 2, 3)), ("0,5; 1,5", (0.5, 1.5)), ("0,5", (0.5,)), ("", ())]
)
def test_typed_cuts(text, cuts):
    assert parse_cuts(text) == cuts


def test_cuts_respect_weights_and_ties():
    assert equal_frequency_cuts(np.arange(1.0, 5), np.array([3.0, 1, 1, 1]), 2) == (2,)
    assert equal_frequency_cuts(np.array([0.0] * 9 + [1, 2, 3]), np.ones(12), 4) == (1, 2, 3)
    assert equal_width_cuts(np.array([0, math.nan, 1, 100]), np.ones(4), 4) == (25, 50, 75)


@given(st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=30), st.integers(2, 8))
def test_no_equal_frequency_interval_is_empty(values, wanted):
    numbers, weights = np.array(values), np.ones(len(values))
    cuts = equal_frequency_cuts(numbers, weights, wanted)
    assert set(interval_codes(cuts, numbers)) == set(range(len(cuts) + 1))
    assert interval_variable("x", equal_width_cuts(numbers, weights, wanted)).size <= wanted
    assert histogram(numbers, weights)[1].sum() == len(values)


def test_mdl_cuts_where_scikit_learn_splits_and_not_in_noise():
    random = np.random.default_rng(0)
    numbers = random.normal(size=400)
    classes = (numbers + random.normal(scale=0.5, size=400) > 0.3).astype(int)
    stump = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(numbers[:, None], classes)
    sizes_below = [(numbers < cut).sum() for cut in mdl_cuts(numbers, np.ones(400), classes)]
    assert (numbers < stump.tree_.threshold[0]).sum() in sizes_below
    assert mdl_cuts(numbers, np.ones(400), random.integers(2, size=400)) == ()


def test_titanic_needs_no_cleaning(corpus):
    data = engine.read_table(corpus / "tables/titanic_train.csv")
    result = as_categories(data)
    assert list(result.left_out) == ["PassengerId", "Name", "Ticket", "Cabin"]
    assert [variable.name for variable in result.variables if variable.cuts] == ["Age", "Fare"]
    sex, survived = result.variable("Sex"), result.variable("Survived")
    tables = [engine.Factor((sex,), np.full(2, 0.5)), engine.Factor((sex, survived), np.full((2, 2), 0.5))]
    fit = engine.learn_parameters(engine.Network(tuple(tables)), data, prior_count=0)
    assert fit.network.table("Survived")[:, 1] == pytest.approx([233 / 314, 109 / 577])
