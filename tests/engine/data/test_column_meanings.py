"""What columns mean by default, as people write them."""

import datetime
from dataclasses import replace
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import ColumnChoice, Dataset
from engine.core.scales import with_new_states
from engine.data.categories import read_columns
from engine.data.dataset import Column
from engine.data.node_names import short_names
from engine.data.tidy_tables import tidy_table

AGES = [str(age) for age in range(20, 62)]
SCALE = list("1234512345")


def reading(name, cells, **choice):
    return read_columns(Dataset.from_cells({name: list(cells)}), {name: ColumnChoice(**choice)}).readings[name]


def states_of(name, cells, **choice):
    return reading(name, cells, **choice).variable.states


@pytest.mark.parametrize(
    ("name", "cells", "codes"),
    [
        ("Age", AGES, ["-999", "999", "-1", "9999", "-99.0"]),
        ("Q7", SCALE, ["999", "99", "98", "-9", "-1", "888"]),
        ("Smoker", ["yes", "no"], [".", "NULL", "null", "#NULL!", "#DIV/0!", "#VALUE!", "-", "NA", "n/a", "<NA>"]),
        ("Income", [str(20_000 + 900 * n) for n in range(40)], ["-1", "-1", "9999999", "refused", "Don't know"]),
        ("State", ["TX", "CA", "NY", "WA", "OR"], ["NA"]),
        ("Country", ["France", "Peru"], ["NA"]),
    ],
)
def test_codes_for_blanks(name, cells, codes):
    for code in set(codes) - {"-1"} if name == "Income" else codes:
        found = reading(name, [*cells, code, code])
        assert (found.blank_count, found.doubts) == (2, ()), code


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Price", [*map(str, range(5, 60)), "999"]),
        ("Phone model", ["199", "299", "349", "499", "999"]),
        ("Profit", [*map(str, range(0, 900, 20)), "-99", "-1"]),
        ("Score", [*map(str, range(40, 97)), "99", "98"]),
        ("Mood", ["-2", "-1", "0", "1", "2"]),
        ("Children", ["0", "1", "2", "3", "9"]),
        ("Continent", ["Europe", "NA", "EU", "AS", "AF"]),
        ("Market", ["EMEA", "APAC", "NA"]),
        ("Country", ["DE", "NA", "ZA"]),
        ("Result", ["+", "-", "++"]),
        ("GSTM1", ["null", "present"]),
    ],
)
def test_values_that_only_look_like_codes(name, cells):
    found = reading(name, cells * 3)
    assert (found.blank_count, found.doubts) == (0, ())


@pytest.mark.parametrize(("name", "cells", "code"), [("Q7", SCALE, "9"), ("Continent", ["Europe", "Asia"], "NA")])
def test_a_code_in_doubt_is_asked_about_and_refused_to_a_program(name, cells, code):
    data = Dataset.from_cells({name: [*cells, code]})
    with pytest.raises(engine.UserError, match=r"mean that there is no answer\? Say so with ColumnChoice"):
        engine.as_categories(data)
    (doubt,) = read_columns(data).doubts
    answered = [engine.as_categories(data, {name: choice}).readings[name] for choice in doubt.answers.values()]
    assert [own.blank_count for own in answered] == [1, 0]


def test_codes_are_added_and_removed_however_they_are_written():
    assert reading("Age", [*AGES, "0", "0.0", "-999"], values={"0": None, "-999": "-999"}).blank_count == 2
    assert reading("Pulse", [*AGES, "31.0"], values={"31": None}).blank_count == 2


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("45k", 45_000),
        ("GBP 45000", 45_000),
        ("£1.2m", 1_200_000),
        ("(20)", -20),
        ("21-", -21),
        ("(£1,250.50)", -1250.5),
        ("45,000 GBP", 45_000),
        ("65+", 65),
        ("~30", 30),
    ],
)
def test_amounts(cell, number):
    assert reading("Sum", [cell, *(f"£{age},000" for age in AGES)]).numbers[0] == number


