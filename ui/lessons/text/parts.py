"""The spam filter's parts, and the controls that they share."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.latex import latex_text
from engine.core.numerals import percents
from engine.core.phrases import counted, named, quoted
from engine.lessons.text_bayes import TextModel, cross_validate, fit, labelled_texts, suggest_columns
from ui.frames import lesson
from ui.lessons.shared.accuracy import fold_controls, show_validation
from ui.lessons.text import pictures
from ui.state import saved_settings
from ui.state.saved_settings import key_for
from ui.state.session_cache import remembered
from ui.widgets import charts, number_field, text
from ui.widgets.latex import equations
from ui.widgets.number_text import cases, figure
from ui.widgets.shortening import short_forms
from ui.widgets.table_columns import tidy_columns
from ui.widgets.table_picker import pick_table
from ui.widgets.text import bold_names, short

_SAMPLES = ["messages.csv", "six-scripts.csv"]
_MESSAGES = {"topic": "Завтра дождь, ψωμί και τυρί, and cold wind"}  # by the sample's first column
_MESSAGE = "Are you free tonight? Call now to claim your prize"
_TELLING_WORDS = 14


@dataclass(frozen=True)
class Setup:
    model: TextModel
    job: object  # changes whenever the model does
    names: tuple[str, ...]  # of the table's columns
    controls: DeltaGenerator  # the place for a part's own


def on_model(part: Callable[[Setup], None], controls: DeltaGenerator) -> None:
    with controls:
        data = tidy_columns("text.columns", pick_table("text", _SAMPLES))
    if data is None:
        raise lesson.Waiting("Choose a table on the left, with one column of texts and one of their labels.")
    text_name, label_name = suggest_columns(data)
    key, part_place = key_for("text", data.names), controls.container(gap="xsmall")
    with controls.expander("Columns and smoothing"):
        text_name = saved_settings.widget(st.selectbox, "Texts", f"{key}.texts", text_name, options=data.names)
        label_name = saved_settings.widget(st.selectbox, "Labels", f"{key}.labels", label_name, options=data.names)
        imagined = number_field.saved(
            "Imagined uses of each word",
            "text.imagined",
            1.0,
            0.001,
            1000,
            step=0.5,
            help="1 is add-one. Without any, a single word that a class has never used would rule that class out.",
        )
    choice = data.digest, text_name, label_name
    texts = remembered("text.texts", choice, lambda: labelled_texts(data, text_name, label_name))
    model = remembered("text.model", (choice, imagined), lambda: fit(texts, imagined))
    learnt = counted(model.class_cases.sum(), "labelled text")
    controls.caption(f"Learnt {counted(model.vocabulary_size, 'different word')} from {learnt}.")
    part(Setup(model, (choice, imagined), data.names, part_place))


def message(setup: Setup) -> None:
    model = setup.model
    typed = saved_settings.widget(
        st.text_input,
        "Type a message",
        key_for("text.message", setup.names),
        _MESSAGES.get(setup.names[0], _MESSAGE),
        live="150ms",
        icon=":material/edit:",
        placeholder="Type a message",
        label_visibility="collapsed",
    )
    verdict, classes = model.judge(typed), model.texts.target.states
    names = bold_names([classes[winner] for winner in verdict.winners], classes)
    share = percents(verdict.beliefs.tolist())[verdict.winners[0]]
    subject = "This message is" if verdict.pulls else "With no known word to go on, the answer is"
    each = " each" if len(verdict.winners) > 1 else ""
    lesson.result(f"{subject} {names}, at **{share}**{each}.")
    if verdict.unknown:
        text.note(f"Never seen in learning, and so ignored: {named(verdict.unknown)}.")
    if not model.can_compare:
        st.markdown("All the texts have one label, so no word can pull. Add texts with another.")
        return
    charts.show(pictures.pull_chart(model, verdict), "text.pulls")
    with lesson.formula():
        pictures.show_formula(model, verdict)


def telling_words(setup: Setup) -> None:
    model, classes = setup.model, setup.model.texts.target.states
    shown = list(range(len(classes)))[::-1]
    if len(classes) > 2:
        with setup.controls:
            name = saved_settings.widget(
                st.selectbox,
                "Words for",
                "text.class",
                classes[0],
                options=classes,
                format_func=short_forms(classes, 36).get,
            )
        shown = [classes.index(name)]
    lists = {at: model.telling_words(at, _TELLING_WORDS) for at in shown if model.can_compare}
    at = next((at for at, found in lists.items() if found), None)
    if at is None:
        lesson.result("No word tells these labels apart. Add texts, with at least two different labels.")
        return
    best, name = lists[at][0], short(classes[at], 30, classes)
    times = f"{best.ratio:,.1f}" if best.ratio >= 1.1 else f"{best.ratio:.4g}"
    lesson.result(
        f"The word {bold_names([best.word])} is **{times} times** as likely in "
        f"{text.plain(quoted(name))} texts as in the others."
    )
    charts.show(pictures.telling_chart(classes, lists), "text.telling")
    with lesson.formula():
        word, added = latex_text(short(best.word, 40)), model.imagined
        inside, everything = model.class_words[at], model.class_words.sum()
        top, bottom = (
            f"({cases(uses)} + {added:g}) / ({cases(words)} + {added:g} \\times {model.vocabulary_size})".replace(
                ",", "{,}"
            )
            for uses, words in ((best.inside, inside), (best.outside, everything - inside))
        )
        equations(
            rf"\frac{{P({word} \mid {latex_text(name)})}}{{P({word} \mid \text{{the others}})}}"
            rf" &= \frac{{{top}}}{{{bottom}}} = {figure(best.ratio)}"
        )


def accuracy(setup: Setup) -> None:
    with setup.controls:
        folds, seed = fold_controls("text")
    texts, imagined = setup.model.texts, setup.model.imagined
    validation = remembered(
        "text.validation", (setup.job, folds, seed), lambda: cross_validate(texts, imagined, folds, seed)
    )
    show_validation("text.accuracy", validation, noun="text")
