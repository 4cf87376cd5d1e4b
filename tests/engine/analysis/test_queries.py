import math

import numpy as np
import pytest
from hypothesis import given

from engine import ImpossibleEvidence, JunctionTree, TooLarge, UserError
from engine.analysis import queries
from engine.analysis.clique_map import clique_map
from engine.analysis.comparing import outlook, seeing_and_doing
from engine.analysis.likeliest import likeliest_states, search
from engine.analysis.next_observation import rank_observations
from engine.analysis.simulation import simulate
from engine.inference.solver import solve
from session import samples
from tests import oracles
from tests.engine.analysis.questions import (
    chest_clinic,
    dense_root_belief,
    even_dense,
    every_child,
    fish_kill,
    possible_question,
)


@given(oracles.seeds)
def test_an_event_matches_enumeration(seed):
    network, findings, table, names = possible_question(seed)
    answer = queries.joint(network, names[:3], findings)
    expected = oracles.marginal(network, table, *names[:3])
    assert answer.table.values == pytest.approx(expected)
    event = {names[0]: network.states(names[0])[-2:]}
    assert answer.probability(event) == (pytest.approx(expected[-2:].sum()), None)


def test_the_lectures_joint_and_conditional():
    network = chest_clinic()
    findings = queries.supposing(network, {"Smoker": "no"}, {"Smoker": ["yes"], "X-ray": ["abnormal"]})
    assert queries.joint(network, ["Lung cancer"], findings).table.values[0] == pytest.approx(0.6460, abs=5e-5)
    assert queries.supposing(network, {"Smoker": "no"}, {"Smoker": ["yes", "no"]}) == {}
    assert queries.numbers_needed(network) == (18, 255)
    assert queries.numbers_needed(samples.open_network("dog.beliefboard.json").network) == (10, 31)


def test_bad_questions_are_refused():
    network = oracles.binary_network(**{f"n{n}": ([], 0.5) for n in range(17)})
    with pytest.raises(TooLarge, match="Choose fewer nodes"):
        queries.joint(network, network.names, {})
    with pytest.raises(UserError, match="only once"):
        queries.joint(network, ["n1", "n1"], {})
    with pytest.raises(ImpossibleEvidence):
        queries.joint(chest_clinic(), ["Smoker", "X-ray"], {"Lung cancer": "present", "TB or cancer": "false"})


@given(oracles.seeds)
def test_the_likeliest_states_match_enumeration(seed):
    network, findings, table, names = possible_question(seed, most_nodes=7)
    names = names[:5]
    expected = oracles.marginal(network, table, *names)
    top = [value for value in np.sort(expected, axis=None)[::-1][:4] if value > 0]
    for ranking in (likeliest_states(network, names, findings, 4), search(JunctionTree(network), names, findings, 4)):
        assert ranking.is_proven
        assert [found.probability for found in ranking.best] == pytest.approx(top)
        for found in ranking.best:
            cell = tuple(network.variable(name).index(found.states[name]) for name in names)
            assert expected[cell] == pytest.approx(found.probability)


def test_a_search_that_gives_up_says_so():
    network = oracles.binary_network(**{f"n{n}": ([], 0.55) for n in range(30)})
    ranking = search(JunctionTree(network), network.names, {}, 5, steps=40)
    assert not ranking.is_proven
    assert [found.probability for found in ranking.best] == [pytest.approx(0.55**30)]


def test_asias_most_probable_explanation():
    best = solve(chest_clinic(), {"X-ray": "abnormal", "Short of breath": "yes"}).most_probable()
    assert best.probability == pytest.approx(0.36696, abs=5e-6)


@given(oracles.seeds)
def test_expected_bits_match_enumeration(seed):
    network, findings, table, (target, *others) = possible_question(seed)
    ranked = rank_observations(network, target, findings).candidates
    assert {one.name for one in ranked} == {name for name in others if not isinstance(findings.get(name), str)}
    for candidate in ranked:
        pair = oracles.marginal(network, table, candidate.name, target)
        bits = sum(p * math.log2(p / pair[x].sum() / pair[:, y].sum()) for (x, y), p in np.ndenumerate(pair) if p)
        assert candidate.bits == pytest.approx(bits, abs=1e-10)
        assert sum(chance * after for _, chance, after in candidate.outcomes()) == pytest.approx(pair.sum(axis=0))


def test_bits_about_the_fish_kill():
    ranked = rank_observations(fish_kill(), "Kill", {}).candidates
    assert [(one.name, round(one.bits, 4)) for one in ranked] == [
        ("Survey", 0.3477),
        ("Drought", 0.1839),
        ("Pollution", 0.0775),
    ]


