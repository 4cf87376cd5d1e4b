"""Read a filled questionnaire: a workbook in any format, or a CSV of its sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.core.phrases import folded, listed, quoted
from engine.core.typed_numbers import read_number
from engine.editing.answer_edits import Answer, TakeAnswers
from engine.formats.questionnaire.codes import (
    ANSWER_MARK,
    EXPERIENCE_LABEL,
    NAME_LABEL,
    OPENING,
    USUAL_EXPERIENCE,
    Heading,
    Question,
    one_line,
)
from engine.formats.questionnaire.frequencies import Typed, unhedged
from engine.formats.questionnaire.matching import Matcher
from engine.formats.source import check_length
from engine.formats.tables.files import SheetCells, sheet_cells
from engine.model.definitions.table_annotations import MOST_CASES
from engine.model.document import Document

_MOST_FAULTS, _MOST_CELLS = 20, 60  # in one message


def answers(document: Document, content: bytes, file_name: str) -> TakeAnswers:
    """The edit that takes them all as opinions, or a `UserError` that names the cells which stand in its way."""
    check_length(file_name, len(content), limits.QUESTIONNAIRE_BYTES)
    sheets = [sheet for cells in sheet_cells(content, file_name) if (sheet := _Sheet.of(cells))]
    if not sheets:
        raise UserError(
            f"{quoted(file_name)} is not a questionnaire from Beliefboard, or has lost its row of headings or its "
            "hidden column. Download the questionnaire again, and copy the answers into it."
        )
    found = _Found()
    for sheet in sheets:
        found.add(sheet, Matcher(document, sheet.heading), f"On {quoted(sheet.cells.name)}: " if sheets[1:] else "")
    if faults := found.faults:
        more = [f"There are {len(faults) - _MOST_FAULTS:,} more like these."] if faults[_MOST_FAULTS:] else []
        raise UserError("\n".join([f"Nothing was taken from {quoted(file_name)}.", *faults[:_MOST_FAULTS], *more]))
    if not found.answers:
        raise UserError(f"{quoted(file_name)} has no answers yet. Type them in its yellow cells, and save it.")
    return TakeAnswers(tuple(answer for answer, _ in found.answers.values()), tuple(found.notes))


@dataclass(frozen=True)
class _Sheet:
    cells: SheetCells
    heading: Heading
    heading_row: int
    code_column: int

    @classmethod
    def of(cls, cells: SheetCells) -> "_Sheet | None":
        for row, texts in cells.rows.items():
            for column, text in enumerate(texts):
                if heading := Heading.read(text):
                    return cls(cells, heading, row, column)
        return None

    def questions(self, faults: list[str]) -> Iterator[tuple[Question, Typed]]:
        """Those that have an answer."""
        heads = self.cells.rows[self.heading_row]
        labels = {
            column: one_line(head.removesuffix(ANSWER_MARK))
            for column, head in enumerate(heads)
            if head.endswith(ANSWER_MARK)
        }
        if len(labels) != self.heading.answer_columns:
            faults.append(
                f"Row {self.heading_row} should have {self.heading.answer_columns} headings that end in "
                f"“{ANSWER_MARK}”, and has {len(labels)}. Put its columns back as they were."
            )
            return
        coded = {row: Question.read(texts[self.code_column]) for row, texts in self.cells.rows.items()}
        by_words = {"".join(question.worded()): question for question in coded.values() if question}
        for row, texts in self.cells.rows.items():
            words = next((one_line(text) for text in texts if text.startswith(OPENING)), "")
            if question := _as_seen(words, coded[row], by_words):
                columns = _answer_columns(labels, question)
                typed = Typed([texts[column] for column in columns], [_address(row, column) for column in columns])
                if (formula := self.cells.uncalculated.get(row)) in typed.cells:
                    faults.append(f"The formula in {formula} has no result. Save the file in a spreadsheet program.")
                elif stray := [_address(row, c) for c in labels if c not in columns and texts[c]]:
                    faults.append(f"{stray[0]} stands beside no outcome. Move its number, or clear it.")
                elif not typed.is_blank:
                    yield question, typed
            elif words and any(texts[column] for column in labels):
                faults.append(
                    f"Row {row} has answers, but its hidden code is gone. Copy them to the question's own row."
                )

    def expert(self) -> str:
        label, name, cell = self._field(NAME_LABEL)
        if name := one_line(name or label[len(NAME_LABEL) :]):
            return name
        raise UserError(f"The expert's name is missing. Type it {f'in {cell}' if cell else f'after “{NAME_LABEL}”'}.")

    def experience(self) -> float | None:
        _, text, cell = self._field(EXPERIENCE_LABEL)
        if text and not (cases := read_number(unhedged(text), 0, MOST_CASES, f"in {cell}")):
            raise UserError(f"With an experience of 0 in {cell}, the answers would count for nothing. Type 1 or more.")
        return cases if text else None

    def _field(self, label: str) -> tuple[str, str, str]:
        """The cell that begins with `label`, and the text and address of what was typed after it."""
        for row, texts in self.cells.rows.items():
            for column, text in enumerate(texts):
                if text.startswith(label):
                    typed = next((c for c in range(column + 1, len(texts)) if texts[c]), None)
                    if typed is None:
                        return text, "", _address(row, self.code_column + 1)
                    return text, texts[typed], _address(row, typed)
        return "", "", ""


@dataclass
class _Found:
    answers: dict[tuple[object, ...], tuple[Answer, str]] = field(default_factory=dict)  # each with its first cell
    notes: dict[str, None] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def add(self, sheet: _Sheet, matcher: Matcher, place: str) -> None:
        faults: list[str] = []
        if answered := list(sheet.questions(faults)):
            if sum(len(typed.texts) for _, typed in answered) > limits.ANSWERS:
                raise TooLarge(f"The questionnaire has over {limits.ANSWERS:,} answers, which is the limit. Split it.")
            self._add_answers(answered, matcher, *self._expert(sheet, faults), faults)
        self.notes |= matcher.notes
        self.faults += (place + fault for fault in faults)

    def _expert(self, sheet: _Sheet, faults: list[str]) -> tuple[str, float]:
        name, cases = "", None
        try:
            name = sheet.expert()
        except UserError as fault:
            faults.append(str(fault))
        try:
            if (cases := sheet.experience()) is None:
                self.notes[f"No experience was given, so each answer counts as {USUAL_EXPERIENCE} cases."] = None
        except UserError as fault:
            faults.append(str(fault))
        return name, cases or USUAL_EXPERIENCE

    def _add_answers(
        self, answered: Sequence[tuple[Question, Typed]], matcher: Matcher, expert: str, cases: float, faults: list[str]
    ) -> None:
        is_in_decimals = {typed.evident_unit for _, typed in answered} - {None} == {"decimal"}
        outdated: dict[str, list[str]] = {}
        for question, typed in answered:
            try:
                node, states, rows = matcher.find(question)
            except UserError as change:
                outdated.setdefault(str(change), []).append(typed.cells[0])
                continue
            try:
                counts = typed.shares(is_in_decimals) * cases
            except UserError as fault:
                faults.append(str(fault))
                continue
            answer = Answer(expert, node, tuple(rows), dict(zip(states, counts.tolist(), strict=True)))
            earlier, cell = self.answers.setdefault((folded(expert), question), (answer, typed.cells[0]))
            if not np.allclose(list(earlier.cases.values()), counts, rtol=1e-9, atol=0):
                faults.append(f"{cell} and {typed.cells[0]} answer the same question differently. Clear one of them.")
        faults += (
            f"{change}, so the answers that begin in {listed(cells, _MOST_CELLS)} fit nowhere. "
            "Clear them, or undo that change."
            for change, cells in outdated.items()
        )


def _as_seen(words: str, coded: Question | None, by_words: Mapping[str, Question]) -> Question | None:
    """The question that the expert read, since cells can be moved without the hidden ones. If reworded, the code's."""
    if coded and words.endswith("".join(coded.worded())):
        return coded
    endings = (words[start.start() :] for start in re.finditer(" with |, how many ", words))
    return next((by_words[ending] for ending in endings if ending in by_words), coded)


def _answer_columns(labels: dict[int, str], question: Question) -> list[int]:
    """By their headings, if those are the outcomes, since columns can be moved. Otherwise in order."""
    by_label, states = {label: column for column, label in labels.items()}, list(map(one_line, question.node.states))
    if sorted(by_label) == sorted(states):
        return [by_label[state] for state in states]
    return list(labels)[: len(states)]


def _address(row: int, column: int) -> str:
    return f"{xl_col_to_name(column)}{row}"
