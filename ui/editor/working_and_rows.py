"""What the editor leaves to Streamlit, because it needs formulas or a chart."""

import streamlit as st

from engine import Document, UserError
from engine.analysis.working.solve import work_out_belief, work_out_evidence
from session.workspace import Working, Workspace
from ui.state import saved_settings
from ui.widgets import text
from ui.widgets.working_view import draw_working


def show_working(workspace: Workspace, request: Working) -> None:
    def close() -> None:
        workspace.working = None

    @st.dialog("The working", width="large", on_dismiss=close)
    def content() -> None:
        try:
            _working(workspace.document, request)
        except UserError as error:
            text.error(str(error))

    content()


def _working(document: Document, request: Working) -> None:
    if request.node is None or request.state is None:
        working = work_out_evidence(document.acted_on, document.findings)
    else:
        working = work_out_belief(document.acted_on, request.node, request.state, document.findings)
    preface = "A node that you have set has no parents here, and its table gives that state probability 1."
    draw_working(working, preface if document.interventions else "")


def go_to_row_curve(node: str, row_label: str) -> None:
    saved_settings.assign("analyse.question", "sure")
    saved_settings.assign("analyse.sure.view", "One row")
    saved_settings.assign("analyse.row.node", node)
    saved_settings.assign("analyse.row.label", row_label)
    st.switch_page("pages/analyse.py")
