from dataclasses import replace

import pytest

import engine
from engine.core.variable import Variable
from engine.editing.finding_edits import ObserveNumber, Retract, ToggleState
from engine.editing.graph_edits import AddArc, Delete, PasteNodes, RenameNode, ReverseArc
from engine.editing.knowledge_edits import LockTables, SetOpinion
from engine.editing.noisy_edits import MakeNoisy
from engine.editing.scenario_edits import DeleteScenario, SaveScenario
from engine.editing.state_edits import AddState, MoveState, RemoveState, RenameState
from engine.editing.step_edits import MoveStep, RecordStep
from engine.editing.table_edits import MakePlain, QuickFill, SetCell
from engine.model.domains import Ranges
from engine.model.losses import Loss, Lost, worded
from engine.model.node import Node
from tests.engine.editing.helpers import edited
from tests.oracles import binary_network, collider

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
    assert lost(learnt, ReverseArc("A", "C")) == [("CASES", "A"), ("CASES", "C")]
    assert lost(learnt, SetCell("C", ROW, "yes", "0.1")) == [("CASES", "C")]


def test_a_learner_returns_what_it_replaced_and_heeds_locks_and_opinions():
    start = edited(collider(), MakeNoisy("C"), LockTables(("B",)), SetOpinion("A", {}, "Vet", {"yes": 5}, 5)).document
    fit = engine.learn_parameters(start, DATA)
    assert [(loss.kind, loss.node) for loss in fit.losses] == [(Lost.NUMBERS, "A"), (Lost.PARAMETERS, "C")]
    assert fit.document.network == fit.network
    assert fit.network.table("A")[0] == pytest.approx((1 + 1 + 5) / (3 + 2 + 5))
    assert fit.document.node("B") == start.node("B")


def test_a_pasted_copy_names_what_it_lacks():
    source = edited(
        binary_network(A=([], 0.5), B=(["A"], 0.9, 0.1), C=(["A", "B"], 1, 1, 1, 0)), MakeNoisy("C")
    ).document
    here = edited(source, Delete(("A", "C"))).document
    assert lost(here, PasteNodes(source, ("C",))) == [("PARAMETERS", "C")]


def test_ranges_keep_their_edges_or_say_that_they_are_gone():
    depth = Node.unfilled([Variable("Depth", ("low", "mid", "high"))])
    start = engine.Document([replace(depth, domain=Ranges(depth.domain.names, cuts=(2, 5), low=0, high=9))])
    for state, edges in [("low", (2, 5, 9)), ("mid", (0, 2, 9)), ("high", (0, 2, 5))]:
        assert edited(start, RemoveState("Depth", state)).document.node("Depth").domain.edges == edges
    assert "“high” now holds numbers from 2 to 9." in edited(start, RemoveState("Depth", "mid")).message
    assert "“0 to 3” holds numbers from 0 to 2." in edited(start, RenameState("Depth", "low", "0 to 3")).message
    assert lost(start, AddState("Depth")) == lost(start, MoveState("Depth", "low", 1)) == [("MEANING", "Depth")]
    with pytest.raises(engine.UserError, match="from 0 to 9"):
        edited(start, ObserveNumber("Depth", "-9999"))


def test_nodes_that_lost_the_same_share_a_sentence_and_users_text_stays_text():
    losses = [Loss(Lost.PARAMETERS, name, "noisy parameters") for name in ("{detail}", "B")]
    assert worded([*losses, Loss(Lost.STEP_FINDING, "B", "3")]) == (
        "“{detail}” and “B” are now plain tables, without their noisy parameters.",
        "Step 3 no longer says anything about “B”.",
    )
    many = worded(Loss(Lost.STEP_FINDING, "B", str(number)) for number in range(100))
    assert (len(many), many[-1]) == (41, "There are 60 more notes like these.")
