"""Which beliefs differ between two answers, and by how much."""

from typing import NamedTuple

import numpy as np

from engine.core.network import Network
from engine.inference.junction_tree import Beliefs

NOTICEABLE = 0.0005  # less than this hardly shows in a percentage


class Change(NamedTuple):
    node: str
    size: float  # the total variation distance: how much of the belief went to other states


def changes(network: Network, before: Beliefs, now: Beliefs) -> list[Change]:
    """The noticeable ones, largest first."""
    if not network.names:
        return []
    starts = np.cumsum([0, *network.sizes[:-1]])
    sizes = np.add.reduceat(np.abs(now.flat - before.flat), starts) / 2
    order = np.argsort(-sizes.round(9), kind="stable")[: np.count_nonzero(sizes >= NOTICEABLE)]
    return [
        Change(network.names[place], size) for place, size in zip(order.tolist(), sizes[order].tolist(), strict=True)
    ]
