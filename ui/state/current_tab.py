"""Each browser tab's own workspace."""

import streamlit as st

from session.workspace import Workspace


def current_workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    workspace: Workspace = st.session_state["workspace"]
    return workspace


def go_to_editor() -> None:
    st.switch_page("pages/network.py")
