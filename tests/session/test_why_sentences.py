"""Each sentence of “Why?” is read back, and its claim checked against the graph or by enumeration."""

import itertools
import re
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from engine import Document
from engine.analysis.reach import evidence_reach
from engine.analysis.snapshot import snapshot
from engine.core.graph import digraph
from engine.core.intervention import intervene
from engine.core.numerals import percents
from session import samples
from session.editor.why import why_panel
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, generated_documents, many_symptoms


def paragraphs(document, name, state=None):
    why, _ = why_panel(document, name, state, snapshot(document.network, document.acted_on, document.findings))
    return ["".join(text for text, _ in runs) for runs in why.paragraphs]


def test_the_rival_cause_is_named_and_not_its_symptom():
    findings = {"Smoker": "yes", "X-ray": "abnormal", "Short of breath": "yes"}
    assert (
        "⇄ Explaining away. X-ray bears on TB or cancer, which is a rival cause of Short of breath. "
        "X-ray = abnormal lowers this: without it, this would be 88.0%. Alone, it would raise this from 45.0% to 50.6%."
    ) in paragraphs(Document(chest_clinic(), findings=findings), "Bronchitis", "present")


def test_causes_that_need_each_other_are_no_rivals():
    network = oracles.binary_network(Fuel=([], 0.5), Spark=([], 0.5), Fire=(["Fuel", "Spark"], 0.9, 0.02, 0.02, 0.01))
    said = "\n".join(paragraphs(Document(network, findings={"Fire": "yes", "Spark": "yes"}), "Fuel", "yes"))
    assert "⇄ Common effect. Spark is another cause of Fire. Spark = yes raises this" in said


def test_a_confounded_cause_names_the_confounder():
    said = paragraphs(Document(oracles.confounded(), findings={"X": "yes"}), "Y", "yes")
    assert (
        "X is a cause. It also reaches this node through the common cause Z. X = yes raises this to 82.0%." in said[1]
    )


def test_an_intervention_that_shuts_out_a_finding_has_an_effect():
    document = Document(chest_clinic(), findings={"X-ray": "abnormal"}, interventions={"TB or cancer": "true"})
    _, cut, idle = paragraphs(document, "Lung cancer", "present")
    assert cut.endswith("Setting TB or cancer = true lowers this: without it, this would be 48.9%.")
    assert idle.startswith("No effect.")
    assert "TB or cancer" not in idle


def test_two_calls_make_an_earthquake_a_rival():
    network = samples.open_network("burglar-alarm.beliefboard.json").network
    document = Document(network, findings={"John calls": "yes", "Mary calls": "yes", "Earthquake": "yes"})
    assert "Earthquake is a rival cause of Alarm." in "\n".join(paragraphs(document, "Burglary", "yes"))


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
        """Each with its common effects and its common causes."""
        for path in nx.all_simple_paths(self.graph.to_undirected(), source, self.target):
            inward = {
                b: self.graph.has_edge(a, b) + self.graph.has_edge(c, b)
                for a, b, c in zip(path, path[1:], path[2:], strict=False)
            }
            if all(
                n in self.opened if arcs == 2 else not isinstance(self.evidence.get(n), str)
                for n, arcs in inward.items()
            ):
                yield path, [n for n in inward if inward[n] == 2], [n for n in inward if inward[n] == 0]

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


