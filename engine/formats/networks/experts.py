"""The names of the experts whose opinions an export holds. They are personal, and would travel unseen."""

import re
from dataclasses import replace
from itertools import count

from engine.core.phrases import named
from engine.model.document import Document
from engine.model.losses import Loss, Lost

_ANONYMOUS = re.compile(r"Expert \d+")  # as those without a name are called


def experts_named_in(document: Document) -> list[str]:
    return [expert for expert in _experts(document) if not _ANONYMOUS.fullmatch(expert)]


def for_export(document: Document, names_experts: bool) -> tuple[Document, tuple[Loss, ...]]:
    """The document to write, and what to tell about its experts. Every opinion stays either way."""
    if not (names := experts_named_in(document)):
        return document, ()
    if names_experts:
        return document, (Loss(Lost.EXPERTS_NAMED, detail=named(names)),)
    taken = _experts(document)
    free = (alias for number in count(1) if (alias := f"Expert {number}") not in taken)
    aliases, nodes = dict(zip(names, free, strict=False)), []
    for node in document.nodes.values():
        opinions = {aliases.get(expert, expert): counts for expert, counts in node.annotations.opinions.items()}
        nodes.append(node.with_annotations(replace(node.annotations, opinions=opinions)) if opinions else node)
    return document.with_changed(*nodes), (Loss(Lost.EXPERTS_UNNAMED),)


def _experts(document: Document) -> dict[str, None]:
    """Each once, in order."""
    return dict.fromkeys(expert for node in document.nodes.values() for expert in node.annotations.opinions)
