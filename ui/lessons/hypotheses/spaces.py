"""Controls that choose a hypothesis space and its examples. Each returns what reads them, once all are drawn."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from engine import UserError
from engine.data.dataset import MISSING
from engine.lessons import concepts
from engine.lessons.concepts import Examples, Space
from ui.frames import lesson
from ui.state import saved_settings
from ui.widgets import text
from ui.widgets.table_columns import categorical_columns
from ui.widgets.table_picker import pick_table
from ui.widgets.text_grid import grid_rows, text_grid

Reader = Callable[[], tuple[Space, Examples]]

RANGES, TABLE, OWN = "Ranges of numbers", "Rules about a table's columns", "My own list"
_LARGEST = 20
_RANGE_EXAMPLES = [["4", "yes"], ["8", "no"], ["5", "yes"], ["1", "no"]]
_OWN = [["even", "", "2, 4, 6"], ["odd", "", "1, 3, 5"], ["small", "", "1, 2, 3"], ["prime", "", "2, 3, 5"]]
_OWN_EXAMPLES = [["3", "yes"], ["4", "no"]]


def choose_space(key: str, prefer_small: bool, asks_examples: bool) -> Reader:
    """`key` sets apart the prior, which each part of the lesson chooses for itself."""
    kind = saved_settings.widget(
        st.selectbox,
        "The hypotheses",
        "hypotheses.space",
        RANGES,
        options=[RANGES, TABLE, OWN],
        label_visibility="collapsed",
    )
    if kind == OWN:
        return _own(asks_examples)
    label = "Prior favours narrow ranges" if kind == RANGES else "Prior favours fewer conditions"
    prefer_small = saved_settings.widget(
        st.toggle,
        label,
        f"{key}.prefer_small",
        prefer_small,
        help="Each further number or condition halves a hypothesis's prior. When this is off, the prior is uniform.",
    )
    return _ranges(prefer_small, asks_examples) if kind == RANGES else _table(prefer_small)


def _ranges(prefer_small: bool, asks_examples: bool) -> Reader:
    largest = saved_settings.widget(
        st.slider, "Numbers from 1 to", "hypotheses.largest", 8, min_value=2, max_value=_LARGEST
    )
    heads = ["Example", "In the range?"]
    rows = text_grid("hypotheses.range_examples", heads, _RANGE_EXAMPLES) if asks_examples else []
    space = concepts.ranges(largest, prefer_small)
    further = f", or raise “Numbers from 1 to”, which goes up to {_LARGEST}" if largest < _LARGEST else ""
    remedy = f"Use a whole number from 1 to {largest}{further}."
    return lambda: (space, concepts.read_examples(rows, space, remedy))


def _own(asks_examples: bool) -> Reader:
    rows = text_grid("hypotheses.own", ["Name", "Prior", "Says yes to"], _OWN)
    st.caption("Blank priors share equally what the others leave.")
    key = "hypotheses.own_examples"
    examples = (
        text_grid(key, ["Example", "Yes or no"], _OWN_EXAMPLES) if asks_examples else grid_rows(key, _OWN_EXAMPLES)
    )

    def read() -> tuple[Space, Examples]:
        space = concepts.read_space(rows, [row[0] for row in examples])
        return space, concepts.read_examples(examples if asks_examples else [], space)

    return read


def _table(prefer_small: bool) -> Reader:
    data = pick_table("hypotheses.table", ["tennis.csv", "two-attributes.csv"])
    if data is None:
        return _raising(
            lesson.Waiting("Choose a table on the left, with a row per example and a column for its answer.")
        )
    row = st.container(horizontal=True, gap="xsmall")
    with row:
        target = saved_settings.widget(
            st.selectbox, "Answer column", "hypotheses.target", data.names[-1], options=data.names
        )
    table = categorical_columns("hypotheses.columns", data, target)
    attributes = [variable for variable in table.variables if variable.name != target]
    if not attributes or target not in table.names:
        return _raising(
            UserError("The table needs a column of answers, and at least one other for the rules to ask about.")
        )
    states, codes = table.variable(target).states, table.codes[target]
    with row:
        yes = saved_settings.widget(
            st.selectbox, "Yes is", f"hypotheses.yes.{target}", concepts.likely_yes(states), options=states
        )
    text.note(f"A rule lists ⟨{', '.join(variable.name for variable in attributes)}⟩, where ? allows any value.")
    answers = np.where(codes == MISSING, MISSING, codes == states.index(yes))
    columns = np.array([table.codes[variable.name] for variable in attributes])
    if blanks := int(((columns == MISSING).any(axis=0) | (answers == MISSING)).sum()):
        text.note(f"Rows left out because of a blank: {blanks:,}.")
    return lambda: concepts.conjunctions(attributes, columns, answers, table.weights, prefer_small)


def _raising(error: UserError) -> Reader:
    def refuse() -> tuple[Space, Examples]:
        raise error

    return refuse
