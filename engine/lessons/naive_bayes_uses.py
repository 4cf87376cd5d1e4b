"""What is done with a naive Bayes model: work one case, test it, copy a feature, classify a table."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.errors import UserError
from engine.core.numerals import number_text
from engine.core.phrases import listed, named, quoted, unused_name
from engine.core.typed_numbers import only_reading, readings
from engine.data.counting import count
from engine.data.dataset import Dataset
from engine.inference.propagation import log
from engine.learning.validation.folds import Confusion, stratified_folds
from engine.lessons.class_scores import Validation, answers, leaders, posteriors, validate
from engine.lessons.examples import Examples, NewCases, cell_texts, new_cases
from engine.lessons.naive_bayes import Estimation, Gaussian, NaiveBayes, fit


@dataclass(frozen=True)
class Term:
    """One factor of every class's score. The arrays have one entry per class."""

    name: str
    value: str  # empty for the prior
    logs: Floats
    cases: Floats | None = None  # with the next three, the fraction; None for a density
    totals: Floats | None = None
    imagined: Floats | None = None
    imagined_totals: Floats | None = None

    def fraction(self, label: int) -> tuple[float, float, float, float] | None:
        """(a, b, c, d), for (a + b) / (c + d). None for a density, or for a class with nothing to count."""
        if self.cases is None or self.totals is None or self.imagined is None or self.imagined_totals is None:
            return None
        parts = self.cases[label], self.imagined[label], self.totals[label], self.imagined_totals[label]
        return parts if parts[2] + parts[3] > 0 else None


@dataclass(frozen=True)
class WorkedCase:
    classes: tuple[str, ...]
    terms: tuple[Term, ...]  # the prior, then each feature that has a usable value
    notes: tuple[str, ...] = ()  # about the values that were left out

    @property
    def running_scores(self) -> Floats:
        """The log-scores after each term, (classes, terms)."""
        return np.cumsum([term.logs for term in self.terms], axis=0).T

    @property
    def scores(self) -> Floats:
        return self.running_scores[:, -1]

    @property
    def running_beliefs(self) -> Floats:
        return posteriors(self.running_scores)

    @property
    def beliefs(self) -> Floats:
        return self.running_beliefs[:, -1]

    @property
    def winners(self) -> list[int]:
        return [int(label) for label in np.flatnonzero(leaders(self.running_scores)[:, -1])]

    @property
    def vetoes(self) -> list[tuple[int, Term]]:
        """Each class that a zero count rules out, with the first term that does it."""
        found = (
            (label, next((t for t in self.terms if t.logs[label] == -np.inf), None))
            for label in range(len(self.classes))
        )
        return [(label, term) for label, term in found if term is not None and term is not self.terms[0]]

    def exact_score(self, label: int) -> Fraction | None:
        """None unless every factor is a fraction of whole numbers."""
        product = Fraction(1)
        for term in self.terms:
            parts = term.fraction(label)
            if parts is None or (parts[0] + parts[1]) % 1 or (parts[2] + parts[3]) % 1:
                return None
            product *= Fraction(int(parts[0] + parts[1]), int(parts[2] + parts[3]))
        return product

    def likeliest(self, most: int) -> list[int]:
        """That many of the classes, in their own order."""
        return sorted(np.argsort(-self.scores, kind="stable")[:most].tolist())

    def scores_with_copies(self, name: str, most: int) -> Floats:
        """With that feature counted 1, 2, … `most` times: (classes, most)."""
        logs = next((term.logs for term in self.terms[1:] if term.name == name), np.zeros(len(self.classes)))
        return np.cumsum([self.scores, *[logs] * (most - 1)], axis=0).T


def work_case(model: NaiveBayes, examples: Examples, typed: Mapping[str, str]) -> WorkedCase:
    """`typed` gives features' values as text. One that is blank or unknown is left out of the product."""
    cells = {name: [_as_cell(examples, name, typed.get(name, "").strip())] for name in examples.cells}
    case = new_cases(examples, Dataset.from_cells(cells or {"?": [""]}))
    nothing = np.zeros(model.target.size)
    totals = nothing + model.class_cases.sum()
    terms = [Term(model.target.name, "", log(model.prior), model.class_cases, totals, nothing, nothing)]
    for name, column in case.cells.items():
        feature, logs = model.features[name], model.feature_scores(name, column)[:, 0]
        if isinstance(feature, Gaussian):
            terms += [] if np.isnan(column[0]) else [Term(name, number_text(column[0]), logs)]
        elif (state := int(column[0])) >= 0:
            real, imagined = feature.counts, feature.imagined
            fraction = real[:, state], real.sum(axis=1), imagined[:, state], imagined.sum(axis=1)
            terms.append(Term(name, feature.table.node.states[state], logs, *fraction))
    notes = [
        f"The table never has {quoted(name)} = {quoted(typed[name].strip())}, so it is left out."
        if name in examples.variables
        else f"{quoted(typed[name].strip())} is not a number, so {quoted(name)} is left out."
        for name in case.unknown
    ]
    return WorkedCase(model.target.states, tuple(terms), tuple(notes))


