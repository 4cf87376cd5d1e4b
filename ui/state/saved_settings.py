"""Settings that outlast a change of page, a reload and a server restart, because the browser stores them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import streamlit as st

from engine.core.arrays import digest_of
from session.settings import decoded, encoded
from ui.state import current_tab

Value = TypeVar("Value")


def key_for(prefix: str, *about: object) -> str:
    """A key for a setting that only makes sense for these column names, so that each table keeps its own."""
    return f"{prefix}.{digest_of(about).hex()[:10]}"


def recall(key: str, kind: type[Value], default: Value) -> Value:
    """What was saved under `key`, if it is still a `kind`. Keys are stored, so they never change their meaning."""
    _defaults()[key] = default
    return decoded(_store(key).get(key), kind, default)


def _defaults() -> dict[str, object]:
    """Of the settings that have been read so far."""
    defaults: dict[str, object] = st.session_state.setdefault("default-settings", {})
    return defaults


def are_defaults(values: Mapping[str, str]) -> bool:
    defaults = _defaults()
    return all(key in defaults and value == encoded(defaults[key]) for key, value in values.items())


def current(is_meant: Callable[[str], bool]) -> dict[str, str]:
    """As JSON, the settings with those keys, with what was typed just before this run."""
    for take in _takers().values():
        take()
    return {
        key: encoded(st.session_state[key]) if key in st.session_state else value
        for key, value in current_tab.settings().values.items()
        if is_meant(key)
    }


def take_first(key: str, take: Callable[[], None]) -> None:
    """Have `current` call `take`, which saves a component's latest value. Its own callback comes after any button's."""
    _takers()[key] = take


def _takers() -> dict[str, Callable[[], None]]:
    takers: dict[str, Callable[[], None]] = st.session_state.setdefault("setting takers", {})
    return takers


def has(key: str) -> bool:
    return key in _store(key)


def keep(key: str, value: object) -> None:
    _store(key)[key] = encoded(value)


def _store(key: str) -> dict[str, str]:
    settings = current_tab.settings()
    settings.keys_in_view.add(key)
    return settings.values


def widget(
    make: Callable[..., Any],
    label: str,
    key: str,
    default: Value,
    on_change: Callable[[], None] | None = None,
    **options: Any,
) -> Value:
    """A Streamlit widget whose value is saved: `widget(st.slider, "Flips", "beta.flips", 3, max_value=50)`."""

    def take() -> None:  # before the page runs, since the next gesture may have led away from the widget
        if key in st.session_state:
            keep(key, st.session_state[key])
        if on_change:
            on_change()

    value: Any = st.session_state.get(key, recall(key, type(default), default))
    if "options" in options and isinstance(value, list):
        value = [item for item in value if item in options["options"]]
    elif "options" in options and value not in options["options"]:
        value = default
    for bound, nearer in (("min_value", max), ("max_value", min)):
        if options.get(bound) is not None:
            value = nearer(value, options[bound])
    st.session_state[key] = value
    chosen: Value = make(label, key=key, on_change=take, **options)
    keep(key, chosen)
    return chosen


def assign(key: str, value: object) -> None:
    """Set a saved widget from a callback."""
    st.session_state[key] = value
    keep(key, value)


def forget(is_meant: Callable[[str], bool]) -> None:
    """From a callback, put the settings with those keys back to their defaults."""
    for store in (current_tab.settings().values, st.session_state):
        for key in [key for key in store if is_meant(str(key))]:
            del store[str(key)]


def drop_stale_widgets() -> None:
    """Let the widgets read their settings afresh, after a link has replaced them."""
    prefixes = current_tab.settings().stale_prefixes
    for key in [key for key in st.session_state if str(key).startswith(tuple(prefixes))]:
        del st.session_state[key]
    prefixes.clear()
