"""The same nodes' beliefs in several situations, such as seeing beside doing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.analysis.queries import posteriors
from engine.core.errors import ImpossibleEvidence, Unsettled
from engine.core.findings import Finding
from engine.core.intervention import intervene
from engine.core.network import Network
from engine.inference.approximate import Estimate
from engine.inference.solver import solve

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Outlook:
    beliefs: Mapping[str, Estimate] = field(default_factory=dict)
    log_evidence: float = 0.0
    is_evidence_exact: bool = True
    problem: str = ""  # why there are no beliefs


def outlook(
    network: Network, names: Sequence[str], findings: Mapping[str, Finding], interventions: Mapping[str, str]
) -> Outlook:
    """Impossible findings give a `problem`, and so do not spoil the situations beside this one."""
    acted_on = intervene(network, interventions) if interventions else network
    try:
        evidence = solve(acted_on, findings, about=())
        return Outlook(posteriors(acted_on, names, findings), evidence.log_evidence, evidence.is_exact)
    except (ImpossibleEvidence, Unsettled) as error:
        return Outlook(problem=str(error))


@dataclass(frozen=True)
class Contrast:
    effect: str
    before: Outlook
    seeing: Outlook
    doing: Outlook

    def agree(self, one: Outlook, other: Outlook) -> bool:
        """Whether two of them give the effect the same belief, as far as rounding and sampling let one tell."""
        if one.problem or other.problem:
            return False
        first, second = one.beliefs[self.effect], other.beliefs[self.effect]
        noise = sum(2 * estimate.errors for estimate in (first, second) if estimate.errors is not None)
        return bool((abs(first.values - second.values) <= noise + _ROUNDING * (first.values + second.values)).all())


def seeing_and_doing(
    network: Network,
    cause: str,
    state: str,
    effect: str,
    findings: Mapping[str, Finding],
    interventions: Mapping[str, str],
) -> Contrast:
    """The findings and interventions on nodes other than `cause` hold in all three situations."""
    seen = {name: finding for name, finding in findings.items() if name != cause}
    done = {name: setting for name, setting in interventions.items() if name != cause}
    situations = (seen, done), ({**seen, cause: state}, done), (seen, {**done, cause: state})
    return Contrast(effect, *(outlook(network, [effect], *situation) for situation in situations))
