"""Choose the order in which variables are eliminated, which decides how large the cliques are."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numba import njit

from engine.core import limits
from engine.core.arrays import Bools, Floats, Ints
from engine.core.errors import TooLarge

# (weigh fill-in by state counts, share of clique size in the score): min-fill, weighted min-fill, min-weight
_HEURISTICS = ((False, 1e-6), (True, 1e-6), (False, 1e6))
_MOST_RESTARTS = 60
_CELLS_PER_STEP = 0.25  # a restart takes about nodes² steps, and is worth it while the tree is this much larger


def elimination_order(scopes: Sequence[Sequence[int]], sizes: Sequence[int]) -> list[int]:
    if (order := best_order(scopes, sizes, limits.TREE_CELLS, _MOST_RESTARTS)) is None:
        raise TooLarge(
            "This network is too densely connected for exact beliefs: they would need over "
            f"{limits.TREE_CELLS * 16 / 1e6:,.0f} MB of memory. Remove some arcs, or use fewer states."
        )
    return order


def best_order(
    scopes: Sequence[Sequence[int]], sizes: Sequence[int], most_cells: float, most_restarts: int
) -> list[int] | None:
    """The best of three greedy heuristics, with seeded noisy restarts when the tree is large."""
    pairs = {pair for scope in scopes for pair in combinations(sorted(scope), 2)}
    edges = np.array(sorted(pairs), dtype=np.int64).reshape(-1, 2)
    state_counts = np.array(sizes, dtype=np.float64)
    count = len(sizes)
    random = np.random.default_rng(0)
    best, best_cells = None, most_cells + 1.0
    for attempt in range(len(_HEURISTICS) + most_restarts):
        restart = attempt - len(_HEURISTICS)
        if restart >= 0 and best_cells < _CELLS_PER_STEP * (restart + 1) * (count**2 + 20_000):
            break
        weighted, size_share = _HEURISTICS[attempt % len(_HEURISTICS)]
        noise = np.ones(count) if restart < 0 else random.uniform(1, 1.6, count)
        fill_weights = state_counts if weighted else np.ones(count)
        order = np.empty(count, dtype=np.int64)
        graph = np.zeros((count, count), np.bool_), np.empty((count, count), np.int16), np.zeros(count, np.int64)
        scores = np.zeros(count), np.log(state_counts)
        cells = _eliminate(
            edges, *graph, *scores, np.log(state_counts), fill_weights, size_share, noise, best_cells, order
        )
        if cells < best_cells:
            best, best_cells = order.tolist(), cells
        if attempt == 0 and best is None and _is_hopeless(edges, np.log(state_counts), most_cells):
            break
    return best


def _is_hopeless(edges: Ints, log_sizes: Floats, most_cells: float) -> bool:
    """Whether some variables are so linked among themselves that whichever goes first makes too large a clique."""
    while len(edges):
        log_cells = log_sizes + np.bincount(edges.ravel(), log_sizes[edges[:, ::-1].ravel()], len(log_sizes))
        stays = (log_cells[edges] > np.log(most_cells)).all(axis=1)
        if stays.all():
            return True
        edges = edges[stays]
    return False


@njit(cache=True, nogil=True)
def _connect(
    a: int,
    b: int,
    linked: Bools,
    neighbours: Ints,
    degree: Ints,
    fill: Floats,
    log_cells: Floats,
    log_sizes: Floats,
    weights: Floats,
) -> None:
    """Add the edge a-b. `fill` stays the weight of the unlinked pairs among each variable's neighbours."""
    for end, other in ((a, b), (b, a)):
        for place in range(degree[end]):
            third = neighbours[end, place]
            if not linked[other, third]:
                fill[end] += weights[third] * weights[other]
            elif end == a:
                fill[third] -= weights[a] * weights[b]
    for end, other in ((a, b), (b, a)):
        linked[end, other] = True
        neighbours[end, degree[end]] = other
        degree[end] += 1
        log_cells[end] += log_sizes[other]


@njit(cache=True, nogil=True)
def _eliminate(
    edges: Ints,
    linked: Bools,
    neighbours: Ints,
    degree: Ints,
    fill: Floats,
    log_cells: Floats,
    log_sizes: Floats,
    weights: Floats,
    size_share: float,
    noise: Floats,
    bound: float,
    order: Ints,
) -> float:
    """Write a greedy order into `order` and return its maximal cliques' cells, giving up at `bound`."""
    count = len(order)
    for edge in range(len(edges)):
        _connect(edges[edge, 0], edges[edge, 1], linked, neighbours, degree, fill, log_cells, log_sizes, weights)
    for variable in range(count):
        order[variable] = variable
    total = 0.0
    for step in range(count):
        best_place, best_score = step, np.inf
        for place in range(step, count):
            candidate = order[place]
            score = (fill[candidate] + size_share * log_cells[candidate]) * noise[candidate]
            if fill[candidate] == 0:  # adds no edge, so it can never be a mistake
                score = -1 / (1 + log_cells[candidate])
            if score < best_score:
                best_place, best_score = place, score
        chosen = order[best_place]
        order[best_place], order[step] = order[step], chosen

        # An earlier variable's clique holds this one's if this is its first neighbour to go, and has all its others.
        maximal = True
        for place in range(step):
            earlier = order[place]
            if linked[chosen, earlier]:
                maximal &= degree[earlier] != degree[chosen] + 1
                degree[earlier] = 0
        if maximal:
            total += np.exp(log_cells[chosen])
        if total >= bound:
            return np.inf

        for first in range(degree[chosen]):
            for second in range(first):
                a, b = np.int64(neighbours[chosen, first]), np.int64(neighbours[chosen, second])
                if not linked[a, b]:
                    _connect(int(a), int(b), linked, neighbours, degree, fill, log_cells, log_sizes, weights)
        for first in range(degree[chosen]):
            neighbour, kept = neighbours[chosen, first], 0
            for place in range(degree[neighbour]):
                third = neighbours[neighbour, place]
                if third != chosen:
                    neighbours[neighbour, kept] = third
                    kept += 1
                    if not linked[chosen, third]:
                        fill[neighbour] -= weights[third] * weights[chosen]
            degree[neighbour] = kept
            log_cells[neighbour] -= log_sizes[chosen]
    return total
