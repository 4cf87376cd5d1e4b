"""A field for one number within bounds. An `int` for its value asks for a whole number.

Streamlit's own number field drops commas and moves a number to the nearest bound, both without a word. Here a text
that is refused stays in the field, above the reason.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TypedDict, TypeVar, Unpack

import streamlit as st

from engine import UserError
from engine.core.numerals import number_text
from engine.core.typed_numbers import read_count, read_number
from ui.state import saved_settings
from ui.widgets import text
from ui.widgets.callbacks import with_value
from ui.widgets.styles import add_style

Number = TypeVar("Number", int, float)


class Options(TypedDict, total=False):
    step: float  # adds the buttons − and +, which a form cannot hold
    is_percent: bool  # the number counts per cent, so 5 and 5% are both 5
    help: str
    width: int | Literal["stretch"]


def saved(label: str, key: str, default: Number, least: float, most: float, **options: Unpack[Options]) -> Number:
    """The last number accepted, which is a saved setting under `key`."""
    value = saved_settings.recall(key, type(default), default)
    return showing(label, key, value, least, most, lambda number: saved_settings.keep(key, number), **options)


def showing(
    label: str,
    key: str,
    value: Number,
    least: float,
    most: float,
    change: Callable[[Number], object],
    **options: Unpack[Options],
) -> Number:
    """A field for a `value` that is stored elsewhere. `change` gets each new one before the page runs."""
    text_key, shown_key = f"{key}.typed", f"{key}.shown"
    kind = type(value)
    value = kind(min(max(value, least), most))  # bounds can shrink under a stored number

    def accept(typed: str) -> None:
        with suppress(UserError):
            st.session_state[shown_key] = number = _read(typed, kind, least, most, options)
            change(number)

    def move(step: float) -> None:
        moved = min(max(float(f"{st.session_state.get(shown_key, value) + step:.15g}"), least), most)
        st.session_state[text_key] = number_text(moved)
        accept(number_text(moved))

    if text_key not in st.session_state or st.session_state.get(shown_key) != value:
        st.session_state[text_key], st.session_state[shown_key] = number_text(value), value
    add_style("number_field")
    with st.container(key=f"number-field-{key}", gap="xxsmall", width=options.get("width", "stretch")):
        with st.container(key=f"number-box-{key}", gap=None):
            # The text is its default too, in case the run that set it was cut short before the browser heard.
            shown, on_change = st.session_state[text_key], with_value(text_key, accept)
            typed: str = st.text_input(label, shown, key=text_key, help=options.get("help"), on_change=on_change)
            if step := options.get("step"):
                _steppers(key, move, step, can_fall=value > least, can_rise=value < most)
        try:
            number = _read(typed, kind, least, most, options)
        except UserError as error:
            text.error(f"{error} Until then it stays {number_text(value)}.")
            return value
    if number != value:  # wider bounds have let in a text that was refused
        accept(typed)
    return number


def in_form(
    label: str, key: str, default: Number, least: float, most: float, **options: Unpack[Options]
) -> Number | None:
    """None while the text is refused, and then the form must not act."""
    add_style("number_field")
    with st.container(key=f"number-field-{key}", gap="xxsmall", width=options.get("width", "stretch")):
        typed = st.text_input(label, number_text(default), key=f"{key}.typed", help=options.get("help"))
        try:
            return _read(typed, type(default), least, most, options)
        except UserError as error:
            text.error(str(error))
            return None


def _read(typed: str, kind: type[Number], least: float, most: float, options: Options) -> Number:
    if options.get("is_percent"):
        typed = typed.strip().rstrip("%％")
    return kind(read_count(typed, least, most) if kind is int else read_number(typed, least, most))


def _steppers(key: str, move: Callable[[float], None], step: float, can_fall: bool, can_rise: bool) -> None:
    with st.container(key=f"number-steps-{key}", horizontal=True, gap=None, width="content"):
        for sign, change, is_free in (("−", -step, can_fall), (r"\+", step, can_rise)):
            st.button(
                sign, key=f"{key}.step.{change}", type="tertiary", disabled=not is_free, on_click=move, args=(change,)
            )
