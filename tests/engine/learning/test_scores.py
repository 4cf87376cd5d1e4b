import math

import numpy as np
import pyagrum
import pytest

import engine
from engine.data.categories import as_categories
from engine.data.matching import observe
from engine.learning.em import finish
from engine.learning.scores import comparing, score_structure
from engine.learning.structure.discovery import learn_structure
from tests.oracles import binary_network, confounded, simulated_cells


def test_bic_matches_pyagrum():
    network = confounded()
    data = engine.Dataset.from_cells(simulated_cells(network, 500))
    judge = pyagrum.BNLearner(data.to_frame().astype(str))
    judge.useScoreBIC()
    judge.useNoPrior()
    bits = -sum(judge.score(name, list(network.parents(name))) for name in network.names)
    score = score_structure(network, observe(network, data))
    assert score.parameter_count == 7
    assert score.bic == pytest.approx(-bits * math.log(2))
    assert score.description_length == pytest.approx(bits + 3 * math.log2(3) + 1)


def test_blanks_are_summed_out():
    network = binary_network(A=([], 0.5), B=(["A"], 0.5, 0.5))
    cells = {"A": ["yes", "yes", "no", "no", "yes"], "B": ["yes", "no", "yes", "no", ""]}
    weights = [30, 10, 5, 15, 40]
    score = score_structure(network, observe(network, engine.Dataset.from_cells(cells, weights)))
    assert score.log_likelihood == pytest.approx(np.log([0.6, 0.2, 0.05, 0.15, 0.8]) @ weights)


def test_a_hidden_cause_wins_and_a_network_cannot_win_by_leaving_columns_out():
    truth = binary_network(H=([], 0.4), **dict.fromkeys("ABCD", (["H"], 0.9, 0.2)), Unseen=(["A"], 0.5, 0.5))
    data = engine.Dataset.from_cells(simulated_cells(truth, 2000, without=["H", "Unseen"]))
    candidates = {
        "none": engine.Network(),
        "pair": binary_network(A=([], 0.5), B=(["A"], 0.5, 0.5)),
        "search": learn_structure(data).network,
        "hidden": truth,
    }
    scores = finish(comparing(candidates, as_categories(data)))
    assert list(scores) == ["hidden", "search", "pair", "none"]
    assert [scores[label].parameter_count for label in ("hidden", "pair", "none")] == [9, 5, 4]


def test_networks_with_other_states_are_not_compared():
    table = as_categories(engine.Dataset.from_cells({"A": ["low", "high"]}))
    with pytest.raises(engine.UserError, match="same states"):
        finish(comparing({"mine": binary_network(A=([], 0.5))}, table))
