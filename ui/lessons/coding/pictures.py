"""Pictures of a source of symbols and its codes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from engine.core.numerals import percent
from engine.core.phrases import counted, listed
from engine.formats.tables.writing import Columns, columns_of
from engine.lessons.codes import Branch, Code, Source, code_tree
from ui.frames import lesson
from ui.widgets import charts
from ui.widgets.charts import colour
from ui.widgets.html_table import Cell, show_table
from ui.widgets.number_text import figure, fraction
from ui.widgets.shortening import short_forms
from ui.widgets.text import in_chart
from ui.widgets.tree_view import Item, show_tree

HEIGHT = lesson.PLOT_HEIGHT - 10
_MOST_OUTLINED = 200
_MOST_LINES, _LONGEST_LINE = 7, 64  # of a message; the second in bits
_PLOT_WIDTH, _LETTER_WIDTH = 760, 0.66  # pixels at 1280×720, and as a share of the font's size
_HEADS = "Symbol", "Codeword", "Chance", "Ideal bits"
_MOST_ROWS = 500
_ROOMY_BRANCHES, _ROOMY_NAME = 15, 16


def share(probability: float) -> str:
    """1/8 where that is exact, or else a percentage."""
    text = fraction(min(probability, 1))
    return text if text == "1" or ("/" in text and len(text) < 6) else percent(probability)


def symbol_names(symbols: Iterable[str], longest: int) -> dict[str, str]:
    """A space between words needs no sign."""
    spaced = {symbol: re.sub("(?<=[^␣])␣(?=[^␣])", " ", symbol) for symbol in symbols}
    cuts = short_forms(spaced.values(), longest)
    return {symbol: cuts[words] for symbol, words in spaced.items()}


def show_code(source: Source, code: Code, key: str) -> None:
    """The code's tree and its table. Clicking a branch marks its symbols' rows."""
    branches, names = code_tree(source, code), symbol_names(code, 40)
    is_small = len(branches) <= _ROOMY_BRANCHES
    is_roomy = is_small and max(map(len, code)) <= _ROOMY_NAME
    picture, table = (
        st.columns([1.35, 1], vertical_alignment="center") if is_roomy else (st.container(), st.container())
    )
    with picture:
        chosen = show_tree(_items(branches, names, is_small), key, HEIGHT, is_slide=True)
    rows: list[list[str | Cell]] = [
        [names[symbol], Cell(code[symbol], is_strong=True), share(chance), figure(source.ideal_bits[symbol], 3)]
        for symbol, chance in list(source.probabilities.items())[:_MOST_ROWS]
    ]
    start = "none" if chosen is None else branches[chosen].prefix
    marked = {place for place, symbol in enumerate(source.probabilities) if code[symbol].startswith(start)}

    def columns() -> Columns:
        chances = source.probabilities.items()
        return columns_of(
            _HEADS, ((symbol, code[symbol], chance, source.ideal_bits[symbol]) for symbol, chance in chances)
        )

    with table:
        if not is_small:
            more = f" The table has the first {_MOST_ROWS} symbols." if len(code) > _MOST_ROWS else ""
            st.caption(f"At each fork the left or upper branch is a 0, and the other a 1.{more}")
        show_table(_HEADS, rows, label_columns=2, marked=marked, name="Code", columns=columns)


def _items(branches: Sequence[Branch], short_names: Mapping[str, str], is_small: bool) -> list[Item]:
    places = {branch.prefix: place for place, branch in enumerate(branches)}
    items = []
    for branch in branches:
        names = listed((short_names[symbol] for symbol in branch.symbols), most=3)
        is_clash = len(branch.symbols) + bool(branch.below) > 1
        if branch.is_folded:
            words = f"{names} +{branch.below}".strip()
        elif not is_small:
            words = f"{names} (clash)" if is_clash else names or (" " if branch.below else "–")
        elif branch.symbols:
            words = f"{names} (clash)\n{branch.prefix}" if is_clash else f"{names}\n{branch.prefix}"
        else:
            words = share(branch.probability) if branch.below else "unused"
        tone = charts.RED if is_clash else charts.BLUE if branch.symbols else charts.GREY
        parent = places[branch.prefix[:-1]] if branch.prefix else None
        items.append(Item(words, parent, branch.prefix[-1:] if is_small else "", tone))
    return items


def entropy_chart(source: Source) -> go.Figure:
    """A bar as wide as each symbol's probability and as high as its bits, so that the whole area is the entropy."""
    symbols = sorted(source.probabilities, key=source.ideal_bits.__getitem__)
    widths = [source.probabilities[symbol] for symbol in symbols]
    heights = [source.ideal_bits[symbol] for symbol in symbols]
    starts, names = [0, *accumulate(widths[:-1])], symbol_names(symbols, 18)
    outline = 1.5 if len(symbols) < _MOST_OUTLINED else 0
    chart = charts.figure("Probability, laid end to end", "Bits to name the symbol", HEIGHT)
    chart.add_bar(
        x=starts,
        y=heights,
        width=widths,
        offset=0,
        showlegend=False,
        marker={"color": charts.faint(charts.BLUE, 0.35), "line": {"color": charts.BLUE, "width": outline}},
        customdata=[in_chart(names[symbol]) for symbol in symbols],
        hovertemplate="%{customdata}: %{y:.3f} bits<extra></extra>",
    )
    notes = map(_bar_note, map(names.__getitem__, symbols), starts, widths, heights)
    chart.update_layout(annotations=[note for note in notes if note])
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
    """Each symbol over its codeword, in lines like text. It is as wide as that is long, or as its name needs."""
    first = symbols[: _MOST_LINES * _LONGEST_LINE]
    names = symbol_names(code, 20)
    needs = [max(len(code[symbol]), len(names[symbol])) for symbol in first]
    line_bits = max(min(sum(needs), 16), min(round((7 * sum(needs)) ** 0.5 * 1.3), _LONGEST_LINE), *needs)
    starts, lines, start, line = [], [], 0, 0
    for need in needs:
        start, line = (0, line + 1) if start + need > line_bits else (start, line)
        if line == _MOST_LINES:
            break
        starts.append(start)
        lines.append(line)
        start += need
    shown, line = first[: len(starts)], lines[-1]
    places = {symbol: place for place, symbol in enumerate(code)}
    tones = [colour(places[symbol]) for symbol in shown]
    chart = charts.figure(height=min(HEIGHT, 110 + 130 * (line + 1)))
    chart.add_bar(
        x=needs[: len(shown)],
        base=starts,
        y=lines,
        orientation="h",
        width=0.88,
        hoverinfo="skip",
        text=[f"<b>{in_chart(names[symbol])}</b><br>{code[symbol]}" for symbol in shown],
        textposition="inside",
        insidetextanchor="middle",
        textangle=0,
        textfont_size=min(34 if line < 2 else 18, _PLOT_WIDTH / line_bits / _LETTER_WIDTH),
        constraintext="none",
        marker={"color": tones, "line": {"color": "white", "width": 1.5}},
        textfont_color="white",
    )
    hidden = {"visible": False}
    chart.update_layout(xaxis={**hidden, "range": [-0.1, line_bits + 0.1]}, yaxis={**hidden, "autorange": "reversed"})
    if len(symbols) > len(shown):
        chart.update_layout(title={"text": f"The first {counted(len(shown), 'symbol')}", "font_size": 14})
    return chart


def _bar_note(name: str, start: float, width: float, bits: float) -> dict[str, Any] | None:
    """As much as a bar of this width has room for: its sum too, only its name, that on its side, or nothing."""
    size, product = 17, f"{share(width)} × {figure(bits, 3)}"
    room = width * _PLOT_WIDTH / size / _LETTER_WIDTH  # in letters
    if room < (1.2 if len(name) == 1 else 1.6):
        return None
    words = f"<b>{in_chart(name)}</b>"
    return {
        "x": start + width / 2,
        "y": 0,
        "yanchor": "bottom",
        "text": f"{words}<br>{product}" if room >= max(len(name), 0.8 * len(product)) else words,
        "textangle": 0 if room >= len(name) else -90,
        "showarrow": False,
        "font": {"size": size},
    }
