"""Let the user check and correct how the table's columns match the network."""

import streamlit as st

from engine import Dataset, Document
from engine.core.phrases import counted, named
from engine.data.matching import match_columns
from session.renames import followed
from ui.state import current_tab, saved_settings
from ui.widgets import text
from ui.widgets.callbacks import with_value
from ui.widgets.html_table import show_table

_MOST_LISTED = 300


def matched_columns(document: Document, data: Dataset) -> dict[str, str | None]:
    """Each node's column, by name or as the user has corrected it."""
    network, available = document.network, data.unweighted().names
    key = "learn.columns"
    corrections = saved_settings.recall(
        key, dict[str, tuple[list[str], str | None]], {}
    )  # node: (the table's columns, its own)
    corrections = {followed(current_tab.settings(), name, document.nodes): its for name, its in corrections.items()}
    columns = match_columns(network, data)
    columns |= {n: column for n, (names, column) in corrections.items() if n in network and tuple(names) == available}
    without = [name for name, column in columns.items() if column is None]
    spare = [name for name in data.names if name not in columns.values()]

    def correct(column: str | None) -> None:
        saved_settings.keep(key, {**corrections, node: (available, column)})

    summary = f"{len(columns) - len(without):,} of {counted(len(columns), 'node')} matched to a column"
    with st.expander(summary, key="learn.matches"):
        left, right = st.columns(2)
        node = left.selectbox(
            "The node", network.names, key="learn.node", index=network.positions[[*without, *columns][0]]
        )
        options = [None, *available]
        widget = f"learn.column.{data.digest.hex()}.{network.positions[node]}.{options.index(columns[node])}"
        right.selectbox(
            "reads the column",
            options,
            index=options.index(columns[node]),
            key=widget,
            placeholder="(none)",
            format_func=lambda column: column or "(none)",
            on_change=with_value(widget, correct, forget=True),
        )
        rows = [[name, column or "(none)"] for name, column in columns.items()]
        rows.sort(key=lambda row: columns[row[0]] is not None)
        show_table(["Node", "Column"], rows[:_MOST_LISTED], label_columns=2, marked=range(len(without)))
    if len(without) < len(columns):
        sentences = [f"No column for {named(without)}."] if without else []
        if spare:
            sentences.append(f"No node reads {named(spare)}.")
        if sentences:
            text.note(" ".join(sentences))
    return columns
