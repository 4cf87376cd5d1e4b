"""Pearl's do(): set nodes from outside, rather than observe them."""

from collections.abc import Mapping

import numpy as np

from engine.core.factor import Factor
from engine.core.findings import likelihood_of
from engine.core.network import Network


def intervene(network: Network, settings: Mapping[str, str]) -> Network:
    """The network in which each of these nodes has lost its parents and is certain to be in the given state."""
    variables = {network.variable(name): str(state) for name, state in settings.items()}
    return network.with_factors(
        Factor((variable,), np.array(likelihood_of(variable, state))) for variable, state in variables.items()
    )
