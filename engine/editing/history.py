"""Undo and redo, as snapshots that share whatever did not change."""

from dataclasses import dataclass, replace

from engine.core import limits
from engine.model.document import Document

_BYTES_PER_NODE = 400  # a snapshot's own dictionaries


@dataclass(frozen=True)
class History:
    present: Document
    past: tuple[tuple[Document, int], ...] = ()  # oldest first, each with the bytes that only it keeps alive
    future: tuple[Document, ...] = ()  # next first

    def after(self, document: Document) -> "History":
        """One step on. A change that changes nothing is no step."""
        if document == self.present:
            return self
        return History(document, self._past_before(document))

    def amended(self, document: Document) -> "History":
        """The same step with another result, for a change that the user did not ask for, such as a first layout."""
        return replace(self, present=document)

    def undone(self) -> "History":
        return History(self.past[-1][0], self.past[:-1], (self.present, *self.future)) if self.past else self

    def redone(self) -> "History":
        return History(self.future[0], self._past_before(self.future[0]), self.future[1:]) if self.future else self

    def _past_before(self, following: Document) -> tuple[tuple[Document, int], ...]:
        shared, tables = set(map(id, following.network.factors)), self.present.network.factors
        cost = _BYTES_PER_NODE * len(tables) + sum(
            2 * table.values.nbytes for table in tables if id(table) not in shared
        )
        past = (*self.past[1 - limits.UNDO_STEPS :], (self.present, cost))
        total, first = sum(cost for _, cost in past), 0
        while total > limits.UNDO_BYTES and first < len(past) - 1:
            total -= past[first][1]
            first += 1
        return past[first:]
