"""“Why 64.6%?” in words."""

from engine import Document
from engine.analysis.snapshot import Snapshot
from engine.analysis.why import MOST_WEIGHED, Route, Weight, routes, weigh
from engine.core.findings import Finding, describe
from engine.core.numerals import percent, percents
from engine.core.phrases import counted, listed
from session.editor.spotlight import Spotlight
from session.protocol.panels import Run, Why

_KINDS: dict[str, Run] = {
    "cause": ("↓ Predictive.", "predictive"),
    "effect": ("↑ Diagnostic.", "diagnostic"),
    "common cause": ("↷ Common cause.", "both"),
    "explaining away": ("⇄ Explaining away.", "both"),
}


def why_panel(document: Document, name: str, state: str | None, beliefs: Snapshot) -> tuple[Why | None, Spotlight]:
    evidence: dict[str, Finding] = {**document.findings, **document.interventions}
    if beliefs.now is None:
        return None, Spotlight()
    if isinstance(evidence.get(name), str):
        verb = "set from outside" if name in document.interventions else "observed"
        return Why(f"This node is {verb}", [[("Click its state again to retract that.", "")]]), Spotlight()

    states, now = document.network.states(name), beliefs.now[name].tolist()
    before = beliefs.before[name].tolist() if beliefs.before else now
    rises = [round(after - earlier, 12) for after, earlier in zip(now, before, strict=True)]
    place = states.index(state) if state in states else rises.index(max(rises))
    state, shown = states[place], percents(now)[place]
    if beliefs.errors:
        shown = f"≈{shown}"
    found = routes(document.acted_on, name, evidence)

    paragraphs: list[list[Run]] = []
    if not evidence:
        source = (
            "from this table, weighted by its parents' beliefs"
            if document.network.parents(name)
            else "straight from the table"
        )
        paragraphs.append([("With no evidence, the belief in ", ""), (state, "state"), (f" comes {source}.", "")])
    elif beliefs.before:
        paragraphs.append(
            [
                ("Before any evidence, ", ""),
                (state, "state"),
                (" was ", ""),
                (percents(before)[place], "strong"),
                (".", ""),
            ]
        )
    for source, route in list(found.items())[:MOST_WEIGHED]:
        weight = weigh(document.network, document.findings, document.interventions, name, state, source)
        paragraphs.append(_route(document, evidence, route) + _effect(weight, before[place], now[place], len(found)))
    if len(found) > MOST_WEIGHED:
        further = list(found)[MOST_WEIGHED:]
        paragraphs.append(
            [(f"{counted(len(further), 'more finding reaches', 'more findings reach')} it too: {listed(further)}.", "")]
        )
    if blocked := [source for source in evidence if source not in found]:
        paragraphs.append(
            [("No effect.", "unreached"), (f" Every path from {listed(blocked)} to this node is blocked.", "")]
        )
    if len(found) > 1:
        paragraphs.append([("Together: ", ""), (shown, "strong"), (".", "")])

    # An arc takes the colour of the most direct route that uses it.
    arcs = {arc: _KINDS[route.kind][1] for route in reversed(found.values()) for arc in route.arcs}
    return Why(f"Why {shown}?", paragraphs, state), Spotlight(arcs=arcs)


def _route(document: Document, evidence: dict[str, Finding], route: Route) -> list[Run]:
    source, *between = route.nodes[: max(1, len(route.nodes) - 1)]
    subject = describe(document.network.variable(source), evidence[source])
    subject = f"Setting {subject}" if source in document.interventions else subject
    through = f", through {listed(between, most=4)}" if between else ""
    if not route.arcs:
        role = "bears on this node itself"
    elif route.kind == "explaining away":
        role = f"and this node both bear on {route.common_effects[-1]}, so they compete to explain what is known of it"
    elif route.kind == "common cause":
        role = f"shares the cause {route.common_causes[0]} with this node"
    else:
        role = f"is {'a cause' if route.kind == 'cause' else 'an effect'}{through}"
    return [_KINDS[route.kind], (f" {subject} {role}.", "")]


def _effect(weight: Weight | None, before: float, now: float, route_count: int) -> list[Run]:
    if weight is None:
        return []
    runs: list[Run]
    if percent(weight.alone) == percent(before):
        runs = [(" Alone, it leaves this at ", ""), (percent(before), "strong")]
    else:
        runs = [
            (f" Alone, it {'raises' if weight.alone > before else 'lowers'} this to ", ""),
            (percent(weight.alone), "strong"),
        ]
    if route_count > 1 or percent(weight.alone) != percent(now):
        runs += [("; without it, this would be ", ""), (percent(weight.without), "strong")]
    return [*runs, (".", "")]
