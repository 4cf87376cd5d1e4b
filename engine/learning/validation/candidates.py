"""The user's networks beside those that the standard methods find."""

from collections.abc import Generator, Mapping

import numpy as np

from engine.core.network import Network
from engine.core.phrases import unused_name
from engine.data.categories import Categories
from engine.learning.progress import part_of
from engine.learning.scores import Score, comparing
from engine.learning.structure.discovery import sample_for
from engine.learning.structure.methods import finding
from engine.learning.structure.settings import Settings


def comparing_with_methods(
    networks: Mapping[str, Network], methods: Mapping[str, Settings], table: Categories, seed: int = 0
) -> Generator[float, None, dict[str, tuple[Network, Score]]]:
    """By label, best BIC first. Yields the share of the work that is done."""
    candidates = dict(networks)
    for number, (label, settings) in enumerate(methods.items()):
        sample = sample_for(table, settings)
        found = yield from part_of(finding(sample, settings, np.random.default_rng(seed)), number, 2 * len(methods))
        candidates[unused_name(label, candidates)] = sample.network(found.graph)
    scores = yield from part_of(comparing(candidates, table, seed), 1, 2)
    return {label: (candidates[label], score) for label, score in scores.items()}
