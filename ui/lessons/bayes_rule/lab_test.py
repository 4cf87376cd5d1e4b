"""The lab test: as areas, as people, and taken again and again."""

import math

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.numerals import percent
from engine.core.phrases import counted
from engine.lessons.bayes_rule import Problem, two_way
from engine.lessons.entries import Entry, read_sequence
from ui.frames import lesson
from ui.lessons.bayes_rule import pictures
from ui.lessons.shared import fields
from ui.lessons.shared.bayes_working import score_table, verdicts, worked_posterior
from ui.state import saved_settings
from ui.widgets import charts
from ui.widgets.number_text import decimal

RESULTS = ("positive", "negative")
PEOPLE = math.prod(pictures.CROWD)


def as_areas(controls: DeltaGenerator) -> None:
    problem, outcome = _one_test(controls)
    update, observed = problem.update([outcome]), f"a {RESULTS[outcome]} test"
    lesson.result(
        f"After {observed}, the chance of being ill is **{percent(update.posterior[0])}**.  \n{verdicts(update)}"
    )
    charts.show(pictures.areas(problem, outcome, observed), "areas")
    score_table(update)
    with lesson.formula():
        worked_posterior(update, 0, RESULTS[outcome])


def as_people(controls: DeltaGenerator) -> None:
    problem, outcome = _one_test(controls)
    update, counts = problem.update([outcome]), problem.head_counts(PEOPLE)
    ill, total = counts[0, outcome], counts[:, outcome].sum()
    lesson.result(
        f"Of {PEOPLE:,} people, about **{total:,}** test {RESULTS[outcome]}, and **{ill:,}** of those are ill.  \n"
        f"So a {RESULTS[outcome]} test means a **{percent(update.posterior[0])}** chance of being ill."
    )
    charts.show(pictures.crowd(counts, problem.names, RESULTS, outcome), "crowd")
    with lesson.formula():
        worked_posterior(update, 0, RESULTS[outcome])
        st.caption("The picture rounds to whole people. The chance is worked out without rounding.")


def repeated(controls: DeltaGenerator) -> None:
    with controls:
        numbers = _test_fields()
        typed = fields.sequence("The results, in order", "bayes.lab.results", "positive, positive", RESULTS)
        lesson.reset_button("bayes.lab.")
    problem = _problem(numbers)
    observed = read_sequence(typed.translate(str.maketrans("+-−", "pnn")), RESULTS)
    update = problem.update(observed)
    when = f"After {counted(len(observed), 'test')}" if len(observed) else "Before any test"
    chance = update.posterior[0]
    lesson.result(
        f"{when}, the chance of being ill is **{percent(chance)}** ({decimal(chance)}).  \n{verdicts(update)}"
    )
    chart = pictures.test_after_test(problem.history(observed)[:, 0], [RESULTS[code] for code in observed])
    charts.show(chart, "repeated")
    st.caption("Each posterior is the prior for the next test. This assumes that the tests err independently.")
    with lesson.formula():
        score_table(update)
        worked_posterior(update, 0, "results")


def _test_fields() -> list[Entry]:
    return [
        fields.slid("Share of people who are ill", "bayes.lab.prior", "0.008"),
        fields.slid("Chance of a positive if ill", "bayes.lab.if_ill", "0.98"),
        fields.slid("Chance of a positive if not ill", "bayes.lab.if_well", "0.03"),
    ]


def _problem(numbers: list[Entry]) -> Problem:
    return two_way(("ill", "not ill"), *(entry.probability() for entry in numbers))


def _one_test(controls: DeltaGenerator) -> tuple[Problem, int]:
    with controls:
        numbers = _test_fields()
        result = saved_settings.widget(
            st.segmented_control,
            "The test comes back",
            "bayes.lab.result",
            RESULTS[0],
            options=RESULTS,
            required=True,
            width="stretch",
        )
        lesson.reset_button("bayes.lab.")
    return _problem(numbers), RESULTS.index(result)
