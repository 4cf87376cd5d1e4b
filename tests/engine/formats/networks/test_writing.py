import re
from dataclasses import replace
from random import Random

import numpy as np
import pyagrum
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs
from pgmpy.readwrite import BIFReader, NETReader, XDSLReader, XMLBIFReader

import engine
from engine import Document, Factor, Network, UserError, Variable
from engine.editing.finding_edits import Retract
from engine.editing.noisy_edits import MakeNoisy
from engine.editing.scenario_edits import LoadScenario, SaveScenario, ToggleIntervention
from engine.editing.step_edits import RecordStep
from engine.formats.networks.files import EXPORTS, dump_network, load_network
from engine.formats.networks.identifiers import identifiers_for
from engine.model.definitions.table_annotations import Annotations
from engine.model.diagram import Diagram
from engine.model.losses import Lost, worded
from engine.model.node import Node
from tests.engine.editing.helpers import edited
from tests.engine.formats.full_documents import full_document
from tests.engine.formats.networks import pond
from tests.engine.formats.networks.dressed import without_extras

every_export = pytest.mark.parametrize("suffix", EXPORTS)

WATER = Variable("Water temp", ("<5", "5, 10", "≥10%"), cuts=(5, 10))
SIZE = Variable("Größe", ("groß", "klein", "0", "table"))
FISH = Variable('The "fish"; 100% {safe}', ("AA", "Aa"), identifier="node", state_identifiers=("x", ""))


def random_table(*variables, seed=0):
    shape = [variable.size for variable in variables]
    return Factor(variables, np.random.default_rng(seed).dirichlet(np.full(shape[-1], 0.3), shape[:-1]))


def awkward():
    """Its first node is a child, which GeNIe and Netica do not allow."""
    network = Network((random_table(SIZE, WATER, FISH), random_table(WATER), random_table(WATER, SIZE)))
    findings = {"Größe": "groß", "Water temp": (1, 0.25, 0)}
    return Document(network, findings=findings, title="A probability net", description='variable "x" }\n// \\n %')


def round_trip(document, suffix):
    return load_network(dump_network(document, f"n{suffix}").content, f"n{suffix}")


names = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from('"\\ ;,%/<&{}\n'), max_size=6).filter(
    str.strip
)


@every_export
@settings(max_examples=30)
@given(
    nodes=st.dictionaries(names, st.lists(names, min_size=1, max_size=3, unique=True), min_size=1, max_size=3),
    text=names,
)
def test_any_names_survive(suffix, nodes, text):
    variables = [Variable(name, states) for name, states in nodes.items()]
    tables = [random_table(*variables[: place + 1], seed=place) for place in range(len(variables))]
    document = Document([replace(Node.of(table), description=text) for table in tables], title=text, description=text)
    reopened = round_trip(document, suffix)
    assert (reopened, reopened.notes) == (document, ())


@every_export
def test_other_programs_get_a_drawing_with_the_same_distances(suffix):
    document = pond.opened(".dne")
    before, after = (np.array([*d.diagram.positions.values()]) for d in (document, without_extras(document, suffix)))
    assert (after - after[0]).tolist() == (before - before[0]).tolist()


def test_netica_gets_back_its_outer_edges_and_state_numbers():
    text = """// ~->[DNET-1]->~
    bnet n {
    node Depth { kind = NATURE; discrete = FALSE; levels = (0, 10, 20); parents = (); probs = (0.5, 0.5); };
    node Hooks { kind = NATURE; discrete = TRUE; states = (few, many); levels = (1, 20); probs = (0.5, 0.5); };
    };"""
    depth, hooks = without_extras(pond.load(text, ".dne"), ".dne").nodes.values()
    assert (depth.domain.edges, hooks.domain.numbers) == ((0, 10, 20), (1, 20))


