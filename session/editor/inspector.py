"""The panel beside the canvas: one node, the network, or its steps."""

import math
import re
from collections.abc import Iterable

import numpy as np

from engine import Document
from engine.analysis.case_support import FEW_CASES, is_counted
from engine.analysis.snapshot import Snapshot
from engine.core.arrays import Bools, Floats
from engine.core.findings import describe, likelihood_of
from engine.core.numerals import Unit, cell_text
from engine.core.phrases import counted, listed, quoted
from engine.editing.edit import is_possible
from engine.editing.noisy_fitting import described_fit
from engine.editing.rows import rows_in_force, shown_rows
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.domains import Domain, Ranges
from engine.model.node import Node
from engine.model.scenarios import Step
from session.protocol.canvas import TableState
from session.protocol.panels import (
    ListedStep,
    NetworkPanel,
    NodePanel,
    NoisyCell,
    NoisyPanel,
    NoisyParent,
    NoisyRow,
    TableCell,
    TablePage,
    TableRow,
    Why,
)
from session.protocol.table_commands import Inspect

_PAGE_CELLS = 600
_EXACT_DIGITS = 15
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_CLOSE_UP = 0.7  # a view with a larger share of the nodes has only clipped the edge, and stands for the whole


def table_state(node: Node) -> TableState:
    if node.annotations.has("drafts"):
        return "draft"
    return "unfilled" if node.annotations.has("unfilled") else ""


def network_panel(document: Document) -> NetworkPanel:
    size = f"{counted(len(document.nodes), 'node')}, {counted(len(document.network.arcs), 'arc')}"
    return NetworkPanel(document.title, document.description, size, document.notes)


def listed_step(document: Document, step: Step) -> ListedStep:
    findings = ", ".join(step.described(document.network).values()) or "No findings"
    shown = step.shown if len(step.shown) <= _CLOSE_UP * len(document.nodes) else ()
    return ListedStep(
        findings, step.node, shown, step.caption, step.guess_first, listed(step.lost), is_possible(document, step)
    )


def node_panel(document: Document, node: Node, inspected: Inspect, beliefs: Snapshot, why: Why | None) -> NodePanel:
    name, variable, unit = node.name, node.variable, inspected.unit
    finding = document.findings.get(name)
    likelihood = (1.0,) * variable.size if finding is None else likelihood_of(variable, finding)
    exact_belief = beliefs.now[name].tolist() if beliefs.now and beliefs.errors is None else []
    return NodePanel(
        name=name,
        description=node.description,
        states=variable.states,
        meanings=_meanings(node.domain),
        parents=node.parents,
        children=document.network.children(name),
        is_locked=node.is_locked,
        unit=unit,
        table=_table(document, node, inspected),
        noisy=_noisy(document, node, node.definition, unit) if isinstance(node.definition, NoisyMax) else None,
        takes_numbers=node.domain.takes_numbers,
        has_finding=finding is not None,
        intervention=_intervention(document, node),
        likelihood=[cell_text(value) for value in likelihood],
        belief=[cell_text(value, digits=5) for value in exact_belief],
        why=why,
    )


def _intervention(document: Document, node: Node) -> str:
    if node.name not in document.interventions:
        return ""
    words = f"You have intervened to make this {quoted(document.interventions[node.name])}."
    if node.name in document.overridden:
        finding = describe(node.variable, document.overridden[node.name])
        words += f" Your finding, {finding}, comes back when you stop."
    return words


def _meanings(domain: Domain) -> list[tuple[str, str]]:
    blanks = [""] * len(domain.names)
    details = zip(domain.names, _numbers(domain) or blanks, domain.descriptions or blanks, strict=True)
    return [(state, ": ".join(filter(None, parts))) for state, *parts in details if any(parts)]


def _numbers(domain: Domain) -> list[str]:
    """The numbers that each state stands for; or nothing, where the names say it all."""
    if isinstance(domain, Ranges):
        if not domain.unit and all(map(_is_named_for, domain.names, domain.spans)):
            return []
        return [domain.numbers_of(place, place) for place in range(len(domain.names))]
    if all(
        number is None or _is_named_for(name, [number])
        for name, number in zip(domain.names, domain.numbers, strict=False)
    ):
        return []
    return ["" if number is None else f"the number {number:.15g}" for number in domain.numbers]


