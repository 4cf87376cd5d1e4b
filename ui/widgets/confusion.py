"""Show a confusion matrix, and say what it amounts to."""

from engine.core.numerals import percent
from engine.core.phrases import counted, quoted
from engine.learning.validation.folds import Confusion
from ui.widgets.html_table import Cell, number_cell, show_table


def verdict(confusion: Confusion, is_survey: bool = False, aside: str = "") -> str:
    """Accuracy against the baseline, as one sentence. It holds users' text: pass it through `ui.widgets.text.plain`."""
    right, share = (
        f"{_cases(confusion.correct_count)} of {counted(confusion.case_count, 'case')}",
        percent(confusion.accuracy),
    )
    right = f"{share} of the cases (by their weights{aside})" if is_survey else f"{right} ({share}{aside})"
    return f"Right in {right}. Always answering {quoted(confusion.majority)} would get {percent(confusion.baseline)}."


def show_confusion(confusion: Confusion) -> None:
    """A row for each actual class and a column for each prediction, with the right answers in bold."""
    rows: list[list[str | Cell]] = [
        [
            name,
            *(number_cell(cases, _cases, predicted == actual) for predicted, cases in enumerate(counts)),
            _percent(recall),
        ]
        for actual, (name, counts, recall) in enumerate(
            zip(confusion.classes, confusion.counts.tolist(), confusion.recalls, strict=True)
        )
    ]
    rows.append([Cell("", lead="Right when predicted"), *map(_percent, confusion.precisions), ""])
    show_table(["Actual ↓  Predicted →", *confusion.classes, "Found"], rows, name="Confusion matrix")


def _cases(count: float) -> str:
    return f"{count:,.1f}".removesuffix(".0")


def _percent(share: float | None) -> Cell:
    return Cell("", lead="–" if share is None else percent(share), value=share)
