import numpy as np
import pytest
from hypothesis import given

from engine import Dataset, TooLarge, UserError
from engine.analysis.scoring import score_cases
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, dense_root_belief, even_dense, every_child, many_symptoms


@pytest.mark.parametrize("rows_worth_a_plan", [1, 2_000])  # rooted at the target, and not
@given(seed=oracles.seeds)
def test_every_row_matches_enumeration(seed, rows_worth_a_plan):
    network, random = oracles.random_network(seed, most_nodes=5, zeros=0.3), np.random.default_rng(seed)
    cells = {name: random.choice([*network.states(name), ""], 6).tolist() for name in network.names[:4]}
    target = network.names[0]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.analysis.scoring._ROWS_WORTH_A_PLAN", rows_worth_a_plan)
        scores = score_cases(network, Dataset.from_cells(cells), [target])
    for row in range(6):
        findings = {name: column[row] for name, column in cells.items() if column[row]}
        assert np.exp(scores.log_probabilities[row]) == pytest.approx(oracles.joint(network, findings).sum())
        findings.pop(target, None)
        expected = oracles.marginal(network, oracles.joint(network, findings), target)
        expected = expected / expected.sum() if expected.any() else expected * np.nan
        assert scores.posteriors[target].values[row] == pytest.approx(expected, nan_ok=True)


def test_a_blank_is_summed_out():
    scores = score_cases(oracles.collider(), Dataset.from_cells({"A": [""], "B": ["?"], "c": ["t"]}), ["A"])
    assert scores.results()["P(case)"] == pytest.approx([0.354])


def test_bad_rows_are_flagged_and_spoil_nothing():
    cells = {
        "Lung cancer": ["present", "", "maybe"],
        "TB or cancer": ["false", "", ""],
        "X-ray": ["", "abnormal", "Abnormal"],
        "Smoker": ["yes", "yes", "no"],
        "Note": ["mine", "", ""],
    }
    scores = score_cases(chest_clinic(), Dataset.from_cells(cells, [1, 3, 2]), ["Smoker"])
    results = scores.results()
    assert scores.flagged.tolist() == [True, False, True]
    assert results["P(Smoker = yes)"] == pytest.approx([np.nan, 0.68775, 0.68775], abs=1e-5, nan_ok=True)
    assert results["P(case)"][:2] == pytest.approx([0, 0.075852], abs=1e-6)
    assert results["Note 2"] == [
        "Impossible in this network.",
        "",
        "“maybe” under “Lung cancer” fits no state, and was read as blank.",
    ]
    assert scores.data.cells()["Note"].tolist() == ["mine", "", ""]
    assert scores.agreement("Smoker") == (3, 5)


def test_a_table_about_something_else():
    with pytest.raises(UserError, match="No column is named like a node"):
        score_cases(chest_clinic(), Dataset.from_cells({"Outlook": ["sunny"]}), ["Smoker"])


def test_over_the_memory_budget_each_row_is_sampled():
    network = even_dense()
    findings = every_child(network)
    scores = score_cases(network, Dataset.from_cells({name: [state] for name, state in findings.items()}), ["r0"])
    results = scores.results()
    error = results["Standard error of P(r0 = yes)"][0]
    assert results["P(r0 = yes)"][0] == pytest.approx(dense_root_belief(28), abs=4 * error)
    assert "P(case) (approximate)" in results
    with pytest.raises(TooLarge, match="at most 200 rows"):
        score_cases(network, Dataset.from_cells({name: [state] * 201 for name, state in findings.items()}), ["r0"])


def test_the_results_say_what_they_rest_on():
    cells = {
        "Smokes": ["yes", "no"],
        "X-ray": ["positive", "normal"],
        "Bronchitis": ["absent", ""],
        "Tuberculosis": ["", ""],
    }
    cells |= {"Lung cancer": ["absent", "absent"], "Visit to Asia": ["yes", "yes"]}
    results = score_cases(
        chest_clinic(),
        Dataset.from_cells(cells),
        ["Lung cancer", "Tuberculosis"],
        columns={"Smoker": "Smokes"},
        choices={"X-ray": {"positive": "abnormal"}},
        interventions={"Bronchitis": "present"},
        left_out=["Visit to Asia"],
    ).results()
    assert results["P(Lung cancer = present)"][0] == pytest.approx(0.64599, abs=1e-5)
    assert results["Columns used as findings"] == ["Smokes; X-ray"] * 2
    assert results["Interventions"] == ["do(Bronchitis = present)"] * 2
    assert results["X-ray read as"].tolist() == ["abnormal", "normal"]
    assert results["Note"] == ["", ""]


def test_a_targets_column_is_withheld_from_another_node_that_reads_it():
    scores = score_cases(oracles.collider(), Dataset.from_cells({"A": ["yes"]}), ["A"], columns={"C": "A"})
    assert scores.results()["P(A = yes)"] == pytest.approx([0.2])


def test_a_row_too_unlikely_for_floating_point_is_not_impossible():
    network, findings = many_symptoms(400, 1.001e-5, 1e-5)
    results = score_cases(network, Dataset.from_cells({name: ["yes"] for name in findings}), ["Ill"]).results()
    assert results["P(Ill = yes)"] == pytest.approx([1 / (1 + 1.001**-400)])
    assert results["ln P(case)"] == pytest.approx([400 * np.log(1e-5) + np.log((1 + 1.001**400) / 2)])
    assert np.isnan(results["P(case)"][0])
    assert "too small" in results["Note"][0]
