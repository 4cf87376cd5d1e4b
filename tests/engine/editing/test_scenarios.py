import pytest

import engine
from engine.editing.finding_edits import Retract, ToggleState
from engine.editing.graph_edits import Delete, RenameNode
from engine.editing.scenario_edits import (
    DeleteScenario,
    LoadScenario,
    RenameScenario,
    SaveScenario,
    SetEvidence,
    ToggleIntervention,
)
from engine.editing.state_edits import RenameState
from engine.editing.step_edits import DescribeStep, GoToStep, MoveStep, RecordStep
from engine.editing.table_edits import QuickFill
from engine.model.scenarios import Scenario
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


def two_scenarios():
    wet, dry = (ToggleState("Y", "yes"), SaveScenario("Wet")), (ToggleIntervention("X", "no"), SaveScenario(" Dry "))
    return edited(confounded(), *wet, Retract(), *dry).document


def test_loading_a_scenario_replaces_all_the_evidence():
    outcome = edited(two_scenarios(), ToggleState("Z", "no"), LoadScenario("Wet"))
    assert (outcome.document.findings, outcome.document.interventions, outcome.losses) == ({"Y": "yes"}, {}, ())


def test_saving_over_a_scenario_names_the_earlier_one_only_if_it_differed():
    assert not edited(two_scenarios(), SaveScenario("Dry")).losses
    outcome = edited(two_scenarios(), SaveScenario("Wet"))
    assert outcome.told == "Saved these findings as “Wet”. The earlier scenario “Wet” is gone."
    assert list(outcome.document.scenarios.items()) == [(name, Scenario({}, {"X": "no"})) for name in ("Wet", "Dry")]


def test_a_renamed_scenario_keeps_its_place_and_a_deleted_one_leaves_the_findings():
    start = two_scenarios()
    renamed = edited(start, RenameScenario("Wet", " Flood "))
    assert list(renamed.document.scenarios.items()) == [("Flood", start.scenarios["Wet"]), ("Dry", start.standing)]
    deleted = edited(start, RenameScenario("Wet", ""), DeleteScenario("Dry"))
    assert (list(deleted.document.scenarios), deleted.document.standing) == (["Wet"], start.standing)
    assert not renamed.losses + deleted.losses


def test_evidence_on_a_node_that_is_gone_is_left_out():
    assert edited(confounded(), SetEvidence(Scenario({"Y": "no", "Gone": "no"}))).document.findings == {"Y": "no"}


def test_a_scenario_that_an_edit_makes_impossible_is_named_and_loads_without_the_clash():
    start = edited(confounded(), ToggleState("X", "no"), ToggleState("Y", "yes"), SaveScenario("Odd"), Retract())
    spoilt = edited(start.document, QuickFill("Y", "and"))
    assert "The findings in the scenario “Odd” are now impossible." in spoilt.told
    assert edited(spoilt.document, LoadScenario("Odd")).told == "Retracted Y = yes, which is now impossible."


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (SaveScenario(" "), "needs a name"),
        (RenameScenario("Wet", "Dry"), "already a scenario called “Dry”"),
        (RenameScenario("Gone", "New"), "no scenario called “Gone”"),
        (DeleteScenario("Gone"), "no scenario called “Gone”"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(edit, words):
    with pytest.raises(engine.UserError, match=words):
        edited(two_scenarios(), edit)


def test_steps_follow_the_network():
    recorded = ToggleState("Y", "no"), RecordStep("X"), Retract(), RecordStep("Z"), DescribeStep(0, "First", True)
    document = edited(confounded(), *recorded, MoveStep(0, 1), RenameNode("X", "Drug"), Delete(nodes=("Z",))).document
    assert [(step.node, step.caption, step.guess_first) for step in document.steps] == [
        (None, "", False),
        ("Drug", "First", True),
    ]
    assert edited(document, RenameState("Y", "no", "ill"), GoToStep(1)).document.findings == {"Y": "ill"}
