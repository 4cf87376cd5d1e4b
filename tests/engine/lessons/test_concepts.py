import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import ImpossibleEvidence, TooLarge, UserError, Variable
from engine.lessons import classifiers, concepts

SPACE = concepts.ranges(6)
ENDS = list(itertools.combinations_with_replacement(range(1, 7), 2))


def examples_of(pairs):
    return concepts.read_examples([[str(case), "yes" if answer else "no"] for case, answer in pairs], SPACE)


@given(st.sampled_from(ENDS), st.lists(st.integers(1, 6), max_size=8))
def test_without_noise_the_map_hypotheses_are_exactly_the_consistent_ones(truth, cases):
    pairs = [(case, truth[0] <= case <= truth[1]) for case in cases]
    consistent = np.array([all((low <= case <= high) == answer for case, answer in pairs) for low, high in ENDS])
    update = concepts.learn(SPACE, examples_of(pairs))
    assert update.map_names == list(itertools.compress(SPACE.names, consistent))
    assert update.posterior == pytest.approx(consistent / consistent.sum())


@given(st.lists(st.tuples(st.integers(1, 6), st.booleans()), max_size=8), st.floats(0.01, 0.99))
def test_with_noise_and_a_prior_it_agrees_with_plain_multiplication(pairs, noise):
    scores = [
        0.5 ** (high - low)
        * math.prod(1 - noise if (low <= case <= high) == answer else noise for case, answer in pairs)
        for low, high in ENDS
    ]
    update = concepts.learn(concepts.ranges(6, prefer_small=True), examples_of(pairs), noise)
    assert update.posterior == pytest.approx(np.array(scores) / sum(scores))


def test_examples_that_no_hypothesis_fits():
    examples = examples_of([(1, True), (5, True), (3, False), (2, True)])
    assert concepts.fitting_start(SPACE, examples) == 2
    assert concepts.fitting_start(SPACE, examples_of([(1, True), (1, True), (3, False)])) == 3
    with pytest.raises(ImpossibleEvidence, match="noise"):
        concepts.learn(SPACE, examples)


def test_conjunctions_leave_mitchells_version_space():
    # The four EnjoySport examples of Mitchell's Machine Learning, chapter 2, and a row with a blank.
    states = ["sunny rainy", "warm cold", "normal high", "strong weak", "warm cool", "same change"]
    attributes = [Variable(str(place), tuple(words.split())) for place, words in enumerate(states)]
    rows = [[0, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0], [1, 1, 1, 0, 0, 1], [0, 0, 1, 0, 1, 1], [0, 0, -1, 0, 0, 0]]
    space, examples = concepts.conjunctions(attributes, np.array(rows).T, np.array([1, 1, 0, 1, 0]), np.ones(5))
    winners = concepts.learn(space, examples).map_names
    assert len(winners) == 6
    assert {"⟨sunny, warm, ?, strong, ?, ?⟩", "⟨sunny, ?, ?, ?, ?, ?⟩", "⟨?, warm, ?, ?, ?, ?⟩"} < set(winners)


def test_too_many_conjunctions_are_refused_before_they_are_listed():
    attributes = [Variable(str(place), ("a", "b")) for place in range(40)]
    with pytest.raises(TooLarge, match="fewer columns"):
        concepts.conjunctions(attributes, np.zeros((40, 1), dtype=int), np.ones(1, dtype=int), np.ones(1))


def test_a_typed_space_matches_cases_whatever_their_capitals():
    space = concepts.read_space([["pets", "0.8", "Cat, dog"], ["cats", "", "cat; lion"]], ["CAT", "fish"])
    assert space.cases == ("Cat", "dog", "lion", "fish")
    assert concepts.learn(space, concepts.read_examples([["LION", "+"], ["fish", ""]], space)).map_names == ["cats"]
    with pytest.raises(UserError, match="“perhaps” beside the example “dog”"):
        concepts.read_examples([["dog", "perhaps"]], space)


def test_the_case_where_the_classifiers_disagree():
    vote = classifiers.read_vote([["h1", "0.4", "yes"], ["h2", "0.3", "no"], ["h3", "0.3", "No"]])
    assert vote.answers == pytest.approx(np.array([[1, 0], [0, 1], [0.4, 0.6]]))
    assert vote.errors == pytest.approx([0.6, 0.4, 0.48])
    assert vote.simulated_errors(20_000, seed=0) == pytest.approx(vote.errors, abs=0.015)


@given(st.lists(st.tuples(st.integers(1, 9), st.sampled_from("abcd")), min_size=1, max_size=8))
def test_nothing_beats_the_optimum_and_gibbs_is_within_twice_it(rows):
    total = sum(weight for weight, _ in rows)
    by_map, optimal, gibbs = classifiers.read_vote([["", f"{weight}/{total}", says] for weight, says in rows]).errors
    assert optimal <= min(by_map, gibbs) + 1e-12
    assert gibbs <= 2 * optimal + 1e-12


@pytest.mark.parametrize("noise", [0, 0.2, 1])
def test_simulated_errors_match_the_expectation_over_every_possible_example(noise):
    space = concepts.ranges(6, prefer_small=True)
    expected = np.zeros(3)
    for pair in itertools.product(range(1, 7), [False, True]):
        update = concepts.learn(space, examples_of([pair]), noise)
        errors = [classifiers.vote_on(space, update.posterior, case).errors for case in range(6)]
        expected += np.exp(update.log_evidence) / 6 * np.mean(errors, axis=0)
    simulated = classifiers.simulate(space, noise, most_examples=5, runs=8000, seed=0)
    assert simulated[1] == pytest.approx(expected, abs=0.008)
    assert (simulated[:, 2] <= 2 * simulated[:, 1]).all()
