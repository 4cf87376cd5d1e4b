"""The lab test: as areas, as people, and taken again and again."""

import math
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.phrases import counted
from engine.lessons.bayes_rule import Problem, in_turn, tests_network, two_way
from engine.lessons.entries import read_sequence
from ui.frames import lesson
from ui.lessons.bayes_rule import pictures
from ui.lessons.shared import fields
from ui.lessons.shared.bayes_working import score_table, verdicts, worked_posterior
from ui.state import saved_settings
from ui.widgets import charts, open_network
from ui.widgets.number_text import decimal, fine_percent

RESULTS = ("positive", "negative")
PEOPLE = math.prod(pictures.CROWD)
_MOST_NODES = 200


def as_areas(controls: DeltaGenerator) -> None:
    problem, outcome = _one_test(controls)
    update, observed = problem.update([outcome]), f"a {RESULTS[outcome]} test"
    lesson.result(
        f"After {observed}, the chance of being ill is **{fine_percent(update.posterior[0])}**.  \n{verdicts(update)}"
    )
    charts.show(pictures.areas(problem, outcome, observed), "areas")
    score_table(update)
    with lesson.formula():
        worked_posterior(update, 0, RESULTS[outcome])


def as_people(controls: DeltaGenerator) -> None:
    problem, outcome = _one_test(controls)
    update, counts, expected = problem.update([outcome]), problem.head_counts(PEOPLE), problem.expected_counts(PEOPLE)
    ill = pictures.people(counts[0, outcome], expected[0, outcome])
    total = pictures.people(counts[:, outcome].sum(), expected[:, outcome].sum())
    lesson.result(
        f"Of {PEOPLE:,} people, about **{total}** test {RESULTS[outcome]}, and **{ill}** of those "
        f"{'is' if ill == '1' else 'are'} ill.  \n"
        f"So a {RESULTS[outcome]} test means a **{fine_percent(update.posterior[0])}** chance of being ill."
    )
    charts.show(pictures.crowd(problem, RESULTS, outcome), "crowd")
    with lesson.formula():
        worked_posterior(update, 0, RESULTS[outcome])
        st.caption("The picture rounds to whole people. A number below 1 is an average over many such crowds.")


def repeated(controls: DeltaGenerator) -> None:
    with controls:
        numbers = _test_fields()
        typed = fields.sequence("The results, in order", "bayes.lab.results", "positive, positive", RESULTS)
    problem = _problem(numbers)
    observed = read_sequence(typed.translate(str.maketrans("+-−", "pnn")), RESULTS)
    _offer_network(controls, problem, observed.tolist())
    update = problem.update(observed)
    when = f"After {counted(len(observed), 'test')}" if len(observed) else "Before any test"
    chance = update.posterior[0]
    lesson.result(
        f"{when}, the chance of being ill is **{fine_percent(chance)}** ({decimal(chance)}).  \n{verdicts(update)}"
    )
    chart = pictures.test_after_test(problem.history(observed)[:, 0], [RESULTS[code] for code in observed])
    charts.show(chart, "repeated")
    st.caption("Each posterior is the prior for the next test. This assumes that the tests err independently.")
    with lesson.formula():
        score_table(update)
        worked_posterior(update, 0, "results")


def two_tests(controls: DeltaGenerator) -> None:
    with controls:
        prior = _prior_field()
        first = _rate_fields("bayes.lab", "Test 1: positive"), _numbered_result("bayes.lab", 1)
        second_rates = _rate_fields("bayes.lab.second", "Test 2: positive", "0.9", "0.01")
        second = second_rates, _numbered_result("bayes.lab.second", 2)
    problem = in_turn([_problem([prior, *rates]) for rates, _ in (first, second)])
    observed = [first[1], 2 + second[1]]
    _offer_network(controls, problem, observed)
    results, beliefs = [RESULTS[code % 2] for code in observed], problem.history(observed)[:, 0]
    update = problem.update(observed)
    lesson.result(
        f"A {results[0]} test 1 takes the chance of being ill to {fine_percent(beliefs[1])}, "
        f"and a {results[1]} test 2 to **{fine_percent(beliefs[2])}**.  \n{verdicts(update)}"
    )
    charts.show(pictures.test_after_test(beliefs, results), "repeated")
    st.caption(
        "Each test has its own rates, and their order makes no difference. This assumes that they err independently."
    )
    with lesson.formula():
        score_table(update)
        worked_posterior(update, 0, ", ".join(results), problem.chances[0, observed].tolist())


def _offer_network(controls: DeltaGenerator, problem: Problem, observed: list[int]) -> None:
    too_many = f"Each test becomes a node, so keep at most {_MOST_NODES}." if len(observed) > _MOST_NODES else None
    with controls:
        if open_network.is_asked_for(too_many):
            open_network.open_document(tests_network(problem, observed, RESULTS))


def _test_fields() -> list[fields.Typed]:
    return [_prior_field(), *_rate_fields("bayes.lab", "Chance of a positive")]


def _prior_field() -> fields.Typed:
    return fields.slid("Share of people who are ill", "bayes.lab.prior", "0.008")


def _rate_fields(key: str, label: str, if_ill: str = "0.98", if_well: str = "0.03") -> list[fields.Typed]:
    return [
        fields.slid(f"{label} if ill", f"{key}.if_ill", if_ill),
        fields.slid(f"{label} if not ill", f"{key}.if_well", if_well),
    ]


def _numbered_result(key: str, number: int) -> int:
    named = f"Test {number}"
    return _result_field(key, named, label_visibility="collapsed", format_func=lambda result: f"{named} {result}")


def _result_field(key: str, label: str, **options: Any) -> int:
    result = saved_settings.widget(
        st.segmented_control,
        label,
        f"{key}.result",
        RESULTS[0],
        options=RESULTS,
        required=True,
        width="stretch",
        **options,
    )
    return RESULTS.index(result)


def _problem(numbers: list[fields.Typed]) -> Problem:
    return two_way(("ill", "not ill"), *(read() for read in numbers))


def _one_test(controls: DeltaGenerator) -> tuple[Problem, int]:
    with controls:
        numbers = _test_fields()
        outcome = _result_field("bayes.lab", "The test comes back")
    problem = _problem(numbers)
    _offer_network(controls, problem, [outcome])
    return problem, outcome
