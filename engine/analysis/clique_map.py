"""The junction tree in the network's own names, or as much of it as lies around one node."""

from dataclasses import dataclass

import networkx as nx

from engine.inference.junction_tree import JunctionTree


@dataclass(frozen=True)
class NamedClique:
    names: tuple[str, ...]
    parent: int | None  # the place of an earlier clique in the map
    shared: tuple[str, ...]  # with that parent


@dataclass(frozen=True)
class CliqueMap:
    cliques: tuple[NamedClique, ...]
    home: int  # the place of a clique that holds the chosen node's table
    clique_count: int  # this and the rest speak of the whole tree
    widest: int  # nodes in the largest clique


def clique_map(junction_tree: JunctionTree, around: str, most: int) -> CliqueMap:
    """The `most` cliques nearest to the node's own, hung from their centre so that the picture is shallow."""
    network, cliques = junction_tree.network, junction_tree.plan.cliques
    members = {at: set(clique.variables) for at, clique in enumerate(cliques) if clique.variables}
    tree: nx.Graph[int] = nx.Graph()
    tree.add_nodes_from(members)
    tree.add_edges_from((at, cliques[at].parent) for at in members if cliques[at].separator)
    family = {network.positions[name] for name in network.factor(around).names}
    home = next(at for at, held in members.items() if family <= held)
    nearest = [*nx.single_source_shortest_path_length(tree, home)]
    part = tree.subgraph(members if len(members) <= most else nearest[:most])

    def names(variables: set[int]) -> tuple[str, ...]:
        return tuple(network.names[variable] for variable in sorted(variables))

    named: list[NamedClique] = []
    places: dict[int, int] = {}
    for group in nx.connected_components(part):
        centre = min(nx.center(part.subgraph(group)))
        places[centre] = len(named)
        named.append(NamedClique(names(members[centre]), None, ()))
        for parent, child in nx.bfs_edges(part, centre):
            places[child] = len(named)
            named.append(NamedClique(names(members[child]), places[parent], names(members[child] & members[parent])))
    return CliqueMap(tuple(named), places[home], len(members), max(map(len, members.values())))
