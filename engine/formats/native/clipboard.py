"""Copied nodes as text: a saved file of them and their ancestors, which say how to average over absent parents."""

from collections.abc import Collection

import msgspec

from engine.core.graph import with_ancestors
from engine.editing.graph_edits import PasteNodes
from engine.formats.native import saved_file
from engine.model.document import Document


class _Clip(msgspec.Struct):
    network: msgspec.Raw
    copied: tuple[str, ...]


def copy(document: Document, names: Collection[str]) -> bytes:
    copied = tuple(document.node(name).name for name in names)
    needed = with_ancestors(document.network, copied)
    part = Document((node for node in document.nodes.values() if node.name in needed), diagram=document.diagram)
    return msgspec.json.encode(_Clip(msgspec.Raw(saved_file.write(part)), copied))


def pasting(text: bytes) -> PasteNodes:
    clip = msgspec.json.decode(text, type=_Clip)
    return PasteNodes(saved_file.read(bytes(clip.network)), clip.copied)
