import itertools
import math

import networkx as nx
import numpy as np
import pyagrum
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from sklearn.metrics import mutual_info_score

import engine
from engine.inference.sampling import sample_states
from engine.learning.structure.discovery import learn_structure
from engine.learning.structure.equivalence import pattern_of, wrong_arc_count
from engine.learning.structure.families import counter_for, gains_of
from engine.learning.structure.pc import independence
from engine.learning.structure.sample import Sample
from engine.learning.structure.search import scoring_counter
from engine.learning.structure.settings import Rules, Settings
from engine.learning.structure.trees import _arborescence
from tests.oracles import binary_network, random_network, seeds, simulated_cells

METHODS = ["search", "naive_bayes", "tan", "chow_liu", "pc"]


def garden():
    return binary_network(
        A=([], 0.4), B=([], 0.6), C=(["A", "B"], 0.95, 0.6, 0.5, 0.05), D=(["C"], 0.85, 0.2), E=([], 0.5)
    )


def table_of(network, count, seed=0, **options):
    return engine.Dataset.from_cells(simulated_cells(network, count, seed, **options))


def sample_of(network, count, seed, weights=None):
    codes = sample_states(network, count, np.random.default_rng(seed))
    return Sample.of(map(network.variable, network.names), codes, np.ones(count) if weights is None else weights)


def total_score(sample, graph):
    return gains_of(scoring_counter(sample, graph, Settings()), graph).trace()


def orientations(pairs, size, may_omit):
    for ways in itertools.product(range(2 + may_omit), repeat=len(pairs)):
        graph = np.zeros((size, size), bool)
        for pair, way in zip(pairs, ways, strict=True):
            if way < 2:
                graph[tuple(pair[:: 1 - 2 * way])] = True
        if not np.linalg.matrix_power(graph, size).any():
            yield graph


def colliders(graph):
    return {
        (a, child, b)
        for child, row in enumerate(graph)
        for a, b in itertools.combinations(np.flatnonzero(row), 2)
        if not graph[a, b] and not graph[b, a]
    }


def sequential_bdeu(frame, name, parents):
    """The log-probability of predicting each case from the earlier ones and one imagined case."""
    rows, states = math.prod(frame[parent].nunique() for parent in parents), frame[name].nunique()
    same_row = frame.groupby(parents).cumcount() if parents else np.arange(len(frame))
    same_cell = frame.groupby([*parents, name]).cumcount()
    return np.log((same_cell + 1 / (rows * states)) / (same_row + 1 / rows)).sum()


@pytest.mark.parametrize("score", ["bic", "bdeu"])
def test_family_scores_and_gains_match_pyagrum_and_sequential_prediction(score):
    network = binary_network(A=([], 0.3)).with_factors(random_network(4, least_states=2, most_states=4).factors)
    data = table_of(network, 700)
    sample = learn_structure(data, method="naive_bayes", target="A").sample
    judge = pyagrum.BNLearner(data.to_frame().astype(str))
    judge.useScoreBIC()
    judge.useNoPrior()
    frame = data.to_frame().astype(str)

    def oracle(name, parents):
        return judge.score(name, parents) * math.log(2) if score == "bic" else sequential_bdeu(frame, name, parents)

    graph = sample.graph(network.arcs)
    gains = gains_of(scoring_counter(sample, graph, Settings(score=score)), graph)
    assert graph.sum(axis=1).max() > 1
    for (child, name), (other, other_name) in itertools.product(enumerate(sample.names), repeat=2):
        parents = set(network.parents(name))
        own = oracle(name, list(parents))
        expected = own if child == other else oracle(name, list(parents ^ {other_name})) - own
        assert gains[child, other] == pytest.approx(expected, abs=1e-7)


@given(seeds, st.sampled_from([1e-7, 1.0, 1e5, 1e15]), st.booleans())
def test_bitsets_count_any_weights(seed, scale, is_whole):
    network, random = random_network(seed), np.random.default_rng(seed)
    weights = scale * (random.integers(1, 1000, 150) if is_whole else random.random(150))
    sample = sample_of(network, 150, seed, weights)
    graph = sample.graph(network.arcs)
    for child, score in enumerate(gains_of(counter_for(sample, graph), graph).diagonal()):
        counts = sample.counts([*np.flatnonzero(graph[child]), child]).reshape(-1, sample.sizes[child])
        expected = sum(n * math.log(n / row.sum()) for row in counts for n in row if n)
        assert score == pytest.approx(expected, abs=1e-5 * weights.sum())


