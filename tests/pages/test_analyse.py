import json
import re
from dataclasses import replace

import pytest

from engine import Document, Network
from engine.analysis.scoring import score_cases
from engine.editing.finding_edits import ToggleState
from engine.editing.scenario_edits import ToggleIntervention
from engine.model.scenarios import Scenario
from session import samples
from session.workspace import UNEXPECTED
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, even_dense, every_child, fish_kill
from tests.pages.driver import open_page, words
from ui.analyse import tables
from ui.analyse.questions import QUESTIONS


def ask(question, document, **settings):
    kept = {f"analyse.{key.replace('_', '.')}": json.dumps(value) for key, value in settings.items()}
    page = open_page("analyse", document, **kept, **{"analyse.question": json.dumps(question)})
    assert not page.exception
    assert UNEXPECTED not in words(page)
    return page


AWKWARD = {
    "one node with one state": Document(Network.from_tables({"A": (["a"], [], [1.0])})),
    "no arcs": Document(oracles.binary_network(A=([], 0.2), B=([], 1.0))),
    "all known": Document(oracles.collider(), findings={"A": "yes", "B": "no"}, interventions={"C": "no"}),
    "a likelihood": Document(oracles.confounded(), findings={"Y": (1, 0.25)}, interventions={"Z": "yes"}),
    "unfilled": samples.open_network("hidden-node.beliefboard.json"),
}


@pytest.mark.parametrize("document", AWKWARD.values(), ids=AWKWARD)
def test_every_question_has_something_to_say(document):
    page = ask("next", document)
    for question in QUESTIONS:
        page.selectbox("analyse.question").set_value(question).run()
        assert words(page).strip()
        assert UNEXPECTED not in words(page)
    for question, view in (("likeliest", "Chosen nodes"), ("sure", "One row")):
        assert words(ask(question, document, **{f"{question}_view": view})).strip()


def test_an_empty_canvas():
    assert "nothing to ask yet" in words(ask("next", Document()))


def test_choices_made_for_another_network_give_way():
    page = ask("joint", Document(fish_kill()), joint_of=["Smoker = yes"], joint_given=["Gone = no", "Survey = yes"])
    assert "Given Survey = yes, the probability of" in words(page)


@pytest.mark.parametrize(
    ("file", "asked", "supposed", "answer"),
    [
        ("chest-clinic", ["Short of breath = yes"], [], "0.43597"),
        ("chest-clinic", ["Smoker = yes", "X-ray = abnormal"], [], "0.075852"),
        ("chest-clinic", ["Lung cancer = present"], ["Smoker = yes", "X-ray = abnormal"], "0.64599"),
        ("burglar-alarm", ["Burglary = yes"], ["John calls = yes", "Mary calls = yes"], "0.28417"),
    ],
)
def test_textbook_queries(file, asked, supposed, answer):
    document = samples.open_network(f"{file}.beliefboard.json")
    assert f"({answer})" in words(ask("joint", document, joint_of=asked, joint_given=supposed))


def test_a_set_that_has_become_impossible_spoils_no_other():
    clash = Scenario({"Lung cancer": "present", "TB or cancer": "false"})
    sets = {"Clash": clash, "Smoker": Scenario({"Smoker": "yes"})}
    text = words(ask("sets", replace(Document(chest_clinic()), scenarios=sets)))
    assert "from **5.5%** (No findings) to **10.0%** (Smoker)" in text
    assert "Clash: Lung cancer = present and TB or cancer = false are impossible together" in text


def test_an_estimate_is_marked():
    network = even_dense()
    text = words(ask("joint", Document(network, findings=every_child(network)), joint_of=["r0 = yes"]))
    assert "Approximate" in text
    assert "% ± 0." in text


def test_scoring_opens_on_an_example_for_any_network():
    assert "Scored **20 simulated cases**" in words(ask("score", Document(fish_kill())))


@pytest.mark.parametrize(
    ("seen", "asked", "answer"),
    [
        ((), "Kill", 0.2989),
        (["Survey"], "Kill", 0.7733),
        (["Survey"], "Pollution", 0.3411),
        (["Survey", "Drought"], "Pollution", 0.2380),
    ],
)
def test_the_fish_kill(seen, asked, answer):
    text = words(ask("joint", Document(fish_kill(), findings=dict.fromkeys(seen, "yes")), joint_of=[f"{asked} = yes"]))
    assert float(re.search(r"\((0\.\d+)\)", text)[1]) == pytest.approx(answer, abs=5e-5)


def test_a_table_is_scored_again_only_when_that_could_change_the_scores(monkeypatch):
    calls = []
    monkeypatch.setattr(tables, "score_cases", lambda *job: calls.append(job) or score_cases(*job))
    page = ask("score", Document(chest_clinic()))
    workspace = page.session_state["workspace"]
    workspace.dispatch(ToggleState("Smoker", "yes"))
    assert "Scored **2,000 cases**" in words(page.run())
    assert len(calls) == 1
    workspace.dispatch(ToggleIntervention("Bronchitis", "present"))
    page.run()
    assert len(calls) == 2