@pytest.mark.parametrize(
    "unit", [" °Bx", "°C", " µg/m³", " kg/m2", " mm Hg", " V", " m/s", "m", " years old", " ‰", " %vol"]
)
def test_numbers_with_a_unit(unit):
    found = reading("x", [f"{age}.5{unit}" for age in AGES])
    assert (found.use, found.numbers[0], found.doubts) == ("intervals", 20.5, ())


def test_a_number_in_another_unit_is_asked_about_and_not_taken_as_it_stands():
    found = reading("Mass", ["150 lb", *(f"{age} kg" for age in AGES)])
    assert (found.use, found.blank_count) == ("intervals", 1)
    assert found.doubts[0].question == "“Mass” holds numbers, but also “150 lb”."
    assert reading("Mass", ["150 lb", *AGES], use="intervals", values={"150 lb": "68"}).numbers[0] == 68


def test_what_is_under_the_limit_of_detection_is_in_the_lowest_range():
    found = reading("Lead", ["<5"] * 12 + [">100", *map(str, range(5, 40))])
    assert found.codes[:13].tolist() == [0] * 12 + [3]
    assert found.variable.states[0] == "under 5"


@pytest.mark.parametrize(
    ("cells", "states"),
    [
        ("Y|Yes|TRUE|yes|N|no|No|FALSE|1|0", "Yes|No"),
        ("M|F|Male|Female|Ｍale|male|Male", "Female|Male"),
        ("Full-time|Full-time|full time|fulltime|Part-time", "Full-time|Part-time"),
        ("A|B|AB|O", "A|AB|B|O"),
        ("A|B|C|Absent", "A|Absent|B|C"),
        ("M|F", "F|M"),
        ("Good|Good.|Good|Poor", "Poor|Good"),
        ("A+|A-|A", "A|A+|A-"),
    ],
)
def test_spellings(cells, states):
    assert states_of("x", cells.split("|")) == tuple(states.split("|"))


SCALES = [
    "Strongly disagree|Somewhat disagree|Neither agree nor disagree|Somewhat agree|Strongly agree|Don't know",
    "Very dissatisfied|Dissatisfied|Neutral|Satisfied|Very satisfied",
    "Not at all important|Slightly important|Moderately important|Very important|Extremely important",
    "Very unlikely|Unlikely|Likely|Very likely|Prefer not to say",
    "Very difficult|Difficult|Easy|Very easy",
    "Never|Rarely|Sometimes|Often|Always",
    "Never|Less than once a month|Monthly|Once a week|2-3 times a week|Daily",
    "Jan|Feb|Mar|Sept|Dec",
    "Monday|Tuesday|Friday|Sunday",
    "Under 18|18-34|35-64|65+",
    "Less than £10,000|£10,000 - £24,999|£25-50k|Over £50,000",
    "None|Less than 6 months|6-12 months|1-2 years|More than 10 years",
    "Primary|Secondary|Bachelor's|Master's|PhD|Other",
]


@pytest.mark.parametrize("scale", SCALES)
def test_a_scale_comes_in_its_own_order_and_a_later_state_takes_its_place(scale):
    states = scale.split("|")
    found = reading("x", Random(0).sample(states, len(states)) * 3)
    assert (found.use, list(found.variable.states)) == ("ordered", states)
    for late in states:
        assert with_new_states([state for state in states if state != late], [late]) == states


def test_the_users_own_order_stays_when_a_state_is_added():
    assert with_new_states(["High", "Low"], ["Medium"]) == ["High", "Medium", "Low"]
    assert with_new_states(["red", "blue", "white"], ["green"]) == ["red", "blue", "white", "green"]


def test_a_rare_slip_is_asked_about_and_rare_values_can_go_into_other():
    cells = ["North"] * 40 + ["South"] * 40 + ["Nrth", "Sark"]
    (doubt,) = reading("Region", cells).doubts
    assert states_of("Region", cells, values=doubt.answers["Yes, correct it"].values) == ("North", "Sark", "South")
    assert states_of("Region", cells, rare_below=2) == ("North", "South", "other")


FORMS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y", "%Y-%m-%dT%H:%M:%S"]


