"""What the editor has been asked to show."""

from dataclasses import dataclass, field

from session.editor.results import BeliefTrail
from session.protocol.commands import ShowWorking
from session.protocol.table_commands import Inspect


@dataclass
class Focus:
    inspected: Inspect = field(default_factory=Inspect)
    trail: BeliefTrail = field(default_factory=BeliefTrail)
    working: ShowWorking | None = None
    to_analyse: dict[str, str] = field(default_factory=dict)  # the settings at which Analyse is about to open

    @property
    def node(self) -> str | None:
        """The selected node, which the document may no longer have."""
        return self.inspected.node

    def leave_document(self) -> None:
        self.trail.forget()
        self.inspected = Inspect(unit=self.inspected.unit)

    def close_working(self) -> None:
        self.working = None
