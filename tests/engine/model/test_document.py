from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.model.definitions.table import Table
from engine.model.diagram import Diagram
from engine.model.domains import Ranges, States
from tests.oracles import collider


def test_only_the_tables_that_a_change_touches_are_compiled_again():
    document = engine.Document(collider())
    assert replace(document, diagram=Diagram({"A": (1, 2)}), findings={"A": "yes"}).network is document.network
    assert document.with_changed(replace(document.node("A"), description="Rain")).network is document.network
    changed = document.with_changed(replace(document.node("A"), domain=States(("wet", "dry")))).network
    assert changed.factor("B") is document.network.factor("B")
    assert changed.factor("C").parents[0].states == ("wet", "dry")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"parents": ("Ghost",)}, "parent “Ghost”, which is not a node"),
        ({"parents": ("B",)}, "do not fit its states and parents"),
        ({"domain": States(("a", "b", "c"))}, "do not fit its states and parents"),
        ({"domain": States(("a", "b"), numbers=(1,))}, "one number per state"),
        ({"domain": Ranges(("a", "b"), cuts=(5,), low=7)}, "outer edges"),
        ({"name": "B"}, "already a node called “B”"),
    ],
)
def test_a_document_that_does_not_compile_is_refused(change, message):
    first, *others = engine.Document(collider()).nodes.values()
    with pytest.raises(engine.UserError, match=message):
        engine.Document([replace(first, **change), *others])


def test_a_definition_cannot_be_changed_through_the_array_that_it_was_given():
    values = np.array([0.2, 0.8])
    table = Table(values, annotations=engine.Document(collider()).node("A").annotations)
    values[0] = 1
    assert (table.values.tolist(), table.values.flags.writeable) == ([0.2, 0.8], False)
