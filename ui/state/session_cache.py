"""Spare a page from working out again what a click has not changed."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

Result = TypeVar("Result")


def remembered(key: str, job: object, compute: Callable[[], Result]) -> Result:
    """The last result under `key`, computed again only when `job` has changed."""
    result: Result
    done, result = st.session_state.get(f"remembered.{key}", (None, None))
    if done != job:
        with st.spinner("Working…"):
            result = compute()
        st.session_state[f"remembered.{key}"] = job, result
    return result
