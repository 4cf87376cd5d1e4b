"""The frame of pages that keep the live network on the left, and put a question beside it."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from engine import Document, Unsettled
from session.editor.spotlight import Spotlight
from ui.editor.bridge import board
from ui.editor.to_analyse import go_if_asked
from ui.frames import shell
from ui.state import current_tab
from ui.widgets import text
from ui.widgets.styles import add_style


def beside_board(ask: Callable[[Document], Spotlight], hides_beliefs: bool = False) -> None:
    go_if_asked()
    document, spotlight = current_tab.work().document, Spotlight()
    add_style("analyse")
    board_side, question_side = st.columns([45, 55], gap="medium")
    with question_side, st.container(key="analyse-panel", gap="xsmall"):
        if document.nodes:
            try:
                spotlight = ask(document)
            except Unsettled as error:
                text.note(str(error))
                st.button("Go on", type="primary")
            except Exception as error:  # the board must still appear: changing the findings is the usual remedy
                shell.report_error(error)
        else:
            st.markdown("The canvas is empty, so there is nothing to ask yet. Draw a network, or open a sample.")
            if st.button("Go to the network", type="primary"):
                current_tab.go_to_editor()
    with board_side:
        board(replace(spotlight, hides_beliefs=hides_beliefs))