@every_export
def test_an_export_names_what_other_programs_will_not_see(suffix, tmp_path):
    document = full_document(Random(1))
    losses = engine.write_network(document, tmp_path / f"n{suffix}")
    everywhere = {"PARAMETERS", "OPINIONS", "DRAFTS", "UNFILLED", "LOCK", "FINDING", "SCENARIO", "STEPS"}
    everywhere |= {"SOURCE_NOTE", "DRESS"}
    more = {".dne": set(), ".net": {"MEANING", "TEXT"}, ".xdsl": {"MEANING", "CASES", "TEXT"}}
    without_titles = {"MEANING", "CASES", "DESCRIPTION", "TEXT", "NETWORK_TEXT"}
    assert {loss.kind.name for loss in losses if loss.is_tucked_away} == everywhere | more.get(suffix, without_titles)
    assert worded(losses)[-1].startswith("Other programs will not see ")
    assert engine.write_network(pond.opened(".bif", ("Algae growth", "Algae")), tmp_path / f"n{suffix}") == ()


@every_export
def test_interventions_sets_of_findings_and_steps_come_back(suffix):
    edits = ToggleIntervention("Pump", "off"), SaveScenario("Broken"), RecordStep()
    document = edited(pond.opened(".dne"), *edits).document
    reopened = round_trip(document, suffix)
    assert (reopened.interventions, list(reopened.scenarios), len(reopened.steps)) == ({"Pump": "off"}, ["Broken"], 1)
    assert reopened == document
    [sentence] = worded(dump_network(document, f"n{suffix}").losses)
    assert re.search("Pump = off.*“Broken”.*1 step", sentence, re.DOTALL)


@every_export
def test_nodes_that_overlap_come_back_where_they_were(suffix):
    document = pond.opened(".dne")
    drawing = Diagram({"Season": (100, 100), "Pump": (130.5, 110), "Algae growth": (400, 300)})
    assert round_trip(replace(document, diagram=drawing), suffix).diagram == drawing


def described():
    text = """bnet n { title = "Ward 7"; comment = "Not for patients";
        node N1 { title = "Depth"; discrete = FALSE; states = (a, b); levels = (0, 10, 20); units = "m";
            statecomments = (, "Too deep; 50% {dark}"); probs = (0.5, 0.5); evidence = b; }; };"""
    return pond.load(text, ".dne")


@pytest.mark.parametrize("suffix", [".dne", ".net", ".xdsl"])
def test_other_programs_get_the_descriptions_of_states_and_may_change_them(suffix):
    domain = without_extras(described(), suffix).node("Depth").domain
    assert domain.descriptions == ("", "Too deep; 50% {dark}")
    assert suffix != ".dne" or domain.unit == "m"
    changed = pond.load(dump_network(described(), f"n{suffix}").content.decode().replace("Too deep", "Cold"), suffix)
    assert changed.node("Depth").domain == structs.replace(
        described().node("Depth").domain, descriptions=("", "Cold; 50% {dark}")
    )
    assert (changed.findings, changed.notes) == ({"Depth": "b"}, ())


@pytest.mark.parametrize("suffix", [".bif", ".xml"])
def test_no_words_travel_hidden_unannounced(suffix):
    [sentence] = worded(dump_network(replace(described(), title="Отделение 7"), f"n{suffix}").losses)
    for words in ("network's full title", "network's description", "full name of “Depth”", "state descriptions of"):
        assert words in sentence


@every_export
def test_the_files_own_identifiers_are_written_back(suffix):
    assert re.search(r"\bAlgae\b(?! growth)", dump_network(pond.opened(".dne"), f"n{suffix}").content.decode())


def test_changes_made_in_another_program_win():
    text = dump_network(awkward(), "n.xdsl").content.decode()
    text = text.replace("<name>Water temp<", "<name>Heat<").replace('"gross"', '"riesig"')
    document = pond.load(text, ".xdsl")
    network = document.network
    assert network.states("Heat") == WATER.states
    assert network.states("Größe") == ("riesig", "klein", "s0", "table_")
    assert document.findings == {"Heat": (1, 0.25, 0)}
    assert [(loss.kind, loss.node) for loss in document.losses] == [
        (Lost.STATES_CHANGED, "Größe"),
        (Lost.STALE_FINDING, "Größe"),
    ]