def check_route(truth, source, sentence):
    """Gives the kind of claim."""
    graph, target, paths = truth.graph, truth.target, list(truth.open_paths(source))
    if said := re.fullmatch(r"n\d is (a cause|an effect)(?:, through (.*))?", sentence):
        path = [source, *names_in(said[2]), target]
        assert (path, [], []) in paths
        assert nx.is_path(graph, path if said[1] == "a cause" else path[::-1])
        return said[1]
    if said := re.fullmatch(r"n\d shares the cause (n\d) with this node", sentence):
        assert ([], [said[1]]) in [(effects, causes) for _, effects, causes in paths]
        return "shared cause"
    if said := re.fullmatch(r"It also reaches this node (.*)", sentence):
        for cause in re.findall(r"the common cause (n\d)", said[1]):
            assert any(causes == [cause] and not effects for _, effects, causes in paths)
        for effect in re.findall(r"the common effect (n\d)", said[1]):
            assert any(effect in effects for _, effects, _ in paths)
        assert re.fullmatch(r"through the common \w+ n\d( and the common effect n\d)?", said[1])
        return "other route"
    pattern = r"n\d (?:bears on (n\d), which )?is (a rival|another) cause of (n\d)(?:, beside (n\d), which (.*))?"
    said = re.fullmatch(pattern, sentence)
    rival, effect, beside = said[1] or source, said[3], said[4]
    ends = [path[path.index(effect) - 1 :] for path, effects, _ in paths if effects[-1:] == [effect]]
    ends = [end for end in ends if end[0] == rival and (end[2] == beside if beside else nx.is_path(graph, end[:0:-1]))]
    assert ends
    if said[5] == "is a cause of this node":
        assert nx.has_path(graph, beside, target)
    elif beside:
        cause = re.fullmatch(r"shares the cause (n\d) with this node", said[5])[1]
        assert {beside, target} <= nx.descendants(graph, cause)
    if said[2] == "a rival":
        assert any(truth.compete(effect, rival, end[2]) for end in ends)
    return f"{said[2]} cause{', beside' if beside else ''}"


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
    elif said := re.fullmatch(r".* leaves this at (\S+)", sentence):
        assert truth.shows(rest, said[1])
        assert truth.shows(everything, said[1])
        return "leaves"
    else:
        return None
    assert (truth.belief(end) > truth.belief(start)) == (said[1] == "raise")
    assert sentence.startswith("Alone") or sentence.startswith("Setting") == (source in truth.document.interventions)
    return kind


def check_paragraph(truth, paragraph, mentioned):
    everything, (label, *sentences) = set(truth.evidence), paragraph.removesuffix(".").split(". ")
    if said := re.fullmatch(r"Before any evidence, s\d was (\S+)|Together: (\S+)", label):
        assert truth.shows((), said[1]) if said[1] else truth.shows(everything, said[2])
        yield "before or together"
    elif label == "No effect":
        for name in names_in(paragraph):
            assert not list(truth.open_paths(name))
            rest = truth.beliefs(everything - {name}, truth.target)
            assert not rest.any() or rest == pytest.approx(truth.beliefs(everything, truth.target))
        mentioned += names_in(paragraph)
        yield label
    else:
        source = names_in(sentences[0])[0]
        mentioned.append(source)
        assert (label == "⇄ Explaining away") == ("a rival cause" in paragraph)
        if label == "Cut off":
            assert source in truth.document.interventions
            assert not list(truth.open_paths(source))
            sentences = sentences[1:]
            yield label
        elif source == truth.target:
            assert sentences.pop(0) == f"{source} has a finding of its own"
            yield "own finding"
        for sentence in sentences:
            yield check_size(truth, source, sentence) or check_route(truth, source, sentence)


def test_every_claim_holds_on_generated_networks():
    claims = Counter()
    for document in generated_documents(260):
        evidence = {**document.findings, **document.interventions}
        reach = evidence_reach(document.acted_on, evidence)
        for target in [name for name in document.network.names if not isinstance(evidence.get(name), str)][:2]:
            truth, mentioned = Truth(document, target, "s0"), []
            for paragraph in paragraphs(document, target, "s0"):
                claims.update(check_paragraph(truth, paragraph, mentioned))
            assert sorted(mentioned) == sorted(evidence)
            assert reach[target] != "unreached" or truth.belief(evidence) == pytest.approx(truth.belief(()))
    assert set(claims) == {
        *("a cause", "an effect", "shared cause", "other route", "own finding", "No effect", "Cut off"),
        *("a rival cause", "another cause", "a rival cause, beside", "another cause, beside"),
        *("alone, raise", "alone, lower", "alone, leave", "among others, raise", "among others, lower"),
        *("only, raise", "only, lower", "leaves", "before or together"),
    }
