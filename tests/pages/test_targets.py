"""Analyse starts from the targets, and the editor leads to it."""

import json

import pytest

from engine import Document
from engine.editing.graph_edits import AddNode, RenameNode, SetTargets
from engine.model.scenarios import Scenario
from session.protocol.commands import Ask
from session.sync.commands import carry_out
from tests.engine.analysis.questions import chest_clinic
from tests.pages.driver import charts, labelled, reloaded, words
from tests.pages.figures import tables
from tests.pages.test_analyse import ask

TARGETED = Document(chest_clinic(), targets=["Bronchitis", "X-ray"])


def change(page, edit):
    page.session_state["workspace"].work.dispatch(edit)
    return page.run()


@pytest.mark.parametrize("question", ["next", "findings", "matter", "sure", "independence", "blanket", "doing"])
def test_a_question_about_one_node_starts_from_the_first_target(question):
    assert "Bronchitis" in [box.value for box in ask(question, TARGETED).selectbox]


@pytest.mark.parametrize("question", ["sets", "likeliest", "joint", "score", "report"])
def test_a_question_about_several_starts_from_them_all(question):
    chosen = ask(question, TARGETED, likeliest_view="Chosen nodes").multiselect[0].value
    assert [choice.split(" = ")[0] for choice in chosen] == ["Bronchitis", "X-ray"]


def test_a_choice_stands_until_the_targets_change():
    page = change(ask("findings", Document(chest_clinic())), SetTargets(("X-ray",)))
    assert page.selectbox("analyse.target").value == "X-ray"
    page.selectbox("analyse.target").set_value("Smoker").run()
    page = reloaded(change(page, RenameNode("X-ray", "Scan")), "analyse")
    assert page.selectbox("analyse.target").value == "Smoker"
    assert change(page, SetTargets(("Bronchitis",))).selectbox("analyse.target").value == "Bronchitis"


def test_the_reports_list_sets_the_targets():
    page = ask("report", TARGETED)
    page.multiselect[0].unselect("X-ray").select("Smoker").run()
    assert set(page.session_state["workspace"].work.document.targets) == {"Smoker", "Bronchitis"}


def test_the_canvas_asks_for_a_question():
    workspace = (page := ask("next", TARGETED)).session_state["workspace"]
    carry_out(Ask("sets"), workspace)
    page.run()
    assert (json.loads(workspace.settings.values["analyse.question"]), workspace.focus.to_analyse) == ("sets", {})


def test_scenarios_are_tabled_charted_and_renamed():
    scenarios = {"A": Scenario({"Smoker": "yes"}), "B": Scenario({"Lung cancer": "present", "TB or cancer": "false"})}
    document = Document(chest_clinic(), targets=["Bronchitis", "X-ray"], scenarios=scenarios, findings={"Smoker": "no"})
    page = ask("sets", document)
    assert tables(page)[0][:2] == [
        ["", "No findings", "A", "B", "Now"],
        ["Bronchitis present", "45.0%", "60.0%", "impossible ", "30.0%"],
    ]
    labelled(page.text_input, "New name").set_value("Smokers").run()
    assert "**60.0%** (Smokers)" in words(page)
    first, _ = charts(labelled(page.button_group, "View").set_value("Chart").run())
    assert (first["data"][0]["y"], first["data"][0]["x"]) == ([0, 1, 3], pytest.approx([0.45, 0.6, 0.3]))
    assert [(note["y"], note["text"]) for note in first["layout"]["annotations"]] == [(2, "impossible")]


def test_without_targets_scenarios_are_compared_on_what_differs_most():
    scenarios = {"Smokes": Scenario({"Smoker": "yes"}), "Does not": Scenario({"Smoker": "no"})}
    page = ask("sets", Document(chest_clinic(), scenarios=scenarios))
    assert page.multiselect[0].value == ["Bronchitis", "Short of breath"]  # by 30 and 23 points


def test_answers_that_rest_on_unfilled_rows_say_so():
    page = ask("sets", TARGETED)
    assert "provisional" not in words(page)
    assert "rows are still to fill in “Fog”" in words(change(page, AddNode("Fog")))
