"""Copying, cutting and pasting nodes."""

from dataclasses import replace
from random import Random

import pytest

from engine import Document
from engine.formats.native import saved_file
from engine.model.diagram import Diagram
from tests.engine.formats.full_documents import full_document
from tests.oracles import binary_network, collider
from tests.session.tab import Tab

PLACES = Diagram({"A": (0, 0), "B": (400, 0), "C": (200, 200)})
DRAWN = Document(collider(), diagram=PLACES)


def opened(document, work="w1"):
    tab = Tab()
    tab.mail(stored={"work": work, "text": saved_file.write(document).decode()})
    return tab


def column(tab, name):
    return tab.document.network.table(name)[..., 0].ravel().tolist()


@pytest.mark.parametrize("seed", range(25))
def test_cutting_and_pasting_gives_back_the_same_file_even_after_a_reload(seed):
    random = Random(seed)
    start = full_document(random)
    tab = opened(start)
    cut = tab.send("Copy", nodes=random.sample(list(start.nodes), random.randint(1, 3)), is_cut=True)
    assert cut["message"]["text"].startswith("Cut “")
    later = opened(tab.document)
    assert "losses" not in later.send("Paste", text=cut["copied"]["text"])["message"]
    assert later.document == start


def test_a_cut_is_one_step_and_pasting_after_undo_or_twice_gives_copies():
    tab = opened(DRAWN)
    tab.send("Copy", nodes=["A"], is_cut=True)
    tab.send("Undo")
    assert tab.document == DRAWN
    assert tab.send("Paste")["select"]["nodes"] == ["A 2"]
    tab.send("Copy", nodes=["B"], is_cut=True)
    tab.send("Paste")
    tab.send("RenameNode", node="B", name="Z")
    assert tab.send("Paste")["select"]["nodes"] == ["B"]
    assert tab.document.network.parents("C") == ("A", "Z")


@pytest.mark.parametrize(
    "edits",
    [
        [("RenameNode", {"node": "C", "name": "Z"})],
        [
            ("RenameState", {"node": "B", "state": "yes", "name": "ja"}),
            ("MoveState", {"node": "C", "state": "no", "steps": -1}),
        ],
        [("DescribeNode", {"node": "C", "description": "Newer"}), ("ToggleState", {"node": "C", "state": "no"})],
        [("AddNode", {"name": "D"}), ("AddArc", {"parent": "D", "child": "C"})],
        [("Delete", {"nodes": ["B"]})],
        [("AddState", {"node": "C", "state": "maybe"})],
    ],
)
def test_edits_between_the_cut_and_the_paste_count_as_if_there_had_been_no_cut(edits):
    tab, uncut = opened(DRAWN), opened(DRAWN)
    tab.send("Copy", nodes=["A"], is_cut=True)
    for tag, fields in edits:
        tab.send(tag, **fields)
        uncut.send(tag, **fields)
    assert "losses" not in tab.send("Paste")["message"]
    assert tab.document == uncut.document


def test_a_child_keeps_numbers_that_were_typed_after_the_cut():
    tab = opened(DRAWN)
    tab.send("Copy", nodes=["A"], is_cut=True)
    tab.send("SetCell", node="C", given={"B": "yes"}, state="yes", text="0.77")
    [loss] = tab.send("Paste")["message"]["losses"]
    assert loss.startswith("“C” changed after the cut, so its old table did not come back.")
    assert (tab.document.network.parents("C"), column(tab, "C")) == (("B", "A"), pytest.approx([0.77, 0.77, 0.2, 0.2]))


@pytest.mark.parametrize(
    ("edit", "reason"),
    [(("Delete", {"nodes": ["C"]}), "which is gone"), (("AddArc", {"parent": "C", "child": "A"}), "cycle")],
)
def test_an_arc_that_cannot_come_back_is_named(edit, reason):
    tab = opened(Document(binary_network(A=([], 0.2), B=(["A"], 0.9, 0.1), C=(["B"], 0.8, 0.3))))
    tab.send("Copy", nodes=["B"], is_cut=True)
    tab.send(edit[0], **edit[1])
    [loss] = tab.send("Paste")["message"]["losses"]
    assert loss.startswith("No arc from “B” could come back to “C”")
    assert reason in loss


