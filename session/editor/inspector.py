"""The panel beside the canvas: one node, or else the network."""

import math
from typing import Any

from engine import Document
from engine.analysis.case_support import FEW_CASES, is_counted
from engine.analysis.snapshot import Snapshot
from engine.core.arrays import Floats
from engine.core.findings import likelihood_of
from engine.core.numerals import Unit, cell_text
from engine.core.phrases import counted
from engine.editing.rows import rows_in_force, shown_rows
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.node import Node
from session.workspace import Focus

_PAGE_CELLS = 600
_EXACT_DIGITS = 15


def table_state(node: Node) -> str:
    """'draft' or 'unfilled' while some rows wait for the user, and otherwise empty."""
    return "draft" if node.annotations.has("drafts") else "unfilled" if node.annotations.has("unfilled") else ""


def network_panel(document: Document) -> dict[str, Any]:
    return {
        "title": document.title,
        "description": document.description,
        "size": f"{counted(len(document.nodes), 'node')}, {counted(len(document.network.arcs), 'arc')}",
        "notes": document.notes,
    }


def node_panel(document: Document, focus: Focus, beliefs: Snapshot) -> dict[str, Any]:
    node = document.node(focus.node or "")
    name, variable = node.name, node.variable
    finding = document.findings.get(name)
    likelihood = (1.0,) * variable.size if finding is None else likelihood_of(variable, finding)
    is_exact = beliefs.errors is None
    return {
        "name": name,
        "description": node.description,
        "states": variable.states,
        "parents": node.parents,
        "children": document.network.children(name),
        "isLocked": node.is_locked,
        "unit": focus.unit,
        "table": _table(document, node, focus),
        "noisy": _noisy(document, node, node.definition, focus.unit) if isinstance(node.definition, NoisyMax) else None,
        "takesNumbers": variable.cuts is not None,
        "hasFinding": finding is not None,
        "likelihood": [cell_text(value) for value in likelihood],
        "belief": [cell_text(value, digits=5) for value in beliefs.now[name].tolist()]
        if beliefs.now and is_exact
        else [],
    }


def _cell(value: float, unit: Unit) -> dict[str, Any]:
    return {"text": cell_text(value, unit), "exact": cell_text(value, unit, _EXACT_DIGITS)}


def _table(document: Document, node: Node, focus: Focus) -> dict[str, Any]:
    table, marks = document.network.factor(node.name), node.annotations
    shown = shown_rows(node, table)
    page_rows = max(4, _PAGE_CELLS // len(table.names) // table.node.size)
    page_count = math.ceil(len(shown) / page_rows)
    page = min(max(focus.cell[0] // page_rows if focus.cell else focus.page, 0), page_count - 1)
    drafts, in_force = set(marks.draft_rows), rows_in_force(table, document.findings)
    unfilled, new_zeros, cases = marks.rows("unfilled"), marks.rows("new_zeros"), marks.rows("cases")
    has_cases = is_counted(node)
    rows = [
        {
            "given": table.row_states(row),
            "cells": [
                {**_cell(value, focus.unit), "isNewZero": is_new, "isSought": focus.cell == (row, state)}
                for state, value, is_new in zip(
                    table.node.states, shown[row].tolist(), new_zeros[row].tolist(), strict=True
                )
            ],
            "draftSum": cell_text(float(shown[row].sum()), focus.unit, 7) if row in drafts else "",
            "certain": table.node.states[shown[row].argmax()] if shown[row].max() == 1 else None,
            "isUnfilled": bool(unfilled[row, 0]),
            "isInForce": bool(in_force[row]),
            "index": row,
            "cases": f"{cases[row, 0]:,.1f}".removesuffix(".0") if cases[row, 0] < 100 else f"{cases[row, 0]:,.0f}",
            "hasFewCases": bool(has_cases and cases[row, 0] < FEW_CASES),
        }
        for row in range(page * page_rows, min((page + 1) * page_rows, len(shown)))
    ]
    return {
        "rows": rows,
        "page": page,
        "pageCount": page_count,
        "range": f"Rows {page * page_rows + 1:,} to {page * page_rows + len(rows):,} of {len(shown):,}",
        "draftCount": len(drafts),
        "unfilledCount": int(unfilled.sum()),
        "hasCases": has_cases,
        "neverFilled": marks.never_filled,
        "hasNewZeros": marks.has("new_zeros"),
    }


def _noisy(document: Document, node: Node, noisy: NoisyMax, unit: Unit) -> dict[str, Any]:
    """The causes, the leak, and then each parent's "off" state, which seldom causes anything.

    There is a column per state of the node but "absent", most severe first.
    """
    columns = noisy.severity[:0:-1]
    causes: list[tuple[bool, tuple[str, str] | None, Floats]] = [
        (place == parent.off_index, (parent.name, state), cause[place])
        for parent, cause in zip(document.network.factor(node.name).parents, noisy.causes, strict=True)
        for place, state in enumerate(parent.states)
    ]
    return {
        "kind": "Noisy-OR" if node.variable.size == 2 else "Noisy-MAX",
        "absent": node.variable.states[noisy.severity[0]],
        "states": [node.variable.states[state] for state in columns],
        "rows": [
            {"cause": cause, "isOff": is_off, "cells": [_cell(float(row[state]), unit) for state in columns]}
            for is_off, cause, row in sorted([*causes, (False, None, noisy.leak)], key=lambda entry: entry[0])
        ],
    }
