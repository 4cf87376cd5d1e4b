"""What naive Bayes has learnt: each feature's counts and probabilities, or its bell curves."""

from functools import partial

import plotly.graph_objects as go
import streamlit as st

from engine.core.latex import latex_text
from engine.core.numerals import cell_text
from engine.core.phrases import counted, named, quoted
from engine.lessons.naive_bayes import Categorical, Gaussian, NaiveBayes
from ui.frames import lesson
from ui.lessons.naive_bayes.controls import Setup
from ui.state import saved_settings
from ui.widgets import charts, text
from ui.widgets.charts import colour, ticks
from ui.widgets.html_table import Cell, name_cells, number_cells, show_table
from ui.widgets.latex import equations
from ui.widgets.number_text import cases, figure
from ui.widgets.shortening import short_forms, shortened
from ui.widgets.text import label, labels, short

_MOST_CLASSES, _MOST_STATES = 12, 100
_MOST_DRAWN = 20  # states
Row = list[str | Cell]


def tables(setup: Setup) -> None:
    model = setup.model
    names = list(model.features)
    if not names:
        lesson.result("With no features, only the classes are counted. Add some under Features, on the left.")
        _show_rows(model, [])
        return
    with setup.controls:
        name = saved_settings.widget(
            st.selectbox,
            "Feature to show",
            f"{setup.key}.shown",
            names[0],
            options=names,
            format_func=short_forms(names, 36).get,
        )
    feature = model.features[name]
    if isinstance(feature, Categorical):
        lesson.result(_counts_sentence(feature, model))
        rows, chart = _count_rows(feature, short(name, 20, names)), _bars(feature)
    else:
        lesson.result(f"Each class gets its own bell curve for {text.plain(quoted(name))}, from its mean and spread.")
        rows, chart = _bell_rows(feature, short(name, among=names)), _bells(feature)
        if feature.guessed:
            text.note(f"The numbers for {named(feature.guessed)} show no spread, so one was taken from the column.")
    is_crowded = model.target.size > 5  # the legend then takes several lines
    chart.layout.height = (
        lesson.PLOT_HEIGHT if is_crowded else max(260, lesson.PLOT_HEIGHT - 32 * min(len(rows) + 1, 5))
    )
    charts.show(chart, "naive-bayes.feature")
    _show_rows(model, rows)
    with lesson.formula():
        _show_formula(feature, model)


def _counts_sentence(feature: Categorical, model: NaiveBayes) -> str:
    node, classes = feature.table.node, model.target.states
    places, states = (feature.counts == 0).nonzero()
    if not len(places):
        total, name = counted(float(feature.counts.sum()), "case"), text.plain(quoted(node.name))
        return f"Each probability is a share of its class, counted in the {total} that give {name}."
    value = f"{short(node.name, among=model.features)} = {short(node.states[states[0]], among=node.states)}"
    gap = text.plain(f"In the table, {value} never goes with {quoted(short(classes[places[0]], 24, classes))}")
    probability = feature.table.values[places[0], states[0]]
    if probability == 0:
        return (
            f"{gap}. Its probability there is **0**, which rules that class out whatever else is seen. Try smoothing."
        )
    return f"{gap}, but it is given the probability **{cell_text(probability)}**, so the class stays possible."


def _show_rows(model: NaiveBayes, rows: list[Row]) -> None:
    total = cases(model.class_cases.sum())
    prior: Row = [Cell("", lead="All cases (the prior)")]
    prior += [
        Cell(cell_text(p), lead=f"{cases(n)}/{total} =", value=p)
        for n, p in zip(model.class_cases, model.prior, strict=True)
    ]
    heads: Row = [short(model.target.name), *name_cells(model.target.states, 20)]
    show_table(heads[: _MOST_CLASSES + 1], [row[: _MOST_CLASSES + 1] for row in (prior, *rows)], name="What was learnt")
    if model.target.size > _MOST_CLASSES or len(rows) >= _MOST_STATES:
        st.caption(f"At most {_MOST_CLASSES} classes and {_MOST_STATES} values show here. The network has them all.")


