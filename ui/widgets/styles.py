"""Style sheets for Streamlit's own elements."""

from functools import cache
from pathlib import Path

import streamlit as st

STATIC = Path(__file__).parents[2] / "static"


def add_style(name: str) -> None:
    """Apply static/styles/`name`.css to this page."""
    st.html(f"<style>{sheet(f'styles/{name}.css')}</style>")


@cache
def sheet(path: str) -> str:
    """The text of a style sheet in static/."""
    return (STATIC / path).read_text(encoding="utf-8")
