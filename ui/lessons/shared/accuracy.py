"""A classifier's cross-validation: its controls, its confusion matrix, and its accuracy against the baseline."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine.core.numerals import percent
from engine.core.phrases import counted, quoted
from engine.learning.validation.folds import Confusion
from engine.lessons.class_scores import Validation
from ui.frames import lesson
from ui.widgets import charts, number_field, text
from ui.widgets.charts import ticks
from ui.widgets.confusion import show_confusion
from ui.widgets.latex import equations
from ui.widgets.number_text import cases
from ui.widgets.text import labels, short

_MOST_NUMBERED = 12  # classes; beyond this the cells are too small for their counts
_MOST_NAMED = 20  # beyond this their names would overlap
_MOST_LISTED = 40


def fold_controls(prefix: str) -> tuple[int, int]:
    """The number of folds, and the seed."""
    with st.container(horizontal=True, gap="xsmall"):
        about = "The cases are dealt into this many piles. Each is classified by a model learnt from the others."
        return (
            number_field.saved("Folds", f"{prefix}.folds", 10, 2, 200, step=1, help=about),
            number_field.saved("Shuffle number", f"{prefix}.seed", 0, 0, 10**6, step=1),
        )


def show_validation(key: str, validation: Validation, noun: str = "case", remark: str = "") -> None:
    confusion = validation.confusion
    majority = short(confusion.majority, 30, confusion.classes)
    lesson.result(
        f"It gets **{percent(confusion.accuracy)}** of unseen {noun}s right. "
        f"Always answering {text.plain(quoted(majority))} gets {percent(confusion.baseline)}."
    )
    remarks = [f"Tested in {counted(validation.fold_count, 'fold')}.", remark]
    if validation.undecided:
        remarks.append(
            f"In {counted(validation.undecided, noun)} the scores tied or were all 0, and the commonest class won."
        )
    text.note(" ".join(remarks))
    charts.show(_chart(confusion), key)
    with lesson.formula():
        right, total = cases(confusion.correct_count), cases(confusion.case_count)
        commonest = cases(confusion.counts.sum(axis=1).max())
        equations(
            *(
                rf"\text{{{name}}} &= \frac{{\text{{{words}}}}}{{\text{{all}}}} = \frac{{{top}}}{{{total}}}"
                rf" = {share:.4f}".replace(",", "{,}")
                for name, words, top, share in (
                    ("accuracy", "right", right, confusion.accuracy),
                    ("baseline", "commonest class", commonest, confusion.baseline),
                )
            )
        )
        if len(confusion.classes) <= _MOST_LISTED:
            show_confusion(confusion)


def _chart(confusion: Confusion) -> go.Figure:
    names, counts = labels(confusion.classes, 18), confusion.counts
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts / np.where(totals > 0, totals, 1) * np.where(np.eye(len(counts)), 1, -1)
    chart = charts.figure("Answered", "Really", lesson.PLOT_HEIGHT + 10)
    clear = charts.faint(charts.GREY, 0.08)
    chart.add_heatmap(
        z=np.sign(shares) * np.sqrt(np.abs(shares)),
        zmin=-1,
        zmax=1,
        showscale=False,
        xgap=3,
        ygap=3,
        colorscale=[(0, charts.faint(charts.ORANGE, 0.6)), (0.5, clear), (1, charts.faint(charts.BLUE, 0.55))],
        customdata=counts,
        hovertemplate="Really %{y}, answered %{x}: %{customdata:,}<extra></extra>",
    )
    if len(names) <= _MOST_NUMBERED:  # as a trace of their own, the counts take the theme's text colour
        rows, columns = np.indices(counts.shape).reshape(2, -1)
        chart.add_scatter(
            x=columns,
            y=rows,
            mode="text",
            text=list(map(cases, counts.ravel())),
            hoverinfo="skip",
            showlegend=False,
            textfont_size=26 if len(names) < 6 else 13,
        )
    if len(names) * max(map(len, names)) > 55:  # slanted this way, they keep clear of the bars
        chart.update_xaxes(tickangle=-40)
    if len(names) > _MOST_NAMED:
        chart.update_layout(
            xaxis={"showticklabels": False, "ticks": "", "title_text": "Answered (point at a cell for its classes)"},
            yaxis={"showticklabels": False, "ticks": ""},
        )
    _add_accuracy_bars(chart, confusion)
    return chart.update_layout(
        xaxis={"domain": [0, 0.6], "range": [-0.5, len(names) - 0.5], **ticks(names)},
        yaxis={"range": [len(names) - 0.5, -0.5], **ticks(names)},
        xaxis2={
            "domain": [0.73, 1],
            "anchor": "y2",
            "tickfont_size": 13,
            **ticks(["Always the<br>commonest", "Naive Bayes"]),
        },
        yaxis2={"anchor": "x2", "range": [0, 1], "tickformat": ".0%", "title_text": "Right", "tickfont_size": 13},
    )


def _add_accuracy_bars(chart: go.Figure, confusion: Confusion) -> None:
    chart.add_bar(
        x=[0, 1],
        y=[confusion.baseline, confusion.accuracy],
        xaxis="x2",
        yaxis="y2",
        hoverinfo="skip",
        text=[percent(confusion.baseline), percent(confusion.accuracy)],
        textposition="outside",
        textfont_size=18,
        marker_color=[charts.GREY, charts.BLUE],
        cliponaxis=False,
        showlegend=False,
    )
