"""Data cannot tell a hidden node's states apart by name, so EM's result is put in a meaningful order."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.core.arrays import Floats, normalised
from engine.core.factor import Factor
from engine.core.network import Network
from engine.inference.propagation import flat_tables
from engine.learning.parameters.network_em import NetworkEm

_NO_SIGNAL = 1e-12


def state_orders(model: NetworkEm, learnt: Floats, hidden: Sequence[str]) -> tuple[dict[str, list[int]], list[str]]:
    """Per hidden node, the learnt state to put in each place; and the nodes whose labels remain arbitrary."""
    # A locked table that tells the states apart has fixed their meaning throughout.
    hidden = [name for name in hidden if not any(_tells_apart(table, name) for table in model.locked)]
    # So has a table with a form, such as a noisy one, in which the states play different parts.
    hidden = [name for name in hidden if not any(name in table.names for table, _, _ in model.formed)]
    if not hidden:
        return {}, []
    from scipy.optimize import linear_sum_assignment  # noqa: PLC0415 - slow to import, and seldom needed

    shares = model.weights / model.weights.sum()
    # What the user means by the states shows in their tables, and in their experts' opinions.
    meant = flat_tables(
        table.with_values(normalised(table.values + prior.values)) if np.ptp(prior.values) else table
        for table, prior in zip(model.tables, model.split(model.pseudo_counts), strict=True)
    )
    intended = model.posteriors(model.softened(meant), hidden)
    tables = {table.node.name: table for table in model.split(learnt)}
    orders, arbitrary = {}, []
    for name, before, after in zip(hidden, intended, model.posteriors(learnt, hidden), strict=True):
        mean_before, mean_after = shares @ before, shares @ after
        # A state keeps its meaning if the same cases point to it as before. How common it is only breaks ties.
        agreement = ((before - mean_before).T * shares) @ (after - mean_after)
        if before.std(axis=0).max() > 1e-7 or np.ptp(mean_before) > 1e-7:
            score = agreement / max(np.abs(agreement).max(), _NO_SIGNAL) + 1e-3 * np.outer(mean_before, mean_after)
            orders[name] = [int(state) for state in linear_sum_assignment(score, maximize=True)[1]]
        else:
            child = tables[min(model.part.children(name))]
            profiles = np.moveaxis(child.values, child.names.index(name), 0).reshape(len(mean_after), -1)
            keys = np.round(np.column_stack([mean_after, profiles]), 2).tolist()
            orders[name] = sorted(range(len(keys)), key=keys.__getitem__, reverse=True)
            arbitrary.append(name)
    return orders, arbitrary


def undivided(network: Network, hidden: Sequence[str]) -> tuple[str, ...]:
    """The hidden nodes whose children behave alike in every state. EM cannot break such a tie."""
    return tuple(
        name
        for name in hidden
        if network.variable(name).size > 1
        and not any(_tells_apart(network.factor(child), name) for child in network.children(name))
    )


def _tells_apart(table: Factor, name: str) -> bool:
    return name in table.names and bool(np.ptp(table.values, axis=table.names.index(name)).max() > 1e-9)


def reordered(table: Factor, orders: Mapping[str, Sequence[int]]) -> Factor:
    values = table.values
    for axis, name in enumerate(table.names):
        if name in orders:
            values = values.take(orders[name], axis=axis)
    return table.with_values(values)
