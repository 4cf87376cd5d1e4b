"""An answer for each row of a second table."""

from itertools import islice

import streamlit as st

from engine.core.phrases import counted, listed
from engine.lessons.naive_bayes_uses import Classified, classify
from ui.frames import lesson
from ui.lessons.naive_bayes.controls import SAMPLES, Setup
from ui.state import saved_settings
from ui.state.session_cache import remembered
from ui.widgets import text
from ui.widgets.downloads import download_table
from ui.widgets.html_table import show_table
from ui.widgets.number_text import cases, decimal
from ui.widgets.shortening import shortened
from ui.widgets.table_columns import tidy_columns
from ui.widgets.table_picker import pick_table

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 100, 12
_MOST_NAMED = 3


def new_table(setup: Setup) -> None:
    headline = st.container()
    picker, answers = st.columns([1, 2.1], gap="medium")
    with picker.container(gap="xsmall"):
        st.markdown("**The table to classify**")
        if st.session_state.get("naive-bayes.source") != "Sample" and not saved_settings.has("naive-bayes.new.source"):
            saved_settings.keep("naive-bayes.new.source", "Upload")  # no sample has the columns of the user's own table
        data = pick_table("naive-bayes.new", [st.session_state.get("naive-bayes.sample", SAMPLES[0])])
        data = tidy_columns("naive-bayes.new.columns", data)
    if data is None:
        with headline:
            lesson.result("Give a second table with the same column names, and each of its rows gets an answer.")
        return
    with lesson.errors_in(answers.container(gap="xsmall")):
        found = remembered(
            "naive-bayes.new", (setup.job, data.digest), lambda: classify(setup.model, setup.examples, data)
        )
        with headline:
            lesson.result(_summary(found, setup.model.target.states))
        _preview(found)
        download_table("Download with the answers", "classified", found.columns)
        for note in found.notes[:5]:
            text.note(note)


def _summary(found: Classified, classes: tuple[str, ...]) -> str:
    given = sorted(zip(found.class_cases.tolist(), shortened(classes), strict=True), reverse=True)
    parts = [f"**{text.plain(name)}** for {counted(count, 'case')}" for count, name in given if count]
    if len(parts) > _MOST_NAMED + 1:
        rest = counted(sum(count for count, _ in given[_MOST_NAMED:]), "case")
        parts[_MOST_NAMED:] = [f"{len(parts) - _MOST_NAMED:,} other classes for {rest}"]
    if found.undecided:
        parts.append(f"none for {counted(found.undecided, 'case')}")
    sentence = f"The answer is {listed(parts) or 'for no cases'}."
    if known := found.confusion:
        sentence += f" That agrees with the table in {cases(known.correct_count)} of {cases(known.case_count)}."
    return sentence


def _preview(found: Classified) -> None:
    """The answers come first, where they are seen without scrolling."""
    answer, *beliefs, remark = found.added
    own = [name for name in found.columns if name not in found.added]
    remarks = [remark] if any(found.columns[remark]) else []
    names = [answer, *beliefs[:_PREVIEW_COLUMNS], *remarks, *own[:_PREVIEW_COLUMNS]]
    columns = [list(islice(found.columns[name], _PREVIEW_ROWS)) for name in names]
    texts = [
        shortened((cell if isinstance(cell, str) else decimal(cell) if cell >= 0 else "" for cell in column), 40)
        for column in columns
    ]
    show_table(shortened(names), zip(*texts, strict=True), label_columns=len(names), name=None)
