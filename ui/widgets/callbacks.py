"""Widgets' callbacks that survive a late event."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def with_value(key: str, act: Callable[[Any], object], *, forget: bool = False) -> Callable[[], None]:
    """A callback that hands the widget's value to `act`, and with `forget` drops it from the session.

    A gesture can leave the browser just as the server removes its widget. Streamlit then calls back with no value.
    """

    def callback() -> None:
        if key in st.session_state:
            act(st.session_state.pop(key) if forget else st.session_state[key])

    return callback
