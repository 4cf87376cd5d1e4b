"""A node with four three-state causes, none of whose tables is filled."""

from engine.core.variable import Variable
from engine.editing.table_edits import PasteBlock
from engine.model.document import Document
from engine.model.node import Node

LEVELS = ("low", "medium", "high")
CAUSES = ("Cover", "Snags", "Prey", "Roads")


def family_document(parents, states=LEVELS, name="Habitat"):
    """`parents` gives each one's states."""
    above = [Variable(parent, own) for parent, own in parents.items()]
    return Document([*(Node.unfilled((one,)) for one in above), Node.unfilled((*above, Variable(name, states)))])


def habitat():
    return family_document(dict.fromkeys(CAUSES, LEVELS))


def given(*states):
    return dict(zip(CAUSES, states, strict=False))


def typed(row, numbers, first="low"):
    return PasteBlock("Habitat", row, first, "\t".join(map(str, numbers)))


def row_of(document, row):
    table = document.network.factor("Habitat")
    numbers = table.values[tuple(parent.index(row[parent.name]) for parent in table.parents)]
    return dict(zip(table.node.states, numbers.tolist(), strict=True))
