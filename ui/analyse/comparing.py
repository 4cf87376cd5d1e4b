"""Situations side by side: seeing and doing, and the named sets of findings."""

from collections.abc import Mapping, Sequence
from itertools import product

import streamlit as st

from engine import Document, Network, UserError
from engine.analysis.comparing import Contrast, Outlook, outlook, seeing_and_doing
from engine.core.numerals import percent_from_log, percents_apart, rough_percent_from_log
from engine.core.phrases import listed, quoted, unused_name
from engine.editing.scenario_edits import DeleteScenario, LoadScenario, SaveScenario, ToggleIntervention
from engine.inference.approximate import Estimate
from engine.model.scenarios import Scenario
from session.editor.spotlight import Spotlight
from ui.analyse import controls
from ui.state import current_tab
from ui.widgets import charts, text, wording
from ui.widgets.html_table import Cell, show_table

_NAME_KEY, _USED_NAME_KEY = "analyse.sets.name", "analyse.sets.used"
_MOST_CHARTED_STATES = 3
_MOST_DECIMALS = 5  # of a percentage


def show_seeing_and_doing(document: Document) -> Spotlight:
    network = document.network
    if len(network) < 2:
        raise UserError("This question needs two nodes. Add another on the Network page.")
    with controls.row():
        default = next((n for n in controls.suggested(document) if network.parents(n) and network.children(n)), None)
        cause = controls.pick("See or set", "doing.cause", network.names, default)
        state = controls.pick("to", "doing.state", network.states(cause), width=150)
        others = [name for name in network.names if name != cause]
        effect = controls.pick("and watch", "doing.effect", others, _far_effect(document, cause))
    contrast = seeing_and_doing(network, cause, state, effect, document.findings, document.interventions)
    wording.answer(_contrast_sentence(contrast, f"{cause} = {state}", network.states(effect)))
    rest = document.standing.renamed({cause: None})
    if phrases := wording.evidence_phrases(network, rest.findings, rest.interventions):
        text.note(f"All three are given {listed(phrases)}.")
    situations = {"Before": contrast.before, "Seeing": contrast.seeing, "Doing": contrast.doing}
    if network.variable(effect).size <= _MOST_CHARTED_STATES and not _is_approximate(situations):
        _bars(network, effect, situations)
        _footnotes(situations)
    else:
        _table(network, [effect], situations)
    parents = network.parents(cause)
    cutting = f"Doing cuts the arcs from {listed(parents)} into {cause}, so no news passes along them."
    text.note(cutting if parents else f"{cause} has no parents, so doing has no arc to cut.")
    is_done = document.interventions.get(cause) == state
    st.button(
        "Stop doing it" if is_done else "Do it on the network",
        on_click=current_tab.work().dispatch,
        args=(ToggleIntervention(cause, state),),
    )
    cut = {(parent, cause): "blocked" for parent in parents}
    return Spotlight(nodes={cause: "see or set", effect: "watched"}, arcs=cut, states=[(cause, state)])


def _far_effect(document: Document, cause: str) -> str | None:
    """The last uncertain descendant with the most parents, which is the likeliest to share a cause with it."""
    network, certain, below = document.network, controls.known(document), dict[str, int]()
    for name in network.topological_order:
        if any(parent == cause or parent in below for parent in network.parents(name)):
            below[name] = 0 if name in certain else len(network.parents(name))
    return max(reversed(below), key=below.__getitem__, default=None)


