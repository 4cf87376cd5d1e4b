import itertools

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import softmax, xlogy

import engine
from engine.analysis.case_support import dirichlet_counts
from engine.core.priors import add_k
from engine.data.matching import observe
from engine.editing.graph_edits import AddArc, AddNode, Delete
from engine.editing.knowledge_edits import SetOpinion
from engine.editing.learning_edits import AdoptFit, prior_knowledge_of
from engine.editing.noisy_edits import MakeNoisy, SetNoisyCell
from engine.editing.state_edits import AddState, MoveState
from engine.editing.table_edits import MakePlain, SetCell
from engine.formats.native import saved_file
from engine.learning.em import finish
from engine.learning.parameters.fitting import Problem, learning
from engine.learning.parameters.stepping import Moment
from engine.model.definitions.noisy_fit import fitted
from engine.model.definitions.noisy_max import NoisyMax
from tests.engine.editing.helpers import edited, first_column
from tests.oracles import YES_NO, binary_network, collider

NOISY_OR = binary_network(A=([], 0.3), B=([], 0.4), C=(["A", "B"], 0.81, 0.62, 0.525, 0.05))


def drawn(states=("yes", "no"), **parents):
    nodes = [AddNode(name, states=names) for name, names in parents.items()]
    return edited(engine.Document(), AddNode("C", states=states), *nodes, *(AddArc(p, "C") for p in parents)).document


def resting(document):
    """The absent state, and each parent's off state."""
    noisy, family = document.node("C").definition, document.network.factor("C").variables
    off = [parent.states[state] for parent, state in zip(family, noisy.off_states(family), strict=False)]
    return family[-1].states[noisy.severity[0]], *off


def strengths(document):
    noisy = document.node("C").definition
    return [*(cause[0, 0] for cause in noisy.causes), noisy.leak[0]]


def by_enumeration(causes, leak):
    """The table in which the last state is the most severe."""
    table = np.zeros((*map(len, causes), len(leak)))
    for row in np.ndindex(table.shape[:-1]):
        effects = [leak, *(cause[state] for cause, state in zip(causes, row, strict=True))]
        for states in itertools.product(range(len(leak)), repeat=len(effects)):
            table[(*row, max(states))] += np.prod([effect[s] for effect, s in zip(effects, states, strict=True)])
    return table


@pytest.mark.parametrize("seed", range(9))
def test_the_fit_is_as_likely_as_the_best_that_scipy_finds(seed):
    random = np.random.default_rng(seed)
    sizes, count = [(2, 2), (3, 2), (2, 2, 2)][seed % 3], 2 + seed // 6
    cases = random.poisson(random.choice([0.7, 5, 40], (*sizes, count))).astype(float)
    cases[(0,) * len(sizes)] += 1

    def cost(free):
        leak, *rows = softmax(free.reshape(-1, count), axis=1)
        parts = np.split(np.array(rows), np.cumsum([size - 1 for size in sizes])[:-1])
        causes = [np.vstack([np.eye(count)[0], part]) for part in parts]
        return -xlogy(cases, NoisyMax.of(range(count), causes, leak).probabilities() + 1e-300).sum()

    best = minimize(cost, np.zeros((1 + sum(sizes) - len(sizes)) * count), method="BFGS").fun
    fit = fitted(cases, range(count), [0] * len(sizes))
    ours = -xlogy(cases, by_enumeration(fit.causes, fit.leak)).sum()
    assert best - 0.01 <= ours <= best + 1e-8


@pytest.mark.parametrize("seed", range(20))
def test_a_table_that_is_noisy_gives_back_its_parameters_and_its_off_states(seed):
    random = np.random.default_rng(seed)
    count, states = 2 + seed % 2, ["p", "q", "r"]
    causes, leak = random.dirichlet(np.ones(count), (2, 3)), random.dirichlet(np.ones(count))
    causes[0, seed % 3] = causes[1, 1] = np.eye(count)[0]
    table = by_enumeration(causes, leak)
    roots = {name: (states, [], [0.2, 0.3, 0.5]) for name in "AB"}
    network = engine.Network.from_tables({**roots, "C": (["none", "some", "all"][:count], ["A", "B"], table)})
    outcome = edited(network, MakeNoisy("C"))
    assert (outcome.message, outcome.losses) == ("Fitted to your table, which it gives exactly.", ())
    assert resting(outcome.document) == ("none", states[seed % 3], "q")
    assert np.array(outcome.document.node("C").definition.causes) == pytest.approx(causes, abs=1e-8)


