"""Tables of cases: score the user's own, or simulate one."""

from collections.abc import Collection, Mapping
from itertools import compress, islice
from typing import Any

import streamlit as st

from engine import Dataset, Document
from engine.analysis.scoring import Scores, score_cases
from engine.analysis.simulation import MOST_CELLS, simulate
from engine.core.numerals import cell_text, percent
from engine.core.phrases import counted
from session.editor.spotlight import Spotlight
from ui.analyse import controls
from ui.state import saved_settings
from ui.state.session_cache import remembered
from ui.widgets import number_field, text, wording
from ui.widgets.column_matching import matched_columns
from ui.widgets.downloads import download_table
from ui.widgets.html_table import show_table
from ui.widgets.table_picker import pick_table

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 100, 40
_EXAMPLE_ROWS = 20


def show_scoring(document: Document) -> Spotlight:
    table_side, target_side = st.columns(2)
    with table_side:
        data = pick_table("analyse.cases", ["chest-clinic-patients.csv", "hidden-node-counts.csv"])
    with target_side:
        targets = controls.pick_several(
            "Predict",
            "score.targets",
            document.network.names,
            controls.suggested(document)[:1],
            help="Each row is predicted from its other cells. The findings on the left play no part.",
        )
        if data is None:
            text.note("Give a table with one row per case, and columns named like the nodes.")
            return Spotlight()
        columns = matched_columns(document, data)
    is_example = not any(columns.values()) and st.session_state["analyse.cases.source"] == "Sample"
    if is_example:
        text.note("That sample is about other nodes, so cases simulated from this network stand in for it.")
        cells = simulate(document.acted_on, _EXAMPLE_ROWS, blank_share=0.5).columns
        data, columns = Dataset.from_cells({name: column.tolist() for name, column in cells.items()}), {}

    def score() -> tuple[Scores, dict[str, Collection[Any]], dict[str, Collection[Any]]]:
        scores = score_cases(document.acted_on, data, targets, columns)
        return scores, scores.results(), scores.inputs()

    scores, results, inputs = remembered("analyse.scores", (document.acted_on, data, targets, columns), score)
    wording.answer(_summary(scores, "simulated case" if is_example else "case"))
    if not scores.is_exact:
        text.note(wording.APPROXIMATE.replace("± gives two standard errors.", "The table gives standard errors."))
    with controls.row():
        download_table("analyse.score.download", "Download the scores", f"{document.title} scores", inputs | results)
        is_narrowed = bool(scores.flagged.any()) and st.toggle("Show only flagged rows")
    places = compress(range(data.row_count), scores.flagged) if is_narrowed else range(data.row_count)
    rows = list(islice(places, _PREVIEW_ROWS))
    *_, notes = results
    leading = {notes: results[notes]} if is_narrowed else {}
    _preview(leading | results | inputs, rows, {place for place, row in enumerate(rows) if scores.flagged[row]})
    return Spotlight(nodes=dict.fromkeys(targets, "predicted"))


def _summary(scores: Scores, noun: str) -> str:
    sentences = [f"Scored **{counted(scores.data.case_count, noun)}**."]
    for target in islice(scores.posteriors, 1):
        right, recorded = scores.agreement(target)
        if recorded:
            sentences.append(
                f"The likeliest state of {text.plain(target)} is right in {wording.strong(percent(right / recorded))} "
                f"of the {recorded:,.0f} that record it."
            )
    if impossible := int(scores.impossible.sum()):
        verdict = "impossible" if scores.is_exact else "impossible or very rare"
        sentences.append(f"**{counted(impossible, 'row is', 'rows are')} {verdict}.**")
    if scores.unknown:
        sentences.append(f"{counted(scores.unknown_count, 'row has', 'rows have')} a value that fits no state.")
    return " ".join(sentences)


def show_simulation(document: Document) -> Spotlight:
    network = document.acted_on
    with controls.row("top"):
        most = min(1_000_000, MOST_CELLS // len(network))
        count = number_field.saved("Cases", "analyse.simulate.count", 1000, 1, most, step=100)
        blanks = number_field.saved("Blank cells, in %", "analyse.simulate.blanks", 0.0, 0, 99, step=5, is_percent=True)
        seed = number_field.saved("Random seed", "analyse.simulate.seed", 0, 0, 10**9, step=1)
    with controls.row():
        hidden = controls.pick_several("Hidden columns", "simulate.hidden", network.names, [], placeholder="None")
        follows = bool(document.findings) and saved_settings.widget(
            st.toggle, "Agree with the findings", "analyse.simulate.findings", True
        )
    findings = document.findings if follows else {}
    job = network, count, findings, blanks / 100, hidden, seed
    table = remembered("analyse.simulated", job, lambda: simulate(*job))
    wording.answer(
        f"{wording.given(document, findings)}, here {'is' if count == 1 else 'are'} "
        f"**{counted(count, 'made-up case')}** of {counted(len(table.columns), 'node')}."
    )
    if table.effective_count is not None:
        text.note(
            "Approximate: these findings are too densely connected to draw from exactly. The rows were picked from "
            f"simulated cases that are worth {table.effective_count:,.0f} independent ones, so some may repeat."
        )
    download_table("analyse.simulate.download", "Download the cases", f"{document.title} cases", table.columns)
    _preview(table.columns, list(range(min(count, _PREVIEW_ROWS))))
    return Spotlight(nodes=dict.fromkeys(hidden, "hidden"))


def _preview(columns: Mapping[str, Any], rows: Collection[int], marked: Collection[int] = ()) -> None:
    shown = dict(islice(columns.items(), _PREVIEW_COLUMNS))
    lines = ([f"{row + 1:,}", *(_cell(cells[row]) for cells in shown.values())] for row in rows)
    show_table(["Row", *shown], lines, len(shown) + 1, marked)
    row_count = len(next(iter(columns.values())))
    if len(rows) < row_count or len(shown) < len(columns):
        text.note(f"The download has all {counted(row_count, 'row')} and {counted(len(columns), 'column')}.")


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return cell_text(value) if value >= 0 else f"{value:.4f}".replace("-", "−").replace("nan", "")
