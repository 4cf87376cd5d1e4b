"""Contests between models for the shortest description: the bits for the model, plus those for the data given it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from engine.core.arrays import Floats
from engine.core.beta import Tally
from engine.core.errors import UserError
from engine.core.factor import Factor
from engine.core.information import code_length, shares_from_bits, total_bits
from engine.core.network import Network
from engine.core.phrases import quoted
from engine.data.categories import Categories
from engine.data.matching import Observations
from engine.learning.scores import BITS_PER_NAT, parameter_cost, score_structure
from engine.learning.structure.discovery import learn_structure
from engine.lessons.entries import Entry, read_distribution, read_names
from engine.lessons.least_squares import Fit, Scatter, fit_polynomial

MOST_COINS = 10
MOST_NETWORK_COLUMNS = 100
_MOST_FULL_CELLS = 20_000  # of the largest table in a network with every arc
_TIE = 1e-9  # bits

Bits = tuple[float, float]  # for the model, and for the data


@dataclass(frozen=True, eq=False)
class Contest:
    names: tuple[str, ...]
    model_bits: Floats
    data_bits: Floats  # infinite for a model under which the data cannot happen
    case_count: float

    @classmethod
    def of(cls, bits: Mapping[str, Bits], case_count: float) -> "Contest":
        model_bits, data_bits = np.array(list(bits.values())).T
        return cls(tuple(bits), model_bits, data_bits, case_count)

    @property
    def totals(self) -> Floats:
        return self.model_bits + self.data_bits

    @property
    def posteriors(self) -> Floats:
        """With 2^-model bits as the prior, and 2^-data bits as the likelihood."""
        return shares_from_bits(self.totals)

    @property
    def winners(self) -> list[int]:
        """The places of the shortest descriptions."""
        if not np.isfinite(shortest := self.totals.min()):
            raise UserError("None of these models could have produced the data. Add one that could.")
        return [int(place) for place in np.flatnonzero(self.totals <= shortest + _TIE)]

    @property
    def best_fit(self) -> int:
        """The place of the ML model; the simplest, if several fit equally well."""
        return int(np.where(self.data_bits <= self.data_bits.min() + _TIE, self.model_bits, np.inf).argmin())

    @property
    def shared_bits(self) -> float:
        """A round number of data bits that every model needs, if they would dwarf the differences; else 0."""
        least, longest = float(self.data_bits.min()), float(self.totals[np.isfinite(self.totals)].max(initial=0))
        spread = longest - least
        if not 0 < 2 * spread < least:
            return 0.0
        unit = 10.0 ** max(0, math.floor(math.log10(spread / 2)))
        return unit * math.floor((least - spread / 4) / unit)


def amounts(least: float, most: float, including: float, steps: int = 24) -> list[float]:
    """Whole numbers of cases, evenly spread on a log scale."""
    spread = np.round(np.geomspace(least, max(least, most), steps)).tolist()
    return sorted({*spread, including} - {0})


def thinned(weights: Floats, case_count: float) -> Floats:
    """Row weights for that many cases: a fixed random choice of single rows, or else the same proportions."""
    if case_count < len(weights) and (weights == 1).all():
        return (np.random.default_rng(0).permutation(len(weights)) < case_count).astype(np.float64)
    return np.asarray(weights * (case_count / weights.sum()))


@dataclass(frozen=True, eq=False)
class Coins:
    names: tuple[str, ...]
    heads: Floats
    priors: Floats

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]]) -> "Coins":
        """From typed rows of a name, the probability of heads, and the prior."""
        names = read_names([row[0] for row in rows], "coin", MOST_COINS)
        named = list(zip(map(quoted, names), rows, strict=True))
        heads = [Entry(row[1], f"for heads with {name}").probability() for name, row in named]
        priors = read_distribution([Entry(row[2], f"for the prior of {name}") for name, row in named], "priors")
        return cls(names, np.array(heads), priors)

    def contest(self, seen: Tally, flips: float) -> Contest:
        """After that many flips, with heads in the proportion seen."""
        counts = np.array([seen.hits, seen.misses]) * (flips / seen.trials if seen.trials else 0)
        data_bits = total_bits(counts, np.stack([self.heads, 1 - self.heads], axis=1))
        return Contest(self.names, code_length(self.priors), data_bits, flips)


def made_up_points(count: int = 1000, noise: float = 0.5) -> Scatter:
    """Around a cubic in which each further term takes more points to detect."""
    random = np.random.default_rng(3)
    x = random.uniform(-1, 1, count)
    return Scatter.of(x, 1 + 2 * x + 0.9 * x**2 - 1.1 * x**3 + random.normal(0, noise, count))


def polynomial_fits(points: Scatter, most_degree: int, case_count: float) -> list[Fit]:
    some = Scatter.of(points.x, points.y, thinned(points.counts, case_count))
    return [fit_polynomial(some, degree) for degree in range(most_degree + 1)]


def estimated_noise(points: Scatter, most_degree: int) -> float:
    """From the most flexible curve that leaves half of the points over to judge it by."""
    degree = int(max(0, min(most_degree, points.count // 2 - 1)))
    variance = fit_polynomial(points, degree).squared_error / max(points.count - degree - 1, 1)
    return max(math.sqrt(variance), points.rounding) or 1.0


def weight_bits(case_count: float) -> float:
    """The precision that n cases justify for one number is 1/√n."""
    return parameter_cost(case_count) * BITS_PER_NAT


def polynomial_contest(fits: Sequence[Fit], noise: float) -> Contest:
    """Each miss is sent to the nearest `noise`, under a Gaussian with that standard deviation."""
    count = fits[0].points.count
    bits = {
        f"Degree {fit.degree}": (
            (fit.degree + 1) * weight_bits(count),
            -(fit.log_likelihood(noise) + count * math.log(noise)) * BITS_PER_NAT,
        )
        for fit in fits
    }
    return Contest.of(bits, count)


def drawn_parents(table: Categories, drawing: Network) -> dict[str, list[str]]:
    """Of each node that has any. There are none unless all the nodes are columns."""
    if not set(drawing.names) <= set(table.names):
        return {}
    return {name: list(drawing.parents(name)) for name in drawing.names if drawing.parents(name)}


def wired(table: Categories, parents: Mapping[str, Sequence[str]]) -> Network:
    """A node for each column. It has no arcs if `parents` speaks of any other node."""
    if not {*parents, *chain(*parents.values())} <= set(table.names):
        parents = {}
    families = ((*parents.get(name, ()), name) for name in table.names)
    return Network(tuple(Factor.uniform(tuple(map(table.variable, family))) for family in families))


def rival_networks(table: Categories, target: str, drawing: Network) -> dict[str, Network]:
    """Structures over all the columns, each listed once."""
    if not 2 <= len(table.names) <= MOST_NETWORK_COLUMNS:
        raise UserError(f"Comparing networks takes 2 to {MOST_NETWORK_COLUMNS} columns, not {len(table.names):,}.")
    rivals = {"No arcs": wired(table, {}), "Your network": wired(table, drawn_parents(table, drawing))}
    for label, method in (("Naive Bayes", "naive_bayes"), ("Chow-Liu tree", "chow_liu"), ("Search result", "search")):
        rivals[label] = learn_structure(table, method=method, target=target).network
    if math.prod(variable.size for variable in table.variables) <= _MOST_FULL_CELLS:
        rivals["Every arc"] = wired(table, {name: table.names[:place] for place, name in enumerate(table.names)})
    first_labels = {frozenset(network.arcs): label for label, network in reversed(rivals.items())}
    return {label: network for label, network in rivals.items() if label in first_labels.values()}


def network_contest(rivals: Mapping[str, Network], table: Categories, case_count: float) -> Contest:
    weights = thinned(table.weights, case_count)
    some = replace(table, weights=weights).take(np.flatnonzero(weights))
    scores = {
        label: score_structure(network, Observations(some.codes, some.weights)) for label, network in rivals.items()
    }
    return Contest.of({label: (score.model_bits, score.data_bits) for label, score in scores.items()}, case_count)
