"""An editable grid of text cells, saved across page changes and reloads. Callers parse the numbers.

The browser's side is static/text_grid. `st.data_editor` opens a cell's editor some frames after the first key, and
drops the keys in between.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from ui.state import saved_settings
from ui.widgets.callbacks import with_value
from ui.widgets.components import component

Rows = Sequence[Sequence[str]]


def text_grid(key: str, columns: Sequence[str], default_rows: Rows, *, fixed: bool = False) -> list[list[str]]:
    """Draw the grid. Returns its rows that are not empty, each with one trimmed cell per column.

    Users add and remove rows unless it is `fixed`, and then its first column is read-only.
    """
    widget, heard = f"grid-{key}", f"grid-{key}.heard"  # not under `key`, so that they outlast a reset

    def take(state: Mapping[str, Any]) -> None:
        if (edit := state.get("edit")) and edit["token"] != st.session_state.get(heard):
            if edit["columns"] == list(columns):  # or else its cells would land under other headings
                set_rows(key, edit["rows"])
            st.session_state[heard] = edit["token"]

    rows = [
        [cell.strip() for cell in [*row, *[""] * len(columns)][: len(columns)]] for row in grid_rows(key, default_rows)
    ]
    rows = [row for row in rows if any(row)]
    data = {"key": key, "columns": columns, "rows": rows, "isFixed": fixed, "heard": st.session_state.get(heard, "")}
    draw = component("text_grid", "text_grid/text_grid.js", "text_grid/text_grid.css")
    saved_settings.take_first(key, with_value(widget, take))
    draw(key=widget, data=data, on_edit_change=with_value(widget, take))
    return rows


def grid_rows(key: str, default_rows: Rows) -> list[list[str]]:
    """The grid's rows when they were last edited or set."""
    return saved_settings.recall(key, list[list[str]], [list(row) for row in default_rows])


def set_rows(key: str, rows: Rows) -> None:
    """Replace the grid's rows, from a callback or before it is drawn."""
    saved_settings.keep(key, rows)
