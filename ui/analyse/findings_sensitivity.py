"""Which findings could move a belief most?"""

import plotly.graph_objects as go
import streamlit as st

from engine import Document
from engine.analysis.findings_sensitivity import Sensitivity, sensitivity_to_findings
from engine.core.numerals import percent, percents_apart
from engine.core.phrases import counted
from session.editor.spotlight import Spotlight
from ui.analyse import controls
from ui.widgets import charts, text, wording
from ui.widgets.html_table import show_table

_MOST_ROWS = 100
_MOST_BARS = 12
_MOST_TAGS = 5


def show_findings_sensitivity(document: Document) -> Spotlight:
    with (choices := controls.row()):
        target = controls.pick_target(document, "For the belief in")
    controls.require_uncertain(document, target)
    found = sensitivity_to_findings(document, target)
    if not found.telling_count:
        wording.answer(f"{wording.given(document)}, no finding on another node could move {text.plain(target)}.")
        return Spotlight(nodes={target: "asked"})
    with choices:
        state = controls.pick("being", "findings.state", found.target.states, found.liveliest_state, width=150)
        is_charted = controls.wants_chart("findings")
    count = min(found.telling_count, _MOST_BARS if is_charted else _MOST_ROWS)
    texts, name = found.texts(state, count), f"Sensitivity of {target} to findings"
    share, least, now, most = (texts[head][0] for head in ("Of entropy", "Least", "Now", "Most"))
    if least == most:
        effect = f"leaves {text.plain(f'{target} = {state}')} at {text.plain(now)}"
    else:
        effect = (
            f"could take {text.plain(f'{target} = {state}')} from {text.plain(now)} "
            f"to between {wording.strong(least)} and {wording.strong(most)}"
        )
    wording.answer(
        f"{wording.strong(found.names[0])} tells most: {wording.strong(share)} of what is still unknown. "
        f"A finding there {effect}."
    )
    if is_charted:
        charts.show(_ranges(found, state, count), "analyse.findings.chart", name=name)
    else:
        with st.container(key="analyse-sensitivity"):
            show_table(list(texts), zip(*texts.values(), strict=True), name=name, columns=found.columns)
    text.note(_footnote(found, count, is_charted))
    if found.errors is not None:
        if found.bits[0] < 2 * found.errors[0]:
            text.note("Even the first of these tells less than its margin of error, so their order may be chance.")
        text.note(f"{wording.APPROXIMATE} The ranges leave out findings that are too rare to estimate.")
    tags = zip(found.names[:_MOST_TAGS], texts["Of entropy"], strict=False)
    return Spotlight(nodes={target: "asked", **{node: f"tells {part}" for node, part in tags}})


def _footnote(found: Sensitivity, count: int, is_charted: bool) -> str:
    sentences = []
    if not is_charted:
        variance = "" if found.variance_reductions is None else f", and its variance {found.variance:,.5g}"
        sentences.append(
            f"The entropy of {found.target.name} is {found.open_bits:.4g} bits{variance}. Least and Most are the "
            "lowest and highest belief that one finding could bring."
        )
    if further := found.telling_count - count:
        sentences.append(f"The table's download has {counted(further, 'more node')} that would tell less.")
    if silent := len(found.names) - found.telling_count:
        sentences.append(f"{counted(silent, 'other node').capitalize()} would tell nothing.")
    return " ".join(sentences)


def _ranges(found: Sensitivity, state: str, count: int) -> go.Figure:
    at, places = found.target.index(state), list(range(count))
    now, about = float(found.belief[at]), "" if found.errors is None else "≈"
    part = f" (top {count} of {found.telling_count} nodes)" if count < found.telling_count else ""
    chart = charts.figure(text.label(f"Belief in {found.target.name} = {state}", 60) + part, height=110 + 27 * count)
    least, most = found.least[:count, at], found.most[:count, at]
    for name, colour, pattern, ends in (
        ("Could fall to", charts.ORANGE, "/", least),
        ("Could rise to", charts.BLUE, "", most),
    ):
        shares = [text.in_chart(about + percents_apart(end, now)[0]) for end in ends.tolist()]
        chart.add_bar(
            x=ends - now,
            y=places,
            base=now,
            orientation="h",
            width=0.7,
            name=name,
            marker={"color": colour, "pattern_shape": pattern},
            hoverinfo="skip",
        )
        chart.add_scatter(
            x=ends,
            y=places,
            mode="text",
            text=[f" {share} " for share in shares],
            textposition="middle left" if ends is least else "middle right",
            textfont_size=12,
            showlegend=False,
            hoverinfo="skip",
            cliponaxis=False,
        )
    chart.add_scatter(
        x=[now, now],
        y=[-0.5, count - 0.5],
        mode="lines",
        name=text.in_chart(f"Now: {about}{percent(now)}"),
        line={"color": charts.GREY, "width": 1.5},
        hoverinfo="skip",
    )
    low, high = float(least.min()), float(most.max())
    room = 0.16 * (high - low)  # for the figures at the ends
    return chart.update_layout(
        barmode="overlay",
        xaxis={"range": [low - room, high + room], "showticklabels": False, "title_standoff": 4},
        yaxis={**charts.ticks(text.labels(found.names[:count], 28)), "range": [count - 0.5, -0.5]},
    )
