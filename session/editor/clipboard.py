"""Copied nodes. They can be pasted into any document that this tab opens."""

from engine.core.phrases import counted
from engine.formats.native import clipboard
from session.outbox import Outbox
from session.protocol.commands import Copy, Paste
from session.work import Work


class Clipboard:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._content: bytes | None = None

    def copy(self, request: Copy, work: Work) -> None:
        self._content = clipboard.copy(work.document, request.nodes)
        self._outbox.tell(f"Copied {counted(len(request.nodes), 'node')}.")

    def paste(self, _: Paste, work: Work) -> None:
        if self._content is None:
            self._outbox.tell("There is nothing to paste. Select some nodes, and copy them first.")
        else:
            work.dispatch(clipboard.pasting(self._content))
