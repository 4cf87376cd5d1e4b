"""From a sample to a graph by any method, inside structural EM (Friedman, 1997) when there are blanks."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from engine.core.arrays import Floats
from engine.core.priors import add_k, estimate
from engine.learning.parameters.fitting import learning
from engine.learning.progress import part_of, relayed
from engine.learning.structure import pc
from engine.learning.structure.blanks import Completion
from engine.learning.structure.equivalence import Pattern, pattern_of
from engine.learning.structure.observed import ObservedScores, pruning, with_evident_links
from engine.learning.structure.sample import Graph, Sample, family
from engine.learning.structure.search import searching
from engine.learning.structure.settings import NEEDS_TARGET, Rules, Settings, against_the_tiers, rules_for
from engine.learning.structure.trees import best_tree, with_class


@dataclass(frozen=True)
class Effort:
    sweeps: int  # of the search over complete cases
    rounds: int  # of structural EM, at most
    sweeps_per_round: int
    prunes: bool  # whether the search's weak arcs are then tried on the observed cells


FULL = Effort(sweeps=20, rounds=12, sweeps_per_round=8, prunes=True)
QUICK = Effort(sweeps=8, rounds=5, sweeps_per_round=4, prunes=False)
_DRAWS_PER_ROUND = 3
_FIRST_DRAWS = 10  # for the sampler to forget its random start


@dataclass(frozen=True)
class Found:
    graph: Graph
    rules: Rules  # with the arcs that the method itself fixes
    completed: Sample  # with the blanks filled in, if the method did that


def finding(
    sample: Sample, settings: Settings, random: np.random.Generator, effort: Effort = FULL
) -> Generator[float, None, Found]:
    """Yields the share of the work that is done."""
    rules = rules_for(sample, settings)
    if settings.method in NEEDS_TARGET:
        rules = with_class(rules, sample.positions[str(settings.target)])
    found = yield from _finding(sample, settings, rules, random, effort)
    while (backwards := against_the_tiers(sample, settings, found.graph) & rules.allowed & ~rules.required).any():
        rules = replace(rules, allowed=rules.allowed & ~backwards)
        found = yield from relayed(_finding(sample, settings, rules, random, effort), lambda _: 1.0)
    return found


def _finding(
    sample: Sample, settings: Settings, rules: Rules, random: np.random.Generator, effort: Effort
) -> Generator[float, None, Found]:
    graph, completed = _start(sample, settings, rules), sample
    if sample.has_blanks and settings.method not in ("naive_bayes", "pc"):
        graph, completed = yield from _structural_em(sample, settings, rules, graph, random, effort)
        if effort.prunes and settings.method == "search":
            graph = yield from relayed(
                pruning(ObservedScores(sample, completed, settings), graph, rules), lambda _: 1.0
            )
    else:
        graph = yield from _improving(sample, settings, rules, graph, random, effort.sweeps)
    as_drawn = pattern_of(graph, rules).completed(sample.graph(settings.drawing.arcs) & (graph | graph.T), graph)
    return Found(as_drawn, rules, completed)


def _improving(
    sample: Sample, settings: Settings, rules: Rules, start: Graph, random: np.random.Generator, sweeps: int
) -> Generator[float, None, Graph]:
    match settings.method:
        case "search":
            return (yield from searching(sample, settings, rules, start, random, sweeps))
        case "pc":
            return (yield from pc.testing(sample, rules, settings.significance))
        case "chow_liu":
            return best_tree(sample, rules)
        case "tan":
            return best_tree(sample, rules, sample.positions[str(settings.target)])
        case "naive_bayes":
            return rules.required


def _start(sample: Sample, settings: Settings, rules: Rules) -> Graph:
    """The required arcs, and as many of the drawing's as the rules leave room for."""
    graph = rules.required.copy()
    if settings.builds_on_drawing:
        drawn = sample.graph(settings.drawing.arcs) & rules.allowed & ~graph
        pattern = Pattern(graph | drawn)
        for child, parent in np.argwhere(graph).tolist():
            pattern.direct(parent, child)
        for child, parent in np.argwhere(drawn).tolist():
            if rules.allows_another(sample, graph, parent, child):
                graph[child, parent] = pattern.direct(parent, child)
    return graph


def _structural_em(
    sample: Sample, settings: Settings, rules: Rules, graph: Graph, random: np.random.Generator, effort: Effort
) -> Generator[float, None, tuple[Graph, Sample]]:
    """Complete the cases from the network, improve the network on them, and repeat until its links settle."""
    completion, graph = Completion(sample, random), with_evident_links(sample, graph, rules)
    if graph.any():
        tables = yield from _first_tables(sample, graph, random)
        for _ in range(_FIRST_DRAWS):
            completion.sweep(graph, tables)
            yield 0.0
    quiet_rounds = 0
    for number in range(effort.rounds):
        work = _improving(completion.sample, settings, rules, graph, random, effort.sweeps_per_round)
        before, graph = graph, (yield from part_of(work, number, effort.rounds))
        for _ in range(_DRAWS_PER_ROUND):
            completion.sweep(graph, completion.tables(graph))
            yield (number + 1) / effort.rounds
        quiet_rounds = quiet_rounds + 1 if np.array_equal(before | before.T, graph | graph.T) else 0
        if quiet_rounds == 2:
            break
    return graph, completion.sample


def filling(sample: Sample, graph: Graph, random: np.random.Generator) -> Generator[float, None, Sample]:
    """The sample with its blanks filled in, for a graph that was found without doing so."""
    if not sample.has_blanks:
        return sample
    completion = Completion(sample, random)
    for number in range(_FIRST_DRAWS):
        completion.sweep(graph, completion.tables(graph))
        yield (number + 1) / _FIRST_DRAWS
    return completion.sample


def _first_tables(sample: Sample, graph: Graph, random: np.random.Generator) -> Generator[float, None, list[Floats]]:
    """A hidden node filled at random would never come to mean anything, so exact EM gives it its meaning first."""
    if len(sample.seen.codes) == len(sample.names):
        return [estimate(sample.counts(family(graph, node)), 1.0) for node in range(len(graph))]
    work = learning(sample.network(graph), sample.seen, add_k(1), int(random.integers(2**32)))
    fit = yield from relayed(work, lambda _: 0.0)
    return [table.values for table in fit.network.factors]
