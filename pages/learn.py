"""From the user's own table to a checked model: table, structure, probabilities, check."""

from collections.abc import Callable

import streamlit as st

from engine import Dataset, Document
from ui.frames import lesson
from ui.learn import check, compare, hidden, knowledge, probabilities, stepper, structure
from ui.learn.matched_table import MatchedTable, is_afresh, start_afresh
from ui.learn.steps import CHECK, PROBABILITIES, STRUCTURE, choose_step, show_last_change
from ui.state import current_tab
from ui.widgets import column_matching
from ui.widgets.table_picker import pick_table
from ui.widgets.value_matching import Values

SAMPLES = ["chest-clinic-patients.csv", "hidden-node-counts.csv", "tennis.csv", "shopping-baskets.csv"]
PARTS: dict[str, dict[str, Callable[[MatchedTable], None]]] = {
    STRUCTURE: {"Arcs": structure.find_arcs, "Hidden nodes": hidden.hidden_nodes},
    PROBABILITIES: {
        "Learn": probabilities.learn,
        "Step through EM": stepper.step_through,
        "Locks and experts": knowledge.locks_and_experts,
    },
    CHECK: {"Predictions": check.predict, "Compare networks": compare.compare},
}


def match_table(document: Document, data: Dataset) -> tuple[MatchedTable, Values | None]:
    """The table with the network on the canvas; or with an empty one, if the two have nothing in common."""
    columns = column_matching.matched_columns(document, data) if document.nodes else {}
    if not any(columns.values()) or is_afresh(data):
        return MatchedTable(data, Document()), None
    values = Values(document, data, columns)
    values.show_receipt()
    st.button("Make a new network from this table…", type="tertiary", on_click=start_afresh, args=(data,))
    return MatchedTable(data, document, columns, values.result), values


def show_step(matched: MatchedTable) -> None:
    step = choose_step(matched)
    parts = PARTS[step]
    for tab, part in zip(
        st.tabs(list(parts), key=f"learn.part.{step}", on_change="rerun"), parts.values(), strict=True
    ):
        if tab.open:
            with lesson.errors_in(tab):
                if matched.drawn.nodes or step == STRUCTURE:
                    part(matched)
                else:
                    st.markdown("This needs a network. Make one from the table first, under **Structure**.")


def main() -> None:
    document = current_tab.work().document
    table_side, learning_side = st.columns([1, 2.6], gap="medium")
    with table_side:
        st.header("1 · Your table", anchor=False)
        data = pick_table("learn", SAMPLES, document.network.names)
        matched, values = match_table(document, data) if data else (None, None)
        show_last_change()
    with learning_side:
        if matched is None:
            st.header("Learn from data", anchor=False)
            st.markdown(
                "Choose a table on the left: one row per case, and one column per node. "
                "Then find the structure, learn the probabilities, and check the result."
            )
        elif values and not values.is_settled:
            st.header("What do these values mean?", anchor=False)
            values.ask()
        else:
            show_step(matched)


main()
