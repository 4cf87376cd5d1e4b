"""Formulas as the lessons set them."""

from collections.abc import Iterable
from itertools import islice

import streamlit as st


def equations(*lines: str) -> None:
    """Lines of LaTeX, lined up at their `&`."""
    body = r" \\[6pt] ".join(lines).replace("= > ", "> ").replace("= < ", "< ")  # `decimal` may give a bound
    st.latex(rf"\begin{{aligned}}{body}\end{{aligned}}")


def series(terms: Iterable[str], sign: str, most: int) -> str:
    """The terms with `sign` between them, and dots in place of all but the first `most`."""
    shown = list(islice(terms, most + 1))
    if len(shown) > most:
        shown[-1] = r"\cdots"
    return f" {sign} ".join(shown)
