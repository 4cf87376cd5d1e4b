"""An editable grid of text cells, saved across page changes and reloads. Callers parse the numbers."""

import secrets
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from ui.state import saved_settings

Rows = Sequence[Sequence[str]]

# In pixels.
_ROW_HEIGHT = 28
_WRAPPING_HEIGHT, _LINE_HEIGHT = 65, 17  # Streamlit wraps text only in rows above 4 rem
_LETTER, _PADDING, _HEAD_ICON = 7, 17, 24
_AMONG_CONTROLS, _ON_STAGE = 280, 820  # for all columns, at 1280×720. A grid of more than three is on the stage
_LEAST_WIDTH = 90

_LONG = 14  # letters in a cell
_MOST_LINES = 5


@dataclass(frozen=True)
class Fit:
    widths: tuple[int | None, ...]  # None lets the cells decide
    row_height: int = _ROW_HEIGHT


def fit(columns: Sequence[str], rows: Rows) -> Fit:
    """Columns of long texts share the room that the others leave, and wrap if their visible starts are alike."""
    texts = [{row[place] for row in rows} for place in range(len(columns))]
    lengths = [max(map(len, cells), default=0) for cells in texts]
    long = [place for place, length in enumerate(lengths) if length > _LONG]
    if not long:
        return Fit((None,) * len(columns))
    room = _AMONG_CONTROLS if len(columns) <= 3 else _ON_STAGE
    widths = [
        max(_PADDING + _LETTER * length, min(_PADDING + _HEAD_ICON + _LETTER * len(heading), room // 3))
        for heading, length in zip(columns, lengths, strict=True)
    ]
    taken = sum(width for place, width in enumerate(widths) if place not in long)
    share = max((room - taken) // len(long), _LEAST_WIDTH, room // 4)
    letters, height = (share - _PADDING) // _LETTER, _ROW_HEIGHT
    for place in long:
        widths[place] = min(widths[place], share)
        if len({cell[:letters] for cell in texts[place]}) < len(texts[place]):
            lines = min(max(len(textwrap.wrap(cell, letters)) for cell in texts[place]), _MOST_LINES)
            height = max(height, _WRAPPING_HEIGHT, _LINE_HEIGHT * (lines + 1) + 6)  # a line spare, for wide letters
    return Fit(tuple(widths), height)


@dataclass(frozen=True)
class _Start:
    """What the browser's grid began with. It reports its edits against this, and forgets them if this changes."""

    columns: tuple[str, ...]
    rows: list[list[str]]
    fit: Fit
    revision: str = field(default_factory=lambda: secrets.token_hex(4))


def text_grid(key: str, columns: Sequence[str], default_rows: Rows, *, fixed: bool = False) -> list[list[str]]:
    """Draw the grid. Returns its rows that are not empty, each with one trimmed cell per column.

    Users add and delete rows unless it is `fixed`. It grows with its rows, to about a dozen, and then scrolls.
    """
    import pandas as pd  # noqa: PLC0415 - half a second that the editor need not wait for

    start: _Start | None = st.session_state.get(f"{key}.start")
    is_on_screen = start is not None and f"{key}.{start.revision}" in st.session_state
    if start is None or not is_on_screen or start.columns != tuple(columns):
        padded = [[*row, *[""] * len(columns)][: len(columns)] for row in grid_rows(key, default_rows)]
        start = st.session_state[f"{key}.start"] = _Start(tuple(columns), padded, fit(columns, padded))
    names = [f"column {place}" for place in range(len(columns))]  # headings may repeat, or be reserved
    with st.container(key=f"grid-{key}"):
        edited = st.data_editor(
            pd.DataFrame(start.rows, columns=names, dtype="string"),
            key=f"{key}.{start.revision}",
            column_config={
                name: st.column_config.TextColumn(columns[place], width=start.fit.widths[place])
                for place, name in enumerate(names)
            },
            num_rows="fixed" if fixed else "dynamic",
            row_height=start.fit.row_height,
            hide_index=True,
            placeholder="",
        )
    rows = [[cell.strip() for cell in row] for row in edited.fillna("").to_numpy().tolist()]
    if rows != start.rows or saved_settings.has(key):  # an untouched grid goes on following its default
        saved_settings.keep(key, rows if fixed else [row for row in rows if any(row)])
    if fit(columns, rows).row_height > start.fit.row_height:
        # Only on request: a new fit builds the grid anew, which would drop what is being typed.
        st.button(
            "Make room for the long names",
            f"{key}.refit",
            icon=":material/wrap_text:",
            type="tertiary",
            on_click=_start_again,
            args=(key,),
        )
    return [row for row in rows if any(row)]


def grid_rows(key: str, default_rows: Rows) -> list[list[str]]:
    """The grid's rows when it was last drawn or set."""
    return saved_settings.recall(key, list[list[str]], [list(row) for row in default_rows])


def set_rows(key: str, rows: Rows) -> None:
    """Replace the grid's rows, from a callback or before it is drawn."""
    saved_settings.keep(key, rows)
    _start_again(key)


def _start_again(key: str) -> None:
    st.session_state.pop(f"{key}.start", None)
