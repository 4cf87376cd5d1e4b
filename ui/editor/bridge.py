"""The Streamlit component that carries the channel, and that the editor is drawn in."""

from collections.abc import Mapping
from typing import Literal

import streamlit as st

from session.editor.spotlight import Spotlight
from session.editor.view import publish_board, publish_editor
from session.sync.channel import Channel
from ui.editor.to_analyse import go_if_asked
from ui.editor.working_dialog import show_working
from ui.state import current_tab
from ui.widgets.callbacks import with_value
from ui.widgets.components import component


@st.fragment
def editor() -> None:
    channel, work, focus = current_tab.channel(), current_tab.work(), current_tab.focus()
    if channel.is_restored:
        publish_editor(channel.mirror, work.document, focus)
    _mount(channel, "editor")
    if focus.working:
        show_working(work.document, focus.working, on_close=focus.close_working)
    go_if_asked()


def board(spotlight: Spotlight | None = None) -> None:
    """The live canvas beside other things. A page calls this at most once, and runs again after each gesture."""
    channel = current_tab.channel()
    publish_board(channel.mirror, current_tab.work().document, spotlight or Spotlight())
    _mount(channel, "board")
    st.session_state["has_board"] = True


def autosave() -> None:
    """The channel alone, unless the page has drawn a board."""
    if not st.session_state.pop("has_board", False):
        _autosave()


@st.fragment
def _autosave() -> None:
    channel = current_tab.channel()
    if channel.has_changed_page:
        channel.has_changed_page = False
        st.rerun()
    _mount(channel, "autosave")


def _mount(channel: Channel, role: Literal["editor", "board", "autosave"]) -> None:
    def receive(events: Mapping[str, str | None]) -> None:
        if mail := events.get("mail"):
            channel.receive(mail)
        if role != "autosave":  # the other roles redraw everything anyway
            channel.has_changed_page = False

    component(role, "main.js")(key=role, data=channel.reply(), on_mail_change=with_value(role, receive))
