"""Findings and interventions that are put aside to be brought back: by name, or as the steps of a presentation."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType

from engine.core.findings import Finding, canonical, describe
from engine.core.network import Network


@dataclass(frozen=True)
class Scenario:
    findings: Mapping[str, Finding] = field(default_factory=dict)  # oldest first
    interventions: Mapping[str, str] = field(default_factory=dict)

    def checked(self, network: Network) -> "Scenario":
        """Read-only, with every name known and every finding in its plainest form. An intervention beats a finding."""
        for name, state in self.interventions.items():
            network.variable(name).index(state)
        plain = {name: canonical(network.variable(name), finding) for name, finding in self.findings.items()}
        findings = {name: finding for name, finding in plain.items() if finding and name not in self.interventions}
        return Scenario(MappingProxyType(findings), MappingProxyType(dict(self.interventions)))

    def described(self, network: Network) -> dict[str, str]:
        """Per node: 'Smoker = yes', or 'do(Smoker = yes)'."""
        seen = {name: describe(network.variable(name), finding) for name, finding in self.findings.items()}
        return seen | {name: f"do({name} = {state})" for name, state in self.interventions.items()}

    @property
    def items(self) -> tuple[tuple[tuple[str, Finding], ...], tuple[tuple[str, str], ...]]:
        return tuple(self.findings.items()), tuple(self.interventions.items())


@dataclass(frozen=True)
class Step:
    """One moment of a presentation."""

    scenario: Scenario
    node: str | None = None  # the selected one
    view: tuple[float, float, float, float] | None = None  # left, top, right, bottom; None for the whole network
    caption: str = ""
    guess_first: bool = False  # whether its beliefs stay hidden until they are revealed

    def checked(self, network: Network) -> "Step":
        return replace(self, scenario=self.scenario.checked(network), node=self.node if self.node in network else None)

    @property
    def items(self) -> tuple[object, ...]:
        return (
            self.scenario.items,
            self.node,
            self.view and tuple(map(float, self.view)),
            self.caption,
            self.guess_first,
        )
