import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given

from benchmarks.peers import standard_network
from engine import UserError
from engine.analysis.independence import MOST_PATHS, markov_blanket, separation
from engine.core.graph import digraph
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, possible_question


@given(oracles.seeds)
def test_separated_exactly_when_enumeration_finds_independence(seed):
    network, findings, _, names = possible_question(seed, zeros=0, least_states=2)
    assume(len(names) > 1)
    others = {name: finding for name, finding in findings.items() if name not in names[:2]}
    pair = oracles.marginal(network, oracles.joint(network, others), *names[:2])
    independent = np.allclose(pair * pair.sum(), np.outer(pair.sum(axis=1), pair.sum(axis=0)), rtol=1e-10, atol=0)
    result = separation(network, *names[:2], findings)
    assert result.is_separated == independent
    if result.is_complete:
        every_path = nx.all_simple_paths(digraph(network).to_undirected(), *names[:2])
        assert {path.nodes for path in result.paths} == set(map(tuple, every_path))


def test_the_verdict_holds_where_paths_are_too_many_to_list():
    network, random = standard_network("hepar2"), np.random.default_rng(0)
    verdicts = set()
    for known in range(0, 60, 2):
        first, second, *observed = map(str, random.permutation(network.names)[: known + 2])
        result = separation(network, first, second, {name: network.states(name)[0] for name in observed})
        assert result.is_separated == nx.is_d_separator(digraph(network), first, second, set(observed))
        assert len(result.paths) <= 2 * MOST_PATHS
        verdicts.add((result.is_separated, result.is_complete))
    assert {(True, False), (False, False)} <= verdicts


def test_a_long_open_path_is_found_behind_many_short_blocked_ones():
    effects = {f"e{n}": (["A", "B"], 0.9, 0.6, 0.3, 0.1) for n in range(40)}
    chain = {"x": (["A"], 0.9, 0.1), "y": (["x"], 0.9, 0.1), "B": (["y"], 0.9, 0.1)}
    result = separation(oracles.binary_network(A=([], 0.5), **chain, **effects), "A", "B", {})
    assert str(result.paths[0]) == "A → x → y → B"
    assert result.paths[0].reason == "x and y are not observed."


def test_a_collider_and_its_reasons():
    network = oracles.binary_network(A=([], 0.2), B=([], 0.7), C=(["A", "B"], 0.9, 0.6, 0.3, 0.1), D=(["C"], 0.9, 0.2))
    (blocked,) = separation(network, "A", "B", {}).paths
    assert (str(blocked), blocked.blocker) == ("A → C ← B", "C")
    assert separation(network, "A", "B", {"C": "yes"}).paths[0].reason == "The common effect C has a finding."
    assert separation(network, "A", "B", {"D": "no"}).paths[0].reason.endswith("C leads to the finding on D.")
    assert "link in the chain" in separation(network, "A", "D", {"C": "no"}).paths[0].reason
    assert not separation(network, "A", "D", {"C": (0.8, 0.2)}).is_separated
    with pytest.raises(UserError, match="two different nodes"):
        separation(network, "A", "A", {})


@given(oracles.seeds)
def test_the_blanket_is_the_neighbours_in_the_moral_graph(seed):
    network = oracles.random_network(seed, most_nodes=10)
    name = network.names[0]
    assert sorted(markov_blanket(network, name).names) == sorted(nx.moral_graph(digraph(network))[name])


def test_lung_cancers_blanket():
    assert markov_blanket(chest_clinic(), "Lung cancer").names == ("Smoker", "TB or cancer", "Tuberculosis")