@given(
    st.lists(st.datetimes(datetime.datetime(2019, 1, 1), datetime.datetime(2026, 1, 1)), min_size=1, max_size=12),
    st.sampled_from([*FORMS, "%a, %d %b %Y %I:%M %p", "%d/%m/%Y %H:%M"]),
    st.sampled_from([("year", "%Y"), ("month", "%B"), ("weekday", "%A")]),
)
def test_dates_group_as_strftime_does_however_they_are_written(moments, form, grouping):
    moments = [*moments, datetime.datetime(2020, 3, 25)]
    found = reading("When", [moment.strftime(form) for moment in moments], period=grouping[0])
    assert [found.variable.states[code] for code in found.codes] == [own.strftime(grouping[1]) for own in moments]
    assert (found.use, found.doubts) == ("date", ())


def test_dates_that_have_lost_their_format_or_have_unbreakable_spaces():
    assert states_of("Visit date", ["45670", "45730.5"]) == ("January", "March")
    assert states_of("When", ["13\u00a0Jan 2025", "14 Mar 2025"]) == ("January", "March")


def test_a_day_and_month_that_cannot_be_told_apart_are_asked_about():
    cells = ["01/02/2025", "03/07/2025"]
    (doubt,) = reading("When", cells).doubts
    assert list(doubt.answers) == ["1 February", "January 2"]
    assert states_of("When", cells, day_first=False) == ("January", "March")
    with pytest.raises(engine.UserError, match="day_first=True"):
        engine.as_categories(Dataset.from_cells({"When": cells}))


@pytest.mark.parametrize(
    ("cells", "boxes"),
    [
        ("1|1,2|2,3|1,2,3|3|", "123"),
        ("Dog; Cat|cat|Cat;Fish|Dog|None|", ["Cat", "Dog", "Fish"]),
        ("b, a|a|a, c|c|b|", "abc"),
    ],
)
def test_tick_all_that_apply(cells, boxes):
    found = reading("Pets", cells.split("|"), values={"": None})
    assert [part.name for part in found.parts] == [f"Pets: {box}" for box in boxes]
    for box, part in zip(boxes, found.parts, strict=True):
        expected = [int(box.lower() not in cell.lower()) if cell else -1 for cell in cells.split("|")]
        assert part.codes.tolist() == expected


@pytest.mark.parametrize(
    "cells", ["Leeds, UK|York, UK|Lyon, France", "1,5|2,5|1|2|5", "1,200|3,400", "Yes, often|Yes|No"]
)
def test_commas_that_are_no_lists(cells):
    found = reading("x", cells.split("|") * 2)
    assert (found.parts, found.doubts) == ((), ())


def test_a_box_with_a_comma_stays_whole_and_no_tick_is_asked_about():
    found = reading("Heard", ["TV, Friends, family", "Friends, family", "Web, TV", "Web", "TV", ""])
    assert [part.name for part in found.parts] == ["Heard: Friends, family", "Heard: TV", "Heard: Web"]
    assert found.parts[1].codes.tolist() == [0, 1, 0, 1, 0, 1]
    assert list(found.doubts[0].answers) == ["None of these", "No answer"]


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("Overall, how satisfied are you with our service?", "Satisfied with service"),
        ("Roughly how much do you spend with us per month?", "Spend per month"),
        ("3. How likely are you to recommend us to a friend or colleague?", "Likely to recommend to a friend"),
        ("How much do you agree with the following? [Staff are helpful]", "Staff are helpful"),
        ("Which department did you visit today?", "Department"),
        ("How long did you wait (in minutes)?", "Wait (in minutes)"),
        ("How old are you?", "How old are you?"),
        ("Systolic blood pressure at the second visit", "Systolic blood pressure at the second visit"),
    ],
)
def test_a_long_question_gives_its_node_a_short_name(question, name):
    categories = read_columns(Dataset.from_cells({question: ["a", "b"]}))
    assert short_names(categories.readings).get(question, question) == name


def test_a_code_takes_its_name_from_its_question_unless_two_would_share_one():
    questions = {"Q1": "Do you smoke?", "Q2": "Why?", "Q3": "Why?", "Sex": "Are you a man or a woman?"}
    columns = tuple(replace(Column.of(name, "ab"), description=words) for name, words in questions.items())
    assert short_names(read_columns(Dataset(columns, np.ones(2))).readings) == {"Q1": "Do you smoke?"}


