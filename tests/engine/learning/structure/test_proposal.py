import math

import pytest

import engine
from engine.core.priors import add_k
from engine.data.categories import as_categories
from engine.data.matching import observe
from engine.editing.adoption import Adopt
from engine.editing.edit import apply
from engine.editing.learning_edits import AdoptFit, prepared
from engine.editing.structure_edits import AcceptChanges
from engine.learning.em import finish
from engine.learning.parameters.fitting import learning
from engine.learning.scores import score_structure
from engine.learning.structure import discovery
from engine.learning.structure.confidence import bootstrapping
from engine.learning.structure.discovery import discovering, learn_structure
from engine.learning.structure.proposal import Change, proposal_for
from engine.learning.structure.settings import Settings
from engine.model.provenance import Search
from tests.oracles import YES_NO, binary_network, simulated_cells

TRUTH = binary_network(
    A=([], 0.4),
    B=([], 0.6),
    C=(["A", "B"], 0.95, 0.6, 0.5, 0.05),
    D=(["C"], 0.85, 0.2),
    E=([], 0.5),
    F=(["E"], 0.9, 0.3),
)
DATA = engine.Dataset.from_cells(simulated_cells(TRUTH, 2000))


def drawn(arcs, names="ABCDEF"):
    """drawn("AB BC") is A → B → C, with uniform tables."""
    variables = {name: engine.Variable(name, YES_NO) for name in names}
    families = ([*(arc[0] for arc in arcs.split() if arc[1] == name), name] for name in names)
    return engine.Network(tuple(engine.Factor.uniform([variables[name] for name in family]) for family in families))


def by_arc(changes):
    return {change.parent + change.child: change for change in changes}


def test_a_proposal_lists_each_change_with_the_bits_that_it_saves():
    proposal = proposal_for(learn_structure(DATA, drawing=drawn("AC DC AE FE")))
    changes = by_arc([*proposal.changes, *proposal.kept])
    assert {arc: (change.kind, change.direction) for arc, change in changes.items()} == {
        "AC": ("kept", "data"),
        "BC": ("added", "data"),
        "CD": ("reversed", "data"),
        "AE": ("removed", None),
        "FE": ("kept", "open"),
    }

    def bits(arcs):
        return -score_structure(drawn(arcs), observe(TRUTH, DATA)).bic / math.log(2)

    undone = {"BC": "AC CD FE", "CD": "AC BC DC FE", "AE": "AC BC CD FE AE", "FE": "AC BC CD"}
    for arc, others in undone.items():
        assert changes[arc].bits_saved == pytest.approx(bits(others) - bits("AC BC CD FE"), abs=1e-5)


@pytest.mark.parametrize("arc", ["EF", "FE"])
def test_an_open_direction_follows_the_drawing_or_the_rules(arc):
    assert tuple(arc) in learn_structure(DATA, drawing=drawn(arc)).network.arcs
    assert by_arc(proposal_for(learn_structure(DATA, tiers=list(arc))).changes)[arc].direction == "rules"


def test_a_stored_search_keeps_its_target_and_only_the_rules_about_columns_in_use():
    arcs, tiers = (("A", "B"), ("A", "Z")), (("A", "Z"), ("Y",), (), ("B",))
    stored = Search(
        "tan", "Z", required=arcs, forbidden=(("Y", "B"),), tiers=tiers, parent_limit=2, start_from_drawing=False
    )
    assert Settings.of(stored, TRUTH, ["C"], "ABC") == Settings(
        "tan", "Z", required=arcs[:1], tiers=(("A",), ("B",)), parent_limit=2, drawing=TRUTH, locked=("C",)
    )


def test_arcs_at_nodes_without_a_column_stay_unless_they_close_a_cycle():
    drawing = drawn("DH HA EG", "ABCDEFGH")
    proposal = proposal_for(learn_structure(DATA, drawing=drawing))
    (removed,) = (change for change in proposal.changes if change.kind == "removed")
    assert "H" in removed.arc
    assert ("E", "G") in apply(engine.Document(drawing), AcceptChanges(proposal.changes)).document.network.arcs


