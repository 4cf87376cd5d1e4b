"""Slow and obvious ways to get the right answer, and networks to try them on."""

import itertools
import math
from statistics import NormalDist

import numpy as np
from hypothesis import strategies as st

import engine
from engine.inference.sampling import sample_states

seeds = st.integers(0, 2**32 - 1)
YES_NO = ["yes", "no"]


def binary(*probabilities):
    """A table of two states from each row's first probability."""
    rows = np.array([[p, 1 - p] for p in probabilities])
    return rows.reshape((2,) * (int(math.log2(len(rows))) + 1))


def binary_network(**nodes):
    """binary_network(A=([], 0.2), B=(["A"], 0.9, 0.1))"""
    return engine.Network.from_tables({name: (YES_NO, row[0], binary(*row[1:])) for name, row in nodes.items()})


def collider():
    return binary_network(A=([], 0.2), B=([], 0.7), C=(["A", "B"], 0.9, 0.6, 0.3, 0.1))


def confounded():
    return binary_network(Z=([], 0.5), X=(["Z"], 0.8, 0.2), Y=(["X", "Z"], 0.9, 0.5, 0.7, 0.3))


def random_network(seed, most_nodes=7, most_states=3, most_parents=3, zeros=0.0, least_states=1):
    """Its nodes and each node's parents come in no particular order."""
    random = np.random.default_rng(seed)
    sizes = random.integers(least_states, most_states + 1, random.integers(1, most_nodes + 1))
    tables = {}
    for node in random.permutation(len(sizes)):
        parents = random.permutation(node)[: random.integers(0, most_parents + 1)]
        table = random.dirichlet(np.ones(sizes[node]), tuple(sizes[parents]))
        table *= (random.random(table.shape) >= zeros) | (table == table.max(axis=-1, keepdims=True))
        states = [f"s{state}" for state in range(sizes[node])]
        tables[f"n{node}"] = states, [f"n{parent}" for parent in parents], table / table.sum(axis=-1, keepdims=True)
    return engine.Network.from_tables(tables)


def random_findings(network, seed, soft=0.3):
    random = np.random.default_rng(seed)
    findings = {}
    for name in network.names:
        states = network.states(name)
        if random.random() < 0.4:
            is_soft = random.random() < soft
            findings[name] = tuple(random.random(len(states))) if is_soft else states[random.integers(len(states))]
    return findings


def joint(network, findings=None):
    """P(every node's state, findings), with one axis per node, by visiting every combination."""
    names = network.names
    result = np.zeros([len(network.states(name)) for name in names])
    for cell in itertools.product(*map(range, result.shape)):
        state = dict(zip(names, cell, strict=True))
        probability = 1.0
        for name in names:
            probability *= network.table(name)[tuple(state[member] for member in (*network.parents(name), name))]
        for name, finding in (findings or {}).items():
            is_hard = isinstance(finding, str)
            probability *= (
                network.states(name)[state[name]] == finding if is_hard else finding[state[name]] / max(finding)
            )
        result[cell] = probability
    return result


def marginal(network, table, *names):
    """`table`, as from `joint`, summed to these nodes in this order."""
    return np.einsum(table, range(table.ndim), [network.names.index(name) for name in names])


def simulated_cells(network, count, seed=0, blanks=0.0, without=()):
    random = np.random.default_rng(seed)
    return {
        name: np.where(random.random(count) < blanks, "", np.array(network.states(name))[codes]).tolist()
        for name, codes in sample_states(network, count, random).items()
        if name not in without
    }


def as_csv(cells, separator=","):
    return "\n".join(separator.join(row) for row in [cells, *zip(*cells.values(), strict=True)]) + "\n"


def dense_network(roots=30):
    """Small tables but one huge clique: every two roots share a child."""
    pairs = itertools.combinations([f"r{n}" for n in range(roots)], 2)
    children = {f"{a}{b}": ([a, b], 0.9, 0.6, 0.3, 0.1) for a, b in pairs}
    return binary_network(**{f"r{n}": ([], 0.2) for n in range(roots)}, **children)


def weighted_rows(orders, weights, lowers, rule, uncertainty):
    """Ranked nodes, row by row from the paper's formulas. Each order lists states from the lowest."""
    *parents, own = (list(order) for order in orders)
    for states in itertools.product(*(range(len(order)) for order in parents)):
        levels = [(order.index(state) + 0.5) / len(order) for order, state in zip(parents, states, strict=True)]
        causes = [(w, 1 - x if down else x) for w, down, x in zip(weights, lowers, levels, strict=True) if w]
        total = sum(x for _, x in causes)
        if not causes:
            centre = 0.5
        elif rule == "mean":
            centre = sum(w * x for w, x in causes) / sum(weights)
        else:
            means = [(w * x + (total - x)) / (w + (len(causes) - 1)) for w, x in causes]
            centre = min(means) if rule == "minimum" else max(means)
        normal = NormalDist(round(centre, 12), uncertainty or 1e-15)
        below = [normal.cdf(round(edge / len(own), 12)) for edge in range(len(own) + 1)]
        yield [(below[own.index(s) + 1] - below[own.index(s)]) / (below[-1] - below[0]) for s in range(len(own))]
