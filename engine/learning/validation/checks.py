"""How well a way of learning a network predicts one column, on cases that it did not learn from."""

from collections.abc import Callable, Collection, Generator, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.core.arrays import Floats, normalised
from engine.core.errors import UserError
from engine.core.factor import Factor
from engine.core.graph import ancestral_network
from engine.core.network import Network
from engine.core.phrases import quoted
from engine.core.priors import Prior
from engine.data.categories import Categories
from engine.data.column_encoding import ColumnEncoding
from engine.inference import caches
from engine.inference.cases import Cases
from engine.inference.propagation import Propagator, flat_tables
from engine.inference.solver import solve
from engine.learning.parameters.fitting import learning
from engine.learning.parameters.prior_knowledge import NO_KNOWLEDGE, PriorKnowledge, arranged_like
from engine.learning.progress import part_of, relayed
from engine.learning.structure.discovery import discovering
from engine.learning.structure.sample import Sample
from engine.learning.structure.settings import Settings
from engine.learning.validation.folds import held_out, stratified_folds
from engine.learning.validation.predictions import Predictions
from engine.model.provenance import Arc

# Training cases and a seed -> long work that yields the share done, and ends with a network over their variables
Learner = Callable[[Categories, int], Generator[float, None, Network]]


@dataclass(frozen=True)
class Check:
    target: str
    folds: tuple[Predictions, ...]

    @cached_property
    def predictions(self) -> Predictions:
        """Of all the folds together."""
        return Predictions.joined(self.folds)

    @property
    def fold_accuracies(self) -> tuple[float, ...]:
        return tuple(fold.confusion.accuracy for fold in self.folds)


def structure_learner(
    settings: Settings, prior: Prior | None = None, knowledge: PriorKnowledge = NO_KNOWLEDGE
) -> Learner:
    """Learns the arcs and the tables afresh."""
    drawn_prior = prior and _from_drawing(settings.drawing, prior)

    def learn(table: Categories, seed: int) -> Generator[float, None, Network]:
        return (yield from discovering(table, settings, seed, drawn_prior, knowledge)).network

    return learn


def _from_drawing(drawing: Network, prior: Prior) -> Prior:
    """The prior as it would be for the drawing's own numbers, wherever the drawing has such a table."""

    def drawn_prior(table: Factor) -> Floats:
        values = arranged_like(drawing.factor(table.node.name), table) if table.node.name in drawing else None
        return prior(table if values is None else table.with_values(values))

    return drawn_prior


def table_learner(drawing: Network, prior: Prior, knowledge: PriorKnowledge = NO_KNOWLEDGE) -> Learner:
    """Keeps the arcs and learns the tables afresh. The drawing's numbers count only as far as `prior` uses them."""

    def learn(table: Categories, seed: int) -> Generator[float, None, Network]:
        recut = {variable.name: variable for variable in table.variables if variable.name in drawing}
        families = ([recut.get(variable.name, variable) for variable in old.variables] for old in drawing.factors)
        seen = Sample.of(recut.values(), table.codes, table.weights).seen
        work = learning(
            Network(tuple(map(Factor.uniform, families))), seen, _from_drawing(drawing, prior), seed, knowledge
        )
        return (yield from relayed(work, lambda progress: progress.fraction)).network

    return learn


def with_arcs(network: Network, arcs: Iterable[Arc]) -> Network:
    """The same nodes with those of `arcs` that join them. A table whose parents change becomes uniform."""
    parents: dict[str, list[str]] = {name: [] for name in network.names}
    for parent, child in arcs:
        if parent in network and child in network:
            parents[child].append(parent)
    return network.with_factors(
        Factor.uniform([*map(network.variable, (*names, name))])
        for name, names in parents.items()
        if set(names) != set(network.parents(name))
    )


def checking(
    encoding: ColumnEncoding, learner: Learner, fold_count: int = 10, held_out_share: float | None = None, seed: int = 0
) -> Generator[float, None, Check]:
    """Test `encoding.target` in k folds, or on one held-out share if that is given. Yields the share that is done."""
    if encoding.target is None:
        raise UserError("A check needs something to predict. Choose a column.")
    target, order = encoding.table.variable(encoding.target).name, encoding.row_order
    labels, weights = encoding.table.codes[target][order], encoding.table.weights[order]
    if len(np.unique(labels[(labels >= 0) & (weights > 0)])) < 2:
        raise UserError(f"{quoted(target)} never varies in this table, so there is nothing to predict. Choose another.")
    if held_out_share is None:
        folds = stratified_folds(labels, weights, fold_count, seed)
    else:
        folds = (held_out(labels, weights, held_out_share, seed),)
    results = []
    for number, fold in enumerate(folds):
        training = np.empty(len(order))
        training[order] = fold.training
        table = encoding.learnt_from(training)
        network = yield from part_of(learner(table, seed), number, len(folds))
        tested = replace(table.take(order[fold.tested_rows]), weights=fold.tested_weights)
        results.append(predictions_of(network, tested, target))
        yield (number + 1) / len(folds)
    return Check(target, tuple(results))


def predictions_of(network: Network, table: Categories, target: str) -> Predictions:
    """The network as it stands, on the rows that record `target`, each predicted from the rest of its row."""
    classes = network.states(target)
    table = table.take(np.flatnonzero((table.codes[table.variable(target).name] >= 0) & (table.weights > 0)))
    clues = [name for name in table.names if name in network and name != target]
    certain = {name for name in clues if (table.codes[name] >= 0).all()}
    part = _bearing_on(target, ancestral_network(network, [target, *clues]), certain)
    clues = [name for name in clues if name in part]
    codes = np.array([table.codes[name] for name in clues], dtype=np.int16).reshape(len(clues), len(table.weights))
    plan = caches.junction_tree(part).plan
    cases = Cases(plan, [part.positions[name] for name in clues], codes, table.weights)
    (posteriors,), _ = cases.posteriors(Propagator(plan, flat_tables(part.factors)), [part.positions[target]])
    impossible = ~posteriors.any(axis=1)
    if impossible.any():
        posteriors[impossible] = solve(ancestral_network(network, [target]), {})[target]
    impossible_cases = float(table.weights[impossible].sum())
    return Predictions(classes, table.codes[target], normalised(posteriors), table.weights, impossible_cases)


def _bearing_on(target: str, network: Network, certain: Collection[str]) -> Network:
    """Only the tables that can move the target when `certain` nodes are known: without blanks, its Markov blanket."""
    unsure, waiting, tables = {target}, [target], set()
    while waiting:
        name = waiting.pop()
        for member in (name, *network.children(name)):
            tables.add(member)
            found = [other for other in network.factor(member).names if other not in certain and other not in unsure]
            unsure.update(found)
            waiting += found
    mentioned = {name for member in tables for name in network.factor(member).names}
    return Network(
        tuple(
            table if table.node.name in tables else Factor.uniform([table.node])
            for table in network.factors
            if table.node.name in mentioned
        )
    )
