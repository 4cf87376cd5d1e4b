"""Why a node's belief is what it is: which findings reach it, by what route, and how far each moves it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal

from engine.core.findings import Finding, likelihood_of
from engine.core.graph import with_ancestors
from engine.core.intervention import intervene
from engine.core.network import Network
from engine.inference.junction_tree import JunctionTree
from engine.inference.solver import fitting_tree

Kind = Literal["cause", "effect", "common cause", "explaining away"]
MOST_WEIGHED = 6  # each finding that is weighed takes four passes through the tree


@dataclass(frozen=True)
class Route:
    """The most direct open path from a finding to the node."""

    nodes: tuple[str, ...]  # the finding first
    arcs: tuple[tuple[str, str], ...]  # (parent, child)

    @property
    def common_effects(self) -> list[str]:
        return [before[1] for before, after in pairwise(self.arcs) if before[1] == after[1]]

    @property
    def common_causes(self) -> list[str]:
        return [before[0] for before, after in pairwise(self.arcs) if before[0] == after[0]]

    @property
    def kind(self) -> Kind:
        if self.common_effects:
            return "explaining away"
        if self.common_causes:
            return "common cause"
        return "cause" if self.arcs and self.arcs[0][0] == self.nodes[0] else "effect"


@dataclass(frozen=True)
class Weight:
    alone: float  # the belief with only this finding
    without: float  # the belief with all but this one


def routes(network: Network, target: str, findings: Mapping[str, Finding]) -> dict[str, Route]:
    """For each finding that is not d-separated from `target` by the others, most direct first.

    A likelihood on the target itself has a route with no arcs.
    """
    opens_collider = with_ancestors(network, findings)
    found: dict[str, Route] = {}
    visited: set[tuple[str, bool]] = set()
    # Common effects passed, length, whether the last step went down an arc, and the path from the target
    frontier: list[tuple[int, int, bool, tuple[str, ...]]] = [(0, 0, False, (target,))]
    while frontier:
        colliders, length, came_down, path = heappop(frontier)
        if (name := path[-1], came_down) in visited:
            continue
        visited.add((name, came_down))
        if name in findings and name not in found:
            nodes = path[::-1]
            found[name] = Route(nodes, tuple((a, b) if a in network.parents(b) else (b, a) for a, b in pairwise(nodes)))
        passes = not isinstance(findings.get(name), str)
        for child in network.children(name) if passes else ():
            if child not in path:
                heappush(frontier, (colliders, length + 1, True, (*path, child)))
        for parent in network.parents(name) if (name in opens_collider if came_down else passes) else ():
            if parent not in path:
                heappush(frontier, (colliders + came_down, length + 1, False, (*path, parent)))
    return found


def weigh(
    network: Network,
    findings: Mapping[str, Finding],
    interventions: Mapping[str, str],
    target: str,
    state: str,
    source: str,
) -> Weight | None:
    """How the finding or intervention on `source` bears on P(target = state).

    None if that has no exact answer: findings may be possible only under an intervention, or the tree too large.
    """

    def belief(is_kept: Callable[[str], bool]) -> float:
        seen = {name: finding for name, finding in findings.items() if is_kept(name)}
        done = {name: setting for name, setting in interventions.items() if is_kept(name)}
        tree = fitting_tree(intervene(network, done) if done else network)
        return _belief(tree, target, state, seen) if tree else math.nan

    weight = Weight(alone=belief(lambda name: name == source), without=belief(lambda name: name != source))
    return None if math.isnan(weight.alone + weight.without) else weight


def _belief(tree: JunctionTree, target: str, state: str, findings: Mapping[str, Finding]) -> float:
    """As a ratio of two probabilities of evidence, which need only the cheap inward pass."""
    variable = tree.network.variable(target)
    scale = likelihood_of(variable, findings[target])[variable.index(state)] if target in findings else 1.0
    ratio = scale * math.exp(tree.log_evidence({**findings, target: state}) - tree.log_evidence(findings))
    return 1.0 if ratio > 1 - 1e-13 else ratio
