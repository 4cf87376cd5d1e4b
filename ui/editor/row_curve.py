"""The way from a learnt row in the inspector to its Beta curve on the Analyse page."""

import streamlit as st

from ui.state import saved_settings


def go_to_row_curve(node: str, row_label: str) -> None:
    saved_settings.assign("analyse.question", "sure")
    saved_settings.assign("analyse.sure.view", "One row")
    saved_settings.assign("analyse.row.node", node)
    saved_settings.assign("analyse.row.label", row_label)
    st.switch_page("pages/analyse.py")
