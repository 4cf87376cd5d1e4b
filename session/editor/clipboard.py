"""Copied nodes. They can be pasted into any document that this tab opens."""

from engine import Document
from engine.core.phrases import counted
from engine.formats.native import clipboard
from session.outbox import Outbox
from session.work import Work


class Clipboard:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._content: bytes | None = None

    def copy(self, document: Document, names: tuple[str, ...]) -> None:
        self._content = clipboard.copy(document, names)
        self._outbox.tell(f"Copied {counted(len(names), 'node')}.")

    def paste(self, work: Work) -> None:
        if self._content is None:
            self._outbox.tell("There is nothing to paste. Select some nodes, and copy them first.")
        else:
            work.dispatch(clipboard.pasting(self._content))
