"""`engine.learn_parameters`: learn the tables of a network, or of a document with all that it knows."""

from dataclasses import dataclass
from typing import overload

from engine.core.network import Network
from engine.core.priors import add_k
from engine.data.frames import TableLike, as_dataset
from engine.data.matching import observe
from engine.editing.edit import apply
from engine.editing.learning_edits import AdoptFit, prior_knowledge_of
from engine.learning import em
from engine.learning.parameters import fitting
from engine.model.document import Document
from engine.model.losses import Loss


@dataclass(frozen=True, kw_only=True)
class DocumentFit(fitting.Fit):
    document: Document  # with the learnt tables, and the cases behind their rows
    losses: tuple[Loss, ...]


@overload
def learn_parameters(network: Network, data: TableLike, prior_count: float = 1.0, seed: int = 0) -> fitting.Fit: ...
@overload
def learn_parameters(network: Document, data: TableLike, prior_count: float = 1.0, seed: int = 0) -> DocumentFit: ...
def learn_parameters(
    network: Network | Document, data: TableLike, prior_count: float = 1.0, seed: int = 0
) -> fitting.Fit:
    """Tables from `data`, with `prior_count` imagined cases in every cell. A document's locks and opinions count."""
    data = as_dataset(data)
    if isinstance(network, Network):
        return fitting.learn_parameters(network, data, prior_count, seed)
    document, seen = network, observe(network.network, data)
    fit = em.finish(fitting.learning(document.network, seen, add_k(prior_count), seed, prior_knowledge_of(document)))
    outcome = apply(document, AdoptFit(fit))
    return DocumentFit(**vars(fit), document=outcome.document, losses=outcome.losses)
