import pytest

import engine
from engine.editing.finding_edits import Retract, ToggleState
from engine.editing.graph_edits import Delete, RenameNode
from engine.editing.scenario_edits import DeleteScenario, LoadScenario, SaveScenario, ToggleIntervention
from engine.editing.state_edits import RenameState
from engine.editing.step_edits import DescribeStep, GoToStep, MoveStep, RecordStep
from engine.editing.table_edits import QuickFill
from tests.engine.editing.helpers import edited
from tests.oracles import confounded


def test_an_intervention_replaces_a_finding_and_cuts_the_arcs_in():
    document = edited(confounded(), ToggleState("X", "no"), ToggleIntervention("X", "yes")).document
    beliefs = engine.JunctionTree(document.acted_on).query(document.findings)
    assert (beliefs["Y"][0], beliefs["Z"][0], document.network) == (pytest.approx(0.7), 0.5, confounded())
    assert edited(document, Retract()).document == engine.Document(confounded())
    for edit in (ToggleState("X", "yes"), ToggleIntervention("X", "yes")):
        assert edited(document, edit).document == engine.Document(confounded(), findings={"X": "no"})


def test_a_finding_that_an_intervention_rules_out_is_refused_or_retracted():
    start = edited(confounded(), QuickFill("Y", "and")).document
    with pytest.raises(engine.ImpossibleEvidence, match="while you set X = no"):
        edited(start, ToggleIntervention("X", "no"), ToggleState("Y", "yes"))
    assert "Retracted Y = yes" in edited(start, ToggleState("Y", "yes"), ToggleIntervention("X", "no")).told


def test_saved_sets_follow_the_network():
    saved = edited(
        confounded(),
        ToggleState("Y", "no"),
        ToggleState("Z", "no"),
        ToggleIntervention("X", "yes"),
        SaveScenario("One"),
    )
    changes = Retract(), RenameNode("X", "Drug"), RenameState("Y", "no", "ill"), Delete(nodes=("Z",))
    document = edited(saved.document, *changes, LoadScenario("One")).document
    assert (document.findings, document.interventions) == ({"Y": "ill"}, {"Drug": "yes"})
    with pytest.raises(engine.UserError, match="no scenario"):
        edited(document, DeleteScenario("One"), LoadScenario("One"))


def test_steps_follow_the_network():
    recorded = ToggleState("Y", "no"), RecordStep("X"), Retract(), RecordStep("Z"), DescribeStep(0, "First", True)
    document = edited(confounded(), *recorded, MoveStep(0, 1), RenameNode("X", "Drug"), Delete(nodes=("Z",))).document
    assert [(step.node, step.caption, step.guess_first) for step in document.steps] == [
        (None, "", False),
        ("Drug", "First", True),
    ]
    assert edited(document, RenameState("Y", "no", "ill"), GoToStep(1)).document.findings == {"Y": "ill"}
