"""Questions about a hidden node: how many states it needs, what they mean, and whether the data can tell."""

import math
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core import limits
from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.factor import Factor
from engine.core.graph import ancestral_network
from engine.core.network import Network
from engine.core.phrases import counted
from engine.core.variable import Variable
from engine.data.matching import Observations
from engine.inference import caches
from engine.learning.parameters.network_em import NetworkEm
from engine.learning.parameters.prior_knowledge import NO_KNOWLEDGE, PriorKnowledge
from engine.learning.parameters.starts import starting_points
from engine.learning.progress import part_of
from engine.learning.scores import Score, parameter_count, scoring

MOST_STATES_TRIED = 12
_PATIENCE = 2  # larger numbers of states that must do worse before the search ends
_MOST_RANKED_CELLS, _ROWS_PER_CELL = 400, 16


def hidden_variable(name: str, state_count: int) -> Variable:
    if not 1 <= state_count <= limits.STATES:
        raise UserError(f"A node cannot have {counted(state_count, 'state')}. Ask for 1 to {limits.STATES:,}.")
    return Variable(name, tuple(f"kind {number + 1}" for number in range(state_count)))


def choosing_states(
    network: Network, seen: Observations, name: str, seed: int = 0, knowledge: PriorKnowledge = NO_KNOWLEDGE
) -> Generator[float, None, dict[int, Score]]:
    """The score for 1, 2, 3… states, until BIC has clearly passed its peak. One state is as good as no node."""
    scores: dict[int, Score] = {}
    for size in range(1, MOST_STATES_TRIED + 1):
        # The end is not known beforehand, so the bar moves ever more slowly.
        work = part_of(
            scoring(with_hidden_states(network, name, size), seen, seed, knowledge), size - 1, size + _PATIENCE
        )
        scores[size] = yield from work
        if size - best_state_count(scores) >= _PATIENCE:
            break
    return scores


def with_hidden_states(network: Network, name: str, size: int) -> Network:
    """The tables that involve it become uniform."""
    variable = hidden_variable(name, size)
    return network.with_factors(
        Factor.uniform([variable if member.name == name else member for member in table.variables])
        for table in network.factors
        if name in table.names
    )


def best_state_count(scores: dict[int, Score]) -> int:
    return max(scores, key=lambda size: round(scores[size].bic, 6))


@dataclass(frozen=True)
class Trait:
    """One value of one column, and its probability given each hidden state."""

    column: str
    value: str
    probabilities: Floats


def telling_traits(tables: Iterable[tuple[Variable, Floats]], most: int) -> list[Trait]:
    """From (hidden states, own states) tables, those that differ most, in order. Of two values, one says it all."""
    traits = [
        Trait(variable.name, state, values[:, place])
        for variable, values in tables
        for place, state in enumerate(variable.states)
        if variable.size != 2 or place != variable.off_index
    ]
    ranked = np.argsort([-np.ptp(trait.probabilities) for trait in traits], kind="stable")
    return [traits[place] for place in sorted(ranked[:most])]


@dataclass(frozen=True)
class Profile:
    shares: Floats  # per hidden state
    traits: list[Trait]


def profile_of(network: Network, name: str, most: int = 8) -> Profile:
    """What is typical of each state, among the node's parents and children."""
    neighbours = (*network.parents(name), *network.children(name))
    part = ancestral_network(network, [name, *neighbours])
    tree = caches.junction_tree(part)
    overall = caches.beliefs(tree, {})
    given = [
        caches.beliefs(tree, {name: state}) if share > 0 else overall
        for state, share in zip(network.states(name), overall[name], strict=True)
    ]
    tables = ((network.variable(other), np.array([beliefs[other] for beliefs in given])) for other in neighbours)
    return Profile(overall[name], telling_traits(tables, most))


@dataclass(frozen=True)
class Freedom:
    """Of the unlocked tables that involve a hidden node."""

    parameter_count: int
    determined: int  # the most that these cases could settle
    is_for_lack_of_cases: bool  # rather than of columns

    @property
    def is_excessive(self) -> bool:
        return self.parameter_count > self.determined


def freedom_of(network: Network, seen: Observations, hidden: Sequence[str], locked: Iterable[str] = ()) -> Freedom:
    """Columns determine as many numbers as the rank of their distribution's Jacobian (Geiger and others, 1996).

    Large tables get only the bound that comes from counting the columns' combinations.
    """
    informed = ancestral_network(network, seen.codes)
    tables = [table for table in informed.factors if not set(hidden).isdisjoint(table.names)]
    names, fixed = [table.node.name for table in tables], set(locked)
    free = parameter_count(network, (name for name in names if name not in fixed))
    sizes = {v.name: v.size for table in tables for v in table.variables if v.name not in hidden}
    if sum(table.values.size for table in tables) <= _MOST_RANKED_CELLS:
        by_columns = _rank(network, names, sizes, fixed)
    else:
        given = math.prod(size for name, size in sizes.items() if name not in names)
        by_columns = min(free, math.prod(sizes.values()) - given)
    # Each recorded cell of a child is one observation.
    by_cases = int(sum(seen.weights[seen.codes[name] >= 0].sum() for name in names if name in sizes))
    return Freedom(free, min(by_columns, by_cases), by_cases < by_columns)


def _rank(network: Network, names: Sequence[str], sizes: dict[str, int], locked: set[str]) -> int:
    """At random tables, where the rank is almost surely at its greatest."""
    most_rows = _ROWS_PER_CELL * max(64, sum(network.table(name).size for name in names))
    if math.prod(sizes.values()) <= most_rows:
        codes = np.array(list(np.ndindex(*sizes.values()))).T
    else:
        codes = np.random.default_rng(0).integers(np.array([*sizes.values()])[:, None], size=(len(sizes), most_rows))
    every = Observations(dict(zip(sizes, codes, strict=True)), np.ones(codes.shape[1]))
    no_prior = {name: np.zeros(network.table(name).shape) for name in names}
    model = NetworkEm(network, names, every, no_prior, locked)
    gradients = model.gradients(starting_points(model, "random", 1, 0)[0])
    return int(np.linalg.matrix_rank(gradients, tol=1e-9)) if gradients.size else 0
