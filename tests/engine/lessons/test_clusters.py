import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp, softmax
from scipy.stats import Covariance, multivariate_normal, norm
from sklearn.cluster import KMeans as PeerKMeans
from sklearn.mixture import GaussianMixture

import engine
from engine import UserError
from engine.data.categories import as_categories
from engine.learning.em import finish
from engine.lessons.cluster_search import best_candidate, candidates, random_means, restart, trace
from engine.lessons.latent_classes import LatentClasses, clustering
from engine.lessons.mixtures import Gaussians, KMeans, MeansOnly
from engine.lessons.points import Points, numeric_names, parse_means, points_in
from session.samples import table_path


def sample(file):
    data = engine.read_table(table_path(file))
    return points_in(data, numeric_names(data))


def points_of(rows):
    values = np.array(rows, dtype=float).reshape(len(rows), -1)
    return Points.of("xy"[: values.shape[1]], values, np.ones(len(values)))


def repeated(points):
    return np.repeat(points.values, points.weights.astype(int), axis=0)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("file", "k"), [("fish-lengths.csv", 2), ("three-clouds.csv", 3)])
def test_steps_agree_with_scikit_learn(file, k):
    points = sample(file)
    means = random_means(points, k, 1)
    path = trace(Gaussians(points), means)
    start, fifth = path.mixtures[0], path.at(10)
    peer = GaussianMixture(
        k,
        reg_covar=0,
        max_iter=5,
        tol=0,
        weights_init=start.shares,
        means_init=means,
        precisions_init=np.linalg.inv(start.covariances),
    ).fit(repeated(points))
    assert fifth.mixture.means == pytest.approx(peer.means_)
    assert fifth.mixture.covariances == pytest.approx(peer.covariances_)
    assert fifth.objectives[-1] == pytest.approx(peer.score(repeated(points)) * 300)
    assert pytest.approx(peer.predict_proba(points.values)) == Gaussians(points).expect(path.at(11).coloured_by)[1].T

    hard, peer = trace(KMeans(points), means), PeerKMeans(k, init=means, tol=0).fit(repeated(points))
    assert hard.mixtures[-1].means == pytest.approx(peer.cluster_centers_)
    assert -hard.objectives[-1] == pytest.approx(peer.inertia_)


def test_old_faithful(corpus):
    data = engine.read_table(corpus / "tables/old_faithful.csv")
    waiting, both = points_in(data, ["waiting"]), points_in(data, data.names)
    path = trace(Gaussians(waiting), random_means(waiting, 2, 1))
    assert path.mixtures[-1].means.ravel() == pytest.approx([54.615, 80.091], abs=5e-4)
    assert path.objectives[-1] == pytest.approx(-1034.0017, abs=5e-5)
    assert best_candidate(candidates(both)).log_likelihood == pytest.approx(-1130.2640, abs=5e-5)


def test_known_spread_gives_the_worked_step_and_tends_to_k_means():
    points, means = points_of([1, 2, 4, 7, 9]), np.array([[1.0], [4.0]])
    shares = norm.pdf(points.values.T, means, 2) / norm.pdf(points.values.T, means, 2).sum(axis=0)
    expected = shares @ points.values / shares.sum(axis=1, keepdims=True)
    assert trace(MeansOnly(points, 2), means).mixtures[1].means == pytest.approx(expected)
    assert trace(MeansOnly(points, 0.01), means).mixtures[-1].means.ravel() == pytest.approx([7 / 3, 8])
    assert trace(KMeans(points), means).mixtures[-1].means.ravel() == pytest.approx([7 / 3, 8])


@given(st.integers(0, 10**6), st.integers(1, 2), st.integers(1, 4), st.sampled_from([1e-30, 1, 1e30]))
def test_the_likelihood_never_falls_and_no_cluster_collapses(seed, width, k, unit):
    rows = np.vstack([np.random.default_rng(seed).integers(6, size=(6, width)), np.tile([[0], [1], [2], [40]], width)])
    points = points_of(rows * unit)
    path = trace(Gaussians(points), random_means(points, k, seed))
    assert np.isfinite(path.objectives).all()
    assert (np.diff(path.objectives) > -1e-7).all()
    assert all((mixture.spreads >= 0.2886 * unit).all() for mixture in path.mixtures)


def test_tight_clusters_far_apart_keep_their_true_width():
    random = np.random.default_rng(0)
    near, far = random.normal(0, 1, 100), random.normal(5000, 1, 100)
    best = best_candidate(candidates(points_of(np.concatenate([near, far])), 3))
    assert sorted(best.mixture.spreads.ravel()) == pytest.approx(sorted([near.std(), far.std()]), rel=1e-5)


def test_a_mean_that_wins_no_point_stays_put():
    points = points_of([1, 2, 3])
    assert trace(KMeans(points), np.array([[1.0], [99.0]])).mixtures[-1].means.ravel().tolist() == [2, 99]
    assert np.isfinite(trace(Gaussians(points), np.array([[1.0], [1e9]])).objectives).all()


