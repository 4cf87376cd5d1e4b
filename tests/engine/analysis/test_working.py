import math
import re

import pytest
from hypothesis import given, settings

import engine
from benchmarks.peers import standard_network
from engine.analysis.working import by_rules
from engine.analysis.working.solve import work_out_belief, work_out_evidence
from tests.oracles import binary_network, joint, random_findings, random_network, seeds

DOG = binary_network(
    O=([], 0.6), B=([], 0.3), L=(["O"], 0.3, 0.6), D=(["O", "B"], 0.05, 0.1, 0.1, 0.2), H=(["D"], 0.3, 0.8)
)


def rules(working):
    return re.findall(r"&& \\text\{(.*?)\}", working.markdown())


def test_the_dog_from_cause_to_effect():
    working = work_out_belief(DOG, "D", "yes", {"B": "yes"})
    assert rules(working) == ["marginalisation", "chain rule", "conditional independence", "the tables"]
    assert r"P(D \mid O, B) \, P(O) + P(D \mid \neg O, B) \, P(\neg O)" in working.markdown()
    assert r"0.05 \times 0.6 + 0.1 \times 0.4" in working.markdown()
    assert working.probability == pytest.approx(0.07)


def test_the_dog_from_effect_to_cause():
    working = work_out_belief(DOG, "B", "no", {"D": "no"})
    assert rules(working)[0] == "Bayes' rule"
    for piece in (r"0.9 \times 0.6 + 0.8 \times 0.4", r"\dfrac{0.86 \times 0.7}{0.881}", "= 0.68331"):
        assert piece in working.latex()


def test_the_dogs_full_assignment():
    working = work_out_evidence(DOG, {"O": "no", "L": "no", "D": "yes", "B": "yes", "H": "yes"})
    assert rules(working) == ["chain rule", "conditional independence", "the tables"]
    assert r"0.3 \times 0.1 \times 0.4 \times 0.3 \times 0.4" in working.markdown()
    assert working.probability == pytest.approx(0.00144)


def test_irrelevant_findings_and_nodes_are_dropped_by_name():
    left_out = work_out_belief(DOG, "H", "yes", {"D": "yes", "L": "no"}).sections[1].formula
    assert r"\text{L} & \text{(conditionally independent" in left_out


@given(seeds)
@settings(max_examples=250)
def test_the_last_line_matches_the_junction_tree(seed):
    network = random_network(seed, most_nodes=4 + seed % 12, zeros=seed % 2 * 0.3)
    findings, tree = random_findings(network, seed + 1), engine.JunctionTree(network)
    if not tree.is_possible(findings):
        return
    beliefs = tree.query(findings)
    for target in (name for name in network.names[:3] if not isinstance(findings.get(name), str)):
        working = work_out_belief(network, target, network.states(target)[-1], findings)
        assert working.probability == pytest.approx(beliefs[target][-1], abs=1e-12)
    if findings:
        assert work_out_evidence(network, findings).probability == pytest.approx(math.exp(beliefs.log_evidence))


@given(seeds)
@settings(max_examples=150)
def test_every_part_has_the_value_that_its_symbols_say(seed):
    network, forwards = random_network(seed, most_nodes=6, most_states=2, least_states=2), by_rules.forwards

    def checked(part, notation, of, given):
        derived = forwards(part, notation, of, given)
        both, condition = ({name: f"s{state}" for name, state in case.items()} for case in ({**of, **given}, given))
        assert derived.value == pytest.approx(joint(network, both).sum() / joint(network, condition).sum())
        return derived

    findings = random_findings(network, seed + 1, soft=0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(by_rules, "forwards", checked)
        for target in set(network.names) - set(findings):
            assert 0 < work_out_belief(network, target, "s0", findings).probability < 1


def test_a_long_question_is_eliminated_table_by_table():
    network, findings = standard_network("alarm"), {"BP": "LOW", "HRBP": "HIGH"}
    working = work_out_belief(network, "LVFAILURE", "TRUE", findings)
    assert {"The plan", "Step 1", "The answer"} <= {section.heading for section in working.sections}
    assert working.probability == pytest.approx(engine.JunctionTree(network).query(findings)["LVFAILURE"][0])


def test_names_stay_text():
    name = r"$$ \input{x} % <img src=x>"
    network = engine.Network.from_tables({name: ([name, "b", "c"], [], [0.2, 0.3, 0.5])})
    working = work_out_belief(network, name, name, {})
    assert working.markdown().count("$$") == 2 * len(working.sections)
    assert not re.search(r"\\input|<img|[^\\]% <", working.latex())
