"""Working by variable elimination, table by table, for questions too long to write as one sum."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np

from engine.analysis.working.notation import Notation, number
from engine.analysis.working.sheet import Section, Step, derivation, grid
from engine.core.errors import ImpossibleEvidence, TooLarge
from engine.core.factor import Factor
from engine.core.network import Network
from engine.inference.triangulation import elimination_order

MOST_STEPS = 120
_MOST_CELLS = 2_000_000
_MOST_SHOWN_CELLS = 16

_Named = tuple[str, Factor]  # a table with its LaTeX name


def eliminate(
    network: Network, notation: Notation, names: Sequence[str], known: Mapping[str, int], target: tuple[str, int] | None
) -> tuple[list[Section], float]:
    """Multiply the tables of `names` at the `known` states, and sum out the rest.

    Gives the sections, and P(target | known), or with no target the probability of the known states.
    """
    tables = [_at_known(network.factor(name), notation, known) for name in names]
    order = _order(tables, network, target[0] if target else None)
    product = (rf"\, {label}" for label, _ in tables)
    sigma = []
    if order:
        sigma = [rf"\sum_{{{notation.terms(dict.fromkeys(order))}}}" if len(order) <= 12 else r"\sum"]
    left = {**({target[0]: None} if target else {}), **{name: known[name] for name in names if name in known}}
    given = {name: state for name, state in known.items() if name not in names}
    steps = [Step("marginalisation, chain rule, conditional independence", (*sigma, *product))]
    joint = notation.probability(left, given)
    remark = "Written out, this sum would be too long. Variable elimination sums out one node at a time instead."
    sections = [
        Section("The plan", derivation(joint, steps), remark + " A small letter stands for each state in turn.")
    ]

    for step, name in enumerate(order, 1):
        used = [table for table in tables if name in table[1].names]
        result = _product(used).sum_out([name])
        label = f"f_{{{step}}}({notation.terms(dict.fromkeys(result.names))})".removesuffix("()")
        tables = [*(table for table in tables if name not in table[1].names), (label, result)]
        pieces = (rf"\sum_{{{notation.term(name, None)}}}", *(rf"\, {used_label}" for used_label, _ in used))
        sections.append(_table_section(f"Step {step}", label, pieces, result, notation))
    result = _product(tables)
    sections.append(
        _table_section("What is left", joint, tuple(rf"\, {label}" for label, _ in tables), result, notation)
    )
    if not (total := float(result.values.sum())) > 1e-300:
        raise ImpossibleEvidence("The findings are too unlikely together to work out by hand. Retract some.")
    if target is None:
        return sections, total
    value = float(result.values[target[1]])
    parts = " + ".join(map(number, result.values)) if result.values.size <= 6 else number(total)
    fraction = rf"\dfrac{{{number(value)}}}{{{parts}}}"
    answer = [Step("Bayes' rule", (fraction,)), Step("", (number(value / total),))]
    return [
        *sections,
        Section("The answer", derivation(notation.probability(dict([target]), known), answer)),
    ], value / total


def _at_known(table: Factor, notation: Notation, known: Mapping[str, int]) -> _Named:
    *parents, (name, state) = ((name, known.get(name)) for name in table.names)
    cell = tuple(known.get(member, slice(None)) for member in table.names)
    free = tuple(variable for variable in table.variables if variable.name not in known)
    return notation.probability({name: state}, dict(parents)), Factor(free, np.asarray(table.values[cell]))


def _order(tables: Sequence[_Named], network: Network, kept: str | None) -> list[str]:
    free = list(dict.fromkeys(name for _, table in tables for name in table.names))
    if len(free) > MOST_STEPS:
        raise _too_long()
    scopes = [[free.index(name) for name in table.names] for _, table in tables]
    return [free[at] for at in elimination_order(scopes, [network.variable(n).size for n in free]) if free[at] != kept]


def _product(tables: Sequence[_Named]) -> Factor:
    sizes = {variable.name: variable.size for _, table in tables for variable in table.variables}
    if math.prod(sizes.values()) > _MOST_CELLS or len(sizes) > 32:
        raise _too_long()
    return reduce(Factor.__mul__, (table for _, table in tables))


def _too_long() -> TooLarge:
    return TooLarge(
        f"This working would take over {MOST_STEPS} steps, or tables of millions of numbers. "
        "Choose a node with fewer ancestors, or retract some findings."
    )


def _table_section(heading: str, label: str, pieces: tuple[str, ...], table: Factor, notation: Notation) -> Section:
    if not table.variables:
        return Section(heading, derivation(label, [Step("", pieces), Step("", (number(float(table.values)),))]))
    formula = derivation(label, [Step("", pieces)])
    if table.values.size > _MOST_SHOWN_CELLS:
        return Section(heading, formula, f"The result is a table of {table.values.size:,} numbers, too many to show.")
    rows = [
        [notation.terms(dict(zip(table.names, cell, strict=True))), number(float(table.values[cell]))]
        for cell in np.ndindex(table.values.shape)
    ]
    return Section(heading, rf"{formula} \qquad {grid(rows, '|l|r|')}")
