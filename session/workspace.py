"""One tab's work: its document and history, and what its pages keep. Nothing here knows of Streamlit."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from engine import Document
from engine.core.numerals import Unit
from engine.editing.edit import Edit, apply, with_possible_findings
from engine.editing.history import History
from engine.formats.native import saved_file
from engine.model.losses import worded
from session import samples

UNEXPECTED = "Something went wrong inside Beliefboard. Your work is unchanged; the details are in the server's window."


@dataclass(frozen=True)
class Focus:
    """What the inspector is showing."""

    node: str | None = None
    unit: Unit = "decimal"
    page: int = 0
    state: str | None = None  # the one that "Why?" explains; by default, the one that rose most
    cell: tuple[int, str] | None = None  # a row and state to turn to and mark


@dataclass(frozen=True)
class Working:
    """The belief whose working is on show. With no node, it is the probability of the findings."""

    node: str | None = None
    state: str | None = None


def _new_id() -> str:
    return secrets.token_hex(8)


@dataclass
class Workspace:
    history: History = field(default_factory=lambda: History(samples.open_network(samples.FIRST_NETWORK)))
    work_id: str = field(default_factory=_new_id)  # the name under which the browser stores this document
    is_restored: bool = False  # whether the browser has said what it has stored
    focus: Focus = field(default_factory=Focus)
    working: Working | None = None
    row_to_analyse: tuple[str, str] | None = None  # a node and a row label, whose Beta curve was asked for
    clipboard: bytes | None = None
    kept: dict[str, str] = field(default_factory=dict)  # pages' settings as JSON, which the browser stores too
    keys_in_view: set[str] = field(default_factory=set)  # those that the page used in its last run
    stale_prefixes: list[str] = field(default_factory=list)  # of settings replaced behind their widgets' backs
    presenting_height: int = 0  # of the screen in pixels, while presenting
    needs_rerun: bool = False  # of the whole page, after a command that only the link has heard
    effects: list[dict[str, Any]] = field(default_factory=list)  # things for the browser to do, once

    @property
    def document(self) -> Document:
        return self.history.present

    def dispatch(self, edit: Edit, undoable: bool = True) -> None:
        """The only way to change the document: one undo step, applied whole or not at all."""
        outcome = apply(self.document, edit)
        self.history = self.history.after(outcome.document) if undoable else self.history.amended(outcome.document)
        if outcome.told:
            self.tell(outcome.told)
        if outcome.select is not None:
            self.effects.append({"kind": "select", "nodes": outcome.select})

    def open(self, document: Document, work_id: str | None = None) -> None:
        """Work on another document. The present one stays in the browser, among the recent ones."""
        leaving = self.document
        document, retracted = with_possible_findings(document)
        if self.is_restored and leaving.nodes:
            # Its last edits may not have reached the browser yet.
            self.effects.append({"kind": "shelve", "work": self.summary(), "text": saved_file.write(leaving).decode()})
        self.history, self.work_id = History(document), work_id or _new_id()
        self.focus = Focus(unit=self.focus.unit)
        sentences = ["Some things needed attention: see the panel on the right."] if document.notes else []
        sentences += worded(retracted)
        if self.is_restored and leaving.nodes and leaving != document:
            sentences.append(f"“{leaving.title}” is kept under File ▸ Recent.")
        if sentences:
            self.tell(" ".join(sentences))

    def tell(self, message: str, is_error: bool = False, **extras: object) -> None:
        self.effects.append({"kind": "message", "text": message, "isError": is_error, **extras})

    def show_node(self, name: str) -> None:
        """Have the editor select this node."""
        self.effects.append({"kind": "select", "nodes": [name]})

    def summary(self) -> dict[str, Any]:
        document = self.document
        return {
            "id": self.work_id,
            "title": document.title,
            "nodeCount": len(document.nodes),
            "digest": document.digest.hex(),
        }
