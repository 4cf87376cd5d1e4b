"""The way from the canvas or the inspector to one question on the Analyse page."""

import streamlit as st

from ui.state import current_tab, saved_settings


def go_if_asked() -> None:
    focus = current_tab.focus()
    settings, focus.to_analyse = focus.to_analyse, {}
    for key, value in settings.items():
        saved_settings.assign(f"analyse.{key}", value)
    if settings:
        st.switch_page("pages/analyse.py")
