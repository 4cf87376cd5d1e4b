"""What is saved and undone: the source from which a network is compiled, and all that the user keeps with it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

from engine.core.arrays import Digested
from engine.core.findings import Finding
from engine.core.intervention import intervene
from engine.core.network import Network
from engine.model.compiling import Nodes
from engine.model.diagram import Diagram
from engine.model.losses import Loss, worded
from engine.model.node import Node
from engine.model.provenance import Provenance
from engine.model.scenarios import Scenario, Step

UNTITLED = "Untitled network"
_NOTHING: Mapping[str, Any] = MappingProxyType({})
_UNDRAWN = Diagram()
_UNTAUGHT = Provenance()


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Document(Digested):
    nodes: Nodes
    title: str
    description: str
    diagram: Diagram
    findings: Mapping[str, Finding]  # oldest first
    interventions: Mapping[str, str]  # do(node = state)
    overridden: Mapping[str, Finding]  # findings on the nodes that are set, which come back when that stops
    scenarios: Mapping[str, Scenario]  # by the user's names for them
    steps: tuple[Step, ...]
    targets: tuple[str, ...]  # the nodes that the user wants to know about, in their own order
    provenance: Provenance
    losses: tuple[Loss, ...]  # what the reader repaired or left out; shown on opening, and not saved

    def __init__(
        self,
        nodes: Nodes | Iterable[Node] | Network = (),
        *,
        title: str = UNTITLED,
        description: str = "",
        diagram: Diagram = _UNDRAWN,
        findings: Mapping[str, Finding] = _NOTHING,
        interventions: Mapping[str, str] = _NOTHING,
        overridden: Mapping[str, Finding] = _NOTHING,
        scenarios: Mapping[str, Scenario] = _NOTHING,
        steps: Sequence[Step] = (),
        targets: Sequence[str] = (),
        provenance: Provenance = _UNTAUGHT,
        losses: Sequence[Loss] = (),
    ) -> None:
        """A network will do for `nodes`: each of its tables becomes a node."""
        if isinstance(nodes, Network):
            nodes = Nodes(map(Node.of, nodes.factors), nodes)
        elif not isinstance(nodes, Nodes):
            nodes = Nodes(nodes)
        standing = Scenario(findings, interventions).checked(nodes.network)
        waiting = {name: finding for name, finding in {**overridden, **findings}.items() if name in interventions}
        diagram = diagram.of_only(nodes.keys(), lambda parent, child: child in nodes and parent in nodes[child].parents)
        groups = {group.name: group.name for group in diagram.groups}
        vars(self).update(
            nodes=nodes,
            title=title,
            description=description,
            diagram=diagram,
            findings=standing.findings,
            interventions=standing.interventions,
            overridden=Scenario(waiting).checked(nodes.network).findings,
            scenarios=MappingProxyType({name: one.checked(nodes.network) for name, one in scenarios.items()}),
            steps=tuple(step.checked(nodes.network).of_groups(groups) for step in steps),
            targets=tuple(filter(set(targets).__contains__, nodes)) if targets else (),
            provenance=provenance.of_only(nodes.keys()),
            losses=tuple(losses),
        )

    def _content(self) -> Iterable[object]:
        evidence = self.standing, self.overridden, self.scenarios, self.steps
        return self.nodes, self.diagram, self.provenance, (self.title, self.description, self.targets, *evidence)

    def __repr__(self) -> str:
        return f"Document({self.title!r}, {self.network!r})"

    @property
    def network(self) -> Network:
        return self.nodes.network

    @cached_property
    def acted_on(self) -> Network:
        """The network after the interventions, which is what beliefs come from."""
        return intervene(self.network, self.interventions) if self.interventions else self.network

    @property
    def standing(self) -> Scenario:
        """The findings and interventions that are in force."""
        return Scenario(self.findings, self.interventions)

    @property
    def notes(self) -> tuple[str, ...]:
        """`losses` as sentences."""
        return worded(self.losses)

    def node(self, name: str) -> Node:
        return self.nodes[self.network.variable(name).name]

    def with_nodes(self, nodes: Iterable[Node], **changes: Any) -> "Document":
        """The document with exactly these nodes."""
        return replace(self, nodes=Nodes(nodes, self.network), **changes)

    def with_changed(self, *changed: Node, **changes: Any) -> "Document":
        """The document with these nodes in place of those of the same names, or else added."""
        by_name = {node.name: node for node in (*self.nodes.values(), *changed)}
        return self.with_nodes(by_name.values(), **changes)

    def with_standing(self, scenario: Scenario) -> "Document":
        return replace(self, findings=scenario.findings, interventions=scenario.interventions)

    def evidence_through(self, change: Callable[[Any], Scenario]) -> dict[str, Any]:
        """Keyword arguments that put the standing evidence, each scenario and each step through `change`."""
        standing = change(self.standing)
        return {
            "findings": standing.findings,
            "interventions": standing.interventions,
            "overridden": change(Scenario(self.overridden)).findings,
            "scenarios": {name: change(scenario) for name, scenario in self.scenarios.items()},
            "steps": tuple(map(change, self.steps)),
        }
