import networkx as nx
import pytest
from hypothesis import given, settings

import engine
from engine.analysis.why import belief_given, routes
from engine.analysis.zeros import responsible_zeros
from engine.core.graph import digraph
from engine.editing.finding_edits import RefusedFinding, ToggleState
from session import samples
from tests.engine.editing.helpers import edited
from tests.oracles import confounded, joint, marginal, random_findings, random_network, seeds


def sample(name):
    return samples.open_network(f"{name}.beliefboard.json").network


def kinds(network, target, *observed):
    findings = {name: network.states(name)[0] for name in observed}
    return {name: ways[0].kind for name, ways in routes(network, target, findings).items()}


def test_each_kind_of_reasoning():
    assert kinds(sample("chest-clinic"), "Lung cancer", "Smoker", "X-ray") == {"Smoker": "cause", "X-ray": "effect"}
    assert kinds(sample("chest-clinic"), "Lung cancer", "Bronchitis", "Visit to Asia") == {"Bronchitis": "common cause"}
    assert kinds(sample("burglar-alarm"), "Burglary", "Earthquake", "John calls") == {
        "John calls": "effect",
        "Earthquake": "common effect",
    }


def test_alone_and_without():
    seen = engine.Document(sample("chest-clinic"), findings={"Smoker": "yes", "X-ray": "abnormal"})
    beliefs = [belief_given(seen, [name], "Lung cancer", "present") for name in seen.findings]
    assert beliefs == pytest.approx([0.1, 0.4887], abs=1e-4)
    done = engine.Document(confounded(), interventions={"X": "yes"})
    assert [belief_given(done, kept, "Y", "yes") for kept in (["X"], [])] == pytest.approx([0.7, 0.6])


@given(seeds)
@settings(max_examples=150)
def test_routes_and_weights_match_d_separation_and_enumeration(seed):
    network = random_network(seed, most_nodes=7, most_parents=2)
    findings, graph = random_findings(network, seed + 1), digraph(network)
    witness = {name: name if isinstance(finding, str) else f"{name} seen" for name, finding in findings.items()}
    graph.add_edges_from((name, seen) for name, seen in witness.items() if name != seen)
    for target in (name for name in network.names[:2] if witness.get(name) != name):
        found = routes(network, target, findings)
        for name, seen in witness.items():
            assert (name not in found) == nx.is_d_separator(graph, {target}, {seen}, set(witness.values()) - {seen})
        document = engine.Document(network, findings=findings)
        for name in list(found)[:2]:
            for kept in ({name}, findings.keys() - {name}):
                expected = marginal(network, joint(network, {other: findings[other] for other in kept}), target)
                assert belief_given(document, kept, target, "s0") == pytest.approx(expected[0] / expected.sum())


def test_a_refusal_names_the_zeros():
    with pytest.raises(RefusedFinding) as refusal:
        edited(sample("chest-clinic"), ToggleState("Lung cancer", "present"), ToggleState("TB or cancer", "false"))
    assert [zero.label for zero in refusal.value.zeros] == [
        f"P(TB or cancer = false | Tuberculosis = {state}, Lung cancer = present) = 0"
        for state in ("absent", "present")
    ]


@given(seeds)
@settings(max_examples=150)
def test_lifting_the_responsible_zeros_makes_the_findings_possible(seed):
    network = random_network(seed, zeros=0.6, least_states=2)
    findings = random_findings(network, seed, soft=0)
    if joint(network, findings).any():
        return
    for zero in responsible_zeros(network, findings):
        table = network.factor(zero.node)
        rows = table.rows.copy()
        assert rows[zero.row, table.node.index(zero.state)] == 0
        rows[zero.row, table.node.index(zero.state)] = 1
        network = network.with_factors([table.with_values(rows / rows.sum(axis=1, keepdims=True))])
    assert engine.JunctionTree(network).is_possible(findings)
