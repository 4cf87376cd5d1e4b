"""Working by the rules of probability: Bayes' rule, marginalisation, the chain rule and conditional independence."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from engine.analysis.working.notation import Assignment, Notation, number, share
from engine.analysis.working.sheet import Section, Step, derivation, joined_pieces
from engine.core.errors import ImpossibleEvidence
from engine.core.network import Network

States = Mapping[str, int]
_MOST_SPELT_OUT = 2  # a sum of more terms is written with Σ


@dataclass(frozen=True)
class Derived:
    left: str
    steps: tuple[Step, ...]
    value: Decimal  # a product of probabilities can be too small for floating point

    def section(self, heading: str) -> Section:
        return derivation(heading, self.left, self.steps)


def summed_over(network: Network, of: Iterable[str], given: Iterable[str]) -> list[str]:
    """The ancestors of `of` that can be reached without passing a node of `given`, parents first."""
    reached, stops = set(of), set(given)
    for name in reversed(network.topological_order):
        if name in reached:
            reached.update(parent for parent in network.parents(name) if parent not in stops)
    return [name for name in network.topological_order if name in reached.difference(of)]


def forwards(network: Network, notation: Notation, of: States, given: States) -> Derived:
    """P(of | given) from cause to effect. It holds when the nodes in `given` act only as parents."""
    hidden = summed_over(network, of, given)
    order = [name for name in reversed(network.topological_order) if name in of or name in hidden]
    combinations = [
        dict(zip(hidden, states, strict=True)) for states in product(*(range(network.variable(n).size) for n in hidden))
    ]
    is_spelt_out = len(combinations) <= _MOST_SPELT_OUT
    shown: list[Assignment] = [*combinations] if is_spelt_out else [dict.fromkeys(hidden)]
    sigma = [] if is_spelt_out else [rf"\sum_{{{notation.terms(shown[0])}}}"]

    def in_symbols(factors: list[tuple[list[str], list[str]]]) -> tuple[str, ...]:
        terms = []
        for combination in shown:
            case = {**given, **of, **combination}
            terms.append([notation.probability({n: case[n] for n in a}, {n: case[n] for n in b}) for a, b in factors])
        return (*sigma, *_sum(terms, r"\,"))

    chain = [([name], [*order[place + 1 :], *given]) for place, name in enumerate(order)]
    local = [([name], list(network.parents(name))) for name in order]
    steps = []
    if hidden:
        steps.append(Step("marginalisation", in_symbols([(order, list(given))])))
    if len(order) > 1:
        steps.append(Step("chain rule", in_symbols(chain)))
    if any(set(before[1]) != set(after[1]) for before, after in zip(chain, local, strict=True)):
        steps.append(Step("conditional independence", in_symbols(local)))

    cases = [{**given, **of, **combination} for combination in combinations]
    entries = [
        [float(network.table(n)[tuple(case[m] for m in network.factor(n).names)]) for n in order] for case in cases
    ]
    value = sum((_product(map(Decimal, term)) for term in entries), Decimal())
    nonzero = [term for term in entries if all(term)]
    if len(entries) > 4 and 0 < len(nonzero) < len(entries):
        entries, rule = nonzero, "the tables, less terms of 0"
    else:
        rule = "the tables"
    steps.append(Step(rule, _sum([list(map(number, term)) for term in entries], r"\times")))
    if len(order) > 1:
        steps.append(Step("", (number(value),)))
    return Derived(notation.probability(of, given), tuple(steps), value)


def backwards(
    network: Network, notation: Notation, target: str, state: int, seen: States, given: States
) -> tuple[Derived, list[Section]]:
    """P(target | seen, given) by Bayes' rule, and the working for each of its parts."""
    cases = [{target: other} for other in range(network.variable(target).size)]
    cases.insert(0, cases.pop(state))
    above = set(summed_over(network, [target], given))
    parts: list[list[Derived]]
    if above.isdisjoint([*seen, *summed_over(network, seen, [*given, target])]):
        parts = [
            [forwards(network, notation, seen, {**c, **given}), forwards(network, notation, c, given)] for c in cases
        ]
        sections = [parts[0][0].section("The likelihood"), parts[0][1].section("The prior")]
        rule = "marginalisation, chain rule"
    else:  # the findings depend on the target's causes too, so likelihood and prior do not come apart
        parts = [[forwards(network, notation, {**seen, **case}, given)] for case in cases]
        sections = [parts[0][0].section("The state and the findings together")]
        rule = "marginalisation"
    sections += [part.section("Likewise") for group in parts[1:] for part in group]

    products = [_product(part.value for part in group) for group in parts]
    if not (total := sum(products, Decimal())):
        raise ImpossibleEvidence("The findings are impossible together, so there is nothing to work out.")
    evidence = notation.probability(seen, given)
    numbers = [[number(part.value) for part in group] for group in parts]
    steps = (
        Step(rule, _sum([[part.left for part in group] for group in parts], r"\,")),
        Step("from above", _sum(numbers, r"\times")),
        Step("", (number(total),)),
    )
    sections.append(Derived(evidence, steps, total).section("The evidence"))
    top, top_numbers = r" \, ".join(part.left for part in parts[0]), r" \times ".join(numbers[0])
    steps = (
        Step("Bayes' rule", (top,), evidence),
        Step("from the steps", (top_numbers,), number(total)),
        Step("", (share(products, 0),)),
    )
    return Derived(notation.probability(cases[0], {**seen, **given}), steps, products[0] / total), sections


def _product(values: Iterable[Decimal]) -> Decimal:
    return math.prod(values, start=Decimal(1))


def _sum(terms: list[list[str]], times: str) -> tuple[str, ...]:
    """Pieces for a sum of products. Several terms break between terms, and a single one between its factors."""
    if len(terms) == 1 or len(terms[0]) > 6:
        first, *others = (joined_pieces(term, times) for term in terms)
        return (*first, *(piece for head, *tail in others for piece in (f"+ {head}", *tail)))
    return joined_pieces((f" {times} ".join(term) for term in terms), "+")
