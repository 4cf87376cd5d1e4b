"""Edits to the steps of a presentation."""

from dataclasses import replace

from engine.core.errors import UserError
from engine.editing.edit import Edit, Outcome
from engine.editing.graph_edits import Coordinate
from engine.model.document import Document
from engine.model.scenarios import Scenario, Step

View = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class RecordStep(Edit, frozen=True):
    """Keep the findings as they stand as a new last step, or else in the step `number`."""

    node: str | None = None
    view: View | None = None
    number: int | None = None

    def perform(self, document: Document) -> Outcome:
        steps, scenario = list(document.steps), Scenario(document.findings, document.interventions)
        if self.number is None:
            steps.append(Step(scenario, self.node, self.view))
        else:
            steps[self.number] = replace(
                _step(document, self.number), scenario=scenario, node=self.node, view=self.view
            )
        message = f"Recorded step {len(steps) if self.number is None else self.number + 1}."
        return Outcome(replace(document, steps=tuple(steps)), message)


class DescribeStep(Edit, frozen=True):
    number: int
    caption: str | None = None
    guess_first: bool | None = None

    def perform(self, document: Document) -> Outcome:
        steps, step = list(document.steps), _step(document, self.number)
        caption = step.caption if self.caption is None else self.caption.strip()
        guess_first = step.guess_first if self.guess_first is None else self.guess_first
        steps[self.number] = replace(step, caption=caption, guess_first=guess_first)
        return Outcome(replace(document, steps=tuple(steps)))


class MoveStep(Edit, frozen=True):
    number: int
    to: int | None  # None deletes it

    def perform(self, document: Document) -> Outcome:
        step, steps = _step(document, self.number), list(document.steps)
        del steps[self.number]
        if self.to is not None:
            steps.insert(max(0, self.to), step)
        return Outcome(replace(document, steps=tuple(steps)))


class GoToStep(Edit, frozen=True):
    number: int

    def perform(self, document: Document) -> Outcome:
        scenario = _step(document, self.number).scenario
        return Outcome(replace(document, findings=scenario.findings, interventions=scenario.interventions))


def _step(document: Document, number: int) -> Step:
    if not 0 <= number < len(document.steps):
        raise UserError(f"There is no step {number + 1}. Choose one from the list.")
    return document.steps[number]
