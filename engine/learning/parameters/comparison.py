"""How far learning moved the tables."""

import numpy as np

from engine.core.network import Network


def largest_changes(before: Network, after: Network) -> dict[str, float]:
    """Per node, the most that any of its probabilities moved; largest first."""
    changes = {name: float(np.abs(after.table(name) - before.table(name)).max()) for name in before.names}
    return dict(sorted(changes.items(), key=lambda change: -change[1]))
