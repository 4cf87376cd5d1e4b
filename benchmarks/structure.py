"""Structure learning beside pyAgrum's greedy search. Run as `python -m benchmarks.structure`.

Both start from a table that is already in memory; ours also fits the tables. The columns are shuffled and
renamed at random, since their order and names would leak the true graph. pyAgrum scores all three graphs.
"""

import argparse
import math
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyagrum

import engine
from benchmarks.peers import standard_network
from engine.inference.sampling import sample_states
from engine.learning.structure.discovery import learn_structure
from engine.learning.structure.equivalence import wrong_arc_count
from engine.learning.structure.sample import Sample
from engine.model.provenance import Arc

ROWS = {"alarm": 20_000, "andes": 10_000}
OTHER_ROWS = 10_000
_REPEAT_SECONDS = 1.5


@dataclass(frozen=True)
class Result:
    seconds: float
    bic_gain: float  # over the true graph, in nats
    wrong_arcs: int


def simulated(network: engine.Network, rows: int, seed: int) -> tuple[engine.Dataset, list[Arc]]:
    random = np.random.default_rng(seed)
    codes = sample_states(network, rows, random)
    aliases = {name: f"x{number}" for name, number in zip(network.names, random.permutation(len(network)), strict=True)}
    shuffled = [network.names[place] for place in random.permutation(len(network))]
    cells = {aliases[name]: [f"s{code}" for code in codes[name].tolist()] for name in shuffled}
    return engine.Dataset.from_cells(cells), [(aliases[parent], aliases[child]) for parent, child in network.arcs]


def fastest(prepare: Callable[[], Callable[[], Any]], clock: Callable[[], float]) -> tuple[float, Any]:
    """The shortest time of a few runs, each prepared afresh outside the timing."""
    times: list[float] = []
    while sum(times) < _REPEAT_SECONDS and len(times) < 5:
        work = prepare()
        start = clock()
        result = work()
        times.append(clock() - start)
    return min(times), result


def greedy_learner(frame: Any, threads: int = 0) -> Any:
    learner = pyagrum.BNLearner(frame)
    learner.useGreedyHillClimbing()
    learner.useScoreBIC()
    if threads:
        learner.setNumberOfThreads(threads)
    return learner


def greedy_search(frame: Any, threads: int) -> Any:
    return greedy_learner(frame, threads).learnDAG


def compare(network: engine.Network, rows: int, seed: int, by_cpu: bool) -> tuple[Result, Result]:
    """Ours, then pyAgrum's, which is timed with one thread and, by the wall clock, also with its default number."""
    clock, thread_counts = (time.process_time, [1]) if by_cpu else (time.perf_counter, [1, 0])
    data, true_arcs = simulated(network, rows, seed)
    frame = data.to_frame().astype(str)
    our_time, ours = fastest(lambda: partial(learn_structure, simulated(network, rows, seed)[0]), clock)
    runs = [fastest(partial(greedy_search, frame, threads), clock) for threads in thread_counts]
    their_time, dag = min(runs, key=lambda run: run[0])
    judge = greedy_learner(frame)
    judge.useNoPrior()
    their_arcs = [(judge.nameFromId(parent), judge.nameFromId(child)) for parent, child in dag.arcs()]
    sample: Sample = ours.sample

    def bic(arcs: Iterable[Arc]) -> float:
        families = ((name, [parent for parent, child in arcs if child == name]) for name in data.names)
        return math.log(2) * float(sum(judge.score(name, parents) for name, parents in families))

    def result(seconds: float, arcs: Iterable[Arc]) -> Result:
        return Result(seconds, bic(arcs) - bic(true_arcs), wrong_arc_count(sample.graph(arcs), sample.graph(true_arcs)))

    return result(our_time, ours.network.arcs), result(their_time, their_arcs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", default=list(ROWS))
    parser.add_argument("--tables", type=int, default=3, help="how many tables to simulate from each network")
    parser.add_argument("--cpu", action="store_true", help="compare CPU time, for a machine that is busy")
    options = parser.parse_args()
    learn_structure(simulated(standard_network("asia"), 100, 0)[0])  # compiles the kernels
    print("| Network | Seed | Seconds: ours, pyAgrum | Ratio | BIC above the true graph | Wrong arcs | Goals met |")
    print("|---|---|---|---|---|---|---|")
    for name in options.networks:
        ratios = []
        for seed in range(options.tables):
            ours, theirs = compare(standard_network(name), ROWS.get(name, OTHER_ROWS), seed, options.cpu)
            ratios.append(theirs.seconds / ours.seconds)
            is_met = ratios[-1] >= 2 and ours.bic_gain > -1e-6 and 2 * ours.wrong_arcs <= theirs.wrong_arcs
            print(
                f"| {name} | {seed} | {ours.seconds:.3f}, {theirs.seconds:.3f} | {ratios[-1]:.1f} "
                f"| {ours.bic_gain:+,.0f}, {theirs.bic_gain:+,.0f} | {ours.wrong_arcs}, {theirs.wrong_arcs} "
                f"| {'yes' if is_met else 'no'} |",
                flush=True,
            )
        print(f"| {name} | median | | {statistics.median(ratios):.1f} | | | |")


if __name__ == "__main__":
    main()
