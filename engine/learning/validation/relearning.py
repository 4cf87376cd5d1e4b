"""Make a network again from a fold's training cases, just as its user made it from all the cases."""

from collections.abc import Collection, Generator, Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from msgspec import structs

from engine.core.arrays import Bools, Floats
from engine.core.factor import Factor
from engine.core.network import Network
from engine.core.priors import Prior
from engine.core.variable import Variable
from engine.data.categories import Categories
from engine.learning.parameters.fitting import learning
from engine.learning.parameters.hidden_nodes import best_state_count, choosing_states, with_hidden_states
from engine.learning.parameters.prior_knowledge import NO_KNOWLEDGE, PriorKnowledge, arranged_like
from engine.learning.progress import part_of, relayed
from engine.learning.structure.discovery import sample_for
from engine.learning.structure.methods import finding
from engine.learning.structure.proposal import cycle_in
from engine.learning.structure.sample import Sample
from engine.learning.structure.settings import Settings
from engine.model.provenance import Arc, Search


@dataclass(frozen=True)
class Relearning:
    drawing: Network  # with the user's own arcs and numbers alone. Those count only as far as `prior` uses them
    prior: Prior
    knowledge: PriorKnowledge = NO_KNOWLEDGE  # its locked tables are tested as they are
    search: Search | None = None  # None keeps the drawing's arcs
    declined: Collection[Arc] = ()  # arcs that stay out, whichever way round they are found
    directed: Collection[Arc] = ()  # arcs that go this way round if they are found
    hidden: Collection[str] = ()  # the hidden nodes whose number of states is chosen again
    typed_rows: Mapping[str, Bools] = field(
        default_factory=dict
    )  # (*parents, 1): the user's, in tables that are learnt

    def __call__(self, table: Categories, seed: int) -> Generator[float, None, Network]:
        recut = {variable.name: variable for variable in table.variables if variable.name in self.drawing}
        table = replace(table, variables=tuple(recut.values()))
        network = Network(tuple(_over(old, recut) for old in self.drawing.factors))
        seen, stages = Sample.of(recut.values(), table.codes, table.weights).seen, len(self.hidden) + 2
        if self.search:
            network = yield from part_of(self._with_found_arcs(network, table, self.search, seed), 0, stages)
        for stage, name in enumerate(self.hidden, 1):
            scores = yield from part_of(choosing_states(network, seen, name, seed, self.knowledge), stage, stages)
            network = with_hidden_states(network, name, best_state_count(scores))
        work = learning(network, seen, self._drawn_prior, seed, self.knowledge)
        fit = yield from part_of(relayed(work, lambda progress: progress.fraction), stages - 1, stages)
        return fit.network.with_factors(self._with_typed_rows(fit.network))

    def _with_found_arcs(
        self, network: Network, table: Categories, search: Search, seed: int
    ) -> Generator[float, None, Network]:
        search = structs.replace(search, required=tuple(arc for arc in search.required if arc not in self.declined))
        settings = Settings.of(search, network, self.knowledge.locked_in(network), table.names)
        sample = sample_for(table, settings)
        found = yield from finding(sample, settings, np.random.default_rng(seed))
        arcs, taken = list(network.arcs), {frozenset(arc) for arc in (*network.arcs, *self.declined)}
        for arc in sample.arcs(found.graph):
            turned = (arc[1], arc[0]) if (arc[1], arc[0]) in self.directed else arc
            if frozenset(arc) not in taken and turned[1] not in settings.locked and not cycle_in([*arcs, turned]):
                arcs.append(turned)
        return with_arcs(network, arcs)

    def _drawn_prior(self, table: Factor) -> Floats:
        values = arranged_like(self.drawing.factor(table.node.name), table)
        return self.prior(table if values is None else table.with_values(values))

    def _with_typed_rows(self, network: Network) -> Iterable[Factor]:
        for name, is_typed in self.typed_rows.items():
            table, drawn = network.factor(name), self.drawing.factor(name)
            if table.variables == drawn.variables:
                yield table.with_values(np.where(is_typed, drawn.values, table.values))


def with_arcs(network: Network, arcs: Iterable[Arc]) -> Network:
    """The same nodes with just those arcs. A table whose parents change becomes uniform."""
    parents: dict[str, list[str]] = {name: [] for name in network.names}
    for parent, child in arcs:
        parents[child].append(parent)
    return network.with_factors(
        Factor.uniform([*map(network.variable, (*names, name))])
        for name, names in parents.items()
        if set(names) != set(network.parents(name))
    )


def _over(table: Factor, recut: Mapping[str, Variable]) -> Factor:
    variables = tuple(recut.get(variable.name, variable) for variable in table.variables)
    return table if variables == table.variables else Factor.uniform(variables)
