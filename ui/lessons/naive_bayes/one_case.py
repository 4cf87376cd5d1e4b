"""One case worked factor by factor."""

import math
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine.core.latex import latex_text
from engine.core.numerals import percents
from engine.core.phrases import counted, listed, quoted
from engine.formats.tables.writing import Columns, columns_of
from engine.lessons.naive_bayes import Gaussian
from engine.lessons.naive_bayes_uses import Term, WorkedCase, work_case
from ui.frames import lesson
from ui.lessons.naive_bayes.controls import Setup, case_fields
from ui.lessons.shared.class_colours import distinct_colours
from ui.widgets import charts, text
from ui.widgets.charts import ticks
from ui.widgets.html_table import Cell, show_table
from ui.widgets.latex import equations, series
from ui.widgets.number_text import cases, decimal, from_log, number_from_log
from ui.widgets.shortening import short_forms, shortened
from ui.widgets.text import bold_names, in_chart, labels, short

MOST_CLASSES = 4
_MOST_TERMS = 41


def one_case(setup: Setup) -> None:
    with setup.controls:
        typed = case_fields(setup)
    case = work_case(setup.model, setup.examples, typed)
    shown = case.likeliest(MOST_CLASSES)
    lesson.result(sentence_for(case, setup))
    notes = list(case.notes)
    if len(shown) < len(case.classes):
        notes.append(f"These are the likeliest {len(shown)} classes.")
    if case.notes:
        st.warning(text.plain(" ".join(notes)))
    elif notes:
        text.note(notes[0])
    _show_factors(case, shown, setup)
    height = lesson.PLOT_HEIGHT + 20 - 34 * len(shown) - (55 if notes else 0) - (27 if case.vetoes else 0)
    height += 20 if len(shown) < len(case.classes) else 0  # for a longer legend
    charts.show(_running_chart(case, shown, setup, height), "naive-bayes.case")
    with lesson.formula():
        _show_formula(case, shown, setup)


def sentence_for(case: WorkedCase, setup: Setup) -> str:
    classes, features = shortened(case.classes, 24), _feature_names(case, 28)
    vetoes = [
        f"{features[term.name]} = {_value(term, setup, 28)} never goes with {quoted(classes[at])}"
        for at, term in case.vetoes
    ]
    reasons = text.plain(listed(vetoes, most=2 if case.winners else 3))
    if not case.winners:
        remedy = "Smoothing cures that." if setup.examples.variables else "Check the numbers."
        return f"**No answer**: every class scores 0, because {reasons}. {remedy}"
    share = percents(case.beliefs.tolist())[case.winners[0]]
    names = bold_names([case.classes[winner] for winner in case.winners], case.classes)
    sentence = f"The answer for {text.plain(quoted(case.terms[0].name, 30))} is {names}, at **{share}**"
    sentence += " each." if len(case.winners) > 1 else "."
    if len(case.classes) == 1:
        return f"{sentence} The table has no other class."
    return f"{sentence} A zero count overrules everything else: {reasons}. Try smoothing." if vetoes else sentence


def _feature_names(case: WorkedCase, longest: int) -> dict[str, str]:
    return short_forms((term.name for term in case.terms), longest)


def _value(term: Term, setup: Setup, longest: int) -> str:
    variable = setup.examples.variables.get(term.name)
    return short(term.value, longest, variable.states) if variable else term.value


def _factor(term: Term, at: int) -> str:
    parts = term.fraction(at)
    if parts is None:
        return from_log(term.logs[at], decimals=0)
    return f"{cases(parts[0] + parts[1])}/{cases(parts[2] + parts[3])}"


def _shown_beliefs(case: WorkedCase) -> list[str]:
    return list(map(decimal, case.beliefs)) if case.winners else ["undefined"] * len(case.classes)


def _show_factors(case: WorkedCase, shown: list[int], setup: Setup) -> None:
    terms, beliefs, winners = case.terms[:_MOST_TERMS], _shown_beliefs(case), case.winners
    rest = ["…"] if len(terms) < len(case.terms) else []
    classes, features = shortened(case.classes, 20), _feature_names(case, 16)
    heads = ["Prior", *(f"{features[term.name]}: {_value(term, setup, 14)}" for term in terms[1:]), *rest]
    fits = sum(max(len(head), 9) + 3 for head in heads) <= 86  # or else the answer comes first, to stay in view
    rows: list[list[str | Cell]] = []
    for at in shown:
        factors = [Cell(_factor(t, at), t.logs[at] == -math.inf, "" if t is terms[0] else "×") for t in terms]
        score = Cell(from_log(case.scores[at]), lead="=" if fits else "")
        belief = Cell(beliefs[at], is_strong=at in winners)
        cells = [*factors, score, belief] if fits else [belief, score, *factors, *rest]
        rows.append([classes[at], *cells])
    heads = [*heads, "Score", "Probability"] if fits else ["Probability", "Score", *heads]
    marked = [row for row, at in enumerate(shown) if at in winners]
    show_table([short(terms[0].name, 20), *heads], rows, marked=marked, name="Scores", columns=partial(_columns, case))


