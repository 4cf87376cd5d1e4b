"""Working by variable elimination, table by table, for questions too long to write as one sum."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from engine.analysis.working.notation import Notation, number, share
from engine.analysis.working.sheet import Section, Step, derivation
from engine.core.arrays import Floats
from engine.core.errors import ImpossibleEvidence, TooLarge
from engine.core.factor import Factor
from engine.core.network import Network
from engine.inference.triangulation import elimination_order

MOST_STEPS = 120
_MOST_CELLS = 2_000_000
_MOST_SHOWN_CELLS = 16


@dataclass(frozen=True)
class _Table:
    label: str  # LaTeX
    names: tuple[str, ...]
    logs: Floats  # one axis per name. A product of hundreds of probabilities is too small for floating point.

    def at(self, *cell: int) -> Decimal:
        log = float(self.logs[cell])
        return Decimal(math.exp(log)) if log > -700 else Decimal(log).exp()  # the second is far slower


def eliminate(
    network: Network, notation: Notation, names: Sequence[str], known: Mapping[str, int], target: tuple[str, int] | None
) -> tuple[list[Section], Decimal]:
    """Multiply the tables of `names` at the `known` states, and sum out the rest.

    Gives the sections, and P(target | known), or with no target the probability of the known states.
    """
    tables = [_at_known(network.factor(name), notation, known) for name in names]
    order = _order(tables, network, target[0] if target else None)
    sigma = []
    if order:
        sigma = [rf"\sum_{{{notation.terms(dict.fromkeys(order))}}}" if len(order) <= 12 else r"\sum"]
    asked = {target[0]: None} if target else {}
    seen = {name: known[name] for name in names if name in known}
    given = {name: state for name, state in known.items() if name not in seen}
    joint = notation.with_findings(asked, seen, given)
    plan = Step("marginalisation, chain rule, conditional independence", (*sigma, *_labels(tables)))
    remark = (
        "Written out, this sum would be too long. Variable elimination sums out one node at a time instead. "
        "A small letter stands for each state in turn."
    )
    sections = [derivation("The plan", joint, [plan], remark)]

    for step, name in enumerate(order, 1):
        used = [table for table in tables if name in table.names]
        product = _product("", used)
        rest = tuple(other for other in product.names if other != name)
        label = f"f_{{{step}}}({notation.terms(dict.fromkeys(rest))})".removesuffix("()")
        result = _Table(label, rest, np.asarray(np.logaddexp.reduce(product.logs, axis=product.names.index(name))))
        tables = [*(table for table in tables if name not in table.names), result]
        pieces = (rf"\sum_{{{notation.term(name, None)}}}", *_labels(used))
        sections.append(_table_section(f"Step {step}", pieces, result, notation))
    result = _product(joint, tables)
    sections.append(_table_section("What is left", _labels(tables), result, notation))
    values = [result.at(*cell) for cell in np.ndindex(result.logs.shape)]
    if not (total := sum(values, Decimal())):
        raise ImpossibleEvidence("The findings are impossible together, so there is nothing to work out.")
    if target is None:
        return sections, total
    value, parts = values[target[1]], " + ".join(map(number, values)) if len(values) <= 6 else number(total)
    answer = [Step("Bayes' rule", (number(value),), parts), Step("", (share(values, target[1]),))]
    return [
        *sections,
        derivation("The answer", notation.with_findings(dict([target]), {}, known), answer),
    ], value / total


def _at_known(table: Factor, notation: Notation, known: Mapping[str, int]) -> _Table:
    *parents, (name, state) = ((name, known.get(name)) for name in table.names)
    cell = tuple(known.get(member, slice(None)) for member in table.names)
    with np.errstate(divide="ignore"):
        logs = np.asarray(np.log(table.values[cell]))
    free = tuple(member for member in table.names if member not in known)
    return _Table(notation.probability({name: state}, dict(parents)), free, logs)


def _order(tables: Sequence[_Table], network: Network, kept: str | None) -> list[str]:
    free = list(dict.fromkeys(name for table in tables for name in table.names))
    if len(free) > MOST_STEPS:
        raise _too_long()
    scopes = [[free.index(name) for name in table.names] for table in tables]
    try:
        order = elimination_order(scopes, [network.variable(name).size for name in free])
    except TooLarge:
        raise _too_long() from None
    return [free[at] for at in order if free[at] != kept]


def _labels(tables: Sequence[_Table]) -> tuple[str, ...]:
    return tuple(rf"\, {table.label}" for table in tables)


def _product(label: str, tables: Sequence[_Table]) -> _Table:
    sizes = {name: size for table in tables for name, size in zip(table.names, table.logs.shape, strict=True)}
    if math.prod(sizes.values()) > _MOST_CELLS or len(sizes) > 32:
        raise _too_long()
    logs = np.zeros(tuple(sizes.values()))
    for table in tables:
        axes = [table.names.index(name) for name in sizes if name in table.names]
        logs += table.logs.transpose(axes).reshape([size if name in table.names else 1 for name, size in sizes.items()])
    return _Table(label, tuple(sizes), logs)


def _too_long() -> TooLarge:
    return TooLarge(
        f"This working is too long to show: it would take over {MOST_STEPS} steps, or tables of millions of numbers. "
        "Choose a node with fewer ancestors, or retract some findings."
    )


def _table_section(heading: str, pieces: tuple[str, ...], table: _Table, notation: Notation) -> Section:
    steps = [Step("", pieces)]
    if not table.names:
        return derivation(heading, table.label, [*steps, Step("", (number(table.at()),))])
    if table.logs.size > _MOST_SHOWN_CELLS:
        remark = f"The result is a table of {table.logs.size:,} numbers, too many to show."
        return derivation(heading, table.label, steps, remark)
    rows = [
        (notation.terms(dict(zip(table.names, cell, strict=True))), number(table.at(*cell)))
        for cell in np.ndindex(table.logs.shape)
    ]
    return derivation(heading, table.label, steps, table=rows)
