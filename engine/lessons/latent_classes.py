"""Unsupervised naive Bayes: a hidden class as the parent of every column, learnt by network EM."""

from collections.abc import Collection, Generator
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.factor import Factor
from engine.core.network import Network
from engine.core.phrases import counted, unused_name
from engine.core.priors import add_k
from engine.core.variable import Variable
from engine.data.categories import Categories
from engine.data.counting import merge_equal_rows
from engine.data.dataset import Dataset
from engine.data.matching import Observations
from engine.learning import em
from engine.learning.parameters.fitting import Fit, learning
from engine.learning.parameters.hidden_nodes import Trait, telling_traits
from engine.learning.scores import parameter_cost, parameter_count
from engine.lessons.class_scores import posteriors
from engine.lessons.cluster_search import too_many_clusters
from engine.lessons.examples import cell_texts
from engine.lessons.naive_bayes import Categorical, NaiveBayes


@dataclass(frozen=True)
class LatentClasses:
    fit: Fit

    @property
    def hidden(self) -> Variable:
        return self.fit.network.factors[0].node

    @property
    def shares(self) -> Floats:
        return self.fit.network.factors[0].values

    @property
    def k(self) -> int:
        return self.hidden.size

    @property
    def log_likelihood(self) -> float:
        return self.fit.log_likelihood

    @property
    def case_count(self) -> float:
        return self.fit.case_count

    @property
    def parameter_count(self) -> int:
        return parameter_count(self.fit.network)

    @property
    def bic(self) -> float:
        return self.log_likelihood - self.parameter_count * parameter_cost(self.case_count)

    def traits(self, most: int) -> list[Trait]:
        return telling_traits(((table.node, table.values) for table in self.fit.network.factors[1:]), most)

    def memberships(self, categories: Categories) -> Floats:
        """The E step: (clusters, rows)."""
        tables = self.fit.network.factors[1:]
        features = {t.node.name: Categorical(t, t.values, np.zeros(t.values.shape)) for t in tables}
        cells = {name: categories.codes[name] for name in features}
        return posteriors(NaiveBayes(self.hidden, self.shares, features).scores(cells, len(categories.weights)))

    def labelled(self, data: Dataset, categories: Categories) -> dict[str, Collection[Any]]:
        """The table's columns, then each row's likeliest cluster and its share in each."""
        columns = data.cells()
        memberships, names = self.memberships(categories), self.hidden.states
        columns[unused_name(self.hidden.name, columns)] = cell_texts(names, memberships.argmax(axis=0))
        for name, shares in zip(names, memberships, strict=True):
            columns[unused_name(f"P({name})", columns)] = shares
        return columns


def clustering(
    categories: Categories, k: int, prior_count: float = 1.0, seed: int = 0
) -> Generator[em.Progress[Floats], None, Fit]:
    """Long work. `LatentClasses` reads its result."""
    variables, seen = _distinct_cases(categories)
    weights = seen.weights
    if k > len(weights):
        raise too_many_clusters(k, len(weights), "row")
    hidden = Variable(unused_name("Cluster", categories.names), tuple(f"cluster {at + 1}" for at in range(k)))
    network = Network((Factor.uniform([hidden]), *(Factor.uniform([hidden, variable]) for variable in variables)))
    return learning(network, seen, add_k(prior_count), seed)


def each_clustering(
    categories: Categories, most: int, prior_count: float, seed: int
) -> Generator[tuple[int, float], None, list[LatentClasses]]:
    """Long work, for each k up to `most` that the table has enough different rows for. Yields k and the share done."""
    found, most = [], min(most, len(_distinct_cases(categories)[1].weights))
    for k in range(1, most + 1):
        work = clustering(categories, k, prior_count, seed)
        try:
            while True:
                yield k, (k - 1 + next(work).fraction) / most
        except StopIteration as end:
            found.append(LatentClasses(end.value))
    return found


def _distinct_cases(categories: Categories) -> tuple[list[Variable], Observations]:
    counted_rows = categories.weights > 0
    variables = [v for v in categories.variables if (categories.codes[v.name][counted_rows] >= 0).any()]
    if len(variables) < 2:
        raise UserError(
            f"The table has {counted(len(variables), 'usable column')}. Clusters show in how columns go together, "
            "so use 2 or more."
        )
    codes, weights = merge_equal_rows(np.stack([categories.codes[v.name] for v in variables]), categories.weights)
    return variables, Observations(
        {variable.name: row for variable, row in zip(variables, codes, strict=True)}, weights
    )
