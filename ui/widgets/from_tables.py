"""What the lessons that learn from the user's table share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine import Document
from engine.core.arrays import digest_of
from engine.editing.edit import apply
from engine.editing.learning_edits import AdoptFit
from engine.learning.parameters.fitting import Fit
from ui.state.current_tab import current_workspace, go_to_editor
from ui.widgets import charts

NO_TABLE = "Choose a table on the left: one row per case, with the column names in the first row."


def key_for(prefix: str, *about: object) -> str:
    """A key for a setting that only makes sense for these column names, so that each table keeps its own."""
    return f"{prefix}.{digest_of(about).hex()[:10]}"


def open_as_network(fit: Fit, title: str) -> None:
    document = apply(Document(fit.network), AdoptFit(fit)).document
    current_workspace().open(replace(document, title=title, description=" ".join(fit.notes), notes=fit.notes))
    go_to_editor()


def colour(place: int) -> str:
    return charts.SERIES[place % len(charts.SERIES)]


def ticks(labels: Sequence[str]) -> dict[str, Any]:
    """Axis settings that name the places 0, 1, 2…, so that Plotly never reads a name as a number or a date."""
    return {"tickmode": "array", "tickvals": list(range(len(labels))), "ticktext": list(labels), "showgrid": False}
