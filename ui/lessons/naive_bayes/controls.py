"""The naive Bayes lesson's controls: the table, the class, the features, the smoothing, and one case."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.phrases import folded
from engine.lessons.examples import Examples, Roles, examples_in, suggest_roles
from engine.lessons.naive_bayes import Estimation, NaiveBayes, fit
from engine.lessons.naive_bayes_network import as_network
from engine.lessons.naive_bayes_uses import first_case, work_case
from ui.frames import lesson
from ui.state import saved_settings
from ui.state.saved_settings import key_for
from ui.state.session_cache import remembered
from ui.widgets import number_field, open_network, text
from ui.widgets.callbacks import with_value
from ui.widgets.multiselect import multiselect
from ui.widgets.shortening import short_forms
from ui.widgets.table_columns import tidy_columns
from ui.widgets.table_picker import NO_TABLE, pick_table
from ui.widgets.text import short

SAMPLES = ["tennis.csv", "iris.csv", "wine.csv", "cold-or-flu.csv"]
_TENNIS_DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}
_SMOOTHINGS = {"none": "None", "add-one": "Add-one", "m-estimate": "m-estimate"}
_LAST_SMOOTHING = "naive-bayes.smoothing"  # the user's latest choice, with which the next table starts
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
    part(_set_up(controls))


def _set_up(controls: DeltaGenerator) -> Setup:
    with controls:
        data = tidy_columns("naive-bayes.columns", pick_table("naive-bayes", SAMPLES))
        if data is None:
            raise lesson.Waiting(NO_TABLE)
        roles = remembered("naive-bayes.roles", data.digest, lambda: suggest_roles(data))
        key = key_for("naive-bayes", data.names, roles.numeric)
        target = saved_settings.widget(
            st.selectbox,
            "Predict",
            f"{key}.target",
            roles.target,
            options=data.names,
            format_func=short_forms(data.names, 36).get,
        )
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
    setup = Setup(examples, estimation, model, (choice, estimation), key, part_place)
    with controls:
        if open_network.is_asked_for():
            _open_in_editor(setup)
        if unused := [name for name in data.names if name != target and name not in features]:
            text.note(f"Not used: {', '.join(unused[:12])}{'…' if len(unused) > 12 else '.'}")
        for note in examples.notes[:6]:
            text.note(note)
    return setup


def _open_in_editor(setup: Setup) -> None:
    learnt, findings = as_network(setup.model, work_case(setup.model, setup.examples, _present_case(setup)))
    if setup.examples.variables:
        smoothing = f"Smoothing, as in the lesson: {_SMOOTHINGS[setup.estimation.smoothing].lower()}."
        learnt = replace(learnt, notes=(smoothing, *learnt.notes))
    open_network.open_as_network(learnt, f"Naive Bayes for {short(setup.model.target.name, 40)}", findings)


def _feature_choices(key: str, names: tuple[str, ...], roles: Roles) -> tuple[list[str], list[str], bool]:
    features = saved_settings.widget(
        multiselect, "Use these columns", f"{key}.features", list(roles.features), options=names
    )
    gaussian = saved_settings.widget(
        multiselect,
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


def _is_tennis(examples: Examples) -> bool:
    return list(map(folded, examples.variables)) == list(_TENNIS_DAY)


def _estimation(key: str, examples: Examples, n_minus_one: bool) -> Estimation:
    usual = "none" if _is_tennis(examples) else "add-one"  # that example starts by showing what goes wrong
    chosen = saved_settings.recall(_LAST_SMOOTHING, str, usual)
    smoothing: Any = saved_settings.widget(
        st.segmented_control,
        "Smoothing",
        f"{key}.smoothing",
        chosen if chosen in _SMOOTHINGS else usual,
        on_change=with_value(f"{key}.smoothing", lambda value: saved_settings.keep(_LAST_SMOOTHING, value)),
        options=list(_SMOOTHINGS),
        format_func=_SMOOTHINGS.get,
        required=True,
        width="stretch",
        help="Imagined cases, so that a value that a class happens to lack does not rule that class out.",
    )
    if smoothing == usual == "add-one" and not saved_settings.has(_LAST_SMOOTHING):
        st.caption("This table starts with add-one, so that no count of 0 rules a class out. None uses plain counts.")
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
    values, variables = _present_case(setup), setup.examples.variables
    names = list(values)[:_MOST_FIELDS]
    states = [state for name in names if name in variables for state in variables[name].states]
    across = 2 if max(map(len, states), default=0) <= 16 else 1
    headings = short_forms(names, 40 // across)
    with st.container(height=200 if len(names) > 3 * across else "content", border=False, gap="xsmall"):
        for first in range(0, len(names), across):
            for column, name in zip(st.columns(across, gap="xsmall"), names[first : first + across], strict=False):
                with column:
                    values[name] = _field(setup, name, text.plain(headings[name]), values[name])
    if len(values) > len(names):
        st.caption(f"The other {len(values) - len(names):,} features are as in the table's first row.")
    return values


def _present_case(setup: Setup) -> dict[str, str]:
    """What the fields hold, whether or not this part draws them."""
    examples = setup.examples
    values = first_case(examples)
    if _is_tennis(examples):
        day = dict(zip(examples.variables, _TENNIS_DAY.values(), strict=True))
        values |= {name: value for name, value in day.items() if value in examples.variables[name].states}
    for name in list(values)[:_MOST_FIELDS]:
        key = _field_key(setup, name)
        values[name] = st.session_state.get(key, saved_settings.recall(key, str, values[name])) or ""
    return values


def _field_key(setup: Setup, name: str) -> str:
    """Links from version 1 have the states of most scales in the order of the alphabet."""
    variable, prefix = setup.examples.variables.get(name), f"{setup.key}.case"
    earlier = key_for(prefix, name, variable and tuple(sorted(variable.states, key=folded)))
    return earlier if saved_settings.has(earlier) else key_for(prefix, name, variable and variable.states)


def _field(setup: Setup, name: str, heading: str, present: str) -> str:
    variable, key = setup.examples.variables.get(name), _field_key(setup, name)
    if variable is None:
        return saved_settings.widget(st.text_input, heading, key, present, placeholder="not known")
    shown = short_forms(variable.states, 36)
    return saved_settings.widget(
        st.selectbox,
        heading,
        key,
        present,
        options=list(dict.fromkeys([*variable.states, present, ""])),
        format_func=lambda value: shown.get(value, value or "not known"),
        accept_new_options=True,
    )
