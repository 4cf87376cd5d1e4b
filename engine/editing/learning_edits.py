"""Edits that bring what was learnt into the document."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.core.errors import UserError
from engine.core.network import Network
from engine.core.phrases import counted, quoted
from engine.editing.edit import Edit, Outcome, apply
from engine.editing.state_changes import restated
from engine.learning.parameters.fitting import Fit
from engine.learning.parameters.prior_knowledge import Background, Stored
from engine.model.definitions.table_annotations import Marks
from engine.model.document import Document


class AdoptFit(Edit, frozen=True):
    """Take the learnt tables, after the `preparation` that the learning assumed, such as new states."""

    fit: Fit
    preparation: tuple[Edit, ...] = ()
    state_names: Mapping[str, tuple[str, ...]] | None = None  # for hidden nodes, now that their meaning shows

    def perform(self, document: Document) -> Outcome:
        document = prepared(document, self.preparation)
        if [table.variables for table in document.network.factors] != [t.variables for t in self.fit.network.factors]:
            raise UserError("The network has changed since these tables were learnt. Learn them again.")
        nodes = []
        for name, cases in self.fit.cases.items():
            node, prior_cases = document.node(name), self.fit.prior_cases[name]
            if node.is_locked:
                raise UserError(f"The table of {quoted(name)} was locked after it was learnt. Learn the tables again.")
            untouched = cases + prior_cases == 0
            marks = Marks.blank(
                node.table.values.shape, cases=cases, prior_cases=prior_cases, unfilled=node.marks.unfilled & untouched
            )
            nodes.append(replace(node, table=self.fit.network.factor(name), marks=marks, noisy=None))
        message = f"Learnt {counted(len(nodes), 'table')} from {counted(self.fit.case_count, 'case')}."
        document = document.with_changed(*nodes)
        for name, states in (self.state_names or {}).items():
            document = restated(
                document, name, replace(document.network.variable(name), states=states), range(len(states))
            )
        return Outcome(document, message)


class Prepared(Edit, frozen=True):
    """`edit` after its `preparation`, as one step."""

    edit: Edit
    preparation: tuple[Edit, ...]

    def perform(self, document: Document) -> Outcome:
        return self.edit.perform(prepared(document, self.preparation))


def prepared(document: Document, preparation: tuple[Edit, ...]) -> Document:
    for edit in preparation:
        document = apply(document, edit).document
    return document


def background_of(document: Document, is_adding: bool = False) -> Background:
    """The document's locks and opinions; and its stored counts, if new cases are to be added to them."""
    nodes = document.nodes
    return Background(
        locked={name: node.table for name, node in nodes.items() if node.is_locked},
        opinions={
            name: node.table.with_values(np.sum([opinion.counts for opinion in node.opinions], axis=0))
            for name, node in nodes.items()
            if node.opinions
        },
        stored={
            name: Stored(node.marks.cases, node.marks.prior_cases, node.marks.new_zeros)
            for name, node in nodes.items()
            if is_adding
        },
    )


def unlearnt(document: Document) -> Network:
    """The network with only the rows that the user gave it, so that a check cannot lean on what its cases taught."""
    return document.network.with_factors(
        node.table.with_values(np.where(node.marks.cases > 0, 1 / node.variable.size, node.table.values))
        for node in document.nodes.values()
        if node.marks.has("cases")
    )
