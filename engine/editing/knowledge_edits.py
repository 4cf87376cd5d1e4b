"""Edits that say what is known apart from the data: locks, experts' opinions and hidden nodes."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from engine.core.arrays import Floats, normalised
from engine.core.errors import TooLarge, UserError
from engine.core.phrases import counted, named, quoted, unused_name
from engine.editing.arc_changes import with_parent
from engine.editing.edit import Edit, Outcome
from engine.editing.graph_edits import Delete
from engine.editing.rows import row_index
from engine.editing.state_changes import restated
from engine.learning.parameters.hidden_nodes import hidden_variable
from engine.model.definitions.opinions import MOST_CASES, MOST_EXPERTS, Opinion
from engine.model.document import Document, Node, Position
from engine.model.geometry import free_offset

_ABOVE_CHILDREN = 190  # pixels


class LockTables(Edit, frozen=True):
    """Learning leaves a locked table, and the arcs into it, as they are. The user can still edit both."""

    nodes: tuple[str, ...]
    is_locked: bool = True

    def perform(self, document: Document) -> Outcome:
        changed = document.with_changed(*(replace(document.node(n), is_locked=self.is_locked) for n in self.nodes))
        effect = "will leave {} alone" if self.is_locked else "can change {} again"
        tables = f"the {'tables' if self.nodes[1:] else 'table'} of {named(self.nodes)}"
        return Outcome(changed, f"Learning {effect.format(tables)}." if self.nodes else "")


class SetOpinion(Edit, frozen=True):
    """One expert's ⟨n, m⟩ on one row, in place of their earlier one. With `total` 0, it is withdrawn.

    `cases` gives n for some states. What is left of `total` is shared evenly by the others.
    """

    node: str
    given: dict[str, str]
    expert: str
    cases: dict[str, float] = {}  # noqa: RUF012 - msgspec copies it
    total: float = 0.0

    def perform(self, document: Document) -> Outcome:
        node, expert = document.node(self.node), self.expert.strip()
        if not expert:
            raise UserError("An opinion needs the expert's name. Type some text for it.")
        row, held = row_index(node.table, self.given), {opinion.expert: opinion for opinion in node.opinions}
        rows = held[expert].rows.copy() if expert in held else np.zeros(node.table.rows.shape)
        new = _opinion_row(node, self.cases, self.total)
        change, rows[row] = new - rows[row], new
        held[expert] = Opinion(expert, rows.reshape(node.table.values.shape))
        opinions = tuple(opinion for opinion in held.values() if opinion.counts.any())
        if len(opinions) > MOST_EXPERTS:
            raise TooLarge(f"A table takes the opinions of {MOST_EXPERTS} experts at most. Add some of them up.")
        changed = replace(node, opinions=opinions)
        message = f"{'Noted' if self.total else 'Withdrew'} the opinion of {quoted(expert)}."
        if change.any() and (node.marks.cases + node.marks.prior_cases).ravel()[row] > 0:
            changed = _recounted(changed, row, change)
            message += " The row was counted again with the cases behind it."
        elif self.total:
            message += " It counts when the tables are next learnt."
        return Outcome(document.with_changed(changed), message)


def _opinion_row(node: Node, cases: Mapping[str, float], total: float) -> Floats:
    if not all(0 <= number <= MOST_CASES for number in (total, *cases.values())):
        raise UserError(f"An opinion is made of numbers of cases from 0 to {MOST_CASES:,.0f}. Type such numbers.")
    rest, others = total - sum(cases.values()), node.variable.size - len(cases)
    if rest < -1e-9 * total or (rest > 1e-9 * total and not others):
        raise UserError(
            f"The states get {sum(cases.values()):,.12g} cases, out of {total:,.12g} in all. Make the numbers agree."
        )
    row = np.full(node.variable.size, max(rest, 0) / max(others, 1))
    for state, number in cases.items():
        row[node.variable.index(state)] = number
    return row


def _recounted(node: Node, row: int, change: Floats) -> Node:
    """A learnt row always includes its opinions, so adding a table later counts each of them exactly once."""
    rows, imagined = node.table.rows.copy(), node.marks.rows("prior_cases").copy()
    cells = np.maximum(rows[row] * (node.marks.rows("cases")[row] + imagined[row]) + change, 0)
    imagined[row] = np.maximum(imagined[row] + change.sum(), 0).round(9)
    rows[row] = normalised(cells.round(12), rows[row])
    table = node.table.with_values(rows)
    marks = replace(
        node.marks,
        prior_cases=imagined.reshape(node.marks.cases.shape),
        unfilled=node.marks.unfilled & (np.arange(len(rows)) != row).reshape(node.marks.cases.shape),
        new_zeros=node.marks.new_zeros & (table.values == 0),
    )
    return replace(node, table=table, marks=marks, noisy=None)


class AddHiddenNode(Edit, frozen=True):
    """A common cause of `children` that no table records. They keep their numbers, so no belief changes."""

    children: tuple[str, ...]
    state_count: int = 2
    name: str = "Hidden"  # numbered, if it is taken
    replaces_arcs: bool = False  # those among the children, which are then averaged as when arcs are deleted

    def perform(self, document: Document) -> Outcome:
        arcs = arcs_among(document, self.children) if self.replaces_arcs else ()
        thinned = Delete(arcs=arcs).perform(document)
        document = thinned.document
        children = [document.node(name) for name in dict.fromkeys(self.children)]
        if not children:
            raise UserError("A hidden node shows only through its children. Choose the nodes that it should explain.")
        variable = hidden_variable(unused_name(self.name.strip(), document.network), self.state_count)
        hidden = Node.unfilled((variable,), position=_above(children))
        if hidden.position:
            hidden = replace(
                hidden, position=(hidden.position[0], hidden.position[1] + free_offset(document, [hidden], (0, -28))[1])
            )
        changed = document.with_changed(hidden, *(with_parent(child, variable) for child in children))
        message = (
            f"Added {quoted(variable.name)}, with {counted(variable.size, 'state')}, as a parent of "
            f"{named(child.name for child in children)}. Learn the tables to find out what its states mean."
        )
        return Outcome(changed, f"{message} {thinned.message}".strip(), (variable.name,))


def arcs_among(document: Document, names: Collection[str]) -> tuple[tuple[str, str], ...]:
    members = set(names)
    return tuple(arc for arc in document.network.arcs if members.issuperset(arc))


def _above(children: list[Node]) -> Position | None:
    places = [child.position for child in children if child.position]
    if len(places) < len(children):
        return None
    return sum(x for x, _ in places) / len(places), min(y for _, y in places) - _ABOVE_CHILDREN


class ResizeHiddenNode(Edit, frozen=True):
    """New, numbered states. Its table and its children's wait to be learnt again."""

    node: str
    state_count: int

    def perform(self, document: Document) -> Outcome:
        if document.network.variable(self.node).size == self.state_count:
            return Outcome(document, f"{quoted(self.node)} already has {counted(self.state_count, 'state')}.")
        variable = hidden_variable(self.node, self.state_count)
        message = (
            f"{quoted(self.node)} now has {counted(variable.size, 'state')}. "
            "Its table and its children's wait to be learnt again."
        )
        return Outcome(restated(document, self.node, variable, [None] * variable.size), message)
