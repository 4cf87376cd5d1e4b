"""Undo and redo, as snapshots that share whatever did not change."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.core import limits
from engine.editing.edit import with_possible_findings
from engine.model.document import Document
from engine.model.scenarios import Scenario

_BYTES_PER_NODE = 400  # a snapshot's own dictionaries

Change = Literal["findings", "network", "both"]  # what a step changes; interventions count as findings


def change_between(one: Document, other: Document) -> Change:
    if (one.standing, one.overridden) == (other.standing, other.overridden):
        return "network"
    bare = [replace(document, findings={}, interventions={}, overridden={}) for document in (one, other)]
    return "findings" if bare[0] == bare[1] else "both"


def keeps_redo(undone: Iterable[Change], before: Document, after: Document) -> bool:
    """Clicking a state is how one looks at a network, so it must not cost work that was undone."""
    return any(change != "findings" for change in undone) and change_between(before, after) == "findings"


def with_findings_of(present: Document, redone: Document) -> Document:
    """For a step that changed only the network. It keeps the findings made since, as far as they still apply."""
    if change_between(present, redone) == "network":
        return redone
    gone = {
        name: None
        for name in present.standing.nodes
        if name not in redone.nodes or redone.network.states(name) != present.network.states(name)
    }
    overridden = Scenario(present.overridden).renamed(gone).findings
    kept = present.standing.renamed(gone)
    carried = replace(redone, findings=kept.findings, interventions=kept.interventions, overridden=overridden)
    return with_possible_findings(carried)[0]


class Snapshot(NamedTuple):
    document: Document
    cost: int  # the bytes that only it keeps alive; not counted for one that was undone
    name: str  # of the step between it and its neighbour on the side of the present
    change: Change = "both"  # of that step, if it was undone


@dataclass(frozen=True)
class History:
    present: Document
    past: tuple[Snapshot, ...] = ()  # oldest first
    future: tuple[Snapshot, ...] = ()  # next first

    def after(self, document: Document, name: str = "") -> "History":
        """One step on. A change that changes nothing is no step."""
        if document == self.present:
            return self
        is_look = keeps_redo((snapshot.change for snapshot in self.future), self.present, document)
        return History(document, self._past_before(document, name), self.future if is_look else ())

    def amended(self, document: Document) -> "History":
        """The same step with another result, for a change that the user did not ask for, such as a first layout."""
        return replace(self, present=document)

    def undone(self) -> "History":
        if not self.past:
            return self
        document, _, name, _ = self.past[-1]
        left = Snapshot(self.present, 0, name, change_between(document, self.present))
        return History(document, self.past[:-1], (left, *self.future))

    def redone(self) -> "History":
        if not self.future:
            return self
        document, _, name, change = self.future[0]
        if change == "network":
            document = with_findings_of(self.present, document)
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
