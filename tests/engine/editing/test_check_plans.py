"""A check learns again whatever came from the rows, and nothing else."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from msgspec import structs
from scipy.stats import binomtest, norm

import engine
from engine import ColumnChoice, Dataset, Document
from engine.core.priors import add_k
from engine.editing.adoption import adopting, adopting_arcs, adopting_nodes
from engine.editing.check_plans import CheckPlan
from engine.editing.column_edits import ChooseColumns
from engine.editing.edit import apply
from engine.editing.graph_edits import AddArc, RenameNode, ReverseArc
from engine.editing.knowledge_edits import AddHiddenNode, LockTables
from engine.editing.reconciling import reconcile
from engine.editing.structure_edits import AcceptChanges
from engine.editing.table_edits import SetCell
from engine.formats.native import saved_file
from engine.learning.em import finish
from engine.learning.structure.discovery import discovering
from engine.learning.structure.proposal import proposing
from engine.learning.structure.settings import Settings
from engine.learning.validation.repeats import are_copied
from engine.model.provenance import Search
from tests.oracles import binary_network, collider, seeds, simulated_cells


def edited(document, *edits):
    for edit in edits:
        document = apply(document, edit).document
    return document


def made_from(data, search, keeps=lambda change: True, choices=None):
    """As the Learn page makes it."""
    draft = edited(Document(), ChooseColumns(choices or {}))
    read = reconcile(draft, data)
    table = read.encoding.table
    discovery = finish(discovering(table, Settings.of(search, draft.network, (), table.names), 0, add_k(1)))
    proposal = finish(proposing(discovery))
    accepted = AcceptChanges(tuple(filter(keeps, proposal.changes)), proposal.new_variables)
    return engine.learn_parameters(edited(draft, adopting_arcs(read, accepted, proposal, search)), data).document


def noise(seed, weights=None):
    random = np.random.default_rng(seed)
    cells = {f"c{number}": random.choice(["u", "v"], 40).tolist() for number in range(9)}
    cells["x"] = random.normal(size=40).round(3).astype(str).tolist()
    if weights:
        cells["w"] = weights(random).astype(str).tolist()
    return Dataset.from_cells(cells)


TAN = Search("tan", "c0")


def reopened(data):
    return saved_file.read(saved_file.write(made_from(data, TAN)))


def locked(data):
    document = made_from(data, TAN)
    return edited(document, LockTables(document.network.names, True))


def renamed_and_reversed(data):
    document = edited(made_from(data, Search("chow_liu")), RenameNode("c1", "first"))
    return edited(
        document, ReverseArc(*next(arc for arc in document.network.arcs if not document.network.parents(arc[0])))
    )


def finely_cut(data):
    return made_from(data, Search("naive_bayes", "c0"), choices={"x": ColumnChoice(interval_count=20)})


def with_a_hidden_node(data):
    document = edited(Document(), adopting_nodes(reconcile(Document(), data)))
    read = reconcile(document, data)
    document = edited(document, adopting(read, AddHiddenNode(("c0", "c1", "c2", "c3"), 4), ["Hidden"]))
    return engine.learn_parameters(document, data).document


def with_no_record(data):
    """As a file from another program has it: cases behind its rows, and nothing on where they came from."""
    document = made_from(data, Search("naive_bayes", "c0"))
    return replace(document, provenance=structs.replace(document.provenance, sources=()))


ROUTES = {
    "reopened": (reopened, None),
    "locked": (locked, None),
    "renamed and reversed": (renamed_and_reversed, None),
    "finely cut": (finely_cut, None),
    "hidden": (with_a_hidden_node, None),
    "no record": (with_no_record, None),
    "counts of 1.01": (
        lambda data: made_from(data, TAN, choices={"w": ColumnChoice("count")}),
        lambda _: np.full(40, 1.01),
    ),
    "survey weights": (
        lambda data: made_from(data, TAN, choices={"w": ColumnChoice("weight")}),
        lambda random: random.integers(100, 400, 40),
    ),
}


@pytest.mark.parametrize("route", ROUTES)
def test_noise_scores_no_better_than_its_baseline(route):
    make, weights = ROUTES[route]
    leads = []
    for seed in range(3 if route == "hidden" else 8):
        data = noise(seed, weights)
        check = engine.cross_validate(data, "c0", document=make(data), folds=4, seed=seed)
        leads.append(check.accuracy - check.baseline)
    assert np.mean(leads) <= 0


def test_a_table_alone_has_its_ranges_arcs_and_tables_learnt_in_each_fold():
    random, question = np.random.default_rng(0), "Which of the two kinds of fish do you think that this one is?"
    kinds = random.integers(2, size=2000)
    frame = pd.DataFrame({question: np.array(["cod", "bass"])[kinds], "Length": random.normal(3 * kinds, 1)})
    check = engine.cross_validate(frame, question, seed=0)
    assert check.accuracy == pytest.approx(norm.cdf(1.5), abs=0.02)  # the best that any rule can do
    assert "the cuts of “Length”, the arcs and the tables are learnt" in check.method


def test_a_table_of_noise_alone_scores_no_better_than_its_baseline():
    checks = [engine.cross_validate(noise(seed), "c0", folds=4, seed=seed) for seed in range(20)]
    assert np.mean([check.accuracy - check.baseline for check in checks]) <= 0


@pytest.mark.parametrize(
    ("target", "learn", "words"),
    [
        ("Respondent", None, "“Respondent” is not in use"),
        ("Pets", None, "“Pets: cat”"),
        ("Happy", "tables", "Pass that network as document="),
    ],
)
def test_a_table_alone_is_refused_with_a_remedy(target, learn, words):
    cells = {
        "Respondent": [str(1000 + row) for row in range(60)],
        "Pets": ["cat", "dog", "fish", "cat;dog", "dog;fish", "cat;fish"] * 10,
        "Happy": ["yes", "no"] * 30,
    }
    with pytest.raises(engine.UserError, match=words):
        engine.cross_validate(Dataset.from_cells(cells), target, learn=learn)


@pytest.mark.parametrize("rows", [[*range(40)] * 3, [*range(40), *range(30)]], ids=["thrice", "mostly twice"])
def test_copies_of_rows_do_not_give_each_other_away(rows):
    tables = [noise(seed).take(np.array(rows)) for seed in range(6)]
    checks = [engine.cross_validate(data, "c0", document=made_from(data, TAN), folds=4) for data in tables]
    assert np.mean([check.accuracy - check.baseline for check in checks]) <= 0
    assert checks[0].predictions.confusion.case_count == len(rows)


@given(seeds)
def test_rows_that_are_equal_by_chance_are_not_taken_for_copies(seed):
    random = np.random.default_rng(seed)
    shares = random.dirichlet(np.full(random.choice([30, 100, 1000]), random.choice([0.2, 1, 100])))
    cases = random.choice(len(shares), random.choice([100, 300, 3000]), p=shares)
    assert not are_copied(np.unique(cases, return_inverse=True)[1])


def test_the_same_network_would_look_good_if_nothing_were_learnt_again():
    data = noise(0)
    flattered = engine.cross_validate(data, "c0", document=reopened(data).network, learn="nothing")
    assert flattered.accuracy > flattered.baseline + 0.2


def test_saving_changes_no_figure_and_seen_rows_cannot_be_called_new():
    data = noise(0)
    checks = [
        engine.cross_validate(data, "c0", document=document) for document in (made_from(data, TAN), reopened(data))
    ]
    assert checks[0].predictions.log_loss == checks[1].predictions.log_loss
    with pytest.raises(engine.UserError, match="These rows are not new"):
        engine.cross_validate(data.take(np.arange(40)[::-1]), "c0", document=reopened(data), learn="nothing")
    assert "learnt without" in engine.cross_validate(noise(1), "c0", document=reopened(data)).method
    assert "as it is" in engine.cross_validate(noise(1), "c0", document=reopened(data), learn="nothing").method


def test_a_declined_arc_stays_out_of_every_fold_and_a_drawn_one_stays_in():
    truth = binary_network(T=([], 0.5), Good=(["T"], 0.95, 0.05), Fair=(["T"], 0.75, 0.25))
    data = Dataset.from_cells(simulated_cells(truth, 1000))
    document = made_from(data, Search(), keeps=lambda change: "Good" not in change.arc)
    check = engine.cross_validate(data, "T", document=document)
    assert check.accuracy == pytest.approx(0.75, abs=0.03)
    assert "keeping your choice to do without" in check.method
    assert engine.cross_validate(data, "T", document=edited(document, AddArc("T", "Good"))).accuracy > 0.92


def test_an_experts_tables_are_tested_as_they_are():
    wrong = Document(binary_network(T=([], 0.5), X=(["T"], 0.1, 0.9)))
    cells = simulated_cells(binary_network(T=([], 0.5), X=(["T"], 0.9, 0.1)), 400)
    agreeing, data = sum(a == b for a, b in zip(cells["T"], cells["X"], strict=True)), Dataset.from_cells(cells)
    check = engine.cross_validate(data, "T", document=wrong)
    assert (check.accuracy, check.method) == (
        pytest.approx(1 - agreeing / 400),
        "Nothing in the network came from data, so it is tested as it is.",
    )
    assert check.interval == pytest.approx(binomtest(400 - agreeing, 400).proportion_ci(method="wilson"))
    assert engine.cross_validate(data, "T", document=wrong, learn="tables").accuracy == pytest.approx(agreeing / 400)
    with pytest.raises(engine.UserError, match="does not record what it was learnt from"):
        engine.cross_validate(data, "T", document=wrong.network)


def test_ranges_whose_column_is_missing_are_not_taken_for_hidden_states():
    data = noise(0)
    plan = CheckPlan(reconcile(made_from(data, TAN), replace(data, columns=data.columns[:-1])))
    assert plan.restated == ()


def test_rows_typed_over_a_learnt_table_stay_as_typed():
    data = Dataset.from_cells(simulated_cells(collider(), 300))
    document = engine.learn_parameters(Document(collider()), data).document
    typed = {"A": "yes", "B": "yes"}
    document = edited(document, SetCell("C", typed, "yes", "0.125"), SetCell("A", {}, "yes", "0.5"))
    predictions = engine.cross_validate(data, "C", document=document).predictions
    rows = [
        place for place, row in enumerate(predictions.rows) if all(data.cells()[name][row] == "yes" for name in typed)
    ]
    assert rows
    assert predictions.probabilities[rows, 0] == pytest.approx(0.125)
    assert CheckPlan(reconcile(document, data)).tables == ("B", "C")
