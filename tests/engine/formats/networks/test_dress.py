"""Colours, groups, notes, bends and targets, to and from Netica's and GeNIe's own terms."""

import re
from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pyagrum
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs
from pgmpy.readwrite import XDSLReader

import engine
from engine.core import limits
from engine.formats.networks.dress.colours import colour_name
from engine.formats.networks.dress.spreading import pushed_apart
from engine.formats.networks.files import EXPORTS, dump_network
from engine.model.collapsing import with_all_open
from engine.model.diagram_parts import ColourSet, Group, Note
from engine.model.footprints import Footprints, Thing
from engine.model.losses import Lost
from tests.engine.formats.networks import pond
from tests.engine.formats.networks.dressed import opened, random_dress, reopened, with_dress, without_extras

every_export = pytest.mark.parametrize("suffix", EXPORTS)
seeds = st.integers(0, 2**32)
NOTE = "Start here\nand <b>work</b> down"


def colours(document):
    return {name: one.colour for name, one in document.diagram.colour_of.items()}


def centres(document):
    """Of everything, measured from the first node."""
    boxes = Footprints(document).boxes
    origin = boxes[Thing("node", min(document.nodes))].mean(axis=0)
    texts = {note.key: note.text for note in document.diagram.notes}
    keyed = {(kind, texts[name] if kind == "note" else name): box for (kind, name), box in boxes.items()}
    return {(*key, axis): (box.mean(axis=0) - origin)[axis] for key, box in keyed.items() for axis in (0, 1)}


def test_netica_node_sets_keep_their_colours_and_priority():
    document = opened(".dne")
    assert document.diagram.colours == (
        ColourSet("Asked", "", ("Crop", "Frost")),
        ColourSet("Hard to see", "#ff80ff", ("Rain",)),
        ColourSet("Weather", "#6ab0e3", ("Frost", "Rain")),
    )
    assert (colours(document), document.notes) == ({"Frost": "#6ab0e3", "Rain": "#ff80ff"}, ())


def test_netica_notes_label_boxes_and_state_comments_are_read():
    document = opened(".dne")
    [note] = document.diagram.notes
    assert (note.text, document.description, document.diagram.names_only) == (NOTE, "From the 2019 survey", ("Rain",))
    assert note.position[1] < document.diagram.positions["Frost"][1]
    assert document.node("Frost").domain.descriptions == ("Below zero", "Mild")
    assert pond.overlaps(document) == 0
    assert opened(".dne", ("BELIEFBARS", "LABELBOX")).diagram.names_only == ()


def test_a_square_turn_in_a_link_stays_square():
    diagram = opened(".dne").diagram
    [bend], start, end = diagram.bends, diagram.positions["Frost"], diagram.positions["Crop"]
    assert (bend.parent, bend.child) == ("Frost", "Crop")
    assert bend.points(start, end) == [pytest.approx((start[0], end[1]), abs=12)]


def test_genie_colours_submodels_text_boxes_and_targets_are_read():
    document = opened(".xdsl")
    diagram = document.diagram
    assert diagram.colours == (ColourSet("Blue", "#0000ff", ("Rain", "Wind")), ColourSet("Red", "#ff0000", ("Crop",)))
    assert diagram.groups == (
        Group("Storms", ("Rain", "Wind"), "Weather", is_collapsed=True),
        Group("Weather", ("Frost",), None, "#ffff99", "Spring\nonly", is_collapsed=True),
    )
    assert [(note.text, note.within) for note in diagram.notes] == [(NOTE, None), ("Daily", "Storms")]
    assert (document.targets, document.description, document.notes) == (("Wind", "Crop"), "", ())


def test_a_card_stands_where_the_submodel_was_and_opens_onto_free_room():
    document = opened(".xdsl")
    places = centres(document)
    assert places["group", "Weather", 0] == pytest.approx(0, abs=15)
    assert places["group", "Weather", 1] < 0
    assert places["group", "Storms", 1] == pytest.approx(places["node", "Frost", 1], abs=1)
    assert pond.overlaps(document) == pond.overlaps(with_all_open(document)) == 0


