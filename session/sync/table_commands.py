"""Carries out the browser's requests about a node's table."""

from typing import assert_never

from engine.formats.questionnaire.reading import answers
from engine.formats.questionnaire.writing import questionnaire
from engine.formats.tables.writing import file_stem
from session.downloads import table_file
from session.editor.table_window import copied_cells
from session.protocol import table_commands
from session.protocol.effects import CopiedCells, SaveFile
from session.workspace import Workspace


def carry_out_on_table(request: table_commands.TableRequest, workspace: Workspace) -> None:
    work = workspace.work
    match request:
        case table_commands.Inspect():
            workspace.focus.inspected = request
        case table_commands.CopyCells():
            workspace.outbox.send(CopiedCells(copied_cells(work.document, request)))
        case table_commands.Preview(edit):
            work.stop_showing()
            work.show(edit)
        case table_commands.DownloadTable(node, suffix):
            workspace.outbox.send(table_file(work.document, node, suffix))
        case table_commands.MakeQuestionnaire(nodes, noun):
            name = file_stem(f"{nodes[0] if nodes else work.document.title} questionnaire")
            workspace.outbox.send(SaveFile(f"{name}.xlsx", questionnaire(work.document, nodes, noun)))
        case table_commands.ReadAnswers(name, content):
            work.dispatch(answers(work.document, content, name), offers_undo=True)
        case _:
            assert_never(request)
