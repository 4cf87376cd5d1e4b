import math
from dataclasses import replace

import numpy as np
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
from engine.learning.structure import discovery, observed
from engine.learning.structure.confidence import bootstrapping
from engine.learning.structure.discovery import discovering, learn_structure
from engine.learning.structure.proposal import Change, proposing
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


def proposal_for(discovery):
    return finish(proposing(discovery))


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
def test_progress_only_rises(method):
    table = as_categories(engine.Dataset.from_cells(simulated_cells(TRUTH, 300, blanks=0.1)))
    settings = Settings(method=method, target="C")
    fractions = list(discovering(table, settings))
    assert fractions == pytest.approx(sorted(fractions))
    assert 0 <= fractions[0] < fractions[-1] <= 1


def test_with_blanks_the_bits_are_those_of_the_observed_cells(monkeypatch):
    data = engine.Dataset.from_cells(simulated_cells(TRUTH, 2000, blanks=0.4))
    found = learn_structure(data, drawing=drawn("AC DC AE FE"))
    proposal = proposal_for(found)
    changes = by_arc([*proposal.changes, *proposal.kept])

    def bits(arcs):
        return -score_structure(drawn(arcs), observe(TRUTH, data)).bic / math.log(2)

    undone = {"BC": "AC CD FE", "CD": "AC BC DC FE", "AE": "AC BC CD FE AE", "FE": "AC BC CD"}
    for arc, others in undone.items():
        assert changes[arc].bits_saved == pytest.approx(bits(others) - bits("AC BC CD FE"), abs=0.1)
    monkeypatch.setattr(observed, "_MOST_WORK", 0)
    rough = proposal_for(found)
    assert (proposal.bits_are_estimates, rough.bits_are_estimates) == (False, True)
    assert 0 < by_arc(rough.changes)["BC"].bits_saved < changes["BC"].bits_saved


@pytest.mark.parametrize("score", ["bic", "bdeu"])
def test_one_blank_hardly_moves_the_bits(score):
    cells = simulated_cells(TRUTH, 2000)
    cells["C"][0] = ""
    whole, gappy = (
        learn_structure(data, score=score, drawing=TRUTH) for data in (DATA, engine.Dataset.from_cells(cells))
    )
    expected = {change.arc: change.bits_saved for change in proposal_for(whole).kept}
    assert {change.arc: change.bits_saved for change in proposal_for(gappy).kept} == pytest.approx(expected, abs=3)


@pytest.mark.parametrize("seed", range(3))
def test_links_are_found_when_most_cells_are_blank_and_each_pays_its_way(seed):
    found = learn_structure(engine.Dataset.from_cells(simulated_cells(TRUTH, 3000, seed, blanks=0.7)))
    assert set(map(frozenset, found.network.arcs)) == set(map(frozenset, TRUTH.arcs))
    assert all(change.bits_saved > 0 for change in proposal_for(found).changes)


@pytest.mark.parametrize("copy", ["0", "Z"])
@pytest.mark.parametrize("forbids", [False, True])
def test_pc_keeps_the_links_of_a_column_that_is_there_twice(copy, forbids):
    cells = simulated_cells(TRUTH, 2000)
    cells[copy] = [{"yes": "low", "no": "high"}[cell] for cell in cells["C"]]
    forbidden = [(copy, "D"), ("D", copy)] if forbids else []
    found = learn_structure(engine.Dataset.from_cells(cells), method="pc", forbidden=forbidden)
    links = ["".join(sorted(name.replace(copy, "C") for name in arc)) for arc in found.network.arcs]
    assert sorted(links) == ["AC", "BC", "CC", "CD", "EF"]
    (note,) = found.duplicates
    assert note in found.notes
    assert f"“{copy}”" in note
    assert "“C”" in note


