import math

import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import CategoricalNB

import engine
from engine.core.priors import add_k
from engine.data.column_encoding import ColumnEncoding
from engine.learning.em import finish
from engine.learning.structure.discovery import learn_structure
from engine.learning.validation.checks import checking, predictions_of
from engine.learning.validation.predictions import Predictions
from engine.learning.validation.relearning import Relearning
from engine.model.column_choices import ColumnChoice
from engine.model.provenance import Search
from tests.oracles import binary_network, collider, joint, marginal, random_network, seeds, simulated_cells


def from_scratch(encoding, search, prior=None):
    bare = engine.Network(tuple(engine.Factor.uniform([variable]) for variable in encoding.table.variables))
    return Relearning(bare, prior or add_k(1), search=search)


def measurements(count=120):
    random = np.random.default_rng(0)
    kinds = random.integers(2, size=count)
    return {
        "Kind": [["cod", "bass"][kind] for kind in kinds],
        "Length": [f"{length:.2f}" for length in random.normal(30 + 8 * kinds, 4)],
        "Weight": [f"{weight:.3f}" for weight in random.normal(5 + kinds, 1)],
    }


@pytest.mark.parametrize("digits", [1, 9])
def test_the_measures_match_scikit_learn(digits):
    random = np.random.default_rng(0)
    chances, weights = random.uniform(0.06, 0.94, 2000).round(digits), random.integers(1, 5, 2000)
    actual = (random.random(2000) < chances).astype(int)
    predictions = Predictions(
        ("a", "b"), actual, np.column_stack([1 - chances, chances]), weights.astype(float), np.arange(2000)
    )
    assert predictions.log_loss * math.log(2) == pytest.approx(metrics.log_loss(actual, chances, sample_weight=weights))
    roc = predictions.roc("b")
    assert roc.area == pytest.approx(metrics.roc_auc_score(actual, chances, sample_weight=weights))
    curve = metrics.roc_curve(actual, chances, sample_weight=weights, drop_intermediate=False)
    shown = np.isin(curve[2], roc.thresholds)
    assert np.array(curve)[:, shown] == pytest.approx(np.array([roc.false_alarms, roc.hits, roc.thresholds]))
    assert shown[[0, -1]].all()
    assert shown.sum() <= 500
    observed, predicted = calibration_curve(actual.repeat(weights), chances.repeat(weights), n_bins=10)
    assert predictions.calibration("b").observed == pytest.approx(observed)
    assert predictions.calibration("b").predicted == pytest.approx(predicted)


@given(seeds)
def test_predictions_match_enumeration_with_blanks_and_hidden_nodes(seed):
    network = random_network(seed, most_nodes=5, least_states=2)
    target, *others = network.names
    cells = simulated_cells(network, 4, seed, blanks=0.2 * (seed % 2), without=others[:1])
    cells[target] = ["s0"] * 4
    table = ColumnEncoding(engine.Dataset.from_cells(cells), network=network).table
    for row, predicted in enumerate(predictions_of(network, table, target).probabilities):
        findings = {name: column[row] for name, column in cells.items() if column[row] and name != target}
        expected = marginal(network, joint(network, findings), target)
        assert predicted == pytest.approx(expected / expected.sum())


def test_a_case_that_the_network_rules_out_gets_the_overall_shares():
    network = binary_network(T=([], 0.7), X=(["T"], 1, 1))
    table = ColumnEncoding(engine.Dataset.from_cells({"T": ["yes"], "X": ["no"]}), network=network).table
    predictions = predictions_of(network, table, "T")
    assert predictions.impossible_cases == 1
    assert predictions.probabilities[0] == pytest.approx([0.7, 0.3])
    assert predictions.roc("yes") is None


