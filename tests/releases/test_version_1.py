"""What users stored with version 1 opens whole, and the programs in its docs still run."""

import re
import shutil

import numpy as np
import pytest

import engine
from engine.formats.native import links, saved_file
from tests.pages.driver import open_page
from tests.releases.released import LESSON_LINKS, NETWORK_LINK, VERSION_1, assert_whole, recorded

BELIEFS = recorded("lambs.beliefs.json")
EXPORTS = [f"exports/lambs.{suffix}" for suffix in ("dne", "xdsl", "net", "bif", "xml")]


def opened(source):
    if source == "link":
        return links.unpack(NETWORK_LINK.partition("#")[2])
    return engine.read_network(VERSION_1 / source)


def assert_beliefs(document, expected, **evidence):
    beliefs = engine.ask(document, **evidence)
    assert document.network.names == tuple(expected["beliefs"])
    assert beliefs.log_evidence == pytest.approx(expected["log_evidence"], abs=1e-12)
    for name, values in expected["beliefs"].items():
        assert beliefs[name] == pytest.approx(values, abs=1e-12), name


@pytest.mark.parametrize(
    ("source", "fields"),
    [
        ("lambs.beliefboard.json", "lambs.beliefboard.json"),
        ("link", "lambs.beliefboard.json"),
        *((export, f"{export}.reopened.json") for export in EXPORTS),
    ],
)
def test_every_field_opens_and_outlasts_saving_again(source, fields):
    document = opened(source)
    assert document.notes == ()
    assert_whole(document, fields)
    assert_whole(saved_file.read(saved_file.write(document).decode()), fields)


@pytest.mark.parametrize("source", ["lambs.beliefboard.json", "link"])
def test_the_file_and_the_link_give_the_same_beliefs_as_they_did(source):
    document = opened(source)
    assert_beliefs(document, BELIEFS["prior"], findings={}, do={})
    assert_beliefs(document, BELIEFS["saved"])
    scenarios = [*document.scenarios.values(), *document.steps]
    for scenario, expected in zip(scenarios, [*BELIEFS["scenarios"].values(), *BELIEFS["steps"]], strict=True):
        assert_beliefs(document, expected, findings=scenario.findings, do=scenario.interventions)


@pytest.mark.parametrize("source", EXPORTS)
def test_an_export_gives_the_same_beliefs_as_it_did(source):
    document = opened(source)
    interventions = recorded("lambs.beliefboard.json")["interventions"]  # version 1 exported none
    assert_beliefs(document, BELIEFS["prior"], findings={}, do={})
    assert_beliefs(document, BELIEFS["saved"], do=interventions)


@pytest.mark.parametrize("path", LESSON_LINKS)
def test_a_lessons_link_shows_the_same_result_as_it_did(path):
    settings = links.unpack(LESSON_LINKS[path]["link"].partition("#")[2])
    page = open_page(path.replace("-", "_"), **settings)
    assert not page.exception
    sentences = [re.sub(r"[*\\\u2060]", "", element.value).split() for element in page.markdown]
    assert LESSON_LINKS[path]["result"].split() in sentences
    # A setting that a page no longer accepts is replaced by its default.
    assert settings.items() <= page.session_state["workspace"].settings.values.items()


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a program beside its input files, and gives its variables."""
    shutil.copytree(VERSION_1 / "programs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run_program(name, **variables):
        program = (tmp_path / f"{name}.txt").read_text(encoding="utf-8")
        # The one upgrade step, which the changelog gives.
        exec(program.replace("from engine.learning.categories import", "from engine import"), variables)
        return variables

    return run_program


def test_the_program_on_the_engine_passes_its_own_assertions(run):
    assert run("engine")["found"].names == ("Rain", "Wet")


def test_the_program_on_network_files_converts_one(run):
    document = run("network-files", engine=engine)["document"]
    assert (len(document.network.names), document.notes) == (8, ())
    assert engine.read_network("clinic.xdsl").network == document.network


def test_the_program_on_structure_finds_the_same_arcs(run):
    variables = run("structure")
    for name, arcs in recorded("programs/results.json")["structure"].items():
        assert set(variables[name].arcs) == set(map(tuple, arcs))


def test_the_program_on_tables_gives_the_same_results(run):
    variables = run("tables", network=run("engine")["network"])
    data, table, expected = variables["data"], variables["table"], recorded("programs/results.json")["tables"]
    assert (list(data.names), data.case_count) == (expected["names"], expected["case_count"])
    assert variables["fit"].network.table("Wet") == pytest.approx(np.array(expected["Wet"]))
    assert {variable.name: list(variable.states) for variable in table.variables} == expected["states"]
    assert {name: "".join(map(str, codes)) for name, codes in table.codes.items()} == expected["codes"]
    assert table.left_out == expected["left_out"]
