"""What the inspector and the File menu show. Numbers arrive as finished text."""

from typing import Literal

from engine.core.numerals import Unit
from session.protocol.base import Value

RunStyle = Literal["", "strong", "state", "predictive", "diagnostic", "both", "unreached"]
Run = tuple[str, RunStyle]


class Cell(Value, frozen=True):
    text: str
    exact: str


class TableCell(Cell, frozen=True):
    is_new_zero: bool
    is_sought: bool
    is_stand_in: bool  # its row was never filled, and is no draft that has a number here


class TableRow(Value, frozen=True):
    given: tuple[str, ...]  # each parent's state
    cells: list[TableCell]
    draft_sum: str  # empty unless the row is a draft
    certain: str | None  # the state that has probability 1
    is_in_force: bool
    cases: str
    has_few_cases: bool


class TablePage(Value, frozen=True):
    rows: list[TableRow]
    page: int
    page_count: int
    range: str
    draft_count: int
    shows_stand_ins: bool  # in some row that is neither filled nor a draft
    has_cases: bool
    never_filled: bool
    has_new_zeros: bool


class NoisyCell(Cell, frozen=True):
    is_invented: bool


class NoisyRow(Value, frozen=True):
    cause: tuple[str, str] | None  # a parent and its state, or None for the leak
    is_off: bool
    cells: list[NoisyCell]


class NoisyParent(Value, frozen=True):
    name: str
    states: tuple[str, ...]
    off: str  # empty if it has been given an effect


class NoisyPanel(Value, frozen=True):
    kind: str
    absent: str
    parents: list[NoisyParent]
    states: list[str]  # the columns
    rows: list[NoisyRow]
    fit: str  # how close it is to the rows that it was fitted to; empty if there are none


class Why(Value, frozen=True):
    """A paragraph is a list of runs of text, so that names never become markup."""

    title: str
    paragraphs: list[list[Run]]
    state: str | None = None  # the one that is explained


class NodePanel(Value, frozen=True):
    name: str
    description: str
    states: tuple[str, ...]
    meanings: list[tuple[str, str]]  # for the states that have one: what they stand for, beyond their names
    parents: tuple[str, ...]
    children: tuple[str, ...]
    is_locked: bool
    unit: Unit
    table: TablePage
    noisy: NoisyPanel | None
    takes_numbers: bool
    has_finding: bool
    intervention: str  # what to know if the node is set
    likelihood: list[str]
    belief: list[str]  # in full; empty unless it is exact
    why: Why | None


class NetworkPanel(Value, frozen=True):
    title: str
    description: str
    size: str
    notes: tuple[str, ...]


class ListedStep(Value, frozen=True):
    findings: str
    node: str | None
    shown: tuple[str, ...]  # none for the whole network
    caption: str
    guess_first: bool
    lost: str  # the findings that edits took from it
    is_possible: bool


class FileRules(Value, frozen=True):
    exports: dict[str, str]  # each format's label, by suffix
    most_bytes: int
    most_saved_bytes: int
