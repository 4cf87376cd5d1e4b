"""What cases with gaps are worth, and adding new cases to them."""

import numpy as np
import pytest

import engine
from engine.analysis import credibility
from engine.analysis.case_support import dirichlet_counts, entry_beta, thin_rows
from engine.core.priors import add_k
from engine.data.matching import Observations
from engine.editing.graph_edits import AddArc, Delete, ReverseArc
from engine.editing.knowledge_edits import LockTables
from engine.editing.learning_edits import AdoptFit, prior_knowledge_of
from engine.formats.native import saved_file
from engine.inference.sampling import sample_states
from engine.learning.em import finish
from engine.learning.parameters import worth
from engine.learning.parameters.fitting import learning
from tests.engine.editing.helpers import edited
from tests.oracles import binary_network

PAIR = binary_network(A=([], 0.4), B=(["A"], 0.8, 0.3))
KINDS = binary_network(H=([], 0.35), A=(["H"], 0.85, 0.2), B=(["H"], 0.8, 0.3), C=(["H"], 0.75, 0.1))
CHAIN = binary_network(A=([], 0.5), H=(["A"], 0.85, 0.25), B=(["H"], 0.9, 0.2))


def cases(network, count, seed=0, blanks=0.0, without=""):
    random = np.random.default_rng(seed)
    drawn = sample_states(network, count, random)
    codes = {name: np.where(random.random(count) < blanks, -1, drawn[name]) for name in drawn if name not in without}
    return Observations(codes, np.ones(count))


def joined(*batches):
    names = {name for batch in batches for name in batch.codes}
    codes = {n: np.concatenate([b.codes.get(n, np.full(len(b.weights), -1)) for b in batches]) for n in names}
    return Observations(codes, np.concatenate([batch.weights for batch in batches]))


def taught(start, *batches, prior=1):
    """Each batch is added to those before, and the result is saved and opened again."""
    document = engine.Document(start) if isinstance(start, engine.Network) else start
    for seen in batches:
        fit = finish(learning(document.network, seen, add_k(prior), 0, prior_knowledge_of(document, True)))
        document = saved_file.read(saved_file.write(edited(document, AdoptFit(fit)).document).decode())
    return document


def intervals(document):
    rows = ((name, row) for name in document.nodes for row in range(len(document.network.factor(name).rows)))
    return np.array([entry_beta(document, name, row, "yes", 0).interval() for name, row in rows]).T


def chances(network):
    return np.concatenate([table.rows[:, 0] for table in network.factors])


@pytest.mark.parametrize(("network", "blanks", "without"), [(PAIR, 0.5, ""), (PAIR, 0.9, ""), (KINDS, 0, "H")])
def test_intervals_hold_the_truth_and_are_no_wider_than_they_need_be(network, blanks, without):
    learnt = [taught(network, cases(network, 1000, seed, blanks, without)) for seed in range(40)]
    (low, high), truth = np.stack([*map(intervals, learnt)], axis=1), chances(network)
    assert ((low < truth) & (truth < high)).mean() >= 0.9
    errors = np.array([chances(document.network) for document in learnt]) - truth
    assert (high - low).mean() < 1.2 * 3.92 * np.sqrt((errors**2).mean(axis=0)).mean()


def test_a_belief_that_rests_on_the_difference_between_rows_is_covered_too(monkeypatch):
    monkeypatch.setattr(credibility, "_MOST_DRAWS", 200)
    hits = 0
    for seed in range(40):
        document = taught(PAIR, cases(PAIR, 1000, seed, 0.9))
        counts = {name: dirichlet_counts(document, name, 0) for name in "AB"}
        found = credibility.credible_intervals(document.network, counts, "A", {"B": "yes"})
        hits += found.low[0] < 0.32 / 0.5 < found.high[0]
    assert hits >= 36


def test_worth_matches_the_curvature_of_the_likelihood():
    seen = cases(PAIR, 20_000, blanks=0.7)
    document = taught(PAIR, seen)
    tally = np.zeros((3, 3))  # a blank comes last
    np.add.at(tally, (seen.codes["A"], seen.codes["B"]), 1)

    def log_likelihood(point):
        a, first, second = point
        joint = np.array([[a * first, a * (1 - first)], [(1 - a) * second, (1 - a) * (1 - second)]])
        summing = np.array([[1, 0], [0, 1], [1, 1]])
        return (tally * np.log(summing @ joint @ summing.T)).sum()

    top, steps = chances(document.network), 1e-4 * np.eye(3)
    bends = [
        [sum(s * t * log_likelihood(top + s * u + t * v) for s in (1, -1) for t in (1, -1)) / 4e-8 for v in steps]
        for u in steps
    ]
    found = np.concatenate([document.node(name).annotations.worth.ravel() for name in "AB"])
    assert found == pytest.approx(top * (1 - top) / -np.diag(np.linalg.inv(bends)), rel=0.03)


def test_blanks_in_a_leaf_are_worth_nothing_and_cost_nothing_else():
    seen = cases(PAIR, 300)
    seen.codes["B"][100:] = -1
    document = taught(PAIR, seen)
    assert document.node("B").annotations.worth.ravel() == pytest.approx(np.bincount(seen.codes["A"][:100]))
    assert document.node("A").annotations.worth == 300


