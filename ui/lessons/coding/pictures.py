"""Pictures of a source of symbols and its codes."""

from collections.abc import Sequence
from itertools import accumulate

import plotly.graph_objects as go
import streamlit as st

from engine.core.numerals import percent
from engine.core.phrases import counted
from engine.lessons.codes import Branch, Code, Source, code_tree
from ui.frames import lesson
from ui.widgets import charts
from ui.widgets.charts import colour
from ui.widgets.html_table import Cell, show_table
from ui.widgets.number_text import figure, fraction
from ui.widgets.text import label, short
from ui.widgets.tree_view import Item, show_tree

HEIGHT = lesson.PLOT_HEIGHT - 10
_MOST_OUTLINED = 200
MOST_SHOWN = 120  # symbols of a message
_MOST_ROWS = 500
_ROOMY_BRANCHES = 15


def share(probability: float) -> str:
    """1/8 where that is exact, or else a percentage."""
    text = fraction(min(probability, 1))
    return text if text == "1" or ("/" in text and len(text) < 6) else percent(probability)


def show_code(source: Source, code: Code, key: str) -> None:
    """The code's tree and its table. Clicking a branch marks its symbols' rows."""
    branches = code_tree(source, code)
    is_roomy = len(branches) <= _ROOMY_BRANCHES
    picture, table = (
        st.columns([1.35, 1], vertical_alignment="center") if is_roomy else (st.container(), st.container())
    )
    with picture:
        chosen = show_tree(_items(branches, is_roomy), key, HEIGHT)
    rows: list[list[str | Cell]] = [
        [short(symbol, 16), Cell(code[symbol], is_strong=True), share(chance), figure(source.ideal_bits[symbol], 3)]
        for symbol, chance in list(source.probabilities.items())[:_MOST_ROWS]
    ]
    start = "none" if chosen is None else branches[chosen].prefix
    marked = {place for place, symbol in enumerate(source.probabilities) if code[symbol].startswith(start)}
    with table:
        if not is_roomy:
            more = f" The table has the first {_MOST_ROWS} symbols." if len(code) > _MOST_ROWS else ""
            st.caption(f"Each step to the left is a 0, and each step to the right a 1.{more}")
        show_table(["Symbol", "Codeword", "Chance", "Ideal bits"], rows, label_columns=2, marked=marked)


def _items(branches: Sequence[Branch], is_roomy: bool) -> list[Item]:
    places = {branch.prefix: place for place, branch in enumerate(branches)}
    items = []
    for branch in branches:
        names = short(", ".join(branch.symbols), 14)
        is_clash = len(branch.symbols) + bool(branch.below) > 1
        if branch.is_folded:
            words = f"{names} +{branch.below}".strip()
        elif not is_roomy:
            words = names or (" " if branch.below else "–")
        elif branch.symbols:
            words = f"{names} (clash)\n{branch.prefix}" if is_clash else f"{names}\n{branch.prefix}"
        else:
            words = share(branch.probability) if branch.below else "unused"
        tone = charts.RED if is_clash else charts.BLUE if branch.symbols else charts.GREY
        parent = places[branch.prefix[:-1]] if branch.prefix else None
        items.append(Item(words, parent, branch.prefix[-1:] if is_roomy else "", tone))
    return items


def entropy_chart(source: Source) -> go.Figure:
    """A bar as wide as each symbol's probability and as high as its bits, so that the whole area is the entropy."""
    symbols = sorted(source.probabilities, key=source.ideal_bits.__getitem__)
    widths = [source.probabilities[symbol] for symbol in symbols]
    heights = [source.ideal_bits[symbol] for symbol in symbols]
    texts = [_bar_text(symbol, wide, bits) for symbol, wide, bits in zip(symbols, widths, heights, strict=True)]
    outline = 1.5 if len(symbols) < _MOST_OUTLINED else 0
    chart = charts.figure("Probability, laid end to end", "Bits to name the symbol", HEIGHT)
    chart.add_bar(
        x=[0, *accumulate(widths[:-1])],
        y=heights,
        width=widths,
        offset=0,
        text=texts,
        textposition="inside",
        insidetextanchor="start",
        textangle=0,
        textfont_size=18,
        showlegend=False,
        marker={"color": charts.BLUE, "line": {"color": "white", "width": outline}},
        textfont_color="white",
        customdata=[label(symbol) for symbol in symbols],
        hovertemplate="%{customdata}: %{y:.3f} bits<extra></extra>",
    )
    chart.add_scatter(
        x=[0, 1],
        y=[source.entropy] * 2,
        mode="lines",
        line={"color": charts.ORANGE, "width": 4, "dash": "dash"},
        name=f"Entropy, the average height: {figure(source.entropy, 5)} bits",
        showlegend=True,
        hoverinfo="skip",
    )
    return chart.update_layout(xaxis_range=[0, 1], yaxis_rangemode="tozero")


def message_chart(symbols: Sequence[str], code: Code) -> go.Figure:
    """Each symbol over its codeword, as wide as that is long, in lines like text."""
    shown = symbols[:MOST_SHOWN]
    lengths = [len(code[symbol]) for symbol in shown]
    line_bits = max(min(sum(lengths), 16), round((7 * sum(lengths)) ** 0.5 * 1.3), *lengths, 1)
    starts, lines, start, line = [], [], 0, 0
    for length in lengths:
        start, line = (0, line + 1) if start + length > line_bits else (start, line)
        starts.append(start)
        lines.append(line)
        start += length
    places = {symbol: place for place, symbol in enumerate(code)}
    tones = [colour(places[symbol]) for symbol in shown]
    chart = charts.figure(height=min(HEIGHT, 110 + 130 * (line + 1)))
    chart.add_bar(
        x=lengths,
        base=starts,
        y=lines,
        orientation="h",
        width=0.88,
        hoverinfo="skip",
        text=[f"<b>{label(symbol, 12)}</b><br>{code[symbol]}" for symbol in shown],
        textposition="inside",
        insidetextanchor="middle",
        textangle=0,
        textfont_size=34 if line < 2 else 20,
        marker={"color": tones, "line": {"color": "white", "width": 1.5}},
        textfont_color="white",
    )
    hidden = {"visible": False}
    chart.update_layout(xaxis={**hidden, "range": [-0.1, line_bits + 0.1]}, yaxis={**hidden, "autorange": "reversed"})
    if len(symbols) > MOST_SHOWN:
        chart.update_layout(title={"text": f"The first {counted(MOST_SHOWN, 'symbol')}", "font_size": 14})
    return chart


def _bar_text(symbol: str, width: float, bits: float) -> str:
    """As much as a bar of this width has room for."""
    if width <= 0.012:
        return ""
    name = f"<b>{label(symbol, 12)}</b>"
    return f"{name}<br>{share(width)} × {figure(bits, 3)}" if width > 0.09 else name
