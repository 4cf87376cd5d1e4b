"""The pictures of a fitted curve."""

import numpy as np
import plotly.graph_objects as go

from engine.core.arrays import Floats
from engine.lessons.least_squares import Fit, Scatter, Sweep
from ui.frames import lesson
from ui.widgets import charts
from ui.widgets.charts import BLUE, GREY, ORANGE, RED, TEAL, VIOLET, faint
from ui.widgets.text import labels

MOST_DRAWN = 1_000
_BELLS = 5


def fit_with_noise(fit: Fit, noise: float, titles: tuple[str, str]) -> go.Figure:
    """Sideways bells show where the fit expects each y to fall."""
    chart = _frame(fit, titles, 3 * noise)
    x = _across(fit.points)
    offsets = np.linspace(-3, 3, 41)
    width = 0.07 * np.ptp(x) * np.exp(-(offsets**2) / 2)
    feet = np.linspace(x[0], x[-1], 2 * _BELLS + 1)[1::2, None]
    chart.add_scatter(
        x=_broken(feet + width),
        y=_broken(fit.curve(feet) + noise * offsets),
        name="Gaussian noise",
        mode="lines",
        fill="toself",
        fillcolor=faint(TEAL),
        line={"color": TEAL, "width": 1},
        hoverinfo="skip",
    )
    _add_residuals(chart, fit)
    _add_curve(chart, fit, "Least-squares fit", BLUE)
    return _add_points(chart, fit.points)


def two_views(best: Fit, rival: Fit, path: Sweep, power: int, steps: float, titles: tuple[str, str]) -> go.Figure:
    """The rival's residuals, beside its place on the curves of error and of relative likelihood."""
    chart = _frame(rival, titles)
    _add_residuals(chart, rival)
    _add_curve(chart, best, "Best fit", BLUE)
    _add_curve(chart, rival, "Your fit", ORANGE, "dash")
    _add_points(chart, best.points)
    panels = [
        ("y2", path.squared_errors, [best.squared_error, rival.squared_error], RED),
        ("y3", path.relative_likelihoods, [1, np.exp(path.log_ratio(steps))], VIOLET),
    ]
    for axis, values, marks, colour in panels:
        place = {
            "xaxis": "x2",
            "yaxis": axis,
            "showlegend": False,
            "hovertemplate": "%{x:.4g}: %{y:.4g}<extra></extra>",
        }
        chart.add_scatter(x=path.weights, y=values, line={"color": colour, "width": 3}, **place)
        chart.add_scatter(
            x=[best.weights[power], rival.weights[power]],
            y=marks,
            mode="markers",
            marker={"color": [BLUE, ORANGE], "symbol": ["circle", "diamond"], "size": 13, "opacity": 1},
            **place,
        )
    at = best.weights[power]
    chart.add_shape(type="line", xref="x2", x0=at, x1=at, yref="paper", y0=0, y1=1, line={"color": BLUE, "dash": "dot"})

    def axis_of(title: str, domain: list[float], anchor: str) -> dict[str, object]:
        heading = {"text": title, "font_size": 14}
        return {"title": heading, "domain": domain, "anchor": anchor, "tickfont_size": 13, "zeroline": False}

    return chart.update_layout(
        xaxis_domain=[0, 0.5],
        xaxis2=axis_of(weight_name(power).capitalize(), [0.62, 1], "y3"),
        yaxis2=axis_of("Squared error", [0.54, 1], "x2"),
        yaxis3=axis_of("Likelihood ÷ its peak", [0, 0.46], "x2"),
    )


def ml_and_map(likeliest: Fit, most_probable: Fit, titles: tuple[str, str]) -> go.Figure:
    chart = _frame(most_probable, titles, 0.3 * np.ptp(likeliest.points.y))
    _add_residuals(chart, most_probable)
    _add_curve(chart, likeliest, "ML: least squares", ORANGE, "dash")
    _add_curve(chart, most_probable, "MAP: with the prior", BLUE)
    return _add_points(chart, likeliest.points)


def weight_name(power: int) -> str:
    return {0: "intercept", 1: "slope"}.get(power, f"weight of x to the power {power}")


def _frame(fit: Fit, titles: tuple[str, str], room: float = 0) -> go.Figure:
    """The axes hold still around the points however far a curve swings, unless that would hide this fit's residuals."""
    across, up = labels(titles, 48)
    y, fitted = fit.points.y, fit.curve(fit.points.x)
    margin = max(room, 0.15 * np.ptp(y)) or 1
    low, high = min(y.min() - margin, fitted.min()), max(y.max() + margin, fitted.max())
    spare = 0.04 * (high - low - np.ptp(y) - 2 * margin)
    chart = charts.figure(across, up, lesson.PLOT_HEIGHT)
    chart.update_layout(xaxis=charts.number_ticks(fit.points.x), yaxis=charts.number_ticks(y))
    return chart.update_layout(yaxis_range=[low - spare, high + spare], legend_traceorder="reversed")


def _across(points: Scatter) -> Floats:
    margin = 0.03 * np.ptp(points.x) or 1
    return np.linspace(points.x.min() - margin, points.x.max() + margin, 301)


def _drawn(points: Scatter) -> slice:
    return slice(None, None, -(-len(points.x) // MOST_DRAWN))


def _broken(lines: Floats) -> Floats:
    """A line per row, as one trace with gaps."""
    return np.column_stack([lines, np.full(len(lines), np.nan)]).ravel()


def _add_curve(chart: go.Figure, fit: Fit, name: str, colour: str, dash: str = "solid") -> None:
    x = _across(fit.points)
    chart.add_scatter(x=x, y=fit.curve(x), name=name, mode="lines", line={"color": colour, "width": 3, "dash": dash})


def _add_residuals(chart: go.Figure, fit: Fit) -> None:
    x, y = fit.points.x[_drawn(fit.points)], fit.points.y[_drawn(fit.points)]
    chart.add_scatter(
        x=_broken(np.column_stack([x, x])),
        y=_broken(np.column_stack([y, fit.curve(x)])),
        name="Residuals",
        mode="lines",
        line={"color": RED, "width": 2 if len(x) <= 60 else 0.5},
        hoverinfo="skip",
    )


def _add_points(chart: go.Figure, points: Scatter) -> go.Figure:
    x, y = points.x[_drawn(points)], points.y[_drawn(points)]
    name = "Points" if len(x) == len(points.x) else f"{len(x):,} of the {len(points.x):,} points"
    return chart.add_scatter(
        x=x, y=y, name=name, mode="markers", marker={"color": GREY, "size": 11 if len(x) <= 60 else 5}
    )