def test_accepting_everything_with_its_tables_is_one_edit():
    document = engine.Document(drawn("DC AE", "ACDE"))
    found = learn_structure(DATA, drawing=document.network)
    proposal = proposal_for(found)
    accept = AcceptChanges(proposal.changes, proposal.new_variables)
    assert apply(document, accept).message == (
        "Made 2 nodes, added 3 arcs, removed 1 arc and reversed 1 arc. "
        "The tables of “C” and “E” are now averaged over “A” and “D”, weighted by how likely each state is."
    )
    fit = finish(learning(prepared(document, (accept,)).network, found.sample.seen, add_k(1)))
    network = apply(document, Adopt(AdoptFit(fit), (accept,))).document.network
    assert set(network.arcs) == set(found.network.arcs)
    assert network.table("D") == pytest.approx(found.network.table("D"))


def test_accepting_some_leaves_the_other_tables_alone():
    after = apply(engine.Document(TRUTH), AcceptChanges((Change("removed", "E", "F"),))).document.network
    assert set(TRUTH.arcs) - set(after.arcs) == {("E", "F")}
    assert after.factor("C") == TRUTH.factor("C")
    assert after.table("F") == pytest.approx([0.6, 0.4])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (Change("added", "D", "A"), "would make a cycle"),
        (Change("removed", "A", "F"), "has changed"),
        (Change("added", "A", "Gone"), "has changed"),
    ],
)
def test_changes_that_do_not_fit_are_refused(change, message):
    with pytest.raises(engine.UserError, match=message):
        apply(engine.Document(TRUTH), AcceptChanges((change,)))


def test_the_bootstrap_trusts_strong_arcs_and_splits_an_open_direction():
    found = learn_structure(DATA, drawing=drawn("AE"))
    confidence = finish(bootstrapping(found, 20))
    assert all(confidence.of(change) >= 0.9 for change in proposal_for(found).changes)
    assert confidence.arc("C", "D") > 0.9
    assert confidence.arc("E", "F") == pytest.approx(0.5, abs=0.1)
    assert confidence.link("A", "Elsewhere") is None
    assert (finish(bootstrapping(found, 20)).votes == confidence.votes).all()


def test_the_bootstrap_resamples_the_cases_behind_count_rows():
    def link(weights):
        data = engine.Dataset.from_cells({"A": list("xxyy"), "B": list("uvuv")}, weights)
        return finish(bootstrapping(learn_structure(data), 150)).link("A", "B")

    # G² is 2.0 against BIC's bar of 3.9, which a resample clears about 29% of the time.
    assert link([15, 10, 10, 15]) == pytest.approx(0.29, abs=0.1)
    assert link([1500, 1000, 1000, 1500]) == 1


@pytest.mark.parametrize("method", ["search", "pc", "tan"])
def test_progress_only_rises_and_blanks_make_the_bits_estimates(method):
    table = as_categories(engine.Dataset.from_cells(simulated_cells(TRUTH, 300, blanks=0.1)))
    settings = Settings(method=method, target="C")
    fractions = list(discovering(table, settings))
    assert fractions == pytest.approx(sorted(fractions))
    assert 0 <= fractions[0] < fractions[-1] <= 1
    proposal = proposal_for(finish(discovering(table, settings)))
    assert proposal.bits_are_estimates
    assert max(change.bits_saved for change in proposal.changes if set(change.arc) == {"C", "D"}) > 20


def test_a_network_too_dense_for_exact_em_gets_its_tables_from_sampled_blanks(monkeypatch):
    data = engine.Dataset.from_cells(simulated_cells(TRUTH, 2000, blanks=0.2))
    exact = learn_structure(data)
    monkeypatch.setattr(discovery, "_MOST_EM_CELLS", 0)
    sampled = learn_structure(data)
    assert "too dense" in sampled.notes[-1]
    assert sampled.network.table("C") == pytest.approx(exact.network.table("C"), abs=0.02)
