"""Undo and redo, as the browser stores them and hands them to later sessions."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import Document
from engine.core import limits
from engine.editing.edit import apply
from engine.editing.history import History
from engine.formats.native import saved_file
from engine.formats.native.structs import SavedNode
from engine.model.node import Node
from session.history.patches import difference, patched
from tests.engine.editing.random_edits import random_edit
from tests.oracles import collider, seeds
from tests.session.tab import Tab

VERSION_1 = Path(__file__).parents[1] / "releases" / "version_1" / "lambs.beliefboard.json"


def session_of(stored):
    tab = Tab()
    tab.mail(stored=stored)
    return tab


def session_on(document):
    return session_of({"work": "w1", "text": saved_file.write(document).decode()})


def reloaded(tab):
    return session_of(tab.stored())


def reopened(tab):
    """Leave the network, and open it again from Recent."""
    shelved = tab.send("New")["shelve"]
    tab.send("OpenStored", work="w2", text="".join(text for _, text in shelved["pieces"]), history=shelved["history"])
    return tab


def stored_size(tab):
    return sum(map(len, tab.stored()["history"].values()))


PARTS = st.lists(st.text('ab"é\n', max_size=6) | st.text('ab"', min_size=200, max_size=300), max_size=8)


@given(PARTS, PARTS, PARTS)
def test_a_patch_turns_any_text_into_any_other(shared, old, new):
    old, new = [*old[:2], *shared, *old[2:]], [*new[:1], *shared[::-1][:2], *shared[2:], *new[1:]]
    assert patched("".join(old), difference(old, new)) == "".join(new)


@settings(max_examples=15)
@given(seeds)
def test_undo_and_redo_give_the_same_documents_with_reloads_at_any_point_as_with_none(seed):
    random, tab, unbroken = Random(seed), session_on(Document()), History(Document())
    for _ in range(70):
        kind = random.choices(["edit", "Undo", "Redo", "arrange", "break"], [10, 5, 3, 1, 3])[0]
        if kind == "edit":
            edit = random_edit(unbroken.present, random)
            with suppress(engine.UserError):
                unbroken = unbroken.after(apply(unbroken.present, edit).document)
                tab.workspace.work.dispatch(edit)
            tab.mail()
        elif kind == "arrange":
            waiting = dict.fromkeys(tab.document.nodes.keys() - tab.document.diagram.positions.keys(), (7, 7))
            tab.send("Arrange", work=tab.workspace.work.id, positions=waiting)
            unbroken = unbroken.amended(replace(unbroken.present, diagram=unbroken.present.diagram.moved(waiting)))
        elif kind == "break":
            names = tab.values["undoing"]
            tab = random.choice([reloaded, reopened])(tab)
            assert tab.values["undoing"] == names
        else:
            tab.send(kind)
            unbroken = unbroken.undone() if kind == "Undo" else unbroken.redone()
        assert tab.document == saved_file.read(tab.autosaved()) == unbroken.present
        assert [bool(name) for name in tab.values["undoing"].values()] == [bool(unbroken.past), bool(unbroken.future)]
    tab = reloaded(tab)
    for snapshot in reversed(unbroken.past):
        tab.send("Undo")
        assert tab.document == snapshot.document
    assert tab.send("Undo")["message"]["text"] == "There is nothing to undo."


@pytest.mark.parametrize("pause", [lambda tab: tab, reloaded])
def test_a_look_at_other_findings_keeps_redo_and_redo_keeps_those_findings(pause):
    tab = session_on(Document(collider()))
    for node in "AB":
        tab.send("SetCell", node=node, given={}, state="yes", text="0.123")
    typed = tab.document
    tab.send("Undo")
    tab.send("Undo")
    tab = pause(tab)
    tab.send("ToggleState", node="C", state="yes")
    for _ in "AB":
        tab = pause(tab)
        tab.send("Redo")
    assert tab.document == replace(typed, findings={"C": "yes"})
    for _ in "ABC":
        tab.send("Undo")
    assert tab.document == Document(collider())


@pytest.mark.parametrize("pause", [lambda tab: tab, reloaded])
def test_redo_names_a_later_finding_that_it_cannot_keep(pause):
    tab = session_on(Document(collider()))
    tab.send("RemoveState", node="A", state="no")
    tab.send("Undo")
    tab.send("ToggleState", node="A", state="no")
    tab = pause(tab)
    assert "A = no" in tab.send("Redo")["message"]["losses"][0]
    assert tab.document.findings == {}


def test_a_finding_takes_the_place_of_findings_that_were_undone():
    tab = session_on(Document(collider()))
    tab.send("ToggleState", node="A", state="no")
    tab.send("Undo")
    tab.send("ToggleState", node="B", state="no")
    assert tab.values["undoing"]["redo"] is None


def test_commands_that_were_not_yet_saved_are_undone_and_redone_too():
    tab = Tab()
    before = session_on(Document(collider()))
    before.send("Delete", nodes=["A"])
    tab.mail((1, {"type": "Undo"}), stored=before.stored())
    assert (tab.document, tab.values["undoing"]) == (Document(collider()), {"undo": None, "redo": "delete A"})


@pytest.mark.parametrize(
    ("tag", "fields", "name"),
    [
        ("Delete", {"nodes": ["A"]}, "delete A"),
        ("Delete", {"nodes": ["A", "B", "C"]}, "delete 3 nodes"),
        ("Delete", {"arcs": [["A", "C"]]}, "delete the arc from A to C"),
        ("AddNode", {"name": "D"}, "add D"),
        ("AddArc", {"parent": "A", "child": "B"}, "add the arc from A to B"),
        ("ReverseArc", {"parent": "A", "child": "C"}, "reverse the arc from A to C"),
        ("RenameNode", {"node": "A", "name": "Z"}, "rename A to Z"),
        ("MoveNodes", {"positions": {"A": [1, 2], "B": [3, 4]}}, "move A and B"),
        ("DescribeNode", {"node": "A", "description": "First"}, "describe A"),
        ("DescribeNetwork", {"title": "Mine"}, "rename the network"),
        ("AddState", {"node": "A", "state": "maybe"}, "add the state maybe to A"),
        ("RemoveState", {"node": "A", "state": "no"}, "remove the state no from A"),
        ("RenameState", {"node": "A", "state": "no", "name": "never"}, "rename the state no of A to never"),
        ("MoveState", {"node": "A", "state": "no", "steps": -1}, "change the states of A"),
        ("SetCell", {"node": "A", "given": {}, "state": "yes", "text": "0.123"}, "change the table of A"),
        ("LockTables", {"nodes": ["A"]}, "lock A"),
        ("ToggleState", {"node": "A", "state": "yes"}, "observe A = yes"),
        ("ToggleIntervention", {"node": "A", "state": "yes"}, "do(A = yes)"),
        ("Retract", {}, "clear the finding on B"),
        ("RecordStep", {}, "record a step"),
    ],
)
def test_a_step_is_named_in_any_session(tag, fields, name):
    tab = session_on(Document(collider(), findings={"B": "yes"}))
    tab.send(tag, **fields)
    assert tab.values["undoing"] == {"undo": name, "redo": None}
    tab = reloaded(tab)
    assert tab.send("Undo")["message"]["text"] == f"Undone: {name}."
    assert reloaded(tab).send("Redo")["message"]["text"] == f"Redone: {name}."


def test_steps_that_an_earlier_release_stored_go_through_the_migrations():
    """Three files of version 1, as a release that wrote that version would have stored them."""
    file = json.loads(VERSION_1.read_text(encoding="utf-8"))
    first, second, third, fourth = (json.dumps({**file, "title": title}) for title in "1234")
    steps = {"undo 1": (second, first), "undo 2": (third, second), "redo 1": (third, fourth)}
    history = {
        key: json.dumps({"name": "rename", "patches": [difference([start], [end])]})
        for key, (start, end) in steps.items()
    }
    tab = session_of({"work": "w1", "text": third, "history": history})
    for tag, text in [("Undo", second), ("Undo", first), ("Redo", second), ("Redo", third), ("Redo", fourth)]:
        tab = reloaded(tab)
        tab.send(tag)
        assert tab.document == saved_file.read(text)


def test_a_step_in_a_large_table_is_as_small_as_its_change():
    parents = [engine.Variable(f"P{place}", ("yes", "no")) for place in range(15)]
    family = (*parents, engine.Variable("Child", ("yes", "no")))
    table = engine.Factor(family, np.random.default_rng(0).dirichlet([1, 1], [2] * len(parents)))
    tab = session_on(Document([*(Node.unfilled([parent]) for parent in parents), Node.of(table)]))
    row = {parent.name: "yes" for parent in parents}
    cell = {"type": "SetCell", "node": "Child", "given": row, "state": "yes", "text": "0.25"}
    assert len(json.dumps(tab.mail((1, cell))["sections"]["pieces"])) < len(tab.autosaved()) / 3
    tab = reloaded(tab)
    tab.send("SetCell", node="Child", given={**row, "P0": "no"}, state="yes", text="0.5")
    tab.send("RenameNode", node="P3", name="Third")
    tab.send("ToggleState", node="P0", state="yes")
    tab.send("DescribeNode", node="Child", description="Large")
    assert (len(tab.autosaved()) > 1_000_000, stored_size(tab) < 700) == (True, True)
    whole = saved_file.encode(SavedNode.of(tab.document.node("Child"))).decode()
    assert tab.autosaved().splitlines()[-2] == whole
    tab = reloaded(tab)
    for _ in range(5):
        tab.send("Undo")
    assert tab.document.node("Child") == Node.of(table)


def test_two_changes_far_apart_in_one_piece_leave_out_what_lies_between():
    between = '"rows":' + "[0.5,0.5]," * 10_000
    old, new = (f'{{"name":"{name}",{between}"locked":{locked}}}' for name, locked in [("A", "true"), ("Be", "false")])
    assert sum(len(text) for *_, text in difference([old], [new])) < 10


def test_stored_steps_are_bounded_and_the_session_still_has_the_others(monkeypatch):
    monkeypatch.setattr(limits, "STORED_UNDO_BYTES", 1_000)
    tab = session_on(Document(collider(), title="0"))
    for title in range(1, 61):
        tab.send("DescribeNetwork", title=str(title))
    kept, later = len(tab.stored()["history"]), reloaded(tab)
    assert 900 < stored_size(tab) <= 1_000
    for _ in range(60):
        tab.send("Undo")
        later.send("Undo")
    assert (tab.document.title, later.document.title) == ("0", str(60 - kept))
    tab = reloaded(tab)
    tab.send("Redo")
    assert tab.document.title == "1"


def test_the_number_of_stored_steps_is_bounded_and_the_nearest_is_kept_at_any_size(monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 5)
    tab = session_on(Document(collider()))
    for title in range(9):
        tab.send("DescribeNetwork", title=str(title))
    assert len(tab.stored()["history"]) == 5
    monkeypatch.setattr(limits, "STORED_UNDO_BYTES", 10)
    tab.send("Delete", nodes=["C"])
    tab = reloaded(tab)
    tab.send("Undo")
    assert ("C" in tab.document.nodes, tab.values["undoing"]["undo"]) == (True, None)


@pytest.mark.parametrize("step", ["{", '{"name": "add A", "patches": [[[0, 9, "?"]]]}'])
def test_damaged_steps_are_named_and_leave_the_network_whole(step):
    tab = Tab()
    stored = {"work": "w1", "text": saved_file.write(Document(collider())).decode(), "history": {"undo 1": step}}
    tab.mail((1, {"type": "Undo"}), stored=stored)
    assert "damaged" in tab.effects[0]["text"]
    assert (tab.document, tab.stored()["work"], tab.stored()["history"]) == (Document(collider()), "w1", {})


def test_opening_a_stored_network_again_is_one_more_step():
    earlier = session_on(Document(collider()))
    earlier.send("ToggleState", node="A", state="yes")
    tab = session_on(Document(collider()))
    assert tab.values["likeness"] == earlier.values["likeness"]
    tab.send("Delete", nodes=["B"])
    tab.send("TakeHistory", **earlier.stored())
    tab = reloaded(tab)
    assert tab.send("Undo")["message"]["text"] == "Undone: delete B."
    assert (tab.document.findings, tab.values["undoing"]["undo"]) == ({}, "open it again")
    tab.send("Undo")
    assert (tab.document, tab.values["undoing"]["undo"]) == (earlier.document, "observe A = yes")


def test_restoring_a_version_can_be_undone_and_never_touches_another_network():
    tab, version = session_on(Document(collider())), {"text": saved_file.write(Document()).decode(), "date": "May"}
    tab.send("RestoreVersion", work="another", **version)
    assert tab.document == Document(collider())
    tab.send("RestoreVersion", work="w1", **version)
    assert tab.document == Document()
    tab = reloaded(tab)
    assert tab.send("Undo")["message"]["text"] == "Undone: restore the version of May."
    assert tab.document == Document(collider())


def test_the_sketch_has_a_box_for_each_placed_node_and_a_line_for_each_arc():
    tab = session_on(Document(collider()))
    assert tab.values["sketch"] == {"nodes": "", "arcs": ""}
    tab.send("Arrange", work="w1", positions={"A": [-150, 0], "B": [150, 0], "C": [0, 200]})
    assert tab.values["sketch"]["nodes"].count("z") == 3
    assert tab.values["sketch"]["arcs"] == "M38 21L60 51M82 21L60 51"
