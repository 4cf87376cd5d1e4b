from itertools import combinations, product

import numpy as np
import pytest

import engine
from engine.analysis.changes import NOTICEABLE, changes
from engine.analysis.influence import strengths
from engine.inference.solver import solve
from tests.oracles import joint, marginal, random_findings, random_network


@pytest.mark.parametrize("seed", range(30))
def test_changes_are_those_that_enumeration_gives_with_the_largest_first(seed):
    network = random_network(seed)
    findings = random_findings(network, seed)
    tables = joint(network), joint(network, findings)
    beliefs = [{name: marginal(network, table / table.sum(), name) for name in network.names} for table in tables]
    distances = {name: np.abs(beliefs[0][name] - beliefs[1][name]).sum() / 2 for name in network.names}

    found = changes(network, solve(network, {}).work_out(), solve(network, findings).work_out())

    assert dict(found) == pytest.approx({name: size for name, size in distances.items() if size >= NOTICEABLE})
    assert [size for _, size in found] == pytest.approx(sorted(dict(found).values(), reverse=True))


@pytest.mark.parametrize("seed", range(30))
def test_an_arcs_strength_is_the_mean_of_the_largest_distance_between_rows_that_differ_only_in_its_parent(seed):
    for table in random_network(seed).factors:
        expected = []
        for axis, parent in enumerate(table.parents):
            others = product(*(range(one.size) for one in table.parents if one is not parent))
            blocks = [[table.values[(*at[:axis], own, *at[axis:])] for own in range(parent.size)] for at in others]
            largest = [max((abs(a - b).sum() / 2 for a, b in combinations(rows, 2)), default=0) for rows in blocks]
            expected.append(np.mean(largest))
        assert strengths(table) == pytest.approx(expected)


def test_a_copy_has_full_strength_and_an_idle_parent_none():
    coin = (["h", "t"], [], [0.5, 0.5])
    copy = (["h", "t"], ["A", "B"], [[[1, 0], [1, 0]], [[0, 1], [0, 1]]])
    assert strengths(engine.Network.from_tables({"A": coin, "B": coin, "C": copy}).factor("C")) == [1, 0]