def test_a_tiny_probability_stays_possible():
    rare = binary_network(A=([], 0.3), B=([], 0.4), C=(["A", "B"], 0.8, 0.6, 0.5, 1e-20))
    assert strengths(edited(rare, MakeNoisy("C")).document) == pytest.approx([0.6, 0.5, 1e-20], rel=1e-6, abs=0)


def test_round_numbers_come_back_round():
    assert strengths(edited(NOISY_OR, MakeNoisy("C")).document) == [0.6, 0.5, 0.05]
    either = binary_network(A=([], 0.3), B=([], 0.4), C=(["A", "B"], 1, 1, 1, 0))
    assert strengths(edited(either, MakeNoisy("C")).document) == [1, 1, 0]


def test_a_table_that_is_not_noisy_is_told_how_far_it_moved_and_can_be_had_back():
    outcome = edited(collider(), MakeNoisy("C", "no"))
    moved = np.abs(outcome.document.network.table("C") - collider().table("C"))
    assert f"The largest difference is {100 * moved.max():.1f} percentage points: P(C = yes | A = " in outcome.message
    reopened = saved_file.read(saved_file.write(outcome.document))
    assert edited(reopened, MakePlain("C", is_unfitted=True)).document == engine.Document(collider())


def test_another_choice_is_fitted_to_the_typed_table_again():
    wrong = edited(NOISY_OR, MakeNoisy("C"), MakeNoisy("C", off=("A", "yes")))
    assert resting(wrong.document) == ("no", "yes", "no")
    assert "do not seem to act on their own" in wrong.message
    assert strengths(edited(wrong.document, MakeNoisy("C", off=("A", "no"))).document) == [0.6, 0.5, 0.05]


@pytest.mark.parametrize(
    ("states", "off"),
    [
        (("good", "weak", "dead"), "good"),
        (("dead", "weak", "Good"), "Good"),
        (("high", "low"), "low"),
        (("low", "medium", "high"), "low"),
        (("low", "normal", "high"), "normal"),
        (("never", "sometimes", "daily"), "never"),
        (("no rain", "rain"), "no rain"),
    ],
)
def test_names_say_which_state_is_off_or_absent(states, off):
    assert resting(edited(drawn(states, A=states), MakeNoisy("C")).document) == (off, off)


def test_a_table_overrules_the_names():
    def car(battery):
        tables = {"A": (battery, [], [0.8, 0.1, 0.1]), "B": (YES_NO, [], [0.9, 0.1])}
        starts = np.outer([0.99, 0.5, 0.01], [1, 0.1])
        tables["C"] = YES_NO, ["A", "B"], np.stack([starts, 1 - starts], axis=-1)
        return edited(engine.Network.from_tables(tables), MakeNoisy("C"))

    assert resting(car(["good", "weak", "dead"]).document) == ("yes", "good", "yes")
    assert "exactly" in car(["dead", "weak", "good"]).message


def test_the_user_chooses_the_off_state_and_it_follows_the_states():
    start = edited(drawn(A=("red", "amber", "green"), B=("x", "z")), MakeNoisy("C")).document
    typed = edited(start, SetNoisyCell("C", ("A", "amber"), "yes", "0.3"), SetNoisyCell("C", ("B", "x"), "yes", "0.8"))
    outcome = edited(typed.document, MakeNoisy("C", off=("A", "red")), MakeNoisy("C", off=("B", "x")))
    noisy = outcome.document.node("C").definition
    assert [cause[:, 0].tolist() for cause in noisy.causes] == [[0, 0.3, 0.5], [0, 0.8]]
    assert noisy.invented[0][:, 0].tolist() == [False, False, True]
    assert resting(edited(outcome.document, MoveState("A", "red", 1)).document) == ("no", "red", "x")
    assert "its numbers for A = amber" in edited(typed.document, MakeNoisy("C", off=("A", "amber"))).told


