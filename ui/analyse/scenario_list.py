"""Save, load, rename and delete scenarios."""

import streamlit as st

from engine import Document
from engine.core.phrases import listed, quoted, unused_name
from engine.editing.scenario_edits import DeleteScenario, LoadScenario, RenameScenario, SaveScenario
from ui.analyse import controls
from ui.state import current_tab, saved_settings
from ui.widgets import text, wording
from ui.widgets.callbacks import with_value

_NAME_KEY, _USED_NAME_KEY = "analyse.sets.name", "analyse.sets.used"
_LONGEST_NAME = 80


def show_list(document: Document) -> None:
    dispatch, offer = current_tab.work().dispatch, {"offers_undo": True}  # this page has no toolbar
    for title, scenario in document.scenarios.items():
        phrases = wording.evidence_phrases(document.network, scenario.findings, scenario.interventions)
        key, now = saved_settings.key_for("analyse.sets", title), " (now)" if scenario == document.standing else ""
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"scenario-{key}"):
            st.markdown(
                f"{wording.strong(title)}{now}: {text.plain(listed(phrases) or 'no findings')}", width="stretch"
            )
            st.button("Load", f"{key}.load", on_click=dispatch, args=(LoadScenario(title),), kwargs=offer)
            _offer_to_rename(title, f"{key}.rename")
            st.button("Delete", f"{key}.delete", on_click=dispatch, args=(DeleteScenario(title),), kwargs=offer)


def _offer_to_rename(title: str, key: str) -> None:
    rename = with_value(key, lambda name: current_tab.work().dispatch(RenameScenario(title, name)))
    with st.popover("Rename"):
        st.text_input("New name", title, key=key, on_change=rename)


def offer_to_save(document: Document) -> None:
    """A name that another scenario has is only taken once the user agrees."""
    work, spare_name = current_tab.work(), unused_name(f"Scenario {len(document.scenarios) + 1}", document.scenarios)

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
        st.text_input(
            "A name for the findings on the left", key=_NAME_KEY, placeholder=spare_name, max_chars=_LONGEST_NAME
        )
        st.form_submit_button("Save as a scenario", type="primary", on_click=submit)
    if not is_used(name := st.session_state.get(_USED_NAME_KEY, "")):
        st.session_state.pop(_USED_NAME_KEY, None)
        return
    held = listed(document.scenarios[name].described(document.network).values()) or "no findings"
    question.warning(text.plain(f"There is already a scenario called {quoted(name)}, with {held}. Replace it?"))
    other_name = unused_name(name, document.scenarios)
    with question, controls.row():
        st.button("Replace it", on_click=settle, args=(name,))
        st.button(text.plain(f"Save as {quoted(other_name)}"), on_click=settle, args=(other_name,))
        st.button("Cancel", on_click=settle, args=(None,))
