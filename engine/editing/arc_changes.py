"""What happens to nodes when arcs are added, removed or reversed."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from engine.core.arrays import Floats, normalised
from engine.core.factor import Factor, table_shape
from engine.core.network import Network
from engine.core.variable import Variable
from engine.inference.approximate import Estimate
from engine.inference.solver import joint_posterior
from engine.model.definitions.changes import AddedParent, RemovedParents
from engine.model.definitions.table import Table, is_constant
from engine.model.definitions.table_annotations import Annotations
from engine.model.document import Document
from engine.model.node import Node


def with_parents(node: Node, present: Sequence[Variable], coming: Sequence[Variable]) -> Node:
    """The node with more parents than those `present`, and the same beliefs."""
    family = (*present, node.variable)
    for parent in coming:
        table_shape(larger := (*family[:-1], parent, node.variable))
        definition = node.definition.following(AddedParent(family, larger))
        node, family = replace(node, parents=(*node.parents, parent.name), definition=definition), larger
    return node


def without_parents(network: Network, node: Node, leaving: Collection[str]) -> tuple[Node, bool]:
    """The flag says that the weights of the average were sampled, because the network is too dense for exact ones."""
    weights: list[Estimate] = []

    def parents_joint() -> Floats:
        if not weights:
            weights.append(joint_posterior(network, node.parents, {}))
        return weights[0].values[..., np.newaxis]

    before = network.factor(node.name).variables
    after = tuple(variable for variable in before if variable.name not in leaving)
    axes = tuple(axis for axis, name in enumerate(node.parents) if name in leaving)
    definition = node.definition.following(RemovedParents(before, after, axes, parents_joint))
    changed = replace(node, parents=tuple(variable.name for variable in after[:-1]), definition=definition)
    return changed, any(estimate.errors is not None for estimate in weights)


def reversed_arc(document: Document, parent: Node, child: Node) -> tuple[Node, Node]:
    """Both nodes after Bayes' rule has turned the arc round (Shachter, 1986). The joint distribution is the same."""
    upper, lower = document.network.factor(parent.name), document.network.factor(child.name)
    old, new = parent.variable, child.variable
    own = [variable for variable in lower.parents if variable != old]
    shared = (*upper.parents, *(variable for variable in own if variable not in upper.parents))
    table_shape((*shared, new, old))
    joint = (upper * lower).aligned((*shared, new, old))
    new_parent = Factor((*shared, new), normalised(joint.sum(axis=-1)))
    new_child = Factor((*shared, new, old), normalised(joint, fallback=upper.aligned((*shared, new, old))))
    is_child_unfilled = child.annotations.never_filled
    return (
        _rebuilt(parent, new_child, (*upper.parents, new), parent.annotations.never_filled and is_child_unfilled),
        _rebuilt(child, new_parent, own, is_child_unfilled),
    )


def _rebuilt(node: Node, table: Factor, needed: Sequence[Variable], is_unfilled: bool) -> Node:
    """With a plain table, less the parents that make no difference. What was noted was about other rows."""
    for variable in table.parents:
        axis = table.variables.index(variable)
        if variable not in needed and is_constant(table.values, (axis,)):
            others = tuple(other for other in table.variables if other != variable)
            table = Factor(others, np.asarray(table.values.take(0, axis=axis)))
    table = Factor.uniform(table.variables) if is_unfilled else table
    definition = Table.of(table, Annotations.blank(table.values.shape, unfilled=is_unfilled))
    return replace(node, parents=table.names[:-1], definition=definition)
