"""The edit that brings a learnt structure into the document."""

from collections import Counter

from engine.core.errors import UserError
from engine.core.phrases import counted, listed
from engine.core.variable import Variable
from engine.editing.arc_changes import averaged, with_parents
from engine.editing.edit import Edit, Outcome
from engine.learning.structure.proposal import Change, cycle_in
from engine.model.document import Document
from engine.model.node import Node


class AcceptChanges(Edit, frozen=True):
    """All or some of a proposal's changes, with its new nodes.

    Tables change as they do when arcs are drawn and deleted.
    """

    changes: tuple[Change, ...]
    new_variables: tuple[Variable, ...] = ()

    def perform(self, document: Document) -> Outcome:
        if not self.changes and not self.new_variables:
            return Outcome(document, "No change was chosen, so the network is as it was.")
        leaving = [change.arc for change in self.changes if change.kind == "removed"]
        leaving += [(change.child, change.parent) for change in self.changes if change.kind == "reversed"]
        coming = [change.arc for change in self.changes if change.kind in ("added", "reversed")]
        self._check(document, leaving, coming)
        lost_parents = {child: [parent for parent, other in leaving if other == child] for _, child in leaving}
        thinned, effect, losses = averaged(document, document.nodes, lost_parents)
        nodes = {node.name: node for node in (*thinned, *(Node.unfilled((new,)) for new in self.new_variables))}
        for parent, child in coming:
            present = [nodes[name].variable for name in nodes[child].parents]
            nodes[child] = with_parents(nodes[child], present, [nodes[parent].variable])
        return Outcome(document.with_nodes(nodes.values()), self._summary() + effect, losses=tuple(losses))

    def _check(self, document: Document, leaving: list[tuple[str, str]], coming: list[tuple[str, str]]) -> None:
        old, drawn = set(document.network.names), set(document.network.arcs)
        new = {variable.name for variable in self.new_variables}
        ends = {name for arc in coming for name in arc}
        if old & new or ends - old - new or drawn.intersection(coming) or not drawn.issuperset(leaving):
            raise UserError("The network has changed since these arcs were proposed. Learn the structure again.")
        if cycle := cycle_in([*sorted(drawn.difference(leaving)), *coming]):
            raise UserError(
                f"The chosen changes would make a cycle with the arcs that stay: {' → '.join(cycle)}. "
                "Also accept the change that removes or reverses one of those, or leave out the new arc."
            )

    def _summary(self) -> str:
        counts = Counter(change.kind for change in self.changes)
        parts = [f"made {counted(len(self.new_variables), 'node')}"] if self.new_variables else []
        parts += [f"{kind} {counted(counts[kind], 'arc')}" for kind in ("added", "removed", "reversed") if counts[kind]]
        return f"{listed(parts).capitalize()}."
