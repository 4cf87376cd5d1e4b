"""What the editor has been asked to show."""

from dataclasses import dataclass, field

from session.protocol.commands import ShowWorking
from session.protocol.table_commands import Inspect


@dataclass
class Focus:
    inspected: Inspect = field(default_factory=Inspect)
    working: ShowWorking | None = None
    to_analyse: dict[str, str] = field(default_factory=dict)  # the settings at which Analyse is about to open

    @property
    def node(self) -> str | None:
        """The selected node, which the document may no longer have."""
        return self.inspected.node

    def leave_node(self) -> None:
        self.inspected = Inspect(unit=self.inspected.unit)

    def close_working(self) -> None:
        self.working = None
