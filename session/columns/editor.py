"""One column editor's state, and the server's end of its mail."""

from collections.abc import Callable
from dataclasses import dataclass

from engine import UserError
from engine.core.phrases import folded
from engine.editing.edit import Edit
from engine.editing.reconciling import Reconciliation
from session.columns.changes import edit_for
from session.columns.view import Purpose, detail_of, listed_names, row_of
from session.protocol.columns import ColumnCommand, ColumnMail, ColumnsView, FindColumns, OpenColumn

_PAGE = 50  # columns


@dataclass(frozen=True)
class Columns:
    """A table, and wherever the choices about its columns are kept."""

    read: Callable[[], Reconciliation]  # by the choices as they now are
    change: Callable[[Edit], None]
    purpose: Purpose


@dataclass
class ColumnEditor:
    opened: str | None = None
    query: str = ""
    page: int | None = None  # None: wherever the opened column is
    problem: str = ""
    sender: str = ""
    heard: int = 0

    def receive(self, mail: ColumnMail, columns: Columns) -> None:
        if mail.sender != self.sender:
            self.sender, self.heard = mail.sender, 0
        for number, command in enumerate(mail.commands, mail.first):
            if number > self.heard:
                self.heard, self.problem = number, ""
                try:
                    self._carry_out(command, columns)
                except UserError as error:
                    self.problem = str(error)

    def open(self, column: str) -> None:
        self.opened, self.query, self.page = column, "", None

    def view(self, columns: Columns) -> ColumnsView:
        read, purpose = columns.read(), columns.purpose
        every = listed_names(read)
        query = folded(self.query) if len(every) > _PAGE else ""
        names = [name for name in every if query in folded(name)]
        page_count = max(1, -(-len(names) // _PAGE))
        if self.page is None:
            self.page = names.index(self.opened) // _PAGE if self.opened in names else 0
        page = min(self.page, page_count - 1)
        shown, nodes = names[page * _PAGE : (page + 1) * _PAGE], read.drawn.network.names
        return ColumnsView(
            tuple(row_of(read, name, every[name], purpose) for name in shown),
            detail_of(read, self.opened, purpose) if self.opened in shown else None,
            nodes or None,
            "Not used" if purpose == "scoring" else "A new node",
            self.query,
            page,
            page_count,
            len(every) > _PAGE,
            self.problem,
            self.sender,
            self.heard,
        )

    def _carry_out(self, command: ColumnCommand, columns: Columns) -> None:
        if isinstance(command, OpenColumn):
            self.opened = command.column
        elif isinstance(command, FindColumns):
            self.query, self.page = command.query, max(0, command.page)
        else:
            columns.change(edit_for(columns.read(), command))
