"""Weighted causes in words."""

from engine.core.phrases import counted, listed
from engine.core.variable import Variable
from engine.model.definitions.changes import Family
from engine.model.definitions.state_order import Order
from engine.model.definitions.weighted_causes import WeightedCauses


def short_number(number: float) -> str:
    """A weight or an uncertainty: 3, 2.5, 0.15."""
    return f"{number:.3g}"


def described_scale(variable: Variable, order: Order) -> str:
    """'from low to high', or 'from no to yes'."""
    return f"from {variable.states[order[0]]} to {variable.states[order[-1]]}"


def described_weights(weighted: WeightedCauses, family: Family) -> str:
    """'Weighted mean of Cover (raises, weight 3) and Roads (lowers, weight 2), with uncertainty 0.15.'"""
    weighting = weighted.weighting
    causes = [
        f"{parent.name} ({'lowers' if lowers else 'raises'}, weight {short_number(weight)})"
        if weight
        else f"{parent.name} (no weight)"
        for parent, weight, lowers in zip(family, weighting.weights, weighting.lowers, strict=False)
    ]
    words = (
        f"Weighted {weighting.rule} of {listed(causes, len(causes))}, "
        f"with uncertainty {short_number(weighting.uncertainty)}."
    )
    pinned = int(weighted.pinned.sum())
    return f"{words} {counted(pinned, 'row is', 'rows are')} pinned to typed numbers." if pinned else words
