"""What an author put in a Netica or GeNIe file comes back in the export, or is named on opening."""

import re
from dataclasses import replace

import pytest

import engine
from engine.formats.networks.files import dump_network
from engine.formats.networks.syntax import dne
from engine.model.definitions.table_annotations import Annotations
from engine.model.losses import Loss, Lost, worded
from tests.engine.formats.networks import pond
from tests.engine.formats.networks.dressed import without_extras

PUMP_STATES = "states = (on, off);"
PUMP_VISUAL = "visual V1 {center = (200, 40);};"
OUTCOMES = "thick thin thin thin thick thin"


def exported(document, suffix):
    return dump_network(document, f"n{suffix}").content.decode()


@pytest.mark.parametrize(
    ("old", "more", "setting"),
    [
        ('<cpt id="Pump"', ' diagtype="observation"', "which nodes are observations"),
        ('<cpt id="Pump"', ' diagtype="target" ranked="true"', "which nodes are ranked"),
        ('<cpt id="Pump"', ' mandatory="true"', "which nodes are mandatory"),
        ('<state id="off"', ' fault="true"', "which states are faults"),
        ('<state id="off"', ' default="true"', "which states are defaults"),
    ],
)
def test_diagnosis_settings_are_named(old, more, setting):
    assert pond.opened(".xdsl", (old, old + more)).notes == (f"GeNIe’s diagnosis settings were left out: {setting}.",)


@pytest.mark.parametrize(
    ("suffix", "old", "more"),
    [
        (".xdsl", '<cpt id="Pump"', ' diagtype="auxiliary" ranked="false" mandatory="false"'),
        (".xdsl", '<state id="on"', ' label="F12" fault="false"'),
        (".xdsl", '<state id="on"', ' label="State0"'),
        (".xdsl", '<state id="on"', ' label="on"'),
        (".xdsl", "</nodes>", "<cases></cases>"),
        (".dne", PUMP_STATES, 'whenchanged = 1; author = ""; belief = (0.75, 0.25);'),
        (".dne", "parents = (Season, Pump);", "inputs = (, Pump);"),
    ],
)
def test_defaults_are_neither_kept_nor_named(suffix, old, more):
    document = pond.opened(suffix, (old, old + more))
    assert (document, document.notes) == (pond.opened(suffix), ())


def test_labels_of_states_join_their_descriptions():
    document = pond.opened(
        ".xdsl",
        ('<state id="on"', '<state id="on" label="Running"'),
        ('<state id="off"', '<state id="off" label="Stopped"'),
        ("<name>Pump</name>", '<name>Pump</name><state id="off" faultname="Seized"><comment>Oil it</comment></state>'),
    )
    domain = without_extras(document, ".xdsl").node("Pump").domain
    assert (domain.names, domain.descriptions) == (("on", "off"), ("Running", "Stopped\nSeized\nOil it"))
    assert document.notes == ()


@pytest.mark.parametrize(
    ("suffix", "old", "more", "subject"),
    [
        (".dne", PUMP_STATES, 'author = "PR";', "The entries under “author” of “Pump”"),
        (".dne", PUMP_STATES, 'user U1 {Maker = "Acme";};', "The user fields of “Pump”"),
        (".dne", "(Season, Pump);", "inputs = (, Flow);", "The names of the incoming arcs of “Algae growth”"),
        (".dne", "bnet Pond {", 'user U1 {Site = "North";};', "The network’s user fields"),
        (".xdsl", '<cpt id="Pump">', '<property id="Maker">Acme</property>', "The user properties of “Pump”"),
        (
            ".xdsl",
            "</nodes>",
            '<properties><property id="a">b</property></properties>',
            "The network’s user properties",
        ),
        (".xdsl", 'name="Pond">', '<link title="Plan" path="plan.pdf"/>', "The network’s links to documents"),
    ],
)
def test_other_work_with_no_place_here_is_named(suffix, old, more, subject):
    assert pond.opened(suffix, (old, old + more)).notes == (f"{subject} could not be kept, and were left out.",)


def test_cases_without_a_table_are_named():
    document = pond.opened(".dne", ("probs = (0.75, 0.25);", "numcases = 12;"))
    assert [loss.kind for loss in document.losses] == [Lost.NO_TABLE, Lost.UNFIT_CASES]


def test_fonts_are_named_only_where_the_author_varied_them():
    def with_sizes(*sizes):
        names = "<name>Season</name>", "<name>Pump</name>"
        return pond.opened(".xdsl", *((a, f'{a}<font size="{b}"/>') for a, b in zip(names, sizes, strict=True))).notes

    netica = pond.opened(".dne", ("(200, 40);", '(200, 40); font {shape = "Arial"; size = 16;};'))
    assert with_sizes(8, 16) == netica.notes == ("The drawing is without its author’s fonts.",)
    assert with_sizes(8, 8) == ()


@pytest.mark.parametrize("suffix", [".dne", ".xdsl", ".net"])
@pytest.mark.parametrize("title", ["Algae growth", "Season"])
def test_a_shared_title_is_given_back(suffix, title):
    document = pond.opened(".dne", (PUMP_STATES, f'{PUMP_STATES} title = "{title}";'))
    text = exported(document, suffix)
    assert f"{title} (Pump)" in document.nodes
    assert len(re.findall(f'(?:title = "|label = "|<name>){title}["<]', text)) == 2
    assert list(without_extras(document, suffix).nodes) == list(document.nodes)
    assert (pond.load(text, suffix), dump_network(document, f"n{suffix}").losses) == (document, ())


