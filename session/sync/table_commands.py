"""Carries out the browser's requests about a node's table."""

from typing import assert_never

from session.protocol import table_commands
from session.workspace import Workspace


def carry_out_on_table(request: table_commands.TableRequest, workspace: Workspace) -> None:
    match request:
        case table_commands.Inspect():
            workspace.focus.inspected = request
        case _:
            assert_never(request)
