"""The controls that choose a table and its columns for x and y."""

from collections.abc import Callable

import streamlit as st

from engine import UserError
from engine.core.phrases import counted
from engine.lessons.least_squares import Scatter
from engine.lessons.points import numeric_names
from ui.frames import lesson
from ui.state import saved_settings
from ui.widgets.shortening import short_forms
from ui.widgets.table_columns import tidy_columns
from ui.widgets.table_picker import pick_table

# Gives the points and the names of their axes. It is called on the stage, where its refusals then show.
Reader = Callable[[], tuple[Scatter, tuple[str, str]]]


def pick_scatter(key: str) -> Reader:
    data = tidy_columns(f"{key}.columns", pick_table(f"{key}.table", ["iris.csv", "wine.csv"]))
    offered = numeric_names(data) if data else []
    names = [name for name in data.names if name in offered] if data else []
    if len(names) > 1:
        shown = short_forms(names, 36).get
        with st.container(horizontal=max(map(len, names)) <= 16, gap="xsmall"):
            x = saved_settings.widget(st.selectbox, "x", f"{key}.x", names[-2], options=names, format_func=shown)
            y = saved_settings.widget(st.selectbox, "y", f"{key}.y", names[-1], options=names, format_func=shown)
    notes = st.empty()

    def read() -> tuple[Scatter, tuple[str, str]]:
        if data is None:
            raise lesson.Waiting("Choose a table on the left, with one column of numbers for x and one for y.")
        if len(names) < 2:
            raise UserError("A curve needs two columns of numbers, one for x and one for y. Choose a table with them.")
        points = Scatter.from_columns(data, x, y)
        if left_out := int((data.weights > 0).sum()) - len(points.x):
            notes.caption(f"Left out, for want of a number in x or y: {counted(left_out, 'row')}.")
        return points, (x, y)

    return read
