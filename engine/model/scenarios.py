"""Findings and interventions that are put aside to be brought back: by name, or as the steps of a presentation.

Both are saved as they stand.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Self

from msgspec import Struct, structs

from engine.core.findings import Finding, canonical, describe
from engine.core.network import Network
from engine.model.diagram import View


class Scenario(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    findings: Mapping[str, Finding] = {}  # oldest first
    interventions: Mapping[str, str] = {}  # do(node = state)

    def checked(self, network: Network) -> Self:
        """Read-only, with every name known and every finding in its plainest form. An intervention beats a finding."""
        for name, state in self.interventions.items():
            network.variable(name).index(state)
        plain = {name: canonical(network.variable(name), finding) for name, finding in self.findings.items()}
        findings = {name: finding for name, finding in plain.items() if finding and name not in self.interventions}
        return structs.replace(
            self, findings=MappingProxyType(findings), interventions=MappingProxyType(dict(self.interventions))
        )

    @property
    def nodes(self) -> list[str]:
        """Those that it says something about."""
        return [*self.findings, *self.interventions]

    def described(self, network: Network) -> dict[str, str]:
        """Per node: 'Smoker = yes', or 'do(Smoker = yes)'."""
        seen = {name: describe(network.variable(name), finding) for name, finding in self.findings.items()}
        return seen | {name: f"do({name} = {state})" for name, state in self.interventions.items()}

    def renamed(self, names: Mapping[str, str | None]) -> Self:
        """With these nodes under their new names. None stands for a node that is gone."""
        return structs.replace(
            self,
            findings={new: found for old, found in self.findings.items() if (new := names.get(old, old))},
            interventions={new: state for old, state in self.interventions.items() if (new := names.get(old, old))},
        )


class Step(Scenario, frozen=True):
    """One moment of a presentation."""

    node: str | None = None  # the selected one
    view: View | None = None  # None for the whole network
    caption: str = ""
    guess_first: bool = False  # whether its beliefs stay hidden until they are revealed

    def checked(self, network: Network) -> Self:
        view = self.view and tuple(map(float, self.view))
        return structs.replace(super().checked(network), node=self.node if self.node in network else None, view=view)

    def renamed(self, names: Mapping[str, str | None]) -> Self:
        return structs.replace(super().renamed(names), node=self.node and names.get(self.node, self.node))
