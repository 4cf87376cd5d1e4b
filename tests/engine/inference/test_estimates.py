import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings

import engine
from benchmarks.diagnoses import diagnosis
from engine.analysis.snapshot import snapshot
from engine.core import limits
from engine.core.errors import Unsettled
from engine.core.graph import with_ancestors
from engine.inference.annealing.chains import Chains
from engine.inference.approximate import estimated_percent
from engine.inference.estimator import Estimator
from engine.inference.solver import SampledAnswer
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, possible_question


def by_chains(network, findings, seed=0):
    return Estimator(Chains(network, findings, seed)).settled(network.names, 3_000_000_000)


def test_four_certain_diseases_are_found_among_thirty():
    document = engine.read_network(Path(__file__).with_name("many_symptoms.beliefboard.json.gz"))
    answer = engine.ask(document)
    assert not answer.is_exact
    for name in document.network.names[:30]:
        is_ill = name in ("n3", "n18", "n23", "n27")
        assert answer[name][0 if is_ill else 1] > 0.999
        shown = estimated_percent(answer[name][0], answer.estimate(name).errors[0])
        assert shown == (">99.9%" if is_ill else "<0.1%")


def test_the_oracle_for_diagnoses_agrees_with_enumeration():
    case = diagnosis(4, 8, 2, seed=1)
    network, (beliefs, log_evidence) = case.network(), case.posterior()
    table = oracles.joint(network, case.findings)
    assert case.present.any()
    assert log_evidence == pytest.approx(math.log(table.sum()))
    assert beliefs == pytest.approx([oracles.marginal(network, table, name)[0] / table.sum() for name in case.diseases])


def test_diagnoses_are_within_two_points_and_their_error_bars_cover_the_truth():
    misses = []
    for seed, (diseases, symptoms) in enumerate(4 * [(30, 150), (60, 200), (200, 400)]):
        case = diagnosis(diseases, symptoms, 6, seed, has_twins=seed % 2, most_present=11)
        answer, (truth, log_evidence) = engine.ask(case.network(), case.findings), case.posterior()
        assert not answer.is_exact
        values = np.array([answer[name][0] for name in case.diseases])
        errors = np.array([answer.estimate(name).errors[0] for name in case.diseases])
        assert values == pytest.approx(truth, abs=0.02)
        assert answer.log_evidence == pytest.approx(log_evidence, abs=0.35)
        misses += (abs(values - truth) / errors)[(truth > 0.002) & (truth < 0.998)].tolist()
    assert len(misses) > 50
    assert np.mean(np.array(misses) < 2) > 0.9
    assert np.mean(misses) > 0.4  # nor are the bars needlessly wide: a Normal gives 0.8


@settings(max_examples=15)
@given(oracles.seeds)
def test_chains_agree_with_enumeration_whatever_the_zeros_and_likelihoods(seed):
    network, findings, table, names = possible_question(seed, soft=0.3)
    assume(any(not isinstance(findings.get(name), str) for name in with_ancestors(network, findings)))
    sample = by_chains(network, findings)
    for group in (names[:1], names[:2], names[-2:]):
        estimate = sample.joint(group)
        assert (abs(estimate.values - oracles.marginal(network, table, *group)) <= 5 * estimate.errors + 1e-12).all()
    assert sample.log_evidence == pytest.approx(np.log(oracles.joint(network, findings).sum()), abs=0.35)


def test_standard_errors_match_the_spread_between_seeds(monkeypatch):
    monkeypatch.setattr("engine.inference.estimator._LEAST_WORK", 0)
    findings = {"X-ray": "abnormal", "Short of breath": (0.9, 0.2)}
    runs = [by_chains(chest_clinic(), findings, seed).joint(["Lung cancer"]) for seed in range(60)]
    spread = np.std([run.values[0] for run in runs])
    assert np.mean([run.errors[0] for run in runs]) == pytest.approx(spread, rel=0.2)


@pytest.mark.parametrize(
    "nodes",
    [
        pytest.param({"A": ([], 1e-7), "S": (["A"], 0.9, 1e-7)}, id="a rare cause of a rare finding"),
        pytest.param(
            {"A": ([], 1e-7), "B": ([], 2e-7), "S": (["A", "B"], 1, 1, 1, 0)}, id="rare rivals with no other way"
        ),
        pytest.param(
            {"A": ([], 1e-3), "B": ([], 2e-3), "Or": (["A", "B"], 1, 1, 1, 0), "S": (["Or"], 0.9, 1e-3)},
            id="a gate between cause and finding",
        ),
        pytest.param(
            {**dict.fromkeys("ABCDE", ([], 1e-4)), "S": (list("ABCDE"), 0.9, *31 * [1e-24])},
            id="five rare things that are needed at once",
        ),
        pytest.param(
            {"A": ([], 0.3), **{f"S{n}": (["A"], *((0.02, 0.01) if n % 2 else (0.01, 0.02))) for n in range(400)}},
            id="findings whose probability underflows",
        ),
    ],
)
def test_chains_find_explanations_that_are_hard_to_reach(nodes):
    network = oracles.binary_network(**nodes)
    findings = {name: "yes" for name in nodes if name.startswith("S")}
    exact, sample = engine.ask(network, findings), by_chains(network, findings)
    assert exact["A"][0] > 0.15
    assert sample.beliefs["A"] == pytest.approx(exact["A"], abs=0.02)
    assert sample.log_evidence == pytest.approx(exact.log_evidence, abs=0.35)


