"""An editable grid of text cells, saved across page changes and reloads. Callers parse the numbers."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from ui.state import saved_settings

Rows = Sequence[Sequence[str]]

_ROW_HEIGHT, _HEAD_HEIGHT = 28, 37  # pixels


@dataclass(frozen=True)
class _Start:
    """What the browser's grid began with. It reports its edits against this, and forgets them if this changes."""

    columns: tuple[str, ...]
    rows: list[list[str]]
    height: int | None
    revision: str = field(default_factory=lambda: secrets.token_hex(4))

    def width(self, column: int) -> int | None:
        """In pixels, where long cells would push the next columns out of sight. Otherwise the cells decide."""
        if all(len(row[column]) <= 14 for row in self.rows):
            return None
        return 110 if len(self.columns) <= 3 else 280


def text_grid(
    key: str, columns: Sequence[str], default_rows: Rows, *, visible_rows: int | None = None, fixed: bool = False
) -> list[list[str]]:
    """Draw the grid. Returns its rows that are not empty, each with one trimmed cell per column.

    Users add and delete rows unless it is `fixed`. It grows with its rows, or scrolls within `visible_rows`.
    """
    import pandas as pd  # noqa: PLC0415 - half a second that the editor need not wait for

    height = None if visible_rows is None else _HEAD_HEIGHT + _ROW_HEIGHT * visible_rows
    start: _Start | None = st.session_state.get(f"{key}.start")
    is_on_screen = start is not None and f"{key}.{start.revision}" in st.session_state
    if start is None or not is_on_screen or (start.columns, start.height) != (tuple(columns), height):
        padded = [[*row, *[""] * len(columns)][: len(columns)] for row in grid_rows(key, default_rows)]
        start = st.session_state[f"{key}.start"] = _Start(tuple(columns), padded, height)
    names = [f"column {place}" for place in range(len(columns))]  # headings may repeat, or be reserved
    with st.container(key=f"grid-{key}"):
        edited = st.data_editor(
            pd.DataFrame(start.rows, columns=names, dtype="string"),
            key=f"{key}.{start.revision}",
            column_config={
                name: st.column_config.TextColumn(columns[place], width=start.width(place))
                for place, name in enumerate(names)
            },
            num_rows="fixed" if fixed else "dynamic",
            height=height or "auto",
            row_height=_ROW_HEIGHT,
            hide_index=True,
            placeholder="",
        )
    rows = [[cell.strip() for cell in row] for row in edited.fillna("").to_numpy().tolist()]
    if rows != start.rows or saved_settings.has(key):  # an untouched grid goes on following its default
        saved_settings.keep(key, rows if fixed else [row for row in rows if any(row)])
    return [row for row in rows if any(row)]


def grid_rows(key: str, default_rows: Rows) -> list[list[str]]:
    """The grid's rows when it was last drawn or set."""
    return saved_settings.recall(key, list[list[str]], [list(row) for row in default_rows])


def set_rows(key: str, rows: Rows) -> None:
    """Replace the grid's rows, from a callback or before it is drawn."""
    saved_settings.keep(key, rows)
    st.session_state.pop(f"{key}.start", None)
