"""Weighted causes: their numbers, their pins, and how they follow changes."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize, stats

import engine
from engine.core.variable import Variable
from engine.editing.graph_edits import AddArc, AddNodes, Delete, ReverseArc
from engine.editing.knowledge_edits import SetOpinion
from engine.editing.noisy_edits import MakeNoisy
from engine.editing.state_edits import AddState, MoveState, RemoveState, RenameState
from engine.editing.state_naming import NameStates, UseStates
from engine.editing.table_edits import MakePlain, QuickFill, SetCell, SettleDrafts
from engine.editing.weighted_edits import (
    FitWeights,
    MakeWeighted,
    SetDirection,
    SetRule,
    SetScale,
    SetUncertainty,
    SetWeight,
    Unpin,
)
from engine.editing.weighted_fitting import described_closeness
from engine.editing.weighted_wording import described_weights
from engine.formats.native import saved_file
from engine.inference.sampling import sample_states
from engine.model.definitions.state_order import likely_order
from engine.model.definitions.weighted_fit import fitted
from engine.model.definitions.weighting import Weighting, shares
from engine.model.losses import Lost
from tests.engine.editing.habitat import CAUSES, LEVELS, family_document, given, habitat, row_of, typed
from tests.engine.editing.helpers import edited
from tests.oracles import weighted_rows

RULES = ["mean", "minimum", "maximum"]
GOOD = given("high", "medium", "medium", "low")
WEIGHING = (
    MakeWeighted("Habitat"),
    SetWeight("Habitat", "Snags", "2"),
    SetWeight("Habitat", "Prey", "2"),
    SetDirection("Habitat", "Roads", True),
)


def weighted(*edits, start=None):
    return edited(start or habitat(), *WEIGHING, *edits)


def definition(outcome):
    return outcome.document.node("Habitat").definition


def table(outcome):
    return outcome.document.network.table("Habitat")


def lost(outcome):
    return {loss.kind for loss in outcome.losses}


def random_weighting(numbers, rule, size):
    return Weighting(numbers.uniform(1.5, 8, size), numbers.random(size) < 0.5, rule, numbers.uniform(0.08, 0.3))


def test_a_row_is_a_normal_around_the_weighted_mean_cut_off_at_0_and_1():
    row = list(row_of(weighted().document, GOOD).values())
    assert np.round(row, 3).tolist() == [0.007, 0.414, 0.578]
    assert row == pytest.approx(np.diff(stats.truncnorm.cdf(np.arange(4) / 3, -0.7 / 0.15, 2, 0.7, 0.15)), rel=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_every_row_follows_the_formulas(seed):
    numbers = np.random.default_rng(seed)
    orders = [tuple(numbers.permutation(size)) for size in numbers.integers(1, 6, numbers.integers(2, 6))]
    weighting = random_weighting(numbers, RULES[seed % 3], len(orders) - 1)
    weighting = replace(weighting, weights=weighting.weights * (numbers.random(len(orders) - 1) < 0.7))
    expected = list(weighted_rows(orders, *vars(weighting).values()))
    assert weighting.table(orders).reshape(len(expected), -1) == pytest.approx(np.array(expected), abs=1e-10)


def test_far_tails_keep_their_digits():
    [row] = shares(np.array([0.1]), 0.03, 5)
    assert row[4] == pytest.approx(stats.norm.sf(0.7 / 0.03) / stats.norm.sf(-0.1 / 0.03), rel=1e-9, abs=0)


def test_with_no_uncertainty_a_centre_on_an_edge_is_shared():
    start = family_document({"A": ("no", "yes"), "B": ("no", "yes")}, ("no", "yes"))
    outcome = edited(start, MakeWeighted("Habitat"), SetUncertainty("Habitat", "0"))
    assert table(outcome)[..., 1].tolist() == [[0, 0.5], [0.5, 1]]


def test_one_bad_cause_sinks_a_minimum_and_one_good_one_lifts_a_maximum():
    mixed = given("low", "high", "high", "low")
    highs = [row_of(weighted(SetRule("Habitat", rule)).document, mixed)["high"] for rule in RULES]
    assert highs[1] < highs[0] < highs[2]


@pytest.mark.parametrize(
    ("states", "rising"),
    [
        ("yes no", "no yes"),
        ("False True", "False True"),
        ("present absent", "absent present"),
        ("high medium low", "low medium high"),
        ("medium High low", "low medium High"),
        ("Good Marginal Poor", "Poor Marginal Good"),
        ("yes partly no", "no partly yes"),
        ("severe mild none", "none mild severe"),
        ("10 9 8", "8 9 10"),
        (">50 20-50 <20", "<20 20-50 >50"),
        ("broken ok", "ok broken"),
        ("bare grass forest", "bare grass forest"),
    ],
)
def test_states_are_ranked_by_their_names_or_else_as_listed(states, rising):
    variable = Variable("A", states.split())
    assert [variable.states[place] for place in likely_order(variable)] == rising.split()


def test_the_order_in_which_states_are_listed_changes_nothing():
    backwards = weighted(start=family_document(dict.fromkeys(CAUSES, LEVELS[::-1]), LEVELS[::-1]))
    assert row_of(backwards.document, GOOD) == row_of(weighted().document, GOOD)


@pytest.mark.parametrize("node", ["Habitat", "Cover"])
def test_moving_a_state_whose_name_says_nothing_changes_no_row_unless_it_is_ranked_anew(node):
    start = family_document({"Cover": ("a", "b", "c")}, ("a", "b", "c"))
    before = edited(start, MakeWeighted("Habitat"), typed({"Cover": "c"}, (0.1, 0.2, 0.7), "a"))
    ranked = edited(before.document, MoveState(node, "a", 1, is_ranking=True))
    assert [(loss.kind, loss.node) for loss in ranked.losses] == [(Lost.RESCALED, "Habitat")]
    assert row_of(ranked.document, {"Cover": "c"}) == row_of(before.document, {"Cover": "c"})  # which is pinned
    after = edited(before.document, MoveState(node, "a", 1))
    assert not after.losses
    for state in "abc":
        assert row_of(after.document, {"Cover": state}) == row_of(before.document, {"Cover": state})


def test_renaming_a_state_keeps_its_rank_unless_the_new_names_tell_another():
    start = edited(family_document({"Cover": LEVELS[::-1]}), MakeWeighted("Habitat"))
    renamed = edited(start.document, RenameState("Cover", "low", "sparse"))
    assert (table(renamed).tolist(), renamed.losses) == (table(start).tolist(), ())

    start = edited(family_document({"Cover": ("yes", "no")}), MakeWeighted("Habitat"))
    preset = edited(start.document, NameStates("Cover", LEVELS, "yes"))
    assert table(preset).tolist() == table(edited(family_document({"Cover": LEVELS}), MakeWeighted("Habitat"))).tolist()
    assert "“Habitat” keeps its weights, but they now give another table." in preset.told


@pytest.mark.parametrize("old", [("yes", "no"), LEVELS[::-1], ("a", "b", "c")])
@pytest.mark.parametrize("new", [("yes", "no"), LEVELS, ("very low", *LEVELS, "very high")])
def test_other_states_give_the_table_that_they_would_have_given_from_the_start(old, new):
    late = edited(family_document({"Cover": old}, old), MakeWeighted("Habitat"), UseStates(("Habitat", "Cover"), new))
    assert table(late).tolist() == table(edited(family_document({"Cover": new}, new), MakeWeighted("Habitat"))).tolist()


def test_a_chosen_scale_outlasts_new_names():
    outcome = weighted(SetScale("Habitat", "Cover", LEVELS[::-1]), RenameState("Cover", "medium", "moderate"))
    assert row_of(outcome.document, GOOD | {"Cover": "low"}) == row_of(weighted().document, GOOD)


@pytest.mark.parametrize(
    ("states", "new", "rising"),
    [(LEVELS, "very low", (3, 0, 1, 2)), (LEVELS, "superb", (0, 1, 2, 3)), (LEVELS[::-1], "dire", (3, 2, 1, 0))],
)
def test_a_new_state_takes_its_place_on_the_scale(states, new, rising):
    outcome = edited(family_document({"Cover": LEVELS}, states), MakeWeighted("Habitat"), AddState("Habitat", new))
    assert (definition(outcome).orders[-1], lost(outcome)) == (rising, {Lost.RESCALED})
    assert table(outcome).min() > 0


def test_typing_pins_a_row_once_it_sums_to_1():
    draft = weighted(SetCell("Habitat", GOOD, "low", "0.2"))
    assert (definition(draft).pinned.sum(), len(definition(draft).annotations.draft_rows)) == (0, 1)
    assert table(draft).tolist() == table(weighted()).tolist()
    reweighed = edited(draft.document, SetWeight("Habitat", "Cover", "1"))
    assert len(definition(reweighed).annotations.draft_rows) == 1
    pinned = edited(reweighed.document, SettleDrafts("Habitat", "complement"), SetWeight("Habitat", "Cover", "3"))
    assert (definition(pinned).pinned.sum(), row_of(pinned.document, GOOD)["low"], pinned.losses) == (1, 0.2, ())
    assert (table(pinned) != table(weighted())).any(axis=-1).sum() == 1
    freed = edited(pinned.document, Unpin("Habitat", (GOOD,)))
    assert (freed.document, freed.told) == (weighted().document, "1 row follows the weights again.")


def test_a_new_parent_changes_no_belief_until_it_has_a_weight_and_can_go_again():
    before = weighted(typed(GOOD, (0.1, 0.2, 0.7)), AddNodes((Variable("Fire", ("yes", "no")),)))
    added = edited(before.document, AddArc("Fire", "Habitat"))
    assert "until you give it a weight" in added.told
    assert (table(added) == table(before)[..., np.newaxis, :]).all()
    assert (definition(added).pinned.sum(), added.losses) == (2, ())
    removed = edited(added.document, Delete(arcs=(("Fire", "Habitat"),)))
    assert (definition(removed), removed.losses) == (definition(before), ())


def test_without_a_parent_the_other_weights_stay_and_rows_pinned_for_one_of_its_states_go():
    outcome = weighted(typed(GOOD, (0.1, 0.2, 0.7)), Delete(("Snags",)))
    assert definition(outcome).weighting == Weighting((3, 2, 3), (False, False, True))
    assert lost(outcome) == {Lost.PINS, Lost.RESCALED}
    assert "averaged" not in outcome.told


def test_without_any_parent_it_is_a_plain_table_with_the_same_beliefs():
    outcome = weighted(Delete(CAUSES))
    assert table(outcome) == pytest.approx(engine.ask(weighted().document, {})["Habitat"])
    assert "“Habitat” is now a plain table, without its weights." in outcome.told


def test_pins_follow_states_as_typed_rows_do():
    pinned = weighted(typed(GOOD, (0.1, 0.3, 0.6))).document
    assert row_of(edited(pinned, RemoveState("Habitat", "high")).document, GOOD) == pytest.approx(
        {"low": 0.25, "medium": 0.75}
    )
    wider = edited(pinned, AddState("Cover", "very high"))
    assert (row_of(wider.document, GOOD), lost(wider)) == (row_of(pinned, GOOD), {Lost.RESCALED})
    assert not definition(wider).annotations.has("unfilled")


def test_a_partly_typed_table_keeps_its_rows_as_pins_and_its_drafts():
    draft = SetCell("Habitat", given(*["low"] * 4), "low", "0.9")
    outcome = edited(habitat(), typed(GOOD, (0.1, 0.2, 0.7)), draft, MakeWeighted("Habitat"))
    assert row_of(outcome.document, GOOD) == {"low": 0.1, "medium": 0.2, "high": 0.7}
    assert (definition(outcome).annotations.draft_rows, outcome.losses) == ([0], ())
    assert outcome.told.endswith("Your 1 typed row is pinned.")


@pytest.mark.parametrize("rule", RULES)
def test_a_whole_table_gives_back_the_weights_that_made_it(rule):
    plain = weighted(SetRule("Habitat", rule), MakePlain("Habitat"))
    outcome = edited(plain.document, MakeWeighted("Habitat"))
    assert (definition(outcome).weighting.rule, definition(outcome).pinned.sum()) == (rule, 0)
    assert table(outcome) == pytest.approx(table(plain), abs=0.001)


def test_a_whole_table_that_weights_cannot_give_is_named_and_can_come_back():
    plain = edited(
        family_document({"A": LEVELS}), *(typed({"A": s}, np.eye(3)[0 if s == "medium" else 2]) for s in LEVELS)
    )
    outcome = edited(plain.document, MakeWeighted("Habitat"))
    assert lost(outcome) == {Lost.NUMBERS}
    assert "), which was 100% where they give 29.2%." in outcome.told
    assert "That is a poor fit." in outcome.told
    assert edited(outcome.document, MakePlain("Habitat", is_unfitted=True)).document == plain.document


def test_changing_to_another_definition_names_the_parameters_that_go():
    noisy = weighted(MakeNoisy("Habitat"))
    assert "“Habitat” no longer has its weights." in noisy.told
    assert "no longer has its noisy parameters." in edited(noisy.document, MakeWeighted("Habitat")).told
    for edit in (QuickFill("Habitat", "uniform"), ReverseArc("Cover", "Habitat")):
        assert Lost.PARAMETERS in lost(weighted(edit))


def test_weights_are_fitted_to_a_few_pinned_rows():
    rows = [given(*["medium"] * place, "high", *["medium"] * (3 - place)) for place in range(4)] + [GOOD]
    pins = [typed(row, row_of(weighted().document, row).values()) for row in rows]
    outcome = edited(habitat(), MakeWeighted("Habitat"), SetUncertainty("Habitat", "0.4"), *pins, FitWeights("Habitat"))
    assert definition(outcome).weighting == Weighting((5, 3.33, 3.33, 5), (False, False, False, True))
    assert outcome.told == "The weights match the 5 pinned rows."


def test_a_fit_says_when_the_pins_are_too_few_or_another_rule_is_closer():
    assert "pin at least 5 rows" in weighted(typed(GOOD, (0.1, 0.3, 0.6)), FitWeights("Habitat")).told
    truth = weighted(SetRule("Habitat", "minimum"), *(SetWeight("Habitat", cause, "9") for cause in CAUSES)).document
    rows = [given(*truth.network.factor("Habitat").row_states(row)) for row in range(0, 81, 7)]
    outcome = weighted(*(typed(row, row_of(truth, row).values()) for row in rows), FitWeights("Habitat"))
    assert outcome.told.endswith("The minimum would fit better than the mean.")


@pytest.mark.parametrize("seed", range(24))
def test_a_fit_is_as_likely_as_the_truth_and_as_a_general_optimiser_makes_it(seed):
    numbers = np.random.default_rng(seed)
    orders = [tuple(numbers.permutation(size)) for size in numbers.integers(2, 5, numbers.integers(2, 6))]
    truth = random_weighting(numbers, RULES[seed % 3], len(orders) - 1)
    cells = numbers.multinomial(200, truth.table(orders)).astype(float)

    def cost(weighting):
        return -(cells * np.log(weighting.table(orders) + 1e-200)).sum() / cells.sum()

    best = optimize.minimize(
        lambda at: cost(replace(truth, weights=at[:-1], uncertainty=at[-1])),
        [*truth.weights, truth.uncertainty],
        bounds=[*[(0.1, 100)] * len(truth.weights), (0.02, 1)],
    )
    assert cost(fitted(Weighting.usual(len(orders) - 1, truth.rule), cells, orders)) < best.fun + 1e-3


@pytest.mark.parametrize("blanks", [0, 0.2])
def test_learning_finds_the_weights(blanks):
    truth, numbers = weighted().document.network, np.random.default_rng(0)
    cells = {
        name: ["" if numbers.random() < blanks else LEVELS[code] for code in codes]
        for name, codes in sample_states(truth, 3000, numbers).items()
    }
    start = edited(habitat(), MakeWeighted("Habitat"), typed(GOOD, (1, 0, 0))).document
    fit = engine.learn_parameters(start, engine.Dataset.from_cells(cells))
    found = definition(fit)
    assert (found.weighting.lowers, lost(fit)) == ((False, False, False, True), {Lost.PINS, Lost.NUMBERS})
    assert table(fit) == pytest.approx(truth.table("Habitat"), abs=0.06)
    assert fit.network.table("Habitat") == pytest.approx(table(fit), abs=1e-9)
    assert described_closeness(found, fit.network.factor("Habitat")).startswith("Learnt from 3,000 cases.")
    advised = edited(fit.document, SetOpinion("Habitat", GOOD, "Ecologist", {"low": 300}, 300))
    assert row_of(advised.document, GOOD)["low"] > 2 * row_of(fit.document, GOOD)["low"]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (SetWeight("Habitat", "Cover", "-1"), "for the weight of Cover is out of range. Type a number from 0 to 100"),
        (SetWeight("Habitat", "Fire", "1"), "“Fire” is no longer a parent"),
        (SetUncertainty("Habitat", "much"), "“much” for the uncertainty is not a number"),
        (SetScale("Habitat", "Cover", ("low", "high")), "The states of “Cover” have changed"),
        (FitWeights("Habitat"), "No row of “Habitat” is pinned"),
        (MakeWeighted("Cover"), "needs a parent and two states"),
        (Unpin("Cover"), "no longer has weights"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(edit, words):
    with pytest.raises(engine.UserError, match=words):
        weighted(edit)


@pytest.mark.parametrize(
    "damage",
    [
        {"weights": [1, 2]},
        {"weights": [1, 2, 3, -1]},
        {"orders": [[0, 1, 1]] * 5},
        {"pinned": [[81, [1, 0, 0]]]},
        {"pinned": [[-1, [1, 0, 0]]]},
        {"pinned": [[0, [1, 1, 0]]]},
        {"pinned": [[0, [1, 0]]]},
    ],
)
def test_a_damaged_file_is_refused(damage):
    file = json.loads(saved_file.write(weighted().document))
    file["nodes"][-1]["definition"] |= damage
    with pytest.raises(engine.UserError):
        saved_file.read(json.dumps(file).encode())


def test_it_is_described_in_one_line():
    outcome = weighted(SetWeight("Habitat", "Prey", "0"), typed(GOOD, (0.1, 0.2, 0.7)))
    assert described_weights(definition(outcome), outcome.document.network.factor("Habitat").variables) == (
        "Weighted mean of Cover (raises, weight 3), Snags (raises, weight 2), Prey (no weight) and "
        "Roads (lowers, weight 3), with uncertainty 0.15. 1 row is pinned to typed numbers."
    )


def test_a_new_state_that_is_moved_to_the_top_of_a_rising_list_is_the_lowest():
    start = edited(family_document({"Oxygen": LEVELS}), MakeWeighted("Habitat")).document
    added = edited(start, AddState("Oxygen", "anoxic", is_ranking=True))
    assert "the scale now runs from low to anoxic" in added.message
    moved = edited(added.document, *[MoveState("Oxygen", "anoxic", -1, is_ranking=True)] * 3)
    assert "the scale now runs from anoxic to high" in moved.message
    chances_of_low = moved.document.network.table("Habitat")[:, 0]
    assert (np.diff(chances_of_low) < 0).all()


@pytest.mark.parametrize("states", [LEVELS, ("north", "south")])
def test_a_move_keeps_the_ranks_of_a_named_scale_or_of_two_states(states):
    start = edited(family_document({"Cause": states}), MakeWeighted("Habitat")).document
    moved = edited(start, MoveState("Cause", states[0], 1, is_ranking=True))
    assert row_of(moved.document, {"Cause": states[0]}) == pytest.approx(row_of(start, {"Cause": states[0]}))
    assert "no belief changed" in moved.message