def _count_rows(feature: Categorical, name: str) -> list[Row]:
    totals, imagined = feature.counts.sum(axis=1), feature.imagined.sum(axis=1)

    def cell(at: int, state: int) -> Cell:
        top, bottom = cases(feature.counts[at, state]), cases(totals[at])
        if imagined[at]:
            top, bottom = f"({top} + {cases(feature.imagined[at, state])})", f"({bottom} + {cases(imagined[at])})"
        probability = feature.table.values[at, state]
        lead = f"{top}/{bottom} =" if totals[at] + imagined[at] else "no cases, so"
        return Cell(cell_text(probability), probability == 0, lead, probability)

    node, shown = feature.table.node, range(min(len(totals), _MOST_CLASSES))
    return [
        [f"{name} = {value}", *(cell(at, state) for at in shown)]
        for state, value in enumerate(shortened(node.states[:_MOST_STATES]))
    ]


def _bell_rows(feature: Gaussian, name: str) -> list[Row]:
    return [
        [f"Cases that give {name}", *number_cells(feature.cases, cases)],
        ["Mean", *number_cells(feature.means, partial(figure, digits=5))],
        ["Standard deviation", *number_cells(feature.spreads, partial(figure, digits=5))],
    ]


def _bars(feature: Categorical) -> go.Figure:
    target, node = feature.table.variables
    note = f"The first {_MOST_DRAWN} of {node.size:,} values" if node.size > _MOST_DRAWN else ""
    chart = charts.figure(note, "Share of the class")
    is_roomy = min(target.size, _MOST_CLASSES) * node.size <= 16  # for a figure above each bar
    for at, name in enumerate(labels(target.states[:_MOST_CLASSES], 20)):
        shares = feature.table.values[at, :_MOST_DRAWN]
        chart.add_bar(
            y=shares,
            name=name,
            marker={"color": colour(at), "pattern_shape": "/" if at >= len(charts.SERIES) else ""},
            showlegend=True,
            hoverinfo="name+text",
            text=[cell_text(share, digits=3) for share in shares],
            textposition="outside" if is_roomy else "none",
            cliponaxis=False,
        )
    return chart.update_xaxes(ticks(labels(node.states[:_MOST_DRAWN], 20)))


def _bells(feature: Gaussian) -> go.Figure:
    chart = charts.figure(label(feature.name, 60), "Density")
    along, densities = feature.curves()
    chart.update_xaxes(charts.number_ticks(along))
    for at, name in enumerate(labels(feature.target.states[:_MOST_CLASSES], 20)):
        chart.add_scatter(
            x=along,
            y=densities[at],
            name=name,
            mode="lines",
            fill="tozeroy",
            showlegend=True,
            line={"color": colour(at), "width": 3, "dash": ("solid", "dash", "dot")[(at + at // 6) % 3]},
            fillcolor=charts.faint(colour(at)),
        )
    return chart


def _show_formula(feature: Categorical | Gaussian, model: NaiveBayes) -> None:
    given = latex_text(short(model.target.states[0], among=model.target.states))
    if isinstance(feature, Gaussian):
        mean, spread = latex_text(figure(feature.means[0], 5)), latex_text(figure(feature.spreads[0], 5))
        density = r"\frac{1}{S \sqrt{2\pi}} \exp\left(-\frac{1}{2}\left(\frac{x - (M)}{S}\right)^2\right)"
        equations(
            r"p(x \mid c) &= " + density.replace("(M)", r"\mu_c").replace("S", r"\sigma_c"),
            rf"p(x \mid {given}) &= " + density.replace("M", mean).replace("S", spread),
        )
        return
    real, imagined = feature.counts[0], feature.imagined[0]
    lines = [r"P(x \mid c) &= \frac{n_c + m\,p}{n + m}"]
    if real.sum() + imagined.sum():
        lines.append(
            rf"P({latex_text(shortened(feature.table.node.states)[0])} \mid {given}) &= "
            rf"\frac{{{real[0]:.12g} + {imagined[0]:.4g}}}{{{real.sum():.12g} + {imagined.sum():g}}}"
            rf" = {cell_text(feature.table.values[0, 0])}"
        )
    equations(*lines)
    st.caption(
        "Of the $n$ cases in class $c$ that are not blank, $n_c$ have the value $x$. Smoothing imagines $m$ more, of "
        "which a share $p$ have it. Add-one is the m-estimate with one imagined case for each value."
    )
