"""Publishes what the editor and the board show. The browser gets finished text, and works nothing out."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine import Document
from engine.analysis.reach import evidence_reach
from engine.analysis.snapshot import Snapshot, belief_texts, snapshot
from engine.core import limits
from engine.core.findings import Finding
from engine.core.numerals import percents
from engine.formats.networks.files import EXPORTS
from engine.inference.junction_tree import Beliefs
from engine.model.collapsing import with_all_open
from session.editor.drawing import publish_drawing
from session.editor.focus import Focus
from session.editor.inspector import listed_step, network_panel, node_panel
from session.editor.results import results
from session.editor.spotlight import Spotlight
from session.editor.why import why_panel
from session.protocol.canvas import Bars, Belief, ShownReach, Status
from session.protocol.panels import FileRules
from session.sync.mirror import Mirror


class _BeliefSource(NamedTuple):
    values: list[float]
    errors: list[float] | None
    reach: ShownReach
    finding: Finding | None


def publish_editor(mirror: Mirror, document: Document, focus: Focus) -> None:
    inspected = focus.inspected
    beliefs = snapshot(document.network, document.acted_on, document.findings)
    panel, spotlight = None, Spotlight()
    if inspected.node is not None and inspected.node in document.network:
        why, spotlight = why_panel(document, inspected.node, inspected.state, beliefs)
        panel = node_panel(document, document.node(inspected.node), inspected, beliefs, why)
    steps = [listed_step(document, step) for step in document.steps]
    mirror.publish({"networkPanel": network_panel(document), "nodePanel": panel, "steps": steps})
    mirror.publish({"results": results(document, beliefs, focus.trail)})
    _publish_canvas(mirror, document, beliefs, spotlight)


def publish_board(mirror: Mirror, document: Document, spotlight: Spotlight) -> None:
    document = with_all_open(document)  # a page may speak of any node
    _publish_canvas(mirror, document, snapshot(document.network, document.acted_on, document.findings), spotlight)


def _publish_canvas(mirror: Mirror, document: Document, beliefs: Snapshot, spotlight: Spotlight) -> None:
    network, findings, interventions = document.network, document.findings, document.interventions
    evidence = {**findings, **interventions}
    reach: dict[str, ShownReach] = {**evidence_reach(document.acted_on, evidence)}
    for name in interventions:
        reach[name] = "set"
    now = dict(_lists(document, beliefs.now))
    errors = {name: errors.tolist() for name, errors in (beliefs.errors or {}).items()}
    for name, estimate in (beliefs.so_far or {}).items():
        now[name], errors[name] = estimate.values.tolist(), np.asarray(estimate.errors).tolist()
    publish_drawing(mirror, document)
    mirror.priors.publish(dict(_lists(document, beliefs.before)), _bars)
    sources = {
        name: _BeliefSource(now.get(name, []), errors.get(name), kind, evidence.get(name))
        for name, kind in reach.items()
    }
    mirror.beliefs.publish(sources, _belief)
    status = Status(
        # Interventions come first, since a long list is cut short and they change what all else means.
        findings=sorted(document.standing.described(network).items(), key=lambda item: item[0] not in interventions),
        evidence=beliefs.evidence_text if findings else "",
        problem=beliefs.caveat,
        is_refining=beliefs.so_far is not None,
        scenarios=list(document.scenarios),
        scenario=next((name for name, one in document.scenarios.items() if one == document.standing), None),
    )
    mirror.publish({"status": status, "highlights": spotlight.highlights()})
    rules = FileRules(EXPORTS, limits.NETWORK_FILE_BYTES, limits.MESSAGE_BYTES * 3 // 4)
    mirror.publish({"fileRules": rules})  # a file can be dropped on any canvas


def _lists(document: Document, beliefs: Beliefs | None) -> Iterator[tuple[str, list[float]]]:
    if beliefs is not None:
        values = iter(beliefs.flat.tolist())
        for name, size in zip(document.network.names, document.network.sizes, strict=True):
            yield name, list(islice(values, size))


def _bars(values: list[float]) -> Bars:
    return Bars([round(value, 3) for value in values], percents(values))


def _belief(source: _BeliefSource) -> Belief:
    values = [round(value, 3) for value in source.values]
    margins = [round(2 * error, 4) for error in source.errors] if source.errors and any(source.errors) else None
    return Belief(values, belief_texts(source.values, source.errors), source.reach, source.finding, margins)
