"""How strongly each parent acts on a node, by its table alone."""

import numpy as np

from engine.core.factor import Factor


def strengths(table: Factor) -> list[float]:
    """Per parent, from 0 to 1: the most that a change of its state can move the node's distribution.

    That is the total variation distance, and the mean is taken over the states of the other parents.
    """
    found = []
    for axis, parent in enumerate(table.parents):
        rows = np.moveaxis(table.values, axis, 0).reshape(parent.size, -1, table.node.size)
        most = np.zeros(rows.shape[1])
        for state in range(1, parent.size):
            np.maximum(most, np.abs(rows[:state] - rows[state]).sum(axis=2).max(axis=0), out=most)
        found.append(float(most.mean() / 2))
    return found
