"""Priors, locks, experts' opinions, and adding to stored counts."""

import numpy as np
import pandas as pd
import pyagrum
import pytest
from hypothesis import given, settings

import engine
from benchmarks.peers import to_pyagrum
from engine.core.priors import add_k, bdeu, current_tables
from engine.data.categories import as_categories
from engine.data.matching import observe
from engine.editing.graph_edits import AddArc, Delete, RenameNode, ReverseArc
from engine.editing.knowledge_edits import LockTables, SetOpinion
from engine.editing.learning_edits import AdoptFit, prior_knowledge_of
from engine.editing.state_edits import AddState, MoveState
from engine.formats.native import saved_file
from engine.learning.em import finish
from engine.learning.parameters.fitting import learning
from engine.learning.validation.relearning import Relearning
from engine.model.definitions.table_annotations import as_rows
from engine.model.provenance import Search
from session import samples
from tests.engine.editing.helpers import edited
from tests.oracles import binary_network, collider, random_network, seeds, simulated_cells

table = engine.Dataset.from_cells
COIN = binary_network(Coin=([], 0.5))
FLIPS = {"Coin": ["yes"] * 5 + ["no"] * 2}
EXPERTS = SetOpinion("Coin", {}, "First", {"yes": 2}, 3), SetOpinion("Coin", {}, "Second", {"yes": 20}, 100)
COUNTS = engine.read_table(samples.table_path("hidden-node-counts.csv"))
ADD_ONE = add_k(1)


def fitted(document, data, prior=ADD_ONE, is_adding=False, seed=0):
    seen = observe(document.network, data if isinstance(data, engine.Dataset) else table(data))
    return finish(learning(document.network, seen, prior, seed, prior_knowledge_of(document, is_adding)))


def taught(document, *arguments, **options):
    return edited(document, AdoptFit(fitted(document, *arguments, **options))).document


def hidden_network(**columns):
    tables = {"A": ([], 0.5), "H": (["A"], 0.5, 0.5), "B": (["H"], 0.5, 0.5), "C": (["H"], 0.5, 0.5)}
    network = binary_network(**{name: (given[0], *columns.get(name, given[1:])) for name, given in tables.items()})
    return engine.Network.from_tables({n: (["t", "f"], network.parents(n), network.table(n)) for n in network.names})


def test_bdeu_matches_pyagrum():
    cells, model = simulated_cells(collider(), 50), to_pyagrum(collider())
    learner = pyagrum.BNLearner(pd.DataFrame(cells), model)
    learner.useBDeuPrior(6)
    learner.fitParameters(model, take_into_account_score=False)
    theirs = model.cpt("C").reorganize(["C", "B", "A"]).toarray()
    assert fitted(engine.Document(collider()), cells, bdeu(6)).network.table("C") == pytest.approx(theirs, abs=1e-12)


@pytest.mark.parametrize(("prior", "expected"), [(0, 27 / 110), (1, 28 / 112)])
def test_the_lectures_experts_pool_with_the_data_whichever_comes_first(prior, expected):
    before = taught(edited(COIN, *EXPERTS).document, FLIPS, add_k(prior))
    after = edited(taught(engine.Document(COIN), FLIPS, add_k(prior)), *EXPERTS).document
    for document in (before, after):
        assert document.network.table("Coin")[0] == pytest.approx(expected)
        marks = document.node("Coin").annotations
        assert (marks.cases[0], marks.prior_cases[0]) == pytest.approx((7, 103 + 2 * prior))
    withdrawn = edited(after, SetOpinion("Coin", {}, "First"), SetOpinion("Coin", {}, "Second")).document
    assert withdrawn.node("Coin").annotations.opinions == {}
    assert withdrawn.network.table("Coin")[0] == pytest.approx((5 + prior) / (7 + 2 * prior))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (SetOpinion("Coin", {}, " ", {"yes": 1}, 2), "expert's name"),
        (SetOpinion("Coin", {}, "X", {"yes": 3}, 2), "3 cases, out of 2"),
        (SetOpinion("Coin", {}, "X", {"yes": float("nan")}, 2), "numbers of cases"),
        (SetOpinion("Coin", {}, "X", {"edge": 1}, 2), "no state"),
    ],
)
def test_a_faulty_opinion_is_refused(edit, cause):
    with pytest.raises(engine.UserError, match=cause):
        edited(COIN, edit)