def _contrast_sentence(contrast: Contrast, cause: str, states: Sequence[str]) -> str:
    """About the effect's first state, or else the first on which seeing and doing differ."""
    place = 0
    if not (contrast.seeing.problem or contrast.doing.problem):
        seen, done = (wording.chances(one.beliefs[contrast.effect]) for one in (contrast.seeing, contrast.doing))
        place = next((at for at in range(len(states)) if seen[at] != done[at]), 0)

    def share(situation: Outlook) -> str:
        return wording.strong(wording.chances(situation.beliefs[contrast.effect])[place])

    cause, effect = text.plain(cause), text.plain(f"{contrast.effect} = {states[place]}")
    if contrast.agree(contrast.seeing, contrast.doing):
        return f"Here seeing and doing agree: with {cause}, the chance of {effect} is {share(contrast.doing)}."
    shares = ["" if one.problem else share(one) for one in (contrast.seeing, contrast.doing)]
    if shares[0] and shares[0] == shares[1]:
        if not (finer := _told_apart(*(one.beliefs[contrast.effect] for one in (contrast.seeing, contrast.doing)))):
            return f"Here seeing and doing all but agree: with {cause}, the chance of {effect} is {shares[0]}."
        place, shares = finer
        effect = text.plain(f"{contrast.effect} = {states[place]}")
    unanswered = "has no answer, for the reason below"
    seeing = unanswered if contrast.seeing.problem else f"puts {effect} at {shares[0]}"
    subject = effect if contrast.seeing.problem else "that"
    doing = unanswered if contrast.doing.problem else f"puts {subject} at {shares[1]}"
    unmoved = ", just as before" if contrast.agree(contrast.before, contrast.doing) else ""
    return f"Seeing {cause} {seeing}. Making it happen {doing}{unmoved}."


def _told_apart(one: Estimate, other: Estimate) -> tuple[int, list[str]] | None:
    """The first state whose exact beliefs differ within a few more decimals, and those beliefs."""
    if one.errors is None and other.errors is None:
        for place, pair in enumerate(zip(one.values.tolist(), other.values.tolist(), strict=True)):
            if max(pair) < 0.5 and len(set(rare := percents_apart(*pair))) == 2:
                return place, [wording.strong(share) for share in rare]
        for decimals, place in product(range(2, _MOST_DECIMALS + 1), range(len(one.values))):
            first, second = (round(100 * float(belief.values[place]), decimals) for belief in (one, other))
            if first != second and min(first, second) > 0 and max(first, second) < 100:
                return place, [wording.strong(f"{share:.{decimals}f}%") for share in (first, second)]
    return None


def _bars(network: Network, name: str, situations: Mapping[str, Outlook]) -> None:
    chart = charts.figure(text.in_chart(name), height=290)
    states = text.labels(network.states(name))
    for (title, situation), colour in zip(situations.items(), (charts.GREY, charts.BLUE, charts.ORANGE), strict=True):
        if not situation.problem:
            belief = situation.beliefs[name]
            chart.add_bar(
                y=belief.values,
                name=title,
                marker_color=colour,
                hoverinfo="skip",
                cliponaxis=False,
                text=[f"{title}<br>{text.in_chart(share)}" for share in wording.chances(belief)],
                textposition="outside",
            )
    chart.update_layout(
        xaxis={"tickvals": list(range(len(states))), "ticktext": states},
        yaxis={"range": [0, 1.1], "tickformat": ".0%", "dtick": 0.25},
        showlegend=False,
    )
    charts.show(chart, "analyse.doing.chart")


def show_sets(document: Document) -> Spotlight:
    network, work = document.network, current_tab.work()
    names = controls.pick_several("Compare", "sets.nodes", network.names, controls.suggested(document)[:2])
    present = Scenario(document.findings, document.interventions)
    columns = dict(document.scenarios)
    if Scenario() not in columns.values():
        columns = {unused_name("No findings", columns): Scenario(), **columns}
    if present not in columns.values():
        columns[unused_name("Now", columns)] = present
    situations = {title: outlook(network, names, one.findings, one.interventions) for title, one in columns.items()}
    wording.answer(_highest(network, names, situations))
    _table(network, names, situations, with_evidence=True)
    _offer_to_save(document)
    offer = {"offers_undo": True}  # this page has no toolbar
    for place, (title, scenario) in enumerate(document.scenarios.items()):
        phrases = wording.evidence_phrases(network, scenario.findings, scenario.interventions)
        words, buttons = st.columns([3, 1], vertical_alignment="center")
        words.markdown(f"{wording.strong(title)}: {text.plain(listed(phrases) or 'no findings')}")
        with buttons.container(horizontal=True, horizontal_alignment="right"):
            for label, edit in (("Load", LoadScenario(title)), ("Delete", DeleteScenario(title))):
                st.button(label, f"analyse.sets.{label}.{place}", on_click=work.dispatch, args=(edit,), kwargs=offer)
    return Spotlight(nodes=dict.fromkeys(names, "compared"))


