"""Rows of a file's table that are no distribution: which numbers then count, and the notes that say so."""

from collections.abc import Iterator

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.factor import Factor
from engine.core.numerals import cell_text
from engine.core.phrases import counted
from engine.formats.networks.filling import repairable, scalable, without_rounding_below_zero
from engine.model.losses import Loss, Lost

_MOST_NUMBERS = 8  # of one row, in a note


def mended(rows: Floats, scales_rows: bool, name: str, losses: list[Loss]) -> Floats:
    """With percentages as shares, and any weights too where the format takes those."""
    rows = without_rounding_below_zero(rows)
    sums, are_weights = rows.sum(axis=1, keepdims=True), scalable(rows) & ~repairable(rows)
    if not scales_rows:
        units = 10 ** np.log10(sums).round().clip(min=1)
        are_weights &= repairable(rows / units)
    if are_weights.any():
        total = "" if scales_rows else f"{units[are_weights.argmax(), 0]:,.0f}"
        losses.append(Loss(Lost.SCALED_ROWS if scales_rows else Lost.PERCENTAGES, name, total))
    return np.where(are_weights[:, np.newaxis], rows / sums, rows)


def drafts_of(rows: Floats) -> Floats:
    """The file's own numbers in the rows that are wrong. No cell holds more than 1, so the decimal point may move."""
    shifts = np.where(scalable(rows), np.ceil(np.log10(rows.max(axis=1))).clip(min=0), 0)
    shown = rows / 10 ** shifts[:, np.newaxis]
    return np.where(~repairable(rows)[:, np.newaxis] & (shown >= 0) & (shown <= 1), shown, np.nan)


def faults(table: Factor, rows: Floats, problem: str) -> Iterator[Loss]:
    """`rows` are the file's, and `table` has the numbers that count."""
    name, absent, usable = table.node.name, np.isnan(rows).any(axis=1), scalable(rows)
    if problem:
        yield Loss(Lost.UNUSABLE_TABLE if absent.any() else Lost.UNUSABLE_PART, name, problem)
    elif absent.all():
        yield Loss(Lost.NO_TABLE, name)
    elif absent.any():
        yield Loss(Lost.MISSING_ROWS, name, counted(absent.sum(), "row"))
    if (wrong := ~usable & ~absent).any():
        yield Loss(Lost.WRONG_ROWS, name, _first_fault(table, rows, wrong) + _others(wrong, "unusable"))
    if (drafts := usable & ~repairable(rows)).any():
        in_force = f". Beliefs use it scaled to 1: {row_text(table, int(drafts.argmax()))}"
        others = _others(drafts, "scaled")
        yield Loss(Lost.DRAFTED_ROWS, name, _first_fault(table, rows, drafts) + in_force + others)


def _first_fault(table: Factor, rows: Floats, wrong: Bools) -> str:
    row = int(wrong.argmax())
    where = f" for {table.row_label(row)}" if table.parents else ""
    fault = "holds a negative number" if rows[row].min() < 0 else f"sums to {rows[row].sum():.4g}, not 1"
    return f"the row{where} {fault}"


def _others(wrong: Bools, how: str) -> str:
    count = int(wrong.sum()) - 1
    return f" ({counted(count, 'other row is', 'other rows are')} {how} and marked too)" if count else ""


def row_text(table: Factor, row: int) -> str:
    numbers = [cell_text(float(number), digits=3) for number in table.rows[row, :_MOST_NUMBERS]]
    return ", ".join(numbers) + (" and so on" if table.node.size > _MOST_NUMBERS else "")