def test_rare_findings_cost_no_precision_where_their_ancestors_fit_a_tree():
    network = oracles.binary_network(Rare=([], 1e-12), A=([], 1e-9), B=(["A"], 0.9, 1e-10), C=(["A"], 0.8, 0.3))
    answer = SampledAnswer(network, {"B": "yes"}, network, network.names)
    assert answer.sample.effective_count == pytest.approx(len(answer.sample.weights), rel=0.2)
    assert answer["C"][0] == pytest.approx(0.75, abs=0.005)
    assert answer.log_evidence == pytest.approx(np.log(1e-9))
    assert answer["Rare"][0] == 0 < answer.estimate("Rare").errors[0]
    assert (answer["B"].tolist(), answer.estimate("B").errors.tolist()) == ([1, 0], [0, 0])


def test_impossible_findings_get_no_estimate():
    chains = Chains(chest_clinic(), {"Lung cancer": "present", "TB or cancer": "false"})
    with pytest.raises(Unsettled, match="impossible together, or very rare"):
        Estimator(chains).settled(["Smoker"], 20_000_000)


def test_a_hopeless_question_still_comes_in_short_batches(monkeypatch):
    monkeypatch.setattr("engine.inference.annealing.chains._BATCH_WORK", 100_000)
    monkeypatch.setattr("engine.inference.annealing.chains._MOST_CHAIN_WORK", 400_000)
    chains = Chains(chest_clinic(), {"Lung cancer": "present", "TB or cancer": "false"})
    for _ in range(200):
        before = chains.work
        chains.run_batch()
        assert chains.work - before < 1_000_000


def test_an_unsettled_question_is_refused_and_goes_on_when_asked_again(monkeypatch):
    case = diagnosis(60, 200, 6, seed=100, most_present=10)
    network = case.network()
    monkeypatch.setattr(limits, "SIMULATION_WORK", 1_000_000)
    with pytest.raises(Unsettled, match="has not settled yet"):
        engine.ask(network, case.findings)
    monkeypatch.undo()
    answer = engine.ask(network, case.findings)
    assert [answer[name][0] for name in case.diseases] == pytest.approx(case.posterior()[0], abs=0.02)


def test_a_snapshot_shows_only_what_has_settled_and_moves_on_only_when_told(monkeypatch):
    monkeypatch.setattr("engine.analysis.snapshot._MOMENT", 10_000_000)
    case = diagnosis(60, 200, 6, seed=101, has_twins=True, most_present=10)
    network, truth = case.network(), dict(zip(case.diseases, case.posterior()[0], strict=True))
    for _ in range(30):
        beliefs = snapshot(network, network, case.findings)
        assert (beliefs.now, beliefs.texts("d0"), beliefs.evidence_text) == (None, [], "")
        assert beliefs.so_far.keys() == case.findings.keys()
    for _ in range(200):
        beliefs = snapshot(network, network, case.findings, refine=True)
        for name in set(beliefs.so_far or ()) & set(truth):
            assert beliefs.so_far[name].values[0] == pytest.approx(truth[name], abs=0.02)
    assert beliefs.so_far is None
    assert [beliefs.now[name][0] for name in truth] == pytest.approx(list(truth.values()), abs=0.02)


def test_a_sound_sample_is_still_withheld_where_it_is_too_rough(monkeypatch):
    """The first sound sample usually meets the real tolerance, so this one is finer."""
    monkeypatch.setattr("engine.inference.approximate.TOLERANCE", tolerance := 0.005)
    case = diagnosis(30, 150, 6, seed=102, has_twins=True, most_present=10)
    network, truth = case.network(), dict(zip(case.diseases, case.posterior()[0], strict=True))
    counts = set()
    while (beliefs := snapshot(network, network, case.findings, refine=True)).now is None:
        shown = beliefs.so_far.keys() & truth.keys()
        counts.add(len(shown))
        for name in shown:
            assert beliefs.so_far[name].errors[0] < tolerance / 2
            assert beliefs.so_far[name].values[0] == pytest.approx(truth[name], abs=tolerance)
    assert counts - {0, len(truth)}, "some diseases show before the others"
    assert [beliefs.now[name][0] for name in truth] == pytest.approx(list(truth.values()), abs=tolerance)


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [(0, 0.0001, "<0.1%"), (0.002, 0.001, "<1%"), (0.001, 0.005, "≈1%"), (0.424, 0.004, "≈42%"), (1, 0.002, ">99%")],
)
def test_an_estimate_is_never_shown_as_certain(value, error, text):
    assert estimated_percent(value, error) == text
