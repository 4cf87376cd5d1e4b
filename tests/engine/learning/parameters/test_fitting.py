import math

import numpy as np
import pandas as pd
import pyagrum
import pytest
from hypothesis import given, settings

import engine
from benchmarks.peers import standard_network, to_pyagrum
from engine.core.priors import add_k, current_tables
from engine.data.matching import observe
from engine.editing.edit import apply
from engine.editing.learning_edits import AdoptFit
from engine.inference.propagation import flat_tables
from engine.learning.em import finish
from engine.learning.parameters.fitting import learning
from engine.learning.parameters.network_em import NetworkEm
from session import samples
from tests.oracles import binary, binary_network, collider, joint, marginal, random_network, seeds, simulated_cells

table = engine.Dataset.from_cells
HIDDEN = samples.open_network("hidden-node.beliefboard.json")


@pytest.fixture(scope="module")
def counts():
    return engine.read_table(samples.table_path("hidden-node-counts.csv"))


def with_tables(network, **columns):
    return network.with_factors(network.factor(name).with_values(binary(*p)) for name, p in columns.items())


@pytest.mark.parametrize("seed", range(10))
def test_the_lectures_hidden_node(counts, seed):
    fit = engine.learn_parameters(HIDDEN.network, counts, prior_count=0, seed=seed)
    assert fit.log_likelihood == pytest.approx(-1729.0965, abs=1e-3)
    learnt = np.concatenate([fit.network.table(name)[..., 0].ravel() for name in "AHBC"])
    assert learnt == pytest.approx([0.8, 0.7007, 0.1071, 0.5018, 0.7966, 0.0987, 0.6041], abs=1e-3)
    assert "arbitrary" in fit.notes[0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("filled", "first_is_common"),
    [
        ({"C": (0.9, 0.2)}, False),
        ({"C": (0.4, 0.5)}, True),
        ({"B": (0.99, 0.9)}, False),
        ({"H": (0.1, 0.6)}, False),
        ({"H": (0.2, 0.2)}, False),
        ({"H": (0.9, 0.9), "C": (0.9, 0.2)}, False),
    ],
)
def test_a_filled_hidden_node_keeps_its_meaning(counts, seed, filled, first_is_common):
    fit = engine.learn_parameters(with_tables(HIDDEN.network, **filled), counts, prior_count=0, seed=seed)
    assert fit.network.table("H")[0, 0] == pytest.approx(0.7007 if first_is_common else 0.2993, abs=1e-3)
    assert fit.notes == ()


@given(seeds)
@settings(max_examples=40)
def test_em_never_falls_and_reports_the_true_likelihood(seed):
    network = random_network(seed, most_nodes=5, least_states=2)
    cells = simulated_cells(network, 40, seed, blanks=0.25, without=network.names[1:2] * (seed % 2))
    prior = seed % 3 / 2
    fit = engine.learn_parameters(network, table(cells), prior, seed)
    for curve in fit.curves:
        assert (np.diff(curve) >= -1e-9).all()
    rows = [
        {name: cell for name, cell in zip(cells, row, strict=True) if cell} for row in zip(*cells.values(), strict=True)
    ]
    assert fit.log_likelihood == pytest.approx(sum(math.log(joint(fit.network, row).sum()) for row in rows), abs=1e-8)
    if fit.curves:
        prior_term = prior and prior * sum(np.log(fit.network.table(name)).sum() for name in fit.cases)
        assert max(curve[-1] for curve in fit.curves) == pytest.approx(fit.log_likelihood + prior_term, abs=1e-8)
    assert engine.learn_parameters(network, table(cells), prior, seed).network == fit.network


@given(seeds)
@settings(max_examples=25)
def test_an_em_step_matches_enumeration(seed):
    network = random_network(seed, most_nodes=5, least_states=2)
    cells = simulated_cells(network, 12, seed, blanks=0.3)
    model = NetworkEm(
        network, network.names, observe(network, table(cells)), {n: add_k(1)(network.factor(n)) for n in network.names}
    )
    joints = [
        joint(network, {n: c for n, c in zip(cells, row, strict=True) if c})
        for row in zip(*cells.values(), strict=True)
    ]
    expected = sum(cases / cases.sum() for cases in joints)
    for learnt in model.split(model.step(flat_tables(network.factors))[1]):
        family = marginal(network, expected, *learnt.names) + 1
        assert learnt.values == pytest.approx(family / family.sum(axis=-1, keepdims=True), abs=1e-12)


