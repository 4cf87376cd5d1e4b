"""Fill a table's blanks, and add its hidden columns, with what the network expects there."""

from collections.abc import Collection, Generator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.graph import ancestral_network
from engine.core.network import Network
from engine.core.phrases import unused_name
from engine.data.dataset import MISSING, Dataset
from engine.data.matching import ValueChoices, as_matched, match_columns, observe
from engine.inference import caches
from engine.inference.cases import Cases
from engine.inference.propagation import Propagator, flat_tables

_ROWS_AT_A_TIME = 8_192


@dataclass(frozen=True)
class Filled:
    columns: dict[str, Collection[Any]]
    blank_count: int  # of the cells that were filled in
    hidden: tuple[str, ...]
    impossible_count: int  # rows that the network rules out, which keep their blanks


def filling(
    network: Network,
    data: Dataset,
    columns: Mapping[str, str | None] | None = None,
    choices: Mapping[str, ValueChoices] | None = None,
    written: Dataset | None = None,
) -> Generator[float, None, Filled]:
    """Each gap gets its most likely state given the rest of its row, and a last column says how sure that is.

    `written` is the file's table, if `data` has its dates grouped or its lists split. Those columns stay as they are.
    """
    matches = {**match_columns(network, data), **(columns or {})}
    seen = observe(network, replace(as_matched(data, matches), weights=np.ones(data.row_count)), matches, choices)
    part = ancestral_network(network, seen.codes)
    gappy = [name for name in part.names if name not in seen.codes or seen.blank_count(name)]
    guesses, chances = yield from _guessing(part, seen.codes, gappy, data.row_count)
    written = (written or data).unweighted()
    cells = written.cells()
    sureness, blank_count = {}, 0
    for name, guess, chance in zip(gappy, guesses, chances, strict=True):
        if (column := matches[name]) is None:
            column = unused_name(name, cells)
            cells[column] = np.full(data.row_count, "", dtype=object)
        elif (own := data.unweighted().column(column)) not in written.columns:
            column = unused_name(column, cells)
            cells[column] = np.array([*own.values, ""], dtype=object)[own.codes]
        is_gap = (guess >= 0) & (seen.codes[name] < 0 if name in seen.codes else True)
        cells[column][is_gap] = np.array(network.states(name), dtype=object)[guess[is_gap]]
        sureness[f"P({column} as filled)"] = np.where(is_gap, chance, np.nan)
        if name in seen.codes:
            blank_count += int(is_gap.sum())
    result: dict[str, Collection[Any]] = dict(cells)
    for label, chance in sureness.items():
        result[unused_name(label, result)] = chance
    hidden = tuple(name for name in gappy if name not in seen.codes)
    return Filled(result, blank_count, hidden, int((guesses < 0).any(axis=0).sum()))


def _guessing(
    network: Network, codes: Mapping[str, Ints], targets: list[str], row_count: int
) -> Generator[float, None, tuple[Ints, Floats]]:
    """Per target and row: the most likely state, or MISSING in an impossible row; and its probability."""
    plan, places = caches.junction_tree(network).plan, network.positions
    propagator = Propagator(plan, flat_tables(network.factors))
    guesses, chances = np.empty((len(targets), row_count), np.int16), np.empty((len(targets), row_count))
    for first in range(0, row_count, _ROWS_AT_A_TIME):
        rows = slice(first, first + _ROWS_AT_A_TIME)
        block = np.stack([column[rows] for column in codes.values()])
        cases = Cases(plan, [places[name] for name in codes], block, np.ones(block.shape[1]))
        for place, beliefs in enumerate(cases.posteriors(propagator, [places[name] for name in targets])[0]):
            chances[place, rows] = np.minimum(beliefs.max(axis=1), 1)
            guesses[place, rows] = np.where(beliefs.any(axis=1), beliefs.round(12).argmax(axis=1), MISSING)
        yield min(1.0, rows.stop / row_count)
    return guesses, chances
