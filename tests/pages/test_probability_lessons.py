import json
import re

import pytest

from tests.pages.answers import assert_says
from tests.pages.driver import charts, labelled, open_page, words

PART_KEYS = {"bayes_rule": "bayes", "beta": "beta", "hypotheses": "hypotheses", "least_squares": "squares"}
LAB, HAIR, OWN = (("bayes_rule", part) for part in ("Lab test", "Hair length", "Any hypotheses"))
PEOPLE, REPEATED, TOOTH = (("bayes_rule", part) for part in ("10,000 people", "Repeated tests", "Toothache"))
N_OF_M, FLIPS, CONVERGING = (("beta", part) for part in ("n of m", "Flip by flip", "MAP and expected"))
SEVERAL, EXPERTS = (("beta", part) for part in ("Several data sets", "Experts"))
CONCEPTS, SIMULATION = (("hypotheses", part) for part in ("Concept learning", "Simulated errors"))
VOTE = "hypotheses", "MAP, Bayes-optimal and Gibbs"
FIT, VIEWS, PRIOR = (("least_squares", part) for part in ("The fit", "Error and likelihood", "A prior on the weights"))
TABLE_RULES = "Rules about a table's columns"


def open_part(where, settings):
    """`settings` are saved values, without the lesson's prefix."""
    name, part = where
    kept = {f"{PART_KEYS[name]}.{key}": json.dumps(value) for key, value in {"part": part, **settings}.items()}
    page = open_page(name, **kept)
    assert not page.exception
    return page


def pasted(text):
    return {"table.source": "Paste", "table.pasted": text}


@pytest.mark.parametrize(
    ("where", "settings", "expected"),
    [
        (LAB, {"lab.prior": "0"}, "**0%**"),
        (LAB, {"lab.result": "negative"}, "**0.017%**"),
        (PEOPLE, {"lab.prior": "1"}, "**100%**"),
        (REPEATED, {"lab.results": ""}, "Before any test"),
        (REPEATED, {"lab.results": "+-" + "+" * 900}, "**>99.99%**"),
        (TOOTH, {"tooth.cavity": "1", "tooth.if_cavity": "1", "tooth.ache": "1"}, "a cavity is **1**, or 100%"),
        (HAIR, {}, "MAP changes its answer at 23.8 cm. ML changes its answer at 18.3 cm"),
        (HAIR, {"hair.prior": "1", "hair.length": "1e6"}, "MAP gives the same answer at every length"),
        (HAIR, {"hair.prior": "1/2", "hair.women.0": "10", "hair.women.1": "5"}, "a tie between"),
        (OWN, {"own.grid": [["*only*", "", "1", "0"]], "own.seen": ""}, "MAP says ***only***"),
        (OWN, {"own.grid": [["", "", f"{n}/99", ""] for n in range(100)]}, "MAP says **hypothesis 100**"),
        (N_OF_M, {"data.0": "0", "data.1": "0"}, "no single MAP"),
        (N_OF_M, {"data.0": "0", "data.1": "0", "prior.0": "0.001", "prior.1": "0.001"}, "both ends"),
        (N_OF_M, {"data.0": "0", "data.1": "1e12", "prior.0": "1/2"}, "(MAP) is **0**"),
        (FLIPS, {"flips": ""}, "no single MAP"),
        (FLIPS, {"flips": "HHT" * 3000}, "6,000 of 9,000"),
        (CONVERGING, {"truth": "0", "length": 100_000}, "0 of 100,000"),
        (SEVERAL, {"sets": [["A", "1", "2"], ["B", "5", ""]]}, "until both numbers are there: “B”"),
        (EXPERTS, {"experts.grid": []}, "**5/7**"),
        (CONCEPTS, {"range_examples": []}, "**36** of 36"),
        (CONCEPTS, {"range_examples": [["2", "yes"], ["2", "no"]]}, "No hypothesis fits example 2"),
        (CONCEPTS, {"range_examples": [["2", "yes"], ["2", "no"]], "learning.noise": "0.1"}, "**0** of 36"),
        (CONCEPTS, {"learning.prefer_small": True}, "MAP is **4–5**"),
        (CONCEPTS, {"space": "My own list"}, "**3** of 4"),
        (CONCEPTS, {"space": TABLE_RULES}, "No hypothesis fits example 4"),
        (CONCEPTS, {"space": TABLE_RULES, **pasted("sky,fun\nsun,yes\nrain,yes\n,yes")}, "MAP is **⟨?⟩**"),
        (VOTE, {"vote.grid": [["h", "1", "yes"]]}, "100% of the vote"),
        (VOTE, {"vote.grid": [["", "", "a"], ["", "", "b"]]}, "a tie between"),
        (SIMULATION, {"space": "My own list", "own": [["h", "", "1"]], "simulation.noise": "1"}, "wrong **0%**"),
        (SIMULATION, {"space": TABLE_RULES, "simulation.noise": "0"}, "here, **1.54 times**"),
        (FIT, {"points": [["1", "-2"]], "degree": 12}, "Too few points"),
        (FIT, {"points": [["0", "-1"], ["1", "-3"]]}, "y = −1 − 2 x"),
        (FIT, {"source": "Use a table"}, "y = −0.3631 + 0.4158 x"),
        (VIEWS, {"points": [["0", "0"], ["0", "0"]]}, "100% of its peak"),
        (FIT, {"source": "Use a table", **pasted("a,b\n1,2\n2,\n3,5")}, "number in x or y: 1 row"),
        (VIEWS, {"degree": 0}, "same intercept"),
        (PRIOR, {"points": [["0", "0"]], "spread": "1e12", "noise": "1e-9"}, "to **0**"),
        (
            PRIOR,
            {"points": [["1e15", "1e15"], ["1e15", "0"]], "prior_degree": 12},
            "from 5 × 10¹⁴ (ML) to **6.66 × 10⁻¹⁶** (MAP)",
        ),
    ],
)
def test_extremes_give_an_answer(where, settings, expected):
    page = open_part(where, settings)
    assert [error.value for error in page.error] == []
    assert expected in words(page)
    assert len(charts(page)) == 1
    assert not re.search(r"\b(nan|inf)\b", words(page) + " ".join(formula.value for formula in page.latex))


