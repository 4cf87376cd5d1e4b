"""Naive Bayes on any table."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.numerals import percent
from engine.core.phrases import counted, listed
from engine.lessons.naive_bayes_uses import Classified, classify, cross_validate, on_own_rows
from ui.frames import lesson
from ui.lessons.naive_bayes import copied_feature, learnt_tables, one_case
from ui.lessons.naive_bayes.controls import SAMPLES, Setup, set_up
from ui.lessons.shared.accuracy import fold_controls, show_validation
from ui.state import saved_settings
from ui.state.session_cache import remembered
from ui.widgets import text
from ui.widgets.downloads import download_table
from ui.widgets.figures import cases, decimal
from ui.widgets.from_tables import NO_TABLE
from ui.widgets.html_table import show_table
from ui.widgets.table_picker import pick_table
from ui.widgets.text import short

IDEA = "Treat the features as independent within a class, and multiply their evidence."
PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 12


def accuracy(setup: Setup) -> None:
    with setup.controls:
        folds, seed = fold_controls("naive-bayes")
    validation, seen = remembered(
        "naive-bayes.validation",
        (setup.job, folds, seed),
        lambda: (
            cross_validate(setup.examples, setup.estimation, folds, seed),
            on_own_rows(setup.model, setup.examples),
        ),
    )
    remark = f"On the very cases that it learnt from, it gets {percent(seen.accuracy)}."
    show_validation("naive-bayes.accuracy", validation, remark=remark)


def new_table(setup: Setup) -> None:
    headline = st.container()
    picker, answers = st.columns([1, 2.1], gap="medium")
    with picker.container(gap="xsmall"):
        st.markdown("**The table to classify**")
        if st.session_state.get("naive-bayes.source") != "Sample" and not saved_settings.has("naive-bayes.new.source"):
            saved_settings.keep("naive-bayes.new.source", "Upload")  # no sample has the columns of the user's own table
        data = pick_table("naive-bayes.new", [st.session_state.get("naive-bayes.sample", SAMPLES[0])])
    if data is None:
        with headline:
            lesson.result("Give a second table with the same column names, and each of its rows gets an answer.")
        return
    with lesson.errors_in(answers.container(gap="xsmall")):
        found = remembered(
            "naive-bayes.new", (setup.job, data.digest), lambda: classify(setup.model, setup.examples, data)
        )
        with headline:
            lesson.result(summary(found, setup.model.target.states))
        preview(found)
        download_table("naive-bayes.download", "Download with the answers", "classified", found.columns)
        for note in found.notes[:5]:
            text.note(note)


def summary(found: Classified, classes: tuple[str, ...]) -> str:
    given = sorted(zip(found.class_cases.tolist(), classes, strict=True), reverse=True)
    parts = [f"**{text.plain(short(name))}** for {counted(count, 'case')}" for count, name in given if count]
    if found.undecided:
        parts.append(f"none for {counted(found.undecided, 'case')}")
    sentence = f"The answer is {listed(parts, most=4) or 'for no cases'}."
    if known := found.confusion:
        sentence += f" That agrees with the table in {cases(known.correct_count)} of {cases(known.case_count)}."
    return sentence


def preview(found: Classified) -> None:
    """The answers come first, where they are seen without scrolling."""
    answer, *beliefs, remark = found.added
    own = [name for name in found.columns if name not in found.added]
    remarks = [remark] if any(found.columns[remark]) else []
    names = [answer, *beliefs[:PREVIEW_COLUMNS], *remarks, *own[:PREVIEW_COLUMNS]]
    rows = zip(range(PREVIEW_ROWS), *(found.columns[name] for name in names), strict=False)
    cells = [[short(c, 60) if isinstance(c, str) else decimal(c) if c >= 0 else "" for c in row[1:]] for row in rows]
    show_table([short(name) for name in names], cells, label_columns=len(names))


def run(part: Callable[[Setup], None], controls: DeltaGenerator) -> None:
    if setup := set_up(controls):
        part(setup)
    else:
        lesson.result(NO_TABLE)


PARTS = {
    "One case": one_case.one_case,
    "What it learnt": learnt_tables.tables,
    "Accuracy": accuracy,
    "Overconfidence": copied_feature.overconfidence,
    "Classify a table": new_table,
}
lesson.in_parts("naive-bayes.part", "Naive Bayes", IDEA, {name: partial(run, part) for name, part in PARTS.items()})
