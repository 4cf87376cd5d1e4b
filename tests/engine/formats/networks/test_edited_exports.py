"""What becomes of findings when an export is changed elsewhere, and opened again."""

from dataclasses import replace
from pathlib import Path

import pytest

from engine.formats.networks.files import EXPORTS, dump_network
from engine.model.losses import Lost
from engine.model.scenarios import Scenario, Step
from tests.engine.formats.networks import pond
from tests.releases import released

every_export = pytest.mark.parametrize("suffix", EXPORTS)
PUMP = """bnet P { node Temp { title = "Temperature"; discrete = FALSE; states = (Cool, Warm, Hot);
    statetitles = (, , "Too hot"); levels = (-10, 40, 70.5, INFINITY); probs = (.5, .3, .2); }; };"""
SETS = {"Hot": "Too hot", "Cool": "Cool", "Vague": (1, 0.5, 0.25), "Not warm": (1, 0, 1)}


def reopened(suffix, *changes, **evidence):
    start = replace(
        pond.load(PUMP, ".dne"),
        scenarios={title: Scenario({"Temperature": finding}) for title, finding in SETS.items()},
        steps=[Step(interventions={"Temperature": "Too hot"}, node="Temperature")],
        **(evidence or {"findings": {"Temperature": "Too hot"}}),
    )
    text = dump_network(start, f"n{suffix}").content.decode()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return pond.load(text, suffix)


def sets_of(document):
    return {title: found for title, one in document.scenarios.items() for found in one.findings.values()}


def kinds(document):
    return {loss.kind for loss in document.losses} - {Lost.STATES_CHANGED}


def test_a_moved_level_keeps_every_finding():
    document = reopened(".dne", ("70.5", "75"))
    assert document.network.variable("Temperature").cuts == (40, 75)
    assert (document.findings, sets_of(document), kinds(document)) == ({"Temperature": "Too hot"}, SETS, set())
    assert document.steps == reopened(".dne").steps


@every_export
def test_only_findings_that_name_a_renamed_state_go(suffix):
    document = reopened(suffix, ("Cool", "Cold"))
    hot = document.network.states("Temperature")[2]
    assert sets_of(document) == {"Hot": hot, "Not warm": (1, 0, 1)}
    assert document.findings == document.steps[0].interventions == {"Temperature": hot}
    assert [loss.detail for loss in document.losses if loss.kind != Lost.STATES_CHANGED] == ["“Cool”", "“Vague”"]


@every_export
def test_findings_follow_states_that_change_places(suffix):
    document = reopened(suffix, ("Cool", "@@"), ("Warm", "Cool"), ("@@", "Warm"))
    assert (sets_of(document)["Vague"], sets_of(document)["Cool"], kinds(document)) == ((0.5, 1, 0.25), "Cool", set())


def test_a_finding_that_the_file_still_states_is_not_called_left_out():
    document = reopened(".dne", ("Cool", "Cold"), findings={"Temperature": "Cool"})
    assert (document.findings, kinds(document)) == ({"Temperature": "Cold"}, {Lost.SCENARIO_FINDING})


def test_a_finding_that_was_deleted_from_the_file_is_not_blamed_on_the_states():
    document = reopened(".dne", ("70.5", "75"), ("evidence = Hot;", ""))
    assert (document.findings, kinds(document)) == ({}, set())


def test_a_finding_on_a_state_that_is_gone_is_named():
    document = reopened(".xdsl", ("Cool", "Cold"), findings={"Temperature": "Cool"})
    assert (document.findings, kinds(document)) == ({}, {Lost.STALE_FINDING, Lost.SCENARIO_FINDING})


def test_a_finding_comes_back_when_the_intervention_over_it_goes():
    evidence = {"findings": {"Temperature": "Warm"}, "interventions": {"Temperature": "Cool"}}
    document = reopened(".net", ("Cool", "Cold"), **evidence)
    assert (document.findings, document.interventions) == ({"Temperature": "Warm"}, {})
    assert kinds(document) == {Lost.STALE_INTERVENTION, Lost.SCENARIO_FINDING}


def test_findings_follow_a_node_that_keeps_its_title_under_a_new_identifier():
    document = reopened(".dne", ("node Temp", "node Heat"))
    assert (sets_of(document), document.notes) == (SETS, ())


@pytest.mark.parametrize(
    ("suffix", "old", "new"), [(".dne", "(on, off)", "(on, off, broken)"), (".bif", "{ on, off }", "{ off, on }")]
)
def test_marks_on_rows_go_when_a_parents_states_move_the_rows(suffix, old, new):
    text = dump_network(pond.opened(".dne", ("0.55", "0.6")), f"n{suffix}").content.decode()
    document = pond.load(text.replace(old, new), suffix)
    assert not document.node("Algae growth").annotations.draft_rows
    assert kinds(document) & {Lost.TABLE_CHANGED, Lost.UNREADABLE_EXTRAS} == {Lost.TABLE_CHANGED}


def test_findings_in_an_export_of_version_1_follow_their_states_too():
    text = (Path(released.__file__).parent / "version_1/exports/lambs.xdsl").read_text(encoding="utf-8")
    document = pond.load(text.replace("s50_pct_off", "cheap").replace('"spoilt"', '"bad"'), ".xdsl")
    assert document.findings["__proto__"] == "sold_kept"
    assert [loss.node for loss in document.losses if loss.kind == Lost.STALE_FINDING] == ["10"]
