"""Colours, notes, bends, how nodes are shown, targets and source notes."""

from random import Random

import numpy as np
import pytest

import engine
from engine.editing.diagram_edits import (
    AddNote,
    BendArc,
    ChangeColourSet,
    ChangeNote,
    ColourNodes,
    DeleteColourSet,
    ShowNodes,
    ShowStrength,
)
from engine.editing.graph_edits import AddArc, Delete, MoveNodes, NoteSource, RenameNode, ReverseArc, SetTargets
from engine.model.diagram_parts import PALETTE, Bend, ColourSet, unused_colour
from engine.model.footprints import Footprints, Thing
from tests.engine.editing.drawings import covered, drawn, random_drawing
from tests.engine.editing.helpers import edited

PLACES = {"A": (0, 0), "B": (400, 0), "C": (400, 300)}
START = drawn(PLACES, [("A", "B"), ("B", "C")])
GREEN, AMBER, *_ = PALETTE
BEND = BendArc("A", "B", ((0.25, 0.5),))


def diagram(*edits, start=START):
    return edited(start, *edits).document.diagram


def places(document):
    return np.array(list(document.diagram.positions.values()))


def test_a_node_has_one_colour_and_a_new_set_takes_an_unused_one():
    coloured = diagram(ColourNodes(("A", "B"), "Measured"), ColourNodes(("B", "C"), " Modelled"), ColourNodes(("C",)))
    assert coloured.colours == (ColourSet("Measured", GREEN, ("A",)), ColourSet("Modelled", AMBER, ("B",)))


def test_a_set_without_a_colour_keeps_its_nodes():
    start = drawn(PLACES, colours=(ColourSet("Inputs", "", ("A",)),))
    coloured = diagram(ColourNodes(("A",), "Measured"), start=start)
    assert (coloured.colours[0], coloured.colour_of["A"].name) == (start.diagram.colours[0], "Measured")


def test_a_set_is_renamed_recoloured_and_deleted():
    start = edited(START, ColourNodes(("A",), "One"), RenameNode("A", "Z")).document
    changed = diagram(ChangeColourSet("One", "Two"), ChangeColourSet("Two", colour="#102030"), start=start)
    assert changed.colours == (ColourSet("Two", "#102030", ("Z",)),)
    assert diagram(DeleteColourSet("One"), start=start).colours == ()


def test_a_note_keeps_its_left_edge_as_it_widens():
    added = edited(START, AddNote("n", (0, 300)), ChangeNote("n", "Words")).document
    wider = edited(added, ChangeNote("n", width=320)).document
    lefts = [Footprints(document).boxes[Thing("note", "n")][0, 0] for document in (added, wider)]
    assert (lefts, wider.diagram.notes[0].text) == ([-100, -100], "Words")
    assert edited(wider, Delete(notes=("n",))).document == START


def test_a_bend_keeps_its_shape_when_the_arc_is_reversed_or_its_nodes_move():
    [bend], [turned] = diagram(BEND).bends, diagram(BEND, ReverseArc("A", "B")).bends
    assert bend.points(PLACES["A"], PLACES["B"]) == turned.points(PLACES["B"], PLACES["A"]) == [(100, 200)]
    assert Bend.through("A", "B", [PLACES["A"], (100, 200), PLACES["B"]]) == bend
    assert diagram(BEND, MoveNodes({"A": (0, 300)}), RenameNode("B", "Z")).bends == (Bend("A", "Z", bend.turns),)


@pytest.mark.parametrize(
    "edits",
    [
        (BendArc("A", "B"),),
        (Delete(arcs=(("A", "B"),)), AddArc("A", "B")),
        (MoveNodes({"A": (0, 0)}, straightens=True),),
    ],
)
def test_a_bend_goes_with_its_arc_or_when_it_is_straightened(edits):
    assert diagram(BEND, *edits) == START.diagram


def test_a_node_that_gets_its_bars_back_makes_room_for_them():
    start = drawn({"A": (0, 0), "B": (0, 60), "C": (500, 0)}, names_only=("A", "B"))
    outcome = edited(start, ShowNodes(("A",), False))
    assert (covered(outcome.document), outcome.told) == ([], "Moved “A” to make room.")


@pytest.mark.parametrize("seed", range(30))
def test_showing_all_nodes_as_names_covers_nothing(seed):
    start = random_drawing(Random(seed), has_names_only=False)
    names = edited(start, ShowNodes(start.network.names, True)).document
    assert covered(names) == []
    bars = edited(names, ShowNodes(start.network.names, False)).document
    assert covered(bars) == []
    again = edited(bars, ShowNodes(start.network.names, True)).document
    assert places(again) == pytest.approx(places(names), abs=0.01)


def test_the_drawing_shrinks_with_its_nodes_and_grows_back():
    names = edited(START, ShowNodes(("A", "B", "C"), True)).document
    assert np.ptp(places(names), axis=0) == pytest.approx((288, 180))
    assert places(edited(names, ShowNodes(("A", "B", "C"), False)).document) == pytest.approx(places(START), abs=0.01)


def test_targets_follow_their_nodes():
    document = edited(START, SetTargets(("C", "A")), SetTargets(("B", "C")), RenameNode("A", "Z")).document
    assert document.targets == ("Z", "B", "C")
    assert edited(document, Delete(("B",)), SetTargets(("C",), False)).document.targets == ("Z",)


def test_none_of_it_touches_the_network():
    edits = ColourNodes(("A",), "One"), AddNote("n", (0, 300)), BEND, ShowStrength(True), NoteSource("A", "A survey")
    document = edited(START, *edits).document
    assert (document.network, document.node("A").source_note) == (START.network, "A survey")
    assert document.diagram.shows_strength


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (ChangeColourSet("One", "Two"), "already a colour set called “Two”"),
        (DeleteColourSet("Gone"), "no colour set called “Gone”"),
        (ChangeNote("gone", "Words"), "has been deleted"),
        (AddNote("n", (0, 0), "Gone"), "no group called “Gone”"),
        (BendArc("A", "C", BEND.turns), "no arc from “A” to “C”"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(edit, words):
    with pytest.raises(engine.UserError, match=words):
        edited(START, ColourNodes(("A",), "One"), ColourNodes(("B",), "Two"), edit)


def test_a_new_colour_stands_apart_from_those_of_another_program():
    pale_green, pale_yellow = "#c8f0d8", "#ffe9a8"
    assert PALETTE[unused_colour([pale_green, pale_yellow, ""])] == "Violet"
    assert unused_colour(list(PALETTE)[:-1]) == list(PALETTE)[-1]