def _as_cell(examples: Examples, name: str, typed: str) -> str:
    """A typed number in its plainest form, since a table's cells are read by other rules."""
    variable = examples.variables.get(name)
    takes_numbers = variable is None or (variable.cuts is not None and typed not in variable.states)
    found = readings(typed) if takes_numbers else ()
    return number_text(only_reading(typed, found, f"for {quoted(name)}")) if found else typed


def first_case(examples: Examples) -> dict[str, str]:
    """The first row, as one would type it."""
    return {
        name: (examples.variables[name].states[int(column[0])] if column[0] >= 0 else "")
        if name in examples.variables
        else ("" if np.isnan(column[0]) else number_text(column[0]))
        for name, column in examples.cells.items()
    }


def cross_validate(examples: Examples, estimation: Estimation, fold_count: int = 10, seed: int = 0) -> Validation:
    def score(training: Floats, rows: Ints) -> Floats:
        return fit(examples, estimation, training).scores(examples.take(rows), len(rows))

    return validate(score, examples.target.states, examples.labels, examples.weights, fold_count, seed)


def on_own_rows(model: NaiveBayes, examples: Examples) -> Confusion:
    chosen, _ = answers(model.scores(examples.cells, len(examples.labels)), model.class_cases)
    return Confusion.of(model.target.states, examples.labels, chosen, examples.weights)


def with_copies(examples: Examples, estimation: Estimation, name: str, most: int) -> tuple[Floats, Floats]:
    """With a feature counted 1, 2, … `most` times: the mean belief in the answer on unseen cases, and the accuracy."""
    sure, right, tested = np.zeros(most), np.zeros(most), 0.0
    for fold in stratified_folds(examples.labels, examples.weights):
        model, rows = fit(examples, estimation, fold.training), fold.tested_rows
        cells = examples.take(rows)
        scores, again = model.scores(cells, len(rows)), model.feature_scores(name, cells[name])
        for extra in range(most):
            sure[extra] += posteriors(scores).max(axis=0) @ fold.tested_weights
            right[extra] += (answers(scores, model.class_cases)[0] == examples.labels[rows]) @ fold.tested_weights
            scores += again
        tested += fold.tested_weights.sum()
    return sure / tested, right / tested


@dataclass(frozen=True)
class Classified:
    columns: Mapping[str, Collection[Any]]  # the new table's own, then the answers
    added: tuple[str, ...]  # the answers' headings: the class, each class's probability, and a remark
    class_cases: Floats  # how many cases each class was given
    undecided: float
    confusion: Confusion | None  # of the decided cases, if the new table has the class too
    notes: tuple[str, ...]


def classify(model: NaiveBayes, examples: Examples, data: Dataset) -> Classified:
    """A row that is a tie, or that scores 0 for every class, gets no class but a remark."""
    cases, classes = new_cases(examples, data), model.target.states
    if not examples.cells:
        raise UserError("The model uses no features, so every row would get the same answer. Add some under Features.")
    if not cases.cells:
        raise UserError(
            f"The new table has {named(data.names)}, but the model uses {named(examples.cells)}. "
            "Give the columns the same names."
        )
    scores = model.scores(cases.cells, cases.row_count)
    chosen, is_undecided = answers(scores, model.class_cases)
    chosen[is_undecided] = -1
    beliefs = posteriors(scores)
    beliefs[:, ~beliefs.any(axis=0)] = np.nan
    columns = data.cells()
    results: dict[str, Collection[Any]] = {f"Predicted {model.target.name}": cell_texts(classes, chosen)}
    results |= {f"P({name})": row for name, row in zip(classes, beliefs, strict=True)}
    results["Remark"] = _remarks(cases, scores, classes)
    for name, column in results.items():
        columns[unused_name(name, columns)] = column
    confusion = None if cases.labels is None else Confusion.of(classes, cases.labels, chosen, data.weights)
    notes = [f"The new table has no column for {named(cases.absent)}."] if cases.absent else []
    notes += cases.notes
    return Classified(
        columns=columns,
        added=tuple(columns)[-len(results) :],
        class_cases=count([chosen], [len(classes)], data.weights),
        undecided=float(data.weights @ is_undecided),
        confusion=confusion if confusion and confusion.case_count else None,
        notes=tuple(notes),
    )


def _remarks(cases: NewCases, scores: Floats, classes: tuple[str, ...]) -> list[str]:
    remarks = [""] * cases.row_count
    leading = leaders(scores)
    for row in np.flatnonzero(leading.sum(axis=0) != 1):
        tied = [classes[label] for label in np.flatnonzero(leading[:, row])]
        remarks[row] = f"A tie between {listed(tied)}." if tied else "Every class scores 0."
    for name, column in cases.unknown.items():
        for row in np.flatnonzero(column.codes >= 0):
            remarks[row] = f"{remarks[row]} Left out {name} = {column.values[column.codes[row]]}.".lstrip()
    return remarks
