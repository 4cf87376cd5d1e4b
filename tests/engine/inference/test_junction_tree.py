import math
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import numpy as np
import pyagrum
import pytest
from hypothesis import given

import engine
from benchmarks.peers import standard_network, to_pyagrum
from engine.inference import layout, narrowing, relays, slicing, zero_cells
from engine.inference.cases import Cases
from engine.inference.propagation import Propagator, flat_tables
from engine.inference.sampling import sample_states
from session import samples
from tests.oracles import (
    YES_NO,
    binary,
    binary_network,
    collider,
    confounded,
    dense_network,
    joint,
    marginal,
    random_findings,
    random_network,
    seeds,
)


def tree_of(sample):
    return engine.JunctionTree(samples.open_network(f"{sample}.beliefboard.json").network)


@given(seeds)
def test_beliefs_match_enumeration_or_the_clash_is_minimal(seed):
    network = random_network(seed, zeros=seed % 3 * 0.3)
    findings = random_findings(network, seed)
    table, tree = joint(network, findings), engine.JunctionTree(network)
    assert tree.is_possible(findings) == table.any()
    if not table.any():
        with pytest.raises(engine.ImpossibleEvidence) as raised:
            tree.query(findings)
        clash = {name: findings[name] for name in raised.value.clash}
        assert not joint(network, clash).any()
        assert all(joint(network, {n: f for n, f in clash.items() if n != dropped}).any() for dropped in clash)
        return
    beliefs, families = tree.query(findings), tree.family_beliefs(findings)
    assert beliefs.log_evidence == pytest.approx(math.log(table.sum()), abs=1e-9)
    for name in network.names:
        assert beliefs[name] == pytest.approx(marginal(network, table, name) / table.sum(), abs=1e-12)
        family = marginal(network, table, *network.parents(name), name) / table.sum()
        assert families[name].values == pytest.approx(family, abs=1e-12)
    best = tree.most_probable(findings)
    assert best.probability == pytest.approx(table.max() / table.sum())
    assert table[tuple(network.states(n).index(best.states[n]) for n in network.names)] == pytest.approx(table.max())


@given(seeds)
def test_a_tree_narrowed_to_the_findings_matches_enumeration(seed):
    network = random_network(seed, zeros=seed % 3 * 0.3)
    findings = random_findings(network, seed)
    table, tree = joint(network, findings), engine.JunctionTree(network)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(narrowing, "_CELLS_PER_NODE", 0)
        patch.setattr(narrowing, "_SHRINK", 0.1)
        assert (narrowing.narrowed(tree.propagator, network, findings) is tree.propagator) == (not findings)
        if not table.any():
            with pytest.raises(engine.ImpossibleEvidence) as raised:
                tree.query(findings)
            assert not joint(network, {name: findings[name] for name in raised.value.clash}).any()
            return
        beliefs = tree.query(findings)
    assert beliefs.log_evidence == pytest.approx(math.log(table.sum()), abs=1e-9)
    for name in network.names:
        assert beliefs[name] == pytest.approx(marginal(network, table, name) / table.sum(), abs=1e-12)


