"""The report's pieces of HTML. All text is escaped here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

_MOST_FIGURES = 8  # columns that fit across a page beside their labels. Further ones go into another table
_ROOMY_LETTERS = 88  # across a page, at the usual size
_MOST_KEPT_TOGETHER = 16  # rows


@dataclass(frozen=True)
class Bar:
    """A stretch of the scale from 0 to 1, below its text if it has any."""

    end: float
    start: float = 0.0
    mark: float | None = None
    text: str = ""


@dataclass(frozen=True)
class Shaded:
    text: str
    share: float  # from 0 to 1


Cell = str | Bar | Shaded
Rows = Sequence[Sequence[Cell]]


def tag(name: str, text: str, kind: str = "") -> str:
    """Nothing, if there is no text."""
    return (
        f'<{name} dir="auto"{f" class={kind!r}" if kind else ""}>{escape(text.strip())}</{name}>'
        if text.strip()
        else ""
    )


def note(text: str) -> str:
    return tag("p", text, "note")


def lead(text: str) -> str:
    """A paragraph that stays on the page of what follows it."""
    return tag("p", text, "note lead")


def labelled(label: str, text: str) -> str:
    return f"<p><b>{escape(label)}:</b> {escape(text.strip())}</p>" if text.strip() else ""


def bullets(items: Iterable[str]) -> str:
    return f"<ul>{''.join(tag('li', item) for item in items)}</ul>"


def section(parts: Iterable[str], kind: str = "") -> str:
    """It stays on one page, unless it is long."""
    content = "".join(parts)
    is_long = content.count("<tr>") + content.count("<li") > _MOST_KEPT_TOGETHER
    return f"<section class='{kind}{' long' if is_long else ''}'>{content}</section>"


def table(
    heads: Sequence[str],
    rows: Rows | Mapping[str, Rows],
    label_columns: int = 1,
    caption: str = "",
    is_full: bool = False,
) -> str:
    """Columns after the first `label_columns` hold figures. Rows may come in groups, by their titles."""
    groups = rows if isinstance(rows, Mapping) else {"": rows}
    pieces = []
    for first in range(label_columns, max(len(heads), label_columns + 1), _MOST_FIGURES):
        places = [*range(label_columns), *range(first, min(first + _MOST_FIGURES, len(heads)))]
        title = caption if first == label_columns else f"{caption}, continued" if caption else "Continued"
        kinds = f"{'full' if is_full else ''}{' crowded' if _letters(heads, groups, places) > _ROOMY_LETTERS else ''}"
        head = "".join(f"<th{' class=number' if at >= label_columns else ''}>{escape(heads[at])}</th>" for at in places)
        bodies = "".join(_body(name, lines, places, label_columns) for name, lines in groups.items())
        pieces.append(f"<table class='{kinds}'>{tag('caption', title)}<thead><tr>{head}</tr></thead>{bodies}</table>")
    return "".join(pieces)


def _letters(heads: Sequence[str], groups: Mapping[str, Rows], places: Sequence[int]) -> int:
    """About how wide the table is, with every cell broken at its spaces."""

    def width(at: int) -> int:
        cells = {heads[at], *(cell for rows in groups.values() for row in rows if isinstance(cell := row[at], str))}
        return max(6, *(len(word) for cell in cells for word in cell.split(" ")))

    return sum(width(at) + 2 for at in places)


def _body(title: str, rows: Rows, places: Sequence[int], label_columns: int) -> str:
    heading = f"<tr><th colspan={len(places)} scope=rowgroup>{escape(title)}</th></tr>" if title else ""
    lines = "".join(f"<tr>{''.join([_cell(row[at], at >= label_columns) for at in places])}</tr>" for row in rows)
    return f"<tbody{' class=together' if title and len(rows) <= _MOST_KEPT_TOGETHER else ''}>{heading}{lines}</tbody>"


def _cell(cell: Cell, is_figure: bool) -> str:
    if isinstance(cell, Shaded):
        tint = f"#5b8def{round(130 * cell.share):02x}"
        return f"<td class='number shaded' style='background:{tint}'>{escape(cell.text)}</td>"
    if isinstance(cell, str):
        return f"<td{' class=number' if is_figure else ' class=prose' if len(cell) > 40 else ''}>{escape(cell)}</td>"
    stretch = f"<i style='left:{cell.start:.1%};width:{cell.end - cell.start:.1%}'></i>" if cell.end else ""
    mark = "" if cell.mark is None else f"<b style='left:{cell.mark:.1%}'></b>"
    return f"<td{' class=number' if cell.text else ''}>{escape(cell.text)}<span class=bar>{stretch}{mark}</span></td>"
