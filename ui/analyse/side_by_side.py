"""Beliefs in several situations, as a table."""

from engine.analysis.comparing import EVIDENCE, Comparison
from ui.widgets import text, wording
from ui.widgets.html_table import Cell, Row, show_table


def show_comparison(comparison: Comparison, name: str, with_evidence: bool = False) -> None:
    situations = comparison.situations.values()
    rows: list[Row] = []
    for variable in comparison.variables:
        columns: list[Row] = [
            [Cell("", lead=one.verdict)] * variable.size if one.problem else wording.chances(one.beliefs[variable.name])
            for one in situations
        ]
        lines = zip(variable.states, *columns, strict=True)
        rows += [[Cell(str(state), lead=variable.name), *shares] for state, *shares in lines]
    if with_evidence:
        rows.append([Cell("", lead=EVIDENCE), *(one.evidence_text for one in situations)])
    show_table(["", *comparison.situations], rows, name=name, columns=comparison.columns)


def show_footnotes(comparison: Comparison) -> None:
    for title, situation in comparison.situations.items():
        if situation.problem:
            text.note(f"{title}: {situation.problem}")
    if not comparison.is_exact:
        text.note(wording.APPROXIMATE)
