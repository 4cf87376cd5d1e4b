"""Drop what is irrelevant to a question, and choose how to work out the rest."""

import math
from collections.abc import Mapping

import networkx as nx

from engine.analysis.working.by_elimination import eliminate
from engine.analysis.working.by_rules import backwards, forwards
from engine.analysis.working.notation import Notation, number
from engine.analysis.working.sheet import Section, Step, Working, derivation, grid, joined_pieces
from engine.core.errors import UserError
from engine.core.findings import Finding
from engine.core.graph import ancestral_network, digraph, with_ancestors
from engine.core.latex import latex_text
from engine.core.network import Network
from engine.core.phrases import listed
from engine.inference.pruning import with_hard_findings

_MOST_TERMS = 24  # in all the sums together
_MOST_FACTORS = 8  # in one term of a sum
_MOST_FACTORS_ALONE = 12  # in a product that needs no sum


def work_out_belief(network: Network, target: str, state: str, findings: Mapping[str, Finding]) -> Working:
    """P(target = state | findings), step by step."""
    if isinstance(findings.get(target), str):
        raise UserError("This node is observed, so there is nothing to work out. Retract its finding first.")
    whole, hard = with_hard_findings(network, findings)
    part = ancestral_network(whole, [target, *hard])
    known = {name: part.variable(name).index(finding) for name, finding in hard.items()}
    needed = _needed_tables(part, target, known)
    parents = {parent for name in needed for parent in part.parents(name)}
    seen = {name: index for name, index in known.items() if name in needed}
    given = {name: index for name, index in known.items() if name in parents and name not in needed}
    relevant = [name for name in part.topological_order if name in needed or name in given]
    notation = Notation([part.variable(name) for name in relevant])
    sections = _preface(network, notation, relevant, [name for name in known if name not in relevant])

    question = target, part.variable(target).index(state)
    free = [name for name in needed if name not in known and (seen or name != target)]
    if len(needed) > _MOST_FACTORS or math.prod(part.variable(name).size for name in free) > _MOST_TERMS:
        steps, value = eliminate(part, notation, [n for n in relevant if n in needed], {**seen, **given}, question)
        return Working((*sections, *steps), value)
    if not seen:
        answer = forwards(part, notation, dict([question]), given)
        return Working((*sections, answer.section("From cause to effect")), answer.value)
    answer, steps = backwards(part, notation, *question, seen, given)
    bayes, *_ = answer.steps
    opening = Section("From effect back to cause", derivation(answer.left, [bayes]))
    return Working((*sections, opening, *steps, answer.section("The answer")), answer.value)


def work_out_evidence(network: Network, findings: Mapping[str, Finding]) -> Working:
    """P(findings), step by step. For a state of every node that is one product of table entries."""
    if not findings:
        raise UserError("There are no findings to work out. Click some states first.")
    whole, hard = with_hard_findings(network, findings)
    part = ancestral_network(whole, hard)
    known = {name: part.variable(name).index(finding) for name, finding in hard.items()}
    notation = Notation([part.variable(name) for name in part.topological_order])
    sections = _preface(network, notation, list(part.names), [])
    terms = math.prod(part.variable(name).size for name in part.names if name not in known)
    if terms <= _MOST_TERMS and len(part) <= (_MOST_FACTORS if terms > 1 else _MOST_FACTORS_ALONE):
        answer = forwards(part, notation, known, {})
        return Working((*sections, answer.section("The probability of the findings")), answer.value)
    steps, value = eliminate(part, notation, part.topological_order, known, None)
    if terms == 1:  # nothing was summed out, so the entries themselves are the working
        entries = (part.table(n)[tuple(known[m] for m in part.factor(n).names)] for n in part.topological_order)
        pieces = joined_pieces(map(number, entries), r"\times")
        product = derivation(
            "P(\\text{findings})", [Step("one entry from each table", pieces), Step("", (number(value),))]
        )
        steps = [Section("The probability of the findings", product)]
    return Working((*sections, *steps), value)


def _needed_tables(part: Network, target: str, known: Mapping[str, int]) -> set[str]:
    """The nodes whose tables the answer needs. The other findings are idle, or act only as parents."""
    graph = digraph(part)
    graph.remove_edges_from([arc for arc in part.arcs if arc[0] in known])
    groups = {name: group for group in nx.weakly_connected_components(graph) for name in group}
    needed = set(groups[target])
    while True:
        # A finding may stand behind the bar only if nothing that is being worked out leads to it.
        above = with_ancestors(part, needed) - needed
        below = {child for name in needed for child in part.children(name) if child in above}
        if not below:
            return needed
        needed.update(*(groups[name] for name in below))


def _preface(network: Network, notation: Notation, relevant: list[str], idle: list[str]) -> list[Section]:
    entries = [f"{symbol}\\colon {meaning}" for symbol, meaning in notation.legend()]
    rows = [entries[first : first + 3] for first in range(0, len(entries), 3)]
    sections = [Section("Symbols", grid(rows, "lll"))]
    barren = [name for name in network.names if name not in {*relevant, *idle}]
    reasons = [(idle, "conditionally independent, given the other findings"), (barren, "no bearing on the answer")]
    if rows := [[latex_text(listed(names, most=5)), latex_text(f"({why})")] for names, why in reasons if names]:
        sections.append(Section("Left out", grid(rows, "ll")))
    return sections
