"""Long work on the Learn page. The browser notes what was run, so after a server's restart it is run again unasked."""

from collections.abc import Callable, Generator
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.arrays import digest_of
from ui.state import current_tab, saved_settings
from ui.widgets import jobs

Result = TypeVar("Result")

_AT_ONCE = "learn.at_once"


def fingerprint(*inputs: object) -> str:
    """Each must have a digest, or a faithful `repr`."""
    return digest_of(inputs).hex()[:20]


def ask_for(name: str) -> None:
    """Have that run begin as soon as it is shown."""
    st.session_state[_AT_ONCE] = name


def is_due(name: str, inputs: str) -> bool:
    is_asked_for = st.session_state.get(_AT_ONCE) == name and st.session_state.pop(_AT_ONCE)
    return bool(is_asked_for) or saved_settings.recall(f"{name}.begun", str, "") == inputs


def note_begun(name: str, inputs: str) -> None:
    saved_settings.keep(f"{name}.begun", inputs)


def on_demand(
    name: str,
    inputs: str,
    work: Callable[[], Generator[float, None, Result]],
    slot: DeltaGenerator,
    label: str,
    doing: str,
) -> Result | None:
    def begun() -> Generator[float, None, Result]:
        note_begun(name, inputs)
        return work()

    if is_due(name, inputs) and jobs.find(name, inputs) is None:
        jobs.begin(name, inputs, begun())
    return jobs.on_demand(name, inputs, begun, slot, label, doing, before_waiting=current_tab.save)
