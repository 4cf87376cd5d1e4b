"""Take what a lesson has learnt to the editor."""

from dataclasses import replace

from engine import Document
from engine.editing.edit import apply
from engine.editing.learning_edits import AdoptFit
from engine.learning.parameters.fitting import Fit
from ui.state import current_tab


def open_as_network(fit: Fit, title: str) -> None:
    document = apply(Document(fit.network), AdoptFit(fit)).document
    current_tab.work().open(replace(document, title=title, description=" ".join(fit.notes)))
    current_tab.go_to_editor()
