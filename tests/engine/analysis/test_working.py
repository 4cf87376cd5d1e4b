import math
import re

import pytest
from hypothesis import given, settings

import engine
from benchmarks.peers import standard_network
from engine import Variable
from engine.analysis.working import by_rules
from engine.analysis.working.notation import Notation
from engine.analysis.working.solve import work_out_belief, work_out_evidence
from tests.engine.analysis.questions import many_symptoms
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
        assert float(derived.value) == pytest.approx(joint(network, both).sum() / joint(network, condition).sum())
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


@pytest.mark.parametrize("count", [100, 400])
def test_findings_too_unlikely_for_floating_point_have_an_answer(count):
    network, findings = many_symptoms(count, 1.001e-5, 1e-5)
    odds = 1.001**count
    working = work_out_belief(network, "Ill", "yes", findings)
    assert working.probability == pytest.approx(odds / (1 + odds))
    assert f"= {odds / (1 + odds):.5g}" in working.sections[-1].formula
    assert ("too long to show" in working.markdown()) == (count == 400)
    evidence = work_out_evidence(network, findings).sections[-1].formula
    assert rf"{(1 + odds) / 2:.5g} \times 10^{{-{5 * count}}}" in evidence


def test_a_state_far_behind_can_catch_up():
    one_way = {f"A{number}": (["Ill"], 0.5, 5e-11) for number in range(40)}
    other_way = {f"B{number}": (["Ill"], 5e-11, 0.5) for number in range(40)}
    network = binary_network(Ill=([], 0.3), **one_way, **other_way)
    assert work_out_belief(network, "Ill", "no", dict.fromkeys(network.names[1:], "yes")).probability == pytest.approx(
        0.7
    )
    sure = work_out_belief(network, "Ill", "yes", dict.fromkeys(one_way, "yes"))
    assert r"1 - 2.3333 \times 10^{-400}" in sure.sections[-1].formula


def test_a_short_working_with_tiny_numbers():
    network, findings = many_symptoms(2, 3e-200, 1e-200)
    assert work_out_belief(network, "Ill", "yes", findings).probability == pytest.approx(0.9)
    assert r"5 \times 10^{-400}" in work_out_evidence(network, findings).markdown()


def test_a_numbered_node_keeps_its_number_in_its_symbol():
    notation = Notation([Variable(name, ("yes", "no")) for name in ("Disease_7", "Disease_10", "Dog")])
    assert [symbol for symbol, _ in notation.legend()] == ["D_{7}", "D_{10}", "D"]


@pytest.mark.parametrize("name", ["Goods > £1,000", "Glucose over 7.5"])
def test_the_end_of_a_longer_number_is_no_subscript(name):
    assert Notation([Variable(name, ("yes", "no"))]).symbol(name) == "G"


@pytest.mark.parametrize(("state", "written"), [(0, "(≤2)"), (1, "2–6"), (2, r"(\textgreater{}6)")])
def test_a_state_that_begins_with_a_sign_is_kept_apart_from_the_equals_sign(state, written):
    assert Notation([Variable("Rice", ("≤2", "2–6", ">6"))]).term("Rice", state) == rf"R{{=}}\text{{{written}}}"
