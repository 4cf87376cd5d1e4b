"""What is saved and undone: the network with everything that the user has attached to it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

from engine.core.arrays import Digested
from engine.core.errors import UserError
from engine.core.factor import Factor
from engine.core.findings import Finding
from engine.core.intervention import intervene
from engine.core.network import Network
from engine.core.phrases import quoted
from engine.core.variable import Variable
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.opinions import Opinion
from engine.model.definitions.table_annotations import Marks
from engine.model.scenarios import Scenario, Step

Position = tuple[float, float]  # of a node's centre, in canvas pixels, with y downwards


@dataclass(frozen=True, eq=False)
class Node(Digested):
    table: Factor
    marks: Marks
    noisy: NoisyMax | None = None  # the parameters that the table was made from
    position: Position | None = None  # None until the canvas has laid it out
    description: str = ""
    is_locked: bool = False  # against learning
    opinions: tuple[Opinion, ...] = ()  # one per expert

    def _content(self) -> Iterable[object]:
        position = self.position and tuple(map(float, self.position))
        return self.table, self.marks, self.noisy, position, self.description, self.is_locked, *self.opinions

    @classmethod
    def of(cls, table: Factor, **details: Any) -> "Node":
        return cls(table, Marks.blank(table.values.shape), **details)

    @classmethod
    def unfilled(cls, variables: tuple[Variable, ...], **details: Any) -> "Node":
        """A node whose table, over its parents and then itself, waits to be filled."""
        table = Factor.uniform(variables)
        return cls(table, Marks.blank(table.values.shape, unfilled=True), **details)

    @property
    def name(self) -> str:
        return self.table.node.name

    @property
    def variable(self) -> Variable:
        return self.table.node


@dataclass(frozen=True, eq=False, repr=False)
class Document(Digested):
    """`Document(network)` is enough: nodes that `nodes` does not describe get no position, marks or text."""

    network: Network = field(default_factory=Network)
    nodes: Mapping[str, Node] = field(default_factory=dict)
    findings: Mapping[str, Finding] = field(default_factory=dict)  # oldest first
    title: str = "Untitled network"
    description: str = ""
    notes: tuple[str, ...] = ()  # what the reader repaired or left out; shown once, and not saved
    interventions: Mapping[str, str] = field(default_factory=dict)  # do(node = state)
    scenarios: Mapping[str, Scenario] = field(default_factory=dict)  # by the user's names for them
    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        nodes = {}
        for name, table in zip(self.network.names, self.network.factors, strict=True):
            nodes[name] = node = self.nodes.get(name) or Node.of(table)
            shapes = {node.marks.drafts.shape, *(opinion.counts.shape for opinion in node.opinions)}
            if node.table != table or shapes != {table.values.shape}:
                raise UserError(f"The details of {quoted(name)} belong to another table than the network's.")
        standing = Scenario(self.findings, self.interventions).checked(self.network)
        scenarios = {name: scenario.checked(self.network) for name, scenario in self.scenarios.items()}
        object.__setattr__(self, "nodes", MappingProxyType(nodes))
        object.__setattr__(self, "findings", standing.findings)
        object.__setattr__(self, "interventions", standing.interventions)
        object.__setattr__(self, "scenarios", MappingProxyType(scenarios))
        object.__setattr__(self, "steps", tuple(step.checked(self.network) for step in self.steps))

    def _content(self) -> Iterable[object]:
        scenarios = [(name, scenario.items) for name, scenario in self.scenarios.items()]
        standing = Scenario(self.findings, self.interventions).items
        return (
            *self.nodes.values(),
            standing,
            scenarios,
            [step.items for step in self.steps],
            self.title,
            self.description,
        )

    def __repr__(self) -> str:
        return f"Document({self.title!r}, {self.network!r})"

    @classmethod
    def of(cls, nodes: Iterable[Node], **details: Any) -> "Document":
        return cls().with_nodes(nodes, **details)

    @cached_property
    def acted_on(self) -> Network:
        """The network after the interventions, which is what beliefs come from."""
        return intervene(self.network, self.interventions) if self.interventions else self.network

    def evidence_through(
        self, change: Callable[[Mapping[str, Any]], Mapping[str, Any]], renamed: Mapping[str | None, str] | None = None
    ) -> dict[str, Any]:
        """Keyword arguments for `with_nodes` that put every set of findings or interventions through `change`."""

        def changed(scenario: Scenario) -> Scenario:
            return Scenario(change(scenario.findings), change(scenario.interventions))

        names = renamed or {}
        return {
            "findings": change(self.findings),
            "interventions": change(self.interventions),
            "scenarios": {name: changed(scenario) for name, scenario in self.scenarios.items()},
            "steps": tuple(
                replace(s, scenario=changed(s.scenario), node=names.get(s.node, s.node)) for s in self.steps
            ),
        }

    def node(self, name: str) -> Node:
        return self.nodes[self.network.variable(name).name]

    def with_nodes(self, nodes: Iterable[Node], **changes: Any) -> "Document":
        """The document with exactly these nodes. It keeps its `Network` if no table has changed."""
        nodes = list(nodes)
        tables = tuple(node.table for node in nodes)
        network = self.network if tables == self.network.factors else Network(tables)
        return replace(self, network=network, nodes={node.name: node for node in nodes}, **changes)

    def with_changed(self, *changed: Node, **changes: Any) -> "Document":
        """The document with these nodes in place of those of the same names."""
        return self.with_nodes({**self.nodes, **{node.name: node for node in changed}}.values(), **changes)
