"""Every belief before and after the evidence: exact where that fits in memory, and otherwise estimated."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.core.arrays import Floats
from engine.core.errors import ImpossibleEvidence
from engine.core.findings import Finding
from engine.core.network import Network
from engine.inference.approximate import NoCaseFits
from engine.inference.junction_tree import Beliefs
from engine.inference.solver import ExactAnswer, solve


@dataclass(frozen=True)
class Snapshot:
    now: Beliefs | None
    before: Beliefs | None = None  # only when it is exact
    errors: Mapping[str, Floats] | None = None  # standard errors, when `now` is estimated
    caveat: str = ""


def snapshot(network: Network, acted_on: Network, findings: Mapping[str, Finding]) -> Snapshot:
    """`acted_on` is `network` after any interventions, which count as part of the evidence."""
    unaided = solve(network, {})
    before = unaided.work_out() if unaided.is_exact else None
    answer = solve(acted_on, findings)
    if isinstance(answer, ExactAnswer):
        return Snapshot(answer.work_out(), before)
    try:
        estimate = answer.approximation
    except (NoCaseFits, ImpossibleEvidence) as refusal:
        return Snapshot(None, caveat=str(refusal))
    caveat = (
        "This network is too densely connected for exact beliefs, so these are approximate, from "
        f"{estimate.case_count:,} simulated cases. The whiskers show two standard errors."
    )
    return Snapshot(estimate.beliefs, errors=estimate.errors, caveat=caveat)
