"""What a column appears to hold, when the user has not said."""

import re
from dataclasses import dataclass
from enum import Enum

import numpy as np

from engine.core.cell_numbers import is_padded
from engine.core.phrases import folded
from engine.data.cell_meanings import Meanings, meanings_of
from engine.data.dataset import Column, Dataset
from engine.model.column_choices import ColumnChoice

MOST_NUMBER_STATES = 10
_MOST_TEXT_STATES = 100
_FEWEST_ROWS_TO_JUDGE = 10  # in a smaller table, values that all differ are no sign of anything
_FEWEST_MEASUREMENTS = 5
_SAMPLE = 1_000
_IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*|idnum|index|(row|case|record)[\W_]?(no\.?|num|number)?|no\.|nr\.?|#)"
    r"|.*[a-z](Id|ID)"
)
# These name an identifier only if its cells have digits: a subject may also be History.
_NUMBERED_THING = re.compile(
    r"(respondent|participant|patient|subject|student|customer|client|employee|member|person|household|response|order|"
    r"invoice|ticket|account|card|serial|phone|telephone|mobile|ssn|nhs|mrn|ref|reference|barcode|isbn|ip address)"
    r"( (no|nr|num|number|code|ref))?|\w+ (no|nr|number)"
)
_CODE_NAMES = frozenset({"postcode", "zip", "zipcode", "plz", "code", "fips", "icd"})
_MEASURE_NAMES = frozenset({"height", "weight", "length", "width", "depth", "age", "income", "salary", "price", "bmi"})


class Kind(Enum):
    """The values complete the sentence 'The column holds…'."""

    STATES = "categories"
    NUMBERS = "numbers"
    NOTHING = "no values"
    IDENTIFIERS = "identifiers"
    FREE_TEXT = "free text"
    TOO_MANY = "too many different values"


def kinds_in(data: Dataset) -> dict[str, Kind]:
    cases_per_row = float(data.weights.mean())
    return {column.name: kind_of(meanings_of(column, ColumnChoice()), cases_per_row) for column in data.columns}


def kind_of(meanings: Meanings, cases_per_row: float) -> Kind:
    """In a table of counts, with several `cases_per_row`, rows differ by design."""
    column = meanings.column
    if column.is_declared:
        return Kind.STATES
    numbers = meanings.numbers[~np.isnan(meanings.numbers)]
    numbers = numbers if len(numbers) > 10 * _SAMPLE else np.unique(numbers)  # among so many, 1 and 1.0 change nothing
    is_long = len(meanings.words) > 10 * _SAMPLE
    words = list(meanings.words.values()) if is_long else list(set(map(folded, meanings.words.values())))
    is_coded = any(map(_is_code, column.values[:_SAMPLE]))
    distinct = len(column.values) - len(meanings.blanks) if is_coded else len(numbers) + len(words)
    if not distinct:
        return Kind.NOTHING
    table = _Shape(distinct, meanings.filled_rows, meanings.filled_rows * max(1.0, cases_per_row))
    if _is_named_identifier(column) and (distinct == table.rows > 1 or distinct > MOST_NUMBER_STATES):
        return Kind.IDENTIFIERS
    if (
        not is_coded
        and not is_long
        and _CODE_NAMES.isdisjoint(column.name_words)
        and _is_numeric(meanings, len(numbers))
    ):
        if table.all_differ and _counts_the_rows(column):
            return Kind.IDENTIFIERS
        is_measured = bool((numbers % 1 > 0).any()) or not _MEASURE_NAMES.isdisjoint(column.name_words)
        seldom_repeats = len(numbers) >= max(_FEWEST_MEASUREMENTS, 0.6 * table.cases)
        return Kind.NUMBERS if len(numbers) > MOST_NUMBER_STATES or (is_measured and seldom_repeats) else Kind.STATES
    some = words[:_SAMPLE]
    is_prose = sum(word.count(" ") for word in some) >= 2 * len(some) > 0 or _is_named_remarks(column)
    if table.all_differ or distinct > max(table.cases / 2, 20):
        return Kind.FREE_TEXT if is_prose else Kind.IDENTIFIERS if distinct > 0.9 * table.cases else Kind.TOO_MANY
    if distinct > _MOST_TEXT_STATES or (distinct > MOST_NUMBER_STATES and _is_named_remarks(column)):
        return Kind.FREE_TEXT if is_prose else Kind.TOO_MANY
    return Kind.STATES


@dataclass(frozen=True)
class _Shape:
    distinct: int
    rows: int  # that are not blank
    cases: float

    @property
    def all_differ(self) -> bool:
        return self.distinct >= self.cases >= _FEWEST_ROWS_TO_JUDGE


def _is_code(cell: str) -> bool:
    """Digits that are no quantity: 007, or more of them than a number holds."""
    return is_padded(cell) or (len(cell) > 14 and cell.isdecimal())


def _is_named_identifier(column: Column) -> bool:
    if _IDENTIFIER_NAME.fullmatch(column.name):
        return True
    some = column.values[:50]
    has_digits = (
        sum(re.search(r"\d{3}|[^\W\d]\d", cell) is not None or cell.isdecimal() for cell in some) > len(some) / 2
    )
    is_tally = column.name_words[-1:] in (("no",), ("nr",), ("number",)) and len(column.values) < len(column.codes) / 2
    return has_digits and not is_tally and _NUMBERED_THING.fullmatch(" ".join(column.name_words)) is not None


def _is_named_remarks(column: Column) -> bool:
    return not {"comment", "comments", "remarks", "notes", "feedback", "specify"}.isdisjoint(column.name_words)


def _is_numeric(meanings: Meanings, number_count: int) -> bool:
    """A few words among many numbers do not make the numbers into categories."""
    strays = meanings.strays
    are_rare = number_count > MOST_NUMBER_STATES and 10 * meanings.rows_of(strays) <= meanings.filled_rows
    return number_count > 0 and (len(strays) <= number_count / 10 or are_rare)


def _counts_the_rows(column: Column) -> bool:
    """Whether the numbers go up by one from row to row, or are 1 to n in any order."""
    numbers = column.row_numbers()
    ordered = np.sort(numbers)
    return bool((np.diff(numbers) == 1).all() or (ordered[0] in (0, 1) and (np.diff(ordered) == 1).all()))
