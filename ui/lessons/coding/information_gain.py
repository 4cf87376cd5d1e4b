"""Conditional entropy and information gain, for any table's columns."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import UserError
from engine.core.latex import latex_text
from engine.core.phrases import quoted
from engine.lessons.gains import Cases, Gain, gains
from ui.frames import lesson
from ui.lessons.shared.class_picker import cases_in, pick_columns
from ui.state import saved_settings
from ui.state.session_cache import remembered
from ui.widgets import charts, number_text, text
from ui.widgets.html_table import Row, name_cells, number_cell, number_cells, show_table
from ui.widgets.latex import equations, series
from ui.widgets.shortening import short_forms
from ui.widgets.text import short

SETTINGS = ("coding.table.", "coding.target.", "coding.columns.", "coding.known", "coding.worked")

_SAMPLES = ("tennis.csv", "two-attributes.csv", "cold-or-flu.csv", "iris.csv", "wine.csv")
_MOST_BARS = 13
_MOST_TERMS = 6


def information_gain(controls: DeltaGenerator) -> None:
    with controls:
        cases = cases_in("coding", pick_columns("coding", _SAMPLES, "Column to learn about"))
        cases, condition = _narrowed(cases)
    if not cases.attributes:
        raise UserError(f"There is no other column to tell about {quoted(cases.target.name)}. Add or use one more.")
    found = remembered("coding.gains", cases, lambda: gains(cases))
    best, names = found[0], short_forms((variable.name for variable in (cases.target, *cases.attributes)), 36)
    verdict = f"Asking **{text.plain(names[best.attribute.name])}** gains the most: **{best.bits:.5f} bits**."
    lesson.result(
        f"{text.plain(f'{condition}“{names[cases.target.name]}”')} has an entropy of **{cases.entropy:.5f} bits**. "
        + (verdict if best.bits else "No single column gains anything.")
    )
    charts.show(_chart(found[:_MOST_BARS], names, cases.entropy), "coding.gain_chart")
    with lesson.formula():
        by_name = {gain.attribute.name: gain for gain in found}
        name = saved_settings.widget(
            st.selectbox, "For the column", "coding.worked", best.attribute.name, options=list(by_name)
        )
        _working(cases, by_name[name], names[name])
    if len(found) > _MOST_BARS:
        text.note(f"These are the best {_MOST_BARS} of {len(found):,} columns. The formula can show any of them.")


def _narrowed(cases: Cases) -> tuple[Cases, str]:
    """Only the cases that fit what is already known, and the words for that."""
    known = {
        f"{attribute.name} = {state}": (attribute, state)
        for attribute in cases.attributes
        for state in attribute.states
    }
    in_brief = short_forms(known, 38)
    choice = saved_settings.widget(
        st.selectbox,
        "Already known",
        "coding.known",
        "Nothing",
        options=["Nothing", *known],
        format_func=lambda words: in_brief.get(words, words),
    )
    return (
        (cases.given(*known[choice]), f"Given {short(choice, 50, among=known)}, ") if choice in known else (cases, "")
    )


def _chart(found: Sequence[Gain], names: Mapping[str, str], before: float) -> go.Figure:
    chart = charts.figure("Bits", height=lesson.PLOT_HEIGHT - 10)
    for name, values, fill in (
        ("Gained by asking", [gain.bits for gain in found], charts.faint(charts.BLUE, 0.6)),
        ("Still unknown: the conditional entropy", [gain.remaining for gain in found], charts.faint(charts.GREY, 0.25)),
    ):
        chart.add_bar(x=values, orientation="h", name=name, marker_color=fill, hovertemplate="%{x:.5f} bits")
    notes = [
        {"x": x, "y": place, "text": words, "xanchor": anchor, "showarrow": False, "font": {"size": 17}}
        for place, gain in enumerate(found)
        for x, words, anchor in (
            (0, f" <b>{gain.bits:.5f}</b>", "left"),
            (before or 1, f"{gain.remaining:.5f} ", "right"),
        )
    ]
    rows = charts.ticks([text.in_chart(names[gain.attribute.name]) for gain in found])
    return chart.update_layout(
        barmode="stack",
        annotations=notes,
        legend_traceorder="normal",
        xaxis_range=[0, before or 1],
        yaxis={**rows, "autorange": "reversed", "tickfont_size": 16},
    )


def _working(cases: Cases, gain: Gain, name: str) -> None:
    seen = [
        (state, row, bits)
        for state, row, bits in zip(gain.attribute.states, gain.counts, gain.entropies, strict=True)
        if row.any()
    ]
    total = number_text.cases(cases.weights.sum())
    terms = [rf"\tfrac{{{number_text.cases(row.sum())}}}{{{total}}} \cdot {bits:.5f}" for _, row, bits in seen]
    average = series(terms, "+", _MOST_TERMS)
    equations(
        r"I(e) &= \textstyle\sum_x -P(x \mid e) \log_2 P(x \mid e)",
        rf"\text{{after asking }} {latex_text(name)} &= {average} = {gain.remaining:.5f}",
        rf"\text{{gain}} &= {cases.entropy:.5f} - {gain.remaining:.5f} = {gain.bits:.5f}",
    )
    classes = cases.target.states
    rows: list[Row] = [
        [state, *number_cells(row, number_text.cases), number_cell(bits, "{:.5f}".format)] for state, row, bits in seen
    ]
    show_table([name, *name_cells(classes), "Entropy"], rows, name="Entropy after asking")
