"""Edits to a node's states."""

from dataclasses import replace

from engine.core.errors import UserError
from engine.core.findings import describe
from engine.core.phrases import named, quoted, unused_name
from engine.core.variable import Variable
from engine.editing.edit import Edit, Outcome
from engine.editing.state_changes import restated
from engine.model.document import Document


class AddState(Edit, frozen=True):
    node: str
    state: str = ""  # a name is made up for an empty one

    def perform(self, document: Document) -> Outcome:
        old = document.network.variable(self.node)
        state = self.state.strip() or unused_name("new state", old.states)
        sources = [*range(old.size), None]
        changed = restated(document, self.node, old.with_states(sources, state), sources)
        if document.node(self.node).marks.never_filled:
            message = f"Added {quoted(state)}. The table was never filled, so it stays uniform."
        else:
            message = f"Added {quoted(state)} with probability 0, marked in the table. Your numbers are unchanged."
        children = [changed.node(name) for name in document.network.children(self.node)]
        if waiting := [child.name for child in children if not child.marks.never_filled and not child.noisy]:
            message += f" There are new rows to fill in {named(waiting)}."
        return Outcome(changed, message + _lost_cuts(old))


class RenameState(Edit, frozen=True):
    node: str
    state: str
    name: str

    def perform(self, document: Document) -> Outcome:
        old = document.network.variable(self.node)
        states = list(old.states)
        states[old.index(self.state)] = self.name.strip()
        return Outcome(restated(document, self.node, replace(old, states=tuple(states)), range(old.size)))


class MoveState(Edit, frozen=True):
    node: str
    state: str
    steps: int  # negative is towards the first

    def perform(self, document: Document) -> Outcome:
        old = document.network.variable(self.node)
        order, place = list(range(old.size)), old.index(self.state)
        order.insert(max(0, place + self.steps), order.pop(place))
        if order == sorted(order):
            return Outcome(document)
        changed = restated(document, self.node, old.with_states(order), order)
        return Outcome(changed, f"Moved {quoted(self.state)} with its numbers, so no belief changed.{_lost_cuts(old)}")


class RemoveState(Edit, frozen=True):
    node: str
    state: str

    def perform(self, document: Document) -> Outcome:
        before = document.node(self.node)
        old, gone = before.variable, before.variable.index(self.state)
        if old.size == 1:
            raise UserError(f"{quoted(self.state)} is the only state of {quoted(self.node)}. Delete the node instead.")
        kept = [place for place in range(old.size) if place != gone]
        # The interval above takes over the numbers of the one that goes; for the last, the one below does.
        cuts = old.cuts and tuple(cut for place, cut in enumerate(old.cuts) if place != min(gone, old.size - 2))
        changed = restated(document, self.node, old.with_states(kept, cuts=cuts), kept)
        after = changed.node(self.node)
        message = f"Removed {quoted(self.state)}."
        if not before.marks.never_filled:
            message += " The other probabilities were scaled up to sum to 1."
        if after.marks.unfilled.sum() > before.marks.unfilled.sum():
            message += " Rows with nothing left are uniform, and marked to fill."
        if before.noisy and not after.noisy:
            message += " It is now a plain table, without its noisy parameters."
        if children := document.network.children(self.node):
            message += f" Its rows are gone from {named(children)}."
        if self.node in document.findings and self.node not in changed.findings:
            message += f" Retracted {describe(old, document.findings[self.node])}."
        return Outcome(changed, message)


def _lost_cuts(variable: Variable) -> str:
    return " The states no longer stand for ranges of numbers." if variable.cuts else ""
