"""An edit, and the one way to apply it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

import msgspec

from engine.core.errors import ImpossibleEvidence, UserError
from engine.core.findings import describe
from engine.editing.differences import losses_between
from engine.inference.solver import solve
from engine.model.document import Document
from engine.model.losses import Loss, Lost, worded


@dataclass(frozen=True)
class Outcome:
    document: Document
    message: str = ""  # what happened, above all to the tables
    select: tuple[str, ...] | None = None  # nodes that the user will want to work on next
    losses: tuple[Loss, ...] = ()  # what went that the user did not ask to lose
    renamed: Mapping[str, str] = field(default_factory=dict)  # nodes' new names, by their old ones

    @property
    def told(self) -> str:
        """The message, and then the losses."""
        return " ".join([self.message, *worded(self.losses)]).strip()


class Edit(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    """Edits name nodes and states, never places, so one that arrives late still means what the user meant.

    One that the browser sends spells out its `tag`. Browsers store unsent commands, so that never changes.
    """

    discards: ClassVar[tuple[Lost, ...]] = ()  # what it is meant to take away; anything else that goes is a loss

    def perform(self, document: Document) -> Outcome:
        raise NotImplementedError


class Ambiguous(UserError):
    """An edit that could mean several things. Each choice is a label, and the edit that settles it that way."""

    def __init__(self, question: str, choices: dict[str, Edit]) -> None:
        super().__init__(question)
        self.choices = choices


def apply(document: Document, edit: Edit) -> Outcome:
    """The document after the edit, with findings that are possible. A `UserError` leaves everything as it was."""
    outcome = edit.perform(document)
    if outcome.document is document:
        return outcome
    unasked = [
        loss for loss in losses_between(document, outcome.document, outcome.renamed) if loss.kind not in edit.discards
    ]
    possible, retracted = with_possible_findings(outcome.document)
    return replace(outcome, document=possible, losses=(*outcome.losses, *unasked, *retracted))


def with_possible_findings(document: Document) -> tuple[Document, list[Loss]]:
    """Retract the newest finding of each clash."""
    losses = []
    while clash := _clash(document):
        name = clash[-1]
        losses.append(
            Loss(Lost.IMPOSSIBLE_FINDING, name, describe(document.node(name).variable, document.findings[name]))
        )
        document = document.with_standing(document.standing.renamed({name: None}))
    return document, losses


def check_findings(document: Document) -> None:
    """Raise `ImpossibleEvidence` if the findings clash. A network too dense to tell stays editable."""
    if document.findings and (answer := solve(document.acted_on, document.findings, about=())).is_exact:
        answer.work_out()


def _clash(document: Document) -> tuple[str, ...]:
    try:
        check_findings(document)
    except ImpossibleEvidence as impossible:
        return impossible.clash
    return ()
