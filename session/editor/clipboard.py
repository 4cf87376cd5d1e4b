"""Copying, cutting and pasting nodes. The browser keeps the text, for other tabs and for after a reload."""

from engine.core.phrases import counted
from engine.editing.graph_edits import Cut
from engine.editing.listed_nodes import AddListedNodes, is_list
from engine.formats.native import clipboard
from session.outbox import Outbox
from session.protocol.commands import Copy, Paste
from session.protocol.effects import Copied
from session.work import Work


class Clipboard:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._text: str | None = None  # for a paste that was sent before the browser had it

    def copy(self, request: Copy, work: Work) -> None:
        if not request.nodes:
            return
        before = work.document
        if request.is_cut:
            work.dispatch(Cut(request.nodes))
        self._text = clipboard.copy(before, request.nodes, work.id, work.document if request.is_cut else None)
        self._outbox.send(Copied(self._text))
        if not request.is_cut:
            self._outbox.tell(f"Copied {counted(len(request.nodes), 'node')}.")

    def paste(self, request: Paste, work: Work) -> None:
        if text := request.text or self._text:
            work.dispatch(AddListedNodes(text) if is_list(text) else clipboard.pasting(text, work.id))
        else:
            self._outbox.tell("There is nothing to paste. Select some nodes, and copy them first.")