def test_a_title_that_only_looks_told_apart_stays_whole():
    document = pond.opened(".dne", (PUMP_STATES, f'{PUMP_STATES} title = "Motor (Pump)";'))
    assert "Motor (Pump)" in without_extras(document, ".dne").nodes


def deterministic():
    text = pond.text(".xdsl", ('<cpt id="Algae">', '<deterministic id="Algae">'))
    ending = f"<resultingstates>{OUTCOMES}</resultingstates></deterministic>"
    return pond.load(re.sub(r"<probabilities>0.2 0.8.*\s*</cpt>", ending, text), ".xdsl")


def test_a_table_of_zeros_and_ones_is_deterministic_for_netica_and_stays_readable_for_pgmpy():
    genie, netica = (exported(deterministic(), suffix) for suffix in (".xdsl", ".dne"))
    assert re.findall(r"<(cpt|deterministic) ", genie) == ["cpt"] * 3
    assert re.findall(r"chance = (\w+)", netica) == ["CHANCE", "CHANCE", "DETERMIN"]
    assert "functable=((thick,thin),(thin,thin),(thick,thin));" in "".join(netica.split())


def test_a_deterministic_node_keeps_its_lock_until_another_program_changes_an_outcome():
    document = deterministic().with_changed(replace(deterministic().node("Algae growth"), is_locked=True))
    text = exported(document, ".dne")
    same, changed = pond.load(text, ".dne"), pond.load(text.replace("((thick", "((thin"), ".dne")
    assert (same, same.notes) == (document, ())
    assert changed.network.factor("Algae growth").rows[0].tolist() == [0, 1]
    assert changed.losses == (Loss(Lost.TABLE_CHANGED, "Algae growth"),)


def test_netica_keeps_probabilities_where_there_are_cases_or_intervals():
    learnt = deterministic().node("Algae growth").with_annotations(Annotations.blank((3, 2, 2), cases=4))
    ranged = pond.load("bnet n { node A { discrete = FALSE; levels = (0, 1, 2); probs = (1, 0); }; };", ".dne")
    for document in (deterministic().with_changed(learnt), ranged):
        assert "functable" not in exported(document, ".dne")


def test_what_an_export_tucks_away_is_listed_by_kind():
    losses = [
        *(Loss(Lost.SOURCE_NOTE, name) for name in "ABCDE"),
        *(Loss(Lost.SCENARIO, detail=f"“{title}”") for title in ("Wet", "Dry")),
        Loss(Lost.LOCK, "A"),
    ]
    [message] = worded(replace(loss, is_tucked_away=True) for loss in losses)
    assert message.splitlines() == [
        "Other programs will not see the following. It all comes back if you open the file in Beliefboard.",
        "• the source notes of “A”, “B” and 3 more nodes",
        "• the scenarios “Wet” and “Dry”",
        "• the lock on “A”",
    ]


@pytest.mark.parametrize("stray", ["oops", "check this\n", '"why?",'])
def test_stray_words_do_not_hide_a_position(stray):
    document = pond.opened(".dne", (PUMP_VISUAL, f"{stray} {PUMP_VISUAL}"))
    assert document == pond.opened(".dne")
    [note] = document.notes
    assert re.fullmatch(
        r"The stray text “(oops|check this|why\?,)” before “visual V1” at line 2[34] was ignored.", note
    )


def test_stray_words_hide_no_other_block():
    document = engine.read_network(pond.FOLDER.parents[4] / "samples/networks/owl-habitat.beliefboard.json")
    text, count = re.subn(r"\b(visual V1|user U1) {", r"oops \g<0>", exported(document, ".dne"))
    reopened = pond.load(text, ".dne")
    assert reopened == document
    assert [loss.kind for loss in reopened.losses] == [Lost.STRAY_WORDS] * count


def test_a_node_may_be_called_like_a_block():
    document = pond.load("bnet visual { node user { states = (a, b); probs = (0.5, 0.5); }; };", ".dne")
    assert (list(document.nodes), document.notes) == (["user"], ())


@pytest.mark.parametrize(
    ("visual", "told"),
    [
        ("visaul V1 {center = (200, 40);};", "“visaul” (perhaps meant as “visual”)"),
        ("visual V1 {centre = (200, 40);};", "“centre” (perhaps meant as “center”)"),
        ("visual V1 {center = (200, 4o);};", "position for “Pump” is not a pair of numbers"),
    ],
)
def test_a_position_that_cannot_be_read_is_named(visual, told):
    [note] = pond.opened(".dne", (PUMP_VISUAL, visual)).notes
    assert told in note


def test_a_real_netica_file_gets_back_its_titles_and_deterministic_nodes(corpus):
    def stated(text):
        return {node.identifier: (node.title.split(), node.outcomes) for node in dne.parse(text).nodes}

    path = corpus / "networks/dne/grassland_netica504.dne"
    assert stated(exported(engine.read_network(path), path.suffix)) == stated(path.read_text(encoding="latin-1"))


def test_a_real_diagnostic_network_keeps_its_targets_and_names_the_rest(corpus):
    document = engine.read_network(corpus / "networks/xdsl/hepar2_genie20.xdsl")
    assert len(without_extras(document, ".xdsl").targets) == 9
    assert [loss.kind for loss in document.losses] == [Lost.DIAGNOSIS]
