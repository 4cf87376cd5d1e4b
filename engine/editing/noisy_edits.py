"""Edits to a table that is made from noisy-OR or noisy-MAX parameters."""

from dataclasses import replace

import numpy as np

from engine.core.errors import UserError
from engine.core.factor import ROW_TOLERANCE
from engine.core.numerals import Unit, parse_probability, remainder
from engine.core.phrases import quoted
from engine.editing.edit import Edit, Outcome
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.document import Document
from engine.model.node import Node


class MakeNoisy(Edit, frozen=True, tag="MakeNoisy"):
    """Start a noisy table. On one that already is, say which state means "absent"."""

    node: str
    absent: str | None = None

    def perform(self, document: Document) -> Outcome:
        node = document.node(self.node)
        variable, earlier = node.variable, node.definition
        if not node.parents or variable.size < 2:
            raise UserError(f"{quoted(self.node)} needs a parent and two states for a noisy table. Add those first.")
        if isinstance(earlier, NoisyMax) and self.absent is None:
            return Outcome(document)
        absent = variable.off_index if self.absent is None else variable.index(self.absent)
        noisy = NoisyMax.to_start_from(document.network.factor(self.node).variables, absent)
        if isinstance(earlier, NoisyMax):  # each level of severity keeps its numbers
            order = np.array(earlier.severity)[np.argsort(noisy.severity)]
            noisy = NoisyMax.of(noisy.severity, [cause[:, order] for cause in earlier.causes], earlier.leak[order])
        message = "The table now follows from one row per cause, and a leak for all other causes."
        return Outcome(document.with_changed(_made_from(node, noisy)), message)


class SetNoisyCell(Edit, frozen=True, tag="SetNoisyCell"):
    """The chance that one cause alone brings about `state`. The "absent" state takes what is left."""

    node: str
    cause: tuple[str, str] | None  # a parent and its state, or None for the leak
    state: str
    text: str
    unit: Unit = "decimal"

    def perform(self, document: Document) -> Outcome:
        node = document.node(self.node)
        noisy = node.definition
        if not isinstance(noisy, NoisyMax) or (self.cause and self.cause[0] not in node.parents):
            raise UserError(f"{quoted(self.node)} no longer has that noisy parameter. Choose a noisy fill again.")
        causes, leak = [cause.copy() for cause in noisy.causes], noisy.leak.copy()
        row, place = leak, "for the leak"
        if self.cause:
            parent, state = self.cause
            row = causes[node.parents.index(parent)][document.node(parent).variable.index(state)]
            place = f"for {parent} = {state}"
        absent = noisy.severity[0]
        row[node.variable.index(self.state)] = parse_probability(self.text, self.unit, place)
        rest = remainder(list(np.delete(row, absent)))
        if rest < -ROW_TOLERANCE:
            raise UserError(f"The chances {place} would add up to more than 1. Lower another one first.")
        row[absent] = max(rest, 0)
        return Outcome(document.with_changed(_made_from(node, NoisyMax.of(noisy.severity, causes, leak))))


def _made_from(node: Node, noisy: NoisyMax) -> Node:
    return node.with_definition(replace(noisy, annotations=node.annotations.with_only_opinions()))
