import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from engine import UserError
from engine.learning.em import finish
from engine.learning.validation.folds import Confusion, cross_validation, held_out, stratified_folds
from tests.oracles import seeds


@given(seeds, st.integers(2, 12))
def test_folds_test_every_case_once_and_spread_each_class_evenly(seed, fold_count):
    random = np.random.default_rng(seed)
    labels, weights = random.integers(-1, 4, 30), random.integers(0, 9, 30).astype(float)
    folds = stratified_folds(labels, weights, fold_count, seed)
    tested = np.array([weights - fold.training for fold in folds])
    assert tested.min() >= 0
    assert np.array_equal(tested.sum(axis=0), np.where(labels >= 0, weights, 0))
    assert np.ptp(tested.sum(axis=1)) <= 1
    assert all(np.ptp(tested[:, labels == label].sum(axis=1)) <= 1 for label in range(4))


@pytest.mark.parametrize("weights", [[0.3, 2.5, 7.1, 0.9], [4e12, 1e12, 3, 5e11]])
def test_fractional_and_huge_weights_are_shared_out_whole(weights):
    weights = np.array(weights)
    folds = stratified_folds(np.array([0, 1, 0, 1]), weights, 3)
    assert sum(weights - fold.training for fold in folds) == pytest.approx(weights)
    assert all(fold.training.min() >= 0 for fold in folds)


def test_held_out_takes_that_share_of_each_class():
    fold = held_out(np.array([0, 1]), np.array([900.0, 100.0]), 0.3)
    assert fold.tested_weights.tolist() == [270, 30]
    assert fold.training.tolist() == [630, 70]


def test_few_cases_get_a_fold_each_and_one_is_refused():
    assert [len(fold.tested_rows) for fold in stratified_folds(np.array([0, 1, 1]), np.ones(3), 10)] == [1, 1, 1]
    with pytest.raises(UserError, match="at least 2 cases"):
        stratified_folds(np.array([0, -1]), np.ones(2))


@given(seeds)
def test_confusion_matches_scikit_learn(seed):
    random = np.random.default_rng(seed)
    actual, predicted, weights = random.integers(0, 3, 60), random.integers(0, 3, 60), random.random(60)
    confusion = Confusion.of("abc", actual, predicted, weights)
    assert confusion.counts == pytest.approx(metrics.confusion_matrix(actual, predicted, sample_weight=weights))
    assert confusion.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted, sample_weight=weights))
    recalls = metrics.recall_score(actual, predicted, sample_weight=weights, average=None)
    assert confusion.recalls == pytest.approx(recalls)


def test_a_majority_classifier_scores_the_baseline():
    labels, weights = np.array([0, 1]), np.array([30.0, 70.0])

    def majority(training, rows):
        return np.full(len(rows), training.argmax())

    confusion = finish(cross_validation(majority, ["a", "b"], labels, stratified_folds(labels, weights)))
    assert (confusion.accuracy, confusion.baseline, confusion.majority) == (0.7, 0.7, "b")
    assert confusion.precisions == (None, 0.7)
