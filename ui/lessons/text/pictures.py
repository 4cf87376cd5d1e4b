"""The spam filter's pictures and formula."""

import math
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from engine.core.latex import latex_text
from engine.core.numerals import percents
from engine.formats.tables.writing import Columns, columns_of
from engine.lessons.text_bayes import TellingWord, TextModel, Verdict
from ui.frames import lesson
from ui.lessons.shared.class_colours import distinct_colours
from ui.widgets import charts
from ui.widgets.charts import colour, ticks
from ui.widgets.html_table import show_table
from ui.widgets.latex import equations
from ui.widgets.number_text import cases, figure, from_log
from ui.widgets.shortening import shortened
from ui.widgets.text import label, labels

MOST_BARS = 18
_MOST_LISTED = 200


def _times(log_ratio: float) -> str:
    is_modest = abs(log_ratio) < math.log(999)
    return f"×{figure(math.exp(log_ratio), 3) if is_modest else from_log(log_ratio, decimals=0)}"


def pull_chart(model: TextModel, verdict: Verdict) -> go.Figure:
    """A waterfall of the odds between the two likeliest classes: the prior, then word after word."""
    down, up = verdict.rivals
    classes, colours = labels(model.texts.target.states, 22), distinct_colours((down, up))
    names = classes[down], classes[up]
    shown = verdict.strongest(MOST_BARS)
    pulls = [model.log_prior[up] - model.log_prior[down], *(word.pull(up, down) for word in shown)]
    named = zip(labels((word.word for word in shown), 14), shown, strict=True)
    steps = ["(before)", *(f"{name} ({word.times})" if word.times > 1 else name for name, word in named)]
    if len(shown) < len(verdict.pulls):
        pulls.append(verdict.scores[up] - verdict.scores[down] - sum(pulls))
        steps.append(f"({len(verdict.pulls) - len(shown):,} more)")
    levels = [sum(pulls[:step]) for step in range(len(pulls) + 1)]
    gap = " " if len(names[0] + names[1]) < 28 else "<br>"
    chart = charts.figure("", f"Odds of {names[1]}{gap}to {names[0]}", lesson.PLOT_HEIGHT + 10)
    for name, at, sign in ((names[1], up, 1), (names[0], down, -1)):
        places = [step for step, pull in enumerate(pulls) if (pull >= 0) == (sign > 0)]
        chart.add_bar(
            x=places,
            y=[pulls[step] for step in places],
            base=[levels[step] for step in places],
            text=[_times(pulls[step]) for step in places],
            textposition="outside",
            cliponaxis=False,
            name=f"{'▲' if sign > 0 else '▼'} Pulls towards {name}",
            marker_color=colours[at],
            showlegend=True,
            hoverinfo="name+text",
            constraintext="none",
            width=0.8,
        )
    chart.add_scatter(
        x=[step - 0.4 for step in range(len(pulls))] + [len(pulls) - 0.4],
        y=[*levels[1:], levels[-1]],
        mode="lines",
        line={"shape": "hv", "color": charts.GREY, "width": 1},
        showlegend=False,
        hoverinfo="skip",
    )
    is_crowded = len(steps) * max(map(len, steps)) > 90  # slanted to the right, the last word would be dropped
    return chart.update_layout(
        barmode="overlay",
        xaxis={**ticks(steps), "tickfont_size": 16 if len(steps) < 12 else 13, "tickangle": -40 if is_crowded else 0},
        yaxis=_odds_axis(levels),
    )


def _odds_axis(log_odds: list[float]) -> dict[str, Any]:
    low, high = min(*log_odds, -1.5), max(*log_odds, 1.5)
    powers = _tick_powers(low / math.log(10), high / math.log(10))
    return {
        "range": [low - (high - low) / 10, high + (high - low) / 10],
        "tickvals": [power * math.log(10) for power in powers],
        "ticktext": list(map(_odds, powers)),
        "zeroline": True,
        "zerolinecolor": charts.GREY,
        "zerolinewidth": 2,
    }


def _tick_powers(low: float, high: float) -> list[float]:
    """The powers of ten at which to name the odds."""
    stride = math.ceil((high - low) / 7)
    between = [sign * math.log10(odds) for sign in (1, -1) for odds in (2, 5, 20, 50)] if high - low < 2.2 else []
    return [step * stride for step in range(math.floor(low / stride), math.ceil(high / stride) + 1)] + between


