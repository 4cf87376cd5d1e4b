"""Bayes' rule with its prior and likelihoods counted in a table."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import UserError
from engine.core.phrases import counted
from engine.lessons.bayes_rule import Counted
from ui.frames import lesson
from ui.lessons.bayes_rule import pictures
from ui.lessons.shared.bayes_working import movement, score_table, verdicts, worked_posterior
from ui.lessons.shared.class_picker import pick_columns
from ui.state import saved_settings
from ui.state.saved_settings import key_for
from ui.widgets import charts, text
from ui.widgets.html_table import name_cells, number_cells, show_table
from ui.widgets.number_text import cases
from ui.widgets.shortening import short_forms, shortened
from ui.widgets.table_picker import NO_TABLE
from ui.widgets.text import short

_SAMPLES = ("tennis.csv", "cold-or-flu.csv", "chest-clinic-patients.csv")


def from_a_table(controls: DeltaGenerator) -> None:
    with controls:
        choices = st.container()
        picked = pick_columns("bayes.counted", _SAMPLES, "The hypotheses are the values of")
    if picked is None:
        raise lesson.Waiting(NO_TABLE)
    table, target = picked
    others = [name for name in table.names if name != target]
    if not others:
        raise UserError("The table needs two columns: one for the hypotheses, and one for what is observed.")
    is_brief = all(len(word) <= 16 for name in others for word in (name, *table.variable(name).states))
    with choices.container(horizontal=is_brief, gap="xsmall"):
        column = saved_settings.widget(
            st.selectbox,
            "Observe",
            key_for("bayes.counted.column", others),
            others[0],
            options=others,
            format_func=short_forms(others, 36).get,
        )
        values = table.variable(column).states
        first = values[max(table.codes[column][0], 0)]  # as in the first row
        value = saved_settings.widget(
            st.selectbox,
            "to be",
            key_for("bayes.counted.value", values),
            first,
            options=values,
            format_func=short_forms(values, 36).get,
        )
    found, outcome = Counted.of(table, target, column), values.index(value)
    update, seen = found.problem.update([outcome]), f"{short(column, among=table.names)} = {short(value, among=values)}"
    best = update.names.index(update.map_names[0])
    heading, names = short(target, among=table.names), shortened(update.names)
    lesson.result(
        f"Given {text.plain(seen)}, the chance of {text.plain(f'{heading} = {names[best]}')}"
        f" {movement(update, best)}."
        f"  \n{verdicts(update)}"
    )
    charts.show(pictures.prior_to_posterior(update), "bars")
    counts = (number_cells(column, cases) for column in (found.counts.sum(axis=1), found.counts[:, outcome]))
    rows = zip(name_cells(update.names), *counts, strict=True)
    show_table([heading, "Cases", f"Of those, with {seen}"], rows, marked=[best], name="Cases counted")
    drawn = f" The {pictures.MOST_BARS} most probable are drawn." if len(names) > pictures.MOST_BARS else ""
    st.caption(f"Counted in the {counted(found.counts.sum(), 'case')} with a value in both columns.{drawn}")
    with lesson.formula():
        score_table(update)
        worked_posterior(update, best, seen)
