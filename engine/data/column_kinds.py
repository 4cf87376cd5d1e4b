"""What a column appears to hold, when the user has not said."""

import re
from enum import Enum

import numpy as np

from engine.core.arrays import Floats
from engine.core.phrases import folded
from engine.data.cell_numbers import is_padded
from engine.data.dataset import Column, reads_as_missing

_MOST_NUMBER_STATES = 10
_MOST_TEXT_STATES = 100
_FEWEST_ROWS_TO_JUDGE = 10  # in a smaller table, values that all differ are no sign of anything
_IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*|idnum|index|(row|case|record)[\W_]?(no\.?|num|number)?|no\.|nr\.?|#)"
    r"|.*[a-z](Id|ID)"
)


class Kind(Enum):
    """The values complete the sentence 'The column holds…'."""

    STATES = "categories"
    NUMBERS = "numbers"
    NOTHING = "no values"
    IDENTIFIERS = "identifiers"
    FREE_TEXT = "free text"
    TOO_MANY = "too many different values"


def kind_of(column: Column, weights: Floats) -> Kind:
    if column.is_declared:
        return Kind.STATES
    numbers = np.unique(column.value_numbers[~np.isnan(column.value_numbers)])
    words = {folded(text) for text in column.texts.values() if not reads_as_missing(text)}
    distinct = len(numbers) + len(words)
    if not distinct:
        return Kind.NOTHING
    filled = len(weights) - column.blank_count
    cases = filled * max(1.0, float(weights.mean()))  # in a table of counts, rows differ by design
    if _IDENTIFIER_NAME.fullmatch(column.name) and (distinct == filled > 1 or distinct > _MOST_NUMBER_STATES):
        return Kind.IDENTIFIERS
    # A few words among many numbers, such as 'unknown', do not make the numbers into categories.
    is_numeric = len(words) <= len(numbers) / 10 and not any(map(is_padded, column.values[:1000]))
    if is_numeric:
        if distinct == cases >= _FEWEST_ROWS_TO_JUDGE and _counts_the_rows(column):
            return Kind.IDENTIFIERS
        return Kind.NUMBERS if len(numbers) > _MOST_NUMBER_STATES else Kind.STATES
    if distinct >= cases >= _FEWEST_ROWS_TO_JUDGE or distinct > max(cases / 2, 20):
        is_prose = sum(word.count(" ") for word in words) >= 2 * distinct
        return Kind.FREE_TEXT if is_prose else Kind.IDENTIFIERS if distinct > 0.9 * cases else Kind.TOO_MANY
    return Kind.TOO_MANY if distinct > _MOST_TEXT_STATES else Kind.STATES


def _counts_the_rows(column: Column) -> bool:
    """Whether the numbers go up by one from row to row, or are 1 to n in any order."""
    numbers = column.row_numbers()
    ordered = np.sort(numbers)
    return bool((np.diff(numbers) == 1).all() or (ordered[0] in (0, 1) and (np.diff(ordered) == 1).all()))
