"""Starts, steps, hidden nodes and filled tables."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings

import engine
from benchmarks.em import Job, latent_class, pyagrum_em
from benchmarks.peers import standard_network
from engine.core.priors import add_k
from engine.data.categories import as_categories
from engine.data.matching import observe
from engine.editing.graph_edits import AddNodes
from engine.editing.knowledge_edits import AddHiddenNode, LockTables, ResizeHiddenNode
from engine.editing.learning_edits import AdoptFit, prior_knowledge_of
from engine.learning.em import finish, peaks
from engine.learning.imputation import filling
from engine.learning.parameters.fitting import Problem
from engine.learning.parameters.hidden_nodes import best_state_count, choosing_states, freedom_of, profile_of
from engine.learning.parameters.stepping import Moment
from engine.learning.structure.settings import Settings
from engine.learning.validation.candidates import comparing_with_methods
from session import samples
from tests.engine.editing.helpers import edited
from tests.oracles import binary_network, collider, joint, marginal, random_network, seeds, simulated_cells

table = engine.Dataset.from_cells
HIDDEN = samples.open_network("hidden-node.beliefboard.json").network
COUNTS = engine.read_table(samples.table_path("hidden-node-counts.csv"))
STARTS = ["usual", "made_up", "random", "current", "uniform"]


def lecture():
    return Problem(HIDDEN, observe(HIDDEN, COUNTS), add_k(0))


@pytest.mark.parametrize(
    "job",
    [
        Job("blanks", standard_network("child"), blanks=0.2),
        Job("hidden", standard_network("alarm"), hidden=("LVFAILURE", "INTUBATION")),
        Job("classes", latent_class(6, 3), blanks=0.1, hidden=("kind",)),
    ],
    ids=lambda job: job.name,
)
def test_one_step_matches_pyagrum(job):
    cells = job.cells(60)
    first = Moment.first(Problem(job.network, observe(job.network, table(cells)), add_k(1)), "random")
    start = job.network.with_factors(first.problem.model.split(first.parameters))
    theirs, ours = pyagrum_em(start, cells, 1), first.iterated().fit.network
    for name in start.names:
        expected = theirs.cpt(name).reorganize([name, *reversed(start.parents(name))]).toarray()
        assert ours.table(name) == pytest.approx(expected, abs=1e-9)


@given(seeds)
@settings(max_examples=40)
def test_the_objective_never_falls_from_any_start_with_any_lock(seed):
    network = random_network(seed, most_nodes=5, least_states=2, zeros=0.15)
    cells = simulated_cells(network, 30, seed, blanks=0.3, without=network.names[1:2] * (seed % 2))
    knowledge = prior_knowledge_of(edited(network, LockTables(network.names[: seed % 3])).document)
    problem = Problem(network, observe(network, table(cells)), add_k(seed % 4 / 2), knowledge)
    fit = finish(problem.solving(seed, STARTS[seed % 5], 2))
    assert np.isfinite(fit.log_likelihood)
    for curve in fit.curves:
        assert all(later >= earlier - 1e-9 for earlier, later in itertools.pairwise(curve))
    assert all(fit.network.factor(name) == table for name, table in knowledge.locked.items())


def test_a_uniform_start_sticks_and_the_others_reach_the_top():
    stuck = finish(lecture().solving(start="uniform"))
    assert (stuck.log_likelihood, stuck.stuck) == (pytest.approx(-1781.0663, abs=1e-4), ("H",))
    assert finish(Moment.first(lecture(), "uniform").playing()).iteration == 2
    for start in ("made_up", "random"):
        assert finish(lecture().solving(start=start)).log_likelihood == pytest.approx(-1729.0965, abs=1e-3)
        end = finish(Moment.first(lecture(), start).playing())
        assert (end.curve[-1], end.is_settled, end.fit.stuck) == (pytest.approx(-1729.0965, abs=1e-3), True, ())
        assert (np.diff(end.curve) > -1e-9).all()


def test_the_augmented_table_holds_each_rows_posterior_and_counts_up_to_the_new_tables():
    after_e = Moment.first(lecture(), "random", 3).next()
    rows, total = after_e.augmented()
    assert (after_e.columns, total, [row.count for row in rows][:2]) == (("A", "B", "C", "H"), 8, [143, 329])
    for row in rows:
        known = dict(zip("ABC", row.states, strict=False))
        exact = marginal(HIDDEN, joint(after_e.fit.network, known), "H")
        assert [line.expected_count for line in row.lines] == pytest.approx(row.count * exact / exact.sum())
    lines = [line for row in rows for line in row.lines if line.states[3] == "t"]
    share = sum(line.expected_count for line in lines if line.states[1] == "t") / sum(x.expected_count for x in lines)
    after_m = after_e.next()
    assert after_m.fit.network.table("B")[0, 0] == pytest.approx(share)
    assert after_m.augmented() == (rows, total)


def test_made_up_data_give_the_first_tables():
    first = Moment.first(lecture(), "made_up", 1)
    lines = [row.lines[0] for row in first.augmented()[0] if row.states[0] == "t"]
    chosen = sum(line.expected_count for line in lines if line.states[3] == "t")
    assert first.fit.network.table("H")[0, 0] == pytest.approx((chosen + 1) / 802)


def test_stopping_keeps_the_best_so_far():
    problem = lecture()
    *_, progress = itertools.islice(problem.solving(), 9)
    fit = problem.best_so_far(progress)
    assert fit.log_likelihood == pytest.approx(max(curve[-1] for curve in fit.curves))
    assert fit.log_likelihood < -1729.1
    assert "stopped early" in fit.notes[-1]


def test_runs_are_grouped_by_where_they_end():
    assert peaks([[-1200, -1000.004], [-1050.0], [-1000.0]]) == [[2, 0], [1]]


def unconnected(data):
    return edited(engine.Document(), AddNodes(as_categories(data).nodes())).document


@pytest.mark.parametrize("class_count", [1, 3])
def test_bic_finds_the_number_of_states(class_count):
    data = table(simulated_cells(latent_class(12, class_count), 1500, without=["kind"]))
    network = edited(unconnected(data), AddHiddenNode(data.names)).document.network
    assert best_state_count(finish(choosing_states(network, observe(network, data), "Hidden"))) == class_count


def test_a_hidden_node_changes_no_belief_and_can_be_resized_and_named():
    document = edited(collider(), AddHiddenNode(("A", "C"), 3)).document
    assert document.network.children("Hidden") == ("A", "C")
    assert engine.JunctionTree(document.network).query()["C"] == pytest.approx([0.354, 0.646])
    document = edited(document, ResizeHiddenNode("Hidden", 2)).document
    fit = engine.learn_parameters(document.network, table(simulated_cells(collider(), 50)))
    named = edited(document, AdoptFit(fit, state_names={"Hidden": ("low", "high")})).document.network
    assert (named.states("Hidden"), named.table("Hidden").tolist()) == (("low", "high"), [*fit.network.table("Hidden")])


def test_a_profile_gives_each_neighbour_given_the_state():
    network = finish(lecture().solving()).network
    profile = profile_of(network, "H")
    assert profile.shares[0] == pytest.approx(0.8 * 0.7007 + 0.2 * 0.1071, abs=1e-3)
    by_column = {trait.column: trait.probabilities for trait in profile.traits}
    assert by_column["C"] == pytest.approx([0.0987, 0.6041], abs=1e-3)
    assert by_column["A"][0] == pytest.approx(0.8 * 0.7007 / profile.shares[0], abs=1e-3)


@pytest.mark.parametrize(
    ("columns", "states", "parameters", "determined"),
    [(2, 2, 5, 3), (3, 2, 7, 7), (4, 3, 14, 13), (16, 4, 67, 67), (150, 2, 301, 301)],  # 13 is Goodman's (1974)
)
def test_how_many_numbers_the_data_can_determine(columns, states, parameters, determined):
    plain = binary_network(**{f"x{place}": ([], 0.5) for place in range(columns)})
    network = edited(plain, AddHiddenNode(plain.names, states)).document.network
    freedom = freedom_of(network, observe(network, table(simulated_cells(plain, 40))), ["Hidden"])
    assert (freedom.parameter_count, freedom.determined) == (parameters, determined)


def test_the_lectures_node_is_just_determined():
    assert not freedom_of(HIDDEN, observe(HIDDEN, COUNTS), ["H"]).is_excessive
    assert freedom_of(HIDDEN, observe(HIDDEN, table({"A": ["t"], "B": ["t"], "C": ["f"]})), ["H"]).is_excessive


def test_filling_keeps_what_was_there_and_adds_the_most_likely():
    data = table({"Note": ["a", "b", "c"], "a": ["Yes", "", "no"], "C": ["yes", "yes", "?"]}, [1, 0, 2])
    filled = finish(filling(collider(), data))
    for name, column, row, findings in [("A", "a", 1, {"C": "yes"}), ("B", "B", 0, {"A": "yes", "C": "yes"})]:
        exact = marginal(collider(), joint(collider(), findings), name)
        assert filled.columns[column][row] == ["yes", "no"][exact.argmax()]
        assert filled.columns[f"P({column} as filled)"][row] == pytest.approx(exact.max() / exact.sum())
    assert (filled.columns["a"][0], list(filled.columns["Note"])) == ("Yes", ["a", "b", "c"])
    assert (filled.blank_count, filled.hidden, np.isnan(filled.columns["P(a as filled)"][0])) == (2, ("B",), True)


def test_the_true_graph_beats_the_simple_candidates():
    cases = as_categories(table(simulated_cells(collider(), 3000)))
    drawn = engine.learn_structure(cases, required=(("A", "C"), ("B", "C"))).network
    methods = {"None": Settings(parent_limit=0), "Tree": Settings("chow_liu")}
    assert list(finish(comparing_with_methods({"Mine": drawn}, methods, cases))) == ["Mine", "Tree", "None"]


def test_a_hidden_class_finds_the_parties_in_the_house_votes(corpus):
    data = engine.read_table(corpus / "tables/house-votes-84.data")
    document = edited(unconnected(data), AddHiddenNode(data.names[1:])).document
    columns = {"Class": None}
    problem = Problem(document.network, observe(document.network, data, columns), add_k(1))
    filled = finish(filling(finish(problem.solving()).network, data, columns)).columns
    assert len(filled["Hidden"]) == 435
    assert np.mean((filled["Hidden"] == "kind 1") == (filled["Class"] == "democrat")) >= 0.85
