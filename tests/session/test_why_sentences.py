"""Each sentence of “Why?” is read back, and its claim checked against the graph or by enumeration."""

import itertools
import re
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from engine import Document, Network
from engine.analysis.reach import evidence_reach
from engine.analysis.snapshot import snapshot
from engine.core.graph import digraph
from engine.core.intervention import intervene
from engine.core.numerals import percents
from engine.editing.scenario_edits import ToggleIntervention
from session import samples
from session.editor.why import why_panel
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, generated_documents, many_symptoms
from tests.engine.editing.helpers import edited


def paragraphs(document, name, state=None):
    why, _ = why_panel(document, name, state, snapshot(document.network, document.acted_on, document.findings))
    return ["".join(text for text, _ in runs) for runs in why.paragraphs]


def test_the_rival_cause_is_named_and_not_its_symptom():
    findings = {"Smoker": "yes", "X-ray": "abnormal", "Short of breath": "yes"}
    assert (
        "⇄ Explaining away. X-ray is a clue to TB or cancer. "
        "TB or cancer and Bronchitis are rival causes of Short of breath. "
        "X-ray = abnormal lowers this: without it, this would be 88.0%. Alone, it would raise this from 45.0% to 50.6%."
    ) in paragraphs(Document(chest_clinic(), findings=findings), "Bronchitis", "present")


def test_causes_that_need_each_other_are_no_rivals():
    network = oracles.binary_network(Fuel=([], 0.5), Spark=([], 0.5), Fire=(["Fuel", "Spark"], 0.9, 0.02, 0.02, 0.01))
    said = "\n".join(paragraphs(Document(network, findings={"Fire": "yes", "Spark": "yes"}), "Fuel", "yes"))
    assert "⇄ Common effect. Spark and Fuel are both causes of Fire. Spark = yes raises this" in said


def test_a_confounded_cause_names_the_confounder():
    said = paragraphs(Document(oracles.confounded(), findings={"X": "yes"}), "Y", "yes")
    # Of the 22 points, Z carries 0.3 * 0.4 and the arc 0.5 * 0.2.
    assert said[1] == "↷ Common cause. X and Y share a cause: Z. X is also a cause of Y. X = yes raises this to 82.0%."


def test_a_weak_confounder_comes_after_the_arc():
    network = oracles.binary_network(Z=([], 0.5), X=(["Z"], 0.9, 0.1), Y=(["Z", "X"], 0.9, 0.12, 0.88, 0.1))
    said = paragraphs(Document(network, findings={"X": "yes"}), "Y", "yes")[1]
    assert said.startswith("↓ Predictive. X is a cause of Y. The two also share a cause: Z. X = yes raises")


def test_an_intervention_that_shuts_out_a_finding_has_an_effect():
    document = Document(chest_clinic(), findings={"X-ray": "abnormal"}, interventions={"TB or cancer": "true"})
    _, cut, idle = paragraphs(document, "Lung cancer", "present")
    assert cut.endswith("Setting TB or cancer = true lowers this: without it, this would be 48.9%.")
    assert idle.startswith("No effect.")
    assert "TB or cancer" not in idle


def pond(**evidence):
    network = oracles.binary_network(
        Runoff=([], 0.2),
        Bloom=(["Runoff"], 0.6, 0.1),
        Poison=(["Runoff"], 0.1, 0.01),
        Stale=(["Bloom"], 0.7, 0.03),
        Kill=(["Stale", "Poison"], 0.9, 0.5, 0.6, 0.02),
    )
    return Document(network, **evidence)


def test_an_intervention_with_a_path_of_its_own_is_also_said_to_shut_findings_out():
    document = pond(findings={"Kill": "yes"}, interventions={"Stale": "no"})
    _, _, path, cut, _ = paragraphs(document, "Bloom", "yes")
    # This path raises the belief, and the cut lowers it by more.
    assert path.endswith("are rival causes of Kill. Poison and Bloom share a cause: Runoff.")
    assert cut.startswith(
        "Cut off. Stale is set from outside, so findings on its effects cannot pass through it. "
        "In all, setting Stale = no lowers this"
    )


