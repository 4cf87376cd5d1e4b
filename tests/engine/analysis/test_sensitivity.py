import numpy as np
import pytest
from hypothesis import given, settings

from engine.analysis.sensitivity import influences
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, even_dense, possible_question


def enumerated(network, target, findings, table, row, column, value):
    """The target's belief with one entry changed and its row rescaled. None if the findings become impossible."""
    rows = table.rows.copy()
    rows[row, column] = 0
    if not rows[row].any():
        rows[row] = np.arange(table.node.size) != column
    rows[row] *= (1 - value) / rows[row].sum()
    rows[row, column] = value
    changed = network.with_factors([table.with_values(rows)])
    belief = oracles.marginal(changed, oracles.joint(changed, findings), target)
    return belief / belief.sum() if belief.any() else None


@settings(max_examples=40)
@given(oracles.seeds)
def test_curves_slopes_and_flips_match_enumeration(seed):
    network, findings, _, (target, *_) = possible_question(seed, zeros=0.3, most_nodes=4, most_parents=2)
    for one in influences(network, target, network.states(target)[0], findings, "any", most=12):

        def belief(value, one=one):
            return enumerated(network, target, findings, one.table, one.row, one.column, value)

        for value in (0, 0.3, 1, one.value):
            if (expected := belief(value)) is not None:
                assert one.beliefs_at(value) == pytest.approx(expected, abs=1e-12)
        step = 1e-8 if one.value < 0.5 else -1e-8
        assert one.slopes == pytest.approx((belief(one.value + step) - belief(one.value)) / step, rel=1e-3, abs=1e-6)
        leader = belief(one.value).argmax()
        for value, state in one.flips:
            outwards = np.sign(value - one.value) * 1e-7
            assert belief(value - outwards).argmax() == leader
            beyond = belief(value + outwards)
            assert beyond[leader] < beyond[state] == pytest.approx(beyond.max(), abs=1e-12)  # two may overtake at once
        assert bool(one.flips) == any(belief(end).argmax() != leader for end in (1e-9, 1 - 1e-9))


@settings(max_examples=30)
@given(oracles.seeds)
def test_no_entry_that_matters_more_is_missed(seed):
    network, findings, _, (target, *_) = possible_question(seed, zeros=0.3, most_nodes=4, most_parents=2)
    swings = []
    for table in (table for table in network.factors if table.node.size > 1):
        for (row, column), value in np.ndenumerate(table.rows[:, : 1 if table.node.size == 2 else None]):
            ends = max(value - 0.05, 1e-13), min(value + 0.05, 1 - 1e-13)
            low, high = (enumerated(network, target, findings, table, row, column, end)[0] for end in ends)
            swings.append(abs(high - low))
    found = influences(network, target, network.states(target)[0], findings, "step", most=5)
    found_swings = [np.ptp(one.beliefs_at([one.low, one.high])[:, 0]) for one in found]
    assert [*found_swings, *[0] * 5][:5] == pytest.approx([*sorted(swings, reverse=True), *[0] * 5][:5], abs=1e-7)


def test_the_lab_test_flips_where_bayes_rule_says():
    network = oracles.binary_network(Ill=([], 0.008), Test=(["Ill"], 0.98, 0.03))
    found = {one.label: one for one in influences(network, "Ill", "yes", {"Test": "yes"})}
    assert found["P(Ill = yes)"].flips == [(pytest.approx(0.03 / 1.01), 0)]
    assert found["P(Test = yes | Ill = no)"].flips == [(pytest.approx(0.00784 / 0.992), 0)]
    assert found["P(Test = yes | Ill = yes)"].flips == []


def test_a_zero_under_lopsided_findings():
    children = {f"c{n}": (["A"], 0.9, 0.009) for n in range(45)}
    network = oracles.binary_network(A=([], 0.0), **children)
    (prior,) = influences(network, "A", "yes", dict.fromkeys(children, "yes"), "step")
    assert prior.beliefs_at([0, 0.05])[:, 0].tolist() == [0, 1]
    assert prior.slopes[0] == pytest.approx(1e90)


def test_fixed_tables_and_observed_targets():
    network = chest_clinic()
    assert {one.table.node.name for one in influences(network, "Lung cancer", "present", {})} == {
        "Lung cancer",
        "Smoker",
    }
    assert len(influences(network, "Lung cancer", "present", {}, fixed=["Smoker"])) == 2
    assert influences(network, "Smoker", "yes", {"Smoker": "yes"}) == []


def test_a_pruned_network_names_rows_of_the_whole_table():
    (entry,) = influences(even_dense(), "r0r1", "yes", {"r0": "no", "r1": "yes"})
    assert (entry.label, entry.value) == ("P(r0r1 = yes | r0 = no, r1 = yes)", 0.505)
    assert entry.slopes == pytest.approx([1, -1])