def test_opinions_and_locks_follow_edits_and_are_saved():
    start = edited(
        binary_network(A=([], 0.3), B=(["A"], 0.9, 0.2), C=([], 0.5)),
        SetOpinion("B", {"A": "no"}, "Nurse", {"yes": 2}, 10),
        LockTables(("B",)),
    ).document

    def counts(*edits):
        document = edited(start, *edits).document
        assert saved_file.read(saved_file.write(document).decode()) == document
        node = list(document.nodes.values())[1]
        assert node.is_locked
        return [as_rows(counts).tolist() for counts in node.annotations.opinions.values()]

    assert counts(RenameNode("B", "Z")) == [[[0, 0], [2, 8]]]
    assert counts(MoveState("A", "no", -1), MoveState("B", "no", -1)) == [[[8, 2], [0, 0]]]
    assert counts(AddState("B", "maybe")) == [[[0, 0, 0], [2, 8, 0]]]
    assert counts(AddArc("C", "B")) == [[[0, 0], [0, 0], [1, 4], [1, 4]]]
    assert counts(Delete(nodes=("C",), arcs=(("A", "B"),))) == [[[2, 8]]]
    assert counts(ReverseArc("A", "B")) == []


@given(seeds)
@settings(max_examples=25)
def test_adding_a_second_table_equals_learning_from_both(seed):
    network = random_network(seed, most_nodes=4, least_states=2)
    root = network.topological_order[0]
    start = edited(network, SetOpinion(root, {}, "X", {network.states(root)[0]: 1}, 5)).document
    prior = [add_k(0), add_k(1), bdeu(3), current_tables(4)][seed % 4]
    first, second = simulated_cells(network, 9, seed), simulated_cells(network, 14, seed + 1)
    both = taught(start, {name: first[name] + second[name] for name in first}, prior)
    added = taught(taught(start, first, prior), second, prior, is_adding=True)
    for name, node in both.nodes.items():
        assert added.network.table(name) == pytest.approx(both.network.table(name), abs=1e-12)
        assert added.node(name).annotations.cases == pytest.approx(node.annotations.cases)
        assert added.node(name).annotations.prior_cases == pytest.approx(node.annotations.prior_cases)


def test_learning_replaces_the_counts_unless_asked_and_a_new_state_gets_its_prior():
    once = taught(engine.Document(COIN), FLIPS)
    assert taught(once, FLIPS) == once
    added = taught(edited(once, AddState("Coin", "edge")).document, {"Coin": ["edge"]}, is_adding=True)
    assert added.network.table("Coin") == pytest.approx(np.array([6, 3, 2]) / 11)


@pytest.mark.parametrize("blanks", [0, 0.3])
def test_a_locked_table_is_left_alone(blanks):
    start = edited(collider(), LockTables(("C",))).document
    learnt = taught(start, simulated_cells(collider(), 60, blanks=blanks))
    assert learnt.node("C") == start.node("C")
    assert learnt.network.factor("A") != collider().factor("A")


@pytest.mark.parametrize("seed", range(3))
def test_a_locked_child_fixes_what_the_hidden_states_mean(seed):
    start = edited(hidden_network(C=(0.6041, 0.0987)), LockTables(("C",))).document
    fit = fitted(start, COUNTS, add_k(0), seed=seed)
    assert fit.log_likelihood == pytest.approx(-1729.0965, abs=1e-3)
    assert fit.network.table("H")[0, 0] == pytest.approx(0.2993, abs=1e-3)
    assert fit.unnamed == ()


@pytest.mark.parametrize("seed", range(3))
def test_an_opinion_says_what_the_hidden_states_mean(seed):
    start = edited(hidden_network(), SetOpinion("C", {"H": "t"}, "X", {"t": 3}, 4)).document
    assert fitted(start, COUNTS, seed=seed).network.table("C")[0, 0] > 0.55


@pytest.mark.parametrize("cells", [{"A": ["yes"], "B": ["no"]}, {"A": ["yes", ""], "B": ["no", "no"]}])
def test_cases_that_a_lock_rules_out_are_named(cells):
    start = edited(binary_network(A=([], 0.5), B=(["A"], 1, 0.5)), LockTables(("B",))).document
    with pytest.raises(engine.UserError, match=r"1 case that cannot happen.*“B”"):
        fitted(start, cells)


def test_checks_and_the_search_keep_to_the_locks():
    drawn = binary_network(A=([], 0.5), B=([], 0.5), C=(["B"], 0.25, 0.5))
    knowledge = prior_knowledge_of(edited(drawn, LockTables(("C",))).document)
    cases = as_categories(table(simulated_cells(collider(), 2000)))
    for learner in (
        Relearning(drawn, add_k(1), knowledge),
        Relearning(drawn, add_k(1), knowledge, Search()),
    ):
        learnt = finish(learner(cases, 0))
        assert learnt.parents("C") == ("B",)
        assert learnt.table("C").tolist() == drawn.table("C").tolist()
