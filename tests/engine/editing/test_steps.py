import json

import engine
from engine.editing.edit import apply, is_possible
from engine.editing.finding_edits import Retract, ToggleState
from engine.editing.graph_edits import Delete, MoveNodes, RenameNode
from engine.editing.scenario_edits import SaveScenario, ToggleIntervention
from engine.editing.state_edits import AddState, RemoveState, RenameState
from engine.editing.step_edits import DescribeStep, RecordStep
from engine.editing.table_edits import SetCell
from engine.formats.native import saved_file
from engine.model.diagram import Diagram
from tests.oracles import binary_network

LEFT_TWO = (-50, -50, 350, 50)


def chain(*edits):
    network = binary_network(A=([], 0.3), B=(["A"], 0.9, 0.2), C=(["B"], 0.8, 0.1))
    document = engine.Document(network, diagram=Diagram({"A": (0, 0), "B": (300, 0), "C": (600, 0)}))
    for edit in edits:
        document = apply(document, edit).document
    return document


def test_a_zoomed_step_keeps_its_nodes_wherever_they_go():
    document = chain(RecordStep(view=LEFT_TWO), MoveNodes({"A": (900, 900), "C": (0, 0)}), RenameNode("B", "Z"))
    assert document.steps[0].shown == ("A", "Z")
    assert apply(document, Delete(("A",))).document.steps[0].shown == ("Z",)


def test_the_view_of_a_version_1_step_becomes_its_nodes():
    nodes = [
        {"name": name, "states": ["yes", "no"], "table": [[0.5, 0.5]], "position": [300 * place, 0]}
        for place, name in enumerate("ABC")
    ]
    file = {"format": "beliefboard", "version": 1, "nodes": nodes, "steps": [{"view": LEFT_TWO}, {}]}
    assert [step.shown for step in saved_file.read(json.dumps(file)).steps] == [("A", "B"), ()]


def test_a_step_that_loses_a_finding_is_marked_until_it_is_looked_at():
    outcome = apply(chain(RecordStep(), ToggleState("B", "no"), RecordStep(), Retract()), Delete(("B",)))
    assert "Step 2 no longer says anything about “B”." in outcome.told
    marked = saved_file.read(saved_file.write(outcome.document))
    assert [step.lost for step in marked.steps] == [(), ("B = no",)]
    assert apply(marked, DescribeStep(1, "A caption")).document.steps[1].lost == ("B = no",)
    for edit in (DescribeStep(1, accepts_losses=True), RecordStep(number=1)):
        assert apply(marked, edit).document.steps[1].lost == ()


def test_an_edit_says_once_which_steps_and_sets_it_makes_impossible_and_they_keep_their_findings():
    document = chain(RecordStep(), ToggleState("A", "yes"), RecordStep(), SaveScenario("Wet"), Retract())
    outcome = apply(document, SetCell("A", {}, "yes", "0"))
    assert "The findings of step 2 are now impossible." in outcome.told
    assert "The findings in the scenario “Wet” are now impossible." in outcome.told
    assert [is_possible(outcome.document, step) for step in outcome.document.steps] == [True, False]
    assert apply(outcome.document, SetCell("C", {"B": "no"}, "yes", "0.2")).losses == ()
    mended = apply(outcome.document, SetCell("A", {}, "yes", "0.1")).document
    assert mended.steps[1].findings == {"A": "yes"}
    assert is_possible(mended, mended.steps[1])


def test_a_finding_comes_back_when_its_node_is_no_longer_set():
    doing = chain(ToggleState("B", "no"), ToggleIntervention("B", "no"), ToggleIntervention("B", "yes"))
    assert (doing.findings, doing.interventions) == ({}, {"B": "yes"})
    doing = saved_file.read(saved_file.write(apply(doing, RenameState("B", "no", "never")).document))
    for stop in (ToggleIntervention("B", "yes"), ToggleState("B", "yes"), Retract(("B",))):
        outcome = apply(doing, stop)
        assert (outcome.document.findings, outcome.document.interventions) == ({"B": "never"}, {})
        assert outcome.told == "Your earlier finding is back: B = never."
    cleared = apply(doing, Retract()).document
    assert (cleared.findings, cleared.overridden) == ({}, {})


def test_a_finding_that_waits_is_named_if_its_state_goes():
    doing = chain(ToggleState("B", "no"), ToggleIntervention("B", "yes"))
    assert "Retracted B = no." in apply(apply(doing, AddState("B", "maybe")).document, RemoveState("B", "no")).told
