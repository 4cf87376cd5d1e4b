"""What happens to the tables when a node is renamed, or its states are renamed, added, reordered or removed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from engine.core.arrays import normalised
from engine.core.factor import Factor, table_shape
from engine.core.findings import Finding, likelihood_of
from engine.core.network import tidied
from engine.core.variable import Variable
from engine.editing.rows import settled
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.opinions import carried
from engine.model.definitions.table_annotations import LAYERS, Layer
from engine.model.document import Document, Node

Sources = Sequence[int | None]  # per new state: the old state that it continues, or None


def restated(document: Document, name: str, variable: Variable, sources: Sources) -> Document:
    """The document in which the node `name` has become `variable`."""
    old = document.network.variable(name)
    nodes = [
        _own_table(node, variable, sources)
        if node.name == name
        else _child_table(node, node.table.names.index(name), variable, sources)
        if name in node.table.names
        else node
        for node in document.nodes.values()
    ]

    def followed(findings: Mapping[str, Finding]) -> dict[str, Finding]:
        kept: dict[str, Finding] = {}
        for other, finding in findings.items():
            if other != name:
                kept[other] = finding
            elif (likelihood := _finding(old, finding, sources)) is not None:
                kept[variable.name] = variable.states[likelihood.index(1)] if isinstance(finding, str) else likelihood
        return kept

    return document.with_nodes(nodes, **document.evidence_through(followed, {name: variable.name}))


def _finding(old: Variable, finding: Finding, sources: Sources) -> tuple[float, ...] | None:
    """An observation excludes a new state; a likelihood says nothing against it."""
    before, new_state = likelihood_of(old, finding), float(not isinstance(finding, str))
    after = tuple(new_state if source is None else before[source] for source in sources)
    return after if any(after) else None


def _taken(layer: Layer, axis: int, sources: Sources, fill: object) -> Layer:
    result = layer.take([source or 0 for source in sources], axis=axis)
    np.moveaxis(result, axis, 0)[[source is None for source in sources]] = fill
    return result


def _own_table(node: Node, variable: Variable, sources: Sources) -> Node:
    variables = (*node.table.parents, variable)
    table_shape(variables)
    kept = _taken(node.table.values, -1, sources, 0.0)
    values = np.where(node.marks.unfilled, 1 / variable.size, tidied(kept))
    emptied = ~kept.any(axis=-1, keepdims=True)
    survived = kept.sum(axis=-1, keepdims=True) if variable.size < node.variable.size else 1.0

    def change(name: str, layer: Layer) -> Layer:
        if name == "unfilled":
            return np.asarray(layer | emptied)
        if name == "new_zeros":
            return np.asarray(_taken(layer, -1, sources, True) & ~node.marks.unfilled & ~emptied)
        return _taken(layer, -1, sources, np.nan) if name == "drafts" else layer * survived

    table = Factor(variables, values)
    noisy = node.noisy and still_making(table, _own_noisy(node.noisy, sources))
    opinions = carried(node.opinions, lambda counts: _taken(counts, -1, sources, 0.0))
    return settled(replace(node, table=table, marks=node.marks.transformed(change), noisy=noisy, opinions=opinions))


def _own_noisy(noisy: NoisyMax, sources: Sources) -> NoisyMax:
    severity = [sources.index(state) for state in noisy.severity if state in sources]
    severity += [state for state, source in enumerate(sources) if source is None]
    *causes, leak = (tidied(_taken(rows, -1, sources, 0.0)) for rows in (*noisy.causes, noisy.leak))
    return NoisyMax(tuple(severity), tuple(causes), normalised(leak))


def _child_table(node: Node, axis: int, variable: Variable, sources: Sources) -> Node:
    variables = (*node.table.variables[:axis], variable, *node.table.variables[axis + 1 :])
    table_shape(variables)
    values = _taken(node.table.values, axis, sources, 1 / node.variable.size)
    noisy = node.noisy
    if noisy:
        causes = list(noisy.causes)
        causes[axis] = _taken(causes[axis], 0, sources, noisy.inert)
        noisy = replace(noisy, causes=tuple(causes))
        values = noisy.table() if None in sources else values
    marks = node.marks.transformed(
        lambda name, layer: _taken(layer, axis, sources, noisy is None if name == "unfilled" else LAYERS[name][0])
    )
    opinions = carried(node.opinions, lambda counts: _taken(counts, axis, sources, 0.0))
    return replace(node, table=Factor(variables, values), marks=marks, noisy=noisy, opinions=opinions)


def still_making(table: Factor, noisy: NoisyMax) -> NoisyMax | None:
    """The parameters, as long as they still give this table."""
    return noisy if np.allclose(noisy.table(), table.values, rtol=0, atol=1e-12) else None