@settings(max_examples=12)
@given(seeds)
def test_the_search_finds_the_best_of_all_graphs_on_four_nodes(seed):
    network = random_network(seed, most_nodes=4, least_states=2)
    found = learn_structure(table_of(network, 400, seed), seed)
    size = len(found.network)
    graphs = orientations(list(itertools.combinations(range(size), 2)), size, may_omit=True)
    counter = scoring_counter(found.sample, found.found.graph, Settings())
    best = max(gains_of(counter, graph).trace() for graph in graphs)
    assert total_score(found.sample, found.found.graph) == pytest.approx(best)


def test_the_search_beats_the_true_graph_of_alarm(standard_bif):
    network = engine.read_network(standard_bif("alarm")).network
    found = learn_structure(table_of(network, 20_000))
    truth = found.sample.graph(network.arcs)
    assert total_score(found.sample, found.found.graph) >= total_score(found.sample, truth)
    assert wrong_arc_count(found.found.graph, truth) <= 7


@pytest.mark.parametrize("blanks", [0, 0.25])
@pytest.mark.parametrize("options", [{}, {"score": "bdeu"}, {"method": "pc"}])
def test_a_collider_and_what_follows_from_it_are_recovered(options, blanks):
    found = learn_structure(table_of(garden(), 3000, seed=1, blanks=blanks), **options)
    assert set(found.network.arcs) == set(garden().arcs)
    assert found.fit.case_count == 3000
    assert found.network.table("D") == pytest.approx(garden().table("D"), abs=0.04)


def test_structural_em_needs_no_whole_row_and_takes_count_rows():
    cells = simulated_cells(garden(), 30_000)
    for place, column in enumerate(cells.values()):
        column[place::5] = [""] * 6000
    counts = engine.Dataset.from_cells(cells).to_frame().astype(object).fillna("").value_counts()
    merged = engine.Dataset.from_cells(dict(zip(cells, zip(*counts.index, strict=True), strict=True)), counts.tolist())
    found = learn_structure(merged)
    assert set(found.network.arcs) == set(garden().arcs)
    assert found.found.completed.case_count == pytest.approx(30_000)
    assert found.network == learn_structure(engine.Dataset.from_cells(cells)).network


def test_a_drawn_hidden_node_spares_the_arcs_between_its_children():
    truth = binary_network(H=([], 0.4), **dict.fromkeys("ABCD", (["H"], 0.9, 0.2)))
    data = table_of(truth, 2000, without=["H"])
    drawing = engine.Network(tuple(engine.Factor.uniform(table.variables) for table in truth.factors))
    assert set(learn_structure(data, drawing=drawing, start_from_drawing=True).network.arcs) == set(truth.arcs)
    assert len(learn_structure(data).network.arcs) >= 5


@pytest.mark.parametrize("blanks", [0, 0.1])
@pytest.mark.parametrize("method", METHODS)
def test_the_order_of_rows_and_columns_does_not_matter(method, blanks):
    cells = simulated_cells(random_network(4, least_states=2), 300, blanks=blanks)
    order = np.random.default_rng(0).permutation(300)
    shuffled = {name: [cells[name][row] for row in order] for name in reversed(cells)}
    first, second = (
        learn_structure(engine.Dataset.from_cells(table), method=method, target="n0") for table in (cells, shuffled)
    )
    assert first.network == second.network


@settings(max_examples=150)
@given(seeds, st.sampled_from(METHODS), st.integers(1, 3))
def test_every_method_obeys_the_rules(seed, method, limit):
    network, random = random_network(seed, least_states=2), np.random.default_rng(seed)
    names = random.permutation(network.names).tolist()
    required = tuple(arc for arc in itertools.pairwise(names) if random.random() < 0.3)
    forbidden = tuple(arc for arc in itertools.permutations(names, 2) if random.random() < 0.2 and arc not in required)
    arcs = learn_structure(
        table_of(network, 300, seed),
        method=method,
        target=network.names[0],
        required=required,
        forbidden=forbidden,
        tiers=(names[:2], names[3:]),
        parent_limit=limit,
        drawing=network,
        start_from_drawing=seed % 2 == 0,
    ).network.arcs
    assert set(required) <= set(arcs)
    assert not set(forbidden) & set(arcs)
    assert not any(parent in names[3:] and child in names[:2] for parent, child in arcs)
    assert all(sum(child == name for _, child in arcs) <= limit for name in names)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"required": [("A", "B"), ("B", "A")]}, "cycle"),
        ({"required": [("A", "B")], "forbidden": [("A", "B")]}, "also forbidden"),
        ({"required": [("A", "B")], "tiers": [["B"], ["A"]]}, "earlier tier"),
        ({"required": [("A", "A")]}, "its own parent"),
        ({"required": [("A", "C"), ("B", "C")], "parent_limit": 1}, "the limit is 1"),
        ({"required": [("A", "C"), ("B", "C")], "method": "chow_liu"}, "room for one"),
        ({"tiers": [["A"], ["A"]]}, "two tiers"),
        ({"forbidden": [("A", "Z")]}, "“Z”, which is not among"),
        ({"method": "tan"}, "Choose the column"),
        ({"method": "k2"}, "not on offer"),
    ],
)
def test_contradictory_settings_are_explained(options, message):
    with pytest.raises(engine.UserError, match=message):
        learn_structure(table_of(garden(), 50), **options)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("cells", [{"A": ["x"]}, {"A": ["x", "y", ""], "B": ["k", "k", "k"], "C": ["", "", "u"]}])
