"""Show what becomes of each column of a table, and let the user change it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st
from msgspec import structs

from engine import Dataset, UserError
from engine.core.arrays import digest_of
from engine.core.numerals import number_text
from engine.core.phrases import counted, listed, named, quoted
from engine.data.categories import Categories, Reading, as_categories
from engine.data.dataset import Column, reads_as_missing
from engine.data.discretisation import histogram, parse_cuts
from engine.model.column_choices import ColumnChoice
from ui.state import saved_settings
from ui.widgets import charts, number_field, text
from ui.widgets.callbacks import with_value
from ui.widgets.html_table import Cell, show_table

_USES = {"states": "States", "intervals": "Ranges", "omit": "Leave out"}
_METHODS = {
    "frequency": "Equally many cases each",
    "width": "Equally wide",
    "mdl": "Predictive (MDL)",
    "own": "My own cuts",
}
_MOST_NOTES = 4
_MOST_LISTED = 300


@dataclass(frozen=True)
class _Editor:
    key: str
    data: Dataset
    target: str | None
    choices: Mapping[str, ColumnChoice]

    def choice(self, name: str) -> ColumnChoice:
        return self.choices.get(name, ColumnChoice())

    def change(self, name: str, **fields: Any) -> None:
        choices = _kept_choices(self.key, self.data)
        saved_settings.keep(
            f"{self.key}.choices", {**choices, name: structs.replace(choices.get(name, ColumnChoice()), **fields)}
        )

    def control(self, make: Callable[..., Any], label: str, name: str, field: str, shown: Any, **options: Any) -> None:
        """A widget that shows `shown`, and sets one field of a column's choice."""
        widget = self.widget(name, field)
        st.session_state[widget] = shown
        change = with_value(widget, lambda value: self.change(name, **{field: value}))
        make(label, key=widget, on_change=change, **options)

    def widget(self, name: str, field: str) -> str:
        return f"{self.key}.{field}.{digest_of([name]).hex()[:12]}"


def categorical_columns(key: str, data: Dataset, target: str | None = None, is_open: bool = False) -> Categories:
    """`as_categories` with the user's choices. Its controls are folded away, unless `is_open` gives them the width."""
    editor = _Editor(key, data, target, _kept_choices(key, data))
    result = _categories(editor)
    notes = list(result.notes)
    _ask_about_spellings(editor, result)
    if is_open:
        listing, controls = st.columns([1.15, 1], gap="medium")
        with listing:
            show_columns(result)
        with controls:
            _column_controls(editor, result)
    else:
        summary = f"Using {len(result.variables):,} of {counted(len(data.names), 'column')}"
        with st.expander(summary, key=f"{key}.open"):
            _column_controls(editor, result)
        if cut := [variable.name for variable in result.variables if variable.cuts is not None]:
            notes.insert(0, f"Cut {named(cut)} into ranges.")
    if notes:
        shown = notes[:_MOST_NOTES]
        if len(notes) > _MOST_NOTES:
            shown.append(f"There are {len(notes) - _MOST_NOTES:,} more such notes, with their columns.")
        text.note(" ".join(shown))
    return result


def show_columns(result: Categories) -> None:
    rows = [[name, _summary(reading)] for name, reading in list(result.readings.items())[:_MOST_LISTED]]
    show_table(["Column", "States"], rows, label_columns=2)
    if len(result.readings) > _MOST_LISTED:
        st.caption(f"These are the first {_MOST_LISTED} columns.")


def _summary(reading: Reading) -> str | Cell:
    if reading.variable is None:
        return Cell("", lead=f"Left out: {reading.reason}")
    cuts, states = reading.variable.cuts, reading.variable.states
    words = f"Ranges, cut at {listed(map(number_text, cuts))}" if cuts else ", ".join(states)
    return words if len(words) <= 40 else f"{words[:28].rstrip(', ')}… ({len(states):,} in all)"


def _kept_choices(key: str, data: Dataset) -> dict[str, ColumnChoice]:
    stored = saved_settings.recall(f"{key}.choices", dict[str, ColumnChoice], {})
    return {name: choice for name, choice in stored.items() if name in data.names}


def _categories(editor: _Editor) -> Categories:
    job = editor.data.digest, editor.choices, editor.target
    result: Categories
    done, result = st.session_state.get(f"{editor.key}.result", (None, None))
    if done != job:
        result = as_categories(editor.data, editor.choices, editor.target)
        st.session_state[f"{editor.key}.result"] = job, result
    return result


def _ask_about_spellings(editor: _Editor, result: Categories) -> None:
    for name, reading in result.readings.items():
        if reading.spellings and reading.spellings.unclear and editor.choice(name).merge_case is None:
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                st.markdown(text.plain(f"In {quoted(name)}, are {named(reading.spellings.unclear[0])} the same?"))
                for label, answer in (("The same", True), ("Different", False)):
                    widget = editor.widget(name, label)
                    st.button(label, key=widget, on_click=editor.change, args=(name,), kwargs={"merge_case": answer})
            return