def test_invented_numbers_stay_marked_until_they_are_typed():
    def unfilled(*edits):
        document = saved_file.read(saved_file.write(edited(start, MakeNoisy("C"), *edits).document))
        return document.node("C").annotations.unfilled.ravel().tolist()

    start = drawn(A=YES_NO, B=YES_NO)
    first, second = (SetNoisyCell("C", (name, "yes"), "yes", "0.5") for name in "AB")
    assert unfilled() == [True, True, True, False]
    assert unfilled(first) == unfilled(first, MakePlain("C")) == [True, False, True, False]
    assert unfilled(first, AddState("C"), MoveState("C", "no", -1)) == [True, False, True, False]
    assert not any(unfilled(first, second))
    assert unfilled(first, second, AddState("A")) == [False] * 4 + [True] * 2
    assert first_column(edited(start, MakeNoisy("C"), first, Delete(("B",))), "C") == [0.5, 0]


def test_an_invented_number_never_blocks_a_typed_one():
    start = edited(drawn(("none", "mild", "severe"), A=YES_NO), MakeNoisy("C")).document
    noisy = edited(start, SetNoisyCell("C", ("A", "yes"), "severe", "0.9")).document.node("C").definition
    assert (noisy.causes[0][0].tolist(), noisy.invented[0][0].tolist()) == ([0.1, 0, 0.9], [False, True, False])


def test_only_the_filled_rows_are_fitted():
    row = SetCell("C", {"A": "yes", "B": "no"}, "yes", "0.8")
    outcome = edited(drawn(A=YES_NO, B=YES_NO), row, MakeNoisy("C"))
    assert (strengths(outcome.document), outcome.losses) == ([0.8, 0.5, 0], ())
    assert outcome.document.node("C").annotations.unfilled.ravel().tolist() == [True, False, True, False]


def simulated(count, chances, leak, seed=0):
    random = np.random.default_rng(seed)
    present = random.random((count, len(chances))) < 0.3
    effect = (present & (random.random(present.shape) < chances)).any(axis=1) | (random.random(count) < leak)
    columns = {**dict(zip("ABDEFGHI", present.T, strict=False)), "C": effect}
    return {name: np.where(column, "yes", "no").tolist() for name, column in columns.items()}


def learnt(document, columns, is_adding=False):
    seen = observe(document.network, engine.Dataset.from_cells(columns))
    fit = finish(learning(document.network, seen, add_k(1), 0, prior_knowledge_of(document, is_adding)))
    outcome = edited(document, AdoptFit(fit))
    assert outcome.document.network == fit.network
    return outcome


def test_a_noisy_node_adds_new_cases_to_those_with_blanks():
    start = edited(drawn(A=YES_NO, B=YES_NO), MakeNoisy("C")).document
    first, second = simulated(3000, [0.8, 0.5], 0.1), simulated(300, [0.8, 0.5], 0.1, seed=1)
    random = np.random.default_rng(2)
    first = {name: np.where(random.random(3000) < 0.7, "", cells).tolist() for name, cells in first.items()}
    added = learnt(learnt(start, first).document, second, is_adding=True)
    both = learnt(start, {name: first[name] + second[name] for name in first})
    assert first_column(added, "C") == pytest.approx(first_column(both, "C"), abs=0.01)
    assert added.document.node("C").annotations.worth.sum() < 1000


def test_a_noisy_node_learns_its_parameters_from_fewer_cases_than_its_table_has_cells():
    chances = np.linspace(0.1, 0.8, 8)
    start = edited(drawn(**dict.fromkeys("ABDEFGHI", YES_NO)), MakeNoisy("C")).document
    outcome = learnt(start, simulated(500, chances, 0.05))
    node = outcome.document.node("C")
    plain = learnt(edited(start, MakePlain("C")).document, simulated(500, chances, 0.05))
    truth = 1 - 0.95 * np.prod(list(itertools.product(*([1 - chance, 1] for chance in chances))), axis=1)
    noisy_miss, plain_miss = (np.abs(first_column(one, "C") - truth).mean() for one in (outcome, plain))
    assert noisy_miss < plain_miss / 5
    assert (node.annotations.cases.sum(), node.annotations.has("unfilled"), node.definition.invented) == (
        500,
        False,
        (),
    )
    assert "noisy parameters of “C” were fitted" in outcome.message


