"""What version 1 left behind, and whether a document holds all of one of its files."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pytest

from engine.model.definitions.noisy_max import NoisyMax
from engine.model.domains import Ranges

VERSION_1 = Path(__file__).parent / "version_1"


def recorded(name):
    return json.loads((VERSION_1 / name).read_text(encoding="utf-8"))


NETWORK_LINK = (VERSION_1 / "lambs.link.txt").read_text().strip()
LESSON_LINKS = recorded("lesson-links.json")


def assert_whole(document, name, tolerance=0.0):
    """The document's attributes are the fields of that version 1 file, which is read here without the migration."""
    file = recorded(name)
    assert (file.pop("format"), file.pop("version")) == ("beliefboard", 1)
    for step in file.get("steps", []):
        if shown := _nodes_within(step.pop("view", None), file["nodes"]):
            step["shown"] = shown
    _assert_same(_file_fields(document), file, tolerance, name)


def _nodes_within(view, nodes):
    """What version 1 showed of a step: the nodes whose centres lay in its view."""
    left, top, right, bottom = view or (0, 0, 0, 0)
    places = {node["name"]: node["position"] for node in nodes if "position" in node}
    return sorted(name for name, (x, y) in places.items() if left < x < right and top < y < bottom)


def _assert_same(found, expected, tolerance, place):
    if isinstance(found, Mapping):
        # Findings, scenarios and experts come in the user's order. The fields of a record come in any.
        order = sorted if isinstance(found, _Fields) else list
        assert order(found) == order(expected), place
        for key in found:
            _assert_same(found[key], expected[key], tolerance, f"{place}: {key}")
    elif isinstance(found, list | tuple | np.ndarray):
        assert len(found) == len(expected), place
        for index, pair in enumerate(zip(found, expected, strict=True)):
            _assert_same(*pair, tolerance, f"{place}[{index}]")
    elif isinstance(found, float):
        assert found == pytest.approx(np.nan if expected is None else expected, rel=tolerance, abs=0, nan_ok=True), (
            place
        )
    else:
        assert found == expected, place


class _Fields(dict):
    """Version 1 left out the fields that say nothing."""

    def __init__(self, **fields):
        super().__init__({name: value for name, value in fields.items() if value})


def _file_fields(document):
    return _Fields(
        title=document.title,
        description=document.description,
        **_evidence(document),
        scenarios={name: _evidence(scenario) for name, scenario in document.scenarios.items()},
        steps=[
            _Fields(
                **_evidence(step), node=step.node, shown=step.shown, caption=step.caption, guess_first=step.guess_first
            )
            for step in document.steps
        ],
        nodes=[_node_fields(document, node) for node in document.nodes.values()],
    )


def _evidence(holder):
    return _Fields(findings=holder.findings, interventions=holder.interventions)


def _node_fields(document, node):
    def rows(cells):
        return cells.reshape(-1, len(node.domain.names)).tolist()

    notes = node.annotations
    return _Fields(
        name=node.name,
        states=node.domain.names,
        parents=node.parents,
        table=rows(document.network.table(node.name)),
        cuts=isinstance(node.domain, Ranges) and node.domain.cuts,
        identifier=node.identifier,
        state_identifiers=node.domain.identifiers,
        position=document.diagram.positions.get(node.name),
        description=node.description,
        noisy=isinstance(node.definition, NoisyMax) and _noisy_fields(node),
        unfilled=notes.unfilled.any() and notes.unfilled.ravel().tolist(),
        cases=notes.cases.any() and notes.cases.ravel().tolist(),
        prior_cases=notes.prior_cases.any() and notes.prior_cases.ravel().tolist(),
        drafts=np.isfinite(notes.drafts).any() and rows(notes.drafts),
        new_zeros=notes.new_zeros.any() and rows(notes.new_zeros),
        locked=node.is_locked,
        opinions={expert: rows(cases) for expert, cases in notes.opinions.items()},
    )


def _noisy_fields(node):
    noisy = node.definition
    return {
        "severity": [node.domain.names[state] for state in noisy.severity],
        "causes": dict(zip(node.parents, noisy.causes, strict=True)),
        "leak": noisy.leak,
    }