@pytest.mark.parametrize("most_sliced_work", [0, 150, 10**6])  # blocks, both ways, slices
@given(seed=seeds)
def test_many_cases_match_single_queries(seed, most_sliced_work):
    network = random_network(seed, most_nodes=12, most_states=4, zeros=seed % 3 * 0.4)
    random, tree = np.random.default_rng(seed), engine.JunctionTree(network)
    codes = np.array([np.where(random.random(70) < 0.6, -1, random.integers(size, size=70)) for size in network.sizes])
    everything, weights = range(len(network)), random.random(70)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.inference.cases._LEAST_SLICED_CELLS", 0)
        patch.setattr(slicing, "_WORK_PER_LINK", -(10**6))
        patch.setattr(slicing, "_MOST_WORK", most_sliced_work)
        cases = Cases(tree.plan, everything, codes, weights)
        posteriors, logs = cases.posteriors(tree.propagator, everything)
        counts, _ = cases.expected_counts(tree.propagator)
        target = seed % len(network)
        facing = tree.plan.facing(target)
        propagator = Propagator(facing, flat_tables(network.factors))
        [alone], same_logs = Cases(facing, everything, codes, weights).posteriors(propagator, [target])
    assert target in facing.cliques[1].variables
    assert alone == pytest.approx(posteriors[target], abs=1e-12)
    assert same_logs == pytest.approx(logs, abs=1e-9)
    expected = 0.0
    for row, case in enumerate(codes.T):
        findings = {n: network.states(n)[code] for n, code in zip(network.names, case, strict=True) if code >= 0}
        together = np.concatenate([posterior[row] for posterior in posteriors])
        if tree.is_possible(findings):
            assert together == pytest.approx(tree.query(findings).flat, abs=1e-12)
            assert logs[row] == pytest.approx(tree.query(findings).log_evidence, abs=1e-9)
            expected += weights[row] * np.concatenate(
                [f.values.ravel() for f in tree.family_beliefs(findings).values()]
            )
        else:
            assert (logs[row], together.any()) == (-math.inf, False)
    assert counts == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    "name",
    ["asia", "child", "alarm", "insurance", "hepar2", "win95pts", "hailfinder", "andes", "pigs", "water", "pathfinder"],
)
def test_standard_networks_match_pyagrum(name):
    network, random = standard_network(name), np.random.default_rng(1)
    tree, theirs = engine.JunctionTree(network), pyagrum.LazyPropagation(to_pyagrum(network))
    cases = sample_states(network, 5, random)
    for row, count in enumerate([1, 4, len(network) // 2, 2, 6]):
        chosen = random.choice(network.names, count, replace=False).tolist()
        theirs.setEvidence({node: int(cases[node][row]) for node in chosen})
        beliefs = tree.query({node: network.states(node)[cases[node][row]] for node in chosen})
        assert beliefs.log_evidence == pytest.approx(math.log(theirs.evidenceProbability()), abs=1e-9)
        for node in network.names:
            assert beliefs[node] == pytest.approx(theirs.posterior(node).toarray(), abs=1e-9)


@pytest.mark.parametrize("name", ["insurance", "hailfinder", "water"])
def test_slices_of_standard_networks_match_single_queries(name):
    network, random = standard_network(name), np.random.default_rng(0)
    tree, drawn, everything = engine.JunctionTree(network), sample_states(network, 600, random), range(len(network))
    codes = np.array([np.where(random.random(600) < 0.3, -1, drawn[node]) for node in network.names])
    assert slicing.Slicer.of(tree.plan)
    posteriors, logs = Cases(tree.plan, everything, codes, np.ones(600)).posteriors(tree.propagator, everything)
    for row, case in enumerate(codes.T[:20]):
        beliefs = tree.query({n: network.states(n)[c] for n, c in zip(network.names, case, strict=True) if c >= 0})
        assert np.concatenate([posterior[row] for posterior in posteriors]) == pytest.approx(beliefs.flat, abs=1e-12)
        assert logs[row] == pytest.approx(beliefs.log_evidence, abs=1e-9)


def test_the_dog():
    tree = tree_of("dog")
    whole = {"Family out": "no", "Light on": "no", "Dog outside": "yes", "Tummy trouble": "yes", "Hear barking": "yes"}
    assert math.exp(tree.query(whole).log_evidence) == pytest.approx(0.00144)
    assert tree.query({"Tummy trouble": "yes"})["Dog outside"][0] == pytest.approx(0.07)
    assert tree.query({"Dog outside": "no"})["Tummy trouble"][1] == pytest.approx(0.68331, abs=5e-6)


def test_the_chest_clinic():
    tree = tree_of("chest-clinic")
    assert tree.query()["Short of breath"][0] == pytest.approx(0.43597, abs=5e-6)
    beliefs = tree.query({"Smoker": "yes", "X-ray": "abnormal"})
    assert (beliefs["Lung cancer"][0], math.exp(beliefs.log_evidence)) == pytest.approx((0.6460, 0.075852), abs=1e-5)
    best = tree.most_probable({"X-ray": "abnormal", "Short of breath": "yes"})
    assert best.probability == pytest.approx(0.36696, abs=5e-6)
    assert list(best.states.values())[:5] == ["no", "yes", "absent", "present", "present"]


def test_an_earthquake_explains_the_alarm_away():
    tree, names = tree_of("burglar-alarm"), ["John calls", "Mary calls", "Earthquake"]
    burglary = [tree.query(dict.fromkeys(names[:count], "yes"))["Burglary"][0] for count in (1, 2, 3)]
    assert burglary == pytest.approx([0.0163, 0.2842, 0.0033], abs=5e-5)


def test_monty_hall_pays_to_switch():
    prize = tree_of("monty-hall").query({"Your pick": "door 1", "Host opens": "door 3"})["Prize"]
    assert prize == pytest.approx([1 / 3, 2 / 3, 0])


def test_seeing_differs_from_doing():
    assert engine.JunctionTree(confounded()).query({"X": "yes"})["Y"][0] == pytest.approx(0.82)
    assert engine.JunctionTree(engine.intervene(confounded(), {"X": "yes"})).query()["Y"][0] == pytest.approx(0.70)


def test_the_order_of_findings_does_not_matter():
    for findings in permutations([("C", "yes"), ("B", "no"), ("A", "yes")]):
        assert math.exp(engine.JunctionTree(collider()).query(dict(findings)).log_evidence) == pytest.approx(0.036)


def test_a_likelihood_is_not_a_belief():
    beliefs = engine.JunctionTree(binary_network(A=([], 0.1))).query({"A": [80, 20]})
    assert beliefs["A"][0] == pytest.approx(0.3077, abs=5e-5)
    assert math.exp(beliefs.log_evidence) == pytest.approx(0.1 + 0.9 / 4)


@pytest.mark.parametrize(
    "findings", [{"Z": "yes"}, {"A": "maybe"}, {"A": [1]}, {"A": [0, 0]}, {"A": [-1, 1]}, {"A": 3}]
)
def test_a_bad_finding_is_a_user_error(findings):
    with pytest.raises(engine.UserError):
        engine.JunctionTree(collider()).query(findings)


@pytest.mark.parametrize(("count", "high", "low"), [(200, 0.02, 0.01), (1000, 0.02, 0.01), (1000, 0.9, 1e-6)])
def test_many_findings_do_not_underflow(count, high, low):
    children = {f"c{n}": (["A"], *((high, low) if n < count / 2 else (low, high))) for n in range(count)}
    beliefs = engine.JunctionTree(binary_network(A=([], 0.3), **children)).query(dict.fromkeys(children, "yes"))
    assert beliefs["A"][0] == pytest.approx(0.3, abs=1e-9)
    assert beliefs.log_evidence == pytest.approx(count / 2 * math.log(high * low))


@pytest.mark.parametrize("direction", [1, -1])
def test_a_finding_less_likely_than_the_smallest_float_is_still_possible(direction):
    chain = {"n0": (YES_NO, [], binary(0.1))} | {
        f"n{n}": (YES_NO, [f"n{n - 1}"], binary(0.1, 0)) for n in range(1, 500)
    }
    beliefs = engine.JunctionTree(engine.Network.from_tables(dict(list(chain.items())[::direction]))).query(
        {"n499": "yes"}
    )
    assert beliefs.log_evidence == pytest.approx(500 * math.log(0.1))
    assert beliefs["n0"].tolist() == [1, 0]


def test_a_dense_network_is_refused_before_its_tree_is_allocated():
    network = dense_network()
    engine.JunctionTree(collider())
    tracemalloc.start()
    with pytest.raises(engine.TooLarge, match="too densely connected"):
        engine.JunctionTree(network)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


def test_threads_can_share_a_tree():
    network = standard_network("insurance")
    tree = engine.JunctionTree(network)
    queries = [{name: network.states(name)[0]} for name in network.names] * 4
    with ThreadPoolExecutor(4) as pool:
        while_zeros_are_dropped = list(pool.map(tree.query, queries))  # which changes the order of the sums
        together = list(pool.map(tree.query, queries))
    assert all(np.abs(a.flat - b.flat).max() < 1e-14 for a, b in zip(while_zeros_are_dropped, together, strict=True))
    assert all(np.array_equal(b.flat, tree.query(query).flat) for b, query in zip(together, queries, strict=True))


def test_an_empty_network_has_no_beliefs():
    assert dict(engine.JunctionTree(engine.Network()).query()) == {}


def test_samples_follow_the_joint_distribution():
    drawn = sample_states(collider(), 40_000, np.random.default_rng(0))
    frequencies = np.bincount(4 * drawn["A"] + 2 * drawn["B"] + drawn["C"]) / 40_000
    assert frequencies == pytest.approx(joint(collider()).ravel(), abs=0.008)


@given(seeds)
def test_blocks_relays_and_dropped_zeros_change_no_answer(seed):
    """With the thresholds lowered, networks small enough to enumerate take every path that large ones do."""
    network = random_network(seed, most_nodes=9, most_parents=4, zeros=0.85 * (seed % 3 > 0))
    with pytest.MonkeyPatch.context() as patch:
        for module, name, value in [
            (layout, "BLOCK_CELLS", 4),
            (layout, "_SHORTEST_RUN", 2),
            (zero_cells, "BLOCK_CELLS", 4),
            (relays, "_SMALLEST_PARENT", 4),
            (relays, "_SHRINK", 2),
        ]:
            patch.setattr(module, name, value)
        tree = engine.JunctionTree(network)
        tree.propagator.drop_zeros()
    case = sample_states(network, 1, np.random.default_rng(seed))
    findings = {name: f"s{case[name][0]}" for name in network.names[: seed % 4]}
    table = joint(network, findings)
    beliefs, families = tree.query(findings), tree.family_beliefs(findings)
    assert tree.most_probable(findings).probability == pytest.approx(table.max() / table.sum())
    for name in network.names:
        assert beliefs[name] == pytest.approx(marginal(network, table, name) / table.sum(), abs=1e-12)
        family = marginal(network, table, *network.parents(name), name) / table.sum()
        assert families[name].values == pytest.approx(family, abs=1e-12)


def test_a_large_clique_with_many_children_is_not_visited_for_each():
    plan = engine.JunctionTree(dense_network(16)).plan
    cells = [2 ** len(step.variables) for step in plan.steps]
    assert sum(cells[step.parent] for step in plan.steps[1:]) < 20 * max(cells)
