"""What happens to the tables when arcs are added, removed or reversed."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from engine.core.arrays import Floats, normalised
from engine.core.errors import TooLarge
from engine.core.factor import Factor, table_shape
from engine.core.graph import ancestral_network
from engine.core.network import Network
from engine.core.variable import Variable
from engine.editing.state_changes import still_making
from engine.inference import caches
from engine.inference.approximate import weighted_sample
from engine.inference.joint import joint_tables
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.opinions import carried
from engine.model.definitions.table_annotations import Layer, Marks
from engine.model.document import Node


def with_parent(node: Node, parent: Variable) -> Node:
    """Every row is repeated for each state of the new parent, and shares its cases among the copies."""
    variables = (*node.table.parents, parent, node.variable)
    table_shape(variables)

    def repeated(name: str, layer: Layer) -> Layer:
        copies = np.repeat(layer[..., np.newaxis, :], parent.size, axis=-2)
        return copies / parent.size if name.endswith("cases") else copies

    noisy = node.noisy
    if noisy:
        noisy = replace(noisy, causes=(*noisy.causes, np.tile(noisy.inert, (parent.size, 1))))
    table = Factor(variables, repeated("table", node.table.values))
    opinions = carried(node.opinions, lambda counts: repeated("cases", counts))
    return replace(node, table=table, marks=node.marks.transformed(repeated), noisy=noisy, opinions=opinions)


def without_parents(network: Network, node: Node, leaving: Collection[str]) -> tuple[Node, bool]:
    """Average over the parents that leave, weighted by their probability given those that stay.

    The flag says that the weights were estimated by sampling, because the network is too dense for exact ones.
    """
    table = node.table
    axes = tuple(axis for axis, name in enumerate(table.names) if name in leaving)
    variables = tuple(variable for variable in table.variables if variable.name not in leaving)
    estimated, noisy = False, None
    if _is_constant(table.values, axes) and not node.noisy:
        averaged = Factor(variables, table.values[tuple(0 if name in leaving else slice(None) for name in table.names)])
    else:
        joint, estimated = _parents_joint(network, table)
        overall = joint.sum(axis=tuple(set(range(joint.ndim)) - set(axes)), keepdims=True)
        # Where the parents that stay cannot take these states, the others' overall probabilities are the best guess.
        weights = np.where(joint.sum(axis=axes, keepdims=True) > 0, joint, overall)
        averaged = Factor(variables, normalised((table.values * weights).sum(axis=axes)))
        noisy = node.noisy and still_making(averaged, _leaked(node.noisy, axes, overall))

    def merged(name: str, layer: Layer) -> Layer:
        if name == "drafts":
            return np.full(averaged.values.shape, np.nan)
        return np.asarray(layer.sum(axis=axes) if name.endswith("cases") else layer.all(axis=axes))

    opinions = carried(node.opinions, lambda counts: merged("cases", counts))
    return replace(
        node, table=averaged, marks=node.marks.transformed(merged), noisy=noisy, opinions=opinions
    ), estimated


def _is_constant(values: Floats, axes: tuple[int, ...]) -> bool:
    return bool((np.ptp(values, axis=axes) <= 1e-12 * values.max(axis=axes)).all())


def _parents_joint(network: Network, table: Factor) -> tuple[Floats, bool]:
    """Shape (*parents, 1), with no findings."""
    parents = table.names[:-1]
    ancestors = ancestral_network(network, parents)
    try:
        return joint_tables(ancestors, [parents], {}, caches.junction_tree)[0].values[..., np.newaxis], False
    except TooLarge:
        return weighted_sample(ancestors, {}).joint(parents).values[..., np.newaxis], True


def _leaked(noisy: NoisyMax, axes: Sequence[int], weights: Floats) -> NoisyMax:
    """The causes that leave become part of the leak, which is exact if they are independent of the others."""
    leaving = replace(noisy, causes=tuple(noisy.causes[axis] for axis in axes)).table()
    leak = normalised(weights.ravel() @ leaving.reshape(weights.size, -1))
    return NoisyMax(noisy.severity, tuple(c for axis, c in enumerate(noisy.causes) if axis not in axes), leak)


def reversed_arc(parent: Node, child: Node) -> tuple[Node, Node]:
    """Both nodes after Bayes' rule has turned the arc round (Shachter, 1986). The joint distribution is the same."""
    old, new = parent.variable, child.variable
    own = [variable for variable in child.table.parents if variable != old]
    shared = (*parent.table.parents, *(variable for variable in own if variable not in parent.table.parents))
    table_shape((*shared, new, old))
    joint = (parent.table * child.table).aligned((*shared, new, old))
    before = parent.table.aligned((*shared, new, old))
    new_parent = Factor((*shared, new), normalised(joint.sum(axis=-1)))
    new_child = Factor((*shared, new, old), normalised(joint, fallback=before))

    def rebuilt(node: Node, table: Factor, needed: Sequence[Variable], unfilled: bool) -> Node:
        for variable in table.parents:
            axis = table.variables.index(variable)
            if variable not in needed and _is_constant(table.values, (axis,)):
                others = tuple(other for other in table.variables if other != variable)
                table = Factor(others, np.asarray(table.values.take(0, axis=axis)))
        table = Factor.uniform(table.variables) if unfilled else table
        marks = Marks.blank(table.values.shape, unfilled=unfilled)
        return replace(node, table=table, marks=marks, noisy=None, opinions=())  # they were about other rows

    return (
        rebuilt(
            parent, new_child, (*parent.table.parents, new), parent.marks.never_filled and child.marks.never_filled
        ),
        rebuilt(child, new_parent, own, child.marks.never_filled),
    )
