"""The colours, groups, notes and bends that travel with copied and cut nodes."""

from random import Random

import pytest

import engine
from engine.editing.diagram_edits import ColourNodes
from engine.editing.graph_edits import Cut
from engine.editing.group_edits import CollapseGroups
from engine.formats.native import clipboard
from engine.model.diagram_parts import Bend, ColourSet, Group, Note
from tests.engine.editing.drawings import covered, drawn, random_drawing
from tests.engine.editing.helpers import edited
from tests.engine.formats.full_documents import full_document

START = drawn(
    {"A": (0, 0), "B": (300, 0), "C": (700, 0)},
    [("A", "B"), ("B", "C")],
    colours=(ColourSet("Measured", "#102030", ("A", "C")),),
    groups=(Group("Site", ("A", "B"), "All", "#405060", "Here"), Group("All", ("C",)), Group("Remarks", (), "Site")),
    notes=(Note("n", "Words", (0, 120), within="Site"), Note("r", "More", (300, 140), within="Remarks")),
    bends=(Bend("A", "B", ((0.5, 0.25),)), Bend("B", "C", ((0.5, -0.25),))),
    names_only=("B",),
)


def copied(names, start=START, into=None):
    pasting = clipboard.pasting(clipboard.copy(start, names, "here"), "here" if into is None else "there")
    return edited(start if into is None else into, pasting).document


def cut_and_pasted(start, names, *meanwhile):
    remains = edited(start, Cut(names)).document
    return edited(remains, *meanwhile, clipboard.pasting(clipboard.copy(start, names, "", remains))).document


def test_a_copy_of_a_whole_group_is_a_group_with_its_notes():
    diagram = copied(("A", "B")).diagram
    assert diagram.nesting.groups["Site 2"] == Group("Site 2", ("A 2", "B 2"), None, "#405060", "Here")
    assert diagram.nesting.groups["Remarks 2"].within == "Site 2"
    (x, y), notes = diagram.positions["A 2"], [(note.text, note.position, note.within) for note in diagram.notes[2:]]
    assert notes == [("Words", (x, y + 120), "Site 2"), ("More", (x + 300, y + 140), "Remarks 2")]
    assert (diagram.colours[0].nodes, diagram.names_only) == (("A", "A 2", "C"), ("B", "B 2"))
    assert set(diagram.bends) - set(START.diagram.bends) == {Bend("A 2", "B 2", ((0.5, 0.25),))}


def test_a_copy_of_part_of_a_group_is_in_none():
    diagram = copied(("A",)).diagram
    assert (diagram.groups, diagram.notes) == (START.diagram.groups, START.diagram.notes)
    assert diagram.colour_of["A 2"].name == "Measured"


def test_everything_arrives_in_an_empty_network():
    assert copied(("A", "B", "C"), into=engine.Document()).diagram == START.diagram


def test_a_set_that_the_other_network_has_keeps_its_colour():
    other = edited(drawn({"Z": (0, 900)}), ColourNodes(("Z",), "Measured")).document
    [own] = other.diagram.colours
    assert copied(("A",), into=other).diagram.colours == (ColourSet("Measured", own.colour, ("A", "Z")),)


@pytest.mark.parametrize("seed", range(25))
def test_a_copied_group_covers_nothing(seed):
    random = Random(seed)
    start = random_drawing(random)
    for group in start.diagram.groups[:3]:
        start = edited(start, CollapseGroups((group.name,), random.random() < 0.3)).document
        if names := start.diagram.nesting.nodes_in(group.name):
            assert covered(copied(names, start)) == []


@pytest.mark.parametrize("names", [("A",), ("B",), ("A", "B"), ("A", "B", "C")])
def test_what_was_cut_comes_back_as_it_was(names):
    assert cut_and_pasted(START, names).diagram == START.diagram


@pytest.mark.parametrize("seed", range(15))
def test_any_drawing_survives_a_cut_and_a_paste(seed):
    random = Random(seed)
    for start in (full_document(random), random_drawing(random)):
        names = tuple(random.sample(start.network.names, random.randint(1, len(start.nodes))))
        back = cut_and_pasted(start, names)
        assert (back.diagram, set(back.targets)) == (start.diagram, set(start.targets))
