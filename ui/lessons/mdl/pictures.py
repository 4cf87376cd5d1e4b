"""One picture for any contest of descriptions: the bits, the posterior, and how that changes with more data."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from engine.core.numerals import percents
from engine.lessons.description_length import Contest
from engine.lessons.least_squares import Fit
from ui.frames import lesson
from ui.widgets import charts
from ui.widgets.charts import colour, ticks
from ui.widgets.text import in_chart, labels

_TOP, _BOTTOM = [0.47, 1], [0, 0.3]
_SLATE = "#66768f"
_MOST_DOTS = 1_500
_DASHES = ("solid", "dash", "dot")


def contest_chart(now: Contest, history: Sequence[Contest], unit: str, fit: Fit | None = None) -> go.Figure:
    """With `fit`, its points and curve take the lower right corner."""
    names = [f"<b>{name}</b>" if at in now.winners else name for at, name in enumerate(labels(now.names, 28))]
    tones = [colour(place) for place in range(len(names))]
    traces = [*_bars(now, tones), *_history(history, tones)]
    if fit:
        traces += _fitted(fit, tones[fit.degree])
    longest = float((now.totals[np.isfinite(now.totals)] - now.shared_bits).max()) or 1
    headings = _heading("Posterior", 0.75, 1), _heading("The posterior as the data grow", 0, 0.355)
    rows = {"domain": _TOP, "range": [len(names) - 0.5, -0.5]}
    chart = charts.figure(height=lesson.PLOT_HEIGHT + 15)
    chart.add_traces(traces)
    if fit:
        chart.update_layout(xaxis4=charts.number_ticks(fit.points.x), yaxis4=charts.number_ticks(fit.points.y))
    return chart.update_layout(
        barmode="stack",
        bargap=0.25,
        legend_traceorder="normal",
        xaxis={"domain": [0, 0.7], "range": [0, 1.17 * longest], "visible": False},
        yaxis={**rows, **ticks(names), "tickfont": {"size": 14}},
        xaxis2={"domain": [0.75, 1], "range": [0, 1.45], "visible": False, "anchor": "y2"},
        yaxis2={**rows, "visible": False, "anchor": "x2"},
        xaxis3={"domain": [0, 0.7 if fit else 1], "anchor": "y3", "title": {"text": unit}, **_log_axis(history)},
        yaxis3={"domain": _BOTTOM, "anchor": "x3", "range": [0, 1.05], "tickformat": ".0%", "dtick": 0.5},
        xaxis4={"domain": [0.77, 1], "anchor": "y4"},
        yaxis4={"domain": [0, 0.38], "anchor": "x4", "zeroline": False},
        shapes=[_now(now.case_count)] if now.case_count else [],
        annotations=[*headings, *_leads(history)],
    )


def _log_axis(history: Sequence[Contest]) -> dict[str, Any]:
    """Ticks at 1, 2, 5, 10… or, if those would crowd, at powers of ten. Plotly's own draws the 2s and 5s tiny."""
    counts = [step.case_count for step in history] or [1]
    is_short = max(counts) <= 2000 * min(counts)
    places = [factor * 10**power for power in range(16) for factor in ((1, 2, 5) if is_short else (1,))]
    return {"type": "log", "tickvals": places, "tickformat": ",d" if max(counts) < 1e7 else "~s", "tickfont_size": 13}


def _bars(now: Contest, tones: Sequence[str]) -> list[dict[str, Any]]:
    """The two parts of each description, and the posteriors."""
    shared, is_finite = now.shared_bits, np.isfinite(now.totals)
    totals = [
        f" {total:,.1f}" if finite else " impossible" for total, finite in zip(now.totals, is_finite, strict=True)
    ]
    bar = {"type": "bar", "orientation": "h", "hovertemplate": "%{x:,.2f}", "cliponaxis": False}
    written = {"textposition": "outside", "textfont": {"size": 14}, "constraintext": "none"}
    data_name = f"Bits for the data, beyond the first {shared:,.0f}" if shared else "Bits for the data"
    return [
        {**bar, "x": np.where(is_finite, now.model_bits, 0), "name": "Bits for the model", "marker": {"color": _SLATE}},
        {
            **bar,
            **written,
            "x": np.where(is_finite, now.data_bits - shared, 0),
            "name": data_name,
            "text": totals,
            "marker": {"color": charts.faint(charts.GREY, 0.4)},
        },
        {
            **bar,
            **written,
            "x": now.posteriors,
            "xaxis": "x2",
            "yaxis": "y2",
            "showlegend": False,
            "text": [in_chart(words) for words in percents(now.posteriors.tolist())],
            "marker": {"color": tones},
            "hovertemplate": None,
            "hoverinfo": "skip",
        },
    ]


def _heading(words: str, x: float, y: float) -> dict[str, Any]:
    place = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom", "x": x, "y": y}
    return {**place, "text": words, "showarrow": False}


def _now(count: float) -> dict[str, Any]:
    line = {"color": charts.GREY, "dash": "dot", "width": 2}
    return {"type": "line", "xref": "x3", "yref": "y3", "x0": count, "x1": count, "y0": 0, "y1": 1, "line": line}


def _history(history: Sequence[Contest], tones: Sequence[str]) -> list[dict[str, Any]]:
    counts, shares = [step.case_count for step in history], np.array([step.posteriors for step in history]).T
    return [
        {
            "type": "scatter",
            "x": counts,
            "y": row,
            "xaxis": "x3",
            "yaxis": "y3",
            "mode": "lines",
            "name": labels(history[0].names, 28)[place],
            "showlegend": False,
            "hovertemplate": "%{x:,.0f}: %{y:.3~p}",
            "line": {"color": tones[place], "width": 2.5, "dash": _DASHES[place // len(charts.SERIES)]},
        }
        for place, row in enumerate(shares)
    ]


def _leads(history: Sequence[Contest]) -> list[dict[str, Any]]:
    """Each model's name, over the middle of its longest stretch in the lead."""
    stretches: list[tuple[int, list[float]]] = []
    for step in history:
        if (leader := int(step.posteriors.argmax())) != (stretches[-1][0] if stretches else None):
            stretches.append((leader, []))
        stretches[-1][1].append(float(np.log10(step.case_count)))
    longest = dict(sorted(stretches, key=lambda stretch: len(stretch[1])))
    return [
        {
            "xref": "x3",
            "yref": "y3",
            "x": (logs[0] + logs[-1]) / 2,
            "y": 1,
            "yanchor": "bottom",
            "showarrow": False,
            "text": f"<b>{labels(history[0].names, 16)[leader]}</b>",
            "font": {"color": colour(leader), "size": 13},
        }
        for leader, logs in longest.items()
        if len(logs) > len(history) / 10
    ]


def _fitted(fit: Fit, tone: str) -> list[dict[str, Any]]:
    x, y = fit.curve.linspace(80)
    corner = {"type": "scatter", "xaxis": "x4", "yaxis": "y4", "showlegend": False, "hoverinfo": "skip"}
    stride = 1 + len(fit.points.x) // _MOST_DOTS
    dots = {"x": fit.points.x[::stride], "y": fit.points.y[::stride], "marker": {"color": charts.GREY, "size": 4}}
    return [
        {**corner, **dots, "mode": "markers"},
        {**corner, "x": x, "y": y, "mode": "lines", "line": {"color": tone, "width": 3}},
    ]
