import networkx as nx
from hypothesis import given, settings

from engine.analysis.reach import evidence_reach
from engine.core.graph import digraph
from session import samples
from tests.oracles import random_findings, random_network, seeds


def open_trails(graph, source, target, observed):
    for trail in nx.all_simple_paths(graph.to_undirected(), source, target):
        blocked = False
        for before, middle, after in zip(trail, trail[1:], trail[2:], strict=False):
            if graph.has_edge(before, middle) and graph.has_edge(after, middle):
                blocked |= not observed & {middle, *nx.descendants(graph, middle)}
            else:
                blocked |= middle in observed
        if not blocked:
            yield trail


@given(seeds)
@settings(max_examples=200)
def test_reach_matches_a_search_of_every_trail(seed):
    network = random_network(seed, most_nodes=8, most_parents=2)
    findings, graph = random_findings(network, seed + 1), digraph(network)
    graph.add_edges_from((name, f"{name} seen") for name, finding in findings.items() if not isinstance(finding, str))
    observed = {name if isinstance(finding, str) else f"{name} seen" for name, finding in findings.items()}
    for name, reach in evidence_reach(network, findings).items():
        if name in observed:
            assert reach == "observed"
            continue
        last_steps = {trail[-2] for source in observed for trail in open_trails(graph, source, name, observed)}
        assert (reach in ("predictive", "both")) == bool(last_steps & set(graph.predecessors(name)))
        assert (reach in ("diagnostic", "both")) == bool(last_steps & set(graph.successors(name)))
        assert (reach == "unreached") == nx.is_d_separator(graph, {name}, observed, set())


def test_the_chest_clinic():
    reach = evidence_reach(samples.open_network(samples.FIRST_NETWORK).network, {"Smoker": "yes", "X-ray": "abnormal"})
    assert [name for name, kind in reach.items() if kind == "both"] == ["Lung cancer", "TB or cancer"]
    assert (reach["Visit to Asia"], reach["Bronchitis"]) == ("diagnostic", "predictive")
