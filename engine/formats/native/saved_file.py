"""Beliefboard's own file: a saved document as JSON, with one node to a line so that versions compare well."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import msgspec
import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError
from engine.core.phrases import quoted
from engine.formats.native.migrations import migrated
from engine.formats.native.structs import FORMAT, VERSION, SavedDocument, SavedNode
from engine.model.compiling import Nodes
from engine.model.definitions.table import Table
from engine.model.diagram import Diagram
from engine.model.document import Document
from engine.model.losses import Loss
from engine.model.node import Node

SUFFIX = ".beliefboard.json"
_CELLS_PER_PIECE = 16_384
encode = msgspec.json.Encoder(enc_hook=dict).encode  # the hook is for read-only mappings


class _Stamp(msgspec.Struct):
    format: str = ""
    version: int = 0


@dataclass(frozen=True, eq=False)
class _Rows:
    """Some consecutive rows of a large table."""

    table: Table
    values: Floats  # (rows, states)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Rows) and (self.table is other.table or np.array_equal(self.values, other.values))

    def __hash__(self) -> int:
        return hash(self.values.shape)

    def text(self) -> str:
        return encode(self.values.tolist()).decode()[1:-1]


@dataclass(frozen=True)
class _AroundRows:
    """The text of a node that comes before the rows of its table, or after them."""

    node: Node
    is_after: bool

    def text(self) -> str:
        stand_in = replace(cast(Table, self.node.definition), values=np.zeros((1, 1)))
        before, _, after = (
            encode(SavedNode.of(self.node.with_definition(stand_in))).decode().partition('"rows":[[0.0]]')
        )
        return f"]{after}" if self.is_after else f'{before}"rows":['


class Piece(NamedTuple):
    """Some of a file's text. Equal pieces have equal text, and comparing them is far quicker than writing them."""

    start: str
    value: Node | Diagram | _Rows | _AroundRows | None = None

    def text(self) -> str:
        match self.value:
            case None:
                return self.start
            case Node():
                return self.start + encode(SavedNode.of(self.value)).decode()
            case Diagram():
                return self.start + encode(self.value).decode()
        return self.start + self.value.text()


def pieces(document: Document) -> dict[str, Piece]:
    """The file is their texts, end to end. Autosave writes, sends and stores only those that changed."""
    return head_pieces(document) | node_pieces(document.nodes)


def head_pieces(document: Document) -> dict[str, Piece]:
    found = {"head": Piece(encode(SavedDocument.head_of(document)).decode().removesuffix("}"))}
    if document.diagram != Diagram():
        found["diagram"] = Piece(',\n"diagram":', document.diagram)
    return found


def node_pieces(nodes: Nodes) -> dict[str, Piece]:
    found = {"nodes": Piece(',\n"nodes":[')}
    for place, node in enumerate(nodes.values()):
        start, table = ",\n" if place else "\n", node.definition
        if type(table) is Table and table.values.size > _CELLS_PER_PIECE:
            found |= _in_rows(start, node, table)
        else:
            found[f"node {node.name}"] = Piece(start, node)
    found["end"] = Piece("\n]}\n")
    return found


def _in_rows(start: str, node: Node, table: Table) -> Iterator[tuple[str, Piece]]:
    rows, count = table.rows, _CELLS_PER_PIECE // node.variable.size
    yield f"node {node.name}", Piece(start, _AroundRows(node, is_after=False))
    for first in range(0, len(rows), count):
        yield f"rows {first} {node.name}", Piece("," if first else "", _Rows(table, rows[first : first + count]))
    yield f"after {node.name}", Piece("", _AroundRows(node, is_after=True))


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
