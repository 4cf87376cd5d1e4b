"""A learnt structure as changes to the user's drawing, each with the evidence for it."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Literal

from engine.core.variable import Variable
from engine.learning.scores import BITS_PER_NAT
from engine.learning.structure.discovery import Discovery
from engine.learning.structure.equivalence import pattern_of
from engine.learning.structure.families import gains_of
from engine.learning.structure.observed import ObservedScores, Toggle, weighing
from engine.learning.structure.search import scoring_counter
from engine.learning.structure.settings import NEEDS_TARGET
from engine.model.provenance import Arc

Kind = Literal["added", "removed", "reversed", "kept"]
# What settles an arc's direction: the data; only the user's rules, or the method's; or nothing, so it is arbitrary
Direction = Literal["data", "rules", "open"]
# Why the data had no say on a link: the user asked for it, the method is built on it, or the rules bar both ways
Rule = Literal["required", "method", "excluded"]


@dataclass(frozen=True)
class Change:
    kind: Kind
    parent: str  # as proposed; for a removed arc, as drawn
    child: str
    # Against the proposed graph with just this change undone, or without a kept or required arc. Below 0 where the
    # rules or the method, not the score, asked for it. None for an arc at a node that the table does not cover.
    bits_saved: float | None = None
    direction: Direction | None = None  # None for a removed arc
    rule: Rule | None = None

    @property
    def arc(self) -> Arc:
        return self.parent, self.child


@dataclass(frozen=True)
class Proposal:
    new_variables: tuple[Variable, ...]  # columns that the drawing has no node for
    changes: tuple[Change, ...]  # most bits saved first
    kept: tuple[Change, ...]  # drawn arcs that were found again
    bits_are_estimates: bool  # because some count only the rows with no blank round their arc


def proposing(discovery: Discovery) -> Generator[float, None, Proposal]:
    """Against `discovery.settings.drawing`. Arcs at nodes outside the table stay, unless they would close a cycle.

    Yields the share of the work that is done.
    """
    sample, found, drawing = discovery.sample, discovery.found, discovery.settings.drawing
    graph, drawn, places = found.graph, sample.graph(drawing.arcs), sample.positions
    # A required arc could only point one way, so its direction is no finding.
    by_data = pattern_of(graph).arcs & ~found.rules.required
    by_rules = pattern_of(graph, found.rules).arcs
    changes, toggles = [], []
    for parent, child in sample.arcs(graph | drawn & ~graph.T):
        at = places[child], places[parent]
        kind: Kind = "removed" if not graph[at] else "kept" if drawn[at] else "reversed" if drawn.T[at] else "added"
        direction: Direction = "data" if by_data[at] else "rules" if by_rules[at] else "open"
        changes.append(
            Change(kind, parent, child, None, direction if graph[at] else None, _rule(discovery, parent, child))
        )
        # Against a rule, the question is whether there is a link at all.
        toggles.append([at, (at[1], at[0])] if kind == "reversed" and not changes[-1].rule else [at])
    losses, are_exact = yield from _weighing(discovery, toggles)
    changes = [
        change if loss is None else replace(change, bits_saved=round(loss * BITS_PER_NAT, 6) + 0.0)
        for change, loss in zip(changes, losses, strict=True)
    ]
    changes.sort(key=lambda change: -(change.bits_saved or 0))
    outside = [arc for arc in drawing.arcs if not all(name in places for name in arc)]
    changes += [Change("removed", *arc) for arc in _in_the_way(outside, sample.arcs(graph))]
    return Proposal(
        new_variables=tuple(variable for variable in sample.variables if variable.name not in drawing),
        changes=tuple(change for change in changes if change.kind != "kept"),
        kept=tuple(change for change in changes if change.kind == "kept"),
        bits_are_estimates=not are_exact,
    )


def _weighing(
    discovery: Discovery, toggles: Sequence[Toggle]
) -> Generator[float, None, tuple[list[float | None], bool]]:
    sample, graph, settings = discovery.sample, discovery.found.graph, discovery.settings
    if sample.has_blanks:
        return (yield from weighing(ObservedScores(sample, discovery.found.completed, settings), graph, toggles))
    gains = gains_of(scoring_counter(sample, graph, settings), graph)
    return [-float(sum(gains[at] for at in toggle)) for toggle in toggles], True


def _rule(discovery: Discovery, parent: str, child: str) -> Rule | None:
    settings, found, places = discovery.settings, discovery.found, discovery.sample.positions
    at = places[child], places[parent]
    if found.rules.required[at]:
        is_users = (parent, child) in map(tuple, settings.required) or child in settings.locked
        return "method" if settings.method in NEEDS_TARGET and not is_users else "required"
    if settings.method == "naive_bayes":
        return "method"
    return None if found.rules.allowed[at] or found.rules.allowed.T[at] else "excluded"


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
