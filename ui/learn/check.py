"""How well the model predicts cases that it did not learn from."""

import math

import streamlit as st

from engine.core.numerals import percent
from engine.core.phrases import counted, named, quoted
from engine.editing.learning_edits import prior_knowledge_of, unlearnt
from engine.learning.validation.checks import Check, Learner, checking, structure_learner, table_learner, with_arcs
from engine.learning.validation.predictions import Predictions
from ui.learn.fit_settings import FitSettings, seed_input
from ui.learn.matched_table import MatchedTable
from ui.learn.structure import Origin, origin_of
from ui.learn.structure_options import METHODS, latest_options, target_choice
from ui.state import saved_settings
from ui.widgets import charts, jobs, text
from ui.widgets.confusion import show_confusion, verdict

_SPLITS = {"10": "10 folds", "5": "5 folds", "0.3": "30% held out"}
_MOST_CLASSES_SHOWN = 30


def predict(matched: MatchedTable) -> None:
    names = [name for name in matched.encoding.table.names if name in matched.network]
    origin = origin_of(matched)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        target = target_choice(names or list(matched.seen.codes), matched.data.names[-1])
        with st.popover("Options"):
            split = saved_settings.widget(
                st.selectbox, "Test on", "learn.split", "10", options=list(_SPLITS), format_func=_SPLITS.get
            )
            finds_arcs = st.checkbox(
                "Find the arcs again each time",
                origin is not None,
                key=f"learn.relearn.{origin is not None}",
                help="Arcs that came from this table have seen the test cases, and would look better than they are.",
            )
            seed_input()
        action = st.empty()
    chosen = FitSettings.recalled(matched)
    method = (
        (origin or Origin(latest_options(matched.encoding.table.names), matched.network.arcs)) if finds_arcs else None
    )
    _describe(matched, split, method)
    folds, share = (int(split), None) if split.isdecimal() else (1, float(split))
    check = jobs.on_demand(
        "learn.check",
        (matched.inputs, matched.choices, target, split, method, chosen),
        lambda: checking(matched.encoding_for(target), _learner(matched, chosen, method), folds, share, chosen.seed),
        action,
        "Check the predictions",
        f"Learning and testing. {jobs.COMPILING}" if finds_arcs else "Learning and testing.",
    )
    if check:
        _show(check)


def _learner(matched: MatchedTable, chosen: FitSettings, method: Origin | None) -> Learner:
    drawing, knowledge = unlearnt(matched.document), prior_knowledge_of(matched.document)
    if method is None:
        return table_learner(drawing, chosen.prior, knowledge)
    drawing = with_arcs(drawing, method.drawn)
    return structure_learner(method.options.settings(drawing, [*knowledge.locked_in(drawing)]), chosen.prior, knowledge)


def _describe(matched: MatchedTable, split: str, method: Origin | None) -> None:
    how = f"Each of {split} parts of the table is" if split.isdecimal() else "30% of the cases are"
    what = f"arcs ({METHODS[method.options.method]}) and tables" if method else "your arcs, and tables"
    words = f"{how} predicted with {what} learnt from the rest."
    if leaky := [
        name for name, node in matched.document.nodes.items() if node.is_locked and node.annotations.has("cases")
    ]:
        words += f" If {named(leaky)} learnt from this table before being locked, the result is too kind."
    text.note(words)


def _show(check: Check) -> None:
    predictions = check.predictions
    st.container(key="lesson-result").markdown(text.plain(verdict(predictions.confusion)))
    loss = (
        "infinite, as a case had probability 0"
        if math.isinf(predictions.log_loss)
        else f"{predictions.log_loss:.3f} bits a case"
    )
    words = f"Log loss is {loss}, against {predictions.baseline_log_loss:.3f} with no model; lower is better."
    if len(check.folds) > 1:
        words += (
            f" The parts scored from {percent(min(check.fold_accuracies))} to {percent(max(check.fold_accuracies))}."
        )
    if impossible := predictions.impossible_cases:
        words += (
            f" The model ruled out {counted(impossible, 'case')}, which got its overall guess. A prior avoids that."
        )
    text.note(words)
    matrix, roc, calibration = st.columns([1.6, 1, 1])
    with matrix:
        if len(predictions.classes) <= _MOST_CLASSES_SHOWN:
            show_confusion(predictions.confusion)
        name = st.selectbox("Curves for", predictions.classes, key=f"learn.class.{check.target}", width=200)
    with roc:
        _show_roc(predictions, name)
    with calibration:
        _show_calibration(predictions, name)


def _square(key: str, titles: tuple[str, str], **trace: object) -> None:
    chart = charts.figure(*titles, height=250)
    chart.add_scatter(x=[0, 1], y=[0, 1], mode="lines", line={"color": charts.GREY, "dash": "dot"}, hoverinfo="skip")
    chart.add_scatter(line_color=charts.BLUE, name="", **trace)
    axis = {"range": [-0.04, 1.04], "tickformat": ".0%", "dtick": 0.5}
    charts.show(chart.update_layout(showlegend=False, xaxis=axis, yaxis=axis, margin_t=4, margin_r=20), key)


def _show_roc(predictions: Predictions, name: str) -> None:
    if (roc := predictions.roc(name)) is None:
        text.note(f"An ROC curve needs tested cases both with and without {quoted(name)}.")
        return
    _square("learn.roc", ("False alarms", "Found"), x=roc.false_alarms, y=roc.hits, mode="lines")
    st.caption(f"ROC area **{roc.area:.3f}**. Guessing gets 0.5, and a perfect model 1.")


def _show_calibration(predictions: Predictions, name: str) -> None:
    bands = predictions.calibration(name)
    _square(
        "learn.calibration",
        ("Predicted", "Happened"),
        x=bands.predicted,
        y=bands.observed,
        mode="lines+markers",
        hovertext=[counted(cases, "case") for cases in bands.cases.tolist()],
    )
    st.caption(f"Calibration: its chances are off by **{percent(bands.error)}** on average.")
