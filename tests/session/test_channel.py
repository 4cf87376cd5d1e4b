"""The server's end of the channel."""

import pytest

from engine import Document
from engine.formats.native import saved_file
from session import launch, samples
from session.protocol.effects import Message
from session.sync.mirror import Mirror
from tests.oracles import collider
from tests.session.tab import Tab

STORED = {"work": "w1", "text": saved_file.write(Document(collider())).decode()}


def toggle(node):
    return {"type": "ToggleState", "node": node, "state": "yes"}


@pytest.fixture
def tab():
    tab = Tab()
    tab.mail(stored=STORED)
    return tab


def test_repeated_mail_is_carried_out_once_and_in_order(tab):
    tab.mail((1, toggle("B")))
    reply = tab.mail((1, toggle("B")), (2, toggle("A")), (2, toggle("A")))
    assert (list(tab.document.findings), reply["acknowledged"]) == (["B", "A"], 2)


@pytest.mark.parametrize("body", [toggle("Nobody"), {"type": "Nonsense"}])
def test_a_refused_command_is_acknowledged_and_stops_no_other(tab, body):
    reply = tab.mail((1, body), (2, toggle("A")))
    assert (list(tab.document.findings), reply["acknowledged"]) == (["A"], 2)
    assert tab.effects[0]["isError"]


def test_nothing_is_carried_out_before_the_browsers_work_arrives():
    tab = Tab()
    assert tab.mail((5, toggle("A")))["kind"] == "greeting"
    tab.mail((5, toggle("A")), stored=STORED)
    assert tab.document.findings == {"A": "yes"}


def test_stored_work_that_cannot_be_read_is_not_overwritten():
    tab = Tab()
    tab.mail(stored={"work": "w1", "text": '{"format": "beliefboard", "version": 99}'})
    assert tab.values["summary"]["id"] != "w1"
    assert "untouched" in tab.effects[0]["text"]


def test_an_edit_just_before_opening_something_else_is_shelved(tab):
    tab.mail((1, toggle("A")), (2, {"type": "New"}))
    [shelved] = [effect for effect in tab.effects if effect["kind"] == "shelve"]
    text = "".join(piece for _, piece in shelved["pieces"])
    assert (shelved["work"]["id"], saved_file.read(text).findings) == ("w1", {"A": "yes"})


@pytest.mark.parametrize(("stored", "shelved"), [({}, []), (STORED, ["w1"])])
def test_the_command_lines_file_shelves_the_users_work_but_not_the_first_sample(monkeypatch, stored, shelved):
    monkeypatch.setattr(launch, "FILE", str(samples.FOLDER / "networks" / "alarm.beliefboard.json"))
    tab = Tab()
    tab.mail(stored=stored)
    assert len(tab.document.nodes) == 37
    assert [effect["work"]["id"] for effect in tab.effects if effect["kind"] == "shelve"] == shelved


def test_only_what_changed_is_sent(tab):
    reply = tab.mail((1, {"type": "DescribeNode", "node": "B", "description": "The second cause"}))
    changed = {name: [key for key, _ in changes] for name, changes in reply["sections"].items() if changes}
    assert changed == {"nodes": ["B"], "pieces": ["node B"], "history": ["undo 1"]}
    assert set(reply["values"]) == {"summary", "likeness", "undoing"}


def test_the_pieces_that_the_browser_holds_add_up_to_the_saved_file(tab):
    for tag, fields in [
        ("AddNode", {"name": "D", "position": [5, 5]}),
        ("RenameNode", {"node": "A", "name": "First"}),
        ("Delete", {"nodes": ["First"]}),
        ("Undo", {}),
        ("New", {}),
    ]:
        tab.send(tag, **fields)
        assert tab.autosaved() == saved_file.write(tab.document).decode()


def test_a_new_node_has_the_size_that_the_browser_was_told_to_expect(tab):
    tab.send("AddNode", name="Node 4")
    assert tab.sections["nodes"]["Node 4"] == tab.values["nodeStyle"]["newNode"]


def test_the_answer_to_a_question_is_a_command_that_can_be_sent_back(tab):
    question = tab.send("PasteBlock", node="A", given={}, state="yes", text="0.25\t0.75")
    assert "choices" not in question["message"]
    tab.send("AddNode", name="D")
    tab.send("AddArc", parent="A", child="D")
    question = tab.send("PasteBlock", node="D", given={"A": "yes"}, state="yes", text="0.1\t0.2\n0.3\t0.4")
    (_, first), *_ = question["message"]["choices"]
    assert "Pasted" in tab.send(first.pop("type"), **first)["message"]["text"]


def test_opening_another_document_keeps_the_unit_and_the_clipboard_but_not_the_node(tab):
    tab.send("Inspect", node="A", unit="percent")
    tab.send("Copy", nodes=["A"])
    tab.send("New")
    assert tab.send("Paste")["select"]["nodes"] == ["A"]
    assert (tab.values["nodePanel"], tab.workspace.focus.inspected.unit) == (None, "percent")


def test_a_patch_suits_a_copy_that_is_newer_than_the_server_knows():
    mirror = Mirror()
    mirror.settings.publish({"a": 1, "b": 1}, str)
    mirror.seen = mirror.revision
    mirror.settings.publish({"a": 2, "b": 1, "c": 1}, str)
    mirror.settings.publish({"a": 1, "b": 1}, str)
    assert mirror.unseen_sections().settings == [("a", "1"), ("c", None)]


def test_an_effect_is_sent_until_it_is_seen():
    mirror = Mirror()
    mirror.announce(Message("One"))
    assert mirror.unseen_effects() == mirror.unseen_effects() == [(1, Message("One"))]
    mirror.seen = 1
    assert mirror.unseen_effects() == []


def test_a_loss_is_told_with_an_undo_that_takes_back_that_step_and_no_other(tab):
    tab.mail((1, {"type": "MakeNoisy", "node": "C"}))
    [message] = tab.effects
    assert message["losses"] == ["“C” no longer has its earlier numbers."]
    tab.mail((2, toggle("A")), (3, message["undo"]))
    assert tab.document.findings == {"A": "yes"}
    assert "has changed since" in tab.effects[-1]["text"]
    tab.mail((4, {"type": "Undo"}), (5, message["undo"]))
    assert tab.document == Document(collider())
