import numpy as np
import pytest
from hypothesis import given, settings

from engine import Document, TooLarge
from engine.analysis import credibility
from engine.analysis.case_support import ThinRow, dirichlet_counts, entry_beta, row_labelled, thin_rows
from engine.analysis.credibility import credible_intervals
from engine.model.definitions.table_annotations import Annotations
from engine.model.node import Node
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, possible_question


def test_three_heads_of_three():
    network = oracles.binary_network(Coin=([], 0.8))
    result = credible_intervals(network, {"Coin": np.array([4.0, 1.0])}, "Coin", {})
    assert (result.low[0], result.high[0]) == (pytest.approx(0.39764, abs=0.03), pytest.approx(0.99369, abs=0.003))


def test_a_posterior_matches_bayes_rule_on_independent_draws():
    network = oracles.binary_network(Season=([], 0.5), Ill=(["Season"], 0.5, 0.2), Test=(["Ill"], 0.9, 0.1))
    counts = {"Ill": np.array([[1.5, 1.5], [10, 40]]), "Test": np.array([[9.0, 1], [4, 36]])}
    result = credible_intervals(network, counts, "Ill", {"Season": "no", "Test": (1, 0.25)})
    random = np.random.default_rng(1)
    prior, hit, false_alarm = (random.beta(a, b, 100_000) for a, b in [(10, 40), (9, 1), (4, 36)])
    ill, well = prior * (0.25 + 0.75 * hit), (1 - prior) * (0.25 + 0.75 * false_alarm)
    assert [result.low[0], result.high[0]] == pytest.approx(np.quantile(ill / (ill + well), [0.025, 0.975]), abs=0.02)


def test_the_interval_from_slopes_agrees_with_the_drawn_one(monkeypatch):
    network, findings = chest_clinic(), {"X-ray": "abnormal", "Short of breath": (1, 0.5)}
    counts = {name: 1000 * network.table(name) for name in network.names[1:]}
    drawn = credible_intervals(network, counts, "Lung cancer", findings)
    monkeypatch.setattr(credibility, "_MOST_CELLS", 0)
    sloped = credible_intervals(network, counts, "Lung cancer", findings)
    assert (drawn.draw_count, sloped.draw_count) == (2000, 0)
    assert [*sloped.low, *sloped.high] == pytest.approx([*drawn.low, *drawn.high], abs=0.012)
    coin = credible_intervals(oracles.binary_network(Coin=([], 1.0)), {"Coin": np.array([40.0, 1.0])}, "Coin", {})
    assert (coin.low[0], coin.high[0]) == pytest.approx((0.025 ** (1 / 40), 0.975 ** (1 / 40)), abs=5e-6)


def test_slopes_are_not_trusted_with_few_cases(monkeypatch):
    network, findings = chest_clinic(), {"X-ray": "abnormal"}
    counts = {name: 5 * network.table(name) for name in network.names}
    monkeypatch.setattr(credibility, "_MOST_CELLS", 0)
    assert credible_intervals(network, counts, "Lung cancer", findings).draw_count
    monkeypatch.setattr(credibility, "_MOST_CELLS_IF_NEED_BE", 0)
    with pytest.raises(TooLarge, match="fewer than 30 cases"):
        credible_intervals(network, counts, "Lung cancer", findings)


@settings(max_examples=8)
@given(oracles.seeds)
def test_exact_rows_leave_no_doubt(seed):
    network, findings, table, (target, *_) = possible_question(seed)
    result = credible_intervals(network, {}, target, findings)
    for values in (result.belief, result.low, result.high):
        assert values == pytest.approx(oracles.marginal(network, table, target))


def test_what_each_kind_of_row_is_worth():
    table = oracles.collider().factor("C")
    marks = Annotations.blank(
        table.values.shape,
        cases=np.reshape([48.0, 3, 0, 0], (2, 2, 1)),
        prior_cases=np.reshape([2.0, 2, 0, 0], (2, 2, 1)),
        unfilled=np.reshape([False, False, False, True], (2, 2, 1)),
    )
    document = Document(oracles.collider()).with_changed(Node.of(table, marks))
    assert dirichlet_counts(document, "C", 20).ravel() == pytest.approx([45, 5, 3, 2, 6, 14, 1, 1])
    assert marks.uncounted_rows == 1
    curve = entry_beta(document, "C", 1, "no", 0)
    assert (curve.a, curve.b) == pytest.approx((2, 3))
    assert entry_beta(document, "C", 2, "no", 0) is None
    assert thin_rows(document, "ABC", 5) == ([ThinRow(0, "C", 3), ThinRow(3, "C", 1)], 2)


def test_three_of_three_learnt_with_no_prior_is_not_certain():
    table = oracles.binary_network(Coin=([], 1.0)).factor("Coin")
    curve = entry_beta(Document([Node.of(table, Annotations.blank((2,), cases=3.0))]), "Coin", 0, "yes", 0)
    assert curve.interval() == pytest.approx((0.39764, 0.99369), abs=5e-6)


@given(oracles.seeds)
def test_a_row_is_found_by_its_label(seed):
    table = max(oracles.random_network(seed, most_states=12, most_parents=2).factors, key=lambda one: len(one.rows))
    for row in range(len(table.rows) if table.parents else 0):
        assert row_labelled(table, table.row_label(row)) == row
    assert row_labelled(table, "n1 = s") is None
