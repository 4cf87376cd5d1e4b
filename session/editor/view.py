"""The canvas and the bar below it. The browser gets finished text, and works nothing out."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from engine import Document
from engine.analysis.reach import evidence_reach
from engine.analysis.snapshot import Snapshot, snapshot
from engine.core import limits
from engine.core.findings import Finding
from engine.core.numerals import percent_from_log, percents
from engine.formats.networks.files import EXPORTS, READABLE_SUFFIXES
from engine.inference.junction_tree import Beliefs
from engine.model.diagram import Position
from engine.model.geometry import node_size
from engine.model.node import Node
from engine.model.scenarios import Step
from session.editor.inspector import network_panel, node_panel, table_state
from session.editor.spotlight import Spotlight
from session.editor.why import why_panel
from session.sync.mirror import Mirror
from session.workspace import Workspace


class _Belief(NamedTuple):
    values: list[float]
    errors: list[float] | None
    reach: str
    finding: Finding | None


def publish_editor(mirror: Mirror, workspace: Workspace) -> None:
    document, focus = workspace.document, workspace.focus
    beliefs = snapshot(document.network, document.acted_on, document.findings)
    node: dict[str, Any] = {}
    spotlight = Spotlight()
    if focus.node is not None and focus.node in document.network:
        why, spotlight = why_panel(document, focus.node, focus.state, beliefs)
        node = {**node_panel(document, focus, beliefs), "why": why}
    files = {
        "suffixes": READABLE_SUFFIXES,
        "exports": EXPORTS,
        "mostBytes": limits.NETWORK_FILE_BYTES,
        "mostSavedBytes": limits.MESSAGE_BYTES * 3 // 4,
    }
    steps = [_step(document, step) for step in document.steps]
    mirror.publish("panels", {"network": network_panel(document), "node": node, "files": files, "steps": steps})
    _publish_canvas(mirror, workspace, beliefs, spotlight)


def publish_board(mirror: Mirror, workspace: Workspace, spotlight: Spotlight) -> None:
    document = workspace.document
    _publish_canvas(mirror, workspace, snapshot(document.network, document.acted_on, document.findings), spotlight)


def _publish_canvas(mirror: Mirror, workspace: Workspace, beliefs: Snapshot, spotlight: Spotlight) -> None:
    document = workspace.document
    network, findings, interventions = document.network, document.findings, document.interventions
    evidence = {**findings, **interventions}
    reach: dict[str, str] = {**evidence_reach(document.acted_on, evidence), **dict.fromkeys(interventions, "set")}
    now, errors = dict(_lists(document, beliefs.now)), beliefs.errors
    positions = document.diagram.positions
    mirror.publish("nodes", {node.name: (node, positions.get(node.name)) for node in document.nodes.values()}, _node)
    mirror.publish("priors", dict(_lists(document, beliefs.before)), _bars)
    sources = {
        name: _Belief(now.get(name, []), errors[name].tolist() if errors else None, kind, evidence.get(name))
        for name, kind in reach.items()
    }
    mirror.publish("beliefs", sources, _belief)
    status = {
        "findings": list(document.standing.described(network).items()),
        "evidence": "≈" * bool(errors) + percent_from_log(beliefs.now.log_evidence) if beliefs.now and findings else "",
        "problem": beliefs.caveat,
        "canUndo": bool(workspace.history.past),
        "canRedo": bool(workspace.history.future),
    }
    mirror.publish("canvas", {"status": status, "spotlight": spotlight.as_json()})


def _lists(document: Document, beliefs: Beliefs | None) -> Iterator[tuple[str, list[float]]]:
    if beliefs is not None:
        values = iter(beliefs.flat.tolist())
        for name, size in zip(document.network.names, document.network.sizes, strict=True):
            yield name, list(islice(values, size))


def _node(placed: tuple[Node, Position | None]) -> dict[str, Any]:
    node, position = placed
    return {
        "states": node.variable.states,
        "parents": node.parents,
        "position": position,
        "size": node_size(node.variable),
        "description": node.description[:400],
        "table": table_state(node),
    }


def _step(document: Document, step: Step) -> dict[str, Any]:
    return {
        "findings": ", ".join(step.described(document.network).values()) or "No findings",
        "node": step.node,
        "view": step.view,
        "caption": step.caption,
        "guessFirst": step.guess_first,
    }


def _bars(values: list[float]) -> dict[str, Any]:
    return {"values": [round(value, 3) for value in values], "texts": percents(values)}


def _belief(belief: _Belief) -> dict[str, Any]:
    shown = {**_bars(belief.values), "reach": belief.reach, "finding": belief.finding}
    if belief.errors and not isinstance(belief.finding, str):
        shown["texts"] = [f"≈{value:.0%}" for value in belief.values]
        shown["margins"] = [round(2 * error, 4) for error in belief.errors]
    return shown
