"""Beliefboard's own file: versioned JSON that holds a whole document. See docs/files.md."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct

from engine.core.errors import UserError
from engine.core.factor import ROW_TOLERANCE, Factor, table_shape
from engine.core.findings import Finding
from engine.core.network import check_size, tidied
from engine.core.phrases import quoted
from engine.core.variable import Variable
from engine.editing.graph_edits import Point
from engine.editing.step_edits import View
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.opinions import MOST_CASES, MOST_EXPERTS, Opinion
from engine.model.definitions.table_annotations import LAYERS, Layer, Marks
from engine.model.document import Document, Node
from engine.model.scenarios import Scenario, Step

SUFFIX = ".beliefboard.json"
FORMAT = "beliefboard"
VERSION = 1

Probability = Annotated[float, Meta(ge=0, le=1 + ROW_TOLERANCE)]
Count = Annotated[float, Meta(ge=0)]
Rows = list[list[Probability]]
OpinionRows = list[list[Annotated[float, Meta(ge=0, le=1e6 * MOST_CASES)]]]  # rows add up when a parent goes


class _Noisy(Struct):
    severity: list[str]
    causes: dict[str, Rows]
    leak: list[Probability]


class _Node(Struct, omit_defaults=True):
    """Each of the marks has one entry per row of the table."""

    name: str
    states: list[str]
    table: Rows
    parents: list[str] = []
    cuts: list[float] | None = None
    identifier: str = ""
    state_identifiers: list[str] = []
    position: Point | None = None
    description: str = ""
    noisy: _Noisy | None = None
    unfilled: list[bool] | None = None
    cases: list[Count] | None = None
    prior_cases: list[Count] | None = None
    drafts: list[list[Probability | None]] | None = None
    new_zeros: list[list[bool]] | None = None
    locked: bool = False
    opinions: Annotated[dict[str, OpinionRows], Meta(max_length=MOST_EXPERTS)] = {}


class _Stamp(Struct):
    format: str = ""
    version: int = 0


class _Scenario(Struct, omit_defaults=True):
    findings: dict[str, Finding] = {}
    interventions: dict[str, str] = {}


class _Step(_Scenario, omit_defaults=True):
    node: str | None = None
    view: View | None = None
    caption: str = ""
    guess_first: bool = False


class _Head(_Stamp, omit_defaults=True):
    title: str = "Untitled network"
    description: str = ""
    findings: dict[str, Finding] = {}
    interventions: dict[str, str] = {}
    scenarios: dict[str, _Scenario] = {}
    steps: list[_Step] = []


class _File(_Head):
    nodes: list[_Node] = []


def write(document: Document) -> bytes:
    """One node to a line, so that versions of a file compare well."""
    nodes = b",\n".join(map(node_json, document.nodes.values()))
    return head_json(document)[:-1] + b',"nodes":[\n' + nodes + b"\n]}\n"


def head_json(document: Document) -> bytes:
    """The file without its list of nodes. Autosave sends the parts separately, and only those that changed."""
    head = _Head(
        format=FORMAT,
        version=VERSION,
        title=document.title,
        description=document.description,
        findings=dict(document.findings),
        interventions=dict(document.interventions),
        scenarios={name: _Scenario(dict(s.findings), dict(s.interventions)) for name, s in document.scenarios.items()},
        steps=[
            _Step(dict(s.scenario.findings), dict(s.scenario.interventions), s.node, s.view, s.caption, s.guess_first)
            for s in document.steps
        ],
    )
    return msgspec.json.encode(head)


def node_json(node: Node) -> bytes:
    variable = node.variable
    marks: dict[str, Any] = {
        name: (node.marks.rows(name) if per_cell else node.marks.layer(name).ravel()).tolist()
        for name, (_, per_cell) in LAYERS.items()
        if node.marks.has(name)
    }
    record = _Node(
        name=variable.name,
        states=list(variable.states),
        table=node.table.rows.tolist(),
        parents=list(node.table.names[:-1]),
        cuts=None if variable.cuts is None else list(variable.cuts),
        identifier=variable.identifier,
        state_identifiers=list(variable.state_identifiers),
        position=node.position,
        description=node.description,
        noisy=_noisy_record(node.noisy, node.table) if node.noisy else None,
        locked=node.is_locked,
        opinions={opinion.expert: opinion.rows.tolist() for opinion in node.opinions},
        **marks,
    )
    return msgspec.json.encode(record)


def _noisy_record(noisy: NoisyMax, table: Factor) -> _Noisy:
    causes = {parent.name: cause.tolist() for parent, cause in zip(table.parents, noisy.causes, strict=True)}
    return _Noisy([table.node.states[state] for state in noisy.severity], causes, noisy.leak.tolist())


def read(text: str) -> Document:
    try:
        _check_stamp(msgspec.json.decode(text, type=_Stamp))
        file = msgspec.json.decode(text, type=_File)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"It is damaged ({error}). Open an earlier copy, or repair it in a text editor.") from None
    check_size(len(file.nodes))
    variables = {record.name: _variable(record) for record in file.nodes}
    nodes = [_node(record, variables) for record in file.nodes]
    return Document.of(
        nodes,
        title=file.title,
        description=file.description,
        findings=file.findings,
        interventions=file.interventions,
        scenarios={name: Scenario(record.findings, record.interventions) for name, record in file.scenarios.items()},
        steps=tuple(
            Step(Scenario(s.findings, s.interventions), s.node, s.view, s.caption, s.guess_first) for s in file.steps
        ),
    )


def _check_stamp(stamp: _Stamp) -> None:
    if stamp.format != FORMAT or stamp.version < 1:
        raise UserError("It is JSON, but not a Beliefboard network. Choose a file that Beliefboard saved.")
    if stamp.version > VERSION:
        raise UserError(f"It was saved by a newer Beliefboard (format {stamp.version}). Upgrade to open it.")


def _variable(record: _Node) -> Variable:
    cuts = None if record.cuts is None else tuple(record.cuts)
    return Variable(record.name, tuple(record.states), cuts, record.identifier, tuple(record.state_identifiers))


def _node(record: _Node, variables: dict[str, Variable]) -> Node:
    if unknown := [parent for parent in record.parents if parent not in variables]:
        raise UserError(f"{quoted(record.name)} has the parent {quoted(unknown[0])}, which is not in the file. Add it.")
    family = tuple(variables[name] for name in (*record.parents, record.name))
    shape = table_shape(family)
    try:
        table = Factor(family, _shaped(record.table, shape))
        layers: dict[str, Layer] = {
            name: _shaped(values, shape) if per_cell else np.reshape(values, (*shape[:-1], 1))
            for name, (_, per_cell) in LAYERS.items()
            if (values := getattr(record, name)) is not None
        }
        noisy = _noisy(record.noisy, table) if record.noisy else None
        opinions = tuple(Opinion(expert, _shaped(rows, shape)) for expert, rows in record.opinions.items())
    except (ValueError, KeyError):
        raise UserError(
            f"The numbers of {quoted(record.name)} do not fit its states and parents. "
            "Open an earlier copy, or repair it in a text editor."
        ) from None
    table = table if table.faulty_row is not None else table.with_values(tidied(table.values))
    return Node(
        table, Marks.blank(shape, **layers), noisy, record.position, record.description, record.locked, opinions
    )


def _shaped(rows: Iterable[object], shape: tuple[int, ...]) -> Layer:
    values = np.array(rows, dtype=np.float64)
    if values.shape[1:] != shape[-1:]:
        raise ValueError
    return values.reshape(shape)


def _noisy(record: _Noisy, table: Factor) -> NoisyMax:
    node = table.node
    if sorted(record.severity) != sorted(node.states):
        raise ValueError
    causes = tuple(_shaped(record.causes[parent.name], (parent.size, node.size)) for parent in table.parents)
    noisy = NoisyMax(tuple(map(node.index, record.severity)), causes, _shaped([record.leak], (node.size,)))
    if not np.allclose(noisy.table(), table.values, rtol=0, atol=ROW_TOLERANCE):
        raise ValueError
    return noisy
