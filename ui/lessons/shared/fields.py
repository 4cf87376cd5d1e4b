"""Saved number fields. They return the text unread, so that a slip in one never hides the other controls."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import streamlit as st

from engine import UserError
from engine.core.numerals import cell_text
from engine.core.phrases import quoted
from engine.lessons.entries import Entry, read_sequence, split_list
from ui.frames import lesson
from ui.state import saved_settings
from ui.state.earlier_settings import EarlierSettings
from ui.widgets import text
from ui.widgets.callbacks import with_value
from ui.widgets.number_text import figure
from ui.widgets.shortening import shortened

Reader = Callable[[Entry], float]
Typed = Callable[[], float]  # gives the number, or refuses its text


def number(label: str, key: str, default: str, hint: str | None = None, if_blank: str | None = None) -> Entry:
    return Entry(
        saved_settings.widget(st.text_input, label, key, default, help=hint, placeholder=if_blank),
        f"for {quoted(label)}",
    )


def pair(key: str, defaults: Mapping[str, str]) -> list[Entry]:
    """Fields side by side, from their labels and defaults."""
    with st.container(horizontal=True, gap="xsmall"):
        return [number(label, f"{key}.{place}", default) for place, (label, default) in enumerate(defaults.items())]


def slid(
    label: str, key: str, default: str, most: float = 1.0, step: float = 0.001, read: Reader = Entry.probability
) -> Typed:
    """A slider from 0 to play with, beside a field for any exact number. It grows to show a larger number."""

    def draw(value: float, slider: Callable[..., None]) -> None:
        slider(st.slider, value, min_value=0.0, max_value=max(most, value), step=step, format="%g")

    return _beside_slider(label, key, default, read, draw)


def stepped(label: str, key: str, default: str, stops: Sequence[float]) -> Typed:
    """As `slid`, for a positive number that ranges over many powers of ten."""

    def draw(value: float, slider: Callable[..., None]) -> None:
        slider(st.select_slider, min(stops, key=lambda stop: abs(stop - value)), options=stops, format_func=figure)

    return _beside_slider(label, key, default, Entry.positive, draw)


def _beside_slider(
    label: str, key: str, default: str, read: Reader, draw: Callable[[float, Callable[..., None]], None]
) -> Typed:
    """The field's text is the value. The slider shows the last that `read` accepted."""
    slider_key, accepted_key = f"{key}.slider", f"{key}.accepted"

    def follow(value: float) -> None:
        saved_settings.assign(key, f"{value:.10g}")

    def slider(make: Callable[..., object], value: float, **options: Any) -> None:
        st.session_state[slider_key] = value
        make(label, key=slider_key, on_change=with_value(slider_key, follow), **options)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        slider_place = st.container()
        typed = saved_settings.widget(
            st.text_input, f"{label}, typed", key, default, label_visibility="collapsed", width=96
        )
    entry = Entry(typed, f"for {quoted(label)}")
    with suppress(UserError):
        saved_settings.keep(accepted_key, read(entry))
    accepted = saved_settings.recall(accepted_key, float, read(Entry(default, "")))
    with slider_place:
        draw(_rounded(max(accepted, 0.0)), slider)
    return lambda: read(entry)


def _rounded(value: float) -> float:
    """Short enough for a slider's label, where 0.9999 must not show as 1."""
    return float(cell_text(value, digits=3 if value < 1 else 4))


def sequence(label: str, key: str, default: str, outcomes: Sequence[str]) -> str:
    """Outcomes in order, typed or added by button. Read the text with `read_sequence`."""

    def take_back() -> None:
        items = split_list(st.session_state[key])
        with suppress(UserError):
            items = [outcomes[code] for code in read_sequence(st.session_state[key], outcomes)]
        saved_settings.assign(key, ", ".join(items[:-1]))

    typed = saved_settings.widget(st.text_area, label, key, default, height=92)
    with st.container(horizontal=True, gap="xsmall"):
        for place, (outcome, shown) in enumerate(zip(outcomes, shortened(outcomes, 32), strict=True)):
            st.button(
                text.plain(shown),
                key=f"{key}.add.{place}",
                icon=":material/add:",
                on_click=extend,
                args=(key, outcome),
            )
    with st.container(horizontal=True):
        st.button("Take one back", type="tertiary", icon=":material/undo:", on_click=take_back)
        earlier, clear = EarlierSettings((key,)), (saved_settings.assign, key, "")
        st.button("Clear", type="tertiary", icon=":material/close:", on_click=earlier.keep_before, args=clear)
        lesson.undo_button(earlier, "Back to my earlier list")
    return typed


def extend(key: str, outcome: str) -> None:
    saved_settings.assign(key, ", ".join([*split_list(st.session_state[key]), outcome]))


def seed(label: str, key: str, default: int = 0) -> int:
    """A button that moves on to the next random seed."""
    st.button(
        label,
        icon=":material/casino:",
        on_click=lambda: saved_settings.keep(key, saved_settings.recall(key, int, default) + 1),
    )
    return abs(saved_settings.recall(key, int, default))