def test_without_an_intervention_does_not_pass_over_the_finding_that_would_come_back():
    document = edited(pond(findings={"Bloom": "yes", "Kill": "yes"}), ToggleIntervention("Bloom", "no")).document
    said = "\n".join(paragraphs(document, "Stale", "yes"))
    assert "Bloom = no lowers this: without it or your earlier finding there, this would be" in said


def test_a_common_effect_with_no_finding_is_named_with_the_finding_below_it():
    network = oracles.binary_network(
        Sun=([], 0.5),
        Heat=(["Sun"], 0.9, 0.1),
        Bloom=(["Sun", "Heat"], 0.8, 0.5, 0.4, 0.1),
        Alarm=(["Bloom"], 0.9, 0.1),
    )
    said = "\n".join(paragraphs(Document(network, findings={"Heat": "yes", "Alarm": "no"}), "Sun", "yes"))
    assert "What Alarm tells us about Bloom links the two as well." in said


@pytest.mark.parametrize("is_set", [False, True])
def test_no_route_passes_a_node_that_is_certain_either_way(is_set):
    network = oracles.binary_network(
        Rain=([], 0.4),
        Soil=(["Rain"], 0.9, 0.2),
        Slide=(["Soil"], 0.5, 0.1),
        Closure=(["Slide"], 0.8, 0.0),
        River=(["Slide", "Rain"], 0.9, 0.6, 0.5, 0.1),
    )
    findings, interventions = ({}, {"Soil": "no"}) if is_set else ({"Soil": "no"}, {})
    document = Document(network, findings={"Closure": "yes", **findings}, interventions=interventions)
    said = "\n".join(paragraphs(document, "River", "yes"))
    assert "Soil is a cause" not in said
    assert ("Cut off. Soil is set" if is_set else "↷ Common cause. Soil and River share a cause: Rain.") in said
    assert "Closure and River share a cause: Slide." in said


def test_every_straight_path_is_lit_and_one_finding_opens_no_common_effect():
    either = 0.9, 0.6, 0.5, 0.1
    network = oracles.binary_network(
        Rain=([], 0.4),
        Care=([], 0.5),
        Level=(["Rain"], 0.9, 0.2),
        One=(["Rain", "Care"], *either),
        Two=(["Care"], 0.8, 0.1),
        Pumps=(["One", "Two"], *either),
        Flood=(["Level", "Pumps"], *either),
    )
    document = Document(network, findings={"Flood": "yes"})
    said = paragraphs(document, "Rain", "yes")[1]
    assert (
        "Flood is an effect of Rain, through Level. Other paths run through One and Pumps. Flood = yes raises" in said
    )
    _, lit = why_panel(document, "Rain", None, snapshot(network, network, document.findings))
    assert set(lit.arcs) == {
        ("Rain", "Level"),
        ("Level", "Flood"),
        ("Rain", "One"),
        ("One", "Pumps"),
        ("Pumps", "Flood"),
    }


def test_a_common_cause_further_up_is_lit_if_it_has_a_way_of_its_own():
    network = oracles.binary_network(
        Season=([], 0.5),
        Mites=(["Season"], 0.5, 0.3),
        Colony=(["Mites"], 0.3, 0.9),
        Weight=(["Colony"], 0.9, 0.1),
        Later=(["Mites"], 0.6, 0.4),
        Next=(["Colony", "Later"], 0.8, 0.9, 0.1, 0.2),
    )
    document = Document(network, findings={"Weight": "no"})
    assert "share a cause: Colony. Other paths run through Later and Mites." in paragraphs(document, "Next")[1]
    _, lit = why_panel(document, "Next", None, snapshot(network, network, document.findings))
    assert set(lit.arcs) == set(network.arcs) - {("Season", "Mites")}


