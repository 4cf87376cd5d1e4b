"""What should I observe next?"""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine import Document
from engine.analysis.findings_sensitivity import bit_decimals, bits_text
from engine.analysis.next_observation import Candidate, rank_observations
from engine.core.numerals import percent, percents
from session.editor.spotlight import Spotlight
from ui.analyse import controls
from ui.widgets import charts, text, wording
from ui.widgets.html_table import Row, number_cells, show_table

_MOST_BARS = 9


def show_next_observation(document: Document) -> Spotlight:
    network = document.acted_on
    target = controls.pick_target(document, "To learn about")
    controls.require_uncertain(document, target)
    prospects = rank_observations(network, target, document.findings)
    useful = [
        candidate
        for candidate in prospects.candidates
        if candidate.bits and candidate.name not in document.interventions
    ]
    if not useful:
        wording.answer(f"{wording.given(document)}, no other node can tell anything about {text.plain(target)}.")
        return Spotlight(nodes={target: "asked"})
    best, shown = useful[0], useful[:_MOST_BARS]
    decimals = bit_decimals(best.bits)
    amounts = {one.name: bits_text(one.bits, one.error, decimals) for one in shown}
    wording.answer(
        f"Observe {wording.strong(best.name)}. It is expected to tell **{text.plain(amounts[best.name])} bits** about "
        f"{text.plain(target)}, of the {prospects.open_bits:.{decimals}f} that are still unknown."
    )
    _bars(target, shown, amounts)
    if best.error is not None:
        text.note(wording.APPROXIMATE)
    if rest := len(prospects.candidates) - len(shown) - len(document.interventions):
        amount = "no more than these" if useful[len(shown) :] else "nothing"
        others = "one other node" if rest == 1 else f"other {rest:,} nodes"
        text.note(f"The {others} that you could observe would tell {amount}.")
    with st.expander("What each result would mean"):
        by_name = {candidate.name: candidate for candidate in useful}
        chosen = by_name[controls.pick_from_ranking("If you observe", "next.candidate", list(by_name))]
        states, about = network.states(chosen.name), "" if chosen.error is None else "≈"
        rows: list[Row] = []
        for place, chance, after in chosen.outcomes():
            texts = (about + share for share in (percent(chance), *percents(after.tolist())))
            rows.append([states[place], *number_cells((chance, *after), texts)])
        heads = ["Result", "Its chance", *(f"{target} = {state}" for state in network.states(target))]
        show_table(heads, rows, name=f"{target} after observing {chosen.name}")
    return Spotlight(nodes={target: "asked", **{name: f"{bits} bits" for name, bits in amounts.items()}})


def _bars(target: str, candidates: Sequence[Candidate], amounts: Mapping[str, str]) -> None:
    chart = charts.figure("Expected information, in bits", height=75 + 30 * len(candidates))
    errors = [2 * one.error for one in candidates if one.error is not None]
    chart.add_bar(
        x=[one.bits for one in candidates],
        orientation="h",
        hoverinfo="skip",
        cliponaxis=False,
        text=[text.in_chart(amounts[one.name]) for one in candidates],
        textposition="auto" if errors else "outside",
        insidetextanchor="start",
        error_x={"array": errors} if errors else None,
    )
    labels = text.labels((one.name for one in candidates), 28)
    room = 1 + 0.025 * len(amounts[candidates[0].name])  # for the longest bar's label
    chart.update_layout(
        yaxis={"tickvals": list(range(len(labels))), "ticktext": labels, "autorange": "reversed"},
        xaxis={"range": [0, candidates[0].bits * room + max(errors, default=0)], "tickformat": ".6~r", "nticks": 5},
        margin_t=4,
    )
    charts.show(chart, "analyse.next.chart", name=f"Information about {target}")
