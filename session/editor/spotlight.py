"""What a page or the inspector points out on the canvas."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from session.protocol.canvas import Highlights


@dataclass(frozen=True)
class Spotlight:
    nodes: Mapping[str, str] = field(default_factory=dict)  # a short tag for each
    # "open" or "blocked"; or how evidence travels the arc: "predictive", "diagnostic" or "both"
    arcs: Mapping[tuple[str, str], str] = field(default_factory=dict)
    states: Collection[tuple[str, str]] = ()  # each with its node
    hides_beliefs: bool = False  # so that the user can guess them first
    keeps_layout: bool = False  # the board shows the drawing as it is, however small

    def highlights(self) -> Highlights:
        arcs = [(*arc, tone) for arc, tone in self.arcs.items()]
        return Highlights(list(self.nodes.items()), arcs, list(self.states), self.hides_beliefs, self.keeps_layout)
