"""A read-only table that shows text, and downloads as the numbers behind that text."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from html import escape

import streamlit as st

from engine.formats.tables.writing import Columns, columns_of
from ui.widgets.downloads import downloadable
from ui.widgets.shortening import shortened


@dataclass(frozen=True)
class Cell:
    text: str
    is_strong: bool = False
    lead: str = ""  # quieter text in front of it
    value: float | str | None = None  # what a download has in its place: the whole number, or the whole name


Row = Sequence[str | Cell]


def number_cell(value: float, worded: Callable[[float], str], is_strong: bool = False, lead: str = "") -> Cell:
    return Cell(worded(value), is_strong, lead, value)


def number_cells(values: Iterable[float], worded: Callable[[float], str] | Iterable[str]) -> list[Cell]:
    """`worded` words each value, or else holds their texts."""
    if callable(worded):
        return [number_cell(value, worded) for value in values]
    return [Cell(text, value=value) for value, text in zip(values, worded, strict=True)]


def name_cells(whole: Sequence[str], longest: int = 28) -> list[Cell]:
    """Shortened on the page, and whole in a download."""
    return [Cell(text, value=name) for name, text in zip(whole, shortened(whole, longest), strict=True)]


def show_table(
    heads: Row,
    rows: Iterable[Row],
    label_columns: int = 1,
    marked: Container[int] = (),
    *,
    name: str | None,
    columns: Callable[[], Columns] | None = None,
) -> None:
    """Columns after the first `label_columns` hold numbers. Rows at the places in `marked` are tinted.

    It downloads under `name`, unless that is None. `columns` gives the file, where that should hold more than is shown.
    """
    lines = list(rows)

    def line(tag: str, cells: Row) -> str:
        return "".join(
            f"<{tag}{' class=number' if place >= label_columns else ''}>{_markup(cell)}</{tag}>"
            for place, cell in enumerate(cells)
        )

    def as_shown() -> Columns:
        return columns_of([str(_value(head)) for head in heads], (list(map(_value, row)) for row in lines))

    body = "".join(
        f"<tr{' class=marked' if at in marked else ''}>{line('td', row)}</tr>" for at, row in enumerate(lines)
    )
    table = f"<table><thead><tr>{line('th', heads)}</tr></thead><tbody>{body}</tbody></table>"
    place = st if name is None else downloadable(name, columns or as_shown)
    place.html(f"<div class='plain-table' tabindex='0'>{table}</div>")


def _markup(cell: str | Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    text = f"<b>{escape(cell.text)}</b>" if cell.is_strong else escape(cell.text)
    return f"<span>{escape(cell.lead)}</span> {text}" if cell.lead else text


def _value(cell: str | Cell) -> float | str:
    if isinstance(cell, str):
        return cell
    return cell.text or cell.lead if cell.value is None else cell.value
