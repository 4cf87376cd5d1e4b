from contextlib import suppress
from random import Random

import numpy as np
import pytest
from hypothesis import given

import engine
from engine.core import limits
from engine.editing.edit import apply
from engine.editing.graph_edits import MoveNodes
from engine.editing.history import History
from engine.editing.table_edits import SetCell
from engine.formats.native import saved_file
from engine.inference import caches
from tests.engine.editing.helpers import edited
from tests.engine.editing.random_edits import random_edit
from tests.oracles import collider, seeds


def check_valid(document, has_had_stand_ins):
    for node in document.nodes.values():
        table = document.network.factor(node.name)
        rows = table.rows
        assert np.abs(rows.sum(axis=1) - 1).max() < 1e-12
        # Only the invented parameters of a noisy table can give unfilled rows that are not uniform.
        assert has_had_stand_ins or np.allclose(rows[node.annotations.unfilled.ravel()], 1 / node.variable.size)
        assert not table.values[node.annotations.new_zeros].any()
        assert np.array_equal(node.definition.probabilities(table.variables), table.values)
    assert engine.JunctionTree(document.acted_on).is_possible(document.findings)


@given(seeds)
def test_random_edits_leave_a_valid_document_that_saves_and_undoes_exactly(seed):
    random, history = Random(seed), History(engine.Document())
    saved = [saved_file.write(history.present)]
    for _ in range(60):
        with suppress(engine.UserError):
            history = history.after(apply(history.present, random_edit(history.present, random)).document)
        if len(history.past) == len(saved):
            saved.append(saved_file.write(history.present))
            check_valid(history.present, any(b'"invented"' in text for text in saved))
            assert saved_file.read(saved[-1].decode()) == history.present
    for expected in saved[-2::-1]:
        history = history.undone()
        assert saved_file.write(history.present) == expected
    for expected in saved[1:]:
        history = history.redone()
        assert saved_file.write(history.present) == expected


def test_an_edit_that_changes_nothing_is_no_step():
    history = History(engine.Document(collider()))
    assert history.after(edited(history.present, SetCell("A", {}, "yes", "20%")).document) is history


def test_history_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "UNDO_BYTES", 10_000)
    history = History(engine.Document(collider()))
    for step in range(50):
        history = history.after(edited(history.present, MoveNodes({"A": (step, 0)})).document)
    assert 1 < len(history.past) < 50
    assert history.undone().present.diagram.positions["A"] == (48, 0)


def test_moving_recomputes_nothing_and_a_number_keeps_the_triangulation():
    caches.junction_tree.cache_clear()  # a tree from an earlier test may have outlived its plan
    document = engine.Document(collider())
    tree = caches.junction_tree(document.network)
    assert caches.junction_tree(edited(document, MoveNodes({"A": (1, 2)})).document.network) is tree
    changed = edited(document, SetCell("A", {}, "yes", "0.9")).document.network
    assert caches.junction_tree(changed).plan is tree.plan
    assert engine.ask(changed)["A"][0] == pytest.approx(0.9)
