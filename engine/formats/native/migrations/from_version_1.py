"""In version 1 every node had a table, with all else beside it. Version 2 has domains, definitions and a diagram."""

from typing import Any

import msgspec
import numpy as np

from engine.core.phrases import quoted
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.diagram import Diagram, View
from engine.model.losses import Loss, Lost

Json = dict[str, Any]

_ANNOTATIONS = ("unfilled", "cases", "prior_cases", "drafts", "new_zeros", "opinions")
_FILE = ("format", "version", "title", "description", "findings", "interventions", "scenarios", "steps", "nodes")
_SCENARIO = ("findings", "interventions")
_STEP = (*_SCENARIO, "node", "view", "caption", "guess_first")
_UNCHANGED = ("name", "identifier", "description", "parents", "locked")
_NODE = (*_UNCHANGED, *_ANNOTATIONS, "states", "state_identifiers", "cuts", "table", "noisy", "position")


class _Noisy(msgspec.Struct):
    severity: list[str]
    causes: dict[str, list[list[float]]]
    leak: list[float]


class _Node(msgspec.Struct):
    """What this migration looks into. Version 2 checks the rest."""

    name: str
    states: list[str]
    table: Any
    parents: list[str] = []
    noisy: _Noisy | None = None


class _File(msgspec.Struct):
    nodes: list[_Node] = []
    scenarios: dict[str, Json] = {}
    steps: list[Json] = []


def migrate(file: Json, losses: list[Loss]) -> Json:
    unknown: dict[str, None] = {}

    def known(record: Json, fields: tuple[str, ...]) -> Json:
        unknown.update(dict.fromkeys(name for name in record if name not in fields))
        return _only(record, fields)

    checked = msgspec.convert(file, _File)
    nodes = [known(node, _NODE) for node in file.get("nodes", [])]
    positions = {node["name"]: node["position"] for node in nodes if "position" in node}
    result = known(file, _FILE) | {
        "title": file.get("title", "Untitled network"),
        "scenarios": {name: known(scenario, _SCENARIO) for name, scenario in checked.scenarios.items()},
        "steps": [_step(known(step, _STEP), positions) for step in checked.steps],
        "diagram": {"positions": positions},
        "nodes": list(map(_node, nodes, checked.nodes)),
    }
    losses += (Loss(Lost.UNKNOWN_FIELD, detail=quoted(name)) for name in unknown)
    return result


def _only(record: Json, fields: tuple[str, ...]) -> Json:
    return {name: value for name, value in record.items() if name in fields and value is not None}


def _step(step: Json, positions: Json) -> Json:
    """It kept the part of the canvas that was in view, and now keeps the nodes there."""
    if view := msgspec.convert(step.pop("view", None), View | None):
        step["shown"] = msgspec.convert({"positions": positions}, Diagram).within(view)
    return step


def _node(node: Json, checked: _Node) -> Json:
    domain = {"kind": "states", "names": checked.states, "identifiers": node.get("state_identifiers", [])}
    if "cuts" in node:
        domain |= {"kind": "ranges", "cuts": node["cuts"]}
    definition = _noisy(checked, checked.noisy) if checked.noisy else {"kind": "table", "rows": checked.table}
    if annotations := _only(node, _ANNOTATIONS):
        definition["annotations"] = annotations
    return {**_only(node, _UNCHANGED), "domain": domain, "definition": definition}


def _noisy(node: _Node, noisy: _Noisy) -> Json:
    """The table that stood beside the parameters goes, so they must give it."""
    try:
        severity = [node.states.index(state) for state in noisy.severity]
        causes = [noisy.causes[parent] for parent in node.parents]
        if np.prod([len(cause) for cause in causes], dtype=float) != len(node.table):
            raise ValueError
        made = NoisyMax.of(severity, [np.array(cause) for cause in causes], np.array(noisy.leak)).probabilities()
        if not np.allclose(made.ravel(), np.ravel(node.table).astype(float), rtol=0, atol=1e-6):
            raise ValueError
    except (ValueError, LookupError, TypeError, OverflowError):
        raise msgspec.ValidationError(f"the noisy parameters of {quoted(node.name)} do not give its table") from None
    return {"kind": "noisy_max", "severity": severity, "causes": causes, "leak": noisy.leak}
