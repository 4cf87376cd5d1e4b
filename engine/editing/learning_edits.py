"""Edits that bring what was learnt into the document."""

from collections.abc import Mapping

import numpy as np

from engine.core.errors import UserError
from engine.core.phrases import counted, named, quoted
from engine.editing.edit import Edit, Outcome, apply_in_place
from engine.editing.state_changes import restated
from engine.learning.parameters.fitting import Fit
from engine.learning.parameters.prior_knowledge import PriorKnowledge
from engine.model.document import Document
from engine.model.losses import Lost


class AdoptFit(Edit, frozen=True):
    discards = (Lost.CASES,)  # whether the new cases replace the old or join them was chosen beforehand

    fit: Fit
    state_names: Mapping[str, tuple[str, ...]] | None = None  # for hidden nodes, now that their meaning shows

    def perform(self, document: Document) -> Outcome:
        if [table.variables for table in document.network.factors] != [t.variables for t in self.fit.network.factors]:
            raise UserError("The network has changed since these tables were learnt. Learn them again.")
        nodes = []
        for name in self.fit.cases:
            if (node := document.node(name)).is_locked:
                raise UserError(f"The table of {quoted(name)} was locked after it was learnt. Learn the tables again.")
            nodes.append(node.with_definition(node.definition.learnt(self.fit.counts(name))))
        message = f"Learnt {counted(len(nodes), 'table')} from {counted(self.fit.case_count, 'case')}."
        document = document.with_changed(*nodes)
        for parameters in dict.fromkeys(filter(None, (node.definition.parameters for node in nodes))):
            names = (node.name for node in nodes if node.definition.parameters == parameters)
            message += f" The {parameters} of {named(names)} were fitted to the cases."
        for name, states in (self.state_names or {}).items():
            document = restated(document, name, document.node(name).domain.renamed(states))
        return Outcome(document, message)


def prepared(document: Document, preparation: tuple[Edit, ...]) -> Document:
    for edit in preparation:
        document = apply_in_place(document, edit).document
    return document


def prior_knowledge_of(document: Document, is_adding: bool = False) -> PriorKnowledge:
    """The document's locks, opinions and parameters; and its stored counts, if new cases are to be added to them."""
    table, noted = document.network.factor, {name: node.annotations for name, node in document.nodes.items()}
    return PriorKnowledge(
        locked={name: table(name) for name, node in document.nodes.items() if node.is_locked},
        opinions={
            name: table(name).with_values(np.sum(list(own.opinions.values()), axis=0))
            for name, own in noted.items()
            if own.opinions
        },
        stored=noted if is_adding else {},
        parametric={
            name: node for name, node in document.nodes.items() if node.definition.parameters and not node.is_locked
        },
    )
