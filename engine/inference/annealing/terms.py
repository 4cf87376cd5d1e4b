"""The posterior as a sum of logarithmic tables over the unobserved nodes, in flat arrays for the kernels."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.core.factor import Factor
from engine.core.findings import Finding, likelihood_of
from engine.core.network import Network

LOG_ZERO = -10_000.0  # finite, so that a chain can tell two broken zeros from one, and work its way out
_NEARLY_ZERO = 0.002
_MOST_FOLLOWERS = 48


class Terms(NamedTuple):
    """Nodes are in topological order. Term n is node n's own table, and the findings' terms come after those.

    Each `*_starts` array says where a node's or a term's entries begin in the arrays below it.
    """

    sizes: Ints
    state_starts: Ints
    logs: Floats  # every term's cells, end to end
    first_cells: Ints  # per term
    is_strict: Bools  # per node: whether its parents all but dictate its state, or rule some out
    member_starts: Ints
    members: Ints  # of each term
    touch_starts: Ints
    touched: Ints  # the terms that each node is a member of
    strides: Ints  # the node's stride in each of those
    follower_starts: Ints
    followers: Ints  # the strict nodes below each node, in order. Held still, they would hold it still too


def terms_of(network: Network, findings: Mapping[str, Finding], names: Sequence[str]) -> Terms:
    """`names` are the findings' unobserved ancestors, in topological order."""
    places = {name: place for place, name in enumerate(names)}
    hard = {name: network.variable(name).index(state) for name, state in findings.items() if isinstance(state, str)}
    tables = [_without_observed(network.factor(name), hard, places) for name in (*names, *hard)]
    for name in findings:
        if name not in hard:
            tables.append(([places[name]], np.array(likelihood_of(network.variable(name), findings[name]))))
    scopes = [scope for scope, _ in tables]
    sizes = [network.variable(name).size for name in names]
    is_strict = [len(scope) > 1 and values.min() < _NEARLY_ZERO for scope, values in tables[: len(names)]]

    touches: list[list[tuple[int, int]]] = [[] for _ in names]
    for term, scope in enumerate(scopes):
        stride = 1
        for node in reversed(scope):
            touches[node].append((term, stride))
            stride *= sizes[node]
    touched, strides = np.array([*chain(*touches)], dtype=np.int64).reshape(-1, 2).T.copy()
    cells = np.concatenate([values.ravel() for _, values in tables])
    return Terms(
        np.array(sizes, dtype=np.int64),
        _starts(sizes),
        np.log(cells, out=np.full(len(cells), LOG_ZERO), where=cells > 0),
        _starts([values.size for _, values in tables])[:-1],
        np.array(is_strict, dtype=np.bool_),
        *_flattened(scopes),
        _starts([len(touch) for touch in touches]),
        touched,
        strides,
        *_flattened(_followers(scopes, is_strict)),
    )


def _without_observed(table: Factor, hard: Mapping[str, int], places: Mapping[str, int]) -> tuple[list[int], Floats]:
    cells = tuple(hard.get(name, slice(None)) for name in table.names)
    return [places[name] for name in table.names if name not in hard], np.asarray(table.values[cells])


def _followers(scopes: Sequence[Sequence[int]], is_strict: Sequence[bool]) -> list[list[int]]:
    followers: list[list[int]] = [[] for _ in is_strict]
    for node in reversed(range(len(is_strict))):
        if is_strict[node]:
            for parent in scopes[node][:-1]:
                followers[parent] = sorted({node, *followers[node], *followers[parent]})[:_MOST_FOLLOWERS]
    return followers


def _starts(lengths: Sequence[int]) -> Ints:
    return np.array([*accumulate(lengths, initial=0)], dtype=np.int64)


def _flattened(lists: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    return _starts([len(items) for items in lists]), np.array([*chain(*lists)], dtype=np.int64)
