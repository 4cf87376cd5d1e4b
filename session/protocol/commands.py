"""Everything that the browser may ask for: some of the engine's edits, and these requests about the workspace.

Browsers store unsent commands, so a released tag or field name never changes.
"""

from typing import Annotated

from msgspec import Meta, Struct

from engine.core.numerals import Unit
from engine.editing import (
    finding_edits,
    graph_edits,
    knowledge_edits,
    noisy_edits,
    scenario_edits,
    state_edits,
    state_naming,
    step_edits,
    table_edits,
)
from engine.formats.native import saved_file
from engine.model.diagram import Position


class _Request(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    pass


class Undo(_Request, frozen=True, tag="Undo"):
    digest: str | None = None  # if given: only the step that led to this document, and no later one


class Redo(_Request, frozen=True, tag="Redo"):
    pass


class Inspect(_Request, frozen=True, tag="Inspect"):
    """What the inspector is to show."""

    node: str | None = None
    unit: Unit = "decimal"
    page: int = 0
    state: str | None = None  # the one that "Why?" explains; by default, the one that rose most
    cell: tuple[int, str] | None = None  # a row and state to turn to and mark


class ShowWorking(_Request, frozen=True, tag="ShowWorking"):
    """The working of a belief. With no node, that of the probability of the findings."""

    node: str | None = None
    state: str | None = None


class ShowRow(_Request, frozen=True, tag="ShowRow"):
    """The Beta curve of one row of a learnt table."""

    node: str
    given: dict[str, str]


class Arrange(_Request, frozen=True, tag="Arrange"):
    """First positions for nodes that had none, which is nothing to undo."""

    work: str
    positions: dict[str, Position]


class Copy(_Request, frozen=True, tag="Copy"):
    nodes: tuple[str, ...]
    is_cut: bool = False  # the nodes are deleted too


class Paste(_Request, frozen=True, tag="Paste"):
    text: str | None = None  # as `Copied` brought it, in any tab


class New(_Request, frozen=True, tag="New"):
    pass


class OpenFile(_Request, frozen=True, tag="OpenFile"):
    name: str
    content: bytes


class OpenStored(_Request, frozen=True, tag="OpenStored"):
    work: str
    text: str
    history: dict[str, str] = {}
    date: str = ""  # as the user is shown it, if this is an earlier version


class TakeHistory(_Request, frozen=True, tag="TakeHistory"):
    """The document that has just been opened is, but for its findings, this one that the browser has stored."""

    work: str
    text: str
    history: dict[str, str]


class RestoreVersion(_Request, frozen=True, tag="RestoreVersion"):
    work: str
    text: str
    date: str  # as the user reads it


class Download(_Request, frozen=True, tag="Download"):
    suffix: str = saved_file.SUFFIX
    names_experts: bool | None = None  # whether an export holds the experts' names; None until the user has said


class MakeLink(_Request, frozen=True, tag="MakeLink"):
    is_lesson: bool


class OpenLink(_Request, frozen=True, tag="OpenLink"):
    fragment: str


class Present(_Request, frozen=True, tag="Present"):
    height: Annotated[int, Meta(ge=0, le=10_000)]  # of the screen in pixels; 0 ends it


class Refine(_Request, frozen=True, tag="Refine"):
    """Simulate for a moment more, in a network that is too dense for exact beliefs."""


Request = (
    Undo
    | Redo
    | Inspect
    | ShowWorking
    | ShowRow
    | Arrange
    | Copy
    | Paste
    | New
    | OpenFile
    | OpenStored
    | TakeHistory
    | RestoreVersion
    | Download
    | MakeLink
    | OpenLink
    | Present
    | Refine
)
EditCommand = (
    graph_edits.AddNode
    | graph_edits.RenameNode
    | graph_edits.MoveNodes
    | graph_edits.Delete
    | graph_edits.AddArc
    | graph_edits.ReverseArc
    | graph_edits.DescribeNode
    | graph_edits.DescribeNetwork
    | state_edits.AddState
    | state_edits.RenameState
    | state_edits.MoveState
    | state_edits.RemoveState
    | state_naming.NameStates
    | table_edits.SetCell
    | table_edits.PasteBlock
    | table_edits.SettleDrafts
    | table_edits.ChooseState
    | table_edits.QuickFill
    | noisy_edits.MakeNoisy
    | noisy_edits.SetNoisyCell
    | table_edits.MakePlain
    | finding_edits.ToggleState
    | finding_edits.ToggleRuledOut
    | finding_edits.SetLikelihood
    | finding_edits.Retract
    | finding_edits.ObserveNumber
    | scenario_edits.ToggleIntervention
    | knowledge_edits.LockTables
    | knowledge_edits.AddHiddenNode
    | step_edits.RecordStep
    | step_edits.DescribeStep
    | step_edits.MoveStep
    | step_edits.GoToStep
)
Command = EditCommand | Request