def _columns(case: WorkedCase) -> Columns:
    """Every class and every factor."""
    heads = [case.terms[0].name, "Prior", *(f"{term.name}: {term.value}" for term in case.terms[1:])]
    rows = (
        [
            name,
            *(number_from_log(term.logs[at]) for term in case.terms),
            number_from_log(case.scores[at]),
            case.beliefs[at] if case.winners else None,
        ]
        for at, name in enumerate(case.classes)
    )
    return columns_of([*heads, "Score", "Probability"], rows)


def _running_chart(case: WorkedCase, shown: list[int], setup: Setup, height: int) -> go.Figure:
    chart = charts.figure("", "Belief so far", height)
    beliefs = case.running_beliefs
    texts = [percents(column) for column in beliefs.T.tolist()]
    least = 20 / (height - 120) if len(case.terms) <= 11 else math.inf  # the share that has room for its figure
    classes, features = labels(case.classes), _feature_names(case, 14)
    for at, colour in distinct_colours(shown).items():
        chart.add_bar(
            y=beliefs[at],
            name=classes[at],
            marker_color=colour,
            showlegend=True,
            text=[column[at] if share > least else "" for column, share in zip(texts, beliefs[at], strict=True)],
            textposition="inside",
            insidetextanchor="middle",
            textangle=0,
            constraintext="none",
            textfont={"color": "white", "size": 16},
            hovertext=[column[at] for column in texts],
            hoverinfo="name+text",
        )
    if others := len(case.classes) - len(shown):
        rest = np.delete(beliefs, shown, axis=0).sum(axis=0)
        name = counted(others, "other class", "other classes")
        chart.add_bar(y=rest, name=name, marker_color=charts.faint(charts.GREY, 0.3), hovertemplate="%{y:.1%}")
    steps = [in_chart(features[term.name]) for term in case.terms[1:]]
    if len(case.terms) <= 7:
        values = (in_chart(_value(term, setup, 14)) for term in case.terms[1:])
        steps = [f"then {step}<br>= {value}" for step, value in zip(steps, values, strict=True)]
    for step, column in enumerate(beliefs.T):
        if not column.any() and len(case.terms) <= _MOST_TERMS:
            chart.add_annotation(x=step, y=0.5, text="0/0", showarrow=False, font_size=20)
    if len(case.terms) <= _MOST_TERMS:
        chart.update_xaxes(ticks(["Before<br>evidence" if len(steps) < 7 else "Before", *steps]))
    return chart.update_layout(
        barmode="stack",
        bargap=0.25,
        legend_traceorder="normal",
        yaxis={"range": [0, 1], "tickformat": ".0%"},
    )


def latex_factor(term: Term, at: int) -> str:
    parts = term.fraction(at)
    if parts is None:
        return from_log(term.logs[at], decimals=0, latex=True)
    real, imagined, total, imagined_total = (cases(part).replace(",", "{,}") for part in parts)
    return (
        rf"\frac{{{real} + {imagined}}}{{{total} + {imagined_total}}}" if parts[3] else rf"\frac{{{real}}}{{{total}}}"
    )


def _exact_product(case: WorkedCase, at: int) -> str:
    """'= 1/189' in LaTeX, where every factor is a fraction of whole numbers and the product is short."""
    product = case.exact_score(at)
    return (
        rf"= \frac{{{product.numerator}}}{{{product.denominator}}}"
        if product and 1 < product.denominator < 10**9
        else ""
    )


def _show_formula(case: WorkedCase, shown: list[int], setup: Setup) -> None:
    lines, classes = [r"\text{score}(c) &= P(c) \prod_i P(x_i \mid c)"], shortened(case.classes)
    for at in shown:
        product = series((latex_factor(term, at) for term in case.terms), r"\times", 7)
        score = from_log(case.scores[at], latex=True)
        lines.append(rf"\text{{score}}({latex_text(classes[at])}) &= {product} {_exact_product(case, at)} = {score}")
    for at in case.winners[:1]:
        scores = [from_log(case.scores[other], latex=True) for other in shown]
        if len(shown) < len(case.classes):
            scores.append(r"\cdots")
        total = " + ".join(scores)
        name, score = latex_text(classes[at]), from_log(case.scores[at], latex=True)
        lines.append(rf"P({name} \mid x) &= \frac{{{score}}}{{{total}}} = {latex_text(_shown_beliefs(case)[at])}")
    equations(*lines)
    if any(isinstance(feature, Gaussian) for feature in setup.model.features.values()):
        st.caption("A number's factor is the height of the class's bell curve there, so it can be above 1.")
