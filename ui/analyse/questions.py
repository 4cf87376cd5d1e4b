"""The questions on offer, and the panel in which one is asked."""

from collections.abc import Callable

import streamlit as st

from engine import Document
from session.editor.spotlight import Spotlight
from ui.analyse import (
    comparing,
    controls,
    credibility,
    joint,
    likeliest,
    observing,
    scoring,
    sensitivity,
    simulation,
    structure,
)

# The keys are stored in browsers, so the wording can change freely.
QUESTIONS: dict[str, tuple[str, Callable[[Document], Spotlight]]] = {
    "next": ("What should I observe next?", observing.show_next_observation),
    "likeliest": ("What is the most probable explanation?", likeliest.show_likeliest),
    "joint": ("How likely is a combination of states?", joint.show_joint),
    "doing": ("Is doing the same as seeing?", comparing.show_seeing_and_doing),
    "sets": ("How do sets of findings compare?", comparing.show_sets),
    "matter": ("Which numbers matter most?", sensitivity.show_sensitivity),
    "sure": ("How sure are the beliefs?", credibility.show_credibility),
    "independence": ("Are two nodes independent?", structure.show_independence),
    "blanket": ("What is a node's Markov blanket?", structure.show_blanket),
    "tree": ("What does the junction tree look like?", structure.show_junction_tree),
    "score": ("What does it predict for my table of cases?", scoring.show_scoring),
    "simulate": ("What would a table of its cases look like?", simulation.show_simulation),
}


def pick_question() -> Callable[[Document], Spotlight]:
    with st.container(key="analyse-question"):
        key = controls.pick_setting(
            "Ask a question", "question", list(QUESTIONS), format_func=lambda key: QUESTIONS[key][0]
        )
    return QUESTIONS[key][1]
