"""From the user's own table to a checked model: table, columns, arcs, probabilities, check."""

from collections.abc import Callable

import streamlit as st

from ui.frames import lesson
from ui.learn import check, columns, compare, hidden, knowledge, probabilities, stepper, structure
from ui.learn.matched_table import MatchedTable
from ui.learn.pupil import match_table
from ui.learn.steps import ARCS, CHECK, COLUMNS, PROBABILITIES, open_part, show_last_change, show_steps
from ui.widgets import text
from ui.widgets.column_editor import survey_note
from ui.widgets.styles import add_style
from ui.widgets.table_picker import pick_table

SAMPLES = ["chest-clinic-patients.csv", "hidden-node-counts.csv", "tennis.csv", "shopping-baskets.csv"]
PARTS: dict[str, dict[str, Callable[[MatchedTable], None]]] = {
    COLUMNS: {"Columns": columns.look_over},
    ARCS: {"Arcs": structure.find_arcs, "Hidden nodes": hidden.hidden_nodes},
    PROBABILITIES: {
        "Learn": probabilities.learn,
        "Step through EM": stepper.step_through,
        "Locks and experts": knowledge.locks_and_experts,
    },
    CHECK: {"Predictions": check.predict, "Compare networks": compare.compare},
}


def show_step(matched: MatchedTable) -> None:
    step = show_steps(matched)
    if matched.read.doubts and step != COLUMNS:
        columns.ask(matched)
    elif matched.is_new and step in (PROBABILITIES, CHECK):
        st.markdown("This needs a network. Make one from the table first, under **Arcs**.")
    else:
        part, place = open_part(step, list(PARTS[step]))
        with lesson.errors_in(place):
            PARTS[step][part](matched)


def main() -> None:
    add_style("learn")
    table_side, learning_side = st.columns([1, 3.1], gap="medium")
    with table_side:
        st.header("1 · Your table", anchor=False)
        data = pick_table("learn", SAMPLES)
        matched = data and match_table(data)
        if matched and matched.data.is_survey:
            text.note(survey_note(matched.data))
        show_last_change()
    with learning_side.container(gap="xsmall"):
        if matched:
            show_step(matched)
        else:
            st.header("Learn from data", anchor=False)
            st.markdown(
                "Choose a table on the left: one row per case, and one column per node. "
                "Then look over its columns, find the arcs, learn the probabilities, and check the result."
            )


main()
