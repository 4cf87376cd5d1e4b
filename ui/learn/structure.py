"""Find the arcs, and remember which of the network's arcs came from data."""

from collections.abc import Generator

import msgspec
import streamlit as st

from engine.core.phrases import quoted
from engine.editing.graph_edits import AddNodes
from engine.editing.structure_edits import AcceptChanges
from engine.learning.structure.discovery import Discovery, discovering
from engine.learning.structure.proposal import Proposal, proposal_for
from engine.learning.structure.settings import Settings
from engine.model.provenance import Arc
from ui.learn.fit_settings import FitSettings
from ui.learn.matched_table import COLUMNS, MatchedTable, is_afresh, start_afresh
from ui.learn.proposal import show_proposal
from ui.learn.steps import PROBABILITIES, go_to
from ui.learn.structure_options import Options, choose_options, describe_rules
from ui.state import current_tab, saved_settings
from ui.widgets import jobs, text
from ui.widgets.column_editor import categorical_columns


class Origin(msgspec.Struct, frozen=True):
    """Of the arcs that were last accepted. A check must find those again, or they would have seen its cases."""

    options: Options = Options()
    drawn: tuple[Arc, ...] = ()  # the user's own, from before
    learnt: tuple[Arc, ...] = ()


def origin_of(matched: MatchedTable) -> Origin | None:
    """None unless the network still has most of the arcs that were accepted."""
    origin = saved_settings.recall("learn.origin", Origin, Origin())
    standing = set(origin.learnt).intersection(matched.network.arcs)
    return origin if standing and 2 * len(standing) >= len(origin.learnt) else None


def find_arcs(matched: MatchedTable) -> None:
    table, network = matched.encoding.table, matched.network
    _introduce(matched)
    found = None
    if table.variables:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            has_hidden = bool(matched.drawn.nodes and matched.task.hidden)
            options = choose_options(table.names, matched.data.names[-1], bool(network.arcs), has_hidden)
            action = st.empty()
            if not matched.drawn.nodes:
                _offer_nodes(matched)
        describe_rules(options)
        locked = [name for name, node in matched.document.nodes.items() if node.is_locked]
        seed = FitSettings.recalled(matched).seed
        inputs = matched.inputs, matched.choices, options, seed
        found = jobs.on_demand(
            "learn.discovery",
            inputs,
            lambda: _proposing(matched, options.settings(network, locked), seed),
            action,
            "Find the arcs",
            f"Looking for arcs. {jobs.COMPILING}",
        )
    if found and (edit := show_proposal(*found, inputs, seed, action)):
        _accept(matched, options, edit)
    categorical_columns(COLUMNS, matched.data, is_open=not matched.drawn.nodes and not found)


def _proposing(
    matched: MatchedTable, settings: Settings, seed: int
) -> Generator[float, None, tuple[Discovery, Proposal]]:
    discovery = yield from discovering(matched.encoding.table, settings, seed)
    return discovery, proposal_for(discovery)


def _introduce(matched: MatchedTable) -> None:
    present = current_tab.work().document
    if matched.drawn.nodes:
        words = f"See which arcs the table supports. {quoted(present.title)} changes only if you accept them."
    else:
        words = "Each column becomes a node. Let the table suggest the arcs, or draw them yourself."
        if present.nodes and is_afresh(matched.data):
            words += f" {quoted(present.title)} stays under File ▸ Recent."
        elif present.nodes:
            words = (
                f"No column is named like a node of {quoted(present.title)}, which stays under File ▸ Recent. {words}"
            )
    st.markdown(text.plain(words))


def _offer_nodes(matched: MatchedTable) -> None:
    if st.button("Make a node of each column", help="With no arcs, for you to draw"):
        matched.change(AddNodes(matched.encoding.table.nodes()))
        current_tab.go_to_editor()
    if is_afresh(matched.data):
        st.button("Cancel", type="tertiary", on_click=start_afresh, args=(None,))


def _accept(matched: MatchedTable, options: Options, edit: AcceptChanges) -> None:
    earlier = origin_of(matched) or Origin(drawn=matched.network.arcs)
    message = matched.change(edit)
    arcs, own = current_tab.work().document.network.arcs, set(earlier.drawn)
    # After removals alone, the arcs that stay are the ones that the data chose.
    learnt = tuple(arc for arc in arcs if arc not in own) or (arcs if edit.changes else ())
    saved_settings.keep("learn.origin", Origin(options, earlier.drawn, learnt))
    go_to(PROBABILITIES, message, learn_at_once=True)
