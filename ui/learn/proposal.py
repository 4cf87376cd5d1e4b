"""The proposed arcs as a picture and a list, for the user to accept or decline."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import msgspec
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.numerals import percent
from engine.core.phrases import counted, listed
from engine.editing.structure_edits import AcceptChanges
from engine.formats.tables.writing import Columns, columns_of
from engine.learning.structure.confidence import Confidence, bootstrapping
from engine.learning.structure.discovery import Discovery
from engine.learning.structure.proposal import Change, Proposal
from engine.model.provenance import Arc
from ui.learn.picture import show_picture
from ui.state import current_tab, saved_settings
from ui.widgets import jobs, text
from ui.widgets.downloads import downloadable
from ui.widgets.html_table import show_table
from ui.widgets.number_text import signed
from ui.widgets.shortening import short_forms

_RESAMPLES, _MOST_KEPT = 100, 500
_LONGEST_NAME = 22
_HEADS = ["Change", "Bits saved", "Confidence", "Direction"]
_VERBS = {"added": "Add", "removed": "Remove", "reversed": "Reverse to", "kept": "Keep"}
_DIRECTIONS = {"data": "From the data", "rules": "By rule", "open": "Either way", None: ""}
_RULES = {"required": "Required by you", "excluded": "Ruled out by you", "method": "Set by the method"}


class _Declined(msgspec.Struct, frozen=True):
    proposal: str = ""  # the key of the one whose boxes these are
    arcs: tuple[Arc, ...] = ()


def show_proposal(
    discovery: Discovery, proposal: Proposal, inputs: object, seed: int, action: DeltaGenerator
) -> AcceptChanges | None:
    """The edit, once the user accepts. Confidence is worked out meanwhile, and need not be waited for."""
    job = jobs.find("learn.confidence", inputs) or jobs.begin(
        "learn.confidence", inputs, bootstrapping(discovery, _RESAMPLES, seed)
    )
    st.markdown(_summary(proposal))
    if discovery.duplicates:
        text.note(" ".join(discovery.duplicates))
    listing, picture = st.columns([3 if any(change.rule for change in proposal.changes) else 2.1, 1])
    short = short_forms((name for change in (*proposal.changes, *proposal.kept) for name in change.arc), _LONGEST_NAME)
    with listing:
        chosen = _choose(proposal.changes, job.latest, short)
        progress = st.empty()
        if proposal.kept:
            with st.expander("The arcs that stay", expanded=not proposal.changes):
                rows = (_described(change, job.latest, short) for change in proposal.kept[:_MOST_KEPT])
                show_table(_HEADS, rows, name="Arcs that stay", columns=partial(_columns, proposal.kept, job.latest))
    with picture:
        show_picture(proposal, chosen, discovery.settings.drawing)
        legend = "Two heads, or “Either way”: the data cannot tell the direction. No arc proves a cause."
        if proposal.bits_are_estimates:
            legend += " Some of the bits saved count only the rows with no blank round their arc, so they err low."
        st.caption(legend)
    label = "Accept" if len(chosen) == len(proposal.changes) else f"Accept {len(chosen)} of {len(proposal.changes)}"
    label = label if proposal.changes or proposal.new_variables else "Go on"
    if action.button(label, type="primary", key="learn.accept", help="One step, which Undo takes back"):
        nodes = tuple(replace(variable, identifier=variable.name) for variable in proposal.new_variables)
        return AcceptChanges(tuple(chosen), nodes)
    _measure_confidence(job, progress)
    return None


def _summary(proposal: Proposal) -> str:
    kinds: list[str] = [change.kind for change in proposal.changes]
    parts = [f"make **{counted(len(proposal.new_variables), 'node')}**"] if proposal.new_variables else []
    for kind, verb in (("added", "add"), ("removed", "remove"), ("reversed", "reverse")):
        if kind in kinds:
            parts.append(f"{verb} **{counted(kinds.count(kind), 'arc')}**")
    if not parts:
        return "The table suggests **no change** to your arcs."
    if proposal.kept:
        parts.append(f"keep {counted(len(proposal.kept), 'arc')}")
    summary = f"The proposal is to {listed(parts)}."
    return summary if kinds or proposal.kept else f"{summary} These cases support no arc."


def _described(change: Change, confidence: Confidence | None, short: Mapping[str, str]) -> list[str]:
    return [
        f"{_VERBS[change.kind]} {short[change.parent]} → {short[change.child]}",
        "" if change.bits_saved is None else signed(change.bits_saved, 1),
        _support(change, confidence),
        _DIRECTIONS[change.direction],
    ]


def _columns(changes: Sequence[Change], confidence: Confidence | None) -> Columns:
    rows = (
        (
            _VERBS[one.kind],
            *one.arc,
            one.bits_saved,
            confidence.of(one) if confidence else None,
            _DIRECTIONS[one.direction],
        )
        for one in changes
    )
    return columns_of([_HEADS[0], "From", "To", *_HEADS[1:]], rows)


def _support(change: Change, confidence: Confidence | None) -> str:
    if change.rule is None:
        share = confidence.of(change) if confidence else None
        return "" if share is None else percent(share).replace(".0%", "%")
    if change.bits_saved is None:
        return _RULES[change.rule]
    shows_link = (change.bits_saved > 0) != (change.kind == "removed")
    return f"{_RULES[change.rule]}; the data show {'a' if shows_link else 'no'} link"


def _choose(changes: Sequence[Change], confidence: Confidence | None, short: Mapping[str, str]) -> list[Change]:
    import pandas as pd  # noqa: PLC0415 - half a second that the editor need not wait for

    if not changes:
        return []
    key = saved_settings.key_for("learn.changes", [(change.kind, *change.arc) for change in changes])
    saved = saved_settings.recall("learn.declined", _Declined, _Declined())
    declined = set(saved.arcs if saved.proposal == key else ())
    if key not in st.session_state:  # the list keeps its own clicks, and drops one whenever its rows change under it
        st.session_state["learn.declined.at_first"] = declined
    at_first = st.session_state["learn.declined.at_first"]
    rows = [[change.arc not in at_first, *_described(change, confidence, short)] for change in changes]
    frame, column = pd.DataFrame(rows, columns=["Accept", *_HEADS]), st.column_config
    confidence_width = 250 if any(change.rule for change in changes) else 84
    edited = downloadable("Proposed arcs", partial(_columns, changes, confidence)).data_editor(
        frame,
        key=key,
        hide_index=True,
        row_height=28,
        height=38 + 28 * min(len(changes), 10),
        disabled=_HEADS,
        column_config={
            "Accept": column.CheckboxColumn("✓", width=34, pinned=True, help="Clear a box to decline that change"),
            "Bits saved": column.TextColumn(width=76, alignment="right", help="Off the description length"),
            "Confidence": column.TextColumn(
                width=confidence_width, alignment="right", help="The share of resamples that agree"
            ),
            "Direction": column.TextColumn(width=100),
        },
    )
    ticks: Sequence[bool] = edited["Accept"].tolist()
    cleared = tuple(change.arc for change, is_ticked in zip(changes, ticks, strict=True) if not is_ticked)
    if set(cleared) != declined:
        saved_settings.keep("learn.declined", _Declined(key, cleared))
    return [change for change, is_ticked in zip(changes, ticks, strict=True) if is_ticked]


def _measure_confidence(job: jobs.Job[Confidence, Confidence], area: DeltaGenerator) -> None:
    done = job.latest.resample_count if job.latest else 0
    row = area.container(horizontal=True, vertical_alignment="center")
    if job.is_running:
        bar, doing = row.empty(), "Measuring confidence. You need not wait."
        bar.progress(done / _RESAMPLES, doing)
        jobs.stop_button(job, row, "learn.confidence")
        current_tab.save()
        job.run(lambda confidence: bar.progress(confidence.fraction, doing))
        st.rerun()
    with row:
        text.note(f"Confidence is the share of {counted(done, 'resample')} of the cases that agree.")
        if job.is_stopped:
            st.button("Carry on", on_click=job.set_stopped, args=(False,))
