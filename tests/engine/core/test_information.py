import math

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score

from engine.core import information


@pytest.mark.parametrize("seed", range(20))
def test_entropy_and_gain_agree_with_scipy_and_scikit_learn(seed):
    random = np.random.default_rng(seed)
    joint = random.integers(0, 6, random.integers(2, 6, 2))
    mutual = mutual_info_score(None, None, contingency=joint) / math.log(2)
    before = stats.entropy(joint.sum(axis=0), base=2)
    assert information.entropy(joint.sum(axis=0)) == pytest.approx(before)
    assert information.information_gain(joint) == pytest.approx(mutual, abs=1e-12)
    assert information.conditional_entropy(joint) == pytest.approx(before - mutual)


def test_what_is_certain_impossible_or_absent():
    assert information.code_length([1, 0.125, 0]).tolist() == [0, 3, math.inf]
    assert information.total_bits([[3, 0], [3, 1]], [1, 0]).tolist() == [0, math.inf]
    assert information.entropy([[0, 0], [5, 0], [2, 2]]).tolist() == [0, 0, 1]
    assert information.conditional_entropy(np.zeros((2, 2))) == information.information_gain(np.zeros((2, 2))) == 0


def test_bits_while_learning_are_those_of_predicting_each_outcome_in_turn():
    counts, bits = np.zeros(3), 0
    for outcome in [0, 2, 2, 0, 0, 0, 2]:
        bits -= math.log2((counts[outcome] + 1) / (counts.sum() + 3))
        counts[outcome] += 1
    assert information.bits_while_learning(counts) == pytest.approx(bits)
    assert information.bits_while_learning([[30, 30], [0, 0]]) == pytest.approx([62.6455, 0], abs=5e-5)


def test_shares_are_zero_only_for_the_impossible():
    assert information.shares_from_bits([5001, 5002, 5002, math.inf]) == pytest.approx([0.5, 0.25, 0.25, 0])
    assert information.shares_from_bits([0, 1e6])[1] > 0
    assert information.shares_from_bits([math.inf, math.inf]).tolist() == [0, 0]
