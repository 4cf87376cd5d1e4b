import pytest
from hypothesis import given

from engine import JunctionTree
from engine.inference.joint import conditioned, joint_tables
from engine.inference.pruning import ever_smaller, findings_in, pruned, with_hard_findings
from tests import oracles
from tests.engine.analysis.questions import possible_question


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
