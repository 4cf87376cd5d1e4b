"""Time each analysis with nothing cached: python -m benchmarks.analyses [network ...]"""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import engine
from benchmarks.peers import standard_network
from engine.analysis import queries
from engine.analysis.clique_map import clique_map
from engine.analysis.comparing import outlook, seeing_and_doing
from engine.analysis.credibility import credible_intervals
from engine.analysis.independence import markov_blanket, separation
from engine.analysis.likeliest import likeliest_states
from engine.analysis.next_observation import rank_observations
from engine.analysis.scoring import score_cases
from engine.analysis.sensitivity import influences
from engine.analysis.simulation import simulate
from engine.inference import caches
from engine.inference.solver import solve

BUDGETS = {"hepar2": 1.0, "andes": 3.0}  # seconds
QUESTIONS = 5
FINDINGS = 10


def analyses(network: engine.Network, seed: int) -> dict[str, Callable[[], object]]:
    """Each analysis of one random question, whose findings come from a simulated case."""
    names = [str(name) for name in np.random.default_rng(seed).permutation(network.names)]
    table = simulate(network, 1_000, seed=seed).columns
    findings = {name: table[name][0] for name in names[:FINDINGS]}
    target, other, *rest = names[FINDINGS:]
    data = engine.Dataset.from_cells({name: table[name].tolist() for name in names[::2]})
    counts = {factor.node.name: 50 * factor.values for factor in network.factors}
    situations = [{name: table[name][row] for name in findings} for row in range(5)]

    def junction_tree() -> object:
        drawn = clique_map(solve(network, findings).tree, target, 12)
        return queries.joint(network, drawn.cliques[drawn.home].names[:8], findings)

    return {
        "Joint table of 4 nodes": lambda: queries.joint(network, rest[:4], findings),
        "d-separation": lambda: separation(network, target, other, findings),
        "Markov blanket": lambda: markov_blanket(network, target),
        "Junction tree and a clique's table": junction_tree,
        "Most probable explanation": lambda: solve(network, findings).most_probable(),
        "Most probable states of 10 nodes": lambda: likeliest_states(network, rest[:10], findings),
        "Seeing beside doing": lambda: seeing_and_doing(network, other, table[other][0], target, findings, {}),
        "What to observe next": lambda: rank_observations(network, target, findings),
        "Which numbers matter": lambda: influences(network, target, table[target][0], findings),
        "Credible intervals": lambda: credible_intervals(network, counts, target, findings),
        "Compare 5 sets of findings": lambda: [outlook(network, rest[:4], seen, {}) for seen in situations],
        "Score 1,000 cases": lambda: score_cases(network, data, [target, other]),
        "Simulate 10,000 cases": lambda: simulate(network, 10_000, findings, 0.1),
    }


def cold_seconds(analysis: Callable[[], object]) -> float:
    """CPU time, so that other programs do not count. Every analysis runs on one thread."""
    cache: Any
    for cache in vars(caches).values():
        if hasattr(cache, "cache_clear"):
            cache.cache_clear()
    start = time.process_time()
    analysis()
    return time.process_time() - start


def main() -> None:
    for analysis in analyses(standard_network("alarm"), 0).values():  # loads the compiled kernels
        analysis()
    names = sys.argv[1:] or list(BUDGETS)
    slowest: dict[str, dict[str, float]] = {}
    for name in names:
        network = standard_network(name)
        for seed in range(QUESTIONS):
            for title, analysis in analyses(network, seed).items():
                row = slowest.setdefault(title, dict.fromkeys(names, 0.0))
                row[name] = max(row[name], cold_seconds(analysis))
    print(f"| Slowest of {QUESTIONS} questions, in seconds | {' | '.join(names)} |\n|---|{'---:|' * len(names)}")
    for title, row in slowest.items():
        print(f"| {title} | {' | '.join(f'{seconds:.3f}' for seconds in row.values())} |")
    late = [f"{t} on {n}" for t, row in slowest.items() for n, took in row.items() if took > BUDGETS.get(n, took)]
    if late:
        raise SystemExit(f"Over budget: {'; '.join(late)}")


if __name__ == "__main__":
    main()
