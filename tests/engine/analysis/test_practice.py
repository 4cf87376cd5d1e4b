import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.analysis import practice
from engine.analysis.independence import separation
from engine.analysis.working.solve import work_out_belief
from engine.core.arrays import normalised
from session import samples
from tests import oracles

SEEDS = st.integers(0, 10**6)


@settings(max_examples=40)
@given(SEEDS)
def test_the_answer_and_its_working_agree_with_enumeration(seed):
    network = oracles.random_network(seed, most_nodes=6, zeros=0.2)
    question = practice.posterior_question(network, seed)
    table = oracles.marginal(network, oracles.joint(network, question.findings), question.target)
    expected = table[network.states(question.target).index(question.state)] / table.sum()
    working = work_out_belief(question.part, question.target, question.state, question.findings)
    assert [question.answer, working.probability] == pytest.approx([expected] * 2)
    assert question.mark(f"{expected:.12g}").is_right
    assert not question.mark(f"{(expected + 0.5) % 1:.6f}").is_right
    assert question == practice.posterior_question(network, seed)


@settings(max_examples=40)
@given(SEEDS)
def test_independence_agrees_with_enumeration(seed):
    network = oracles.random_network(seed, most_nodes=6, most_states=2, least_states=2, most_parents=2)
    if len(network) == 1:
        with pytest.raises(engine.UserError, match="two nodes"):
            practice.independence_question(network, seed)
        return
    question = practice.independence_question(network, seed)
    table = oracles.marginal(network, oracles.joint(network), question.first, question.second, *question.given)
    product = table.sum(0, keepdims=True) * table.sum(1, keepdims=True) / table.sum((0, 1))
    assert question.answer == np.allclose(table, product, rtol=1e-11, atol=0)
    findings = dict.fromkeys(question.given, "s0")
    assert question.answer == separation(network, question.first, question.second, findings).is_separated


@pytest.mark.parametrize("file", ["chest-clinic", "dog", "alarm"])
def test_questions_vary_and_are_worth_asking(file):
    network = samples.open_network(f"{file}.beliefboard.json").network
    questions = [practice.posterior_question(network, seed) for seed in range(20)]
    assert len(set(map(str, questions))) >= 15
    for question in questions:
        assert 0 < question.answer < 1
        assert question.answer != pytest.approx(question.prior, rel=0.05)
        assert len(question.part) <= practice.MOST_TABLES
    assert 10 <= sum(practice.independence_question(network, seed).answer for seed in range(40)) <= 30


@settings(max_examples=150)
@given(SEEDS, st.sampled_from([1, 3, 8]))
def test_whatever_is_printed_as_the_answer_is_right(seed, power):
    """Higher powers make the tables more lopsided."""
    network = oracles.random_network(seed, most_nodes=5, least_states=2, zeros=0.1)
    network = network.with_factors(table.with_values(normalised(table.values**power)) for table in network.factors)
    question = practice.posterior_question(network, seed)
    working = work_out_belief(question.part, question.target, question.state, question.findings)
    last_line = working.sections[-1].lines[-1].formula.rpartition(" = ")[2]
    worked_out = re.sub(r" \\times 10\^\{(.*)\}", r" × 10^\1", last_line)
    for printed in (*question.printed_answers, worked_out):
        assert question.mark(printed).is_right, printed


@pytest.mark.parametrize("typed", ["1 − 2 × 10⁻¹³", "1 - 2 × 10^-13", "1-2e-13", "1 − 2 × 10⁻⁴⁰"])
def test_a_near_certain_answer_may_be_written_as_in_the_working(typed, lab_test):
    question = practice.PosteriorQuestion(oracles.collider(), "A", "yes", {}, answer=1 - 2e-13, prior=0.2, evidence=0.1)
    assert question.mark(typed).is_right
    assert not lab_test.mark(typed).is_right


def test_a_rounded_percentage_is_right_but_not_its_neighbours():
    question = practice.PosteriorQuestion(oracles.collider(), "A", "yes", {}, answer=0.00643, prior=0.2, evidence=0.5)
    assert question.printed_answers == ("0.00643", "0.6%")
    assert [question.mark(typed).is_right for typed in ("0.6%", "0.64%", "0.7%", "0.5%")] == [True, True, False, False]
    assert "add the % sign" in question.mark("0.6").hint


def test_a_network_with_no_small_question_says_so():
    states = [str(number) for number in range(50)]
    with pytest.raises(engine.UserError, match="by hand"):
        practice.posterior_question(engine.Network.from_tables({"A": (states, [], [0.02] * 50)}), 0)


@pytest.fixture
def lab_test():
    """P(ill | positive) = 0.00784 / 0.0376 = 0.2085."""
    network = oracles.binary_network(Ill=([], 0.008), Positive=(["Ill"], 0.98, 0.03))
    questions = (practice.posterior_question(network, seed) for seed in range(200))
    return next(q for q in questions if str(q) == "Given Positive = yes, what is the probability that Ill = yes?")


@pytest.mark.parametrize("typed", ["0.2085", "0,21", "21%", " 20.85 ", "0.00784/0.0376"])
def test_a_right_answer_may_be_written_in_any_way(lab_test, typed):
    assert lab_test.mark(typed).is_right


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("0.98", "Turn it round"),
        ("0.008", "before the findings"),
        ("0.0078", "Divide by"),
        ("0.79", "not so"),
        ("0.2", "close"),
        ("0.5", ""),
    ],
)
def test_the_usual_slips_are_named(lab_test, typed, hint):
    mark = lab_test.mark(typed)
    assert not mark.is_right
    assert hint in mark.hint
    assert bool(hint) == bool(mark.hint)


@pytest.mark.parametrize("typed", ["", "about half", "-1", "120%", "1/0"])
def test_what_is_no_probability_is_not_marked(lab_test, typed):
    with pytest.raises(engine.UserError):
        lab_test.mark(typed)


def test_a_question_is_the_same_after_the_server_restarts():
    """Each process orders sets of names differently."""
    program = (
        "from engine.analysis.practice import independence_question; from session import samples;"
        "network = samples.open_network(samples.FIRST_NETWORK).network;"
        "print([independence_question(network, seed) for seed in range(8)])"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": seed}, cwd=Path(__file__).parents[3]
        )
        for seed in "12"
    }
    assert len(printed) == 1
