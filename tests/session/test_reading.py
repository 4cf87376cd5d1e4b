import pytest

from engine.editing.edit import apply
from engine.editing.group_edits import MakeGroup
from engine.editing.scenario_edits import SaveScenario
from tests.session.tab import Tab


@pytest.fixture
def tab():
    tab = Tab()
    tab.mail(stored={})
    return tab


def rows(comparison, part):
    return [tuple(row.values()) for row in comparison[part]]


def test_a_target_is_shown_before_and_after_the_findings(tab):
    tab.send("SetTargets", nodes=["Lung cancer"])
    assert rows(tab.values["results"]["byFindings"], "targets")[0] == ("Lung cancer", "present", "", "5.5%")

    tab.send("ToggleState", node="Smoker", state="yes")

    results = tab.values["results"]
    assert rows(results["byFindings"], "targets")[0] == ("Lung cancer", "present", "5.5%", "10.0%")
    assert rows(results["byFindings"], "most")[0] == ("Bronchitis", "present", "45.0%", "60.0%")
    levels = dict(results["byFindings"]["levels"])
    assert (levels["Bronchitis"], levels["Lung cancer"]) == (2, 1)
    assert levels.keys().isdisjoint({"Smoker", "Visit to Asia", "Tuberculosis"})
    assert results["byLastChange"] is None


def test_the_last_change_can_be_seen_by_itself_until_another_network_is_opened(tab):
    tab.send("ToggleState", node="Smoker", state="yes")
    tab.send("ToggleState", node="X-ray", state="abnormal")
    tab.send("MoveNodes", positions={"Smoker": [0, 0]})

    last = tab.values["results"]["byLastChange"]
    assert ("Lung cancer", "present", "10.0%", "64.6%") in rows(last, "most")
    assert "Bronchitis" not in dict(last["levels"])

    tab.send("OpenStored", work="other", text=tab.autosaved())
    assert tab.values["results"]["byLastChange"] is None


def test_many_targets_show_the_same_states_whatever_is_observed(tab):
    others = list(tab.document.nodes)
    tab.send("AddListedNodes", text="Tide: low, medium, high\nFog")
    tab.send("SetTargets", nodes=[*others, "Tide"])
    expected = [(name, tab.document.network.states(name)[0]) for name in others]
    for state in ("low", "high"):
        tab.send("ToggleState", node="Tide", state=state)
        shown = [row[:2] for row in rows(tab.values["results"]["byFindings"], "targets")]
        assert shown == [*expected, ("Tide", "low"), ("Tide", "medium"), ("Tide", "high")]


def test_a_step_brings_back_which_groups_were_open_and_follows_their_names(tab):
    tab.send("MakeGroup", name="Travel", nodes=["Visit to Asia", "Tuberculosis"])
    tab.send("RecordStep")
    tab.send("CollapseGroups", groups=["Travel"])
    tab.send("RecordStep")
    tab.send("ChangeGroup", group="Travel", name="Abroad")
    stored = tab.autosaved()
    tab.send("Present", height=720)
    for number, is_collapsed in ((0, False), (1, True), (0, False)):
        tab.send("GoToStep", number=number)
        assert tab.values["dress"]["groups"][0]["isCollapsed"] is is_collapsed
    assert tab.autosaved() == stored

    tab.send("Present", height=0)
    tab.send("Ungroup", groups=["Abroad"])
    assert [dict(step.collapsed) for step in tab.document.steps] == [{}, {}]


def test_a_new_group_names_the_nodes_that_only_seem_to_be_in_it(tab):
    places = {name: [400 * place, 0] for place, name in enumerate(tab.document.nodes)}
    first, between, last, *_ = places
    tab.send("MoveNodes", positions=places)
    assert f"runs past “{between}”." in apply(tab.document, MakeGroup("Apart", (first, last))).message
    assert apply(tab.document, MakeGroup("Together", (first, between))).message == ""


def test_the_scenario_in_force_is_known_by_its_findings(tab):
    tab.send("ToggleState", node="Smoker", state="yes")
    tab.send("SaveScenario", name="Smokes")
    assert tab.values["status"]["scenario"] == "Smokes"
    tab.send("ToggleState", node="X-ray", state="normal")
    assert (tab.values["status"]["scenario"], tab.values["status"]["scenarios"]) == (None, ["Smokes"])


def test_a_group_opens_within_a_presented_step_and_the_step_stays(tab):
    tab.send("MakeGroup", name="Travel", nodes=["Visit to Asia"])
    tab.send("CollapseGroups", groups=["Travel"])
    tab.send("ToggleState", node="Smoker", state="yes")
    tab.send("RecordStep")
    tab.send("Retract")
    stored = tab.autosaved()
    tab.send("Present", height=720)
    tab.send("GoToStep", number=0)

    tab.send("CollapseGroups", groups=["Travel"], are_collapsed=False)

    assert (tab.values["dress"]["groups"][0]["isCollapsed"], dict(tab.document.findings)) == (False, {"Smoker": "yes"})
    assert tab.autosaved() == stored


def test_a_close_up_of_a_collapsed_group_shows_its_nodes_and_no_others(tab):
    places = {"Smoker": [-2000, 2000], "Bronchitis": [2000, 2000], "X-ray": [-100, 5000], "Tuberculosis": [100, 2000]}
    tab.send("MoveNodes", positions=places)
    tab.send("MakeGroup", name="Wide", nodes=["Smoker", "Bronchitis"])
    tab.send("MakeGroup", name="Tall", nodes=["X-ray", "Tuberculosis"])
    tab.send("CollapseGroups", groups=["Wide", "Tall"])
    x, y = (sum(tab.document.diagram.positions[name][axis] for name in ("Smoker", "Bronchitis")) / 2 for axis in (0, 1))
    tab.send("RecordStep", view=[x - 200, y - 100, x + 200, y + 100])
    assert tab.document.steps[0].shown == ("Bronchitis", "Smoker")


def test_an_edit_that_changes_nothing_offers_no_undo_of_the_step_before(tab):
    work = tab.workspace.work
    for has_undo in (True, False):
        work.dispatch(SaveScenario("Nothing known"), offers_undo=True)
        tab.mail()
        assert any(effect.get("undo") for effect in tab.effects) is has_undo


def test_only_the_ratios_of_a_likelihood_are_known_so_it_has_no_probability(tab):
    tab.send("SetLikelihood", node="X-ray", texts={"abnormal": "0.8", "normal": "0.2"})
    assert tab.values["status"]["evidence"] == ""
    tab.send("ToggleState", node="X-ray", state="abnormal")
    assert tab.values["status"]["evidence"] == "11.0%"
