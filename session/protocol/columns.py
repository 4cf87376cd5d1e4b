"""What passes between the column editor and the server."""

from engine.model.column_choices import Method, Period, Use
from session.protocol.base import Value


class _Command(Value, frozen=True, tag_field="type", tag=True):
    pass


class OpenColumn(_Command, frozen=True):
    column: str | None


class FindColumns(_Command, frozen=True):
    query: str
    page: int


class _Change(_Command, frozen=True):
    column: str


class UseColumn(_Change, frozen=True):
    use: Use


class FeedFromColumn(_Change, frozen=True):
    node: str | None


class ReadValue(_Change, frozen=True):
    value: str
    state: str | None  # None for a blank. In a column of numbers, the number as it was typed, or the value itself


class RenameColumnState(_Change, frozen=True):
    state: str
    name: str  # that of another state merges the two


class MoveColumnState(_Change, frozen=True):
    state: str
    by: int


class TypeCuts(_Change, frozen=True):
    text: str


class SetCutting(_Change, frozen=True):
    method: Method | None = None
    count: str | None = None  # as typed
    target: str | None = None
    is_falling: bool | None = None


class GroupRare(_Change, frozen=True):
    text: str  # the fewest rows that a state needs, as typed


class GroupDates(_Change, frozen=True):
    period: Period | None = None
    day_first: bool | None = None


class ResetColumn(_Change, frozen=True):
    pass


ColumnChange = (
    UseColumn
    | FeedFromColumn
    | ReadValue
    | RenameColumnState
    | MoveColumnState
    | TypeCuts
    | SetCutting
    | GroupRare
    | GroupDates
    | ResetColumn
)
ColumnCommand = OpenColumn | FindColumns | ColumnChange


class ColumnMail(Value, frozen=True):
    """Every command that has not been answered, so that only the latest mail need arrive."""

    sender: str
    first: int  # the number of the first command
    commands: tuple[ColumnCommand, ...]


class ColumnRow(Value, frozen=True):
    name: str
    label: str  # short enough for its row
    description: str
    is_box: bool  # of the tick-all-that-apply column above it
    bars: tuple[float, ...]  # from 0 to 1
    use: Use
    uses: tuple[Use, ...]
    summary: str
    blanks: str
    node: str | None
    can_feed: bool
    is_used: bool
    is_in_doubt: bool


class ValueRow(Value, frozen=True):
    value: str
    rows: str
    state: str | None  # None for a blank
    is_unknown: bool


class StateRow(Value, frozen=True):
    name: str
    rows: str
    share: float  # of the largest


class Cutting(Value, frozen=True):
    edges: tuple[float, ...]
    ends: tuple[str, str]  # the least and the greatest number
    heights: tuple[float, ...]  # from 0 to 1
    step: float  # to which a dragged cut is rounded
    cuts: tuple[float, ...]
    text: str
    method: Method
    count: int
    target: str | None
    targets: tuple[str, ...]
    needed: int | None  # how many cuts a node's own states call for
    is_fixed: bool  # they follow from the names of the node's states
    is_falling: bool


class ColumnDetail(Value, frozen=True):
    column: str
    note: str
    values: tuple[ValueRow, ...]
    unlisted: str  # words on the values that there is no room for
    states: tuple[StateRow, ...]
    has_own_states: bool  # they are a node's, and are changed on the Network page
    can_add: bool
    cutting: Cutting | None
    rare_below: int | None  # None where it does not apply
    period: Period | None
    day_first: bool | None  # None if the dates leave no doubt
    is_changed: bool


class ColumnsView(Value, frozen=True):
    rows: tuple[ColumnRow, ...]
    detail: ColumnDetail | None
    nodes: tuple[str, ...] | None  # None where columns feed no network
    no_node: str  # what becomes of a column that has none
    query: str
    page: int
    page_count: int
    is_long: bool
    problem: str
    sender: str
    heard: int  # the number of that sender's last command
