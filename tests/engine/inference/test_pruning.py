import numpy as np
import pytest
from hypothesis import given

from engine import JunctionTree
from engine.inference.approximate import NoCaseFits, approximate_beliefs, weighted_sample
from engine.inference.joint import conditioned, joint_tables
from engine.inference.pruning import ever_smaller, findings_in, pruned, with_hard_findings
from engine.inference.solver import posterior_sample
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, possible_question


def posterior(network, findings, names):
    table = oracles.marginal(network, oracles.joint(network, findings), *names)
    return table / table.sum()


@given(oracles.seeds)
def test_every_pruned_part_gives_the_same_posterior(seed):
    network, findings, table, names = possible_question(seed)
    for part in ever_smaller(network, names[:2], findings):
        expected = oracles.marginal(network, table, *names[:2])
        assert posterior(part, findings_in(part, findings), names[:2]) == pytest.approx(expected)
    part = pruned(network, names[:1], findings)
    assert oracles.joint(part, findings).sum() == pytest.approx(oracles.joint(network, findings).sum())


@given(oracles.seeds)
def test_likelihoods_become_observed_children(seed):
    network, findings, table, _ = possible_question(seed, soft=0.7, most_nodes=4)
    assert posterior(*with_hard_findings(network, findings), network.names) == pytest.approx(table)


@given(oracles.seeds)
def test_joint_tables_match_enumeration(seed):
    network, findings, table, names = possible_question(seed)
    groups = [names[:3], names[-2:]]
    for group, found in zip(groups, joint_tables(network, groups, findings, JunctionTree), strict=True):
        assert list(found.names) == group
        assert found.values == pytest.approx(oracles.marginal(network, table, *group))


@given(oracles.seeds)
def test_the_conditioned_network_is_the_posterior(seed):
    network, findings, table, _ = possible_question(seed)
    assert oracles.joint(conditioned(network, findings, JunctionTree)) == pytest.approx(table)


@given(oracles.seeds)
def test_weighting_lies_within_its_error_bars(seed):
    network, findings, table, names = possible_question(seed, zeros=0)
    sample = weighted_sample(network, findings, 4000)
    estimate = sample.joint(names[:2])
    assert (abs(estimate.values - oracles.marginal(network, table, *names[:2])) <= 5 * estimate.errors + 1e-12).all()
    assert sample.log_evidence == pytest.approx(np.log(oracles.joint(network, findings).sum()), abs=0.25)


def test_standard_errors_match_the_spread_between_seeds():
    findings = {"X-ray": "abnormal", "Short of breath": (0.9, 0.2)}
    runs = [weighted_sample(chest_clinic(), findings, 2000, seed).joint(["Lung cancer"]) for seed in range(200)]
    spread = np.std([run.values[0] for run in runs])
    assert np.mean([run.errors[0] for run in runs]) == pytest.approx(spread, rel=0.15)


def test_all_beliefs_and_a_state_that_was_never_drawn():
    network = oracles.binary_network(Rare=([], 1e-12), A=([], 0.2), B=(["A"], 0.9, 0.1))
    result = approximate_beliefs(posterior_sample(network, {"B": "yes"}))
    assert result.beliefs["A"][0] == pytest.approx(0.18 / 0.26, abs=4 * result.errors["A"][0])
    assert result.beliefs["Rare"][0] == 0 < result.errors["Rare"][0]
    assert result.beliefs["B"].tolist() == [1, 0]
    assert result.errors["B"].tolist() == [0, 0]


def test_rare_findings_cost_no_precision_where_their_ancestors_fit_a_tree():
    network = oracles.binary_network(A=([], 1e-9), B=(["A"], 0.9, 1e-10), C=(["A"], 0.8, 0.3))
    sample = posterior_sample(network, {"B": "yes"}, count=5000)
    assert sample.effective_count == pytest.approx(5000)
    assert sample.joint(["C"]).values[0] == pytest.approx(0.75, abs=0.02)
    assert sample.log_evidence == pytest.approx(np.log(1e-9))


def test_many_findings_do_not_underflow():
    children = {f"c{n}": (["A"], *((0.02, 0.01) if n % 2 else (0.01, 0.02))) for n in range(400)}
    sample = weighted_sample(oracles.binary_network(A=([], 0.3), **children), dict.fromkeys(children, "yes"), 5000)
    assert sample.joint(["A"]).values[0] == pytest.approx(0.3, abs=0.03)


def test_impossible_findings_get_no_estimate():
    with pytest.raises(NoCaseFits, match="impossible together, or very rare"):
        weighted_sample(chest_clinic(), {"Lung cancer": "present", "TB or cancer": "false"}, 1000)