def test_restarts_find_local_maxima():
    found = restart(sample("three-clouds.csv"), 3, range(1, 13))
    ends = [found.runs[peak[0]].objectives[-1] for peak in found.peaks]
    assert ends[0] > ends[-1] + 50
    assert sorted(place for peak in found.peaks for place in peak) == list(range(12))


@pytest.mark.parametrize(("file", "k"), [("fish-lengths.csv", 2), ("three-clouds.csv", 3)])
def test_bic_finds_the_true_number_and_agrees_with_scikit_learn(file, k):
    points = sample(file)
    best = best_candidate(candidates(points))
    peer = GaussianMixture(k, reg_covar=0, tol=1e-10, max_iter=999, means_init=best.mixture.means, random_state=0)
    assert best.k == k
    assert best.bic == pytest.approx(-peer.fit(repeated(points)).bic(repeated(points)) / 2)


def test_bic_does_not_reward_a_cluster_on_one_outlier():
    rows = [*np.random.default_rng(0).normal(size=60), 9]
    found = candidates(points_of(rows), 2)
    assert found[1].is_pinched
    assert best_candidate(found).k == 1


@pytest.mark.parametrize("typed", ["1 2; 4 5.5", "(1, 2), (4, 5.5)", "1 2;4 5,5", "(1,2), (4,5.5)", "1,2;4,5.5"])
def test_typed_means(typed):
    assert parse_means(typed, points_of([[0, 0], [1, 1]]), 2).tolist() == [[1, 2], [4, 5.5]]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: random_means(points_of([1, 1, 2]), 3, 0), "only 2 different points"),
        (lambda: points_of([5, 5]), "same in every row"),
        (lambda: points_of([np.nan]), "No row has a number"),
        (lambda: points_of([1, 1e200]), "Change the unit"),
        (lambda: parse_means("1; x", points_of([1, 2]), 2), "must be 2 numbers"),
    ],
)
def test_refusals(attempt, words):
    with pytest.raises(UserError, match=words):
        attempt()


def test_hidden_classes_reach_the_known_likelihood():
    # H → A, B, C allows the same distributions as A → H → B, C.
    categories = as_categories(engine.read_table(table_path("hidden-node-counts.csv")))
    found = LatentClasses(finish(clustering(categories, 2, prior_count=0)))
    assert found.fit.log_likelihood == pytest.approx(-1729.0965, abs=5e-5)
    first_row = {v.name: v.states[categories.codes[v.name][0]] for v in categories.variables}
    expected = engine.JunctionTree(found.fit.network).query(first_row)["Cluster"]
    assert found.memberships(categories)[:, 0] == pytest.approx(expected)


def test_bic_finds_three_kinds_of_shopper():
    categories = as_categories(engine.read_table(table_path("shopping-baskets.csv")))
    assert max((2, 3, 4), key=lambda k: LatentClasses(finish(clustering(categories, k))).bic) == 3


def test_bic_finds_a_narrow_cluster_of_a_few_in_a_hundred():
    random = np.random.default_rng(0)
    narrow = random.normal(6, 1e-3, 20)
    best = best_candidate(candidates(points_of(np.concatenate([narrow, random.normal(0, 1, 800)])), 3))
    assert best.k == 2
    assert best.mixture.spreads.min() == pytest.approx(narrow.std())


@pytest.mark.parametrize("seed", range(30))
def test_each_step_follows_the_formula_on_narrow_distant_and_slanted_clusters(seed):
    random, width = np.random.default_rng(seed), 1 + seed % 2
    slant = np.array([[1, 1], [0, 10.0 ** -random.integers(4)]])[:width, :width]
    narrow = random.normal(0, 10.0 ** -random.integers(3), (15, width)) @ slant + 10.0 ** random.integers(4)
    points = points_of(np.vstack([narrow, random.normal(0, 1, (40, width))]))
    path = trace(Gaussians(points), random_means(points, 2, seed))
    for before, after, objective in zip(path.mixtures, path.mixtures[1:], path.objectives, strict=False):
        shapes = map(Covariance.from_cholesky, np.linalg.cholesky(before.covariances))
        logs = [multivariate_normal(*bell).logpdf(points.values) for bell in zip(before.means, shapes, strict=True)]
        scores = np.log(before.shares)[:, None] + logs
        assert objective == pytest.approx(logsumexp(scores, axis=0).sum(), abs=1e-5)
        for at, z in enumerate(softmax(scores, axis=0)):
            if at not in after.held:
                expected = np.cov(points.values.T, aweights=z, bias=True)
                assert after.covariances[at].squeeze() == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("seed", range(10))
def test_columns_on_one_line_or_with_a_wild_value_still_cluster(seed):
    random = np.random.default_rng(seed)
    x = random.normal(0, 1, 300)
    y = 1.8 * x + 32 if seed % 2 else np.append(random.normal(0, 1, 299), 10.0 ** (seed + 3))
    points = points_of(np.column_stack([x, y]))
    assert np.isfinite([one.bic for one in candidates(points, 3)]).all()
    assert (np.diff(trace(Gaussians(points), random_means(points, 3, seed)).objectives) > -1).all()