def test_leave_one_out_naive_bayes_matches_scikit_learn():
    encoding = ColumnEncoding(engine.Dataset.from_cells(simulated_cells(collider(), 40)), target="C")

    def features_only(table):
        return np.full(table.values.shape, float(bool(table.parents)))

    check = finish(checking(encoding, from_scratch(encoding, Search("naive_bayes", "C"), features_only), fold_count=40))
    features, labels = np.column_stack([encoding.table.codes[name] for name in "AB"]), encoding.table.codes["C"]
    expected = cross_val_predict(CategoricalNB(), features, labels, cv=LeaveOneOut(), method="predict_proba")
    assert check.predictions.log_loss * math.log(2) == pytest.approx(metrics.log_loss(labels, expected))
    assert check.predictions.confusion.accuracy == pytest.approx(metrics.accuracy_score(labels, expected.argmax(1)))


def test_arcs_picked_from_noise_do_not_look_good():
    random = np.random.default_rng(0)
    cells = {f"c{number}": random.choice(["u", "v"], 40).tolist() for number in range(50)}
    encoding, settings = ColumnEncoding(engine.Dataset.from_cells(cells), target="c0"), Search("tan", "c0")
    on_all = predictions_of(learn_structure(encoding.table, method="tan", target="c0").network, encoding.table, "c0")
    assert on_all.confusion.accuracy > 0.95
    assert finish(checking(encoding, from_scratch(encoding, settings), 5)).predictions.confusion.accuracy < 0.7


@pytest.mark.parametrize("method", ["frequency", "width", "mdl"])
def test_cut_points_come_from_the_training_cases_even_once_they_are_in_the_network(method):
    data, choices = engine.Dataset.from_cells(measurements()), {"Length": ColumnChoice(method=method)}
    network = learn_structure(ColumnEncoding(data, choices, "Kind").table).network
    encoding, training = (
        ColumnEncoding(data, choices, "Kind", network, recut=["Length"]),
        data.column("Length").numbers < 35,
    )
    alone = ColumnEncoding(data.take(training), choices, "Kind").table.variable("Length")
    assert encoding.learnt_from(training.astype(float)).variable("Length") == alone != network.variable("Length")
    confusion = finish(checking(encoding, Relearning(network, add_k(1)), 5)).predictions.confusion
    assert confusion.case_count == 120
    assert confusion.accuracy > confusion.baseline + 0.15


def test_the_users_own_intervals_and_the_targets_classes_stay_fixed():
    length = engine.Variable("length", ("short", "long"), (33.0,))
    encoding = ColumnEncoding(
        engine.Dataset.from_cells(measurements()),
        target="Weight",
        network=engine.Network((engine.Factor.uniform([length]),)),
    )
    fold = encoding.learnt_from((np.arange(120) < 30).astype(float))
    assert fold.variable("length") == length
    assert fold.variable("Weight") == encoding.table.variable("Weight")
    assert sorted(fold.names) == ["Kind", "Weight", "length"]


def test_a_check_does_not_depend_on_the_order_of_rows_or_columns():
    def log_loss(cells):
        encoding = ColumnEncoding(engine.Dataset.from_cells(cells), target="Kind")
        return finish(checking(encoding, from_scratch(encoding, Search()), 3)).predictions.log_loss

    cells = measurements()
    assert log_loss(cells) == log_loss({name: cells[name][::-1] for name in reversed(cells)})


def test_a_held_out_share_splits_count_rows():
    data = engine.Dataset.from_cells({"A": list("xxyy"), "B": list("uvuv")}, [400, 100, 100, 400])
    encoding = ColumnEncoding(data, target="B")
    check = finish(checking(encoding, from_scratch(encoding, Search()), held_out_share=0.3))
    assert check.predictions.confusion.case_count == 300
    assert check.fold_accuracies == pytest.approx([0.8], abs=0.05)


def test_a_target_that_never_varies_is_refused():
    encoding = ColumnEncoding(engine.Dataset.from_cells({"A": list("xy"), "B": list("uu")}), target="B")
    with pytest.raises(engine.UserError, match="never varies"):
        finish(checking(encoding, from_scratch(encoding, Search())))
