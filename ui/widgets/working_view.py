"""A piece of working, with its downloads. It needs about the width of a large dialog."""

import streamlit as st

from engine.analysis.working.sheet import Working


def draw_working(working: Working, preface: str = "") -> None:
    with st.container(key="working", gap="xsmall"):
        if preface:
            st.caption(preface)
        for section in working.sections:
            with st.container(horizontal=True, wrap=False):
                st.markdown(f"**{section.heading}**\n\n:small[{section.remark}]".removesuffix(":small[]"), width=150)
                st.latex(section.formula)
    with st.container(horizontal=True):
        st.download_button("Download as LaTeX", working.latex(), "working.tex", on_click="ignore")
        st.download_button("Download as Markdown", working.markdown(), "working.md", on_click="ignore")
