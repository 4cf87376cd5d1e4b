"""What the canvas and the bar below it show."""

from typing import Literal

from engine.analysis.reach import Reach
from engine.core.findings import Finding
from engine.model.geometry import Metrics
from session.protocol.base import Value

TableState = Literal["", "draft", "unfilled"]  # empty unless some rows wait for the user
ShownReach = Reach | Literal["set"]


class CanvasNode(Value, frozen=True):
    states: tuple[str, ...]
    parents: tuple[str, ...]
    position: tuple[float, float] | None  # of its centre
    size: tuple[int, int]
    large_height: int
    identifier: str
    description: str
    table: TableState
    is_noisy: bool  # its table is made from parameters, and takes no typing


class NodeStyle(Value, frozen=True):
    """How nodes are measured out, and what a new one looks like until the server has heard of it."""

    normal: Metrics
    large: Metrics
    new_node: CanvasNode


class Bars(Value, frozen=True):
    """One entry per state, or none if the beliefs cannot be had."""

    values: list[float]
    texts: list[str]


class Belief(Bars, frozen=True, omit_defaults=True):
    reach: ShownReach
    finding: Finding | None
    margins: list[float] | None = None  # half the width of each error bar, if the belief is estimated


class Status(Value, frozen=True):
    findings: list[tuple[str, str]]  # a node, and its finding in words
    evidence: str  # the probability of the findings
    problem: str
    is_refining: bool  # whether more simulation would show more beliefs


class Highlights(Value, frozen=True):
    """What a page or the inspector points out."""

    nodes: list[tuple[str, str]]  # a node and its tag
    arcs: list[tuple[str, str, str]]  # parent, child and tone
    states: list[tuple[str, str]]  # a node and one of its states
    hides_beliefs: bool
    keeps_layout: bool
