"""A node that grows makes room for itself."""

from itertools import combinations

import numpy as np
import pytest

import engine
from engine.editing.edit import apply
from engine.editing.graph_edits import AddNode, RenameNode
from engine.editing.state_edits import AddState
from engine.model.geometry import node_size


def drawn(**positions):
    document = engine.Document()
    for name, position in positions.items():
        document = apply(document, AddNode(name, position)).document
    return document


def overlapping(document):
    boxes = [
        (np.array(at), np.array(node_size(document.node(n).variable))) for n, at in document.diagram.positions.items()
    ]
    return sum((abs(a - b) < (size_a + size_b) / 2).all() for (a, size_a), (b, size_b) in combinations(boxes, 2))


def test_a_longer_name_moves_its_node_no_further_than_it_must():
    name = "A name that is so very long that even its three lines give the widest node that the canvas will draw"
    after = apply(drawn(A=(0, 0), B=(240, 0)), RenameNode("B", name)).document
    assert after.diagram.positions == {"A": (0, 0), name: (216 / 2 + 24 + 340 / 2, 0)}


def test_a_node_that_has_room_or_does_not_grow_stays():
    assert apply(drawn(A=(0, 0), B=(0, 150)), AddState("A", "maybe")).document.diagram.positions["A"] == (0, 0)
    assert apply(drawn(A=(0, 0), B=(50, 0)), RenameNode("A", "C")).document.diagram.positions["C"] == (0, 0)


@pytest.mark.parametrize("seed", range(5))
def test_nodes_that_were_apart_stay_apart_and_only_the_edited_one_moves(seed):
    random = np.random.default_rng(seed)
    document = drawn(**{f"N{n}": (n % 4 * 240, n // 4 * 115) for n in range(16)})
    for turn in range(40):
        name = str(random.choice(document.network.names))
        edit = AddState(name, f"s{turn}") if turn % 2 else RenameNode(name, f"{name} and more")
        others = {other: at for other, at in document.diagram.positions.items() if other != name}
        document = apply(document, edit).document
        assert overlapping(document) == 0
        assert others.items() <= document.diagram.positions.items()
