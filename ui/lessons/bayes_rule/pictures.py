"""The pictures of Bayes' rule."""

import math
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from engine.core.arrays import Floats
from engine.lessons.bayes_rule import Problem, TwoBells, Update
from ui.frames import lesson
from ui.lessons.shared.bayes_working import amount
from ui.widgets import charts
from ui.widgets.charts import BLUE, GREY, ORANGE, faint
from ui.widgets.number_text import decimal, figure, fine_percent
from ui.widgets.text import labels

ABOVE_TABLE = 355  # pixels: leaves room for a table of two hypotheses
CROWD = (80, 125)  # rows and columns of people
ABOVE_GRID = 285
MOST_BARS = 10
_COLOURS = ORANGE, BLUE  # the hypothesis in question, and its opposite


def areas(problem: Problem, outcome: int, observed: str) -> go.Figure:
    """Width is prior and height is likelihood. Beside it, the observed part alone, scaled up to fill a bar."""
    update = problem.update([outcome])
    chart = charts.figure("Width: the prior", f"Height: the chance of {observed}", ABOVE_TABLE)
    edges, floor = (0, update.prior[0], 1), 0.0
    for place, (name, colour) in enumerate(zip(update.names, _COLOURS, strict=True)):
        left, right, share = edges[place], edges[place + 1], update.posterior[place]
        _box(chart, left, right, update.likelihood[place], 1, faint(colour, 0.12), f"{name}, otherwise")
        label = f"{name} and {observed}: area {decimal(update.scores[place])}"
        _box(chart, left, right, 0, update.likelihood[place], colour, label, showlegend=True)
        _box(chart, 0, 1, floor, floor + share, colour, f"{name}: {fine_percent(share)}", xaxis="x2")
        chart.add_annotation(
            x=1.1,
            y=min(max(floor + share / 2, 0.07), 0.93),
            xref="x2",
            xanchor="left",
            align="left",
            text=f"{name}<br><b>{fine_percent(share)}</b>",
            showarrow=False,
            font_size=16,
        )
        floor += share
    return chart.update_layout(
        xaxis={"domain": [0, 0.69], "range": [0, 1], "showgrid": False},
        xaxis2={
            "domain": [0.77, 1],
            "range": [0, 2.3],
            "tickvals": [],
            "zeroline": False,
            "title": {"text": "The solid parts, enlarged", "font_size": 14, "standoff": 34},
        },
        yaxis={"range": [0, 1], "showgrid": False},
        legend_traceorder="normal",
    )


def _box(
    chart: go.Figure, left: float, right: float, low: float, high: float, colour: str, name: str, **options: object
) -> None:
    chart.add_scatter(
        x=[left, right, right, left],
        y=[low, low, high, high],
        mode="none",
        fill="toself",
        fillcolor=colour,
        name=name,
        text=name,
        hoverinfo="text",
        **{"showlegend": False, **options},
    )


def people(count: int, expected: float) -> str:
    """A group that rounds to nobody is given as its average size, since 0 would call it impossible."""
    return f"{count:,}" if count else figure(expected, 2)


def crowd(problem: Problem, outcomes: Sequence[str], outcome: int) -> go.Figure:
    """A square per person. Those with `outcome` come first, and are solid."""
    counts, expected = problem.head_counts(math.prod(CROWD)), problem.expected_counts(math.prod(CROWD))
    groups = [(0, outcome), (1, outcome), (0, 1 - outcome), (1, 1 - outcome)]
    colours = [ORANGE, BLUE, faint(ORANGE, 0.4), faint(GREY, 0.3)]
    squares = np.repeat(np.arange(4, dtype=np.int8), [counts[group] for group in groups]).reshape(CROWD[::-1]).T
    chart = charts.figure(height=lesson.PLOT_HEIGHT + 30)
    chart.add_heatmap(
        z=squares,
        zmin=0,
        zmax=3,
        colorscale=[[place / 3, colour] for place, colour in enumerate(colours)],
        xgap=1,
        ygap=1,
        showscale=False,
        hoverinfo="skip",
    )
    for (row, column), colour in zip(groups, colours, strict=True):
        chart.add_scatter(
            x=[None],
            y=[None],
            mode="markers",
            marker={"symbol": "square", "size": 16, "color": colour},
            name=f"<b>{people(counts[row, column], expected[row, column])}</b><br>"
            f"{problem.names[row]}, {outcomes[column]}<br> ",
        )
    return chart.update_layout(
        xaxis={"visible": False, "constrain": "domain", "range": [-0.5, CROWD[1] - 0.5]},
        yaxis={"visible": False, "scaleanchor": "x", "constrain": "domain", "range": [CROWD[0] - 0.5, -0.5]},
        legend={"orientation": "v", "x": 1.01, "y": 0.5, "yanchor": "middle", "font_size": 16, "valign": "top"},
        margin_t=8,
    )


