"""A learnt structure as changes to the user's drawing, each with the evidence for it."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Literal

from engine.core.variable import Variable
from engine.learning.scores import BITS_PER_NAT
from engine.learning.structure.discovery import Discovery
from engine.learning.structure.equivalence import pattern_of
from engine.learning.structure.families import gains_of
from engine.learning.structure.search import scoring_counter
from engine.model.provenance import Arc

Kind = Literal["added", "removed", "reversed", "kept"]
# What settles an arc's direction: the data; only the user's rules, or the method's; or nothing, so it is arbitrary
Direction = Literal["data", "rules", "open"]


@dataclass(frozen=True)
class Change:
    kind: Kind
    parent: str  # as proposed; for a removed arc, as drawn
    child: str
    # Against the proposed graph with just this change undone, or without a kept arc. Below 0 where the rules or the
    # method, not the score, asked for it. None for an arc at a node that the table does not cover.
    bits_saved: float | None = None
    direction: Direction | None = None  # None for a removed arc

    @property
    def arc(self) -> Arc:
        return self.parent, self.child


@dataclass(frozen=True)
class Proposal:
    new_variables: tuple[Variable, ...]  # columns that the drawing has no node for
    changes: tuple[Change, ...]  # most bits saved first
    kept: tuple[Change, ...]  # drawn arcs that were found again
    bits_are_estimates: bool  # because they were counted with the blanks filled in


def proposal_for(discovery: Discovery) -> Proposal:
    """Against `discovery.settings.drawing`. Arcs at nodes outside the table stay, unless they would close a cycle."""
    sample, found, drawing = discovery.sample, discovery.found, discovery.settings.drawing
    graph, drawn, places = found.graph, sample.graph(drawing.arcs), sample.positions
    gains = gains_of(scoring_counter(found.completed, graph, discovery.settings), graph) * BITS_PER_NAT
    by_data, by_rules = pattern_of(graph).arcs, pattern_of(graph, found.rules).arcs
    changes = []
    for parent, child in sample.arcs(graph | drawn & ~graph.T):
        at = places[child], places[parent]
        kind: Kind = "removed" if not graph[at] else "kept" if drawn[at] else "reversed" if drawn.T[at] else "added"
        direction: Direction = "data" if by_data[at] else "rules" if by_rules[at] else "open"
        bits = -gains[at] - (gains.T[at] if kind == "reversed" else 0)
        changes.append(Change(kind, parent, child, round(float(bits), 6) + 0.0, direction if graph[at] else None))
    changes.sort(key=lambda change: -(change.bits_saved or 0))
    outside = [arc for arc in drawing.arcs if not all(name in places for name in arc)]
    changes += [Change("removed", *arc) for arc in _in_the_way(outside, sample.arcs(graph))]
    return Proposal(
        new_variables=tuple(variable for variable in sample.variables if variable.name not in drawing),
        changes=tuple(change for change in changes if change.kind != "kept"),
        kept=tuple(change for change in changes if change.kind == "kept"),
        bits_are_estimates=sample.has_blanks,
    )


def cycle_in(arcs: list[Arc]) -> list[str]:
    """The nodes along one cycle, with the first again at the end; empty if there is none."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for parent, child in arcs:
        sorter.add(child, parent)
    try:
        sorter.prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _in_the_way(outside: list[Arc], learnt: tuple[Arc, ...]) -> list[Arc]:
    staying = list(outside)
    while cycle := cycle_in([*staying, *learnt]):
        staying.remove(next(arc for arc in pairwise(cycle) if arc in staying))
    return [arc for arc in outside if arc not in staying]
