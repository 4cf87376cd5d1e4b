"""Stand-ins for earlier cases that had gaps, so that EM can add new cases to them.

The rows themselves are never kept, and their expected counts would pass guesses off as facts. But the learnt tables,
and how often each node was blank, give the likelihood that such rows have on average. So cases are drawn from those
tables and blanked in the same way, and EM works their gaps out again beside the new ones.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.core.factor import Factor
from engine.core.graph import ancestral_network
from engine.core.network import Network
from engine.data.dataset import MISSING
from engine.data.matching import Observations
from engine.inference.propagation import flat_tables
from engine.inference.sampling import sample_states
from engine.learning.parameters.network_em import NetworkEm
from engine.learning.parameters.prior_knowledge import PriorKnowledge
from engine.model.definitions.table_annotations import Annotations

_FEWEST_DRAWS, _MOST_DRAWS, _DRAWS_PER_CASE = 5_000, 100_000, 40
_USUAL_CELLS = 4e6  # draws times table cells
_RAKINGS, _LONGEST_RAKE = 8, 20.0
_WHOLE, _PARTIAL, _BLANK = range(3)  # of a family in one case: all seen; the node seen, but not all parents; node blank


def stand_ins(network: Network, knowledge: PriorKnowledge, new: Observations) -> Observations | None:
    """None if the stored cases had no gaps. The draws are always the same, as the cases that they stand for are."""
    noted = {name: own for name, own in knowledge.stored.items() if name in network and own.has("cases")}
    gappy = [own for own in noted.values() if own.has("blank_cases") or own.has("partial_cases")]
    if not gappy:
        return None
    total, random = max(float(own.cases.sum()) for own in gappy), np.random.default_rng(0)
    affordable = np.clip(_USUAL_CELLS / sum(own.drafts.size for own in gappy), _FEWEST_DRAWS, _MOST_DRAWS)
    draws = int(min(affordable, _DRAWS_PER_CASE * max(total, 25)))
    # A locked table has no record, so its node is taken to have been seen as often as it is now.
    unrecorded = [name for name in new.codes if name in knowledge.locked and name not in noted]
    states = sample_states(ancestral_network(network, [*noted, *unrecorded]), draws, random)
    is_seen = dict.fromkeys(states, np.zeros(draws, dtype=np.bool_))
    for name in unrecorded:
        is_seen[name] = random.random(draws) < np.average(new.codes[name] >= 0, weights=new.weights)
    cells, shares = {}, {}
    for name, own in noted.items():
        table = network.factor(name)
        cells[name] = np.ravel_multi_index([states[member] for member in table.names], table.values.shape)
        rows = cells[name] // table.node.size
        shares[name] = _cases_by_kind(own, np.bincount(rows, minlength=len(table.rows)) * total / draws, total)
        is_seen[name] = random.random(draws) * shares[name].sum(axis=0)[rows] >= shares[name][_BLANK, rows]
    margins = [_margin(network.factor(name), cells[name], is_seen, shares[name]) for name in noted]
    codes = {name: np.where(seen, states[name], MISSING) for name, seen in is_seen.items() if seen.any()}
    return Observations(codes, _raked(np.full(draws, total / draws), margins)) if codes else None


def _cases_by_kind(noted: Annotations, drawn: Floats, total: float) -> Floats:
    """(kinds, rows). Where a table has fewer cases than the others, its node counts as blank in the rest."""
    kinds = np.stack([noted.whole_cases.ravel(), noted.partial_cases.ravel(), noted.blank_cases.ravel()])
    if kinds.sum() < (1 - 1e-6) * total:
        kinds[_BLANK] += (drawn - kinds.sum(axis=0)).clip(min=0)
        return kinds
    return np.asarray(kinds * total / kinds.sum())


def _margin(table: Factor, cells: Ints, is_seen: Mapping[str, Bools], by_kind: Floats) -> tuple[Ints, Floats]:
    """Each draw's group, by kind and cell, and the cases that each group should weigh."""
    is_whole = np.all([is_seen[member] for member in table.names], axis=0)
    kinds = np.where(is_whole, _WHOLE, np.where(is_seen[table.node.name], _PARTIAL, _BLANK))
    wanted = by_kind[..., np.newaxis] * table.rows
    for absent, other in ((_PARTIAL, _WHOLE), (_WHOLE, _PARTIAL)):
        if not (kinds == absent).any() and (kinds == other).any():  # as when the node's parents have changed since
            wanted[other], wanted[absent] = wanted[other] + wanted[absent], 0
    return kinds * table.values.size + cells, wanted.ravel()


def _raked(weights: Floats, margins: Sequence[tuple[Ints, Floats]]) -> Floats:
    """Scaled to fit each margin in turn. That removes most of the chance, and restores gaps that go together."""
    for _ in range(_RAKINGS):
        for groups, wanted in margins:
            factors = wanted[groups] / np.bincount(groups, weights)[groups]
            weights = np.maximum(weights * factors.clip(1 / _LONGEST_RAKE, _LONGEST_RAKE), 1e-100)
    return weights


class Recollection:
    """What the stand-ins add to EM for the tables `names`, in place of those tables' stored cases."""

    def __init__(self, network: Network, names: Sequence[str], seen: Observations, knowledge: PriorKnowledge) -> None:
        nothing = {name: np.zeros(network.table(name).shape) for name in names}
        self.names, self.model = names, NetworkEm(network, names, seen, nothing)
        learnt = flat_tables(self.model.tables)
        _, expected = self.model.expect(learnt)
        self.replaced: dict[str, Floats] = {}  # the stored cases in each cell that it stands for
        tilts = []
        for table, drawn in zip(self.model.tables, self.model.split(expected), strict=True):
            name, noted = table.node.name, knowledge.stored.get(table.node.name)
            if noted is None or not noted.has("cases") or name in knowledge.locked:
                self.replaced[name], cases = nothing[name], drawn.values.sum(axis=-1, keepdims=True)
            else:
                # A whole case in a cell that no draw fell in stays a plain count.
                shares, cases = knowledge.shares(table), noted.cases
                self.replaced[name] = shares * (cases - noted.whole_cases * (drawn.values == 0))
            tilts.append(_tilt(self.replaced[name] - drawn.values, table.values, cases))
        self._tilts = np.concatenate(tilts)

    def expect(self, parameters: Floats) -> tuple[float, Floats]:
        """Its share of the objective, and its counts."""
        log_likelihood, counts = self.model.expect(parameters)
        return log_likelihood + float(self._tilts @ parameters), counts + self._tilts * parameters


def _tilt(errors: Floats, probabilities: Floats, cases: Floats) -> Floats:
    """Slopes, flat, that cancel the draws' chance errors, so that the peak is just where the earlier cases had it.

    Each row's are raised to 0 or more, which adds only a constant, and lets EM take them as counts and still climb.
    """
    slopes = np.divide(errors, probabilities, out=np.zeros(errors.shape), where=probabilities > 1e-12)
    slopes = (slopes - errors.sum(axis=-1, keepdims=True) * (probabilities > 1e-12)).clip(-cases - 1, cases + 1)
    return np.asarray(slopes - slopes.min(axis=-1, keepdims=True)).ravel()
