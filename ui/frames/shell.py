"""What surrounds every page: the look, the wait for the user's work, and errors."""

import logging

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from engine import UserError
from server import admission_queue, startup
from session import sharing
from session.workspace import UNEXPECTED
from ui.editor import bridge
from ui.state import current_tab
from ui.widgets import text
from ui.widgets.styles import STATIC, add_style


def show(page: StreamlitPage, has_canvas: bool) -> None:
    """Run the page. One without a canvas waits for the browser's saved work, and gets an unseen channel to it."""
    st.set_page_config(
        page_title=f"{page.title} · Beliefboard", page_icon=STATIC / "images" / "icon.svg", layout="wide"
    )
    add_style("app")
    if not startup.engine_is_ready.wait(1.5):
        with st.spinner(startup.COMPILING):
            startup.engine_is_ready.wait(60)
    if has_canvas:
        page.run()
        return
    slot = st.container(key="autosave-slot")

    def autosave() -> None:
        with slot:
            bridge.autosave()

    current_tab.when_saving(autosave)
    if current_tab.channel().is_restored:
        try:
            with admission_queue.admit_page():
                page.run()
        except Exception as error:
            report_error(error)
        sharing.send_awaited_link(current_tab.settings(), current_tab.outbox())
    current_tab.save()  # last, so that it carries whatever the page changed


def report_error(error: Exception) -> bool:
    """Show a plain message in place of a traceback. Streamlit calls this for errors in callbacks too."""
    if isinstance(error, UserError):
        text.error(str(error))
    else:
        logging.getLogger(__name__).error("Unexpected error", exc_info=error)
        text.error(UNEXPECTED)
    return True
