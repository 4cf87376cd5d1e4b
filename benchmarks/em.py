"""One EM iteration beside pyAgrum's. Run as `python -m benchmarks.em`.

Both start from the same tables and a table of cases in memory, with add-one smoothing. pyAgrum's time for one
iteration is the difference between two short runs, which leaves out its set-up. Ours leaves out the set-up too, and
the last columns give that, and the whole of `learn_parameters` with its restarts.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyagrum

import engine
from benchmarks.peers import standard_network, to_pyagrum
from engine.core.priors import add_k
from engine.data.matching import observe
from engine.inference.sampling import sample_states
from engine.learning.parameters.fitting import Problem
from engine.learning.parameters.starts import starting_points

Clock = Callable[[], float]
_BLANK = "?"


@dataclass(frozen=True)
class Job:
    name: str
    network: engine.Network
    blanks: float = 0.0  # the share of cells
    hidden: tuple[str, ...] = ()

    def cells(self, rows: int, seed: int = 0) -> dict[str, list[str]]:
        random, network = np.random.default_rng(seed), self.network
        codes = sample_states(network, rows, random)
        gaps = {name: random.random(rows) < (1 if name in self.hidden else self.blanks) for name in network.names}
        return {n: np.where(gaps[n], _BLANK, np.array(network.states(n))[codes[n]]).tolist() for n in network.names}


def latent_class(column_count: int = 20, class_count: int = 4) -> engine.Network:
    random = np.random.default_rng(0)
    tables: dict[str, Any] = {
        "kind": ([f"k{k}" for k in range(class_count)], [], np.full(class_count, 1 / class_count))
    }
    for column in range(column_count):
        tables[f"x{column}"] = ["a", "b", "c"], ["kind"], random.dirichlet(np.full(3, 2), class_count)
    return engine.Network.from_tables(tables)


def pyagrum_em(start: engine.Network, cells: dict[str, list[str]], iterations: int, threads: int = 1) -> Any:
    """Its model after that many iterations from exactly these tables."""
    import pandas as pd  # noqa: PLC0415

    model = to_pyagrum(start)
    learner = pyagrum.BNLearner(pd.DataFrame(cells), model, [_BLANK])
    learner.setNumberOfThreads(threads)
    learner.useSmoothingPrior(1)
    learner.useEMWithDiffCriterion(1e-12, 0.0)
    learner.EMsetMaxIter(iterations)
    return learner.learnParameters(model, False)


def timed(work: Callable[[], object], clock: Clock) -> float:
    start = clock()
    work()
    return clock() - start


def compare(job: Job, rows: int, clock: Clock, thread_counts: list[int]) -> str:
    cells, network = job.cells(rows), job.network
    data = engine.Dataset.from_cells(cells)
    engine.learn_parameters(network, engine.Dataset.from_cells(job.cells(20)))  # loads the kernels
    start = clock()
    problem = Problem(network, observe(network, data), add_k(1))
    set_up = clock() - start
    parameters = starting_points(problem.model, "random", 1, 0)[0]
    ours = float(np.median([timed(lambda: problem.step(parameters), clock) for _ in range(31)]))
    whole = timed(lambda: engine.learn_parameters(network, data), clock)
    first = network.with_factors(problem.model.split(parameters))

    def one_iteration(threads: int) -> float:
        longer = timed(lambda: pyagrum_em(first, cells, 2, threads), clock)
        return longer - timed(lambda: pyagrum_em(first, cells, 1, threads), clock)

    theirs = min(map(one_iteration, thread_counts))
    return f"| {job.name} | {ours:.5f} | {theirs:.2f} | {theirs / ours:,.0f} | {set_up:.3f} | {whole:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=2_000)
    parser.add_argument("--cpu", action="store_true", help="compare CPU time, for a machine that is busy")
    options = parser.parse_args()
    clock, thread_counts = (time.process_time, [1]) if options.cpu else (time.perf_counter, [1, 0])
    alarm = standard_network("alarm")
    print(f"| {options.rows:,} rows | Our seconds | pyAgrum's | Ratio | Our set-up | Our whole run |")
    print("|---|---|---|---|---|---|")
    for job in (
        Job("alarm, 20% of cells blank", alarm, blanks=0.2),
        Job("alarm, two hidden nodes", alarm, hidden=("LVFAILURE", "INTUBATION")),
        Job("4 hidden classes, 20 columns", latent_class(), hidden=("kind",)),
    ):
        print(compare(job, options.rows, clock, thread_counts), flush=True)


if __name__ == "__main__":
    main()
