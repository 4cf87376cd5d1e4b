"""Beliefboard's navigation."""

import streamlit as st

from server import plotly_script, startup
from ui.frames import shell

MAIN = {"learn": "Learn from data", "analyse": "Analyse", "samples": "Samples", "practice": "Practice", "help": "Help"}
LESSONS = {
    "bayes-rule": "Bayes' rule",
    "hypotheses": "Hypotheses",
    "beta": "Learning a probability",
    "naive-bayes": "Naive Bayes",
    "text": "Spam filter",
    "coding": "Information and codes",
    "mdl": "Shortest description",
    "decision-tree": "Decision trees",
    "least-squares": "Least squares",
    "clusters": "Clusters and EM",
}


def main() -> None:
    editor = st.Page("pages/network.py", title="Network", default=True)
    sections = {"": [editor, *_pages(MAIN)], "Lessons": _pages(LESSONS)}
    page = st.navigation(sections, position="top")
    shell.show(page, has_canvas=page is editor)


def _pages(titles: dict[str, str]) -> list[st.Page]:
    return [st.Page(f"pages/{path.replace('-', '_')}.py", title=title, url_path=path) for path, title in titles.items()]


app = st.App(
    main,
    lifespan=startup.lifespan,
    routes=[plotly_script.ROUTE],
    middleware=startup.MIDDLEWARE,
    on_script_error=shell.report_error,
)