@pytest.mark.parametrize(
    ("where", "settings", "expected"),
    [
        (LAB, {"lab.if_ill": "98"}, "type 98%"),
        (LAB, {"lab.if_ill": "0", "lab.if_well": "0"}, "cannot happen"),
        (TOOTH, {"tooth.ache": "0"}, "contradict"),
        (HAIR, {"hair.men.1": "0"}, "“Men's spread” is out of range"),
        (OWN, {"own.grid": []}, "no hypothesis yet"),
        (OWN, {"own.outcomes": ""}, "no outcome yet"),
        (N_OF_M, {"data.0": "4"}, "more than the 3 trials"),
        (SEVERAL, {"sets": []}, "no data set yet"),
        (CONCEPTS, {"largest": 4}, "“8” is not one of the cases"),
        (CONCEPTS, {"space": TABLE_RULES, **pasted("fun\nyes\nno")}, "at least one other"),
        (VOTE, {"vote.grid": [["h", "1", ""]]}, "says nothing"),
        (VIEWS, {"points": []}, "no points"),
        (FIT, {"source": "Use a table", **pasted("a,b\n1,x\n2,y")}, "two columns"),
    ],
)
def test_bad_input_gets_a_message(where, settings, expected):
    page = open_part(where, settings)
    assert len(page.error) == 1
    assert expected in words(page)


@pytest.mark.parametrize(
    ("where", "settings"),
    [
        (CONCEPTS, {"space": TABLE_RULES, **pasted("")}),
        (SIMULATION, {"space": TABLE_RULES, **pasted("")}),
        (FIT, {"source": "Use a table", **pasted("")}),
        (("bayes_rule", "From a table"), {"counted.table.source": "Paste"}),
    ],
)
def test_having_no_table_yet_is_no_error(where, settings):
    assert_says(open_part(where, settings), "Choose a table on the left")


def test_outcomes_take_their_numbers_with_them_when_moved_or_renamed():
    page = open_part(OWN, {})
    for outcomes in ("tails, heads", "tails, face"):
        page.text_input(key="bayes.own.outcomes").set_value(outcomes).run()
        assert "to **46.9%**" in words(page)
    assert page.text_area(key="bayes.own.seen").value == "face, face, face"


def test_successes_are_counted_in_a_table():
    page = open_part(N_OF_M, {"success": "yes"})
    page.session_state["beta.from_table"] = True
    button = next(button for button in page.run().button if button.label == "Use 9 of 14")
    assert "After 9 of 14" in words(button.click().run())


def test_the_three_classifiers_answer_for_every_case():
    page = open_part(CONCEPTS, {})
    page.session_state["hypotheses.verdicts"] = True
    table = "".join(element.proto.body for element in page.run().get("html"))
    assert "<td>3</td><td class=number>tied: yes 66.7%</td><td class=number>yes</td><td class=number>66.7%" in table


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("fun\nyes\nno", "needs two columns"),
        ("sky,fun\nsun,yes", "stays at **100%**"),
        ("sky,fun\nsun,\n,no\nsun,\n,no", "No case has both"),
        ("sky,fun\nsun,yes\nsun,no\nrain,\n", "stays at **50.0%**.  \nMAP says a tie between **yes** and **no**"),
    ],
)
def test_bayes_rule_on_awkward_tables(table, expected):
    settings = {f"counted.{key}": value for key, value in pasted(table).items()}
    assert expected in words(open_part(("bayes_rule", "From a table"), settings))


@pytest.mark.parametrize(("name", "value"), [("beta", 80), ("bayes_rule", 0.5)])
def test_a_moved_slider_is_not_told_its_own_value(name, value):
    """By the time that arrived, the user may have moved it further."""
    [slider, *_] = open_page(name).slider[0].set_value(value).run().slider
    assert (slider.value, slider.proto.set_value) == (value, False)


def test_a_slider_moved_just_as_its_part_is_left_comes_back_in_place():
    page = open_page("bayes_rule")
    page.slider[0].set_value(0.5)
    labelled(page.button_group, "Part").set_value("Toothache").run()
    assert labelled(page.button_group, "Part").set_value("Lab test").run().slider[0].value == 0.5
