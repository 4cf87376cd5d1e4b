"""The server's end of the link, with a stand-in for the browser."""

import json

import pytest

from engine import Document
from engine.formats.native import saved_file
from session.sync.channel import Channel
from session.sync.mirror import Mirror
from session.workspace import Workspace
from tests.oracles import collider

STORED = {"work": "w1", "text": saved_file.write(Document(collider())).decode()}


def mail(channel, *commands, seen=0, **rest):
    """`commands` are (number, body). Gives the reply."""
    session = json.loads(channel.reply())["session"]
    numbered = [{"number": number, "body": body} for number, body in commands]
    channel.receive(json.dumps({"session": session, "seen": seen, "commands": numbered, **rest}))
    return json.loads(channel.reply())


def toggle(node):
    return {"type": "ToggleState", "node": node, "state": "yes"}


def effects(reply):
    return [effect for _, effect in reply["patch"].get("effects", [])]


@pytest.fixture
def channel():
    channel = Channel(Workspace())
    mail(channel, stored=STORED)
    return channel


def test_repeated_mail_is_carried_out_once_and_in_order(channel):
    mail(channel, (1, toggle("B")))
    reply = mail(channel, (1, toggle("B")), (2, toggle("A")), (2, toggle("A")))
    assert (list(channel.workspace.document.findings), reply["acknowledged"]) == (["B", "A"], 2)


@pytest.mark.parametrize("body", [toggle("Nobody"), {"type": "Nonsense"}])
def test_a_refused_command_is_acknowledged_and_stops_no_other(channel, body):
    reply = mail(channel, (1, body), (2, toggle("A")))
    assert (list(channel.workspace.document.findings), reply["acknowledged"]) == (["A"], 2)
    assert effects(reply)[0]["isError"]


def test_nothing_is_carried_out_before_the_browsers_work_arrives():
    channel = Channel(Workspace())
    assert not mail(channel, (5, toggle("A")))["isRestored"]
    mail(channel, (5, toggle("A")), stored=STORED)
    assert channel.workspace.document.findings == {"A": "yes"}


def test_stored_work_that_cannot_be_read_is_not_overwritten():
    reply = mail(Channel(Workspace()), stored={"work": "w1", "text": '{"format": "beliefboard", "version": 99}'})
    assert dict(reply["patch"]["work"])["summary"]["id"] != "w1"
    assert "untouched" in effects(reply)[0]["text"]


def test_an_edit_just_before_opening_something_else_is_shelved(channel):
    [shelved] = [e for e in effects(mail(channel, (1, toggle("A")), (2, {"type": "New"}))) if e["kind"] == "shelve"]
    assert (shelved["work"]["id"], saved_file.read(shelved["text"]).findings) == ("w1", {"A": "yes"})


def test_only_what_changed_is_sent(channel):
    seen = mail(channel)["revision"]
    reply = mail(channel, (1, {"type": "DescribeNode", "node": "B", "description": "b"}), seen=seen)
    assert [name for name, _ in reply["patch"]["files"]] == ["B"]


def test_a_patch_suits_a_copy_that_is_newer_than_the_server_knows():
    mirror = Mirror()
    mirror.publish("s", {"a": 1, "b": 1})
    mirror.seen = mirror.revision
    mirror.publish("s", {"a": 2, "b": 1, "c": 1})
    mirror.publish("s", {"a": 1, "b": 1})
    assert mirror.patch() == {"s": [("a", 1), ("c", None)]}
