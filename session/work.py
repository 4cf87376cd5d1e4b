"""The open document, with its history."""

import secrets
from collections.abc import Callable, Mapping

from engine import Document, UserError
from engine.editing.edit import Edit, apply, with_possible_findings
from engine.editing.graph_edits import MoveNodes
from engine.editing.history import History
from engine.formats.native import saved_file
from engine.model.diagram import Position
from session.outbox import Outbox
from session.protocol.commands import Undo
from session.protocol.effects import Shelve, Summary


def _new_id() -> str:
    return secrets.token_hex(8)


class Work:
    def __init__(self, document: Document, outbox: Outbox, on_open: Callable[[], None]) -> None:
        self.history = History(document)
        self.id = _new_id()  # the name under which the browser stores this document
        self.is_users_own = False  # and not the sample that stands in until the browser has said what it has stored
        self._outbox, self._on_open = outbox, on_open

    @property
    def document(self) -> Document:
        return self.history.present

    def dispatch(self, edit: Edit) -> None:
        """How the user changes the document: one undo step, applied whole or not at all."""
        outcome = apply(self.document, edit)
        self.history = self.history.after(outcome.document)
        undo = Undo(outcome.document.digest.hex()) if outcome.losses else None
        self._outbox.tell(outcome.message, outcome.losses, undo)
        if outcome.select is not None:
            self._outbox.select(*outcome.select)

    def arrange(self, positions: Mapping[str, Position]) -> None:
        """Place those of the nodes that have no place yet, which is nothing to undo."""
        nodes, placed = self.document.nodes, self.document.diagram.positions
        waiting = {name: at for name, at in positions.items() if name in nodes and name not in placed}
        self.history = self.history.amended(apply(self.document, MoveNodes(waiting)).document)

    def undo(self, digest: str | None = None) -> None:
        """With a `digest`, only if the document still has it."""
        if digest not in (None, self.document.digest.hex()):
            raise UserError("The network has changed since then. Use Undo in the toolbar to go back step by step.")
        self._outbox.tell("Undone." if self.history.past else "There is nothing to undo.")
        self.history = self.history.undone()

    def redo(self) -> None:
        self._outbox.tell("Redone." if self.history.future else "There is nothing to redo.")
        self.history = self.history.redone()

    def open(self, document: Document, work_id: str | None = None) -> None:
        """Work on another document. The present one stays in the browser, among the recent ones."""
        leaving = self.document
        document, retracted = with_possible_findings(document)
        sentences = ["Some things needed attention: see the panel on the right."] if document.notes else []
        if self.is_users_own and leaving.nodes:
            # Its last edits may not have reached the browser yet.
            self._outbox.send(Shelve(self.summary(), saved_file.write(leaving).decode()))
            if leaving != document:
                sentences.append(f"“{leaving.title}” is kept under File ▸ Recent.")
        self.history, self.id, self.is_users_own = History(document), work_id or _new_id(), True
        self._on_open()
        self._outbox.tell(" ".join(sentences), retracted)

    def summary(self) -> Summary:
        document = self.document
        return Summary(self.id, document.title, len(document.nodes), document.digest.hex())
