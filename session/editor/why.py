"""“Why 64.6%?” in words."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine import Document
from engine.analysis.route_strength import strongest_first
from engine.analysis.snapshot import Snapshot
from engine.analysis.why import (
    MOST_WEIGHED,
    Route,
    are_rivals,
    belief_given,
    by_another_cause,
    follows_from,
    live_routes,
    nearest_below,
    parallel_arcs,
    shuts_out_findings,
)
from engine.core.findings import Finding, describe
from engine.core.numerals import percent, percents
from engine.core.phrases import listed
from session.editor.spotlight import Spotlight
from session.protocol.panels import Run, Why

_KINDS: dict[str, Run] = {
    "cause": ("↓ Predictive.", "predictive"),
    "effect": ("↑ Diagnostic.", "diagnostic"),
    "common cause": ("↷ Common cause.", "both"),
    "common effect": ("⇄ Common effect.", "both"),
}
_ROUNDING = 1e-14  # of a belief near 1
_ALL_BUT_CERTAIN = 0.995
_SAME_RISK = 1.1  # the ratio within which a rare state counts as unmoved
_EXPLAINING_AWAY: Run = ("⇄ Explaining away.", "both")


def why_panel(document: Document, name: str, state: str | None, beliefs: Snapshot) -> tuple[Why | None, Spotlight]:
    evidence: dict[str, Finding] = {**document.findings, **document.interventions}
    if beliefs.now is None:
        return None, Spotlight()
    if isinstance(evidence.get(name), str):
        verb = "set from outside" if name in document.interventions else "observed"
        return Why(f"This node is {verb}", [[("Click its state again to retract that.", "")]]), Spotlight()

    states, now = document.network.states(name), beliefs.now[name].tolist()
    before = beliefs.before[name].tolist() if beliefs.before else now
    place = states.index(state) if state in states else _most_telling(before, now)
    state, shown = states[place], beliefs.texts(name)[place]
    if not evidence:
        source = "straight from the table"
        if document.network.parents(name):
            source = "from this table, with each row weighted by how likely it is"
        opening: list[Run] = [("With no evidence, the belief in ", ""), (state, "state"), (f" comes {source}.", "")]
        return Why(f"Why {shown}?", [opening], state), Spotlight()

    paragraphs: list[list[Run]] = []
    if beliefs.before:
        was = percents(before)[place]
        paragraphs.append([("Before any evidence, ", ""), (state, "state"), (" was ", ""), (was, "strong"), (".", "")])
    scales = _Scales.of(document, name, state, before[place] if beliefs.before else None, now[place])
    found = live_routes(document, name, beliefs.now)
    weighed, further = list(found)[:MOST_WEIGHED], list(found)[MOST_WEIGHED:]
    withouts = {source: scales.without(source) for source in weighed}
    implied = _implied(document, found, [source for source in weighed if not scales.has_moved_from(withouts[source])])
    weighed = [source for source in weighed if source not in implied]
    found = {source: ways for source, ways in found.items() if source not in implied}
    parallel: dict[tuple[str, str], str] = {}
    for source in weighed:
        ways, without = found[source], withouts[source]
        if scales.has_moved_from(without):  # or else no path carries much, and ranking them is not worth the time
            ways = strongest_first(document, ways, beliefs.now, beliefs.before, place)
        by_effects = [way for way in ways if way.common_effects]
        if by_effects and ways[1:] and scales.is_idle_alone(source):
            ways = by_effects  # the others carry nothing by themselves
        found[source], route = ways, ways[0]
        is_rival = route.kind == "common effect" and are_rivals(document.acted_on, evidence, route, beliefs.now)
        label = _EXPLAINING_AWAY if is_rival else _KINDS[route.kind]
        beside = parallel_arcs(document.acted_on, route, beliefs.now)
        if second := by_another_cause(document.acted_on, route, evidence):
            beside = list(second.arcs)
        others = [f"Other paths run through {second.meeting[0]}."] if second else _other_paths(route, beside)
        parallel |= dict.fromkeys(beside, _KINDS[route.kind][1])
        sentences = [*_story(route, is_rival), *others, *(_other_route(document, way, route) for way in ways[1:])]
        story = " ".join(one[:-1] if one.endswith("..") else one for one in sentences)  # after "Lot no."
        paragraphs.append([label, (f" {story}", "")])
        if is_cut := shuts_out_findings(document, name, source):  # the cut may outweigh the path, or work against it
            paragraphs.append(_cut_off(source))
        paragraphs[-1] += [*scales.among_the_rest(source, without, in_all=is_cut), *scales.alone(source)]
    if further:
        paragraphs.append([(f"The evidence on {listed(further)} can also affect it.", "")])
    for source in implied:
        reason = f" {source} = {evidence[source]} is certain already, from the other evidence."
        paragraphs.append([("No effect.", "unreached"), (reason, ""), *scales.alone(source)])
    paragraphs += _unconnected(scales, [source for source in evidence if source not in (*found, *implied)])
    if len(found) > 1:
        paragraphs.append([("Together: ", ""), (shown, "strong"), (".", "")])

    # An arc takes the colour of the first route that uses it.
    firsts, later = [ways[0] for ways in found.values()], [route for name in weighed for route in found[name][1:]]
    arcs = _tones(later) | parallel | _tones(firsts)
    return Why(f"Why {shown}?", paragraphs, state), Spotlight(arcs=arcs)


def _most_telling(before: Sequence[float], now: Sequence[float]) -> int:
    """The state that rose most. If that was all but certain anyway, the rare one that fell most shows more."""
    rises = [round(after - earlier, 12) for after, earlier in zip(now, before, strict=True)]
    risen = rises.index(max(rises))
    return rises.index(min(rises)) if before[risen] > _ALL_BUT_CERTAIN else risen


def _implied(document: Document, reaching: Iterable[str], idle: Sequence[str]) -> list[str]:
    """The `idle` findings that others make certain. Of two that imply each other, the first is left to be explained."""
    rest, implied = {*reaching, *document.interventions}, []
    for source in reversed(idle):
        if follows_from(document, source, rest - {source}):
            rest.remove(source)
            implied.append(source)
    return implied[::-1]


def _tones(routes: Sequence[Route]) -> dict[tuple[str, str], str]:
    return {arc: _KINDS[route.kind][1] for route in reversed(routes) for arc in route.arcs}


def _other_paths(route: Route, arcs: Sequence[tuple[str, str]]) -> list[str]:
    nearest_first = sorted(arcs, key=lambda arc: route.nodes[-1] not in arc)
    others = dict.fromkeys(name for arc in nearest_first for name in arc if name not in route.nodes)
    return [f"Other paths run through {listed(others, most=3)}."] if others else []


def _story(route: Route, is_rival: bool) -> list[str]:
    """A short sentence for each stretch of the route, from the finding to the node."""
    source, target = route.nodes[0], route.nodes[-1]
    if not route.arcs:
        return [f"{source} has a finding of its own."]
    if route.kind == "common cause":
        return [f"{source} and {target} share a cause: {route.common_causes[0]}."]
    if route.kind != "common effect":
        through = f", through {listed(route.nodes[1:-1], most=4)}" if route.nodes[2:] else ""
        return [f"{source} is {'a cause' if route.kind == 'cause' else 'an effect'} of {target}{through}."]
    far, effect, near = route.meeting
    return [
        *([f"{source} is a clue to {far}."] if far != source else []),
        f"{far} and {near} are {'rival' if is_rival else 'both'} causes of {effect}.",
        *(_story(route.onward_from(near), is_rival=False) if near != target else []),
    ]


def _other_route(document: Document, route: Route, lead: Route) -> str:
    source, target = route.nodes[0], route.nodes[-1]
    if route.common_effects:
        effect = route.common_effects[-1]
        clue = nearest_below(document.acted_on, effect, document.findings.keys() - {source})
        return f"What {'is known' if clue == effect else f'{clue} tells us'} about {effect} links the two as well."
    if route.common_causes:
        both = f"{source} and {target}" if lead.common_effects else "The two"  # that story names other nodes too
        return f"{both} also share a cause: {route.common_causes[0]}."
    return f"{source} is also {'a cause' if route.kind == 'cause' else 'an effect'} of {target}."


@dataclass(frozen=True)
class _Scales:
    """Words for how far each finding or intervention moves one belief. A figure that is not exact is left unsaid."""

    document: Document
    name: str
    state: str
    before: float | None
    now: float | None

    @classmethod
    def of(cls, document: Document, name: str, state: str, before: float | None, now: float) -> "_Scales":
        exact_before, exact_now = (
            belief_given(document, kept, name, state) if belief in (0, 1) else belief  # it may only have rounded so
            for belief, kept in ((before, ()), (now, set(document.standing.nodes)))
        )
        return cls(document, name, state, exact_before, exact_now)

    def without(self, source: str) -> float | None:
        rest = set(self.document.standing.nodes) - {source}
        return belief_given(self.document, rest, self.name, self.state) if rest else self.before

    def has_moved_from(self, belief: float | None) -> bool:
        return belief is not None and self.now is not None and not _is_same(belief, self.now)

    def among_the_rest(self, source: str, without: float | None, in_all: bool = False) -> list[Run]:
        if without is None or self.now is None:
            return []
        subject = self._subject(source, in_all)
        if _is_same(without, self.now):
            return _sentence(f"{subject} leaves this at", self.now)
        verb = "raises" if self.now > without else "lowers"
        if percent(without) == percent(self.now):
            return _sentence(f"{subject} {verb} this, though it stays at", self.now)
        if self.document.standing.nodes != [source]:
            also = " or your earlier finding there" if source in self.document.overridden else ""
            return _sentence(f"{subject} {verb} this: without it{also}, this would be", without)
        return _sentence(f"{subject} {verb} this to", self.now)

    def is_idle_alone(self, source: str) -> bool:
        """Exactly so, since other findings can make much of a path that carries too little to show by itself."""
        alone = belief_given(self.document, [source], self.name, self.state)
        return alone is not None and self.before is not None and math.isclose(alone, self.before)

    def alone(self, source: str) -> list[Run]:
        if self.before is None or self.document.standing.nodes == [source]:
            return []
        if (alone := belief_given(self.document, [source], self.name, self.state)) is None:
            return []
        if _is_same(alone, self.before):
            return _sentence("Alone, it would leave this at", alone)
        verb = "raise" if alone > self.before else "lower"
        if percent(alone) == percent(self.before):
            return _sentence(f"Alone, it would {verb} this, though it stays at", alone)
        return _sentence(f"Alone, it would {verb} this from {percent(self.before)} to", alone)

    def _subject(self, source: str, in_all: bool) -> str:
        if source in self.document.interventions:
            return f"{'In all, setting' if in_all else 'Setting'} {source} = {self.document.interventions[source]}"
        finding = self.document.findings[source]
        if isinstance(finding, str) or set(finding) == {0, 1}:
            return describe(self.document.network.variable(source), finding)
        return f"The uncertain finding on {source}"


def _is_same(one: float, other: float) -> bool:
    """Two that read <0.01% may still be far apart."""
    lesser, greater = sorted(min(belief, 1 - belief) for belief in (one, other))
    noise = _ROUNDING if one > 0.5 else 0
    return percent(one) == percent(other) and greater <= _SAME_RISK * lesser + noise


def _sentence(words: str, belief: float) -> list[Run]:
    return [(f" {words} ", ""), (percent(belief), "strong"), (".", "")]


def _cut_off(name: str) -> list[Run]:
    role = f" {name} is set from outside, so findings on its effects cannot pass through it."
    return [("Cut off.", "unreached"), (role, "")]


def _unconnected(scales: _Scales, sources: Sequence[str]) -> list[list[Run]]:
    """For the evidence that has no route. An intervention can still matter, by the arcs that it cuts."""
    document = scales.document
    cutting = [name for name in sources if shuts_out_findings(document, scales.name, name)]
    paragraphs: list[list[Run]] = []
    for place, name in enumerate(cutting):
        size = scales.among_the_rest(name, scales.without(name)) if place < MOST_WEIGHED else []
        paragraphs.append([*_cut_off(name), *size])
    if idle := [name for name in sources if name not in cutting]:
        verb = "tells" if len(idle) == 1 else "tell"
        reason = f" As the evidence stands, {listed(idle)} {verb} us nothing new about {scales.name}."
        paragraphs.append([("No effect.", "unreached"), (reason, "")])
    return paragraphs
