"""The way from step to step."""

import streamlit as st

from ui.learn.matched_table import MatchedTable
from ui.state import current_tab
from ui.widgets import text

STRUCTURE, PROBABILITIES, CHECK = STEPS = "2 · Structure", "3 · Probabilities", "4 · Check"


def _first_step(matched: MatchedTable) -> str:
    """Someone who has drawn arcs or typed numbers wants probabilities. Others need a structure first."""
    nodes = matched.drawn.nodes.values()
    is_bare = (
        len(nodes) != 1 and not matched.drawn.network.arcs and all(node.annotations.never_filled for node in nodes)
    )
    return STRUCTURE if is_bare else PROBABILITIES


def choose_step(matched: MatchedTable) -> str:
    """Each table, and each visit to the page, begins at the step that suits it."""
    first = _first_step(matched)
    key = f"learn.step.{matched.data.digest.hex()}.{first}"
    st.session_state[key] = st.session_state.pop("learn.next", None) or st.session_state.get(key, first)
    step = st.segmented_control("Step", STEPS, key=key, required=True, label_visibility="collapsed", width="stretch")
    return str(step)


def show_last_change() -> None:
    if message := st.session_state.pop("learn.message", ""):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.success(text.plain(message))
            st.button("Undo", on_click=current_tab.work().undo)


def go_to(step: str, message: str = "", learn_at_once: bool = False) -> None:
    st.session_state.update({"learn.next": step, "learn.message": message, "learn.at_once": learn_at_once})
    st.rerun()
