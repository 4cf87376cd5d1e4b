"""Clusterings side by side, above the curves of their objectives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from engine.core.arrays import Floats
from engine.lessons.mixtures import Mixture
from engine.lessons.points import Points
from ui.frames import lesson
from ui.state import current_tab
from ui.widgets import charts
from ui.widgets.charts import colour
from ui.widgets.text import labels

MOST_DRAWN = 1_200  # points
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "triangle-down")
_RGB = np.array([list(bytes.fromhex(tint[1:])) for tint in charts.SERIES])
_TALLEST_BELL = 4  # times the tallest bar
_HALVES = ((0.0, 0.455), (0.545, 1.0))
_SMALL = {"tickfont": {"size": 12}, "zeroline": False, "automargin": True}

Trace = dict[str, Any]


@dataclass(frozen=True)
class Panel:
    heading: str
    mixture: Mixture
    memberships: Floats | None  # (k, points); None before the first E step
    has_shapes: bool = True  # k-means has only means


class Board:
    """A chart of two halves, each with a large plot above a low one, or one plot of full height."""

    def __init__(self, points: Points) -> None:
        self._points = points
        self._drawn = np.unique(np.linspace(0, len(points) - 1, min(len(points), MOST_DRAWN)).astype(int))
        self._traces: list[Trace] = []
        self._layout: dict[str, Any] = {"annotations": [], "showlegend": False}
        self._count = 0

    def axes(self, half: int | None, heights: tuple[float, float], x: Trace, y: Trace, heading: str = "") -> Trace:
        """Add a pair of axes, in one half or across both. Returns the keys that put a trace on them."""
        self._count += 1
        number = str(self._count) if self._count > 1 else ""
        widths = (0.0, 1.0) if half is None else _HALVES[half]
        self._layout[f"xaxis{number}"] = {**_SMALL, "domain": widths, "anchor": f"y{number}", **x}
        self._layout[f"yaxis{number}"] = {**_SMALL, "domain": heights, "anchor": f"x{number}", **y}
        self._layout["annotations"].append(
            {
                "x": widths[0],
                "y": heights[1],
                "xref": "paper",
                "yref": "paper",
                "xanchor": "left",
                "yanchor": "bottom",
                "text": heading,
                "showarrow": False,
                "font": {"size": 15 if heights[1] == 1 else 13},
            }
        )
        return {"xaxis": f"x{number}", "yaxis": f"y{number}"}

    def add(self, axes: Trace, **trace: Any) -> None:
        self._traces.append({"type": "scatter", "hoverinfo": "skip", **axes, **trace})

    def clusters(self, half: int, panel: Panel, bottom: float = 0.4) -> None:
        points, is_flat = self._points, len(self._points.names) == 1
        ranges = [
            [low - (high - low) / 14, high + (high - low) / 14]
            for low, high in zip(points.values.min(axis=0), points.values.max(axis=0), strict=True)
        ]
        titled = [
            {"range": span, "title": title(name), "showgrid": False, **charts.number_ticks(values)}
            for name, span, values in zip(labels(points.names, 34), ranges, points.values.T, strict=True)
        ]
        y_axis = {"visible": False, "range": [-0.24, 1.3]} if is_flat else titled[1]
        axes = self.axes(half, (bottom, 1), titled[0], y_axis, panel.heading)
        if is_flat:
            self._bells(axes, panel, ranges[0])
            heights = np.random.default_rng(0).uniform(-0.2, -0.05, len(points))
        else:
            heights = points.values[:, 1]
        self._dots(axes, panel.memberships, heights)
        if not is_flat and panel.has_shapes:
            for at, (x, y) in enumerate(panel.mixture.ellipses()):
                self.add(axes, x=x, y=y, mode="lines", line={"color": colour(at), "width": 2})
        k, disc = len(panel.mixture.means), max(21, current_tab.presenting_height() // 23)
        self.add(
            axes,
            x=panel.mixture.means[:, 0],
            y=[1.18] * k if is_flat else panel.mixture.means[:, 1],
            mode="markers+text",
            text=[str(at + 1) for at in range(k)],
            textfont={"color": "white", "size": 13},
            marker={"size": disc, "color": [colour(at) for at in range(k)], "line": {"color": "white", "width": 2}},
        )

    def _dots(self, axes: Trace, memberships: Floats | None, heights: Floats) -> None:
        """A dot's colour blends those of its clusters, and its shape is that of the likeliest."""
        x, y, weights = self._points.values[self._drawn, 0], heights[self._drawn], self._points.weights[self._drawn]
        sizes = np.minimum(6.5 * (weights / weights.min()) ** 0.3, 16) * (1.7 if len(x) < 40 else 1)
        if memberships is None:
            self.add(axes, x=x, y=y, mode="markers", marker={"color": charts.GREY, "size": sizes, "opacity": 0.75})
            return
        shares = memberships[:, self._drawn]
        blends = np.array([f"#{bytes(row).hex()}" for row in (shares.T @ _RGB[: len(shares)]).round().astype(np.uint8)])
        for at in range(len(shares)):
            own = shares.argmax(axis=0) == at
            marker = {
                "color": blends[own].tolist(),
                "symbol": _SYMBOLS[at],
                "size": sizes[own],
                "opacity": 0.8,
                "line": {"width": 0},
            }
            self.add(
                axes,
                x=x[own],
                y=y[own],
                mode="markers",
                marker=marker,
                customdata=shares[at, own],
                hoverinfo=None,
                hovertemplate=f"%{{x}}: cluster {at + 1}, %{{customdata:.3f}}<extra></extra>",
            )

    def _bells(self, axes: Trace, panel: Panel, span: Sequence[float]) -> None:
        """The histogram and the curves share a scale on which the tallest is 1, but for a spike, which runs off."""
        points, mixture = self._points, panel.mixture
        edges, bars = points.histogram()
        along = np.unique(
            np.concatenate(
                [np.linspace(span[0], span[1], 150), (mixture.means + mixture.spreads * np.linspace(-3, 3, 25)).ravel()]
            )
        )
        curves = mixture.densities(along) if panel.has_shapes else np.zeros((0, len(along)))
        top = np.clip(curves.sum(axis=0).max(), bars.max(), _TALLEST_BELL * bars.max())
        fill = {"color": charts.faint(charts.GREY, 0.28)}
        self.add(axes, type="bar", x=edges[:-1], y=bars / top, width=edges[1] - edges[0], offset=0, marker=fill)
        for at, curve in enumerate(curves):
            line, tint = {"color": colour(at), "width": 2.5}, charts.faint(colour(at))
            self.add(axes, x=along, y=curve / top, mode="lines", line=line, fill="tozeroy", fillcolor=tint)
        if len(curves) > 1:
            self.add(
                axes, x=along, y=curves.sum(axis=0) / top, mode="lines", line={"color": charts.GREY, "dash": "dot"}
            )
        for at, (mean,) in enumerate(mixture.means):
            self.add(axes, x=[mean, mean], y=[0, 1.18], mode="lines", line={"color": colour(at), "width": 1})

    def curve(self, half: int, heading: str, iterations: Sequence[float], whole: Sequence[float], shown: int) -> None:
        """The first `shown` values of an objective, on axes that will hold all of them."""
        margin, length = (max(whole) - min(whole)) / 8 or abs(whole[0]) / 8 or 1, iterations[-1] + 1
        x_axis = {
            "title": title("Iteration"),
            "range": [-0.02 * length, length - 0.5],
            "dtick": 1 if length < 9 else None,
        }
        y_axis = {"range": [min(whole) - margin, max(whole) + margin], "nticks": 4, "tickformat": ",~r"}
        axes = self.axes(half, (0, 0.17), x_axis, y_axis, heading)
        self.add(
            axes,
            x=list(iterations[:shown]),
            y=list(whole[:shown]),
            mode="lines+markers",
            line={"color": charts.VIOLET},
            marker={"size": 5},
            hoverinfo="x+y",
        )

    def figure(self) -> go.Figure:
        base = charts.figure(height=lesson.PLOT_HEIGHT + 30).layout.to_plotly_json()
        # Checking every point's colour would take longer than the clustering.
        return go.Figure({"data": self._traces, "layout": {**base, **self._layout}}, _validate=False)


def title(words: str) -> Trace:
    return {"text": words, "font": {"size": 13}, "standoff": 10}