def milk(**findings):
    network = oracles.binary_network(
        Warm=([], 0.1),
        Spoiled=(["Warm"], 0.3, 0.02),
        Sour=(["Spoiled"], 0.85, 0.03),
        Alarm=(["Warm"], 0.95, 0.02),
        Rejected=(["Sour", "Alarm"], 1, 1, 1, 0),
        Returned=(["Rejected"], 1, 0),
    )
    return Document(network, findings=findings)


def test_a_finding_that_the_others_make_certain_is_given_no_path():
    said = paragraphs(milk(Sour="yes", Rejected="yes"), "Warm", "yes")
    assert said[2].startswith("No effect. Rejected = yes is certain already, from the other evidence. Alone, it would")


def test_of_two_findings_that_make_each_other_certain_one_keeps_its_path():
    said = paragraphs(milk(Rejected="yes", Returned="yes"), "Warm", "yes")
    assert [paragraph.split(".")[0] for paragraph in said[1:]] == ["↑ Diagnostic", "No effect"]


def test_the_leading_path_pushes_the_way_that_the_belief_goes():
    random, leads = np.random.default_rng(0), set()
    for _ in range(60):
        spoiled, sour, alarm = ((random.uniform(0.3, 1), random.uniform(0, 0.1)) for _ in range(3))
        network = oracles.binary_network(
            Warm=([], random.uniform(0, 0.3)),
            Spoiled=(["Warm"], *spoiled),
            Sour=(["Spoiled"], *sour),
            Alarm=(["Warm"], *alarm),
            Rejected=(["Sour", "Alarm"], 1, 1, 1, random.uniform(0, 0.1)),
        )
        for said in paragraphs(Document(network, findings={"Sour": "yes", "Rejected": "yes"}), "Warm", "yes"):
            if moved := re.search(r"Sour = yes (raises|lowers)", said):
                leads.add((said.split(".")[0], moved[1]))
    assert leads == {("↑ Diagnostic", "raises"), ("⇄ Explaining away", "lowers")}


def bridge(**findings):
    network = oracles.binary_network(
        Salt=([], 0.5),
        North=(["Salt"], 0.5, 0.5),
        South=(["Salt"], 0.5, 0.5),
        Cracks=(["North", "South"], 0.91, 0.7, 0.7, 0.01),
        Limit=(["North", "South"], 0.9, 0.02, 0.9, 0.01),
    )
    return Document(network, findings=findings)


def test_the_stronger_of_two_common_causes_is_named_first():
    assert (
        "share a cause: South. Other paths run through North and Salt." in paragraphs(bridge(Cracks="yes"), "Limit")[1]
    )


def test_a_finding_that_alone_changes_nothing_is_explained_by_its_common_effect():
    said = "\n".join(paragraphs(bridge(Cracks="yes", South="yes"), "North", "yes"))
    assert "⇄ Explaining away. South and North are rival causes of Cracks. South = yes lowers" in said


@pytest.mark.parametrize("false_alarms", [0.002, 0.7])
def test_a_rare_event_that_becomes_likelier_is_not_said_to_stay_as_it_was(false_alarms):
    network = oracles.binary_network(Outage=([], 5e-8), Alert=(["Outage"], 0.9, false_alarms))
    said = paragraphs(Document(network, findings={"Alert": "yes"}), "Outage", "yes")[1]
    assert said.endswith("Alert = yes raises this, though it stays at <0.01%.")


def test_a_clue_to_two_rivals_leads_with_the_one_that_carries_the_change():
    network = oracles.binary_network(
        Battery=([], 0.9),
        Fuel=([], 0.8),
        Motor=([], 0.9),
        Gauge=(["Battery", "Fuel"], 0.95, 0.02, 0.5, 0.01),
        Starts=(["Battery", "Fuel", "Motor"], 0.99, *[0.01] * 7),
    )
    said = "\n".join(paragraphs(Document(network, findings={"Starts": "no", "Gauge": "yes"}), "Motor", "no"))
    assert re.search(r"Gauge is a clue to Fuel\..* of Starts\. Other paths run through Battery\.", said)


