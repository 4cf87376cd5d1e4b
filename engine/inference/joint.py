"""Exact joint distributions over several nodes."""

from collections.abc import Callable, Mapping, Sequence

from engine.core.arrays import normalised
from engine.core.factor import Factor
from engine.core.findings import Finding
from engine.core.network import Network
from engine.core.phrases import unused_name
from engine.core.variable import Variable
from engine.inference.junction_tree import JunctionTree
from engine.inference.pruning import pruned

Compiler = Callable[[Network], JunctionTree]  # `JunctionTree`, or `caches.junction_tree`


def joint_tables(
    network: Network, groups: Sequence[Sequence[str]], findings: Mapping[str, Finding], compiler: Compiler
) -> list[Factor]:
    """The posterior over each group of nodes, with its axes in the group's order. Prune the network first.

    A child with one state changes no probability, but brings its parents into one clique.
    """
    taken, probes = set(network.names), []
    for place, names in enumerate(groups):
        probe = Variable(unused_name(f"Probe {place}", taken), ("any",))
        probes.append(Factor.uniform((*map(network.variable, names), probe)))
    families = compiler(network.with_factors(probes)).family_beliefs(findings)
    tables = [families[probe.node.name] for probe in probes]
    return [Factor(table.parents, table.values[..., 0] / table.values.sum()) for table in tables]


def conditioned(network: Network, findings: Mapping[str, Finding], compiler: Compiler) -> Network:
    """A network whose distribution with no findings is this one's posterior, so that it can be sampled forwards.

    The findings' ancestors get new arcs, from the root of their junction tree outwards. The rest stay as they are.
    """
    part = pruned(network, (), findings)
    cliques = [clique for clique in compiler(part).plan.cliques if clique.own] if findings else []
    groups = [[part.names[place] for place in (*clique.separator, *clique.own)] for clique in cliques]
    tables = []
    for clique, table in zip(cliques, joint_tables(part, groups, findings, compiler) if groups else [], strict=True):
        for _ in clique.own:
            tables.append(table.with_values(normalised(table.values)))
            table = table.sum_out([table.node.name]) if table.parents else table
    return network.with_factors(tables)
