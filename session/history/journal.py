"""A document's saved text, and the steps that lead from it to earlier and later ones.

A step is a difference between texts, and knows nothing of their format. The text that it leads to is read like any
saved file, so steps that an earlier release stored go through the migrations.
"""

from collections.abc import Mapping
from functools import reduce
from typing import Literal

import msgspec

from engine import Document, UserError
from engine.core import limits
from engine.editing.history import Change, change_between, keeps_redo, with_findings_of
from engine.formats.native import saved_file
from session.history.patches import Patch, difference, patched

Way = Literal["undo", "redo"]
_OPPOSITE: dict[Way, Way] = {"undo": "redo", "redo": "undo"}


class _Step(msgspec.Struct, frozen=True, omit_defaults=True):
    """Browsers store this, so fields are only ever added."""

    name: str
    patches: list[Patch]  # to be applied in turn
    change: Change = "both"  # if it is one to redo


class _Stack:
    """The steps in one direction. The furthest are dropped to keep within the limits, but never the nearest."""

    def __init__(self, way: Way) -> None:
        self.texts: dict[str, str] = {}  # by key, nearest last
        self.heads: list[_Step] = []  # likewise, without their patches
        self._way, self._depth, self._size = way, 0, 0

    @property
    def name(self) -> str | None:
        return self.heads[-1].name if self.heads else None

    def restore(self, stored: Mapping[str, str]) -> None:
        """Under the keys that they have, so that the browser need not store them again."""
        depths = sorted(int(key.removeprefix(self._way)) for key in stored if key.startswith(self._way))
        for depth in depths:
            self._depth = depth - 1
            self.push(msgspec.json.decode(stored[f"{self._way} {depth}"], type=_Step))

    def push(self, step: _Step) -> None:
        self._depth += 1
        self.texts[f"{self._way} {self._depth}"] = text = msgspec.json.encode(step).decode()
        self.heads.append(_Step(step.name, [], step.change))
        self._size += len(text)
        while len(self.texts) > limits.UNDO_STEPS or (self._size > limits.STORED_UNDO_BYTES and len(self.texts) > 1):
            self._size -= len(self.texts.pop(next(iter(self.texts))))
            del self.heads[0]

    def pop(self) -> _Step:
        _, text = self.texts.popitem()
        self.heads.pop()
        self._depth, self._size = self._depth - 1, self._size - len(text)
        return msgspec.json.decode(text, type=_Step)

    def begin_with(self, patch: Patch) -> None:
        """The present text has changed, and `patch` leads back to the one that the nearest step starts from."""
        if patch and self.texts:
            step = self.pop()
            self.push(_Step(step.name, [patch, *step.patches], step.change))


class _Written:
    """Some pieces of a saved file, with their texts."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self._pieces: dict[str, saved_file.Piece] = {}

    def update(self, pieces: dict[str, saved_file.Piece]) -> None:
        known, texts = self._pieces, self.texts
        self.texts = {key: texts[key] if known.get(key) == piece else piece.text() for key, piece in pieces.items()}
        self._pieces = pieces


class Journal:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._head, self._nodes = _Written(), _Written()
        self._texts: dict[str, str] = {}
        self._stacks = {way: _Stack(way) for way in _OPPOSITE}

    @property
    def texts(self) -> dict[str, str]:
        """The saved file, in pieces."""
        if not self._texts:  # Most documents that a session starts on are never shown.
            self._write(self._document)
        return self._texts

    @property
    def steps(self) -> dict[str, str]:
        return self._stacks["undo"].texts | self._stacks["redo"].texts

    def name(self, way: Way) -> str | None:
        """That of the nearest step, if there is one."""
        return self._stacks[way].name

    def redo_keeps_findings(self) -> bool:
        heads = self._stacks["redo"].heads
        return bool(heads) and heads[-1].change == "network"

    def restore(self, text: str, steps: Mapping[str, str]) -> bool:
        """Take up steps that were stored with `text`, a saved file of the document. Says whether they could be read."""
        stacks = {way: _Stack(way) for way in _OPPOSITE}
        try:
            for stack in stacks.values():
                stack.restore(steps)
        except (ValueError, KeyError):
            return False
        self._stacks = stacks
        self._rebase(self._towards(text))
        return True

    def record(self, name: str, document: Document) -> None:
        if not keeps_redo((step.change for step in self._stacks["redo"].heads), self._document, document):
            self._stacks["redo"] = _Stack("redo")
        back = self._move_to(document)
        self._stacks["undo"].push(_Step(name, [back]))
        self._stacks["redo"].begin_with(back)

    def amend(self, document: Document) -> None:
        """Another result for the same step."""
        self._rebase(self._move_to(document))

    def take(self, way: Way, name: str, result: Document | None = None) -> Document:
        """Take the nearest step. If its `result` is known, it need not be read, and may be one that was dropped."""
        stack = self._stacks[way]
        step = stack.pop() if stack.texts else None
        text = reduce(patched, step.patches, "".join(self.texts.values())) if step else ""
        try:
            document = saved_file.read(text) if result is None else result
        except UserError:
            self._stacks[way] = _Stack(way)
            raise UserError(f"The step that this browser kept is damaged, so there is nothing to {way}.") from None
        if result is None and step and step.change == "network":
            document = with_findings_of(self._document, document)
        change = change_between(document, self._document) if way == "undo" else "both"
        self._stacks[_OPPOSITE[way]].push(_Step(name, [self._move_to(document)], change))
        if stack.texts:
            stack.begin_with(self._towards(text))
        return document

    def _move_to(self, document: Document) -> Patch:
        """Gives the way back."""
        left = list(self.texts.values())
        self._write(document)
        return difference(list(self._texts.values()), left)

    def _write(self, document: Document) -> None:
        self._head.update(saved_file.head_pieces(document))
        if document.nodes is not self._document.nodes or not self._texts:
            self._nodes.update(saved_file.node_pieces(document.nodes))
        self._document, self._texts = document, self._head.texts | self._nodes.texts

    def _towards(self, text: str) -> Patch:
        """From the present text to one of the same document, which another release may have written."""
        present = "".join(self.texts.values())
        return [] if present == text else difference(present.splitlines(True), text.splitlines(True))

    def _rebase(self, patch: Patch) -> None:
        for stack in self._stacks.values():
            stack.begin_with(patch)
