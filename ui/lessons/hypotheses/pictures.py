"""The pictures of concept learning and of the three classifiers."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

import numpy as np
import plotly.graph_objects as go

from engine.core.arrays import Floats, Ints
from engine.core.numerals import percent
from engine.lessons.bayes_rule import Update
from engine.lessons.class_scores import leaders
from engine.lessons.classifiers import CLASSIFIERS, Vote
from ui.frames import lesson
from ui.widgets import charts, text
from ui.widgets.charts import BLUE, GREY, ORANGE, TEAL, VIOLET, faint
from ui.widgets.shortening import shortened
from ui.widgets.text import in_chart

_MOST_COLUMNS, _MOST_ROWS = 45, 16
_LINES = 14  # of text that fit the height of the plot
_SLATE = "#64748b"  # a grey that carries white text
_COLOURS = VIOLET, BLUE, ORANGE  # as in CLASSIFIERS


def room_for(names: Sequence[str]) -> int:
    """How many hypotheses are drawn. Short names fit side by side; long ones need a row each."""
    return _MOST_COLUMNS if max(map(len, names)) <= 6 else _MOST_ROWS


def narrowing(steps: Sequence[Update], labels: Mapping[int, str]) -> go.Figure:
    """Bars for the last posterior, beside a strip for each step that led to it.

    `labels` has one entry per step: the number of examples seen, and the last of them.
    """
    now, trail = steps[-1], np.array([step.posterior for step in steps])
    upright = room_for(now.names) == _MOST_COLUMNS
    along, across = ("x", "y") if upright else ("y", "x")
    shown = np.sort(np.lexsort(-trail)[: room_for(now.names)])
    places, names = list(range(len(shown))), text.labels([now.names[at] for at in shown], 48)
    chart = charts.figure(height=lesson.PLOT_HEIGHT)
    _add_strips(chart, trail, shown, upright)
    is_map, on_bars = leaders(now.log_scores)[shown], {f"{across}axis": f"{across}2"}
    for name, members, colour in (("MAP", is_map, BLUE), ("Less probable", ~is_map, faint(BLUE, 0.35))):
        chosen = np.flatnonzero(members & (trail[-1, shown] > 0))
        chart.add_bar(
            **{along: chosen, across: trail[-1, shown[chosen]]},
            **on_bars,
            orientation="v" if upright else "h",
            name=name,
            marker_color=colour,
            width=0.85,
            hoverinfo="text",
            hovertext=[f"{names[at]}: {percent(trail[-1, shown[at]])}" for at in chosen],
        )
    chart.add_scatter(
        **{along: places, across: now.prior[shown]},
        **on_bars,
        name="Prior",
        mode="markers",
        hoverinfo="skip",
        marker={"symbol": "line-ew" if upright else "line-ns", "size": 12, "line": {"color": ORANGE, "width": 3}},
    )
    _set_axes(chart, names, labels, upright)
    return chart.update_layout(barmode="overlay")


def _add_strips(chart: go.Figure, trail: Floats, shown: Ints, upright: bool) -> None:
    """`trail` is (steps, hypotheses). Each strip is darkest at its own MAP."""
    chart.add_heatmap(
        z=np.where(trail > 0, trail / trail.max(axis=1, keepdims=True), np.nan)[:, shown],
        transpose=not upright,
        zmin=0,
        zmax=1,
        colorscale=[[0, faint(BLUE, 0.08)], [1, faint(BLUE, 0.7)]],
        xgap=3,
        ygap=3,
        showscale=False,
        hoverinfo="skip",
    )


def _set_axes(chart: go.Figure, names: Sequence[str], labels: Mapping[int, str], upright: bool) -> None:
    along, across = ("x", "y") if upright else ("y", "x")
    strips = 0.075 * len(labels)
    chart.layout[f"{along}axis"].update(
        tickvals=list(range(len(names))),
        ticktext=names,
        showgrid=False,
        anchor="y2" if upright else "x",
        range=[-0.6, len(names) - 0.4] if upright else [len(names) - 0.4, -0.6],
    )
    chart.layout[f"{across}axis"].update(
        domain=[1 - strips, 1] if upright else [0, strips],
        autorange="reversed" if upright else True,
        tickvals=list(range(len(labels))),
        showgrid=False,
        ticktext=[in_chart(label) if upright else f"{seen:,}" for seen, label in labels.items()],
        title_text="" if upright else "Examples seen",
    )
    chart.layout[f"{across}axis2"] = {
        "domain": [0, 0.96 - strips] if upright else [strips + 0.03, 1],
        "anchor": along,
        "rangemode": "tozero",
        "title": {"text": "Posterior", "font_size": 14},
        "tickformat": ".3~%",
        "tickfont_size": 13,
        "zeroline": False,
    }


def voting(vote: Vote, simulated: Floats, runs: int) -> go.Figure:
    """The hypotheses stacked on the class that each votes for, beside the three classifiers' errors."""
    chart = charts.figure("The hypotheses vote", "Posterior", lesson.PLOT_HEIGHT)
    top = min(1.05, 1.2 * max(*vote.shares, *vote.errors))
    room = 28 // len(vote.classes)  # letters across a bar
    chart.add_bar(
        x=vote.says,
        y=vote.posterior,
        showlegend=False,
        textposition="inside",
        insidetextanchor="middle",
        textangle=0,
        constraintext="none",
        text=_block_texts(vote, room, top),
        marker={
            "color": [VIOLET if is_map else _SLATE for is_map in vote.is_map],
            "line": {"color": "white", "width": 1},
        },
        hovertext=[
            f"{in_chart(name)}: {percent(share)}" for name, share in zip(vote.names, vote.posterior, strict=True)
        ],
        hoverinfo="text",
        textfont={"size": 15, "color": "white"},
    )
    _add_errors(chart, vote.errors, simulated, runs)
    classes = [
        f"{name}{'<br>' if len(vote.classes) <= 4 else ' '}<b>{percent(share)}</b>"
        for name, share in zip(
            text.labels(vote.classes, room + 2 if len(vote.classes) <= 4 else 16), vote.shares, strict=True
        )
    ]
    errors = [f"{name}<br><b>{percent(error)}</b>" for name, error in zip(CLASSIFIERS, vote.errors, strict=True)]
    scale = {"range": [0, top], "tickformat": ".0%", "tickfont_size": 13}
    return chart.update_layout(
        xaxis={"domain": [0, 0.42], "tickvals": list(range(len(classes))), "ticktext": classes, "tickfont_size": 15},
        xaxis2={
            "domain": [0.55, 1],
            "tickvals": [0, 1, 2],
            "ticktext": errors,
            "tickfont_size": 15,
            "anchor": "y2",
            "title": {"text": "The classifiers", "font_size": 14},
        },
        yaxis=scale,
        yaxis2={**scale, "anchor": "x2", "title": {"text": "Chance of a wrong answer", "font_size": 14}},
        barmode="stack",
        legend_x=0.55,
    )