def test_two_batches_teach_a_noisy_node_what_both_together_do():
    start = edited(drawn(A=YES_NO, B=YES_NO), MakeNoisy("C"), SetOpinion("C", {"A": "yes", "B": "yes"}, "Vet", {}, 4))
    first, second = simulated(60, [0.6, 0.3], 0.1), simulated(40, [0.2, 0.9], 0.1, seed=1)
    together = learnt(start.document, {name: first[name] + second[name] for name in first}).document
    half = saved_file.read(saved_file.write(learnt(start.document, first).document))
    assert strengths(learnt(half, second, is_adding=True).document) == pytest.approx(strengths(together))
    opinion = SetOpinion("C", {"A": "yes", "B": "no"}, "Vet", {"yes": 30}, 30)
    before, after = learnt(edited(start.document, opinion).document, first), edited(half, opinion)
    assert strengths(after.document) == pytest.approx(strengths(before.document))


def test_stepping_through_em_shows_the_noisy_table_of_each_moment():
    columns = simulated(100, [0.7, 0.4], 0.1)
    columns["A"][::2] = [""] * 50
    start = edited(drawn(A=YES_NO, B=YES_NO), MakeNoisy("C")).document
    seen = observe(start.network, engine.Dataset.from_cells(columns))
    first = Moment.first(Problem(start.network, seen, add_k(0), prior_knowledge_of(start)), "current")
    assert [entry.value for entry in first.entries(["C"], 4)] == pytest.approx([0.75, 0.5, 0.5, 0], abs=1e-5)
    both, only_a, only_b, neither = (1 - entry.value for entry in first.iterated().entries(["C"], 4))
    assert both * neither == pytest.approx(only_a * only_b)


def test_a_hidden_cause_of_noisy_nodes_is_learnt():
    rows = []
    for row in itertools.product(YES_NO, repeat=3):
        ill, well = (np.prod([chance if state == "yes" else 1 - chance for state in row]) for chance in (0.8, 0.1))
        rows += [row] * round(5000 * (0.3 * ill + 0.7 * well))
    columns = dict(zip("CDE", zip(*rows, strict=True), strict=True))
    edits = [edit for name in "CDE" for edit in (AddNode(name), AddArc("A", name), MakeNoisy(name))]
    document = learnt(edited(engine.Document(), AddNode("A"), *edits).document, columns).document
    assert [document.network.table("A")[0], *strengths(document)] == pytest.approx([0.3, 0.7 / 0.9, 0.1], abs=0.005)


def test_with_blanks_em_finds_the_likeliest_noisy_parameters():
    columns = simulated(300, [0.7, 0.4], 0.1)
    columns["A"][::2] = [""] * 150
    start = edited(drawn(A=YES_NO, B=YES_NO), MakeNoisy("C")).document
    fit = engine.learn_parameters(start, engine.Dataset.from_cells(columns), prior_count=0)
    a, b, c = (np.array(columns[name]) for name in "ABC")

    def cost(free):
        prior, first, second, leak = free
        calm = (1 - leak) * np.where(b == "yes", 1 - second, 1)
        if_yes, if_no = (np.where(c == "yes", 1 - chance, chance) for chance in (calm * (1 - first), calm))
        return -np.log(prior * if_yes * (a != "no") + (1 - prior) * if_no * (a != "yes")).sum()

    best = minimize(cost, [0.5] * 4, bounds=[(0.001, 0.999)] * 4)
    assert strengths(fit.document) == pytest.approx(best.x[1:], abs=1e-3)


def test_a_table_too_large_to_fit_names_what_it_loses(monkeypatch):
    monkeypatch.setattr("engine.model.definitions.noisy_fit._MOST_WORK", 10)
    outcome = edited(NOISY_OR, MakeNoisy("C"))
    assert "“C” no longer has its earlier numbers." in outcome.told
    assert outcome.document.node("C").definition.invented
    assert "“C” is now a plain table" in learnt(outcome.document, simulated(50, [0.6, 0.5], 0.05)).told


