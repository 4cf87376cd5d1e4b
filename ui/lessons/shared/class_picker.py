"""The controls that choose a table and the column to predict, for the lessons on information."""

from collections.abc import Sequence

import streamlit as st

from engine.data.categories import Categories
from engine.lessons.gains import Cases
from ui.frames import lesson
from ui.state import saved_settings
from ui.state.saved_settings import key_for
from ui.state.session_cache import remembered
from ui.widgets.column_editor import categorical_columns
from ui.widgets.shortening import short_forms
from ui.widgets.table_picker import NO_TABLE, pick_table


def pick_columns(key: str, samples: Sequence[str], label: str) -> tuple[Categories, str] | None:
    """The coded table, and the name of the chosen column, which at first is the last."""
    data = pick_table(f"{key}.table", samples)
    if data is None or not data.names:
        return None
    target = saved_settings.widget(
        st.selectbox,
        label,
        key_for(f"{key}.target", data.names),
        data.names[-1],
        options=data.names,
        format_func=short_forms(data.names, 36).get,
    )
    return categorical_columns(f"{key}.columns", data, target), target


def cases_in(key: str, picked: tuple[Categories, str] | None) -> Cases:
    if picked is None:
        raise lesson.Waiting(NO_TABLE)
    return remembered(f"{key}.cases", picked, lambda: Cases.of(*picked))
