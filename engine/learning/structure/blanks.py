"""Fill a sample's blanks with draws from a network: the E step of structural EM.

Exact expected counts for every family that a search might try are out of reach. So each incomplete case is split into
several equal copies, which a Gibbs sampler completes. Equal copies share a row, so a count row stays cheap.
"""

import numpy as np

from engine.core.arrays import Floats, Ints, normalised
from engine.core.priors import estimate
from engine.data.counting import merge_equal_rows
from engine.learning.structure.sample import Graph, Sample, family

_FEWEST_COPIES, _MOST_COPIES = 4, 64
_DRAWS_PER_SWEEP = 50_000  # a small table gets more copies, up to about this many cells to fill


class Completion:
    """The sampler's state. It starts with each blank drawn from its column's own frequencies."""

    def __init__(self, sample: Sample, random: np.random.Generator) -> None:
        self._sample, self._random = sample, random
        self._blank = sample.codes < 0
        self._is_whole = ~self._blank.any(axis=0)
        affordable = 2 ** np.floor(np.log2(_DRAWS_PER_SWEEP / self._blank.sum()))
        self._copies_per_row = np.ceil(sample.weights * np.clip(affordable, _FEWEST_COPIES, _MOST_COPIES))
        self._origins: Ints = np.flatnonzero(~self._is_whole)  # per row of copies, its row in the sample
        self._copies: Ints = self._copies_per_row[self._origins].astype(np.int64)
        self._codes: Ints = np.maximum(sample.codes.take(self._origins, axis=1), 0)
        self._merged_length = len(self._origins)
        self.sweep(sample.graph(), [estimate(sample.counts([node]), 1e-3) for node in range(len(sample.names))])

    @property
    def sample(self) -> Sample:
        whole = self._sample.reweighted(self._sample.weights * self._is_whole)
        weights = self._copies * (self._sample.weights / self._copies_per_row)[self._origins]
        codes = np.concatenate([whole.codes, self._codes], axis=1)
        return Sample(whole.variables, codes, np.concatenate([whole.weights, weights]))

    def tables(self, graph: Graph) -> list[Floats]:
        """The M step. One imagined case in each row keeps every state within the sampler's reach."""
        sample = self.sample
        return [estimate(sample.counts(family(graph, node)), 1 / size) for node, size in enumerate(sample.sizes)]

    def sweep(self, graph: Graph, tables: list[Floats]) -> None:
        """Draw every blank afresh, given the rest of its row. Each table's axes are those of `family`."""
        families = [family(graph, node) for node in range(len(graph))]
        log_tables = [np.log(table) for table in tables]
        for node in np.flatnonzero(self._blank.any(axis=1)).tolist():
            rows = np.flatnonzero(self._blank[node].take(self._origins))
            logs = np.zeros((len(rows), self._sample.sizes[node]))
            for member in (node, *np.flatnonzero(graph[:, node])):
                cells = np.zeros(len(rows), dtype=np.int64)
                for other in families[member]:
                    if other != node:
                        cells = cells * self._sample.sizes[other] + self._codes[other].take(rows)
                table = np.moveaxis(log_tables[member], families[member].index(node), -1)
                logs += table.reshape(-1, logs.shape[1]).take(cells, axis=0)
            self._draw(node, rows, normalised(np.exp(logs - logs.max(axis=1, keepdims=True))))

    def _draw(self, node: int, rows: Ints, probabilities: Floats) -> None:
        """A row keeps the first state that its copies draw, and the others become new rows."""
        drawn = self._random.multinomial(self._copies[rows], probabilities)
        places, states = np.nonzero(drawn)
        is_new = np.diff(places, prepend=-1) == 0
        targets = rows[places]
        if is_new.any():
            sources, length = targets[is_new], len(self._origins)
            targets[is_new] = np.arange(length, length + len(sources))
            self._codes = np.concatenate([self._codes, self._codes.take(sources, axis=1)], axis=1)
            self._origins = np.concatenate([self._origins, self._origins[sources]])
            self._copies = np.concatenate([self._copies, self._copies[sources]])
        self._codes[node, targets], self._copies[targets] = states, drawn[places, states]
        if len(self._origins) > 2 * self._merged_length:
            self._merge()

    def _merge(self) -> None:
        # The origin rides along as a few more narrow columns, which is far smaller than widening all the codes.
        origins = self._origins.astype(np.int32)[:, np.newaxis].view(self._codes.dtype).T
        merged, copies = merge_equal_rows(np.concatenate([origins, self._codes]), self._copies.astype(np.float64))
        self._origins = np.ascontiguousarray(merged[: len(origins)].T).view(np.int32).ravel()
        self._codes, self._copies = np.ascontiguousarray(merged[len(origins) :]), copies.astype(np.int64)
        self._merged_length = len(copies)
