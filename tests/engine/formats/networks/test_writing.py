import re
from dataclasses import replace

import numpy as np
import pyagrum
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pgmpy.readwrite import BIFReader, NETReader, XDSLReader, XMLBIFReader

import engine
from engine import Document, Factor, Network, UserError, Variable
from engine.formats.networks.files import EXPORTS, dump_network, load_network
from engine.formats.networks.identifiers import identifiers_for
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.opinions import Opinion
from engine.model.definitions.table_annotations import Marks
from engine.model.document import Node
from tests.engine.formats.networks import pond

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
    return load_network(dump_network(document, f"n{suffix}"), f"n{suffix}")


def unplaced(document):
    nodes = [replace(node, position=None) for node in document.nodes.values()]
    return nodes, dict(document.findings), document.title, document.description, document.notes


@every_export
def test_everything_survives_a_round_trip(suffix):
    document = awkward()
    fish, water, size = document.nodes.values()
    noisy = NoisyMax.to_start_from(size.table.parents, SIZE, absent=1)
    document = document.with_changed(
        replace(fish, marks=Marks.blank((4, 3, 2), cases=2.5, prior_cases=1.0), description="Ünï\r\n\tcode"),
        replace(Node.unfilled((WATER,)), marks=Marks.blank((3,), unfilled=True, drafts=np.array([0.9, np.nan, 0.4]))),
        Node.of(size.table.with_values(noisy.table()), noisy=noisy),
    )
    assert water.name in document.findings
    assert unplaced(round_trip(document, suffix)) == unplaced(document)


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
    document = Document.of([Node.of(table, description=text) for table in tables], title=text, description=text)
    assert unplaced(round_trip(document, suffix)) == unplaced(document)


@every_export
def test_a_drawing_keeps_its_distances(suffix):
    document = pond.opened(".dne")
    before, after = (np.array([n.position for n in d.nodes.values()]) for d in (document, round_trip(document, suffix)))
    assert (after - after[0]).tolist() == (before - before[0]).tolist()


@every_export
def test_the_files_own_identifiers_are_written_back(suffix):
    assert re.search(r"\bAlgae\b(?! growth)", dump_network(pond.opened(".dne"), f"n{suffix}").decode())


def test_changes_made_in_another_program_win():
    text = dump_network(awkward(), "n.xdsl").decode()
    text = text.replace("<name>Water temp<", "<name>Heat<").replace('"klein"', '"winzig"')
    network = pond.load(text, ".xdsl").network
    assert network.states("Heat") == WATER.states
    assert network.states("Größe") == ("gross", "winzig", "s0", "table_")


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
    fish = replace(document.node(FISH.name), marks=Marks.blank((4, 3, 2), cases=2.5), description="50%; {a}\nb")
    engine.write_network(document.with_changed(fish), tmp_path / f"n{suffix}")
    inference = pyagrum.LazyPropagation(pyagrum.loadBN(str(tmp_path / f"n{suffix}")))
    inference.setEvidence({"node_": 1})
    ours = engine.JunctionTree(document.network).query({FISH.name: "Aa"})
    np.testing.assert_allclose(inference.posterior("Water_temp").toarray(), ours["Water temp"], atol=1e-6)


def test_netica_gets_its_own_terms():
    text = re.sub(r"user U1 .*", "", dump_network(awkward(), "n.dne").decode())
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


@pytest.mark.parametrize("suffix", EXPORTS)
def test_locks_and_opinions_come_back(suffix):
    document = engine.Document(engine.Network.from_tables({"A": (["a", "b"], [], [0.5, 0.5])}))
    opinions = (Opinion("Vet", np.array([3.0, 1.0])),)
    document = document.with_changed(replace(document.node("A"), is_locked=True, opinions=opinions))
    node = load_network(dump_network(document, f"a{suffix}"), f"a{suffix}").node("A")
    assert (node.is_locked, node.opinions) == (True, opinions)