def test_after_test(beliefs: Floats, results: Sequence[str]) -> go.Figure:
    is_short = len(results) <= 10
    chart = charts.figure("" if is_short else "Tests taken", "The chance of being ill", lesson.PLOT_HEIGHT)
    chart.add_scatter(
        y=beliefs,
        text=[f"<b>{fine_percent(belief)}</b>" for belief in beliefs],
        textposition="top left",
        textfont_size=16,
        mode="lines+markers+text" if is_short else "lines",
        cliponaxis=False,
        line={"color": ORANGE, "width": 3},
        marker_size=12,
        hovertemplate="%{text}<extra></extra>",
    )
    chart.add_shape(
        type="line",
        xref="paper",
        x0=0,
        x1=1,
        y0=0.5,
        y1=0.5,
        line={"color": GREY, "dash": "dot"},
        label={"text": "Above this line, MAP says ill", "textposition": "start", "yanchor": "bottom"},
    )
    if is_short:
        ticks = ["Before any test", *(f"Test {number}<br>{result}" for number, result in enumerate(results, 1))]
        chart.update_xaxes(tickvals=list(range(len(ticks))), ticktext=ticks, range=[-0.4, len(results) + 0.4])
    return chart.update_yaxes(range=[-0.02, 1.04], tickformat=".0%")


def bells(model: TwoBells, length: float, boundaries: dict[str, list[float]]) -> go.Figure:
    """The likelihoods, with and without the prior, above the posterior that they give."""
    high = max(length * 1.05, *(mean + 3 * spread for mean, spread in zip(model.means, model.spreads, strict=True)))
    x, densities, posterior = model.curves(0, high)
    chart = charts.figure("Hair length (cm)", "Density", lesson.PLOT_HEIGHT + 10)
    for place, (name, colour) in enumerate(zip(model.names, (BLUE, ORANGE), strict=True)):
        chart.add_scatter(
            x=x, y=densities[:, place], name=f"{name}: likelihood", line={"color": colour, "dash": "dot", "width": 2}
        )
        chart.add_scatter(
            x=x,
            y=densities[:, place] * model.prior[place],
            name=f"× prior {decimal(model.prior[place])}",
            line={"color": colour, "width": 3},
            fill="tozeroy",
            fillcolor=faint(colour),
        )
    chart.add_scatter(
        x=x, y=posterior[:, 1], yaxis="y2", name="Posterior", showlegend=False, line={"color": ORANGE, "width": 3}
    )
    chart.add_scatter(
        x=[length],
        y=model.update(length).posterior[1:],
        yaxis="y2",
        name="This person",
        mode="markers",
        marker={"size": 14, "color": charts.TEAL, "symbol": "diamond"},
        cliponaxis=False,
    )
    for (rule, places), colour in zip(boundaries.items(), (charts.VIOLET, GREY), strict=True):
        for at in (at for at in places if at <= high):
            _add_boundary(chart, at, rule, colour)
    return chart.update_layout(
        xaxis={"anchor": "y2", "range": [0, high]},
        yaxis={"domain": [0.36, 0.93], "rangemode": "tozero"},
        yaxis2={
            "domain": [0, 0.28],
            "range": [-0.03, 1.03],
            "tickvals": [0, 0.5, 1],
            "tickformat": ".0%",
            "title": {"text": f"P({model.names[1]})", "font_size": 14},
            "tickfont_size": 13,
            "zeroline": False,
        },
        legend_traceorder="normal",
    )


def _add_boundary(chart: go.Figure, at: float, rule: str, colour: str) -> None:
    line = {"color": colour, "dash": "solid" if rule == "MAP" else "dash"}
    chart.add_shape(type="line", x0=at, x1=at, yref="paper", y0=0, y1=0.99, line=line)
    chart.add_annotation(
        x=at,
        y=0.93,
        yref="paper",
        yanchor="bottom",
        xanchor="left" if rule == "MAP" else "right",
        text=f"{rule} boundary",
        showarrow=False,
        font_size=15,
    )


def prior_to_posterior(update: Update, height: int = ABOVE_GRID) -> go.Figure:
    """Three panels of bars, for the most probable hypotheses in the order given."""
    shown = np.sort(np.argsort(-update.log_scores, kind="stable")[:MOST_BARS])
    rows, logs = list(range(len(shown))), update.log_likelihood
    chart = charts.figure(height=height)
    panels = [
        ("Prior", update.prior, map(decimal, update.prior[shown]), GREY, [], ""),
        ("×  Likelihood", np.exp(logs - logs.max()), map(amount, logs[shown]), ORANGE, update.ml_names, "ML"),
        ("→  Posterior", update.posterior, map(decimal, update.posterior[shown]), BLUE, update.map_names, "MAP"),
    ]
    for place, (title, values, figures, colour, winners, rule) in enumerate(panels):
        axis, numbers = str(place + 1) if place else "", list(figures)
        reach = 2.2 if max(map(len, numbers)) <= 7 else 4.5  # a long figure takes room from its bar
        chart.add_bar(
            x=values[shown] / values.max(),
            y=rows,
            orientation="h",
            xaxis=f"x{axis}",
            marker_color=colour,
            text=[
                f"{number}  <b>{rule}</b>" if update.names[at] in winners else number
                for at, number in zip(shown, numbers, strict=True)
            ],
            textposition="outside",
            textfont_size=15,
            cliponaxis=False,
            constraintext="none",
            hoverinfo="skip",
        )
        chart.layout[f"xaxis{axis}"] = {"domain": [place / 3, place / 3 + 0.31], "range": [0, reach], "visible": False}
        chart.add_annotation(
            x=place / 3,
            y=1,
            xref="paper",
            yref="paper",
            xanchor="left",
            yanchor="bottom",
            showarrow=False,
            text=f"<b>{title}</b>",
            font_size=17,
        )
    names = labels(update.names, 22)
    chart.update_yaxes(
        tickvals=rows, ticktext=[names[at] for at in shown], autorange="reversed", tickfont_size=16, showgrid=False
    )
    return chart.update_layout(showlegend=False, bargap=0.35, margin_t=44)
