"""The naive Bayes lesson's controls: the table, the class, the features, the smoothing, and one case."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.phrases import folded
from engine.lessons.examples import Examples, Roles, examples_in, suggest_roles
from engine.lessons.naive_bayes import Estimation, NaiveBayes, fit
from engine.lessons.naive_bayes_uses import as_network, first_case
from ui.frames import lesson
from ui.state import saved_settings
from ui.state.saved_settings import key_for
from ui.state.session_cache import remembered
from ui.widgets import number_field, text
from ui.widgets.open_network import open_as_network
from ui.widgets.table_picker import NO_TABLE, pick_table
from ui.widgets.text import short

SAMPLES = ["tennis.csv", "iris.csv", "wine.csv", "cold-or-flu.csv"]
_LECTURE_CASE = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}
_SMOOTHINGS = {"none": "None", "add-one": "Add-one", "m-estimate": "m-estimate"}
_MOST_FIELDS = 40


@dataclass(frozen=True)
class Setup:
    examples: Examples
    estimation: Estimation
    model: NaiveBayes
    job: object  # changes whenever the model does
    key: str  # for settings that belong to this table
    controls: DeltaGenerator  # the place for a part's own


def on_model(part: Callable[[Setup], None], controls: DeltaGenerator) -> None:
    if setup := _set_up(controls):
        part(setup)
    else:
        lesson.result(NO_TABLE)


def _set_up(controls: DeltaGenerator) -> Setup | None:
    with controls:
        data = pick_table("naive-bayes", SAMPLES)
        if data is None:
            return None
        roles = remembered("naive-bayes.roles", data.digest, lambda: suggest_roles(data))
        key = key_for("naive-bayes", data.names, roles.numeric)
        target = saved_settings.widget(st.selectbox, "Predict", f"{key}.target", roles.target, options=data.names)
        smoothing_place, part_place = st.container(gap="xsmall"), st.container(gap="xsmall")
        with st.expander("Features"):
            features, gaussian, n_minus_one = _feature_choices(key, data.names, roles)
    choice = data.digest, target, features, gaussian
    examples = remembered("naive-bayes.examples", choice, lambda: examples_in(data, target, features, gaussian))
    with smoothing_place:
        estimation = (
            _estimation(key, examples, n_minus_one) if examples.variables else Estimation(n_minus_one=n_minus_one)
        )
    model = remembered("naive-bayes.model", (choice, estimation), lambda: fit(examples, estimation))
    with controls:
        if st.button("Open as a network", icon=":material/account_tree:"):
            open_as_network(as_network(model), f"Naive Bayes for {short(target, 40)}")
        if unused := [name for name in data.names if name != target and name not in features]:
            text.note(f"Not used: {', '.join(unused[:12])}{'…' if len(unused) > 12 else '.'}")
        for note in examples.notes[:6]:
            text.note(note)
    return Setup(examples, estimation, model, (choice, estimation), key, part_place)


def _feature_choices(key: str, names: tuple[str, ...], roles: Roles) -> tuple[list[str], list[str], bool]:
    features = saved_settings.widget(
        st.multiselect, "Use these columns", f"{key}.features", list(roles.features), options=names
    )
    gaussian = saved_settings.widget(
        st.multiselect,
        "Fit bell curves (Gaussians) to",
        f"{key}.gaussian",
        list(roles.measured),
        options=roles.numeric,
        disabled=not roles.numeric,
        help="Other columns are counted as categories. Those with many different numbers are cut into ranges.",
    )
    n_minus_one = saved_settings.widget(
        st.checkbox,
        "Divide variances by n − 1",
        "naive-bayes.n-minus-one",
        False,
        help="As many textbooks do. Otherwise they are divided by n, which maximises the likelihood.",
    )
    return features, gaussian, n_minus_one


def _is_the_lectures(examples: Examples) -> bool:
    return list(map(folded, examples.variables)) == list(_LECTURE_CASE)


def _estimation(key: str, examples: Examples, n_minus_one: bool) -> Estimation:
    default = "none" if _is_the_lectures(examples) else "add-one"  # the lecture starts by showing what goes wrong
    smoothing: Any = saved_settings.widget(
        st.segmented_control,
        "Smoothing",
        f"{key}.smoothing",
        default,
        options=list(_SMOOTHINGS),
        format_func=_SMOOTHINGS.get,
        required=True,
        width="stretch",
        help="Imagined cases, so that a value that a class happens to lack does not rule that class out.",
    )
    if smoothing != "m-estimate":
        return Estimation(smoothing, n_minus_one=n_minus_one)
    with st.container(horizontal=True, gap="xsmall"):
        m = number_field.saved("Imagined cases, m", "naive-bayes.m", 2.0, 0, 1e6, step=1)
        guess = saved_settings.widget(
            st.selectbox, "Shared out, p", "naive-bayes.p", "Equally", options=["Equally", "As overall"]
        )
    return Estimation(smoothing, m, guess == "As overall", n_minus_one)


def case_fields(setup: Setup) -> dict[str, str]:
    """A field for each feature. Any of them may be left empty, or given a value that the table lacks."""
    examples = setup.examples
    values = first_case(examples)
    if _is_the_lectures(examples):
        lecture = dict(zip(examples.variables, _LECTURE_CASE.values(), strict=True))
        values |= {name: value for name, value in lecture.items() if value in examples.variables[name].states}
    names = list(values)[:_MOST_FIELDS]
    with st.container(height=200 if len(names) > 6 else "content", border=False, gap="xsmall"):
        for first in range(0, len(names), 2):
            for column, name in zip(st.columns(2, gap="xsmall"), names[first : first + 2], strict=False):
                with column:
                    values[name] = _field(setup, name, values[name])
    if len(values) > len(names):
        st.caption(f"The other {len(values) - len(names):,} features are as in the table's first row.")
    return values


def _field(setup: Setup, name: str, default: str) -> str:
    variable, heading = setup.examples.variables.get(name), text.plain(short(name, 20))
    key = key_for(f"{setup.key}.case", name, variable and variable.states)
    if variable is None:
        return saved_settings.widget(st.text_input, heading, key, default, placeholder="not known")
    present = st.session_state.get(key, saved_settings.recall(key, str, default)) or ""
    return saved_settings.widget(
        st.selectbox,
        heading,
        key,
        default,
        options=list(dict.fromkeys([*variable.states, present, ""])),
        format_func=lambda value: value or "not known",
        accept_new_options=True,
    )
