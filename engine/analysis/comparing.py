"""The same nodes' beliefs in several situations, such as the scenarios, or seeing beside doing."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.analysis.queries import posteriors
from engine.core.errors import ImpossibleEvidence, Unsettled
from engine.core.findings import Finding, have_a_probability
from engine.core.intervention import intervene
from engine.core.network import Network
from engine.core.numerals import percent_from_log, rough_percent_from_log
from engine.core.phrases import unused_name
from engine.core.variable import Variable
from engine.inference.approximate import Estimate
from engine.inference.solver import solve
from engine.model.document import Document
from engine.model.scenarios import Scenario

EVIDENCE = "Chance of the findings"
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Outlook:
    beliefs: Mapping[str, Estimate] = field(default_factory=dict)
    log_evidence: float | None = None  # if the findings have a probability
    is_evidence_exact: bool = True
    problem: str = ""  # why there are no beliefs
    is_impossible: bool = False
    findings: str = ""  # and interventions, in words

    @property
    def verdict(self) -> str:
        """`problem` in a word or two."""
        return "impossible" if self.is_impossible else "not settled"

    @property
    def evidence(self) -> float | str | None:
        """The chance of the findings, as text if it is too small for a number."""
        if self.log_evidence is None:
            return 0.0 if self.is_impossible else None
        return math.exp(self.log_evidence) or self.evidence_text

    @property
    def evidence_text(self) -> str:
        if self.log_evidence is None:
            return "0%" if self.is_impossible else "–"
        return (percent_from_log if self.is_evidence_exact else rough_percent_from_log)(self.log_evidence)


def outlook(
    network: Network, names: Sequence[str], findings: Mapping[str, Finding], interventions: Mapping[str, str]
) -> Outlook:
    """Impossible findings give a `problem`, and so do not spoil the situations beside this one."""
    acted_on = intervene(network, interventions) if interventions else network
    words = "; ".join(Scenario(findings, interventions).described(network).values())
    try:
        evidence = solve(acted_on, findings, about=())
        beliefs, log_evidence = posteriors(acted_on, names, findings), evidence.log_evidence
        return Outlook(
            beliefs, log_evidence if have_a_probability(findings) else None, evidence.is_exact, findings=words
        )
    except (ImpossibleEvidence, Unsettled) as error:
        return Outlook(problem=str(error), is_impossible=isinstance(error, ImpossibleEvidence), findings=words)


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


@dataclass(frozen=True)
class Comparison:
    """Some nodes' beliefs in each of several named situations."""

    variables: tuple[Variable, ...]
    situations: Mapping[str, Outlook]

    @property
    def is_exact(self) -> bool:
        return all(belief.errors is None for one in self.situations.values() for belief in one.beliefs.values())

    def columns(self) -> dict[str, Collection[Any]]:
        """A row per state, and then the chance of the findings, and what they are. Without an answer, it says why."""
        states = [(variable.name, state) for variable in self.variables for state in variable.states]
        columns: dict[str, Collection[Any]] = {
            "Node": [*(name for name, _ in states), EVIDENCE, "Findings"],
            "State": [*(state for _, state in states), None, None],
        }
        for title, one in self.situations.items():
            beliefs = [] if one.problem else [one.beliefs[variable.name] for variable in self.variables]
            values = [value for belief in beliefs for value in belief.values.tolist()]
            cells = [one.verdict] * len(states) if one.problem else values
            columns[unused_name(title, columns)] = [*cells, one.evidence, one.findings]
            if any(belief.errors is not None for belief in beliefs):
                errors = [error for b in beliefs for error in (0 * b.values if b.errors is None else b.errors).tolist()]
                columns[unused_name(f"{title}, standard error", columns)] = [*errors, None, None]
        return columns


def compared_scenarios(document: Document) -> dict[str, Scenario]:
    """No findings, each scenario, and the findings in force. The first and last are left out if a scenario has them."""
    columns = dict(document.scenarios)
    if Scenario() not in columns.values():
        columns = {unused_name("No findings", columns): Scenario(), **columns}
    if document.standing not in columns.values():
        columns[unused_name("Now", columns)] = document.standing
    return columns


def most_varied(network: Network, scenarios: Collection[Scenario], count: int) -> list[str]:
    """The nodes whose beliefs differ most between them, of those that none of them sets or observes."""
    entered = {name for one in scenarios for name in one.nodes}
    names = [name for name in network.names if name not in entered]
    outlooks = [outlook(network, names, one.findings, one.interventions) for one in scenarios]
    if not (possible := [one for one in outlooks if not one.problem]):
        return []
    spreads = {name: np.ptp([one.beliefs[name].values for one in possible], axis=0).max() for name in names}
    return sorted((name for name in names if spreads[name] > _ROUNDING), key=lambda name: -spreads[name])[:count]


def compare(network: Network, names: Sequence[str], scenarios: Mapping[str, Scenario]) -> Comparison:
    situations = {title: outlook(network, names, one.findings, one.interventions) for title, one in scenarios.items()}
    return Comparison(tuple(map(network.variable, names)), situations)
