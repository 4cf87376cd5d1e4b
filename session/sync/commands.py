"""Everything that the browser may ask for: the engine's edits, and these commands about the workspace."""

import re
from typing import Annotated, Any, Union

import msgspec

from engine import Document
from engine.core.numerals import Unit
from engine.core.phrases import counted
from engine.editing import (
    finding_edits,
    graph_edits,
    knowledge_edits,
    noisy_edits,
    scenario_edits,
    state_edits,
    step_edits,
    table_edits,
)
from engine.editing.edit import Edit
from engine.editing.rows import row_index
from engine.formats.native import clipboard, saved_file
from engine.formats.networks.files import dump_network, load_network
from engine.formats.report import PICTURE, report
from engine.model.diagram import Position
from engine.model.losses import worded
from session import launch, sharing
from session.workspace import Focus, Working, Workspace


class Command(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    def run(self, workspace: Workspace) -> None:
        raise NotImplementedError


class Undo(Command, frozen=True):
    def run(self, workspace: Workspace) -> None:
        workspace.tell("Undone." if workspace.history.past else "There is nothing to undo.")
        workspace.history = workspace.history.undone()


class Redo(Command, frozen=True):
    def run(self, workspace: Workspace) -> None:
        workspace.tell("Redone." if workspace.history.future else "There is nothing to redo.")
        workspace.history = workspace.history.redone()


class Inspect(Command, frozen=True):
    node: str | None
    unit: Unit
    page: int
    state: str | None = None
    cell: tuple[int, str] | None = None

    def run(self, workspace: Workspace) -> None:
        workspace.focus = Focus(self.node, self.unit, self.page, self.state, self.cell)


class ShowWorking(Command, frozen=True):
    node: str | None = None
    state: str | None = None

    def run(self, workspace: Workspace) -> None:
        workspace.working = Working(self.node, self.state)


class ShowRow(Command, frozen=True):
    node: str
    given: dict[str, str]

    def run(self, workspace: Workspace) -> None:
        table = workspace.document.network.factor(self.node)
        workspace.row_to_analyse = self.node, table.row_label(row_index(table, self.given))


class Arrange(Command, frozen=True):
    """First positions for nodes that had none, which is nothing to undo."""

    work: str
    positions: dict[str, Position]

    def run(self, workspace: Workspace) -> None:
        nodes, placed = workspace.document.nodes, workspace.document.diagram.positions
        waiting = {name: at for name, at in self.positions.items() if name in nodes and name not in placed}
        if self.work == workspace.work_id:
            workspace.dispatch(graph_edits.MoveNodes(waiting), undoable=False)


class Copy(Command, frozen=True):
    nodes: tuple[str, ...]

    def run(self, workspace: Workspace) -> None:
        workspace.clipboard = clipboard.copy(workspace.document, self.nodes)
        workspace.tell(f"Copied {counted(len(self.nodes), 'node')}.")


class Paste(Command, frozen=True):
    def run(self, workspace: Workspace) -> None:
        if workspace.clipboard is None:
            workspace.tell("There is nothing to paste. Select some nodes, and copy them first.")
        else:
            workspace.dispatch(clipboard.pasting(workspace.clipboard))


class New(Command, frozen=True):
    def run(self, workspace: Workspace) -> None:
        workspace.open(Document())


class OpenFile(Command, frozen=True):
    name: str
    content: bytes  # base64 on the wire

    def run(self, workspace: Workspace) -> None:
        workspace.open(load_network(self.content, self.name))


class OpenStored(Command, frozen=True):
    work: str
    text: str

    def run(self, workspace: Workspace) -> None:
        workspace.open(saved_file.read(self.text), self.work)


class Download(Command, frozen=True):
    suffix: str = saved_file.SUFFIX

    def run(self, workspace: Workspace) -> None:
        """The browser draws the picture: all of an .svg or .png, and part of the report."""
        document = workspace.document
        name = (re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", document.title).strip(" .")[:80] or "network") + self.suffix
        if self.suffix in (".svg", ".png", ".html"):
            page = report(document).split(PICTURE) if self.suffix == ".html" else None
            workspace.effects.append({"kind": "picture", "name": name, "page": page})
        else:
            content, losses = dump_network(document, name)
            workspace.effects.append({"kind": "download", "name": name, "content": content})
            if losses:
                workspace.tell(" ".join(worded(losses)))


class MakeLink(Command, frozen=True):
    is_lesson: bool

    def run(self, workspace: Workspace) -> None:
        fragment = sharing.make_link(workspace, self.is_lesson)
        workspace.effects.append({"kind": "link", "fragment": fragment, "classUrl": launch.CLASS_URL})


class OpenLink(Command, frozen=True):
    fragment: str

    def run(self, workspace: Workspace) -> None:
        sharing.open_link(workspace, self.fragment)
        workspace.needs_rerun = True


class Present(Command, frozen=True):
    height: Annotated[int, msgspec.Meta(ge=0, le=10_000)]  # 0 ends it

    def run(self, workspace: Workspace) -> None:
        workspace.presenting_height, workspace.needs_rerun = self.height, True


_EDITS = (
    *(graph_edits.AddNode, graph_edits.RenameNode, graph_edits.MoveNodes, graph_edits.Delete),
    *(graph_edits.AddArc, graph_edits.ReverseArc, graph_edits.DescribeNode, graph_edits.DescribeNetwork),
    *(state_edits.AddState, state_edits.RenameState, state_edits.MoveState, state_edits.RemoveState),
    *(table_edits.SetCell, table_edits.PasteBlock, table_edits.SettleDrafts),
    *(table_edits.ChooseState, table_edits.QuickFill),
    *(noisy_edits.MakeNoisy, noisy_edits.SetNoisyCell, table_edits.MakePlain),
    *(finding_edits.ToggleState, finding_edits.ToggleRuledOut, finding_edits.SetLikelihood, finding_edits.Retract),
    *(finding_edits.ObserveNumber, scenario_edits.ToggleIntervention),
    *(knowledge_edits.LockTables, knowledge_edits.AddHiddenNode),
    *(step_edits.RecordStep, step_edits.DescribeStep, step_edits.MoveStep, step_edits.GoToStep),
)
_REQUEST: Any = Union[(*_EDITS, *Command.__subclasses__())]
_DECODER = msgspec.json.Decoder(_REQUEST)


def carry_out(workspace: Workspace, body: msgspec.Raw) -> None:
    request = _DECODER.decode(body)
    if isinstance(request, Edit):
        workspace.dispatch(request)
    else:
        request.run(workspace)
