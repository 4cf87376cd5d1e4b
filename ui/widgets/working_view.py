"""A piece of working, with its downloads. Its formulas wrap to the width of the screen."""

import streamlit as st

from engine.analysis.working.sheet import Line, Working
from ui.widgets.styles import add_style


def draw_working(working: Working, preface: str = "") -> None:
    add_style("working")
    with st.container(key="working", gap="xsmall"):
        if preface:
            st.caption(preface)
        for section in working.sections:
            with st.container(horizontal=True, wrap=False):
                st.markdown(f"**{section.heading}**", width=150)
                remark = f":small[{section.remark}]\n" if section.remark else ""
                st.markdown("\n".join([remark, *map(_item, section.lines)]), width="stretch")
    with st.container(horizontal=True):
        st.download_button("Download as LaTeX", working.latex(), "working.tex", on_click="ignore")
        st.download_button("Download as Markdown", working.markdown(), "working.md", on_click="ignore")


def _item(line: Line) -> str:
    formula = " ".join(line.formula.splitlines())
    return rf"- $\displaystyle {formula}{{}}$ {f'*{line.rule}*' if line.rule else ''}"
