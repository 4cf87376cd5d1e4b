"""Beliefboard's own file: a saved document as JSON, with one node to a line so that versions compare well."""

import re
from dataclasses import replace
from typing import NamedTuple

import msgspec

from engine.core.errors import UserError
from engine.core.phrases import quoted
from engine.formats.native.migrations import migrated
from engine.formats.native.structs import FORMAT, VERSION, SavedDocument, SavedNode
from engine.model.diagram import Diagram
from engine.model.document import Document
from engine.model.losses import Loss
from engine.model.node import Node

SUFFIX = ".beliefboard.json"
encode = msgspec.json.Encoder(enc_hook=dict).encode  # the hook is for read-only mappings


class _Stamp(msgspec.Struct):
    format: str = ""
    version: int = 0


class Piece(NamedTuple):
    """Some of a file's text. Equal pieces have equal text, and comparing them is far quicker than writing them."""

    start: str
    value: Node | Diagram | None = None

    def text(self) -> str:
        if self.value is None:
            return self.start
        return self.start + encode(SavedNode.of(self.value) if isinstance(self.value, Node) else self.value).decode()


def pieces(document: Document) -> dict[str, Piece]:
    """The file is their texts, end to end. Autosave sends only those that changed."""
    found = {"head": Piece(encode(SavedDocument.head_of(document)).decode().removesuffix("}"))}
    if document.diagram.positions:
        found["diagram"] = Piece(',\n"diagram":', document.diagram)
    found["nodes"] = Piece(',\n"nodes":[')
    for place, node in enumerate(document.nodes.values()):
        found[f"node {node.name}"] = Piece(",\n" if place else "\n", node)
    found["end"] = Piece("\n]}\n")
    return found


def write(document: Document) -> bytes:
    return "".join(piece.text() for piece in pieces(document).values()).encode()


def read(text: str | bytes) -> Document:
    saved, losses = decode(text)
    document = saved.restored()
    return replace(document, losses=losses) if losses else document


def decode(text: str | bytes) -> tuple[SavedDocument, tuple[Loss, ...]]:
    """Of any released version, with whatever its migrations could not carry."""
    try:
        stamp = msgspec.json.decode(text, type=_Stamp)
        if stamp.format != FORMAT or stamp.version < 1:
            raise UserError("It is JSON, but not a Beliefboard network. Choose a file that Beliefboard saved.")
        if stamp.version > VERSION:
            raise UserError(f"It was saved by a newer Beliefboard (format {stamp.version}). Upgrade to open it.")
        if stamp.version == VERSION:
            return msgspec.json.decode(text, type=SavedDocument), ()
        file, losses = migrated(msgspec.json.decode(text))
        return msgspec.convert(file, SavedDocument), losses
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _refusal(str(error)) from None


def _refusal(cause: str) -> UserError:
    if unknown := re.fullmatch(r"Object contains unknown field `(.*?)`(?: - at `(.*)`)?", cause, re.DOTALL):
        where = f" (at {unknown[2]})" if unknown[2] else ""
        return UserError(
            f"It has a field {quoted(unknown[1])}{where} that this Beliefboard does not know, and would lose. "
            "Upgrade to open it or, if it was typed by hand, correct that in a text editor."
        )
    return UserError(f"It is damaged ({cause}). Open an earlier copy, or repair it in a text editor.")
