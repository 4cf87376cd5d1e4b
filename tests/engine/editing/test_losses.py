from collections import Counter

import numpy as np
import pytest

import engine
from engine.editing.finding_edits import Retract, ToggleState
from engine.editing.graph_edits import AddArc, AddNode, Delete, PasteNodes, RenameNode, ReverseArc
from engine.editing.knowledge_edits import LockTables, SetOpinion
from engine.editing.noisy_edits import MakeNoisy
from engine.editing.scenario_edits import DeleteScenario, SaveScenario
from engine.editing.state_edits import AddState, MoveState, RemoveState, RenameState
from engine.editing.step_edits import MoveStep, RecordStep
from engine.editing.table_edits import MakePlain, QuickFill, SetCell
from engine.model.losses import Loss, Lost, worded
from tests.engine.editing.helpers import edited
from tests.oracles import YES_NO, binary_network, collider

ROW = {"A": "yes", "B": "yes"}
DATA = engine.Dataset.from_cells({"A": ["yes", "no", "no"], "B": ["yes", "yes", "no"], "C": ["yes", "no", "no"]})
RECORDED = ToggleState("A", "yes"), SaveScenario("Wet"), RecordStep(), Retract()


def lost(start, *edits):
    return [(loss.kind.name, loss.node) for loss in edited(start, *edits).losses]


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([MakeNoisy("C")], [("NUMBERS", "C")]),
        ([MakeNoisy("C"), SetCell("C", ROW, "yes", "0.1")], [("PARAMETERS", "C")]),
        ([MakeNoisy("C"), QuickFill("C", "or")], [("PARAMETERS", "C")]),
        ([MakeNoisy("C"), ReverseArc("A", "C")], [("PARAMETERS", "C")]),
        ([SetOpinion("C", ROW, "Vet", {"yes": 1}, 4), ReverseArc("A", "C")], [("OPINIONS", "C")]),
        ([SetOpinion("C", ROW, "Vet", {"yes": 1}, 4), RemoveState("A", "yes")], [("OPINIONS", "C")]),
        ([AddState("C"), SetCell("C", ROW, "yes", "0.01"), Delete(arcs=(("A", "C"),))], [("DRAFTS", "C")]),
        ([AddState("A"), ReverseArc("A", "C")], [("UNFILLED", "C")]),
        ([AddState("A"), Delete(("A",))], [("UNFILLED", "C")]),
        ([ToggleState("A", "yes"), RemoveState("A", "yes")], [("FINDING", "A")]),
        ([*RECORDED, Delete(("A",))], [("SCENARIO_FINDING", "A"), ("STEP_FINDING", "A")]),
        ([*RECORDED, RemoveState("A", "yes")], [("SCENARIO_FINDING", "A"), ("STEP_FINDING", "A")]),
        ([*RECORDED, SaveScenario("Wet")], [("SCENARIO", None)]),
        ([ToggleState("A", "yes"), SetCell("A", {}, "yes", "0")], [("IMPOSSIBLE_FINDING", "A")]),
    ],
)
def test_an_edit_returns_what_it_could_not_keep(edits, expected):
    assert lost(collider(), *edits) == expected


@pytest.mark.parametrize(
    "edits",
    [
        [MakeNoisy("C"), MakePlain("C")],
        [MakeNoisy("C"), AddState("A"), MoveState("C", "no", -1)],
        [MakeNoisy("C"), Delete(("A",))],
        [MakeNoisy("C"), AddNode("D"), AddArc("C", "D"), ReverseArc("C", "D")],
        [SetOpinion("C", ROW, "Vet", {"yes": 1}, 4), SetOpinion("C", ROW, "Vet")],
        [LockTables(("A",)), LockTables(("A",), False)],
        [ToggleState("A", "yes"), Delete(("A",))],
        [ToggleState("A", "yes"), Retract()],
        [*RECORDED, ToggleState("A", "no"), RenameNode("A", "Z")],
        [*RECORDED, RenameState("A", "yes", "ja")],
        [*RECORDED, DeleteScenario("Wet")],
        [*RECORDED, RecordStep(), MoveStep(0, 1)],
    ],
)
def test_what_is_kept_or_was_asked_for_is_no_loss(edits):
    assert lost(collider(), *edits) == []


