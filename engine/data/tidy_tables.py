"""A table with the user's choices about its columns written into its cells, for lessons that read cells themselves."""

from dataclasses import replace

import numpy as np

from engine.data.categories import Categories, node_table
from engine.data.dataset import MISSING, Column, Dataset, reads_as_missing
from engine.data.readings import Reading


def tidy_table(data: Dataset, categories: Categories) -> Dataset:
    """Spellings are merged, codes for blanks are empty and numbers are plain. What the user left out is gone."""
    table, omitted = (
        node_table(data, categories),
        {n for n, choice in categories.choices.items() if choice.use == "omit"},
    )
    columns = tuple(_tidied(categories.feeding[name], categories) for name in table.names if name not in omitted)
    return table if columns == table.columns else replace(table, columns=columns)


def _tidied(reading: Reading, categories: Categories) -> Column:
    column, choice = reading.column, categories.choices.get(reading.name)
    if reading.variable is None or reading.codes is None:
        return column
    if reading.has_cuts:
        if np.array_equal(reading.numbers, column.value_numbers, equal_nan=True):
            return column
        distinct, places = np.unique(reading.numbers, return_inverse=True)
        values = tuple(repr(number).removesuffix(".0") for number in distinct[~np.isnan(distinct)].tolist())
        codes = np.append(np.where(np.isnan(reading.numbers), MISSING, places), MISSING)[column.codes]
        return replace(column, values=values, codes=codes, decimal_mark=".")
    is_as_written = all(
        state == cell or (state is None and reads_as_missing(cell)) for cell, state in reading.state_of.items()
    )
    if is_as_written and choice is None:
        return column
    is_declared = bool(column.texts or (choice and (choice.use or choice.order)))
    return replace(column, values=reading.variable.states, codes=reading.codes, is_declared=is_declared)
