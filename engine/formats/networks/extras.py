"""What a format cannot hold, kept in a property that other programs ignore: JSON in URL-safe Base64.

Each part is sealed with a checksum of what was written beside it. If another program has changed that since,
the part no longer applies, and the file's own words win.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, TypeVar
from zlib import crc32

import msgspec
import numpy as np
from msgspec import Meta, Struct

from engine.core.arrays import Floats, digest_of
from engine.core.errors import UserError
from engine.core.variable import Variable
from engine.formats.networks.parsed import Dialect, ParsedNetwork, ParsedNode
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.opinions import Opinion
from engine.model.definitions.table_annotations import LAYERS, Marks
from engine.model.document import Node

_Count = Annotated[float, Meta(ge=0)]
_Probability = Annotated[float, Meta(ge=0, le=1.000001)]


class _Part(Struct, omit_defaults=True):
    seal: int


class Text(_Part):
    text: str
    identifier: str = ""


class States(_Part):
    names: list[str]
    identifiers: list[str] = []
    cuts: list[float] | None = None
    finding: int | list[float] | None = None


class Table(_Part):
    marks: dict[str, list[bool | _Count | None]] = {}
    noisy: tuple[list[int], list[list[list[_Probability]]], list[_Probability]] | None = None
    locked: bool = False
    opinions: list[tuple[str, list[_Count]]] = []


class Extras(Struct, omit_defaults=True):
    name: Text | None = None
    description: Text | None = None
    states: States | None = None
    table: Table | None = None
    order: list[str] = []  # of the nodes' identifiers, where the format demands another


P = TypeVar("P", bound=_Part)


def _seal(*written: object) -> int:
    return crc32(digest_of(written))


def _name_seal(written: ParsedNode | ParsedNetwork) -> int:
    return _seal(written.identifier, written.title)


def _states_seal(written: ParsedNode) -> int:
    return _seal(written.states, written.state_titles, list(written.bounds))


def _table_seal(written: ParsedNode) -> int:
    numbers = written.rows.numbers if written.rows else written.numbers
    return _seal(written.parents, numbers, written.cases)


def encoded(extras: Extras) -> str:
    return "" if extras == Extras() else urlsafe_b64encode(msgspec.json.encode(extras)).decode().rstrip("=")


def of_texts(name: str, identifier: str, description: str, written: ParsedNode | ParsedNetwork) -> Extras:
    shown = written.title or written.identifier
    kept = written.identifier if isinstance(written, ParsedNode) and written.identifier != shown else ""
    return Extras(
        Text(_name_seal(written), name, identifier) if (name, identifier) != (shown, kept) else None,
        Text(_seal(written.description), description) if description != written.description else None,
    )


def of_node(node: Node, finding: int | list[float] | None, written: ParsedNode, dialect: Dialect) -> Extras:
    variable = node.variable
    extras = of_texts(variable.name, variable.identifier, node.description, written)
    finding = None if dialect.has_findings else finding
    cuts = None if variable.cuts is None else list(variable.cuts)
    if list(variable.states) != written.states or variable.state_identifiers or (finding, cuts) != (None, None):
        identifiers = list(variable.state_identifiers)
        extras.states = States(_states_seal(written), list(variable.states), identifiers, cuts, finding)
    marks = {name: node.marks.layer(name).ravel().tolist() for name in LAYERS if node.marks.has(name)}
    opinions = [(opinion.expert, opinion.counts.ravel().tolist()) for opinion in node.opinions]
    if node.noisy or node.is_locked or opinions or set(marks) - ({"cases"} if dialect.has_cases else set()):
        extras.table = Table(_table_seal(written), marks, None, node.is_locked, opinions)
        if noisy := node.noisy:
            extras.table.noisy = list(noisy.severity), [cause.tolist() for cause in noisy.causes], noisy.leak.tolist()
    return extras


def read(written: ParsedNode | ParsedNetwork) -> Extras:
    """The parts that still apply. The file is whole without them, so damaged ones are passed over."""
    if not written.extras:
        return Extras()
    try:
        extras = msgspec.json.decode(urlsafe_b64decode(written.extras + "=="), type=Extras)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return Extras()
    extras.name = _if_sealed(extras.name, lambda: _name_seal(written))
    extras.description = _if_sealed(extras.description, lambda: _seal(written.description))
    if isinstance(written, ParsedNode):
        extras.states = _if_sealed(extras.states, lambda: _states_seal(written))
        extras.table = _if_sealed(extras.table, lambda: _table_seal(written))
    return extras


def _if_sealed(part: P | None, seal: Callable[[], int]) -> P | None:
    return part if part and part.seal == seal() else None


def restored_variable(variable: Variable, extras: Extras) -> Variable:
    with suppress(UserError):
        if extras.name:
            variable = replace(variable, name=extras.name.text, identifier=extras.name.identifier)
        if (states := extras.states) and len(states.names) == variable.size:
            cuts = None if states.cuts is None else tuple(states.cuts)
            return Variable(variable.name, tuple(states.names), cuts, variable.identifier, tuple(states.identifiers))
    return variable


def restored_node(node: Node, table: Table) -> Node:
    values = node.table.values
    with suppress(ValueError, KeyError, IndexError, UserError):
        layers: dict[str, Floats] = {}
        for name, flat in table.marks.items():
            shape = values.shape if LAYERS[name][1] else (*values.shape[:-1], 1)
            layers[name] = np.array(flat, dtype=np.float64).reshape(shape)
            if (layers[name] > 1).any() if name == "drafts" else np.isnan(layers[name]).any():
                return node
        noisy = None
        if table.noisy:
            severity, causes, leak = table.noisy
            noisy = NoisyMax(tuple(severity), tuple(map(np.array, causes)), np.array(leak))
            shapes = [(size, values.shape[-1]) for size in values.shape[:-1]]
            fits = sorted(severity) == list(range(len(leak))) and [cause.shape for cause in noisy.causes] == shapes
            if not (fits and len(leak) == values.shape[-1] and np.allclose(noisy.table(), values, rtol=0, atol=1e-9)):
                return node
        opinions = tuple(Opinion(expert, np.reshape(flat, values.shape)) for expert, flat in table.opinions)
        marks = Marks.blank(values.shape, **layers)
        return replace(node, marks=marks, noisy=noisy, is_locked=table.locked, opinions=opinions)
    return node
