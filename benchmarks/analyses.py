"""Time each analysis with nothing cached: python -m benchmarks.analyses [network ...]"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyagrum

import engine
from benchmarks.peers import random_network, standard_network, to_pyagrum
from engine.analysis import queries
from engine.analysis.clique_map import clique_map
from engine.analysis.comparing import compare, seeing_and_doing
from engine.analysis.credibility import credible_intervals
from engine.analysis.findings_sensitivity import sensitivity_to_findings
from engine.analysis.independence import markov_blanket, separation
from engine.analysis.likeliest import likeliest_states
from engine.analysis.next_observation import rank_observations
from engine.analysis.scoring import score_cases
from engine.analysis.sensitivity import influences
from engine.analysis.simulation import simulate
from engine.analysis.target_joints import TargetJoints
from engine.inference import caches
from engine.inference.solver import solve
from engine.model.scenarios import Scenario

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
    scenarios = {str(row): Scenario({name: table[name][row] for name in findings}) for row in range(5)}
    document = engine.Document(network, findings=findings)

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
        "Sensitivity to findings": lambda: sensitivity_to_findings(document, target),
        "Which numbers matter": lambda: influences(network, target, table[target][0], findings),
        "Credible intervals": lambda: credible_intervals(network, counts, target, findings),
        "Compare 5 scenarios": lambda: compare(network, rest[:4], scenarios),
        "Score 1,000 cases": lambda: score_cases(network, data, [target, other]),
        "Simulate 10,000 cases": lambda: simulate(network, 10_000, findings, 0.1),
    }


def cold_seconds(analysis: Callable[[], object]) -> float:
    """CPU time, so that other programs do not count. Every analysis runs on one thread."""
    cache: Any
    for cache in vars(caches).values():
        if hasattr(cache, "cache_clear"):
            cache.cache_clear()
    return seconds(analysis)


def seconds(analysis: Callable[[], object]) -> float:
    start = time.process_time()
    analysis()
    return time.process_time() - start


def pyagrum_sensitivity(inference: Any, document: engine.Document, target: str) -> dict[str, float]:
    """Each node's bits by the quickest way that pyAgrum has: one propagation per state of the target, as ours."""
    network = document.network
    findings = {name: network.variable(name).index(str(state)) for name, state in document.findings.items()}
    names = [name for name in network.names if name != target and name not in findings]
    inference.setEvidence(findings)
    belief, columns = inference.posterior(target).toarray(), []
    for place in np.flatnonzero(belief).tolist():
        inference.setEvidence({**findings, target: place})
        columns.append(belief[place] * np.concatenate([inference.posterior(name).toarray() for name in names]))
    starts = np.cumsum([0, *(network.variable(name).size for name in names)])
    joints = TargetJoints(belief[belief > 0], names, starts, np.column_stack(columns))
    joints.extremes()
    return dict(zip(names, joints.bits.tolist(), strict=True))


def sensitivity_seconds(network: engine.Network, model: Any, seed: int) -> list[float]:
    """Ours and the faster of pyAgrum's two engines: from nothing, and then for another target."""
    names = [str(name) for name in np.random.default_rng(seed).permutation(network.names)]
    case = simulate(network, 1, seed=seed).columns
    document = engine.Document(network, findings={name: case[name][0] for name in names[:FINDINGS]})
    first, second = names[FINDINGS : FINDINGS + 2]
    ours = [
        cold_seconds(partial(sensitivity_to_findings, document, first)),
        seconds(partial(sensitivity_to_findings, document, second)),
    ]
    found, theirs = sensitivity_to_findings(document, second), []
    for make in (pyagrum.LazyPropagation, pyagrum.ShaferShenoyInference):
        start = time.process_time()
        inference = make(model)
        inference.setNumberOfThreads(1)
        pyagrum_sensitivity(inference, document, first)
        compiled = time.process_time()
        bits = pyagrum_sensitivity(inference, document, second)
        theirs.append([compiled - start, time.process_time() - compiled])
        if not np.allclose([bits[name] for name in found.names], found.bits, rtol=0, atol=1e-9):
            raise SystemExit(f"pyAgrum gives other bits about {second}.")
    return [*ours, *np.min(theirs, axis=0).tolist()]


def print_sensitivity(networks: dict[str, engine.Network]) -> None:
    print(f"\n| Sensitivity to findings, median of {QUESTIONS}, in ms | First table | pyAgrum | Times faster ", end="")
    print(f"| Another target | pyAgrum | Times faster |\n|---|{'---:|' * 6}")
    for name, network in networks.items():
        model = to_pyagrum(network)
        runs = [sensitivity_seconds(network, model, seed) for seed in range(QUESTIONS)]
        medians = [1_000 * statistics.median(column) for column in zip(*runs, strict=True)]
        pairs = zip(medians[:2], medians[2:], strict=True)
        print(f"| {name} | {' | '.join(f'{ours:.1f} | {peer:.1f} | {peer / ours:.1f}' for ours, peer in pairs)} |")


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
        print(f"| {title} | {' | '.join(f'{took:.3f}' for took in row.values())} |")
    print_sensitivity({**{name: standard_network(name) for name in names}, "500 random nodes": random_network(500)})
    late = [f"{t} on {n}" for t, row in slowest.items() for n, took in row.items() if took > BUDGETS.get(n, took)]
    if late:
        raise SystemExit(f"Over budget: {'; '.join(late)}")


if __name__ == "__main__":
    main()
