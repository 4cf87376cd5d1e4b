"""Undo and redo, as snapshots that share whatever did not change."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.core import limits
from engine.model.document import Document

_BYTES_PER_NODE = 400  # a snapshot's own dictionaries


class Snapshot(NamedTuple):
    document: Document
    cost: int  # the bytes that only it keeps alive; not counted for one that was undone
    name: str  # of the step between it and its neighbour on the side of the present


@dataclass(frozen=True)
class History:
    present: Document
    past: tuple[Snapshot, ...] = ()  # oldest first
    future: tuple[Snapshot, ...] = ()  # next first

    def after(self, document: Document, name: str = "") -> "History":
        """One step on. A change that changes nothing is no step."""
        if document == self.present:
            return self
        return History(document, self._past_before(document, name))

    def amended(self, document: Document) -> "History":
        """The same step with another result, for a change that the user did not ask for, such as a first layout."""
        return replace(self, present=document)

    def undone(self) -> "History":
        if not self.past:
            return self
        document, _, name = self.past[-1]
        return History(document, self.past[:-1], (Snapshot(self.present, 0, name), *self.future))

    def redone(self) -> "History":
        if not self.future:
            return self
        document, _, name = self.future[0]
        return History(document, self._past_before(document, name), self.future[1:])

    def _past_before(self, following: Document, name: str) -> tuple[Snapshot, ...]:
        shared, tables = set(map(id, following.network.factors)), self.present.network.factors
        cost = _BYTES_PER_NODE * len(tables) + sum(
            2 * table.values.nbytes for table in tables if id(table) not in shared
        )
        past = (*self.past[1 - limits.UNDO_STEPS :], Snapshot(self.present, cost, name))
        total, first = sum(snapshot.cost for snapshot in past), 0
        while total > limits.UNDO_BYTES and first < len(past) - 1:
            total -= past[first].cost
            first += 1
        return past[first:]
