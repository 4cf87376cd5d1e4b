"""Any edit that the editor can send, sensible or not."""

from engine.editing import finding_edits as findings
from engine.editing import graph_edits as graph
from engine.editing import knowledge_edits as knowledge
from engine.editing import noisy_edits as noisy
from engine.editing import scenario_edits as scenarios
from engine.editing import state_edits as states
from engine.editing import step_edits as steps
from engine.editing import table_edits as tables

NAMES = ["A", "B", "C", "D", "E", "yes", "no", "<5", 'a "b"', "Größe", "__proto__", "0"]
NUMBERS = ["0", "1", "0.25", "1/3", "90%", "0,5", "2", "x"]


def random_edit(document, random):
    """`random` is a `random.Random`."""
    pick, network = random.choice, document.network
    if len(network) < 3:
        return graph.AddNode(pick(NAMES), (0, 0), avoid_others=True)
    node, other = pick(network.names), pick(network.names)
    state, arc = pick(network.states(node)), pick(network.arcs or [(node, other)])
    given = {parent: pick(network.states(parent)) for parent in network.parents(node)}
    return pick(
        [
            graph.AddNode(pick(NAMES), (random.random(), 5)),
            graph.RenameNode(node, pick(NAMES)),
            graph.MoveNodes({node: (random.randrange(500), 0)}),
            graph.DescribeNode(node, pick(NAMES)),
            graph.DescribeNetwork(pick(NAMES), pick(NAMES)),
            *[graph.AddArc(other, node)] * 4,
            graph.ReverseArc(*arc),
            graph.Delete(nodes=(node,)),
            graph.Delete(arcs=(arc,)),
            graph.PasteNodes(document, (node,)) if len(network) < 6 else graph.Delete(nodes=(node, other)),
            states.AddState(node, pick(NAMES)),
            states.RenameState(node, state, pick(NAMES)),
            states.MoveState(node, state, pick([-1, 1])),
            states.RemoveState(node, state),
            *[tables.SetCell(node, given, state, pick(NUMBERS))] * 3,
            tables.PasteBlock(node, given, state, f"{pick(NUMBERS)}\t{pick(NUMBERS)}\n{pick(NUMBERS + NAMES)}"),
            tables.SettleDrafts(node, pick(["normalise", "complement", "discard"])),
            tables.ChooseState(node, state, given),
            tables.QuickFill(node, pick(["uniform", "and", "or"])),
            noisy.MakeNoisy(node, pick([None, state])),
            noisy.SetNoisyCell(node, pick([None, *given.items()]), state, pick(NUMBERS)),
            tables.MakePlain(node),
            knowledge.LockTables((node,), pick([True, False])),
            *[knowledge.SetOpinion(node, given, pick(NAMES[-3:]), {state: pick([0, 2])}, pick([0, 2, 7.5]))] * 2,
            knowledge.AddHiddenNode((node, other), pick([0, 1, 3]), replaces_arcs=pick([True, False]))
            if len(network) < 6
            else knowledge.ResizeHiddenNode(node, pick([0, 1, 3])),
            *[findings.ToggleState(node, state)] * 2,
            findings.ToggleRuledOut(node, state),
            findings.SetLikelihood(node, {state: pick(NUMBERS) for state in network.states(node)}),
            findings.Retract((node,)),
            scenarios.ToggleIntervention(node, state),
            steps.RecordStep(node, pick([None, (0, 0, 90, 90)]), pick([None, 0])),
            steps.DescribeStep(0, pick(NAMES), pick([True, False])),
            pick([steps.MoveStep(1, pick([0, None])), steps.GoToStep(0)]),
            scenarios.SaveScenario(pick(NAMES[:2])),
            scenarios.LoadScenario(pick(NAMES[:2])),
        ]
    )