def test_a_fitted_row_without_cases_of_its_own_is_not_taken_for_exact():
    start = edited(drawn(**dict.fromkeys("ABDEFGHI", YES_NO)), MakeNoisy("C")).document
    document = learnt(start, simulated(50, np.linspace(0.1, 0.8, 8), 0.05)).document
    assert (document.node("C").annotations.cases == 0).any()
    assert (dirichlet_counts(document, "C", typed_cases=0) > 0).all()


def noisy_level(*parent_states, levels=("low", "normal", "high")):
    nodes = AddNode("Cause", states=parent_states), AddNode("Level", states=levels)
    return edited(engine.Document(), *nodes, AddArc("Cause", "Level"), MakeNoisy("Level")).document


@pytest.mark.parametrize("other", ["low", "high"])
@pytest.mark.parametrize("levels", list(itertools.permutations(["low", "normal", "high"])))
def test_another_absent_state_says_whose_numbers_move_and_changing_back_restores_them(other, levels):
    typed = [SetNoisyCell("Level", ("Cause", "yes"), state, text) for state, text in [("low", ".7"), ("high", ".05")]]
    before = edited(noisy_level("yes", "no", levels=levels), *typed).document
    changed = edited(before, MakeNoisy("Level", absent=other, is_swap=True))
    assert f"The numbers for “{other}” now stand for “normal”." in changed.message
    assert edited(changed.document, MakeNoisy("Level", absent="normal", is_swap=True)).document == before


def test_of_states_named_as_ranges_the_lowest_does_nothing():
    document = noisy_level("15° to 30°", "under 15°", "over 30°")
    assert document.node("Level").definition.off == (1,)


def test_another_off_state_names_the_one_row_that_it_clears():
    typed = SetNoisyCell("Level", ("Cause", "b"), "high", ".3")
    outcome = edited(noisy_level("a", "b", "c"), typed, MakeNoisy("Level", off=("Cause", "b")))
    assert "“Level” no longer has its numbers for Cause = b, which now does nothing." in outcome.told
    assert "earlier numbers" not in outcome.told


def test_the_user_chooses_the_state_that_wins():
    typed = [SetNoisyCell("C", (parent, "yes"), state, "1") for parent, state in [("A", "yes"), ("B", "minor")]]
    start = edited(drawn(A=YES_NO, B=YES_NO), MakeNoisy("C"), AddState("C", "minor"), *typed).document
    assert start.network.table("C")[0, 0].tolist() == [0, 0, 1]
    ranked = edited(start, MakeNoisy("C", winner="yes")).document
    assert ranked.network.table("C")[:, 0].tolist() == [[1, 0, 0], [0, 0, 1]]


def test_numbers_that_pass_to_the_other_of_two_states_are_said_to():
    typed = SetNoisyCell("Level", ("Cause", "yes"), "high", ".3"), SetNoisyCell("Level", ("Cause", "yes"), "low", "0")
    outcome = edited(noisy_level("yes", "no"), *typed, MakeNoisy("Level", off=("Cause", "yes")))
    assert outcome.message == "The numbers for Cause = yes now stand for Cause = no."


def test_the_state_that_was_off_is_said_to_get_stand_ins():
    outcome = edited(noisy_level("a", "b", "c"), MakeNoisy("Level", off=("Cause", "a")))
    assert outcome.message == "Cause = c now has stand-in numbers, for you to replace."


def test_a_new_state_is_said_to_win_until_it_is_moved_between_the_others():
    start = edited(drawn(("none", "mild", "severe"), A=YES_NO), MakeNoisy("C"), SetNoisyCell("C", None, "mild", "0.1"))
    added = edited(start.document, AddState("C", "moderate"))
    assert "When causes disagree, “moderate” beats “severe”" in added.message
    moved = edited(added.document, MoveState("C", "moderate", -1, is_ranking=True))
    assert moved.document.node("C").definition.severity == (0, 1, 2, 3)
