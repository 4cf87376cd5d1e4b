"""The Streamlit component that carries the channel, and that the editor is drawn in."""

from collections.abc import Mapping

import streamlit as st

from session.editor.spotlight import Spotlight
from session.editor.view import publish_board, publish_editor
from session.sync.channel import Channel
from ui.editor.working_and_rows import go_to_row_curve, show_working
from ui.state.current_tab import current_workspace
from ui.widgets.callbacks import with_value
from ui.widgets.components import component


@st.fragment
def editor() -> None:
    channel = _channel()
    if channel.workspace.is_restored:
        publish_editor(channel.mirror, channel.workspace)
    _mount(channel, "editor")
    if channel.workspace.working:
        show_working(channel.workspace, channel.workspace.working)
    if row := channel.workspace.row_to_analyse:
        channel.workspace.row_to_analyse = None
        go_to_row_curve(*row)


def board(spotlight: Spotlight | None = None) -> None:
    """The live canvas beside other things. A page calls this at most once, and runs again after each gesture."""
    channel = _channel()
    publish_board(channel.mirror, channel.workspace, spotlight or Spotlight())
    _mount(channel, "board")
    st.session_state["has_board"] = True


def keeper() -> None:
    """The link alone, unless the page has drawn a board."""
    if not st.session_state.pop("has_board", False):
        _keeper()


@st.fragment
def _keeper() -> None:
    channel = _channel()
    if channel.workspace.needs_rerun:
        channel.workspace.needs_rerun = False
        st.rerun()
    _mount(channel, "keeper")


def _channel() -> Channel:
    if "channel" not in st.session_state:
        st.session_state["channel"] = Channel(current_workspace())
    channel: Channel = st.session_state["channel"]
    return channel


def _mount(channel: Channel, role: str) -> None:
    def receive(events: Mapping[str, str | None]) -> None:
        if mail := events.get("mail"):
            channel.receive(mail)
        channel.workspace.needs_rerun &= role == "keeper"  # the other roles redraw everything anyway

    component(role, "main.js")(key=role, data=channel.reply(), on_mail_change=with_value(role, receive))
