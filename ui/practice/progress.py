"""Where a student has got to with one kind of question. The browser keeps it, whatever network is open."""

from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec
import streamlit as st

from engine import Network
from engine.analysis.practice import IndependenceQuestion, PosteriorQuestion
from ui.state import saved_settings

Question = TypeVar("Question", PosteriorQuestion, IndependenceQuestion)

_SOLUTION_KEY = "open solution"  # the `field` of its question
_MOST_SKIPPED = 20  # questions that were asked before
_MOST_REMEMBERED = 200


class _Record(msgspec.Struct):
    seed: int = 0
    answer: str | None = None  # the last one given
    answered: str = ""  # the question that it was given to
    tried: int = 0
    right: int = 0  # at the first try
    met: list[str] = []  # the questions that have been counted. Version 1 stored only their wording.


class Progress(Generic[Question]):
    """`give`, `reveal`, `close_solution` and `move_on` are for callbacks."""

    def __init__(self, kind: str, network: Network, pose: Callable[[Network, int], Question]) -> None:
        self._key, self._network = f"practice.{kind}", network
        self._pose: Callable[[Network, int], Question] = pose
        record = saved_settings.recall(self._key, _Record, _Record())
        self._record: _Record = record
        self.question: Question = pose(network, record.seed)
        is_answered = record.answered == _identity(self.question) if record.answered else self._is_met(self.question)
        self.answer = record.answer if is_answered else None
        self.field = saved_settings.key_for(self._key, record.seed, _identity(self.question))  # a widget's key

    def give(self, answer: str, is_right: bool | None) -> None:
        """`is_right` is None for an answer that cannot be read, which is no try."""
        self._record.answer, self._record.answered = answer, _identity(self.question)
        if is_right is not None:
            self._count(is_right)
        self._keep()

    def reveal(self) -> None:
        """Looking at the solution first counts as a miss."""
        self._count(is_right=False)
        self._keep()
        st.session_state[_SOLUTION_KEY] = self.field

    @property
    def is_solution_open(self) -> bool:
        """A button is true for one run only, and the board's mail may start another at any time."""
        return bool(st.session_state.get(_SOLUTION_KEY) == self.field)

    def close_solution(self) -> None:
        st.session_state.pop(_SOLUTION_KEY, None)

    def move_on(self) -> None:
        record = self._record
        record.answer = None
        for _ in range(_MOST_SKIPPED):
            record.seed += 1
            question = self._pose(self._network, record.seed)
            if str(question) != str(self.question) and not self._is_met(question):
                break
        self._keep()

    def next_button(self, is_due: bool) -> None:
        st.button(
            "Next question", key="practice.next", type="primary" if is_due else "secondary", on_click=self.move_on
        )

    def show_score(self, note: str) -> None:
        record = self._record
        score = f"{record.right} of {record.tried} right at the first try." if record.tried else ""
        if score or note:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(f"{score} {note}", width="stretch")
                if score:
                    st.button("Reset the score", type="tertiary", on_click=self._reset)

    def _reset(self) -> None:
        self._record.tried, self._record.right, self._record.met = 0, 0, []
        self.move_on()

    def _is_met(self, question: Question) -> bool:
        return _identity(question) in self._record.met or str(question) in self._record.met

    def _count(self, is_right: bool) -> None:
        record: _Record = self._record
        if not self._is_met(self.question):
            record.met = [*record.met, _identity(self.question)][-_MOST_REMEMBERED:]
            record.tried, record.right = record.tried + 1, record.right + is_right

    def _keep(self) -> None:
        saved_settings.keep(self._key, self._record)


def _identity(question: PosteriorQuestion | IndependenceQuestion) -> str:
    """The same words make another question in a network that gives another answer."""
    return f"{question} {question.answer:.6g}"