def test_two_calls_make_an_earthquake_a_rival():
    network = samples.open_network("burglar-alarm.beliefboard.json").network
    document = Document(network, findings={"John calls": "yes", "Mary calls": "yes", "Earthquake": "yes"})
    assert "Earthquake and Burglary are rival causes of Alarm." in "\n".join(paragraphs(document, "Burglary", "yes"))


@pytest.mark.parametrize(("state", "share"), [("yes", ">99.99%"), ("no", "<0.01%")])
def test_hundreds_of_findings_leave_nothing_certain(state, share):
    network, findings = many_symptoms(400, 0.1, 0.01)
    assert f"leaves this at {share}" in paragraphs(Document(network, findings=findings), "Ill", state)[1]


class Truth:
    def __init__(self, document, target, state):
        self.document, self.target, self.graph = document, target, digraph(document.acted_on)
        self.place = document.network.states(target).index(state)
        self.evidence = {**document.findings, **document.interventions}
        self.opened = set(self.evidence).union(*(nx.ancestors(self.graph, name) for name in self.evidence))

    def beliefs(self, kept, node):
        seen = {name: finding for name, finding in self.document.findings.items() if name in kept}
        network = intervene(self.document.network, {n: s for n, s in self.document.interventions.items() if n in kept})
        table = oracles.marginal(network, oracles.joint(network, seen), node)
        return table / table.sum() if table.any() else table

    def belief(self, kept):
        return self.beliefs(kept, self.target)[self.place]

    def shows(self, kept, text):
        """To the digits shown, and certain only if it is."""
        beliefs = self.beliefs(kept, self.target)
        return text in {
            percents((beliefs * nudge if beliefs.max() < 1 else beliefs).tolist())[self.place]
            for nudge in (1 - 1e-12, 1 + 1e-12)
        }

    def open_paths(self, source):
        """Each with its common effects and causes. A node that is certain with and without `source` blocks."""
        now = {name: self.beliefs(self.evidence, name) > 0 for name in self.graph}
        without = {name: self.beliefs(set(self.evidence) - {source}, name) > 0 for name in now if now[name].sum() == 1}
        fixed = {name for name in without if (without[name] == now[name]).all()}
        for path in nx.all_simple_paths(self.graph.to_undirected(), source, self.target):
            inward = {
                b: self.graph.has_edge(a, b) + self.graph.has_edge(c, b)
                for a, b, c in zip(path, path[1:], path[2:], strict=False)
            }
            if all(
                n in self.opened if arcs == 2 else not isinstance(self.evidence.get(n), str) and n not in fixed
                for n, arcs in inward.items()
            ):
                yield path, [n for n in inward if inward[n] == 2], [n for n in inward if inward[n] == 0]

    def cut_changes_nothing(self, source):
        """Whether no finding lies below an intervention, or observing it would do the same."""
        others = {name: state for name, state in self.document.interventions.items() if name != source}
        network = intervene(self.document.network, others)
        if not nx.descendants(digraph(network), source) & self.document.findings.keys():
            return True
        seen = {**self.document.findings, source: self.document.interventions[source]}
        table = oracles.marginal(network, oracles.joint(network, seen), self.target)
        return not table.any() or table / table.sum() == pytest.approx(self.beliefs(self.evidence, self.target))

    def compete(self, effect, rival, own):
        """Whether, with its other parents fixed, the evidence on `effect` never favours both more than each apart."""
        network = self.document.acted_on
        others = set(self.evidence) - {effect, *nx.descendants(self.graph, effect)}
        now, apart = self.beliefs(self.evidence, effect), self.beliefs(others, effect)
        fit = network.table(effect) @ np.divide(now, apart, out=np.zeros(len(now)), where=apart > 0)
        parents = network.parents(effect)
        for axis, parent in enumerate(parents):
            if parent != rival and isinstance(self.evidence.get(parent), str):
                fit = fit.take([network.states(parent).index(self.evidence[parent])], axis)
        fit = np.moveaxis(fit, [parents.index(rival), parents.index(own)], [0, 1])
        for a, b, c, d in itertools.product(*(range(size) for size in np.repeat(fit.shape[:2], 2))):
            is_rising = fit[a].sum() > fit[b].sum() + 1e-9 and fit[:, c].sum() > fit[:, d].sum() + 1e-9
            if is_rising and (fit[a, c] * fit[b, d] > fit[a, d] * fit[b, c] + 1e-9).any():
                return False
        return True


