import numpy as np
import pytest

import engine
from engine.editing.finding_edits import Retract, SetLikelihood, ToggleRuledOut, ToggleState
from engine.editing.graph_edits import AddNode
from engine.editing.state_edits import AddState, MoveState, RemoveState, RenameState
from engine.editing.table_edits import SetCell
from tests.engine.editing.helpers import edited, first_column
from tests.oracles import binary_network, collider

THREE = engine.Network.from_tables({"A": (["low", "mid", "high"], [], [0.2, 0.3, 0.5])})


def belief(document, name):
    values = engine.JunctionTree(document.network).query(document.findings)[name]
    return dict(zip(document.network.states(name), values, strict=True))


def test_renaming_and_reordering_change_no_belief():
    before = edited(collider(), SetLikelihood("A", {"yes": "1", "no": "1/3"}), ToggleState("C", "yes")).document
    after = edited(before, MoveState("A", "no", -1), MoveState("C", "yes", 1), RenameState("C", "yes", "wet")).document
    assert after.network.states("C") == ("no", "wet")
    assert after.findings["C"] == "wet"
    for name in "AB":
        assert belief(after, name) == pytest.approx(belief(before, name))


def test_a_filled_table_gains_a_marked_zero():
    outcome = edited(collider(), AddState("A", "maybe"))
    a, c = outcome.document.node("A"), outcome.document.node("C")
    assert (a.definition.values.tolist(), a.annotations.new_zeros.tolist()) == ([0.2, 0.8, 0], [False, False, True])
    assert c.annotations.unfilled.ravel().tolist() == [False] * 4 + [True] * 2
    assert belief(outcome.document, "C")["yes"] == pytest.approx(0.354)
    assert "new rows to fill in “C”" in outcome.message


def test_an_unfilled_table_stays_uniform():
    node = edited(engine.Network(), AddNode("A"), AddState("A", "maybe")).document.node("A")
    assert node.definition.values == pytest.approx([1 / 3] * 3)
    assert node.annotations.never_filled
    assert not node.annotations.new_zeros.any()


def test_removing_a_state_renormalises():
    assert edited(THREE, RemoveState("A", "high")).document.network.table("A") == pytest.approx([0.4, 0.6])
    outcome = edited(binary_network(A=([], 1)), ToggleState("A", "yes"), AddState("A", "x"), RemoveState("A", "yes"))
    assert outcome.document.node("A").annotations.never_filled
    assert "Retracted A = yes" in outcome.told
    with pytest.raises(engine.UserError, match="only state"):
        edited(collider(), RemoveState("A", "yes"), RemoveState("A", "no"))


def test_clicking_observes_and_clicking_again_retracts():
    assert edited(THREE, ToggleState("A", "low"), ToggleState("A", "mid")).document.findings == {"A": "mid"}
    assert edited(THREE, ToggleState("A", "low"), ToggleState("A", "low")).document.findings == {}
    assert edited(collider(), ToggleState("A", "no"), ToggleState("B", "no"), Retract()).document.findings == {}


def test_ruling_out():
    low, mid = ToggleRuledOut("A", "low"), ToggleRuledOut("A", "mid")
    assert belief(edited(THREE, low).document, "A") == pytest.approx({"low": 0, "mid": 0.375, "high": 0.625})
    assert edited(THREE, low, mid).document.findings == {"A": "high"}
    assert edited(THREE, low, low).document.findings == {}
    assert edited(THREE, ToggleState("A", "low"), low).document.findings == {"A": (0, 1, 1)}


def test_a_likelihood_is_scaled_to_a_maximum_of_one():
    assert edited(collider(), SetLikelihood("A", {"yes": "80", "no": "20"})).document.findings == {"A": (1, 0.25)}


def test_an_impossible_finding_is_refused_naming_only_the_clash():
    network = binary_network(A=([], 0.5), B=(["A"], 0, 0.5), C=(["A"], 0.3, 0.6))
    with pytest.raises(engine.ImpossibleEvidence, match=r"^B = yes is impossible given A = yes\. Retract"):
        edited(network, ToggleState("C", "yes"), ToggleState("A", "yes"), ToggleState("B", "yes"))


def test_an_edit_that_makes_findings_impossible_is_kept():
    network = binary_network(A=([], 0.5), B=(["A"], 0.5, 0.5))
    outcome = edited(network, ToggleState("A", "yes"), ToggleState("B", "yes"), SetCell("B", {"A": "yes"}, "yes", "0"))
    assert first_column(outcome, "B") == [0, 0.5]
    assert outcome.document.findings == {"A": "yes"}
    assert "Retracted B = yes" in outcome.told
    assert np.isfinite(list(belief(outcome.document, "B").values())).all()


def test_allowing_a_state_among_likelihoods_says_which_it_gets():
    steps = AddNode("A", states=tuple("abc")), SetLikelihood("A", {"a": "1", "b": "0.2", "c": "0.5"})
    ruled_out = edited(engine.Document(), *steps, ToggleRuledOut("A", "c"))
    assert ruled_out.message == "The likelihood of “c” was 0.5, and is now 0."
    assert edited(ruled_out.document, ToggleRuledOut("A", "c")).message == "The likelihood of “c” was 0, and is now 1."


def test_adding_a_state_says_what_an_uncertain_finding_makes_of_it():
    uncertain, remark = SetLikelihood("A", {"yes": "0.1", "no": "0.8"}), "The uncertain finding on “A” now favours"
    assert remark in edited(collider(), uncertain, AddState("A", "maybe")).message
    assert remark not in edited(collider(), ToggleState("A", "no"), AddState("A", "maybe")).message
