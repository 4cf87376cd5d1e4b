"""What is known about a node: one state, or one likelihood per state."""

import math
from collections.abc import Mapping, Sequence

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.numerals import cell_text
from engine.core.phrases import listed, quoted
from engine.core.variable import Variable

Finding = str | tuple[float, ...]
Findings = Mapping[str, str | Sequence[float] | Floats]


def likelihood_of(variable: Variable, finding: str | Sequence[float] | Floats) -> tuple[float, ...]:
    """One number per state, scaled so that the largest is 1."""
    if isinstance(finding, str):
        observed = variable.index(finding)
        return tuple(float(index == observed) for index in range(variable.size))
    try:
        values = [float(value) for value in finding]
    except (TypeError, ValueError):
        values = []
    if len(values) != variable.size or not all(0 <= value < math.inf for value in values):
        raise UserError(
            f"A finding for {quoted(variable.name)} must be one of its states, "
            f"or {variable.size} numbers of 0 or more: one likelihood per state."
        )
    if not (largest := max(values)):
        raise UserError(f"That would rule out every state of {quoted(variable.name)}. Leave at least one possible.")
    return tuple(value / largest for value in values)


def canonical(variable: Variable, finding: str | Sequence[float] | Floats) -> Finding | None:
    """The plainest form of a finding: a state where only one is left, and None where it says nothing."""
    likelihood = likelihood_of(variable, finding)
    if isinstance(finding, str):
        return finding
    if min(likelihood) == 1:
        return None
    return variable.states[likelihood.index(1)] if likelihood.count(0) == variable.size - 1 else likelihood


def have_a_probability(findings: Mapping[str, Finding]) -> bool:
    """Not with a likelihood that does more than rule states out, since only its ratios are known."""
    return all(isinstance(finding, str) or set(finding) <= {0, 1} for finding in findings.values())


def describe(variable: Variable, finding: str | Sequence[float] | Floats) -> str:
    """'Smoker = yes', 'Door ≠ left' or 'X-ray: likelihood 1 : 0.25'."""
    likelihood = likelihood_of(variable, finding)
    if likelihood.count(0) == variable.size - 1:
        return f"{variable.name} = {variable.states[likelihood.index(1)]}"
    if set(likelihood) == {0, 1}:
        ruled_out = (state for state, value in zip(variable.states, likelihood, strict=True) if not value)
        return f"{variable.name} ≠ {listed(ruled_out, joiner='or')}"
    return f"{variable.name}: likelihood {' : '.join(cell_text(value, digits=3) for value in likelihood)}"