def names_in(text):
    return re.findall(r"n\d", text or "")


def check_stretch(truth, start, sentence, paths):
    """A sentence that leads from `start` to the target by no common effect, along one of `paths`."""
    target = truth.target
    if said := re.fullmatch(rf"{start} is (a cause|an effect) of {target}(?:, through (.*))?", sentence):
        path = [start, *names_in(said[2]), target]
        assert path in paths
        assert nx.is_path(truth.graph, path if said[1] == "a cause" else path[::-1])
        return said[1]
    cause = re.fullmatch(rf"{start} and {target} share a cause: (n\d)", sentence)[1]
    assert cause not in (start, target)
    assert any(
        nx.is_path(truth.graph, path[path.index(cause) :]) and nx.is_path(truth.graph, path[path.index(cause) :: -1])
        for path in paths
        if cause in path
    )
    return "shared cause"


def check_story(truth, source, sentences):
    """Gives the kinds of claim."""
    paths = list(truth.open_paths(source))
    if clue := re.fullmatch(rf"{source} is a clue to (n\d)", sentences[0]):
        sentences = sentences[1:]
        yield "a clue"
    first, *rest = sentences
    for sentence in list(rest):
        if said := re.fullmatch(rf"{source} is also (a cause|an effect) of {truth.target}", sentence):
            assert any(nx.is_path(truth.graph, path if said[1] == "a cause" else path[::-1]) for path, *_ in paths)
            yield "also straight"
        elif said := re.fullmatch(rf"(?:The two|{source} and {truth.target}) also share a cause: (n\d)", sentence):
            assert any(causes == [said[1]] and not effects for _, effects, causes in paths)
            yield "also a cause"
        if said:
            rest.remove(sentence)
    rival = clue[1] if clue else source
    if said := re.fullmatch(rf"{rival} and (n\d) are (rival|both) causes of (n\d)", first):
        own, effect = said[1], said[3]
        ends = [path[path.index(effect) - 1 :] for path, effects, _ in paths if effects[-1:] == [effect]]
        onward = [end[2:] for end in ends if end[:3] == [rival, effect, own]]
        assert onward
        assert said[2] == "both" or truth.compete(effect, rival, own)
        yield f"{said[2]} causes"
        if own != truth.target:
            yield f"then {check_stretch(truth, own, rest.pop(0), onward)}"
        if rest:
            other = re.fullmatch(r"Other paths run through (n\d)", rest.pop())[1]
            assert other != rival
            assert any(end[:3] == [other, effect, own] for end in ends)
        assert not rest
        return
    assert not clue
    yield check_stretch(truth, source, first, [path for path, _, _ in paths])
    for sentence in rest:
        if said := re.fullmatch(r"Other paths run through (.*)", sentence):
            alike = [path for path, effects, causes in paths if not effects and bool(causes) == ("share" in first)]
            assert set(names_in(said[1])) <= {name for path in alike for name in path} - set(names_in(first))
        else:
            said = re.fullmatch(r"What (?:is known|(n\d) tells us) about (n\d) links the two as well", sentence)
            effect = said[2]
            assert (said[1] or effect) in truth.evidence.keys() - {source}
            assert not said[1] or said[1] in nx.descendants(truth.graph, effect)
            assert any(effect in effects for _, effects, _ in paths)
            yield "also an effect"