def test_counting_matches_pyagrum():
    network = standard_network("alarm")
    cells = simulated_cells(network, 500)
    model = to_pyagrum(network)
    learner = pyagrum.BNLearner(pd.DataFrame(cells), model)
    learner.useSmoothingPrior(1)
    learner.fitParameters(model, take_into_account_score=False)
    ours = engine.learn_parameters(network, table(dict(reversed(cells.items()))))
    assert ours.iterations == 0
    for name in network.names:
        theirs = model.cpt(name).reorganize([name, *reversed(network.parents(name))]).toarray()
        assert ours.network.table(name) == pytest.approx(theirs, abs=1e-12)


def test_parents_match_by_name():
    network = binary_network(B=([], 0.7), A=([], 0.2), C=(["B", "A"], 0.9, 0.3, 0.6, 0.1))
    seen = observe(network, table({"A": ["yes"], "B": ["no"], "C": ["yes"]}))
    learnt = finish(learning(network, seen, current_tables(10))).network.table("C")
    assert (learnt[1, 0, 0], learnt[0, 1, 0]) == pytest.approx((7 / 11, 0.3))


def test_states_keep_their_order_and_unseen_ones_stay():
    network = engine.Network.from_tables({"X": (["High", "Medium", "Low"], [], [0.6, 0.3, 0.1])})
    seen = observe(network, table({"X": ["Low"]}))
    assert finish(learning(network, seen, current_tables(10))).network.table("X") == pytest.approx(
        np.array([6, 3, 2]) / 11
    )
    fit = engine.learn_parameters(network, table({"X": ["High", "High", "Low"]}))
    assert fit.network.table("X") == pytest.approx(np.array([3, 1, 2]) / 6)


def test_a_state_called_none_is_no_blank():
    network = engine.Network.from_tables({"Pain": (["None", "Mild"], [], [0.5, 0.5])})
    fit = engine.learn_parameters(network, table({"Pain": ["None", "None", "Mild", ""]}), prior_count=0)
    assert fit.network.table("Pain")[0] == pytest.approx(2 / 3)


def test_a_blank_is_summed_out():
    network = collider()
    seen = observe(network, table({"A": [""], "B": [""], "C": ["yes"]}))
    model = NetworkEm(network, network.names, seen, {name: add_k(0)(network.factor(name)) for name in network.names})
    assert math.exp(model.expect(flat_tables(network.factors))[0]) == pytest.approx(0.354)


def test_what_the_data_say_nothing_about_keeps_its_table():
    fit = engine.learn_parameters(collider(), table({"A": ["yes", "no", "no"], "C": ["", "", ""]}))
    assert (fit.network.factor("B"), fit.network.factor("C")) == (collider().factor("B"), collider().factor("C"))
    assert "say nothing about “B” and “C”" in fit.notes[0]
    unseen_rows = engine.learn_parameters(collider(), table({"A": ["yes"], "B": ["yes"], "C": ["no"]}), prior_count=0)
    assert unseen_rows.network.table("C")[..., 0].ravel().tolist() == [0, 0.6, 0.3, 0.1]


def test_a_weight_is_the_same_as_repeated_rows():
    cells = {"A": ["yes", "no", ""], "B": ["no", "", "yes"], "C": ["yes", "no", "no"]}
    repeated = {name: np.repeat(column, [3, 1, 2]).tolist() for name, column in cells.items()}
    weighted, plain = (engine.learn_parameters(collider(), data) for data in (table(cells, [3, 1, 2]), table(repeated)))
    assert flat_tables(weighted.network.factors) == pytest.approx(flat_tables(plain.network.factors))


def test_adopting_a_fit_keeps_the_cases_behind_each_row(counts):
    fit = engine.learn_parameters(HIDDEN.network, counts)
    node = apply(HIDDEN, AdoptFit(fit)).document.node("H")
    assert node.annotations.cases.ravel() == pytest.approx([800, 200])
    assert not node.annotations.unfilled.any()
    with pytest.raises(engine.UserError, match="has changed"):
        apply(engine.Document(collider()), AdoptFit(fit))
