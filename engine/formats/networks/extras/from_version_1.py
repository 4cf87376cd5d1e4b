"""The extras that exports held in format version 1, where each sealed part had a shape of its own."""

from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import Struct

from engine.formats.networks.extras.evidence import place_of
from engine.formats.networks.extras.seals import SEALS
from engine.formats.networks.parsed import ParsedNetwork, ParsedNode
from engine.model.losses import Loss, Lost

_PER_CELL = ("drafts", "new_zeros")


class _Text(Struct):
    seal: int
    text: str
    identifier: str = ""


class _States(Struct):
    seal: int
    names: list[str]
    identifiers: list[str] = []
    cuts: list[float] | None = None
    finding: int | list[float] | None = None


class _Table(Struct):
    seal: int
    marks: dict[str, list[Any]] = {}  # flat
    noisy: tuple[Any, Any, Any] | None = None
    locked: bool = False
    opinions: list[tuple[str, list[float]]] = []


class _Extras(Struct):
    file: msgspec.Raw = msgspec.Raw()  # only in later versions
    name: _Text | None = None
    description: _Text | None = None
    states: _States | None = None
    table: _Table | None = None
    order: list[str] = []  # of the nodes' identifiers


def migrated(text: bytes, written: ParsedNode | ParsedNetwork, node_name: str | None, losses: list[Loss]) -> bytes:
    """The extras as version 2 has them. A node's finding, which has no place there, goes to `written`."""
    old = msgspec.json.decode(text, type=_Extras)
    if old.file:
        return text
    parts = {"name": old.name, "description": old.description, "states": old.states, "table": old.table}
    name, description = (part.text if part else "" for part in (old.name, old.description))
    file: dict[str, Any] = {"format": "beliefboard", "version": 2}
    if isinstance(written, ParsedNetwork):
        file |= {"title": name, "description": description}
    else:
        node = {"name": name, "identifier": old.name.identifier if old.name else "", "description": description}
        table = old.table or _Table(0)
        node_parts = {"domain": _domain(old.states), "definition": _definition(table, written), "locked": table.locked}
        file["nodes"] = [node | node_parts]
        if old.states and old.states.finding is not None and written.finding is None:
            written.finding = _finding(old.states, written)
            if written.finding is None:
                losses.append(Loss(Lost.STALE_FINDING, node_name))
    seals = {key: part.seal for key, part in parts.items() if part}
    return msgspec.json.encode({"file": file, "seals": seals, "names": dict.fromkeys(old.order, "")})


def _finding(states: _States, written: ParsedNode) -> int | list[float] | None:
    """On the same states, wherever they are now."""
    if states.seal == SEALS["states"](written):
        return states.finding
    pairs = zip_longest(states.names, states.identifiers[: len(states.names)])
    places = [place_of(name, identifier, written, written.states) for name, identifier in pairs]
    if isinstance(states.finding, int):
        return dict(enumerate(places)).get(states.finding)
    given = dict(zip(places, states.finding or (), strict=False))
    now = range(len(written.states))
    return [given[place] for place in now] if given.keys() >= set(now) else None


def _domain(states: _States | None) -> dict[str, Any]:
    states = states or _States(0, [])
    domain = {"kind": "states", "names": states.names, "identifiers": states.identifiers}
    return domain if states.cuts is None else domain | {"kind": "ranges", "cuts": states.cuts}


def _definition(table: _Table, written: ParsedNode) -> dict[str, Any]:
    def rows(flat: list[Any]) -> list[list[Any]]:
        return [flat[start : start + len(written.states)] for start in range(0, len(flat), len(written.states))]

    annotations = {name: rows(flat) if name in _PER_CELL else flat for name, flat in table.marks.items()}
    opinions = {expert: rows(flat) for expert, flat in table.opinions}
    definition = {"kind": "table", "annotations": {**annotations, "opinions": opinions}}
    if table.noisy:
        severity, causes, leak = table.noisy
        return definition | {"kind": "noisy_max", "severity": severity, "causes": causes, "leak": leak}
    return definition