def check_size(truth, source, sentence):
    """Gives the kind of claim, if it is one about numbers."""
    everything, rest = set(truth.evidence), set(truth.evidence) - {source}
    if said := re.fullmatch(r"Alone, it would (raise|lower) this from (\S+) to (\S+)", sentence):
        start, end, kind = (), {source}, f"alone, {said[1]}"
        assert truth.shows(start, said[2])
        assert truth.shows(end, said[3])
    elif said := re.fullmatch(r"Alone, it would leave this at (\S+)", sentence):
        assert truth.shows((), said[1])
        assert truth.shows({source}, said[1])
        return "alone, leave"
    elif said := re.fullmatch(r".* (raise|lower)s this: without it, this would be (\S+)", sentence):
        start, end, kind = rest, everything, f"among others, {said[1]}"
        assert truth.shows(start, said[2])
    elif said := re.fullmatch(r".* (raise|lower)s this to (\S+)", sentence):
        start, end, kind = (), everything, f"only, {said[1]}"
        assert truth.shows(end, said[2])
        assert truth.shows({source}, said[2])
    elif said := re.fullmatch(r".* (raise|lower)s? this, though it stays at (\S+)", sentence):
        start, end = ((), {source}) if sentence.startswith("Alone") else (rest, everything)
        assert truth.shows(start, said[2])
        assert truth.shows(end, said[2])
        kind = "leaves"
    elif said := re.fullmatch(r".* leaves this at (\S+)", sentence):
        assert truth.shows(rest, said[1])
        assert truth.shows(everything, said[1])
        return "leaves"
    else:
        return None
    assert (truth.belief(end) > truth.belief(start)) == (said[1] == "raise")
    is_setting = sentence.startswith(("Setting", "In all, setting"))
    assert sentence.startswith("Alone") or is_setting == (source in truth.document.interventions)
    return kind


def check_paragraph(truth, paragraph, mentioned):
    everything, (label, *sentences) = set(truth.evidence), paragraph.removesuffix(".").split(". ")
    if said := re.fullmatch(r"Before any evidence, s\d was (\S+)|Together: (\S+)", label):
        assert truth.shows((), said[1]) if said[1] else truth.shows(everything, said[2])
        yield "before or together"
    elif said := re.match(r"No effect\. (n\d) = s(\d) is certain already, from the other evidence", paragraph):
        assert truth.beliefs(everything - {said[1]}, said[1])[int(said[2])] == pytest.approx(1, abs=1e-12)
        assert all(check_size(truth, said[1], sentence) for sentence in sentences[1:])
        mentioned.append(said[1])
        yield "certain already"
    elif label == "No effect":
        *idle, about = names_in(paragraph)
        assert about == truth.target
        for name in idle:
            assert not list(truth.open_paths(name))
            rest = truth.beliefs(everything - {name}, truth.target)
            assert not rest.any() or rest == pytest.approx(truth.beliefs(everything, truth.target))
        mentioned += idle
        yield label
    else:
        source = names_in(sentences[0])[0]
        has_path = label == "Cut off" and source in mentioned
        mentioned += [] if has_path else [source]
        assert (label == "⇄ Explaining away") == ("rival causes" in paragraph)
        if label == "Cut off":
            assert source in truth.document.interventions
            assert has_path == bool(list(truth.open_paths(source)))
            assert not sentences[1:] or has_path == sentences[1].startswith("In all")
            sentences = sentences[1:]
            yield "Cut off, with a path" if has_path else label
        elif source == truth.target:
            assert sentences.pop(0) == f"{source} has a finding of its own"
            yield "own finding"
        sizes = [check_size(truth, source, sentence) for sentence in sentences]
        yield from filter(None, sizes)
        if label != "Cut off" and source in truth.document.interventions and any(sizes):
            assert truth.cut_changes_nothing(source)
        if story := [sentence for sentence, size in zip(sentences, sizes, strict=True) if not size]:
            yield from check_story(truth, source, story)


