"""One node's posterior for 10,000 cases, beside compiled-knowledge: python -m benchmarks.scoring [NETWORK ...]

Our time is the best of five calls of `score_cases` on a table of text, so it includes matching cells to states. The
peer's is its median for one case, times the cases. Neither includes compiling.
"""

import sys
import time
import timeit

import numpy as np

import engine
from benchmarks.inference import measure
from benchmarks.peers import as_tables, random_network, standard_network
from engine.analysis.scoring import score_cases
from engine.analysis.simulation import simulate

NETWORKS = ("child", "alarm", "insurance", "hepar2", "win95pts", "hailfinder", "random-40")
CASES = 10_000
BLANKS = 0.3  # the share of cells


def compare(network: engine.Network) -> tuple[float, float | None]:
    """Our seconds and the peer's, for the root with most children. A peer that disagrees stops the run."""
    roots = (name for name in network.names if not network.parents(name))
    target = max(roots, key=lambda name: len(network.children(name)))
    columns = simulate(network, CASES, {}, BLANKS).columns
    cells = {name: columns[name].tolist() for name in network.names if name != target}
    data = engine.Dataset.from_cells(cells)
    posteriors = score_cases(network, data, [target]).posteriors[target].values
    ours = timeit.repeat(lambda: score_cases(network, data, [target]), timer=time.process_time, number=1, repeat=5)

    queries = [{name: column[row] for name, column in cells.items() if column[row]} for row in range(CASES)]
    theirs = measure("compiled-knowledge", {"tables": as_tables(network), "targets": [target], "queries": queries}, 40)
    if theirs is None:
        return min(ours), None
    checked = np.array(theirs["beliefs"])  # from the second case on
    if not (gap := np.abs(checked - posteriors[1 : len(checked) + 1]).max()) < 1e-9:
        raise SystemExit(f"compiled-knowledge differs from Beliefboard by {gap}.")
    return min(ours), CASES * theirs["query"]


def main(names: list[str]) -> None:
    print(f"| {CASES:,} cases | Beliefboard, ms | compiled-knowledge, ms | Times faster |\n|---|---|---|---|")
    for name in names:
        ours, theirs = compare(random_network(int(name[7:])) if name.startswith("random-") else standard_network(name))
        peer = "– | –" if theirs is None else f"{1000 * theirs:,.0f} | {theirs / ours:.1f}"
        print(f"| {name} | {1000 * ours:,.1f} | {peer} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(NETWORKS))
