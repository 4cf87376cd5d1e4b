"""The controls that choose a table and the column to predict, for the lessons on information."""

from collections.abc import Callable, Sequence

import streamlit as st

from engine import Dataset
from engine.core.phrases import named
from engine.data.categories import Categories, read_columns
from engine.data.dataset import Column, reads_as_missing
from engine.lessons.gains import Cases
from engine.model.column_choices import ColumnChoice
from ui.frames import lesson
from ui.state import saved_settings
from ui.state.saved_settings import key_for
from ui.state.session_cache import remembered
from ui.widgets import text
from ui.widgets.shortening import short_forms, shortened
from ui.widgets.table_columns import categorical_columns
from ui.widgets.table_picker import NO_TABLE, pick_table


def pick_columns(key: str, samples: Sequence[str], label: str) -> tuple[Categories, str] | None:
    """The coded table, and the name of the chosen column, which at first is the last."""
    question_place = st.container()  # first, where it is in view
    data = pick_table(f"{key}.table", samples)
    if data is None or not data.names:
        return None
    target = saved_settings.widget(
        st.selectbox,
        label,
        key_for(f"{key}.target", data.names),
        [name for name in data.names if name != data.count_name][-1],
        options=data.names,
        format_func=short_forms(data.names, 36).get,
    )
    table = categorical_columns(f"{key}.columns", data, target)
    with question_place:
        _ask_about_numbers(f"{key}.columns", data, table, target)
    return table, target


def _ask_about_numbers(key: str, data: Dataset, table: Categories, target: str) -> None:
    """A short table has so few different numbers that they pass for categories, which hides their order."""
    names = [
        name
        for name, reading in table.readings.items()
        if name != target
        and reading.use in ("states", "ordered")
        and table.choices.get(name, ColumnChoice()).use is None
        and _has_many_numbers(data.column(name))
    ]
    if not names:
        return

    def choose(choice_for: Callable[[str], ColumnChoice]) -> None:
        saved_settings.keep(f"{key}.choices", {**table.choices, **{name: choice_for(name) for name in names}})

    def ranges(name: str) -> ColumnChoice:
        """Cut where that predicts the target, or evenly if it does so nowhere."""
        telling = ColumnChoice("intervals", "mdl")
        is_cut = read_columns(data, {**table.choices, name: telling}, target).variable(name).cuts
        return telling if is_cut else ColumnChoice("intervals")

    with st.container(border=True, gap="xsmall"):
        columns = named(shortened(names), most=3)
        st.markdown(text.plain(f"Each number in {columns} counts as a category of its own, in no order."))
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Cut into ranges", type="primary", on_click=choose, args=(ranges,))
            st.button("Keep them", on_click=choose, args=(lambda _: ColumnChoice("states"),))


def _has_many_numbers(column: Column) -> bool:
    """Only numbers, and more of them than it would have ranges."""
    is_numeric = not column.is_declared and all(map(reads_as_missing, column.texts.values()))
    return is_numeric and len(column.values) - len(column.texts) > ColumnChoice().interval_count


def cases_in(key: str, picked: tuple[Categories, str] | None) -> Cases:
    if picked is None:
        raise lesson.Waiting(NO_TABLE)
    return remembered(f"{key}.cases", picked, lambda: Cases.of(*picked))
