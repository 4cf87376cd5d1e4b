import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

import engine
from engine.inference.solver import solve
from engine.model.domains import Ranges, States
from engine.model.node import Node
from engine.model.scenarios import Scenario
from tests import oracles


def clinic(**details):
    network = engine.Network.from_tables(
        {
            "Age": (["young", "old"], [], [0.7, 0.3]),
            "Packs": (["none", "one", "many"], ["Age"], [[0.6, 0.3, 0.1], [0.3, 0.3, 0.4]]),
            "Lung cancer": (["yes", "no"], ["Packs"], [[0.01, 0.99], [0.05, 0.95], [0.2, 0.8]]),
        }
    )
    age, packs, cancer = map(Node.of, network.factors)
    nodes = [
        replace(age, domain=Ranges(age.domain.names, cuts=(50,), low=0, high=120, unit="years")),
        replace(packs, domain=States(packs.domain.names, numbers=(0, 1, 2.5))),
        replace(cancer, identifier="LC", domain=States(("yes", "no"), ("present", "absent"))),
    ]
    return engine.Document(nodes, **details)


YOUNG, OLD = 0.6 * 0.01 + 0.3 * 0.05 + 0.1 * 0.2, 0.3 * 0.01 + 0.3 * 0.05 + 0.4 * 0.2


@given(oracles.seeds)
def test_beliefs_match_enumeration(seed):
    network = oracles.random_network(seed)
    findings = oracles.random_findings(network, seed)
    table = oracles.joint(network, findings)
    if not table.any():
        with pytest.raises(engine.ImpossibleEvidence):
            engine.ask(network, findings)
        return
    answer = engine.ask(engine.Document(network), findings)
    assert (answer.is_exact, answer.method, tuple(answer)) == (True, "exact", network.names)
    assert answer.log_evidence == pytest.approx(math.log(table.sum()), abs=1e-9)
    assert answer.most_probable().probability == pytest.approx(table.max() / table.sum())
    for name in network.names:
        assert answer[name] == pytest.approx(oracles.marginal(network, table, name) / table.sum())


@pytest.mark.parametrize(
    ("findings", "expected"),
    [
        ({"Age": "old"}, OLD),
        ({"Age": 54.5}, OLD),
        ({"Age": 50}, OLD),
        ({"Age": np.int64(120)}, OLD),
        ({"Age": np.float32(0)}, YOUNG),
        ({"Age": [3, 7]}, (YOUNG + OLD) / 2),
        ({"Age": np.array([1, 1])}, 0.7 * YOUNG + 0.3 * OLD),
        ({"Packs": 2.5}, 0.2),
        ({"LC": "present"}, 1),
        ({"LC": False}, 0),
    ],
)
def test_a_finding_is_a_state_a_number_or_likelihoods(findings, expected):
    answer = engine.ask(clinic(), findings)
    assert answer["Lung cancer"][0] == answer["LC"][0] == pytest.approx(expected)


def test_an_answer_is_a_mapping():
    answer = engine.ask(clinic())
    assert ("LC" in answer, "Weight" in answer, answer.get("Weight")) == (True, False, None)
    assert answer.get("Age").tolist() == dict(answer)["Age"].tolist() == pytest.approx([0.7, 0.3])


def test_a_network_will_do():
    with pytest.raises(engine.UserError, match="read_network"):
        engine.ask("clinic.dne")
    assert engine.ask(clinic().network, {"Age": 54.5})["LC"][0] == pytest.approx(OLD)


def test_the_documents_own_evidence_is_the_default():
    scenarios = {"Youth": Scenario({"Age": "young"})}
    document = clinic(findings={"Lung cancer": "yes"}, interventions={"Packs": "many"}, scenarios=scenarios)
    assert engine.ask(document)["Age"][1] == pytest.approx(0.3)
    assert engine.ask(document, do={})["Age"][1] == pytest.approx(0.3 * OLD / (0.3 * OLD + 0.7 * YOUNG))
    assert engine.ask(document, {})["LC"][0] == pytest.approx(0.2)
    assert engine.ask(document, {}, do={"Packs": 1})["LC"][0] == pytest.approx(0.05)
    assert engine.ask(document, scenario="Youth")["LC"][0] == pytest.approx(YOUNG)
    assert engine.ask(document, scenario="Youth", do={"Age": "old"})["LC"][0] == pytest.approx(OLD)
    assert engine.ask(document, {"Packs": "many"}, scenario="Youth")["Age"][0] == 1  # added to the set
    assert engine.ask(document, {"Packs": "many"})["Age"][1] == pytest.approx(0.12 / 0.19)  # seen, so no longer set


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"findings": {"Age": -9999}}, "No state of “Age” holds -9999. It takes numbers from 0 to 120 years"),
        ({"findings": {"Age": math.nan}}, "Leave the node out"),
        ({"findings": {"Age": None}}, "one of its states"),
        ({"findings": {"Age": "ancient"}}, "no state “ancient”"),
        ({"findings": {"Packs": 2}}, "No state of “Packs” stands for 2"),
        ({"findings": {"Weight": "high"}}, "no node called “Weight”"),
        ({"findings": {"LC": "yes", "Lung cancer": "no"}}, "given twice"),
        ({"findings": ["Age"]}, "dict"),
        ({"findings": {"Age": "old"}, "do": {"Age": "young"}}, "both observed and set"),
        ({"do": {"Age": [1, 2]}}, "no likelihoods"),
        ({"scenario": "Youth"}, "no scenario called “Youth”"),
    ],
)
def test_a_bad_question_names_the_cause(question, message):
    with pytest.raises(engine.UserError, match=message):
        engine.ask(clinic(), **question)


def test_the_answer_says_how_it_was_solved():
    network, exact = oracles.dense_network(), 0.2 * (0.2 * 0.9 + 0.8 * 0.6) / 0.244
    sampled = engine.ask(network, {"r0r1": "yes"})
    assert (sampled.method, sampled.is_exact) == ("sampled", False)
    assert 0 < sampled.estimate("r0").errors[0] < 0.01
    assert sampled["r0"][0] == pytest.approx(exact, abs=4 * sampled.estimate("r0").errors[0])
    with pytest.raises(engine.TooLarge, match="needs exact answers"):
        sampled.most_probable()

    pruned = engine.ask(network, {"r0r1": "yes", **{f"r{number}": "no" for number in range(2, 30)}})
    assert (pruned.method, pruned.is_exact, pruned.estimate("r0").errors) == ("pruned", True, None)
    assert pruned["r0"][0] == pytest.approx(exact)
    assert pruned.log_evidence == pytest.approx(math.log(0.244 * 0.8**28))


def test_findings_that_a_small_part_leaves_out_still_count_in_their_probability(monkeypatch):
    network = oracles.binary_network(A=([], 0.3), B=(["A"], 0.9, 0.2), C=([], 0.25))
    monkeypatch.setattr(
        "engine.inference.solver.fitting_tree",
        lambda part: engine.JunctionTree(part) if "A" not in part or "C" not in part else None,
    )
    answer = solve(network, {"B": "yes", "C": "yes"}, about=["C"])
    assert answer.part.names == ("C",)
    assert answer.log_evidence == pytest.approx(math.log(0.41 * 0.25))
