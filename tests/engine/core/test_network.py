import numpy as np
import pytest

import engine
from engine.model.definitions.noisy_max import NoisyMax
from tests.oracles import YES_NO, binary, binary_network, collider


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"A": (YES_NO, [], [0.5, 0.6])}, "sum to 1.1"),
        ({"A": (YES_NO, [], [0.5, 0.3, 0.2])}, "shape"),
        ({"A": (YES_NO, [], [1.5, -0.5])}, "negative"),
        ({"A": (YES_NO, [], [float("nan"), 1])}, "missing"),
        ({"A": (YES_NO, [], [[0.5], 0.5])}, "rows of numbers"),
        ({"A": (["x", "x"], [], [0.5, 0.5])}, "already has a state"),
        ({"A": ([], [], [])}, "at least one state"),
        ({" ": (YES_NO, [], [0.5, 0.5])}, "needs a name"),
        ({"A": (YES_NO, ["B"], binary(0.5, 0.5))}, "“B”, which is not a node"),
        ({"A": (YES_NO, ["A"], binary(0.5, 0.5))}, "twice"),
        ({"A": (YES_NO, ["B"], binary(0.5, 0.5)), "B": (YES_NO, ["A"], binary(0.5, 0.5))}, "cycle: A → B → A"),
    ],
)
def test_an_invalid_network_cannot_be_made(tables, message):
    with pytest.raises(engine.UserError, match=message):
        engine.Network.from_tables(tables)


def test_tables_are_private_and_read_only():
    table = np.array([0.2, 0.8])
    network = engine.Network.from_tables({"A": (YES_NO, [], table)})
    table[0] = 0.9
    assert network.table("A").tolist() == [0.2, 0.8]
    with pytest.raises(ValueError, match="read-only"):
        network.table("A")[0] = 0.5


def test_networks_compare_by_content():
    assert collider() == collider()
    assert len({collider(), collider()}) == 1
    assert binary_network(A=([], 0.2)) != binary_network(A=([], 0.2000001))
    assert binary_network(A=([], 0.2)).structure_digest == binary_network(B=([], 0.9)).structure_digest


def test_noisy_or_gives_the_fish_kill_rows():
    noisy = NoisyMax.of((1, 0), (binary(0.6, 0), binary(0.5, 0)), binary(0.05))
    assert noisy.probabilities()[..., 0].ravel() == pytest.approx([0.81, 0.62, 0.525, 0.05])


def test_noisy_max_is_the_most_severe_of_independent_effects():
    random = np.random.default_rng(0)
    first, second, leak = random.dirichlet(np.ones(3), 2), random.dirichlet(np.ones(3), 4), random.dirichlet(np.ones(3))
    severity = (1, 2, 0)
    expected = np.zeros((2, 4, 3))
    for effects in np.ndindex(3, 3, 3):
        chance = np.outer(first[:, effects[0]], second[:, effects[1]]) * leak[effects[2]]
        expected[..., max(effects, key=severity.index)] += chance
    assert NoisyMax.of(severity, (first, second), leak).probabilities() == pytest.approx(expected)