@pytest.mark.parametrize(
    ("colour", "name"),
    [("#00ffff", "Cyan"), ("#eaea00", "Yellow"), ("#ff0010", "Red"), ("#ffcc99", "Pale orange"), ("#808080", "Grey")],
)
def test_colours_are_named(colour, name):
    assert (colour_name(colour, ()), colour_name(colour, [name])) == (name, f"{name} 2")


@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [
        (".dne", "0x006AB0E3", "blue"),
        (".dne", r"link 1", "link 7"),
        (".dne", r"\(100, 200\)", "(1e8, x)"),
        (".dne", r"\(100, 200\)", "(9e8, 0)"),
        (".dne", r"\(180, 60\)", "(-9e8, 9e8)"),
        (".dne", r"\(260, 100\)", "(9e8, 9e8)"),
        (".dne", r"\(Rain\);", "(Rain, Gone, );"),
        (".xdsl", "ff0000", 'red" onload="x'),
        (".xdsl", "<position>40 40 120 80</position>", ""),
        (".xdsl", "140 140 340 180", "0 0 1e8 5"),
        (".xdsl", "Storms", "Weather"),
        (".xdsl", "<name>Storms</name>", ""),
    ],
)
def test_odd_dress_opens_and_can_be_saved(suffix, old, new):
    document = opened(suffix, (old, new))
    assert (len(document.diagram.positions), pond.overlaps(document)) == (len(document.nodes), 0)
    assert reopened(document, ".beliefboard.json") == reopened(document, suffix) == document


def test_text_without_a_place_joins_the_description():
    assert opened(".xdsl", ("140 140 340 180", "")).description == NOTE


def test_dress_past_the_limits_is_named_and_the_network_opens():
    deep = "<submodel>" * limits.GROUP_DEPTH
    boxes = "<textbox><caption>x</caption><position>0 0 9 9</position></textbox>" * limits.DRAWN_PARTS
    document = opened(
        ".xdsl",
        ('<node id="Crop">.*?</node>', rf"{deep}<submodel>\g<0></submodel>{deep.replace('<', '</')}"),
        ("</genie>", f'<submodel id="Spare"/>{boxes}</genie>'),
    )
    assert [loss.kind for loss in document.losses] == [Lost.UNDRAWN] * 3
    assert re.search("past the limit.*“Spare”.*2 notes", " ".join(document.notes))
    assert len(document.diagram.positions) == 4


@settings(max_examples=40)
@given(seeds)
def test_boxes_are_parted_and_none_passes_its_neighbour(seed):
    random = np.random.default_rng(seed)
    before, halves = random.integers(0, 600, (25, 2)).astype(float), random.uniform(20, 150, (25, 2))
    after = pushed_apart(before, halves)
    for a, b in combinations(range(25), 2):
        reach = halves[a] + halves[b]
        assert (np.abs(after[a] - after[b]) >= reach).any()
        if before[a, 1] == before[b, 1] and before[a, 0] < before[b, 0]:
            assert after[a, 0] < after[b, 0]
        if abs(after[a, 0] - after[b, 0]) < reach[0] and before[a, 1] < before[b, 1]:
            assert after[a, 1] < after[b, 1]


@every_export
@settings(max_examples=25)
@given(seed=seeds)
def test_any_dress_comes_back_whole(suffix, seed):
    document = random_dress(Random(seed))
    again = reopened(document, suffix)
    assert (again, again.notes) == (document, ())


