"""A read-only table in which every cell is text."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from html import escape

import streamlit as st


@dataclass(frozen=True)
class Cell:
    text: str
    is_strong: bool = False
    lead: str = ""  # quieter text in front of it


def show_table(
    heads: Sequence[str], rows: Iterable[Sequence[str | Cell]], label_columns: int = 1, marked: Container[int] = ()
) -> None:
    """Columns after the first `label_columns` hold numbers. Rows at the places in `marked` are tinted."""

    def line(tag: str, cells: Sequence[str | Cell]) -> str:
        return "".join(
            f"<{tag}{' class=number' if place >= label_columns else ''}>{_markup(cell)}</{tag}>"
            for place, cell in enumerate(cells)
        )

    body = "".join(
        f"<tr{' class=marked' if at in marked else ''}>{line('td', row)}</tr>" for at, row in enumerate(rows)
    )
    table = f"<table><thead><tr>{line('th', heads)}</tr></thead><tbody>{body}</tbody></table>"
    st.html(f"<div class='plain-table' tabindex='0'>{table}</div>")


def _markup(cell: str | Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    text = f"<b>{escape(cell.text)}</b>" if cell.is_strong else escape(cell.text)
    return f"<span>{escape(cell.lead)}</span> {text}" if cell.lead else text
