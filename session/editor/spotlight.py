"""What a page or the inspector points out on the canvas."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Spotlight:
    nodes: Mapping[str, str] = field(default_factory=dict)  # a short tag for each
    # "open" or "blocked"; or how evidence travels the arc: "predictive", "diagnostic" or "both"
    arcs: Mapping[tuple[str, str], str] = field(default_factory=dict)
    states: Mapping[str, str] = field(default_factory=dict)  # one state of each node
    hides_beliefs: bool = False  # so that the user can guess them first

    def as_json(self) -> dict[str, Any]:
        arcs = [[*arc, tone] for arc, tone in self.arcs.items()]
        return {
            "nodes": list(self.nodes.items()),
            "arcs": arcs,
            "states": list(self.states.items()),
            "hidesBeliefs": self.hides_beliefs,
        }
