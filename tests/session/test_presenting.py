"""A presentation's steps are shown without changing the user's work."""

import engine
from engine.formats.native import saved_file
from engine.model.scenarios import Step
from tests.oracles import collider
from tests.session.tab import Tab


def presenting():
    document = engine.Document(collider(), findings={"C": "no"}, steps=[Step({"A": "yes"})])
    tab = Tab()
    tab.mail(stored={"work": "w1", "text": saved_file.write(document).decode()})
    tab.send("SetCell", node="B", given={}, state="yes", text="0.125")
    tab.send("Undo")
    before = tab.stored(), tab.values["summary"]
    tab.send("Present", height=720)
    tab.send("GoToStep", number=0)
    tab.send("ToggleState", node="B", state="no")
    return tab, before


def test_steps_change_neither_what_is_stored_nor_undo_and_redo():
    tab, before = presenting()
    assert tab.document.findings == {"A": "yes", "B": "no"}
    assert (tab.stored(), tab.values["summary"]) == before
    assert tab.send("Present", height=0)["message"]["text"] == "Your own findings are back."
    tab.send("Redo")
    assert (tab.document.findings, tab.document.network.table("B")[0]) == ({"C": "no"}, 0.125)


def test_undo_takes_back_a_click_on_the_step_and_never_an_edit():
    tab, before = presenting()
    tab.send("Undo")
    assert tab.document.findings == {"A": "yes"}
    tab.send("Undo")
    tab.send("Redo")
    assert tab.document.findings == {"A": "yes", "B": "no"}
    assert (tab.stored(), tab.values["summary"]) == before


def test_without_steps_undo_stops_at_the_first_change_that_is_not_a_finding():
    tab = Tab()
    tab.mail(stored={"work": "w1", "text": saved_file.write(engine.Document(collider())).decode()})
    tab.send("SetCell", node="B", given={}, state="yes", text="0.125")
    tab.send("Present", height=720)
    tab.send("ToggleState", node="A", state="no")
    tab.send("Undo")
    tab.mail((99, {"type": "Undo"}))
    assert (tab.document.findings, tab.document.network.table("B")[0]) == ({}, 0.125)
    assert "Leave Present to undo" in tab.effects[0]["text"]


def test_a_new_session_goes_on_with_the_presentation():
    tab, before = presenting()
    later = Tab()
    later.mail(stored={**tab.stored(), "kept": tab.workspace.settings.values})
    later.send("ToggleState", node="C", state="yes")
    assert later.document.findings == {"A": "yes", "B": "no", "C": "yes"}
    assert later.stored() == before[0]
