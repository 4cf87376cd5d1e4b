"""Where EM begins."""

from typing import Literal

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.factor import Factor
from engine.core.priors import estimate
from engine.data.counting import count
from engine.learning.parameters.network_em import NetworkEm

# "usual" takes what it can from whole rows and from the user's tables, and is random elsewhere
Start = Literal["usual", "made_up", "random", "current", "uniform"]
UNVARYING: frozenset[Start] = frozenset({"current", "uniform"})  # a second start would repeat the first


def starting_points(model: NetworkEm, start: Start, start_count: int, seed: int) -> list[Floats]:
    random = np.random.default_rng(seed)
    points = []
    for number in range(1 if start in UNVARYING else start_count):
        if start == "usual":
            parts = [_usual(model, table, number, random) for table in model.tables]
        elif start == "made_up":
            # Add-one, because EM can never leave a zero that chance put there.
            cases = made_up_cases(model, random)
            parts = [estimate(_counts(table, cases, model.weights), 1.0) for table in model.tables]
        elif start == "random":
            parts = [_noise(table, random) for table in model.tables]
        else:
            parts = [
                (table if start == "current" else Factor.uniform(table.variables)).values for table in model.tables
            ]
        point = np.concatenate([part.ravel() for part in parts])
        points.append(model.allowed(point, point))
    if start == "current" and model.impossible_cases(points[0]):
        return [model.softened(points[0])]
    return points


def made_up_cases(model: NetworkEm, random: np.random.Generator) -> dict[str, Ints]:
    """The model's distinct rows, with a random state in every gap."""
    cases = {}
    for name, size in zip(model.part.names, model.part.sizes, strict=True):
        guesses = random.permutation(len(model.weights)) % size  # every state gets its share, even of a few rows
        cases[name] = np.where(model.codes[name] < 0, guesses, model.codes[name]) if name in model.codes else guesses
    return cases


def _usual(model: NetworkEm, table: Factor, number: int, random: np.random.Generator) -> Floats:
    noise = _noise(table, random)
    if (counts := model.whole_counts(table)).any():
        # With nothing hidden, these are the only tables that can make one start differ from another.
        whole_rows = estimate(counts, 1.0)
        return (whole_rows + noise) / 2 if number and len(model.codes) == len(model.part) else whole_rows
    if number == 0 and np.ptp(table.values) > 0:
        return 0.98 * table.values + 0.02 * noise  # EM can never leave an exact zero
    return noise


def _noise(table: Factor, random: np.random.Generator) -> Floats:
    return random.dirichlet(np.ones(table.node.size), table.values.shape[:-1])


def _counts(table: Factor, codes: dict[str, Ints], weights: Floats) -> Floats:
    return count([codes[name] for name in table.names], table.values.shape, weights)
