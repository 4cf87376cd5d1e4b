"""The parts of the workspace of the browser tab that this run is for."""

from collections.abc import Callable

import streamlit as st

from session.editor.focus import Focus
from session.outbox import Outbox
from session.settings import Settings
from session.sync.channel import Channel
from session.work import Work
from session.workspace import Workspace


def work() -> Work:
    return _workspace().work


def settings() -> Settings:
    return _workspace().settings


def focus() -> Focus:
    return _workspace().focus


def outbox() -> Outbox:
    return _workspace().outbox


def presenting_height() -> int:
    """Of the screen in pixels, or 0 while the tab is not presenting."""
    return _workspace().presenting.height


def channel() -> Channel:
    if "channel" not in st.session_state:
        st.session_state["channel"] = Channel(_workspace())
    own: Channel = st.session_state["channel"]
    return own


def when_saving(send: Callable[[], None]) -> None:
    st.session_state["saving"] = send


def save() -> None:
    """Hand the browser what it should store. A run can do that only once."""
    if send := st.session_state.pop("saving", None):
        send()


def go_to_editor() -> None:
    st.switch_page("pages/network.py")


def _workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    workspace: Workspace = st.session_state["workspace"]
    return workspace
