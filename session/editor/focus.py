"""What the editor has been asked to show."""

from dataclasses import dataclass, field

from session.protocol.commands import ShowWorking
from session.protocol.table_commands import Inspect


@dataclass
class Focus:
    inspected: Inspect = field(default_factory=Inspect)
    working: ShowWorking | None = None
    row_to_analyse: tuple[str, str] | None = None  # a node and a row label, whose Beta curve was asked for

    @property
    def node(self) -> str | None:
        """The selected node, which the document may no longer have."""
        return self.inspected.node

    def leave_node(self) -> None:
        self.inspected = Inspect(unit=self.inspected.unit)

    def close_working(self) -> None:
        self.working = None
