"""What the browser may ask about a node's table."""

from engine.core.numerals import Unit
from engine.editing import graph_edits, noisy_edits, table_edits
from session.protocol.base import BaseRequest


class Inspect(BaseRequest, frozen=True, tag="Inspect"):
    """What the inspector is to show."""

    node: str | None = None
    unit: Unit = "decimal"
    page: int = 0
    state: str | None = None  # the one that "Why?" explains; by default, the one that rose most
    cell: tuple[int, str] | None = None  # a row and state to turn to and mark


TableRequest = Inspect
TableEdit = (
    graph_edits.NoteSource
    | table_edits.SetCell
    | table_edits.PasteBlock
    | table_edits.SettleDrafts
    | table_edits.ChooseState
    | table_edits.QuickFill
    | noisy_edits.MakeNoisy
    | noisy_edits.SetNoisyCell
    | table_edits.MakePlain
)