def test_tiny_tables_give_a_network(method, cells):
    found = learn_structure(engine.Dataset.from_cells(cells), method=method, target="A", parent_limit=0)
    assert (found.network.names, found.network.arcs) == (tuple(cells), ())


@pytest.mark.parametrize("seed", [0, 4, 7])
def test_trees_are_maximum_spanning_trees_of_mutual_information(seed):
    cells = simulated_cells(random_network(seed, least_states=2), 500)
    data, columns = engine.Dataset.from_cells(cells), {name: np.array(column) for name, column in cells.items()}
    everyone, by_class = [np.ones(500, bool)], [columns["n0"] == state for state in set(cells["n0"])]
    for method, strata, names in (("chow_liu", everyone, set(cells)), ("tan", by_class, set(cells) - {"n0"})):
        graph = nx.Graph()
        for a, b in itertools.combinations(names, 2):
            graph.add_edge(a, b, weight=sum(s.sum() * mutual_info_score(columns[a][s], columns[b][s]) for s in strata))
        network = learn_structure(data, method=method, target="n0").network
        tree = [arc for arc in network.arcs if set(arc) <= names]
        assert set(map(frozenset, tree)) == set(map(frozenset, nx.maximum_spanning_tree(graph).edges))
        assert len({child for _, child in tree}) == len(tree)
        assert method == "chow_liu" or set(network.children("n0")) == names


@given(seeds)
def test_the_arborescence_is_as_heavy_as_networkx_finds(seed):
    random = np.random.default_rng(seed)
    weights = np.where(random.random((8, 8)) < 0.3, -np.inf, random.integers(1, 9, (8, 8)))
    weights[:, 0], weights[0] = 0, -np.inf
    np.fill_diagonal(weights, -np.inf)
    graph = nx.DiGraph((p, c, {"weight": weights[c, p]}) for c, p in np.argwhere(weights > 0))
    parents = _arborescence(weights)
    assert nx.is_arborescence(nx.DiGraph((parents[child], child) for child in range(1, 8)))
    assert weights[range(1, 8), parents[1:]].sum() == nx.maximum_branching(graph).size("weight")


@settings(max_examples=120)
@given(seeds)
def test_a_pattern_directs_what_all_equivalent_graphs_agree_on(seed):
    random = np.random.default_rng(seed)
    order = random.permutation(5)
    graph = np.tril(random.random((5, 5)) < 0.65, -1)[order][:, order]
    required = graph & (random.random((5, 5)) < 0.2)
    equals = [other for other in orientations(np.argwhere(graph), 5, False) if colliders(other) == colliders(graph)]
    assert np.array_equal(pattern_of(graph).arcs, np.all(equals, axis=0))
    obedient = [other for other in equals if other[required].all()]
    pattern = pattern_of(graph, Rules(required, np.ones((5, 5), bool), 5, 100))
    assert np.array_equal(pattern.arcs, np.all(obedient, axis=0))
    contrary = pattern.completed(graph.T)
    assert any(np.array_equal(contrary, other) for other in obedient)
    assert wrong_arc_count(contrary, graph) == 0


def test_the_independence_test_matches_scipy():
    counts = np.random.default_rng(0).integers(1, 40, (2, 3, 4)).astype(float)
    strata = [chi2_contingency(stratum, correction=False, lambda_="log-likelihood") for stratum in counts]
    assert independence(counts[0]).p_value == pytest.approx(strata[0].pvalue)
    assert independence(counts).statistic == pytest.approx(sum(stratum.statistic for stratum in strata))
    assert independence(counts).freedom == 12


def test_bdeu_does_not_grow_tables_far_beyond_the_cases():
    random = np.random.default_rng(0)
    cells = {f"c{number}": random.choice(["u", "v"], 20, p=[0.8, 0.2]).tolist() for number in range(20)}
    network = learn_structure(engine.Dataset.from_cells(cells), score="bdeu").network
    assert 16 <= max(table.values.size for table in network.factors) <= 64