@pytest.mark.parametrize("prior", [1, 0.01, 0])
def test_rows_that_the_data_cannot_determine_get_wide_intervals(prior):
    document = taught(CHAIN, cases(CHAIN, 5000, without="H"), prior=prior)
    (low, high), truth = intervals(document), chances(CHAIN)
    assert ((low < truth) & (truth < high)).all()
    assert (high - low)[1:].min() > 0.25


def test_a_large_network_falls_back_on_whole_cases(monkeypatch):
    seen = cases(PAIR, 500, blanks=0.5)
    monkeypatch.setattr(worth, "MOST_JOINT", 2)
    whole = seen.codes["A"][(seen.codes["A"] >= 0) & (seen.codes["B"] >= 0)]
    assert taught(PAIR, seen).node("B").annotations.worth.ravel() == pytest.approx(np.bincount(whole))


def test_a_hidden_node_with_many_children_is_worked_out_in_pieces(monkeypatch):
    many = binary_network(H=([], 0.4), **{f"X{n}": (["H"], 0.8, 0.2) for n in range(40)})
    seen = cases(many, 6000, without="H")
    together = taught(many, seen).node("X3").annotations.worth
    monkeypatch.setattr(worth, "MOST_JOINT", 60)
    monkeypatch.setattr(worth, "_PIECE", 20)
    assert taught(many, seen).node("X3").annotations.worth == pytest.approx(together, rel=0.05)


def test_worth_survives_a_reversal_and_an_export(tmp_path):
    document = taught(PAIR, cases(PAIR, 300, blanks=0.9))
    assert thin_rows(document, ["B"], 5)[1] == 2
    assert thin_rows(edited(document, ReverseArc("A", "B")).document, ["A"], 5)[1] == 2
    engine.write_network(document, tmp_path / "pair.net")
    assert intervals(engine.read_network(tmp_path / "pair.net")) == pytest.approx(intervals(document))
    experience = (tmp_path / "pair.net").read_text().split("experience = (")[-1].split(")")[0].split()
    assert [*map(float, experience)] == pytest.approx(document.node("B").annotations.worth.ravel() + 2)


def errors_apart(document, other):
    """The largest difference, in the other's standard errors."""
    theirs = chances(other.network)
    totals = np.concatenate([node.annotations.worth.ravel() + 2 for node in other.nodes.values()])
    return (np.abs(chances(document.network) - theirs) / np.sqrt(theirs * (1 - theirs) / totals)).max()


def skipping():
    seen = cases(PAIR, 1000)
    seen.codes["B"][seen.codes["A"] == 1] = -1
    return seen


def never_together():
    seen = cases(PAIR, 1000)
    seen.codes["A"][:500] = seen.codes["B"][500:] = -1
    return seen


@pytest.mark.parametrize(
    ("start", "first", "second"),
    [
        (PAIR, cases(PAIR, 2000, blanks=0.9), cases(PAIR, 200, 1)),
        (PAIR, cases(PAIR, 200), cases(PAIR, 2000, 1, 0.9)),
        (PAIR, skipping(), cases(PAIR, 100, 1)),
        (PAIR, never_together(), cases(PAIR, 100, 1)),
        (KINDS, cases(KINDS, 500, blanks=0.5), cases(KINDS, 300, 1, without="BC")),
        (KINDS, cases(KINDS, 400, without="H"), cases(KINDS, 1000, 1, without="H")),
        (edited(KINDS, LockTables(("C",))).document, cases(KINDS, 400, without="H"), cases(KINDS, 400, 1, without="H")),
        (CHAIN, cases(CHAIN, 5000, without="H"), cases(CHAIN, 100, 1)),
    ],
)
def test_adding_under_em_is_as_good_as_learning_from_both(start, first, second):
    added, both = taught(start, first, second), taught(start, joined(first, second))
    assert errors_apart(added, both) < 0.3
    for name, node in both.nodes.items():
        assert added.node(name).annotations.cases.sum() == pytest.approx(node.annotations.cases.sum())
        assert added.node(name).annotations.worth == pytest.approx(node.annotations.worth, rel=0.25, abs=1)


def test_adding_next_to_nothing_changes_nothing():
    before = taught(KINDS, cases(KINDS, 100_000, blanks=0.6))
    after = taught(before, Observations({"A": np.array([0])}, np.array([1e-9])))
    assert chances(after.network) == pytest.approx(chances(before.network), abs=1e-4)


@pytest.mark.parametrize("edit", [AddArc("A", "B"), ReverseArc("H", "A"), Delete(arcs=(("H", "C"),))])
def test_adding_still_works_after_the_arcs_have_changed(edit):
    before = edited(taught(KINDS, cases(KINDS, 3000, blanks=0.4)), edit).document
    second = cases(KINDS, 3000, 1)
    both = taught(edited(KINDS, edit).document, joined(cases(KINDS, 3000, blanks=0.4), second))
    assert errors_apart(taught(before, second), both) < 2  # the stored counts cannot know of a new parent
