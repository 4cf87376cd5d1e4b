"""Stray words before one of Netica's inner blocks become part of its head, which would hide the block."""

import re
from collections.abc import Iterator

from engine.core.phrases import quoted
from engine.formats.networks.parsed import one_line
from engine.formats.networks.syntax.shared.blocks import Block, Source
from engine.model.losses import Loss, Lost

_OWN_HEAD = re.compile(r"\b(?:visual|user|link)(?:\s++\w++)?\Z", re.IGNORECASE)
_DECLARATION = re.compile(r"\b(?:bnet|node|param|nodeset)\s++\S++\Z", re.IGNORECASE)  # which may be called “user”
_FIELD = re.compile(r"\w++\s*+=")  # without its semicolon, which is refused


def clear_heads(source: Source, root: Block) -> Iterator[Loss]:
    """Take such words off, and name them."""
    blocks = list(root.blocks)
    for block in blocks:
        blocks += block.blocks
        own = _OWN_HEAD.search(block.head)
        if own and own.start() and not _DECLARATION.search(block.head) and not _FIELD.match(block.head):
            words, block.head = one_line(source.text(block.head[: own.start()])), own[0]
            yield Loss(
                Lost.STRAY_WORDS, detail=f"{quoted(words)} before {quoted(one_line(own[0]))} at line {block.line}"
            )
