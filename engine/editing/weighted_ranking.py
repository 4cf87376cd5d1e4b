"""Weighted causes rank states whose names say nothing as they are listed, so moving one ranks it anew."""

from dataclasses import replace

from engine.core.phrases import named
from engine.editing.weighted_wording import described_scale
from engine.model.definitions.state_order import Order, named_order
from engine.model.definitions.weighted_causes import WeightedCauses
from engine.model.document import Document


def ranked_as_listed(before: Document, moved: Document, name: str) -> Document:
    """A scale that ran along the list, either way, still does. Merely turning the list round changes no rank."""
    if not is_ranked_as_listed(before, name):
        return moved
    listed = tuple(range(moved.node(name).variable.size))
    along = (listed, listed[::-1])
    was, now, changed = _scales(before, name), _scales(moved, name), []
    for node in map(moved.node, now):
        if was[node.name] in along and now[node.name] not in along and isinstance(node.definition, WeightedCauses):
            scales = zip((*node.parents, node.name), node.definition.orders, strict=True)
            orders = tuple(was[node.name] if member == name else order for member, order in scales)
            changed.append(node.with_definition(replace(node.definition, orders=orders)))
    return moved.with_changed(*changed) if changed else moved


def is_ranked_as_listed(document: Document, name: str) -> bool:
    """Whether moving one of its states can change a table."""
    variable = document.node(name).variable
    listed = tuple(range(variable.size))
    is_along = any(order in (listed, listed[::-1]) for order in _scales(document, name).values())
    return is_along and variable.size > 2 and named_order(variable) is None


def described_scales(document: Document, name: str) -> str:
    """How its states rank, for each node whose weights rest on that."""
    owners: dict[Order, list[str]] = {}
    for owner, order in _scales(document, name).items():
        owners.setdefault(order, []).append(owner)
    variable = document.node(name).variable
    return " ".join(
        f"For the weights of {named(names)}, the scale now runs {described_scale(variable, order)}."
        for order, names in owners.items()
    )


def _scales(document: Document, name: str) -> dict[str, Order]:
    """By the nodes with weighted causes, among itself and its children."""
    return {
        node.name: node.definition.orders[(*node.parents, node.name).index(name)]
        for node in map(document.node, (name, *document.network.children(name)))
        if isinstance(node.definition, WeightedCauses)
    }