def _column_controls(editor: _Editor, result: Categories) -> None:
    names = list(result.readings)
    first = next((name for name in names if result.readings[name].use == "intervals"), names[0])
    name = saved_settings.widget(st.selectbox, "Change the column", f"{editor.key}.column", first, options=names)
    reading, column = result.readings[name], editor.data.column(name)
    ruled_out = {"omit": name == editor.target, "intervals": len(column.texts) == len(column.values)}
    editor.control(
        st.segmented_control,
        "Use it as",
        name,
        "use",
        reading.use,
        options=[use for use in _USES if not ruled_out.get(use)],
        format_func=_USES.get,
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    if reading.use == "intervals":
        _interval_controls(editor, reading, result)
    else:
        _state_controls(editor, reading)
    if result.notes[_MOST_NOTES - 1 :]:  # the notes below the editor may have no room for this column's
        for note in reading.notes:
            text.note(note)


def _state_controls(editor: _Editor, reading: Reading) -> None:
    name, spellings, choice = reading.name, reading.spellings, editor.choice(reading.name)
    column = editor.data.column(name)
    if spellings is None:
        holds = f" It holds {named(column.values[:3])}…" if column.values else ""
        text.note(f"Left out: {reading.reason}.{holds}")
    else:
        text.note(f"{counted(len(spellings.states), 'state')}: {listed(spellings.states, 12)}.")
        if spellings.has_case_variants:
            is_merged = len({state.casefold() for state in spellings.states}) == len(spellings.states)
            editor.control(st.checkbox, "Capitals make no difference", name, "merge_case", is_merged)
    words = [word for word in column.texts.values() if reads_as_missing(word) and not reads_as_missing(word, False)]
    if words and not column.is_declared:
        editor.control(
            st.checkbox, text.plain(f"{named(words)} is a state, not a blank"), name, "keep_na", choice.keep_na
        )


def _interval_controls(editor: _Editor, reading: Reading, result: Categories) -> None:
    name, choice = reading.name, editor.choice(reading.name)
    cuts = result.variable(name).cuts or ()
    targets = [other for other in result.names if other != name]
    method_widget, cuts_widget = editor.widget(name, "method"), editor.widget(name, "cuts")
    against = next((other for other in (choice.target, editor.target) if other in targets), None)

    def set_method(method: str) -> None:
        editor.change(name, method=method, cuts=choice.cuts or (cuts if method == "own" else ()))

    def set_cuts(typed: str) -> None:
        try:
            editor.change(name, cuts=parse_cuts(typed))
        except UserError as error:
            st.session_state[f"{cuts_widget}.error"] = str(error)

    methods = [method for method in _METHODS if method != "mdl" or targets]
    st.session_state[method_widget] = method = choice.method if choice.method in methods else "frequency"
    with st.container(horizontal=True):
        choose = with_value(method_widget, set_method)
        st.selectbox("Ranges", methods, format_func=_METHODS.__getitem__, key=method_widget, on_change=choose)
        if method == "own":
            problem = st.session_state.pop(f"{cuts_widget}.error", None)
            if not problem:
                st.session_state[cuts_widget] = ", ".join(map(number_text, choice.cuts))
            st.text_input(
                "Cut at", key=cuts_widget, placeholder="18, 40, 65", on_change=with_value(cuts_widget, set_cuts)
            )
        elif method == "mdl":
            editor.control(
                st.selectbox, "Predicting", name, "target", against, options=targets, placeholder="Choose a column"
            )
        else:
            number_field.showing(
                "How many",
                editor.widget(name, "interval_count"),
                choice.interval_count,
                2,
                50,
                lambda count: editor.change(name, interval_count=count),
                step=1,
                width=130,
            )
    if method == "own" and problem:
        text.error(problem)
    show_histogram(editor.key, editor.data.column(name), editor.data, cuts)


def show_histogram(key: str, column: Column, data: Dataset, cuts: tuple[float, ...]) -> None:
    edges, cases = histogram(column.row_numbers(), data.weights)
    chart = charts.figure(y_title="Cases", height=190)
    chart.add_bar(
        x=edges[:-1],
        y=cases,
        width=edges[1] - edges[0],
        offset=0,
        marker_color=charts.BLUE,
        marker_opacity=0.7,
        hovertemplate="%{y:,.0f} cases<extra></extra>",
    )
    lines = [
        {"type": "line", "x0": cut, "x1": cut, "y0": 0, "y1": 1, "yref": "paper", "line_color": charts.ORANGE}
        for cut in cuts
    ]
    labels, free_from, letter = [], -math.inf, (edges[-1] - edges[0]) / 30  # about 30 digits fit across
    for cut, label in zip(cuts, map(number_text, cuts), strict=True):
        if cut - letter * len(label) / 2 >= free_from:
            labels.append({"x": cut, "y": 1, "yref": "paper", "yanchor": "bottom", "text": label, "showarrow": False})
            free_from = cut + letter * (len(label) + 1) / 2
    charts.show(chart.update_layout(shapes=lines, annotations=labels), f"{key}.histogram")
