import random
import zlib

import pytest

import engine
from engine.editing.edit import apply
from engine.editing.knowledge_edits import SetOpinion
from engine.formats.native import links
from session import sharing
from session.linked_settings import LinkedSettings
from session.outbox import Outbox
from session.settings import Settings, Upload, encoded
from session.workspace import Workspace
from tests.oracles import collider


def test_a_lessons_link_holds_only_what_is_in_view_and_spares_the_recipients_settings():
    sender = Settings({"beta.hits": "5", "beta.pasted": '"private"', "text.x": "1"}, keys_in_view={"beta.hits"})
    recipient, work = Settings({"beta.hits": "1", "beta.trials": "9"}), Workspace().work
    for _ in range(2):
        sharing.open_link(sharing.lesson_link(sender).fragment, work, recipient)
    shown = {key: value for key, value in recipient.values.items() if key.startswith(("beta", "text"))}
    assert shown == {"beta.hits": "5"}
    LinkedSettings(recipient, "beta").back_to_own()
    assert recipient.values == {"beta.hits": "1", "beta.trials": "9"}
    with pytest.raises(engine.UserError, match="one lesson"):
        sharing.open_link(links.pack({"learn.pasted": '"x"'}), work, recipient)


def link_of(values):
    return sharing.lesson_link(Settings({key: encoded(value) for key, value in values.items()}, set(values)))


def test_changes_made_on_top_of_a_link_outlast_a_second_link_and_going_back():
    settings, work = Settings({"beta.hits": "1"}), Workspace().work
    linked = LinkedSettings(settings, "beta")
    sharing.open_link(link_of({"beta.hits": 5}).fragment, work, settings)
    settings.values["beta.hits"] = "6"
    sharing.open_link(link_of({"beta.hits": 7}).fragment, work, settings)
    assert (settings.values["beta.hits"], linked.numbers_aside()) == ("7", [1])
    linked.bring_back(1)
    assert (settings.values["beta.hits"], linked.numbers_aside()) == ("6", [])  # the second link was not changed
    linked.back_to_own()
    assert (settings.values["beta.hits"], linked.numbers_aside()) == ("1", [1])
    linked.forget(1)
    assert settings.values == {"beta.hits": "1"}


@pytest.mark.parametrize("seed", range(20))
def test_whatever_was_typed_last_in_any_settings_can_be_reached(seed):
    dice, settings, work = random.Random(seed), Settings(), Workspace().work
    linked, typed = LinkedSettings(settings, "beta"), set()
    for turn in range(40):
        match dice.choice(["type", "type", "open", "own", "aside"]):
            case "type":
                typed = (typed - {settings.values.get("beta.hits")}) | {f'"typed {turn}"'}
                settings.values["beta.hits"] = f'"typed {turn}"'
            case "open":
                sharing.open_link(link_of({"beta.hits": dice.randrange(3)}).fragment, work, settings)
            case "own":
                linked.back_to_own()
            case _:
                linked.bring_back(dice.choice([*linked.numbers_aside(), 99]))
    reached = {settings.values.get("beta.hits")}
    for number in linked.numbers_aside():
        linked.bring_back(number)
        reached.add(settings.values.get("beta.hits"))
    linked.back_to_own()
    assert typed <= {*reached, settings.values.get("beta.hits")}


NOISE = random.Random(0).randbytes(900_000)
TABLES = {
    "a sample": ({"source": "Sample", "sample": "iris.csv"}, "It holds the settings"),
    "pasted": ({"source": "Paste", "pasted": "a,b\n1,2"}, "It holds the whole table that you pasted"),
    "uploaded": (
        {"source": "Upload", "upload": Upload("a.csv", zlib.compress(b"a,b"))},
        "holds the whole file “a.csv”",
    ),
    "large pasted": ({"source": "Paste", "pasted": NOISE.hex()}, "It does not hold your table"),
    "large upload": ({"source": "Upload", "upload": Upload("a.csv", NOISE)}, "does not hold your table, “a.csv”"),
    "unsaved upload": ({"source": "Upload", "upload": Upload("a.csv", token="1")}, "does not hold your table, “a.csv”"),
}


@pytest.mark.parametrize("kind", TABLES)
def test_a_link_says_whether_its_table_travels(kind):
    table, sentence = TABLES[kind]
    sent = {f"tree.table.{key}": value for key, value in table.items()}
    link = link_of({**sent, "tree.price": "2"})
    content = links.unpack(link.fragment)
    assert sentence in " ".join(link.holds)
    assert content["tree.price"] == '"2"'
    assert all(content.get(key) == encoded(value) for key, value in sent.items()) == ("does not" not in sentence)


def test_a_link_that_is_too_large_without_any_table_is_refused_in_words():
    settings, outbox = Settings({"coding.text": encoded(NOISE.hex())}, {"coding.text"}, is_link_awaited=True), Outbox()
    for _ in range(2):
        sharing.send_awaited_link(settings, outbox)
    [message] = outbox.take()
    assert "too large for a link" in message.text


def test_a_networks_link_names_the_experts_that_travel_in_it():
    plain = engine.Document(collider())
    assert "expert" not in " ".join(sharing.network_link(plain).holds)
    advised = apply(plain, SetOpinion("A", {}, "Dr Okafor", {"yes": 2}, 10)).document
    assert "under their names: “Dr Okafor”" in " ".join(sharing.network_link(advised).holds)