@pytest.mark.parametrize(("chances", "cause"), [((0.2, 0.2, 0.8, 0.8), "Band"), ((0.1, 0.4, 0.6, 0.9), "Age")])
def test_pc_links_whichever_of_a_column_and_its_grouping_explains_more(chances, cause):
    random = np.random.default_rng(0)
    ages = random.integers(4, size=2000)
    ill = random.random(2000) < np.array(chances)[ages]
    cells = {"Age": [f"a{n}" for n in ages], "Band": [f"b{n // 2}" for n in ages], "Ill": [YES_NO[int(n)] for n in ill]}
    found = learn_structure(engine.Dataset.from_cells(cells), method="pc")
    assert set(map(frozenset, found.network.arcs)) == {frozenset({"Age", "Band"}), frozenset({cause, "Ill"})}
    assert found.duplicates == ()


def test_what_a_rule_settles_gets_no_confidence_from_the_data():
    rules = {"required": [("E", "C"), ("A", "C")], "forbidden": [("E", "F"), ("F", "E")], "drawing": drawn("EF")}
    found = learn_structure(DATA, **rules)
    changes, confidence = by_arc(proposal_for(found).changes), finish(bootstrapping(found, 2))
    said = {arc: (c.rule, c.direction, c.bits_saved > 0, confidence.of(c)) for arc, c in changes.items()}
    assert said["EC"] == ("required", "rules", False, None)
    assert said["AC"] == ("required", "rules", True, None)
    assert said["EF"] == ("excluded", None, False, None)
    assert said["CD"] == (None, "data", True, 1)
    assert {c.rule for c in proposal_for(learn_structure(DATA, method="naive_bayes", target="C")).changes} == {"method"}


def survey(cells, weights):
    scaled = weights * weights.sum() / (weights**2).sum()
    return replace(as_categories(engine.Dataset.from_cells(cells, scaled)), is_survey=True)


def test_the_bootstrap_draws_a_respondent_whole():
    # The link rests on one respondent, whom a resample of 41 rows misses (1 − 1/41)^41 = 36% of the time.
    table = survey({"A": ["x"] * 40 + ["y"], "B": ["u"] * 40 + ["v"]}, np.array([1.0] * 40 + [6]))
    assert finish(bootstrapping(learn_structure(table), 150)).link("A", "B") == pytest.approx(0.64, abs=0.08)


@pytest.mark.parametrize("method", ["search", "pc"])
def test_survey_weights_find_no_more_in_noise_than_plain_rows_do(method):
    coins, weighted, plain = binary_network(**{name: ([], 0.5) for name in "ABCDEFGH"}), 0, 0
    for seed in range(10):
        cells, weights = simulated_cells(coins, 60, seed), np.random.default_rng(seed).uniform(50, 400, 60)
        weighted += len(learn_structure(survey(cells, weights), method=method).network.arcs)
        plain += len(learn_structure(engine.Dataset.from_cells(cells), method=method).network.arcs)
    assert weighted <= 1.3 * plain + 2
    assert weighted < 0.1 * 10 * 28


def test_a_network_too_dense_for_exact_em_gets_its_tables_from_sampled_blanks(monkeypatch):
    data = engine.Dataset.from_cells(simulated_cells(TRUTH, 2000, blanks=0.2))
    exact = learn_structure(data)
    monkeypatch.setattr(discovery, "_MOST_EM_CELLS", 0)
    sampled = learn_structure(data)
    assert "too dense" in sampled.notes[-1]
    assert sampled.network.table("C") == pytest.approx(exact.network.table("C"), abs=0.02)


@pytest.mark.parametrize("method", ["search", "chow_liu", "pc"])
@pytest.mark.parametrize("tiers", [("A", "C"), ("C", "A")])
def test_no_path_leads_from_a_later_tier_to_an_earlier_one(method, tiers):
    chain = binary_network(A=([], 0.5), B=(["A"], 0.9, 0.1), C=(["B"], 0.9, 0.1))
    data = engine.Dataset.from_cells(simulated_cells(chain, 500))
    for drawing in (chain, binary_network(C=([], 0.5), B=(["C"], 0.9, 0.1), A=(["B"], 0.9, 0.1))):
        arcs = learn_structure(data, method=method, tiers=[[name] for name in tiers], drawing=drawing).network.arcs
        assert len(arcs) == 2
        assert {(tiers[1], "B"), ("B", tiers[0])} != set(arcs)