def test_seeing_is_not_doing():
    contrast = seeing_and_doing(oracles.confounded(), "X", "yes", "Y", {"X": "no"}, {})
    beliefs = [one.beliefs["Y"].values[0] for one in (contrast.before, contrast.seeing, contrast.doing)]
    assert beliefs == pytest.approx([0.6, 0.82, 0.70])
    assert not contrast.agree(contrast.seeing, contrast.doing)
    adjusted = seeing_and_doing(oracles.confounded(), "X", "yes", "Y", {"Z": "no"}, {})
    assert adjusted.agree(adjusted.seeing, adjusted.doing)


def test_what_cannot_be_seen_can_still_be_done():
    contrast = seeing_and_doing(chest_clinic(), "TB or cancer", "false", "X-ray", {"Lung cancer": "present"}, {})
    assert "impossible" in contrast.seeing.problem
    assert contrast.doing.beliefs["X-ray"].values[0] == pytest.approx(0.05)


@given(oracles.seeds)
def test_the_clique_map_is_a_junction_tree(seed):
    network = oracles.random_network(seed, most_nodes=12)
    drawn = clique_map(solve(network, {}).tree, network.names[0], 99)
    assert set(network.factor(network.names[0]).names) <= set(drawn.cliques[drawn.home].names)
    for name in network.names:  # its cliques form one subtree exactly when they outnumber its separators by one
        assert sum((name in clique.names) - (name in clique.shared) for clique in drawn.cliques) == 1
    assert len(clique_map(solve(network, {}).tree, network.names[0], 2).cliques) <= 2


def test_simulated_cases_follow_the_posterior_of_very_rare_findings():
    network = oracles.binary_network(A=([], 0.2), B=(["A"], 4e-9, 1e-9), C=(["A"], 0.9, 0.1))
    table = simulate(network, 20_000, {"B": "yes"})
    assert table.effective_count is None
    assert set(table.columns["B"]) == {"yes"}
    both = (table.columns["A"] == "yes") & (table.columns["C"] == "yes")
    assert both.mean() == pytest.approx(0.45, abs=0.015)


def test_blanks_hidden_columns_and_seeds():
    whole = simulate(chest_clinic(), 5000, blank_share=0.1, seed=3).columns
    hidden = simulate(chest_clinic(), 5000, blank_share=0.1, hidden=["Smoker"], seed=3).columns
    assert (whole["X-ray"] == "").mean() == pytest.approx(0.1, abs=0.015)
    assert set(whole) - set(hidden) == {"Smoker"}
    assert (whole["X-ray"] == hidden["X-ray"]).all()
    with pytest.raises(TooLarge, match="at most 1,250,000 cases"):
        simulate(chest_clinic(), 10**9)
    with pytest.raises(UserError, match="Every column is hidden"):
        simulate(chest_clinic(), 5, hidden=chest_clinic().names)


class TestOverTheMemoryBudget:
    network = even_dense()

    def test_pruning_keeps_the_answer_exact(self):
        with pytest.raises(TooLarge):
            JunctionTree(self.network)
        answer = queries.joint(self.network, ["r0", "r1"], {"r0r1": "yes"})
        assert answer.table.errors is None
        assert answer.table.values == pytest.approx(np.array([[0.51, 0.505], [0.505, 0.5]]) / 2.02)
        roots = dict.fromkeys(self.network.names[:10], "yes")
        assert solve(self.network, roots).most_probable().states["r0r1"] == "yes"

    def test_failing_that_it_is_sampled_with_error_bars(self):
        findings = every_child(self.network)
        result = outlook(self.network, ["r0"], findings, {})
        estimate = result.beliefs["r0"]
        assert not result.is_evidence_exact
        assert 0 < estimate.errors[0] < 0.01
        assert estimate.values[0] == pytest.approx(dense_root_belief(28), abs=4 * estimate.errors[0])
        table = simulate(self.network, 4000, findings)
        assert table.effective_count > 4000
        assert (table.columns["r0"] == "yes").mean() == pytest.approx(dense_root_belief(28), abs=0.03)

    def test_sampled_bits_have_error_bars(self):
        network = oracles.dense_network()
        ranked = {one.name: one for one in rank_observations(network, "r0", {}).candidates}
        pair = oracles.binary_network(r0=([], 0.2), r1=([], 0.2), r0r1=(["r0", "r1"], 0.9, 0.6, 0.3, 0.1))
        for exact in rank_observations(pair, "r0", {}).candidates:
            assert ranked[exact.name].bits == pytest.approx(exact.bits, abs=4 * ranked[exact.name].error)

    def test_what_needs_an_exact_answer_says_so(self):
        with pytest.raises(TooLarge, match="Observe some of the nodes"):
            solve(self.network, {}).most_probable()