def _block_texts(vote: Vote, room: int, top: float) -> list[str]:
    """Whatever fits each hypothesis's block at full size. A block too small has its text on hover only."""
    texts = []
    for name, share, is_map in zip(shortened(vote.names, 2 * room), vote.posterior, vote.is_map, strict=True):
        figures, fitting = [percent(share), *(["(MAP)"] if is_map else [])], int(share / top * _LINES)
        lines = [*wrap(name.replace("…", "… "), max(room, 1)), *figures]
        lines = lines if len(lines) <= fitting else figures[:fitting]
        texts.append("<br>".join(map(in_chart, lines)) if room >= 5 else "")
    return texts


def _add_errors(chart: go.Figure, errors: Floats, simulated: Floats, runs: int) -> None:
    chart.add_bar(
        x=[0, 1, 2], y=errors, xaxis="x2", yaxis="y2", marker_color=_COLOURS, showlegend=False, hoverinfo="skip"
    )
    chart.add_scatter(
        x=[0, 1, 2],
        y=simulated,
        xaxis="x2",
        yaxis="y2",
        mode="markers+text",
        name=f"Simulated, in {runs:,} runs",
        text=list(map(percent, simulated)),
        textposition="top center",
        cliponaxis=False,
        hoverinfo="skip",
        marker={"color": TEAL, "symbol": "diamond", "size": 12, "line": {"color": "white", "width": 1}},
    )


def error_curves(errors: Floats) -> go.Figure:
    chart = charts.figure("Examples seen", "Share of cases answered wrongly", lesson.PLOT_HEIGHT)
    for name, curve, colour, symbol in zip(
        CLASSIFIERS, errors.T, _COLOURS, ("diamond", "circle", "square"), strict=True
    ):
        chart.add_scatter(
            y=curve,
            name=name,
            mode="lines+markers",
            line={"color": colour, "width": 3},
            marker={"symbol": symbol, "size": 8},
        )
    chart.add_scatter(
        y=2 * errors[:, 1], name="Twice the optimal error", mode="lines", line={"color": GREY, "dash": "dash"}
    )
    return chart.update_layout(yaxis={"tickformat": ".0%", "hoverformat": ".1%", "rangemode": "tozero"}, hovermode="x")