@settings(max_examples=40)
@given(seeds)
def test_netica_is_shown_any_dress(seed):
    document = with_all_open(random_dress(Random(seed)))
    ours, theirs = document.diagram, without_extras(document, ".dne").diagram
    assert [(one.colour, one.nodes) for one in theirs.colours] == [(one.colour, one.nodes) for one in ours.colours]
    assert [note.text.split() for note in theirs.notes] == [note.text.split() for note in ours.notes]
    assert theirs.names_only == ours.names_only
    for one, other in zip(theirs.bends, ours.bends, strict=True):
        assert np.ravel(one.turns) == pytest.approx(np.ravel(other.turns), abs=0.01)


@settings(max_examples=40)
@given(seeds)
def test_genie_is_shown_any_dress(seed):
    def nesting(diagram):
        return {name: len(diagram.nesting.chain(group)) for name, group in diagram.nesting.group_of.items()}

    def words(diagram):
        return sorted(note.text.replace("\\", "/").split() for note in diagram.notes)

    document = random_dress(Random(seed))
    shown = without_extras(document, ".xdsl")
    ours, theirs = document.diagram, shown.diagram
    assert colours(shown) == {name: colour.replace("e5f6f7", "e5f6f8") for name, colour in colours(document).items()}
    assert sorted(group.nodes for group in theirs.groups) == sorted(group.nodes for group in ours.groups)
    assert (nesting(theirs), words(theirs), shown.targets) == (nesting(ours), words(ours), document.targets)
    assert pond.overlaps(shown) == 0


@every_export
@settings(max_examples=15)
@given(seed=seeds)
def test_moving_a_node_elsewhere_loses_no_dress(suffix, seed):
    def kept(diagram):
        groups = sorted((group.nodes, group.is_collapsed) for group in diagram.groups)
        bent = [(bend.parent, bend.child) for bend in diagram.bends]
        return diagram.colours, groups, len(diagram.notes), bent, diagram.names_only

    document = random_dress(Random(seed))
    last = max(document.nodes)  # never alone in its submodel, where it would be centred again
    nudge = rf'(center = \(|position = \(|<node id="{last}">.*?<position>)(\d+)'
    moved = reopened(document, suffix, (nudge, lambda found: f"{found[1]}{int(found[2]) + 8}"))
    assert moved.diagram.positions != document.diagram.positions
    assert (kept(moved.diagram), moved.targets, moved.notes) == (kept(document.diagram), document.targets, ())


@pytest.mark.parametrize("suffix", [".net", ".bif", ".xml", ".dne"])
def test_formats_without_groups_get_them_opened(suffix):
    document = opened(".xdsl")
    flat, places = without_extras(document, suffix), centres(with_all_open(document))
    assert {key: at for key, at in centres(flat).items() if key[0] == "node"} == pytest.approx(
        {key: at for key, at in places.items() if key[0] == "node"}, abs=1
    )


def test_a_colour_changed_in_genie_wins_and_the_sets_keep_their_names():
    sets = ColourSet("Asked", "", ("Crop",)), ColourSet("Sky", "#0000ff", ("Rain", "Wind"))
    document = with_dress(opened(".xdsl"), colours=sets)
    again = reopened(
        document, ".xdsl", ('(<name>Crop<.*?")e5f6f7', r"\g<1>0000ff"), ("(Wind<.*?)0000ff", r"\g<1>00ff00")
    )
    assert again == with_dress(
        document,
        colours=(sets[0], ColourSet("Sky", "#0000ff", ("Crop", "Rain")), ColourSet("Green", "#00ff00", ("Wind",))),
    )


def test_sets_bends_and_forms_changed_in_netica_win():
    sets = (ColourSet("Größe > 5", "#0000ff", ("Rain",)),)
    document = with_dress(opened(".dne"), colours=sets)
    again = reopened(
        document, ".dne", ("0x000000FF", "0x00FF0000"), (r"link 1 \{.*?\};", ""), ("\tdispform = LABELBOX;", "")
    )
    assert again == with_dress(
        document, colours=(ColourSet("Größe > 5", "#ff0000", ("Rain",)),), bends=(), names_only=()
    )


