"""Take what a lesson shows to the editor."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from engine import Document
from engine.core.findings import Finding
from engine.editing.edit import apply
from engine.editing.learning_edits import AdoptFit
from engine.learning.parameters.fitting import Fit
from ui.state import current_tab


def is_asked_for(why_not: str | None = None) -> bool:
    """Draw the button, and say whether it was pressed."""
    return st.button("Open as a network", icon=":material/account_tree:", disabled=bool(why_not), help=why_not)


def open_as_network(fit: Fit, title: str, findings: Mapping[str, Finding] | None = None) -> None:
    document = apply(Document(fit.network), AdoptFit(fit)).document
    open_document(replace(document, title=title, description=" ".join(fit.notes), findings=findings or {}))


def open_document(document: Document) -> None:
    current_tab.work().open(document)
    current_tab.go_to_editor()
