"""Beta curves, wherever the product shows how sure it is of one probability."""

from collections.abc import Sequence

import plotly.graph_objects as go

from engine.core.beta import Beta
from engine.core.numerals import cell_text
from ui.widgets import charts
from ui.widgets.text import in_chart

_BULK = 0.999  # the share of a curve's area that counts as all of it


def beta_chart(belief: Beta, x_title: str = "The probability", height: int = 260, mass: float = 0.95) -> go.Figure:
    """One curve, with its credible interval, MAP and expected value. Titles and names here are plain text."""
    chart = empty_chart(x_title, height)
    add_curve(chart, belief, "")
    add_summary(chart, belief, mass)
    return chart


def empty_chart(x_title: str, height: int) -> go.Figure:
    chart = charts.figure(in_chart(x_title), "Density", height)
    chart.update_layout(
        yaxis_exponentformat="power", xaxis_range=[-0.01, 1.01], yaxis_rangemode="tozero", legend_traceorder="normal"
    )
    return chart


def is_narrow(belief: Beta) -> bool:
    """Whether its curve is little more than a line when p runs from 0 to 1."""
    low, high = belief.interval(_BULK)
    return high - low < 0.04 and min(belief.a, belief.b) >= 0.5


def zoom(chart: go.Figure, beliefs: Sequence[Beta]) -> None:
    """Show only the values of p that these curves cover, unless they lie far apart."""
    ends = [end for belief in beliefs for end in belief.interval(_BULK)]
    low, high = min(ends), max(ends)
    if 0 < (width := high - low) < 0.3:
        chart.update_xaxes(
            range=[max(low - width / 2, -width / 50), min(high + width / 2, 1 + width / 50)],
            title_text=f"{chart.layout.xaxis.title.text} (zoomed in)",
            exponentformat="none",
            nticks=7,
        )


def add_curve(
    chart: go.Figure, belief: Beta, name: str, colour: str = charts.BLUE, dash: str = "solid", width: float = 3
) -> None:
    x, y = belief.curve()
    chart.add_scatter(
        x=x,
        y=y,
        name=in_chart(name),
        showlegend=bool(name),
        mode="lines",
        line={"color": colour, "dash": dash, "width": width},
        hovertemplate="%{x:.6~g}: %{y:.3g}",
    )


def add_summary(chart: go.Figure, belief: Beta, mass: float = 0.95) -> None:
    """Shade the credible interval, and mark the MAP and the expected value."""
    low, high = belief.interval(mass)
    x, y = belief.curve(low, high)
    chart.add_scatter(
        x=x,
        y=y,
        name=f"{100 * mass:g}% interval",
        mode="none",
        fill="tozeroy",
        fillcolor=charts.faint(charts.BLUE),
        hoverinfo="skip",
    )
    peak = float(belief.curve()[1].max())
    marks = [("MAP", belief.mode, charts.VIOLET, "diamond"), ("Expected", belief.mean, charts.TEAL, "circle")]
    for name, value, colour, symbol in marks:
        if value is not None:
            chart.add_scatter(
                x=[value, value],
                y=[min(float(belief.density(value)), peak), 0],
                name=f"{name} {cell_text(value, digits=3)}",
                mode="lines+markers",
                hoverinfo="name",
                cliponaxis=False,
                line={"color": colour, "width": 2},
                marker={"symbol": symbol, "size": [12, 0], "opacity": 1},
            )