def test_a_step_that_was_recorded_again_is_left_alone():
    tab = opened(replace(DRAWN, findings={"A": "yes"}))
    tab.send("RecordStep")
    tab.send("Copy", nodes=["A"], is_cut=True)
    tab.send("ToggleState", node="C", state="no")
    tab.send("RecordStep", number=0)
    assert "did not get back “A”" in tab.send("Paste")["message"]["losses"][0]
    assert (tab.document.steps[0].findings, tab.document.findings) == ({"C": "no"}, {"C": "no", "A": "yes"})


def test_a_cut_node_makes_way_for_one_that_took_its_place_and_name():
    tab = opened(DRAWN)
    tab.send("Copy", nodes=["A"], is_cut=True)
    tab.send("AddNode", name="A", position=[5, 5])
    tab.send("Paste")
    assert (tab.document.network.parents("C"), column(tab, "C")) == (("A 2", "B"), [0.9, 0.6, 0.3, 0.1])
    assert tab.document.diagram.positions["A 2"] != (0, 0)


@pytest.mark.parametrize("is_cut", [False, True])
@pytest.mark.parametrize(
    "edits",
    [
        [("RenameNode", {"node": "A", "name": "Z"}), ("MoveNodes", {"positions": {"Z": [9, 9]}})],
        [("RenameNode", {"node": "A", "name": "Y"}), ("RenameNode", {"node": "B", "name": "Z"})],
        [("RenameNode", {"node": "B", "name": "Z"}), ("AddNode", {"name": "B", "position": [900, 0]})],
        [("RenameState", {"node": "A", "state": state, "name": state.upper()}) for state in ("yes", "no")],
        [
            ("RenameState", {"node": "B", "state": "no", "name": "nein"}),
            ("MoveState", {"node": "B", "state": "nein", "steps": -1}),
        ],
        [("RenameState", {"node": "B", "state": "no", "name": "nein"}), ("AddState", {"node": "B"})],
        [("RemoveState", {"node": "B", "state": "no"}), ("AddState", {"node": "B", "state": "other"})],
    ],
)
def test_a_copy_follows_what_happened_to_its_parents(edits, is_cut):
    tab, uncut = opened(DRAWN), opened(DRAWN)
    tab.send("Copy", nodes=["C"], is_cut=is_cut)
    for tag, fields in edits:
        tab.send(tag, **fields)
        uncut.send(tag, **fields)
    [name] = tab.send("Paste")["select"]["nodes"]
    assert replace(tab.document.node(name), name="C") == uncut.document.node("C")


def test_a_new_node_is_not_taken_for_a_deleted_parent():
    tab = opened(DRAWN)
    tab.send("Copy", nodes=["C"], is_cut=True)
    tab.send("Delete", nodes=["B"])
    tab.send("AddNode", name="Z", position=[900, 0])
    assert "averaged over “B”" in tab.send("Paste")["message"]["text"]
    assert tab.document.network.parents("C") == ("A",)


def test_in_another_network_only_namesakes_are_parents_and_no_child_is_touched():
    text = opened(replace(DRAWN, findings={"A": "no"})).send("Copy", nodes=["A"], is_cut=True)["copied"]["text"]
    other = Document(binary_network(B=([], 0.5), Z=([], 0.2), C=(["B"], 0.1, 0.2)), diagram=Diagram({"Z": (0, 0)}))
    tab = opened(other, "w2")
    tab.send("Paste", text=text)
    assert (tab.document.node("C"), tab.document.findings) == (other.node("C"), {"A": "no"})
    tab = opened(other, "w2")
    tab.send("Paste", text=opened(DRAWN).send("Copy", nodes=["C"])["copied"]["text"])
    assert tab.document.network.parents("C 2") == ("B",)


@pytest.mark.parametrize("text", ["hello", "0.5\t0.5", "{}", "[" * 5000, saved_file.write(DRAWN).decode()], ids=len)
def test_other_text_gets_a_plain_message(text):
    tab = opened(DRAWN)
    tab.mail((1, {"type": "Paste", "text": text}))
    assert tab.effects[0]["text"].startswith("The clipboard holds no nodes.")
    assert tab.document == DRAWN