def test_the_cases_behind_rows_are_kept_or_named():
    learnt = engine.learn_parameters(engine.Document(collider()), DATA).document
    assert lost(learnt, AddArc("A", "B")) == lost(learnt, Delete(("A",))) == []
    assert lost(learnt, SetCell("A", {}, "yes", "0.1"), ReverseArc("A", "C")) == [("CASES", "C")]
    assert lost(learnt, SetCell("C", ROW, "yes", "0.1")) == [("CASES", "C")]


def test_a_learner_returns_what_it_replaced_and_heeds_locks_and_opinions():
    start = edited(collider(), MakeNoisy("C"), LockTables(("B",)), SetOpinion("A", {}, "Vet", {"yes": 5}, 5)).document
    fit = engine.learn_parameters(start, DATA)
    assert [(loss.kind, loss.node) for loss in fit.losses] == [(Lost.NUMBERS, "A"), (Lost.NUMBERS, "C")]
    assert fit.document.network == fit.network
    assert fit.network.table("A")[0] == pytest.approx((1 + 1 + 5) / (3 + 2 + 5))
    assert fit.document.node("B") == start.node("B")


def test_a_pasted_copy_names_what_it_lacks():
    source = edited(
        binary_network(A=([], 0.5), B=(["A"], 0.9, 0.1), C=(["A", "B"], 1, 1, 1, 0)), MakeNoisy("C")
    ).document
    here = edited(source, Delete(("A", "C"))).document
    assert lost(here, PasteNodes(source, ("C",))) == [("PARAMETERS", "C")]


def cases_of(document, name):
    return document.node(name).annotations.cases.squeeze(-1)


def test_reversing_an_arc_carries_over_the_cases_that_counting_again_would_give():
    random = np.random.default_rng(3)
    columns = {name: random.choice(["yes", "no"], 200, p=[0.3, 0.7]).tolist() for name in "ABC"}
    data = engine.Dataset.from_cells(columns)
    learnt = engine.learn_parameters(engine.Document(collider()), data).document
    outcome = edited(learnt, ReverseArc("A", "C"))
    assert outcome.losses == ()
    rows = Counter(zip(columns["B"], columns["C"], strict=True))
    assert outcome.document.network.parents("A") == ("B", "C")
    assert cases_of(outcome.document, "A").tolist() == [[rows[b, c] for c in YES_NO] for b in YES_NO]
    assert cases_of(outcome.document, "C").tolist() == [columns["B"].count(b) for b in YES_NO]


def test_reversing_an_arc_twice_gives_back_the_real_and_the_imagined_cases():
    start = engine.Document(binary_network(A=([], 0.5), C=(["A"], 0.5, 0.5)))
    learnt = engine.learn_parameters(start, DATA).document
    back = edited(learnt, ReverseArc("A", "C"), ReverseArc("C", "A")).document
    for name in "AC":
        imagined = learnt.node(name).annotations.prior_cases.sum()
        assert back.node(name).annotations.prior_cases.sum() == pytest.approx(imagined)
        assert cases_of(back, name).sum() == pytest.approx(3)


def test_cases_are_shared_among_the_states_of_a_parent_that_a_reversal_brings():
    chain = binary_network(A=([], 0.5), B=(["A"], 0.5, 0.5), C=(["B"], 0.5, 0.5))
    outcome = edited(engine.learn_parameters(engine.Document(chain), DATA).document, ReverseArc("B", "C"))
    assert outcome.losses == ()
    assert cases_of(outcome.document, "C") == pytest.approx([1, 2])
    assert cases_of(outcome.document, "B").sum() == pytest.approx(3)


def test_nodes_that_lost_the_same_share_a_sentence_and_users_text_stays_text():
    losses = [Loss(Lost.PARAMETERS, name, "noisy parameters") for name in ("{detail}", "B")]
    assert worded([*losses, Loss(Lost.STEP_FINDING, "B", "3")]) == (
        "“{detail}” and “B” are now plain tables, without their noisy parameters.",
        "Step 3 no longer says anything about “B”.",
    )
    many = worded(Loss(Lost.STEP_FINDING, "B", str(number)) for number in range(100))
    assert (len(many), many[-1]) == (41, "There are 60 more notes like these.")
