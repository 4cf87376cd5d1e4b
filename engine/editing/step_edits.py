"""Edits to the steps of a presentation."""

from dataclasses import replace

from msgspec import structs

from engine.core.errors import UserError
from engine.editing.edit import Edit, Outcome
from engine.editing.finding_edits import EvidenceEdit
from engine.model.collapsing import collapsed_states, with_collapsed_states
from engine.model.diagram import View
from engine.model.document import Document
from engine.model.footprints import Footprints
from engine.model.losses import Lost
from engine.model.scenarios import Step


class RecordStep(Edit, frozen=True, tag="RecordStep"):
    """Keep the findings and groups as they stand as a new last step, or else in the step `number`."""

    discards = (Lost.STEP_FINDING,)

    node: str | None = None
    view: View | None = None  # the part of the canvas that is in view, if that is not all of it
    number: int | None = None

    def perform(self, document: Document) -> Outcome:
        shown = _in_view(document, self.view) if self.view else ()
        steps, collapsed = list(document.steps), collapsed_states(document)
        step = Step(document.findings, document.interventions, node=self.node, shown=shown, collapsed=collapsed)
        if self.number is None:
            steps.append(step)
        else:
            earlier = _step(document, self.number)
            steps[self.number] = structs.replace(step, caption=earlier.caption, guess_first=earlier.guess_first)
        message = f"Recorded step {len(steps) if self.number is None else self.number + 1}."
        return Outcome(replace(document, steps=tuple(steps)), message)


class DescribeStep(Edit, frozen=True, tag="DescribeStep"):
    number: int
    caption: str | None = None
    guess_first: bool | None = None
    accepts_losses: bool = False  # takes away the mark that it got when an edit changed its findings

    def perform(self, document: Document) -> Outcome:
        steps, step = list(document.steps), _step(document, self.number)
        caption = step.caption if self.caption is None else self.caption.strip()
        guess_first = step.guess_first if self.guess_first is None else self.guess_first
        lost = () if self.accepts_losses else step.lost
        steps[self.number] = structs.replace(step, caption=caption, guess_first=guess_first, lost=lost)
        return Outcome(replace(document, steps=tuple(steps)))


class MoveStep(Edit, frozen=True, tag="MoveStep"):
    discards = (Lost.STEPS, Lost.STEP_FINDING)  # steps are compared by their numbers

    number: int
    to: int | None  # None deletes it

    def perform(self, document: Document) -> Outcome:
        step, steps = _step(document, self.number), list(document.steps)
        del steps[self.number]
        if self.to is not None:
            steps.insert(max(0, self.to), step)
        return Outcome(replace(document, steps=tuple(steps)))


class GoToStep(EvidenceEdit, frozen=True, tag="GoToStep"):
    number: int

    def perform(self, document: Document) -> Outcome:
        step = _step(document, self.number)
        return Outcome(with_collapsed_states(document.with_standing(step), step.collapsed))


def _step(document: Document, number: int) -> Step:
    if not 0 <= number < len(document.steps):
        raise UserError(f"There is no step {number + 1}. Choose one from the list.")
    return document.steps[number]


def _in_view(document: Document, view: View) -> tuple[str, ...]:
    """The nodes of a collapsed group count as standing where its card does."""
    footprints = Footprints(document)
    places = {
        name: tuple(footprints.boxes[thing].mean(axis=0))
        for thing in footprints.in_sight()
        for kind, name in footprints.leaves(thing)
        if kind == "node"
    }
    return document.diagram.moved(places).within(view)
