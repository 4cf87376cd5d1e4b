import numpy as np
import pytest
from hypothesis import given

import engine
from engine.editing.finding_edits import ToggleState
from engine.editing.graph_edits import AddArc, AddNode, Delete, PasteNodes, RenameNode, ReverseArc
from engine.model.scenarios import Step
from tests.engine.editing.helpers import edited, first_column
from tests.oracles import binary_network, collider, confounded, dense_network, joint, marginal, random_network, seeds


@given(seeds)
def test_adding_and_reversing_arcs_keep_the_joint_distribution(seed):
    network = random_network(seed, most_nodes=5, zeros=0.3)
    order, expected = network.topological_order, joint(network)
    for edit in [*(ReverseArc(*arc) for arc in network.arcs), *(AddArc(name, order[-1]) for name in order[:-1])]:
        try:
            changed = edited(network, edit).document.network
        except engine.UserError as error:
            assert isinstance(edit, ReverseArc)
            assert "cycle" in str(error)  # noqa: PT017
            continue
        assert joint(changed) == pytest.approx(expected, abs=1e-12)
        assert (
            (edit.child, edit.parent) if isinstance(edit, ReverseArc) else (edit.parent, edit.child)
        ) in changed.arcs


@given(seeds)
def test_removing_an_arc_conditions_on_the_other_parents(seed):
    network = random_network(seed, most_nodes=5)
    table = joint(network)
    for parent, child in network.arcs:
        family = marginal(network, table, *(p for p in network.parents(child) if p != parent), child)
        changed = edited(network, Delete(arcs=((parent, child),))).document.network
        assert changed.table(child) == pytest.approx(family / family.sum(axis=-1, keepdims=True))


def test_removing_a_parent_averages_and_ignores_findings():
    outcome = edited(collider(), ToggleState("A", "yes"), Delete(nodes=("A",)))
    assert engine.JunctionTree(outcome.document.network).query()["C"][0] == pytest.approx(0.354)
    assert "averaged over “A”" in outcome.message
    assert first_column(edited(confounded(), Delete(arcs=(("X", "Y"),))), "Y") == pytest.approx([0.86, 0.34])


def test_rows_that_cannot_happen_still_get_an_average():
    network = binary_network(A=([], 0.25), B=([], 1), C=(["A", "B"], 0.9, 0.8, 0.1, 0.4))
    assert first_column(edited(network, Delete(arcs=(("A", "C"),))), "C") == pytest.approx([0.3, 0.5])


def test_a_cycle_is_refused_and_named():
    with pytest.raises(engine.UserError, match="cycle: Y → Z → Y"):
        edited(confounded(), AddArc("Y", "Z"))
    with pytest.raises(engine.UserError, match="cycle: Z → X → Y → Z"):
        edited(confounded(), ReverseArc("Z", "Y"))


def test_reversing_adds_only_the_arcs_that_it_must():
    assert "also needed B → A" in edited(collider(), ReverseArc("A", "C")).message
    idle = binary_network(A=([], 0.2), B=([], 0.7), C=(["A", "B"], 0.9, 0.9, 0.3, 0.3))
    assert edited(idle, ReverseArc("A", "C")).document.network.parents("A") == ("C",)


def test_an_unfilled_table_stays_uniform_and_marked():
    document = edited(collider(), AddNode("D"), AddArc("C", "D"), AddArc("A", "D"), Delete(nodes=("C",))).document
    assert document.node("D").annotations.never_filled
    assert np.all(document.network.table("D") == 0.5)


def test_a_name_can_be_any_text_but_not_anothers():
    name = '<b>$x$ "=1" 🙂 שלום'
    document = edited(collider(), ToggleState("A", "no"), RenameNode("A", name)).document
    assert (document.network.parents("C"), dict(document.findings)) == ((name, "B"), {name: "no"})
    for edit in (RenameNode("A", "B"), AddNode("B")):
        with pytest.raises(engine.UserError, match="already a node called “B”"):
            edited(collider(), edit)


def test_a_copy_keeps_its_numbers_and_the_parents_that_are_there():
    source = engine.Document(collider())
    pasted = edited(source, PasteNodes(source, ("A", "C")))
    assert pasted.select == ("A 2", "C 2")
    assert pasted.document.network.parents("C 2") == ("A 2", "B")
    assert first_column(pasted, "C 2") == [0.9, 0.6, 0.3, 0.1]
    assert first_column(edited(engine.Network(), PasteNodes(source, ("C",))), "C") == pytest.approx([0.354])


def test_the_copy_of_a_numbered_node_does_not_run_two_numbers_together():
    source = engine.Document(binary_network(**{"Week 1": ([], 0.5)}))
    assert edited(source, *[PasteNodes(source, ("Week 1",))] * 2).document.network.names[1:] == (
        "Week 1 (2)",
        "Week 1 (3)",
    )


def test_reversing_an_arc_does_not_promise_the_same_beliefs_under_an_intervention():
    reverse, promise = ReverseArc("A", "C"), "so no belief changed"
    assert promise in edited(engine.Document(collider(), interventions={"B": "yes"}), reverse).message
    done = edited(engine.Document(collider(), interventions={"A": "yes"}), reverse).message
    assert promise not in done
    assert "setting “A” from outside now has other effects" in done
    stored = engine.Document(collider(), steps=[Step(interventions={"C": "yes"})])
    assert "setting “C” from outside" in edited(stored, reverse).message


def test_too_many_parents_are_refused():
    names = [f"p{n}" for n in range(40)]
    with pytest.raises(engine.TooLarge, match="With 21 parents"):
        edited(engine.Network(), *map(AddNode, ["child", *names]), *(AddArc(name, "child") for name in names))


def test_a_network_too_dense_for_beliefs_stays_editable():
    network = dense_network()
    outcome = edited(network, ToggleState("r0", "yes"), Delete(arcs=(("r0", "r0r1"),)))
    assert first_column(outcome, "r0r1") == pytest.approx([0.42, 0.2])
