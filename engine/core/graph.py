"""Questions about a network's arcs."""

from collections.abc import Iterable

import networkx as nx

from engine.core.network import Network


def digraph(network: Network) -> "nx.DiGraph[str]":
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(network.names)
    graph.add_edges_from(network.arcs)
    return graph


def directed_path(network: Network, start: str, end: str, without: tuple[str, str] | None = None) -> list[str] | None:
    """A shortest path along the arcs that does not use the arc `without`."""
    graph = digraph(network)
    graph.remove_edges_from([without] if without else [])
    try:
        return nx.shortest_path(graph, start, end)
    except nx.NetworkXNoPath:
        return None


def with_ancestors(network: Network, names: Iterable[str]) -> set[str]:
    found = set(names)
    for name in reversed(network.topological_order):
        if name in found:
            found.update(network.parents(name))
    return found


def ancestral_network(network: Network, names: Iterable[str]) -> Network:
    """The smallest part of the network that has the same joint distribution over `names`."""
    return network.part(with_ancestors(network, names))