def _is_named_for(name: str, numbers: Iterable[float]) -> bool:
    return set(filter(math.isfinite, numbers)) <= set(map(float, _NUMBER.findall(name)))


def _texts(value: float, unit: Unit) -> tuple[str, str]:
    """A cell as it is shown, and in full."""
    return cell_text(value, unit), cell_text(value, unit, _EXACT_DIGITS)


def _table(document: Document, node: Node, inspected: Inspect) -> TablePage:
    table, marks, unit, sought = document.network.factor(node.name), node.annotations, inspected.unit, inspected.cell
    shown = shown_rows(node, table)
    page_rows = max(4, _PAGE_CELLS // len(table.names) // table.node.size)
    page_count = math.ceil(len(shown) / page_rows)
    page = min(max(sought[0] // page_rows if sought else inspected.page, 0), page_count - 1)
    drafts, in_force = set(marks.draft_rows), rows_in_force(table, document.findings)
    unfilled, new_zeros, cases = marks.rows("unfilled"), marks.rows("new_zeros"), marks.worth.reshape(-1, 1)
    has_cases, stand_ins = is_counted(node), unfilled & np.isnan(marks.rows("drafts"))
    rows = [
        TableRow(
            given=table.row_states(row),
            cells=[
                TableCell(*_texts(value, unit), is_new and value == 0, sought == (row, state), is_stand_in)
                for state, value, is_new, is_stand_in in zip(
                    table.node.states,
                    shown[row].tolist(),
                    new_zeros[row].tolist(),
                    stand_ins[row].tolist(),
                    strict=True,
                )
            ],
            draft_sum=cell_text(float(shown[row].sum()), unit, 7) if row in drafts else "",
            certain=table.node.states[shown[row].argmax()] if shown[row].max() == 1 else None,
            is_in_force=bool(in_force[row]),
            cases=f"{cases[row, 0]:,.1f}".removesuffix(".0") if cases[row, 0] < 100 else f"{cases[row, 0]:,.0f}",
            has_few_cases=bool(has_cases and cases[row, 0] < FEW_CASES),
        )
        for row in range(page * page_rows, min((page + 1) * page_rows, len(shown)))
    ]
    return TablePage(
        rows=rows,
        page=page,
        page_count=page_count,
        range=f"Rows {page * page_rows + 1:,} to {page * page_rows + len(rows):,} of {len(shown):,}",
        draft_count=len(drafts),
        shows_stand_ins=bool(unfilled.sum() > unfilled[marks.draft_rows].sum()),
        has_cases=has_cases,
        never_filled=marks.never_filled,
        has_new_zeros=marks.has("new_zeros") and bool((new_zeros & (shown == 0)).any()),
    )


def _noisy(document: Document, node: Node, noisy: NoisyMax, unit: Unit) -> NoisyPanel:
    """The causes, the leak, and then each parent's "off" state, which seldom causes anything.

    There is a column per state of the node but "absent", most severe first.
    """
    table, columns = document.network.factor(node.name), noisy.severity[:0:-1]
    # A chosen state may have been given an effect since.
    off_states = [None if noisy.acts(axis, off) else off for axis, off in enumerate(noisy.off_states(table.variables))]

    def cells(row: Floats, invented: Bools) -> list[NoisyCell]:
        return [NoisyCell(*_texts(float(row[state]), unit), bool(invented[state])) for state in columns]

    rows = [
        NoisyRow((parent.name, state), place == off, cells(cause[place], marks[place]))
        for parent, cause, marks, off in zip(table.parents, noisy.causes, noisy.marks, off_states, strict=True)
        for place, state in enumerate(parent.states)
    ]
    rows.append(NoisyRow(None, False, cells(noisy.leak, np.zeros(len(noisy.leak), dtype=np.bool_))))
    return NoisyPanel(
        kind="Noisy-OR" if node.variable.size == 2 else "Noisy-MAX",
        absent=node.variable.states[noisy.severity[0]],
        parents=[
            NoisyParent(p.name, p.states, "" if off is None else p.states[off])
            for p, off in zip(table.parents, off_states, strict=True)
        ],
        states=[node.variable.states[state] for state in columns],
        rows=sorted(rows, key=lambda row: row.is_off),
        fit=described_fit(noisy, table),
    )
