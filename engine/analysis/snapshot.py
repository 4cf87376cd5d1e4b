"""Every belief before and after the evidence: exact where that fits in memory, and otherwise estimated."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from engine.analysis.queries import tree_for
from engine.core.arrays import Floats
from engine.core.errors import TooLarge
from engine.core.findings import Finding
from engine.core.network import Network
from engine.inference import caches
from engine.inference.junction_tree import Beliefs


@dataclass(frozen=True)
class Snapshot:
    now: Beliefs | None
    before: Beliefs | None = None  # only when it is exact
    errors: Mapping[str, Floats] | None = None  # standard errors, when `now` is estimated
    caveat: str = ""


def snapshot(network: Network, acted_on: Network, findings: Mapping[str, Finding]) -> Snapshot:
    """`acted_on` is `network` after any interventions, which count as part of the evidence."""
    before = None
    with suppress(TooLarge):
        before = caches.beliefs(network, {})
    with suppress(TooLarge):
        return Snapshot(caches.beliefs(tree_for(acted_on, acted_on.names, findings).network, findings), before)
    try:
        estimate = caches.estimated_beliefs(acted_on, findings)
    except TooLarge as refusal:
        return Snapshot(None, caveat=str(refusal))
    caveat = (
        "This network is too densely connected for exact beliefs, so these are approximate, from "
        f"{estimate.case_count:,} simulated cases. The whiskers show two standard errors."
    )
    return Snapshot(estimate.beliefs, errors=estimate.errors, caveat=caveat)
