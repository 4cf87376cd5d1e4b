"""Questions about the open network, with its beliefs hidden."""

import streamlit as st

from engine import Document
from session.editor.spotlight import Spotlight
from ui.frames.beside_board import beside_board
from ui.practice.questions import ask_independence, ask_posterior
from ui.state import saved_settings
from ui.widgets.styles import add_style

# The keys are stored in browsers, so the wording can change freely.
KINDS = {"posterior": ("Work out a probability", ask_posterior), "independence": ("Independent?", ask_independence)}


def ask(document: Document) -> Spotlight:
    kind = saved_settings.widget(
        st.segmented_control,
        "Kind of question",
        "practice.kind",
        "posterior",
        options=list(KINDS),
        format_func=lambda key: KINDS[key][0],
        required=True,
        label_visibility="collapsed",
    )
    return KINDS[kind][1](document)


add_style("practice")
beside_board(ask, hides_beliefs=True)
