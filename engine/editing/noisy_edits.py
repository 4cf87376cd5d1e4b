"""Edits to a table that is made from noisy-OR or noisy-MAX parameters."""

from dataclasses import replace

import numpy as np

from engine.core.errors import UserError
from engine.core.factor import ROW_TOLERANCE
from engine.core.numerals import Unit, parse_probability, remainder
from engine.core.phrases import quoted
from engine.editing.edit import Edit, Outcome
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.table_annotations import Marks
from engine.model.document import Document, Node


class MakeNoisy(Edit, frozen=True):
    """Start a noisy table. On one that already is, say which state means "absent"."""

    node: str
    absent: str | None = None

    def perform(self, document: Document) -> Outcome:
        node = document.node(self.node)
        variable = node.variable
        if not node.table.parents or variable.size < 2:
            raise UserError(f"{quoted(self.node)} needs a parent and two states for a noisy table. Add those first.")
        if node.noisy and self.absent is None:
            return Outcome(document)
        absent = variable.off_index if self.absent is None else variable.index(self.absent)
        noisy = NoisyMax.to_start_from(node.table.parents, variable, absent)
        if node.noisy:  # each level of severity keeps its numbers
            order = np.array(node.noisy.severity)[np.argsort(noisy.severity)]
            noisy = NoisyMax(noisy.severity, tuple(c[:, order] for c in node.noisy.causes), node.noisy.leak[order])
        message = "The table now follows from one row per cause, and a leak for all other causes."
        return Outcome(document.with_changed(_made_from(node, noisy)), message)


class SetNoisyCell(Edit, frozen=True):
    """The chance that one cause alone brings about `state`. The "absent" state takes what is left."""

    node: str
    cause: tuple[str, str] | None  # a parent and its state, or None for the leak
    state: str
    text: str
    unit: Unit = "decimal"

    def perform(self, document: Document) -> Outcome:
        node = document.node(self.node)
        if node.noisy is None or (self.cause and self.cause[0] not in node.table.names[:-1]):
            raise UserError(f"{quoted(self.node)} no longer has that noisy parameter. Choose a noisy fill again.")
        causes, leak = [cause.copy() for cause in node.noisy.causes], node.noisy.leak.copy()
        row, place = leak, "for the leak"
        if self.cause:
            axis = node.table.names.index(self.cause[0])
            row, place = causes[axis][node.table.parents[axis].index(self.cause[1])], f"for {' = '.join(self.cause)}"
        absent = node.noisy.severity[0]
        row[node.variable.index(self.state)] = parse_probability(self.text, self.unit, place)
        rest = remainder(list(np.delete(row, absent)))
        if rest < -ROW_TOLERANCE:
            raise UserError(f"The chances {place} would add up to more than 1. Lower another one first.")
        row[absent] = max(rest, 0)
        return Outcome(document.with_changed(_made_from(node, replace(node.noisy, causes=tuple(causes), leak=leak))))


class MakePlain(Edit, frozen=True):
    node: str

    def perform(self, document: Document) -> Outcome:
        plain = replace(document.node(self.node), noisy=None)
        return Outcome(document.with_changed(plain), "The numbers are the same, and each can now be edited.")


def _made_from(node: Node, noisy: NoisyMax) -> Node:
    table = node.table.with_values(noisy.table())
    return replace(node, table=table, marks=Marks.blank(table.values.shape), noisy=noisy)