def test_pairs_that_may_be_decimals_are_asked_about():
    assert "a number, or a list" in reading("x", ["1", "2", "3", "1,2", "2,3"]).doubts[0].question


def test_a_column_for_one_box_has_no_blanks():
    (part,) = reading("Owns [Dog]", ["Dog", "", "", "Dog"]).parts
    assert (part.name, part.codes.tolist()) == ("Owns [Dog]", [0, 1, 1, 0])


@pytest.mark.parametrize(
    ("name", "cells", "use"),
    [
        ("Respondent", [str(10_007 + 1_013 * n) for n in range(60)], "identifier"),
        ("Salary", [str(10_007 + 1_013 * n) for n in range(60)], "intervals"),
        ("Anything", [str(4_000_123_412_341_234 + n * 7) for n in range(30)], "identifier"),
        ("Postcode", [str(10_115 + 1_013 * (n % 12)) for n in range(60)], "states"),
        ("Subject", ["History", "Art", "Maths"] * 9, "states"),
        ("Height", ["1.52", "1.6", "1.63", "1.7", "1.75", "1.81", "1.84", "1.93"], "intervals"),
        ("Stars", ["1", "1.5", "2", "2.5", "3"] * 5, "ordered"),
        ("Timestamp", [f"2025-03-{day:02} 10:00" for day in range(1, 29)], "omit"),
        ("Consent", ["I agree"] * 40, "omit"),
    ],
)
def test_what_a_column_is(name, cells, use):
    assert reading(name, cells).use == use


def test_a_lesson_that_reads_numbers_gets_them_tidied():
    data = Dataset.from_cells(
        {"Age": [*AGES, "-999"], "Pay": ["20k"] * 42 + ["£5,000"], "Sex": ["M", "F"] * 21 + ["male"]}
    )
    tidy = tidy_table(data, read_columns(data, {"Pay": ColumnChoice("intervals"), "Sex": ColumnChoice("omit")}))
    assert tidy.names == ("Age", "Pay")
    assert np.nanmin(tidy.column("Age").numbers) == 20
    assert tidy.column("Pay").numbers.sum() == 845_000


def weighed(**cells):
    return read_columns(engine.data.frames.as_dataset(pd.DataFrame(cells)))


def test_which_columns_count_cases():
    table = {"A": ["x", "x", "y"], "B": ["u", "v", "u"]}
    assert weighed(**table, n=[30, 10, 15]).weights.sum() == 55
    assert weighed(A=["x", "x", "y"], NumCases=[30, 10, 15]).weights.sum() == 55
    assert weighed(A=["x", "x", "y"], n=[30, 10, 15]).names == ("A", "n")
    (doubt,) = weighed(A=["x", "x", "y"], Count=[30, 10, 15]).doubts
    assert "how many cases each row stands for, or is it something that was measured" in doubt.question


@pytest.mark.parametrize(
    ("keywords", "cases"), [({"counts": False}, 3), ({"counts": "Count"}, 9), ({"counts": True}, 9)]
)
def test_read_table_names_the_argument_that_settles_a_count(tmp_path, keywords, cases):
    (path := tmp_path / "nests.csv").write_text("Site,Count\nwood,1\nwood,5\nfield,3\n")
    with pytest.raises(engine.UserError, match="counts=False or counts='Count'"):
        engine.read_table(path)
    assert engine.read_table(path, **keywords).case_count == cases


def test_survey_weights_change_shares_and_add_no_evidence():
    found = weighed(A=["x", "y", "y"], **{"Survey weight": [600.0, 200.0, 200.0]})
    assert found.weights / found.weights.sum() == pytest.approx([0.6, 0.2, 0.2])
    assert found.weights.sum() == pytest.approx(1000**2 / (600**2 + 2 * 200**2))
    assert weighed(A=["x", "y", "y"], Weight=[61.5, 80.2, 75.0]).names == ("A", "Weight")
