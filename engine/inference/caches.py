"""Every cache. Each is bounded, keyed on digests, and holds only what threads can share, so users share it."""

from collections.abc import Callable, Mapping
from threading import Lock

from cachetools import LRUCache, cached

from engine.core import limits
from engine.core.errors import TooLarge
from engine.core.findings import Finding
from engine.core.network import Network
from engine.inference.estimator import Estimator
from engine.inference.junction_tree import Beliefs, JunctionTree
from engine.inference.plan import Plan, make_plan

_ENTRY_CELLS = 20_000  # what an entry's Python objects are counted as


@cached(LRUCache(limits.CACHED_PLANS), key=lambda network: network.structure_digest, lock=Lock())
def _plan_or_refusal(network: Network) -> Plan | str:
    """A refusal is kept too: it takes the longest search of all."""
    try:
        return make_plan(network.scopes, network.sizes)
    except TooLarge as refusal:
        return str(refusal)


@cached(
    LRUCache(
        limits.CACHED_TREE_CELLS, getsizeof=lambda tree: tree.plan.work_cells + 500 * len(tree.network) + _ENTRY_CELLS
    ),
    key=lambda network: network.digest,
    lock=Lock(),
)
def junction_tree(network: Network) -> JunctionTree:
    """The compiled network. A change of numbers or names keeps the triangulation."""
    plan = _plan_or_refusal(network)
    if isinstance(plan, str):
        raise TooLarge(plan)
    return JunctionTree(network, plan)


@cached(
    LRUCache(10_000_000, getsizeof=lambda result: 10 * result.flat.size + _ENTRY_CELLS),
    key=lambda tree, findings: (tree.network.digest, frozenset(findings.items())),
    lock=Lock(),
)
def beliefs(tree: JunctionTree, findings: Mapping[str, Finding]) -> Beliefs:
    return tree.query(findings)


@cached(LRUCache(4), key=lambda network, findings, _: (network.digest, frozenset(findings.items())), lock=Lock())
def estimator(network: Network, findings: Mapping[str, Finding], make: Callable[[], Estimator]) -> Estimator:
    return make()
