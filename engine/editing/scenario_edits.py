"""Edits to the interventions, and to the scenarios."""

from collections.abc import Mapping
from dataclasses import replace

from engine.core.errors import UserError
from engine.core.findings import Finding
from engine.core.phrases import quoted
from engine.editing.edit import Edit, Outcome
from engine.editing.finding_edits import EvidenceEdit, Retract
from engine.model.document import Document
from engine.model.losses import Loss, Lost
from engine.model.scenarios import Scenario


class ToggleIntervention(EvidenceEdit, frozen=True, tag="ToggleIntervention"):
    """do(node = state), or stop doing so."""

    node: str
    state: str

    def perform(self, document: Document) -> Outcome:
        if document.interventions.get(self.node) == self.state:
            return Retract((self.node,)).perform(document)
        others = {name: state for name, state in document.interventions.items() if name != self.node}
        message = (
            f"{quoted(self.node)} is now set from outside, so it moves its effects but says nothing of its causes."
        )
        return Outcome(replace(document, interventions={**others, self.node: self.state}), message)


class SaveScenario(Edit, frozen=True, tag="SaveScenario"):
    """Keep the present findings and interventions under a name, in place of any scenario that has it."""

    discards = (Lost.SCENARIO_FINDING,)  # the whole of the earlier one is named instead

    name: str

    def perform(self, document: Document) -> Outcome:
        if not (name := self.name.strip()):
            raise UserError("A scenario needs a name. Type one.")
        changed = replace(document, scenarios={**document.scenarios, name: document.standing})
        is_replaced = name in document.scenarios and document.scenarios[name] != document.standing
        losses = (Loss(Lost.SCENARIO, detail=quoted(name)),) if is_replaced else ()
        return Outcome(changed, f"Saved these findings as {quoted(name)}.", losses=losses)


class LoadScenario(EvidenceEdit, frozen=True, tag="LoadScenario"):
    name: str

    def perform(self, document: Document) -> Outcome:
        return Outcome(document.with_standing(_scenario(document, self.name)))


class SetEvidence(EvidenceEdit, frozen=True):
    """Put these in place of all findings and interventions."""

    evidence: Scenario
    overridden: Mapping[str, Finding] = {}

    def perform(self, document: Document) -> Outcome:
        gone = dict.fromkeys(name for name in self.evidence.nodes if name not in document.nodes)
        changed = document.with_standing(self.evidence.renamed(gone))
        return Outcome(replace(changed, overridden=self.overridden))


class DeleteScenario(Edit, frozen=True, tag="DeleteScenario"):
    discards = (Lost.SCENARIO,)

    name: str

    def perform(self, document: Document) -> Outcome:
        _scenario(document, self.name)
        scenarios = {name: scenario for name, scenario in document.scenarios.items() if name != self.name}
        return Outcome(replace(document, scenarios=scenarios), f"Deleted the scenario {quoted(self.name)}.")


class RenameScenario(Edit, frozen=True, tag="RenameScenario"):
    discards = (Lost.SCENARIO,)

    scenario: str
    name: str

    def perform(self, document: Document) -> Outcome:
        _scenario(document, self.scenario)
        name = self.name.strip() or self.scenario
        if name != self.scenario and name in document.scenarios:
            raise UserError(f"There is already a scenario called {quoted(name)}. Choose another name.")
        scenarios = {name if old == self.scenario else old: one for old, one in document.scenarios.items()}
        return Outcome(replace(document, scenarios=scenarios))


def _scenario(document: Document, name: str) -> Scenario:
    if name not in document.scenarios:
        raise UserError(f"There is no scenario called {quoted(name)}. Choose another.")
    return document.scenarios[name]
