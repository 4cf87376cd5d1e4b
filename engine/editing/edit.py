"""An edit, and the one way to apply it."""

from contextlib import suppress
from dataclasses import dataclass, replace

import msgspec

from engine.analysis.queries import tree_for
from engine.core.errors import ImpossibleEvidence, TooLarge, UserError
from engine.core.findings import describe
from engine.core.phrases import listed
from engine.inference import caches
from engine.model.document import Document


@dataclass(frozen=True)
class Outcome:
    document: Document
    message: str = ""  # what happened, above all to the tables
    select: tuple[str, ...] | None = None  # nodes that the user will want to work on next


class Edit(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """Edits name nodes and states, never places, so one that arrives late still means what the user meant."""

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
    return outcome if outcome.document is document else with_possible_findings(outcome)


def with_possible_findings(outcome: Outcome) -> Outcome:
    """Retract the newest finding of each clash, and say so."""
    document, retracted = outcome.document, []
    while clash := _clash(document):
        retracted.append(describe(document.network.variable(clash[-1]), document.findings[clash[-1]]))
        document = replace(document, findings={n: f for n, f in document.findings.items() if n != clash[-1]})
    if not retracted:
        return outcome
    message = f"{outcome.message} Retracted {listed(retracted)}, which is now impossible."
    return replace(outcome, document=document, message=message.strip())


def check_findings(document: Document) -> None:
    """Raise `ImpossibleEvidence` if the findings clash. A network too dense to tell stays editable."""
    if document.findings:
        with suppress(TooLarge):
            caches.beliefs(tree_for(document.acted_on, (), document.findings).network, document.findings)


def _clash(document: Document) -> tuple[str, ...]:
    try:
        check_findings(document)
    except ImpossibleEvidence as impossible:
        return impossible.clash
    return ()
