import numpy as np
import pytest

import engine
from engine import Factor, Network, Variable
from engine.data.dataset import Column
from engine.data.matching import match_columns, match_values, observe, suggest_states
from tests.engine.formats.tables.cells import parse_table


def network_of(*variables):
    return Network(tuple(Factor((variable,), np.full(variable.size, 1 / variable.size)) for variable in variables))


def codes(variable, *cells):
    return observe(network_of(variable), engine.Dataset.from_cells({"x": cells})).codes["x"].tolist()


def test_values_find_their_states():
    assert codes(Variable("x", ("AA", "Aa", "NA", "low")), "Aa", " AA", "NA", "LOW ", "N/A", "?") == [
        1,
        0,
        2,
        3,
        -1,
        -1,
    ]
    assert codes(Variable("x", ("01", "1", "2.50")), "1.0", "01", "2,5") == [1, 0, 2]
    assert codes(Variable("x", ("Big one", "b", "#0"), None, "", ("big", "c", "b")), "BIG", "b", "#1", "#0") == [
        0,
        1,
        1,
        2,
    ]
    assert codes(Variable("x", ("low", "high"), (5,)), "-3", "5", "99", "Low", "") == [0, 1, 1, 0, -1]
    assert codes(Variable("x", ("9", "high"), (5,)), "9", "8") == [0, 1]


@pytest.mark.parametrize("value", ["aa", "foggy", "01", "#7"])
def test_an_unmatched_value_is_named(value):
    with pytest.raises(engine.UserError, match=f"“{value}” \\(first in data row 2\\)"):
        codes(Variable("x", ("AA", "Aa", "1")), "AA", value)


def test_columns_match_by_name_then_identifier_then_loosely():
    states = ("yes", "no")
    network = network_of(
        Variable("Visit to Asia", states, identifier="asia"), Variable("X ray", states), Variable("b", states)
    )
    data = parse_table("x_ray,ASIA,B,b\nyes,no,yes,no\n")
    assert match_columns(network, data) == {"Visit to Asia": "ASIA", "X ray": "x_ray", "b": "b"}


@pytest.mark.parametrize(
    ("states", "text", "prior", "expected"),
    [
        (("None", "Mild"), "Pain,z\nNone,1\nNone,1\nMild,1\n,1\n", 0, [2 / 3, 1 / 3]),
        (("low", "mid", "high"), "Pain\nlow\nlow\nhigh\n", 1, [3 / 6, 1 / 6, 2 / 6]),
        (("High", "Medium", "Low"), "Pain,Freq\nLow,2\nHigh,6\nMedium,3\nodd,0\n", 0, [6 / 11, 3 / 11, 2 / 11]),
    ],
)
def test_reading_then_learning(states, text, prior, expected):
    fit = engine.learn_parameters(network_of(Variable("Pain", states)), parse_table(text), prior_count=prior)
    assert fit.network.table("Pain") == pytest.approx(expected)


def test_a_count_column_is_a_node_if_one_has_its_name():
    a, count = Variable("a", ("x", "y")), Variable("count", ("1", "3"))
    data, gappy = parse_table("a,Count\nx,3\ny,1\n"), parse_table("a,Count\nx,3\ny,\n")
    assert observe(network_of(a), data).weights.tolist() == [3, 1]
    assert observe(network_of(a, count), data).weights.tolist() == [1, 1]
    assert observe(network_of(a, count), gappy).codes["count"].tolist() == [1, -1]
    with pytest.raises(engine.UserError, match="line 3 has nothing"):
        observe(network_of(a), gappy)
    assert parse_table("a,Freq\nx,daily\ny,weekly\n").names == ("a", "Freq")


def test_1_is_only_taken_for_yes_beside_0():
    variable = Variable("x", ("yes", "no"))
    assert suggest_states(variable, ["1", "0", "T"]) == {"1": "yes", "0": "no", "T": "yes"}
    assert suggest_states(variable, ["1", "2"]) == {}


def test_a_number_that_no_range_holds_is_unknown():
    depth = Variable("x", ("0 to 10", "15 to 20"), cuts=(10,), bounds=(0, 20), gaps=((10, 15),))
    column = Column.of("x", ["-9999", "0", "9.9", "10", "15", "20", "20.5", "deep"])
    match = match_values(depth, column)
    assert match.codes.tolist() == [-1, 0, 0, -1, 1, 1, -1, -1]
    assert match.unknown == ("-9999", "10", "20.5", "deep")
    answered = match_values(depth, column, {"-9999": None, "20.5": "15 to 20"})
    assert (answered.codes[[0, 6]].tolist(), answered.unknown) == ([-1, 1], ("10", "deep"))
    with pytest.raises(engine.UserError, match=r"“-9999” \(first in data row 2\).* no range of “x” holds"):
        observe(network_of(depth), engine.Dataset.from_cells({"x": ["5", "-9999"]}))
