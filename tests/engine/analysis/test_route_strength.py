"""The path that Why? leads with, against enumeration of the network in which the other paths are cut."""

import numpy as np
import pytest

from engine import Document, Network
from engine.analysis.route_strength import strongest_first
from engine.analysis.snapshot import snapshot
from engine.analysis.why import live_routes
from tests import oracles

# The parents of each node, the other findings, and for each path from S to T one arc that it alone uses
SHAPES = {
    "predictive": ({"S": "", "A": "S", "B": "S", "C": "B", "T": "ACS"}, "", {"SAT": "AT", "SBCT": "CT", "ST": "ST"}),
    "diagnostic": ({"T": "", "A": "T", "B": "T", "C": "B", "S": "AC"}, "", {"SAT": "TA", "SCBT": "TB"}),
    "common causes": ({"A": "", "B": "", "S": "AB", "T": "AB"}, "", {"SAT": "AT", "SBT": "BT"}),
    "confounded": ({"A": "", "S": "A", "T": "AS"}, "", {"SAT": "AT", "ST": "ST"}),
    "rivals": ({"A": "", "B": "", "T": "", "S": "AB", "E": "ABT"}, "E", {"SAET": "AS", "SBET": "BS"}),
    "common effects": ({"S": "", "T": "", "E": "ST", "F": "ST", "G": "F"}, "EG", {"SET": "SE", "SFT": "SF"}),
    "side findings": ({"S": "", "A": "S", "B": "S", "E": "A", "T": "AB"}, "E", {"SAT": "AT", "SBT": "BT"}),
}


def belief(tables, findings, name):
    network = Network.from_tables(tables)
    table = oracles.marginal(network, oracles.joint(network, findings), name)
    return table / table.sum()


def carried(tables, rest, cut_arcs):
    """How far S moves T, once each of these arcs' children has a stand-in for its parent that hears no news."""
    cut = dict(tables)
    for parent, child in cut_arcs:
        states, parents, rows = cut[child]
        cut[parent + child] = tables[parent][0], [], belief(tables, rest, parent)
        cut[child] = states, [parent + child if one == parent else one for one in parents], rows
    return np.abs(belief(cut, {**rest, "S": "s0"}, "T") - belief(cut, rest, "T")).sum()


@pytest.mark.parametrize("shape", SHAPES)
def test_a_path_that_carries_twice_as_much_as_any_other_leads(shape):
    parents, seen, paths = SHAPES[shape]
    random, rest, verdicts = np.random.default_rng(0), dict.fromkeys(seen, "s0"), []
    for _ in range(100):
        sizes = {name: int(random.integers(2, 4)) for name in parents}
        tables = {
            name: (["s0", "s1", "s2"][:size], list(own), random.dirichlet([1] * size, [sizes[one] for one in own]))
            for (name, own), size in zip(parents.items(), sizes.values(), strict=True)
        }
        amounts = {path: carried(tables, rest, set(paths.values()) - {arc}) for path, arc in paths.items()}
        *_, second, best = sorted(amounts, key=amounts.get)
        if amounts[best] > 2 * amounts[second]:
            document = Document(Network.from_tables(tables), findings={**rest, "S": "s0"})
            now = snapshot(document.network, document.network, document.findings).now
            lead = strongest_first(document, live_routes(document, "T", now)["S"], now)[0]
            verdicts.append("".join(lead.nodes) == best)
    assert len(verdicts) > 30
    assert np.mean(verdicts) >= 0.95
