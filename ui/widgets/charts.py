"""The one chart style. Pass users' text through `ui.widgets.text.in_chart`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import plotly
import plotly.graph_objects as go
from plotly.io.json import to_json_plotly

from engine.core.arrays import Floats
from engine.formats.tables.writing import file_stem
from ui.state import current_tab
from ui.widgets.callbacks import with_value
from ui.widgets.components import component

# Each reads on a light and on a dark page. Never let colour be the only signal.
BLUE, ORANGE, TEAL, VIOLET, RED, GREY = "#3b76ee", "#d9730d", "#12948a", "#8b5cf6", "#dc4c4c", "#8a94a3"
SERIES = (BLUE, ORANGE, TEAL, VIOLET, RED, GREY)


def colour(place: int) -> str:
    return SERIES[place % len(SERIES)]


def ticks(labels: Sequence[str]) -> dict[str, Any]:
    """Axis settings that name the places 0, 1, 2…, so that Plotly never reads a name as a number or a date."""
    return {"tickmode": "array", "tickvals": list(range(len(labels))), "ticktext": list(labels), "showgrid": False}


def number_ticks(values: Floats) -> dict[str, Any]:
    """Axis settings for a user's numbers. Left alone, Plotly marks years as 2019, 2,019.5, 2020."""
    if not 1000 <= np.abs(values).max() < 10_000:
        return {}
    are_few_and_whole = np.ptp(values) <= 6 and (values == values.round()).all()
    return {"tickformat": ".12~g", "dtick": 1 if are_few_and_whole else None}


def faint(tone: str, opacity: float = 0.18) -> str:
    """One of the colours above, as a fill that the page shows through."""
    red, green, blue = bytes.fromhex(tone[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def figure(x_title: str = "", y_title: str = "", height: int = 420) -> go.Figure:
    axis = {"title_font_size": 14, "tickfont_size": 13, "zeroline": False, "automargin": True}
    return go.Figure(
        layout={
            "height": height,
            "colorway": SERIES,
            "font_size": 14,
            "margin": {"l": 8, "r": 8, "t": 30, "b": 8},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font_size": 14},
            "xaxis": {"title_text": x_title, **axis},
            "yaxis": {"title_text": y_title, **axis},
            "dragmode": False,
            "template": {},  # static/chart.js adds one that follows the theme
        }
    )


def _enlarged(chart: dict[str, Any], screen_height: int) -> dict[str, Any]:
    """A copy for a projector: larger text, and a lesson's main plot as high as the screen allows."""

    def scaled(part: Any, is_font: bool = False) -> Any:
        if isinstance(part, list) and part and isinstance(part[0], dict):
            return list(map(scaled, part))
        if not isinstance(part, dict):
            return part
        if is_font and isinstance(part.get("size"), int | float):
            return {**part, "size": max(20, part["size"] * 1.35) * max(1, screen_height / 720)}
        return {name: scaled(inner, name.endswith("font")) for name, inner in part.items()}

    parts: dict[str, Any] = scaled(chart)
    parts["layout"]["height"] = round(parts["layout"]["height"] * max(1, (0.77 * screen_height - 25) / 430))
    return parts


def show(chart: go.Figure, key: str, on_click: Callable[[int], None] | None = None, name: str = "") -> None:
    """`on_click` gets the clicked point's place in its trace, before the next run.

    It downloads as a picture called `name`, or else named after the page.
    """

    def clicked(events: Mapping[str, int | None]) -> None:
        if on_click and (place := events.get("clicked")) is not None:
            on_click(place)

    parts = chart.to_plotly_json()
    if screen_height := current_tab.presenting_height():
        parts = _enlarged(parts, screen_height)
    data = {
        "figure": to_json_plotly(parts),
        "version": plotly.__version__,
        "isClickable": bool(on_click),
        "name": file_stem(name, ""),
    }
    draw = component("chart", "chart.js")
    draw(key=key, data=data, height=parts["layout"]["height"], on_clicked_change=with_value(key, clicked))
