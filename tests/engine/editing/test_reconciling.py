"""A network reads each table as it read the last, and never gives up states that its user named."""

from random import Random

import pytest

import engine
from engine import ColumnChoice, Dataset, Document, Variable
from engine.data.seen_rows import overlap, source_of
from engine.editing.adoption import adopting_nodes
from engine.editing.column_edits import ChooseColumns
from engine.editing.edit import apply
from engine.editing.graph_edits import AddNodes, RenameNode
from engine.editing.reconciling import reconcile
from engine.editing.state_edits import RenameState
from engine.formats.native import saved_file


def drawn(**states):
    return apply(Document(), AddNodes(tuple(Variable(name, tuple(own)) for name, own in states.items()))).document


def counts(document, name, cells):
    read = reconcile(document, Dataset.from_cells(cells)).settled()
    states = read.document.network.states(name)
    return {state: read.seen.codes[name].tolist().count(place) for place, state in enumerate(states)}


@pytest.mark.parametrize(
    ("states", "cells", "expected"),
    [
        (["Low", "Medium", "High"], ["lo", "med", "hi", "hi"], [1, 1, 2]),
        (["under 70", "70 to 90", "over 90"], [*map(str, range(60, 100)), "-999", "<50"], [11, 21, 9]),
        (["Male", "Female"], ["M", "F", "f"], [1, 2]),
        (["present", "absent"], ["Y", "Yes", "N", "."], [2, 1]),
    ],
)
def test_values_are_mapped_to_the_states_that_were_drawn(states, cells, expected):
    assert counts(drawn(X=states), "X", {"x": cells}) == dict(zip(states, expected, strict=True))


def test_values_that_fit_no_named_state_are_asked_about_and_replace_nothing():
    read = reconcile(drawn(X=["Low", "High"]), Dataset.from_cells({"X": ["1", "2", "2"]}))
    assert read.edits == ()
    assert next(iter(read.doubts[0].answers)) == "1 is “Low” and 2 is “High”"


MARCH = {
    "Age": [*map(str, range(20, 60)), "-999"],
    "Member": ["Y", "Yes", "No"] * 13 + ["N", "N"],
    "Often": ["Never", "Often", "Always"] * 13 + ["Never"] * 2,
    "Pets": ["Dog;Cat", "Cat", "Dog"] * 13 + ["Cat;Dog", ""],
    "Region": ["North", "South", "Sark"] * 13 + ["North"] * 2,
    "Seen": [f"{13 + day % 15}/0{1 + day % 3}/2025" for day in range(41)],
}
APRIL = {
    "seen": ["2025-04-02", "2025-04-03"],
    "AGE": ["-999", "25"],
    "Member": ["y", "y"],
    "Often": ["Rarely", "Never"],
    "Pets": ["Dog", "Dog"],
    "Region": ["Sark", "north"],
    "Extra": ["a", "b"],
}


def from_march():
    data = Dataset.from_cells(MARCH)
    draft = apply(Document(), ChooseColumns({"Region": ColumnChoice(values={"Sark": "South"})})).document
    return engine.learn_parameters(apply(draft, adopting_nodes(reconcile(draft, data))).document, data).document


def test_aprils_export_needs_no_answers_after_marchs_even_with_new_names():
    document = from_march()
    for edit in RenameState("Member", "Yes", "joined"), RenameNode("Age", "Years"), RenameState("Region", "South", "S"):
        document = apply(document, edit).document
    document = saved_file.read(saved_file.write(document))
    assert reconcile(document, Dataset.from_cells(APRIL)).doubts == ()
    assert list(counts(document, "Years", APRIL).values()) == [1, 0, 0, 0]
    assert counts(document, "Member", APRIL) == {"joined": 2, "No": 0}
    assert list(counts(document, "Often", APRIL).items()) == [("Never", 1), ("Rarely", 1), ("Often", 0), ("Always", 0)]
    assert counts(document, "Pets: Cat", APRIL) == {"yes": 0, "no": 2}
    assert counts(document, "Region", APRIL) == {"North": 1, "S": 1}
    assert list(counts(document, "Seen", APRIL).items())[-2:] == [("March", 0), ("April", 2)]


def test_the_saved_file_names_the_table_and_holds_none_of_its_rows():
    names = [f"Person {letter}{other}" for letter in "ABCDEFG" for other in "uvwxyz"][:41]
    data = Dataset.from_cells({**MARCH, "Name": names})
    document = apply(Document(), adopting_nodes(reconcile(Document(), data))).document
    document = engine.learn_parameters(document, data).document
    assert [source.row_count for source in document.provenance.sources] == [41]
    assert b"Person" not in saved_file.write(document)
    assert b"/2025" not in saved_file.write(document)


@pytest.mark.parametrize("seed", range(5))
def test_the_same_rows_are_known_in_any_order_and_spelling_and_others_are_not(seed):
    source, order = source_of(Dataset.from_cells(MARCH)), Random(seed).sample(range(41), 41)
    again = {name.upper(): [cells[row].lower() for row in order] for name, cells in reversed(MARCH.items())}
    assert overlap(source, Dataset.from_cells(again)) == "same"
    assert overlap(source, Dataset.from_cells({name: [*cells, cells[0]] for name, cells in again.items()})) == "more"
    again["AGE"] = again["AGE"][::-1]
    assert overlap(source, Dataset.from_cells(again)) is None


def test_a_node_goes_when_the_box_that_it_was_made_from_is_left_out():
    document = apply(from_march(), ChooseColumns({"Pets: Cat": ColumnChoice("omit")})).document
    assert "Pets: Cat" not in engine.learn_parameters(document, Dataset.from_cells(MARCH)).document.nodes


def test_rows_are_found_in_the_middle_of_a_longer_table():
    longer = {name: [cells[3], *cells, cells[5]] for name, cells in MARCH.items()}
    assert overlap(source_of(Dataset.from_cells(MARCH)), Dataset.from_cells(longer)) == "more"


def test_a_unit_in_a_columns_name_does_not_hide_its_node_unless_the_node_has_another():
    document = drawn(**dict.fromkeys(["Age", "CRP", "Depth (cm)", "Class"], "ab"))
    data = Dataset.from_cells(dict.fromkeys(["age_yrs", "CRP_mgL", "Depth (m)", "Class size"], ("a",)))
    assert reconcile(document, data).columns == {"Age": "age_yrs", "CRP": "CRP_mgL", "Depth (cm)": None, "Class": None}


def test_a_limit_of_detection_that_spans_two_of_the_users_ranges_is_asked_about():
    document = apply(Document(), AddNodes((Variable("CRP", ("under 5", "5 to <50", "50 or more"), (5, 50)),))).document
    read = reconcile(document, Dataset.from_cells({"CRP": ["<5", "<10", ">200", *map(str, range(20, 60))]}))
    assert read.by_node["CRP"].unknown == ("<10",)


def test_cases_that_were_counted_between_other_cuts_are_not_kept_for_adding_to():
    outcome = apply(document := from_march(), RenameState("Age", document.network.states("Age")[0], "under 25"))
    assert not outcome.document.node("Age").annotations.has("cases")
    assert "lost the cases" in outcome.told
