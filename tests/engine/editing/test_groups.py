"""Making, changing, collapsing and opening groups."""

from random import Random

import pytest

import engine
from engine.core import limits
from engine.editing.graph_edits import AddNode, Delete, MoveNodes, RenameNode
from engine.editing.group_edits import ChangeGroup, CollapseGroups, JoinGroup, MakeGroup, Ungroup
from engine.model.collapsing import with_all_open, with_group_open
from engine.model.diagram_parts import Group, Note
from tests.engine.editing.drawings import covered, drawn, random_drawing
from tests.engine.editing.helpers import edited

ROW = drawn({name: (300 * place, 0) for place, name in enumerate("ABCD")}, notes=(Note("n", "Words", (300, 100)),))
NESTED = edited(ROW, MakeGroup("Outer", ("A", "B", "C"), ("n",)), MakeGroup("Inner", ("A", "B"), ("n",))).document
DRAWINGS = [drawing for seed in range(60) if (drawing := random_drawing(Random(seed))).diagram.groups]


def holders(document):
    diagram = document.diagram
    return diagram.nesting.group_of | {one.name: one.within for one in diagram.groups} | {"n": diagram.notes[0].within}


def test_a_new_group_lies_in_the_innermost_one_that_held_all_its_members():
    assert holders(NESTED) == {"A": "Inner", "B": "Inner", "n": "Inner", "C": "Outer", "Inner": "Outer", "Outer": None}
    assert holders(edited(NESTED, MakeGroup("New", ("A", "C"))).document)["New"] == "Outer"
    assert holders(edited(NESTED, MakeGroup("New", ("A", "D"))).document)["New"] is None
    assert len({group.colour for group in NESTED.diagram.groups}) == 2


def test_what_is_named_along_with_its_group_stays_in_it():
    outcome = edited(NESTED, MakeGroup("All", ("A", "B", "C", "D"), ("n",), ("Inner", "Outer")))
    assert holders(outcome.document) == holders(NESTED) | {"D": "All", "Outer": "All", "All": None}
    assert not outcome.losses


def test_things_join_and_leave_groups():
    moved = MoveNodes({"D": (0, 200)}, joining=JoinGroup("Inner", ("D",)))
    outcome = edited(NESTED, moved, JoinGroup(None, ("A",), ("n",)), AddNode("E", (0, 400), group="Outer"))
    assert outcome.document.diagram.nesting.group_of == {"B": "Inner", "D": "Inner", "C": "Outer", "E": "Outer"}
    assert holders(outcome.document)["n"] is None


@pytest.mark.parametrize("edit", [JoinGroup("Outer", ("A", "B"), ("n",)), Delete(("A", "B"), notes=("n",))])
def test_a_group_that_is_left_with_nothing_goes_and_is_named(edit):
    outcome = edited(NESTED, edit)
    assert list(outcome.document.diagram.nesting.groups) == ["Outer"]
    assert "The group “Inner” held nothing more, and is gone." in outcome.told


def test_members_follow_new_names():
    outcome = edited(NESTED, RenameNode("A", "Z"), ChangeGroup("Inner", "Site"), ChangeGroup("Outer", " Region "))
    assert holders(outcome.document) == dict.fromkeys("ZBn", "Site") | {"C": "Region", "Site": "Region", "Region": None}
    assert not outcome.losses


def test_only_what_is_given_changes():
    changes = ChangeGroup("Inner", description="Measured"), ChangeGroup("Inner", " ", colour="")
    assert edited(NESTED, *changes).document.diagram.groups[0] == Group("Inner", ("A", "B"), "Outer", "", "Measured")


def test_ungrouping_hands_everything_to_the_group_outside_and_undoes_grouping():
    assert holders(edited(NESTED, Ungroup(("Inner",))).document) == dict.fromkeys("ABCn", "Outer") | {"Outer": None}
    assert edited(NESTED, CollapseGroups(("Outer", "Inner")), Ungroup(("Outer", "Inner"))).document == ROW


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (MakeGroup("Inner", ("D",)), "already a group called “Inner”"),
        (MakeGroup(" ", ("D",)), "needs a name"),
        (MakeGroup("New"), "something to hold"),
        (ChangeGroup("Inner", "Outer"), "already a group called “Outer”"),
        (JoinGroup("Inner", groups=("Outer",)), "cannot lie within itself"),
        (JoinGroup("Gone", ("D",)), "no group called “Gone”"),
        (JoinGroup("Inner", groups=("Gone",)), "no group called “Gone”"),
        (CollapseGroups(("Inner", "Gone")), "no group called “Gone”"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(edit, words):
    with pytest.raises(engine.UserError, match=words):
        edited(NESTED, edit)


def test_groups_lie_only_so_deep():
    deepest = edited(ROW, *(MakeGroup(f"G{depth}", ("A",)) for depth in range(limits.GROUP_DEPTH))).document
    with pytest.raises(engine.UserError, match=f"at most {limits.GROUP_DEPTH} deep"):
        edited(deepest, MakeGroup("Deeper", ("A",)))


def test_collapsing_takes_the_room_back_and_opening_says_that_it_moved_things():
    collapsed = edited(NESTED, CollapseGroups(("Outer",))).document
    frame, card = 600 + 216 + 14 * 3, 250
    assert collapsed.diagram.positions == NESTED.diagram.positions | {"D": (900 - (frame - card) / 2, 0)}
    opened = edited(collapsed, CollapseGroups(("Outer",), False))
    assert (opened.document, opened.told) == (NESTED, "Opened “Outer”, and moved the rest aside.")


def test_a_group_whose_nodes_have_no_places_yet_still_collapses():
    unplaced = engine.Document(ROW.network)
    outcome = edited(unplaced, MakeGroup("G", ("A",)), CollapseGroups(("G",)))
    assert (outcome.document.diagram.groups[0].is_collapsed, outcome.document.diagram.positions) == (True, {})


@pytest.mark.parametrize("document", DRAWINGS)
def test_opening_and_collapsing_undo_each_other_and_cover_nothing(document):
    random = Random(len(document.nodes))
    for _ in range(12):
        group = random.choice(document.diagram.groups)
        turned = with_group_open(document, group.name, group.is_collapsed)
        assert covered(turned) == []
        assert with_group_open(turned, group.name, not group.is_collapsed) == document
        document = turned
    assert covered(with_all_open(document)) == []


@pytest.mark.parametrize("document", DRAWINGS[:20])
def test_collapsing_all_and_opening_all_gives_the_drawing_back(document):
    names = tuple(document.diagram.nesting.groups)
    collapsed = edited(document, CollapseGroups(names[::-1])).document
    assert covered(collapsed) == []
    assert edited(collapsed, CollapseGroups(names, False)).document == with_all_open(collapsed) == document