def _odds(power: float) -> str:
    size = f"{10 ** abs(power):,.0f}" if abs(power) < 7 else f"10<sup>{abs(power)}</sup>"
    return "evens" if power == 0 else f"{size} to 1" if power > 0 else f"1 to {size}"


def show_formula(model: TextModel, verdict: Verdict) -> None:
    classes, rivals = shortened(model.texts.target.states), list(dict.fromkeys(verdict.rivals))
    imagined, size = cases(model.imagined), model.vocabulary_size
    totals = [cases(total + model.imagined * size) for total in model.class_words]
    lines = [
        rf"P(w \mid c) &= \frac{{\text{{uses of }} w \text{{ in }} c + {imagined}}}"
        rf"{{\text{{words in }} c + {imagined} \times {size} \text{{ different words}}}}"
    ]
    for at in rivals:
        factors = [rf"\frac{{{cases(model.class_cases[at])}}}{{{cases(model.class_cases.sum())}}}"]
        for word in verdict.pulls[:5]:
            fraction = rf"\frac{{{cases(word.counts[at] + model.imagined)}}}{{{totals[at]}}}"
            factors.append(fraction if word.times == 1 else rf"\left({fraction}\right)^{{{word.times}}}")
        if len(verdict.pulls) > 5:
            factors.append(r"\cdots")
        product = r" \times ".join(factors).replace(",", "{,}")
        score = from_log(verdict.scores[at], latex=True)
        lines.append(rf"\text{{score}}({latex_text(classes[at])}) &= {product} = {score}")
    equations(*lines)
    st.caption("Each class's probability is its share of all the scores.")
    shares = percents(verdict.beliefs.tolist())
    listed = verdict.pulls[:_MOST_LISTED]
    rows = [
        [name, str(word.times), *(f"({cases(word.counts[at])} + {imagined})/{totals[at]}" for at in rivals)]
        for name, word in zip(shortened(word.word for word in listed), listed, strict=True)
    ]

    def columns() -> Columns:
        words = model.class_words + model.imagined * size
        heads = ["Word", "Times", *(f"P(word | {name})" for name in model.texts.target.states)]
        return columns_of(heads, ([w.word, w.times, *((w.counts + model.imagined) / words)] for w in verdict.pulls))

    show_table(
        ["Word", "Times", *(f"{classes[at]} ({shares[at]})" for at in rivals)], rows, name="Words", columns=columns
    )


def telling_chart(classes: Sequence[str], lists: dict[int, list[TellingWord]]) -> go.Figure:
    """One panel of bars per class."""
    chart = charts.figure(height=lesson.PLOT_HEIGHT + 40)
    longest = max(map(len, lists.values()))
    for panel, (at, found) in enumerate(lists.items()):
        number, left = (str(panel + 1), panel / len(lists) + 0.12) if panel else ("", 0.0)
        chart.add_bar(
            x=[word.ratio for word in found],
            orientation="h",
            xaxis=f"x{number}",
            yaxis=f"y{number}",
            text=[_times(math.log(word.ratio)) for word in found],
            textposition="outside",
            cliponaxis=False,
            hovertext=[f"{cases(word.inside)} uses here, {cases(word.outside)} elsewhere" for word in found],
            hoverinfo="text",
            marker_color=colour(at),
            showlegend=False,
        )
        chart.layout[f"xaxis{number}"] = {
            "domain": [left, (panel + 1) / len(lists) - 0.06 * (len(lists) - 1 - panel)],
            "anchor": f"y{number}",
            "title": {"text": "Times likelier than in the other texts", "font_size": 14},
            "range": [0, 1.15 * max([1, *(word.ratio for word in found)])],
        }
        chart.layout[f"yaxis{number}"] = {
            **ticks(labels((word.word for word in found), 14)),
            "anchor": f"x{number}",
            "range": [longest - 0.5, -0.5],
            "tickfont_size": 15,
            "automargin": True,
        }
        chart.add_annotation(
            x=left,
            y=1,
            xref="paper",
            yref="paper",
            xanchor="left",
            yanchor="bottom",
            showarrow=False,
            text=f"<b>{label(classes[at], among=classes)}</b>",
            font_size=16,
        )
    return chart