def test_each_set_and_step_that_another_programs_change_spoils_is_named():
    start = edited(
        awkward(), SaveScenario("Both"), Retract(), RecordStep(), LoadScenario("Both"), RecordStep()
    ).document
    text = dump_network(start, "n.xdsl").content.decode()
    assert pond.load(text.replace('"gross"', '"riesig"'), ".xdsl").notes[2:] == (
        "The scenario “Both” no longer says anything about “Größe”.",
        "Step 2 no longer says anything about “Größe”.",
    )


def test_a_table_or_drawing_changed_in_another_program_wins():
    start = edited(pond.opened(".dne"), MakeNoisy("Algae growth"), ToggleIntervention("Pump", "off")).document
    text = dump_network(start, "n.xdsl").content.decode()
    text = re.sub(r"(<parents>.*?<probabilities>)\S+ \S+", r"\g<1>0.125 0.875", text, flags=re.DOTALL)
    document = pond.load(re.sub(r"<position>.*?<", "<position>900 900 1000 960<", text, count=1), ".xdsl")
    assert document.network.factor("Algae growth").rows[0].tolist() == [0.125, 0.875]
    assert [(loss.kind, loss.node) for loss in document.losses] == [(Lost.TABLE_CHANGED, "Algae growth")]
    assert document.diagram.positions["Season"][1] > document.diagram.positions["Algae growth"][1]
    assert document.interventions == {"Pump": "off"}


@pytest.mark.parametrize(
    ("suffix", "reader"), [(".xdsl", XDSLReader), (".net", NETReader), (".bif", BIFReader), (".xml", XMLBIFReader)]
)
def test_pgmpy_reads_the_same_tables(tmp_path, suffix, reader):
    engine.write_network(awkward(), tmp_path / f"n{suffix}")
    model = reader(str(tmp_path / f"n{suffix}")).get_model()
    for name, factor in zip(("node_", "Water_temp", "Grosse"), awkward().network.factors, strict=True):
        assert np.moveaxis(model.get_cpds(name).values, 0, -1).tolist() == factor.values.tolist()


@pytest.mark.parametrize("suffix", [".net", ".bif", ".bifxml"])  # its XDSL has the parents in the wrong order
def test_pyagrum_gives_the_same_beliefs(tmp_path, suffix):
    document = awkward()
    fish = document.node(FISH.name).with_annotations(Annotations.blank((4, 3, 2), cases=2.5))
    fish = replace(fish, description="50%; {a}\nb")
    engine.write_network(document.with_changed(fish), tmp_path / f"n{suffix}")
    inference = pyagrum.LazyPropagation(pyagrum.loadBN(str(tmp_path / f"n{suffix}")))
    inference.setEvidence({"node_": 1})
    ours = engine.JunctionTree(document.network).query({FISH.name: "Aa"})
    np.testing.assert_allclose(inference.posterior("Water_temp").toarray(), ours["Water temp"], atol=1e-6)


def test_netica_gets_its_own_terms():
    text = re.sub(r"user U1 .*", "", dump_network(awkward(), "n.dne").content.decode())
    document = pond.load(text, ".dne")
    assert text.isascii()
    assert document.network.names == ("Water temp", "Größe", FISH.name)
    assert document.network.variable("Water temp").cuts == (5, 10)
    assert document.network.states("Water temp") == WATER.states
    assert document.findings == awkward().findings


@given(st.lists(st.text(max_size=40) | st.sampled_from(["a", "A", "a_2", "x" * 31, "x" * 32, "node"]), max_size=8))
def test_identifiers_are_legal_and_differ(wanted):
    identifiers = identifiers_for(wanted, "N", 30, str.lower)
    assert all(re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,29}", name) and name != "node" for name in identifiers)
    assert len({name.lower() for name in identifiers}) == len(wanted)


@pytest.mark.parametrize(
    ("document", "name", "cause"), [(awkward(), "n.dsc", "End the name"), (Document(), "n.bif", "no nodes")]
)
def test_what_cannot_be_written(document, name, cause):
    with pytest.raises(UserError, match=cause):
        dump_network(document, name)
