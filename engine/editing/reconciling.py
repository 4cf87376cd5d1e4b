"""Settle what a table's values mean where they are not simply a node's states."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum

from engine.core import limits
from engine.core.variable import Variable
from engine.data.categories import read_column
from engine.data.column_kinds import Kind, kind_of
from engine.data.dataset import Column, Dataset
from engine.data.matching import ValueMatch, match_values, suggest_states
from engine.data.spellings import spellings_of
from engine.editing.edit import Edit, Outcome
from engine.editing.state_changes import restated
from engine.editing.state_edits import AddState
from engine.model.document import Document
from engine.model.domains import Domain, Ranges, domain_of

EVERY_OTHER = ""  # in place of a value: all of a node's that have no answer of their own
_MOST_QUESTIONS_PER_NODE = 1_000


class Otherwise(Enum):
    ADD = "add"  # as a new state
    BLANK = "blank"


Answer = str | Otherwise  # a string is a state
Answers = Mapping[tuple[str, str], Answer]  # by node and value


@dataclass(frozen=True)
class GivenCuts:
    """The numbers at which a node's states give way to one another."""

    cuts: tuple[float, ...] = ()
    is_falling: bool = False  # its first state holds the highest numbers


@dataclass(frozen=True)
class Question:
    """A value that matches none of a node's states."""

    node: str
    value: str
    row_count: int
    options: tuple[Answer, ...]
    answer: Answer | None  # the user's, or else an obvious one such as 'yes' for 't'


@dataclass
class Reconciliation:
    questions: list[Question] = field(default_factory=list)
    restated_nodes: list[str] = field(default_factory=list)  # not yet filled, so they take their column's values
    numeric_nodes: dict[str, bool] = field(default_factory=dict)  # they need cuts to read it: whether they have them
    respelt: dict[str, str] = field(default_factory=dict)  # value: the state that it was read as, unasked
    edits: tuple[Edit, ...] = ()  # what the network needs before it can learn
    choices: dict[str, dict[str, str | None]] = field(default_factory=dict)

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.answer is None]

    @property
    def uncut_nodes(self) -> list[str]:
        return [name for name, is_cut in self.numeric_nodes.items() if not is_cut]


class TakeStates(Edit, frozen=True):
    node: str
    domain: Domain
    sources: tuple[int | None, ...]  # per state: the old one that it continues

    def perform(self, document: Document) -> Outcome:
        return Outcome(restated(document, self.node, self.domain, self.sources))


def reconcile(
    document: Document,
    data: Dataset,
    columns: Mapping[str, str | None],
    answers: Answers,
    ranges: Mapping[str, GivenCuts] | None = None,
    keeps_states: bool = False,
) -> Reconciliation:
    """`columns` gives each node's column; `answers` and `ranges` are what the user has said.

    With `keeps_states`, as for scoring, no state is added or replaced.
    """
    result, everything = Reconciliation(), data.unweighted()
    for name, column_name in columns.items():
        if column_name is None:
            continue
        variable, column = document.network.variable(name), everything.column(column_name)
        match = match_values(variable, column)
        is_foreign = len(suggest_states(variable, match.unknown)) < len(match.unknown) and (match.codes < 0).all()
        if variable.cuts is not None and len(column.texts) < len(column.values):
            is_foreign = False  # numbers beyond the outer edges are asked about, and the ranges stay
        if is_foreign and not keeps_states and _is_untouched(document, name):
            made = read_column(everything, column_name).variable or variable
            variable = replace(made, name=name, identifier=variable.identifier)
            result.edits += (TakeStates(name, domain_of(variable), (None,) * variable.size),)
            result.restated_nodes.append(name)
            match = match_values(variable, column)
        elif is_foreign and variable.size > 1 and kind_of(column, data.weights) is Kind.NUMBERS:
            given = (ranges or {}).get(name, GivenCuts())
            result.numeric_nodes[name] = len(given.cuts) == variable.size - 1
            if not result.numeric_nodes[name]:
                continue
            order = tuple(range(variable.size))[:: -1 if given.is_falling else 1]
            states = document.node(name).domain.rearranged(order)
            domain = Ranges(states.names, states.identifiers, states.descriptions, given.cuts)
            variable = domain.variable(name, variable.identifier)
            result.edits += (TakeStates(name, domain, order),)
            match = match_values(variable, column)
        _settle_values(result, variable, column, match, answers, keeps_states)
    return result


def _settle_values(
    result: Reconciliation, variable: Variable, column: Column, match: ValueMatch, answers: Answers, keeps_states: bool
) -> None:
    name = variable.name
    result.respelt |= match.respelt
    if not match.unknown and not match.blank_words:
        return
    # A new state would end the node's ranges.
    has_room = variable.cuts is None and variable.size + len(match.unknown) < limits.STATES
    otherwise = (Otherwise.ADD, Otherwise.BLANK) if has_room and not keeps_states else (Otherwise.BLANK,)
    options: tuple[Answer, ...] = (*variable.states, *otherwise)
    obvious: dict[str, Answer] = {
        **suggest_states(variable, match.unknown),
        **dict.fromkeys(match.blank_words, Otherwise.BLANK),
    }
    rows = dict(zip(column.values, column.row_counts.tolist(), strict=True))
    choices, added = result.choices.setdefault(name, {}), []
    for place, value in enumerate((*match.unknown, *match.blank_words)):
        candidates = answers.get((name, value)), obvious.get(value), answers.get((name, EVERY_OTHER))
        answer = next((candidate for candidate in candidates if candidate in options), None)
        if place < _MOST_QUESTIONS_PER_NODE:
            result.questions.append(Question(name, value, rows[value], options, answer))
        if answer is Otherwise.ADD:
            added.append(value)
        elif answer is not None:
            choices[value] = None if answer is Otherwise.BLANK else answer
    states = _new_states(name, added)
    result.edits += tuple(AddState(name, state) for state in dict.fromkeys(states.values()) if state not in options)
    choices |= states


def _new_states(name: str, values: Sequence[str]) -> Mapping[str, str]:
    """Foggy and foggy become one state."""
    return spellings_of(Column.of(name, values), keep_na=True).state_of if values else {}


def _is_untouched(document: Document, name: str) -> bool:
    """Whether no number or finding depends on what this node's states are."""
    family = (name, *document.network.children(name))
    return name not in document.findings and all(document.node(member).annotations.never_filled for member in family)
