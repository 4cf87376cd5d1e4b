"""Where a student has got to with one kind of question. The browser keeps it."""

from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec
import streamlit as st

from engine import Network
from ui.state import saved_settings

Question = TypeVar("Question")

_MOST_SKIPPED = 20  # questions that were asked before
_MOST_REMEMBERED = 200


class _Record(msgspec.Struct):
    network: str = ""  # its digest: a changed network starts afresh
    seed: int = 0
    answer: str | None = None  # the last one given to the present question
    tried: int = 0
    right: int = 0  # at the first try
    met: list[str] = []  # the questions that have been counted


class Progress(Generic[Question]):
    """`give`, `reveal` and `move_on` are for callbacks."""

    def __init__(self, kind: str, network: Network, pose: Callable[[Network, int], Question]) -> None:
        self._key, self._network, self._pose = f"practice.{kind}", network, pose
        record = saved_settings.recall(self._key, _Record, _Record())
        self._record = record if record.network == network.digest.hex() else _Record(network.digest.hex())
        self.question = pose(network, self._record.seed)
        self.answer = self._record.answer
        self.field = f"{self._key}.{self._record.network[:8]}.{self._record.seed}"  # a widget key for this question

    def give(self, answer: str, is_right: bool | None) -> None:
        """`is_right` is None for an answer that cannot be read, which is no try."""
        self._record.answer = answer
        if is_right is not None:
            self._count(is_right)
        self._keep()

    def reveal(self) -> None:
        """Looking at the solution first counts as a miss."""
        self._count(is_right=False)
        self._keep()

    def move_on(self) -> None:
        record = self._record
        record.answer, stale = None, {*record.met, str(self.question)}
        for _ in range(_MOST_SKIPPED):
            record.seed += 1
            if str(self._pose(self._network, record.seed)) not in stale:
                break
        self._keep()

    def next_button(self, is_due: bool) -> None:
        st.button(
            "Next question", key="practice.next", type="primary" if is_due else "secondary", on_click=self.move_on
        )

    def score(self) -> str:
        return f"{self._record.right} of {self._record.tried} right at the first try." if self._record.tried else ""

    def _count(self, is_right: bool) -> None:
        record = self._record
        if str(self.question) not in record.met:
            record.met = [*record.met, str(self.question)][-_MOST_REMEMBERED:]
            record.tried, record.right = record.tried + 1, record.right + is_right

    def _keep(self) -> None:
        saved_settings.keep(self._key, self._record)
