"""Learn a whole network from a table: its arcs, and then its tables."""

import math
from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.core.graph import with_ancestors
from engine.core.network import Network
from engine.core.priors import Prior, add_k
from engine.data.categories import Categories, as_categories
from engine.data.frames import TableLike, as_dataset
from engine.inference.solver import fitting_tree
from engine.learning.em import finish
from engine.learning.parameters.fitting import Fit, learning
from engine.learning.parameters.prior_knowledge import NO_KNOWLEDGE, PriorKnowledge
from engine.learning.progress import Result, relayed
from engine.learning.structure.duplicates import described_duplicates
from engine.learning.structure.methods import Found, filling, finding
from engine.learning.structure.sample import Sample
from engine.learning.structure.settings import Settings

_STAGE_ENDS = 0.7, 0.75  # with blanks: the share of the work done once the arcs are found, and the blanks filled
_MOST_EM_CELLS = 5e8  # junction tree cells times rows: about a second for each iteration


@dataclass(frozen=True)
class Discovery:
    fit: Fit
    settings: Settings
    sample: Sample
    found: Found
    notes: tuple[str, ...] = ()
    duplicates: tuple[str, ...] = ()  # those of the notes that name columns which say the same

    @property
    def network(self) -> Network:
        """Its nodes are in order of name."""
        return self.fit.network


def learn_structure(
    data: "TableLike | Categories", seed: int = 0, prior_count: float = 1.0, **settings: Any
) -> Discovery:
    """A network over the table's columns. The keywords are those of `Settings`, such as `method` and `target`."""
    chosen = Settings(**settings)
    table = data if isinstance(data, Categories) else as_categories(as_dataset(data), target=chosen.target)
    return finish(discovering(table, chosen, seed, add_k(prior_count)))


def discovering(
    table: Categories,
    settings: Settings,
    seed: int = 0,
    prior: Prior | None = None,
    knowledge: PriorKnowledge = NO_KNOWLEDGE,
) -> Generator[float, None, Discovery]:
    """`learn_structure` as long work, which yields the share that is done. The prior is add-one unless given."""
    sample, random = sample_for(table, settings), np.random.default_rng(seed)
    arcs_end, filling_end = _STAGE_ENDS if sample.has_blanks else (1.0, 1.0)
    found = yield from _stage(finding(sample, settings, random), 0, arcs_end)
    completed = yield from _stage(filling(found.completed, found.graph, random), arcs_end, filling_end)
    network = sample.network(found.graph)
    is_exact = not sample.has_blanks or _suits_exact_em(network, sample)
    work = learning(network, (sample if is_exact else completed).seen, prior or add_k(1), seed, knowledge)
    fit = yield from _stage(relayed(work, lambda progress: progress.fraction), filling_end, 1)
    if not is_exact:
        note = "The network is too dense for exact EM on this table, so its numbers rest on blanks filled by sampling."
        fit = replace(fit, log_likelihood=math.nan, notes=(note,))
    duplicates = described_duplicates(sample, found.graph)
    notes = *table.notes, *duplicates, *fit.notes
    return Discovery(fit, settings, sample, replace(found, completed=completed), notes, duplicates)


def _stage(work: Generator[float, None, Result], start: float, end: float) -> Generator[float, None, Result]:
    return relayed(work, lambda done: start + (end - start) * done)


def _suits_exact_em(network: Network, sample: Sample) -> bool:
    tree = fitting_tree(network)
    return tree is not None and tree.plan.work_cells * len(sample.weights) <= _MOST_EM_CELLS


def sample_for(table: Categories, settings: Settings) -> Sample:
    """The table's columns; and, when the search starts from a drawing, the hidden nodes that bear on them."""
    drawing, variables = settings.drawing, list(table.variables)
    if settings.builds_on_drawing:
        hidden = with_ancestors(drawing, (name for name in table.names if name in drawing)) - set(table.names)
        variables += map(drawing.variable, hidden)
    return Sample.of(variables, table.codes, table.weights, table.is_survey)