def zigzags():
    """Routes longer than small random networks have: n2 – n3 → n4 ← n5 – n1 – n0, with each dash either way round."""
    random = np.random.default_rng(0)
    for turns in itertools.product((1, -1), repeat=3):
        loose = zip([("n2", "n3"), ("n5", "n1"), ("n1", "n0")], turns, strict=True)
        arcs, tables = [("n3", "n4"), ("n5", "n4"), *(arc[::turn] for arc, turn in loose)], {}
        for name in (f"n{number}" for number in range(6)):
            parents = [parent for parent, child in arcs if child == name]
            tables[name] = (["s0", "s1"], parents, random.dirichlet([1, 1], [2] * len(parents)))
        yield Document(Network.from_tables(tables), findings={"n2": "s0", "n4": "s0"})


def test_every_claim_holds_on_generated_networks():
    claims = Counter()
    for document in [*generated_documents(260), *zigzags()]:
        evidence = {**document.findings, **document.interventions}
        reach = evidence_reach(document.acted_on, evidence)
        for target in [name for name in document.network.names if not isinstance(evidence.get(name), str)][:2]:
            truth, mentioned = Truth(document, target, "s0"), []
            for paragraph in paragraphs(document, target, "s0"):
                claims.update(check_paragraph(truth, paragraph, mentioned))
            assert sorted(mentioned) == sorted(evidence)
            assert reach[target] != "unreached" or truth.belief(evidence) == pytest.approx(truth.belief(()))
    assert set(claims) == {
        *(
            "a cause",
            "an effect",
            "also straight",
            "shared cause",
            "also a cause",
            "also an effect",
            "own finding",
            "No effect",
            "Cut off",
            "Cut off, with a path",
            "certain already",
        ),
        *("rival causes", "both causes", "a clue", "then a cause", "then an effect", "then shared cause"),
        *("alone, raise", "alone, lower", "alone, leave", "among others, raise", "among others, lower"),
        *("only, raise", "only, lower", "leaves", "before or together"),
    }


def test_a_name_that_ends_in_a_full_stop_gets_no_second():
    network = oracles.binary_network(
        **{"Lot no.": ([], 0.5), "A": (["Lot no."], 0.9, 0.2), "B": (["Lot no."], 0.7, 0.1)}
    )
    assert "share a cause: Lot no. A = yes" in paragraphs(Document(network, findings={"A": "yes"}), "B")[1]


def test_a_faint_chain_that_another_finding_strengthens_is_not_taken_for_a_common_effect():
    network = oracles.binary_network(
        Drain=([], 0.09),
        Pond=([], 0.2),
        Erosion=(["Drain", "Pond"], 0.004, 0.002, 0.0002, 0.0001),
        Seepage=(["Erosion"], 0.9, 0.001),
        Breach=(["Erosion", "Pond"], 0.6, 0.5, 0.0002, 0.0001),
    )
    said = paragraphs(Document(network, findings={"Seepage": "yes", "Breach": "no"}), "Drain", "yes")
    assert any(one.startswith("↑ Diagnostic. Breach is an effect of Drain, through Erosion.") for one in said)


def test_a_rare_event_that_becomes_rarer_is_explained_and_not_its_complement():
    network = oracles.binary_network(Quake=([], 0.001), Alarm=(["Quake"], 0.9, 0.01))
    assert paragraphs(Document(network, findings={"Alarm": "no"}), "Quake")[0] == "Before any evidence, yes was 0.1%."
