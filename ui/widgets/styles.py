"""Style sheets for Streamlit's own elements."""

from functools import cache
from pathlib import Path

import streamlit as st

STATIC = Path(__file__).parents[2] / "static"


def add_style(name: str) -> None:
    """Apply static/styles/`name`.css to this page."""
    st.html(_sheet(name))


@cache
def _sheet(name: str) -> str:
    return f"<style>{(STATIC / 'styles' / f'{name}.css').read_text(encoding='utf-8')}</style>"
