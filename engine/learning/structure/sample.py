"""A table in the one form that all structure methods read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core import limits
from engine.core.arrays import Bools, Floats, Ints
from engine.core.errors import TooLarge, UserError
from engine.core.factor import Factor
from engine.core.network import Network
from engine.core.variable import Variable
from engine.data.counting import count, distinct_rows
from engine.data.dataset import MISSING
from engine.data.matching import Observations
from engine.model.provenance import Arc

MOST_COLUMNS = min(2_000, limits.NODES)

Graph = Bools  # [child, parent], over a sample's variables


@dataclass(frozen=True)
class Sample:
    """Columns are sorted by name, and rows are merged and sorted, so the table's own order leaves no trace."""

    variables: tuple[Variable, ...]
    codes: Ints  # (variables, rows), with MISSING for a blank
    weights: Floats
    respondents: tuple[Ints, Floats] | None = None  # of a survey: each one's row here, and own weight

    @classmethod
    def of(
        cls, variables: Iterable[Variable], codes: Mapping[str, Ints], weights: Floats, is_survey: bool = False
    ) -> "Sample":
        """A variable without codes is hidden. Survey weights give each row a share, and do not count cases."""
        ordered = tuple(sorted(variables, key=lambda variable: variable.name))
        if not ordered or not weights.any():
            raise UserError("There is nothing to learn from. Use a table with a column of categories and some cases.")
        if len(ordered) > MOST_COLUMNS:
            raise TooLarge(
                f"Arcs can be learnt among {MOST_COLUMNS:,} columns at most, and the table has {len(ordered):,}. "
                "Leave some out."
            )
        narrowest = np.min_scalar_type(-max(variable.size for variable in ordered))
        cells = np.full((len(ordered), len(weights)), MISSING, dtype=narrowest)
        for place, variable in enumerate(ordered):
            cells[place] = codes.get(variable.name, MISSING)
        merged, places = distinct_rows(cells, weights)
        used = weights[weights > 0]
        order = np.lexsort([used, places]) if is_survey else None
        respondents = None if order is None else (places[order], used[order])
        return cls(ordered, np.ascontiguousarray(merged), np.bincount(places, used).astype(np.float64), respondents)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @cached_property
    def positions(self) -> Mapping[str, int]:
        return {name: place for place, name in enumerate(self.names)}

    @cached_property
    def sizes(self) -> Ints:
        return np.array([variable.size for variable in self.variables], dtype=np.int64)

    @cached_property
    def seen(self) -> Observations:
        columns = zip(self.names, self.codes, strict=True)
        return Observations({name: codes for name, codes in columns if codes.max() >= 0}, self.weights)

    @property
    def case_count(self) -> float:
        return float(self.weights.sum())

    @property
    def has_blanks(self) -> bool:
        return bool(self.codes.min() < 0)

    def counts(self, places: Sequence[int]) -> Floats:
        """One axis per place. A row with a blank in any of them is not counted."""
        return count([self.codes[place] for place in places], self.sizes[list(places)].tolist(), self.weights)

    def reweighted(self, weights: Floats) -> "Sample":
        return Sample(self.variables, self.codes.compress(weights > 0, axis=1), weights[weights > 0])

    def resampled(self, random: np.random.Generator) -> "Sample":
        """As many cases, drawn with replacement. A respondent is drawn whole, with all their weight."""
        if self.respondents is None:
            draws = max(1, round(self.case_count))
            return self.reweighted(random.multinomial(draws, self.weights / self.case_count).astype(np.float64))
        drawn = random.integers(len(self.respondents[0]), size=len(self.respondents[0]))
        rows, weights = (values[drawn] for values in self.respondents)
        # Their effective size is that of the drawn weights (Kish), as for the survey itself.
        totals = np.bincount(rows, weights, len(self.weights)).astype(np.float64)
        return self.reweighted(totals * weights.sum() / (weights**2).sum())

    def graph(self, arcs: Iterable[Arc] = ()) -> Graph:
        """Those of the arcs that join two of the variables."""
        graph = np.zeros((len(self.names),) * 2, dtype=np.bool_)
        for parent, child in arcs:
            if parent in self.positions and child in self.positions:
                graph[self.positions[child], self.positions[parent]] = True
        return graph

    def arcs(self, graph: Graph) -> tuple[Arc, ...]:
        return tuple((self.names[parent], self.names[child]) for child, parent in np.argwhere(graph))

    def network(self, graph: Graph) -> Network:
        """With uniform tables."""
        families = ([self.variables[place] for place in family(graph, child)] for child in range(len(graph)))
        return Network(tuple(map(Factor.uniform, families)))


def family(graph: Graph, child: int) -> list[int]:
    """The node's parents, then the node."""
    return [*np.flatnonzero(graph[child]).tolist(), child]