def test_a_note_edited_in_netica_stays_in_its_group():
    document = opened(".xdsl")
    diagram = reopened(document, ".dne", ("Daily", "Hourly")).diagram
    assert [(note.text, note.within) for note in diagram.notes] == [(NOTE, None), ("Hourly", "Storms")]
    assert diagram.groups == document.diagram.groups


def test_submodels_notes_and_targets_changed_in_genie_win():
    document = with_all_open(opened(".xdsl"))
    again = reopened(document, ".xdsl", (">Storms<", ">Gales<"), ("<textbox>.*?</textbox>", ""), (' target="true"', ""))
    assert [(group.name, group.is_collapsed) for group in again.diagram.groups] == [("Gales", True), ("Weather", False)]
    assert ([note.text for note in again.diagram.notes], again.targets) == ([NOTE], ("Crop",))


def test_a_node_deleted_elsewhere_leaves_the_dress_of_the_others():
    again = reopened(opened(".xdsl"), ".dne", (r"node Wind \{.*?\n\t\};", ""))
    assert ([group.nodes for group in again.diagram.groups], again.targets) == ([("Rain",), ("Frost",)], ("Crop",))


def test_netica_gets_long_notes_broken_into_lines():
    document = with_dress(opened(".dne"), notes=(Note("a", "many words " * 20, (0, -300)),))
    assert max(map(len, without_extras(document, ".dne").diagram.notes[0].text.split("\n"))) <= 26


@pytest.mark.parametrize(
    ("suffix", "unseen"),
    [
        (".dne", ["the groups", "which nodes are targets"]),
        (".xdsl", ["the names of the colour sets", "the bends in arcs"]),
        (
            ".net",
            [
                "the colour sets",
                "the groups",
                "the notes on the canvas",
                "the bends in arcs",
                "which nodes are targets",
            ],
        ),
    ],
)
def test_an_export_names_the_dress_that_it_cannot_show(suffix, unseen):
    document = with_dress(opened(".dne"), groups=(Group("Sky", ("Rain",)),))
    assert [loss.detail for loss in dump_network(replace(document, targets=["Crop"]), f"n{suffix}").losses] == unseen


def test_other_readers_accept_a_dressed_export(tmp_path):
    document = opened(".xdsl")
    for suffix in (".xdsl", ".net", ".bif"):
        engine.write_network(document, path := str(tmp_path / f"n{suffix}"))
        assert pyagrum.getPosterior(pyagrum.loadBN(path), target="Crop").tolist() == pytest.approx([0.58, 0.42])
    assert set(XDSLReader(str(tmp_path / "n.xdsl")).get_model()) == set(document.nodes)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("xdsl/hepar2_genie20.xdsl", (3, 0, 2, 0, 9)),
        ("xdsl/andes_submodels.xdsl", (0, 3, 0, 0, 0)),
        ("dne/grassland_netica504.dne", (11, 0, 11, 10, 0)),
    ],
)
def test_real_files_go_round_with_their_dress(corpus, name, counts):
    document = engine.read_network(path := corpus / "networks" / name)
    ours = document.diagram
    assert tuple(map(len, (ours.colours, ours.groups, ours.notes, ours.bends, document.targets))) == counts
    assert pond.overlaps(with_all_open(document)) == 0
    assert all(reopened(document, suffix) == document for suffix in EXPORTS)
    assert Lost.DRESS not in {loss.kind for loss in dump_network(document, path.name).losses}

    shown = without_extras(document, path.suffix)
    theirs = shown.diagram
    assert (theirs.colours, theirs.groups, shown.targets) == (ours.colours, ours.groups, document.targets)
    assert centres(shown) == pytest.approx(centres(document), abs=1)
    for one, other in zip(theirs.bends, ours.bends, strict=True):
        assert structs.replace(one, turns=other.turns) == other
        assert np.ravel(one.turns) == pytest.approx(np.ravel(other.turns), abs=0.01)