def _offer_to_save(document: Document) -> None:
    """A name that another set has is only taken once the user agrees."""
    work, spare_name = current_tab.work(), unused_name(f"Set {len(document.scenarios) + 1}", document.scenarios)

    def is_used(name: str) -> bool:
        return work.document.scenarios.get(name, work.document.standing) != work.document.standing

    def submit() -> None:
        name = st.session_state[_NAME_KEY].strip() or spare_name
        if is_used(name):
            st.session_state[_USED_NAME_KEY] = name
        else:
            settle(name)

    def settle(name: str | None) -> None:
        st.session_state.pop(_USED_NAME_KEY, None)
        if name is not None:
            work.dispatch(SaveScenario(name))

    question = st.container(key="analyse-used-name", gap="xsmall")  # analyse.css keeps it in view
    with st.form("analyse.sets.form", clear_on_submit=True, border=False), controls.row():
        st.text_input("A name for the findings on the left", key=_NAME_KEY, placeholder=spare_name, max_chars=80)
        st.form_submit_button("Save these findings", type="primary", on_click=submit)
    if not is_used(name := st.session_state.get(_USED_NAME_KEY, "")):
        st.session_state.pop(_USED_NAME_KEY, None)
        return
    held = listed(document.scenarios[name].described(document.network).values()) or "no findings"
    question.warning(text.plain(f"There is already a set called {quoted(name)}, with {held}. Replace it?"))
    other_name = unused_name(name, document.scenarios)
    with question, controls.row():
        st.button("Replace it", on_click=settle, args=(name,))
        st.button(text.plain(f"Save as {quoted(other_name)}"), on_click=settle, args=(other_name,))
        st.button("Cancel", on_click=settle, args=(None,))


def _highest(network: Network, names: Sequence[str], situations: Mapping[str, Outlook]) -> str:
    """About the first node's first state, or else the first of its states that moves."""
    possible = {title: situation for title, situation in situations.items() if not situation.problem}
    if len(possible) < 2 or not names:
        return "Click states on the left and save them under a name. Each saved set gets a column here."
    name = names[0]
    shares = {title: wording.chances(situation.beliefs[name]) for title, situation in possible.items()}
    place = next((at for at, row in enumerate(zip(*shares.values(), strict=True)) if len(set(row)) > 1), 0)
    lowest, *_, highest = sorted(possible, key=lambda title: possible[title].beliefs[name].values[place])
    low, high = shares[lowest][place], shares[highest][place]
    least, most = (possible[title].beliefs[name] for title in (lowest, highest))
    if low == high and least.errors is None and most.errors is None:
        low, high = percents_apart(least.values[place], most.values[place])
    subject = text.plain(f"{name} = {network.states(name)[place]}")
    if low == high:
        return f"{subject} stays at {wording.strong(low)} throughout."
    ends = (f"{wording.strong(share)} ({text.plain(title)})" for share, title in ((low, lowest), (high, highest)))
    return f"{subject} ranges from {' to '.join(ends)}."


def _table(
    network: Network, names: Sequence[str], situations: Mapping[str, Outlook], with_evidence: bool = False
) -> None:
    rows: list[list[str | Cell]] = []
    for name in names:
        states = network.states(name)
        columns = [["–"] * len(states) if s.problem else wording.chances(s.beliefs[name]) for s in situations.values()]
        rows += [[Cell(state, lead=name), *shares] for state, *shares in zip(states, *columns, strict=True)]
    if with_evidence:
        rows.append([Cell("", lead="Chance of the findings"), *map(_evidence, situations.values())])
    show_table(["", *situations], rows)
    _footnotes(situations)


def _evidence(situation: Outlook) -> str:
    if situation.problem:
        return "–"
    worded = percent_from_log if situation.is_evidence_exact else rough_percent_from_log
    return worded(situation.log_evidence)


def _footnotes(situations: Mapping[str, Outlook]) -> None:
    for title, situation in situations.items():
        if situation.problem:
            text.note(f"{title}: {situation.problem}")
    if _is_approximate(situations):
        text.note(wording.APPROXIMATE)


def _is_approximate(situations: Mapping[str, Outlook]) -> bool:
    return any(belief.errors is not None for one in situations.values() for belief in one.beliefs.values())
