"""In a classroom, pages queue, so that heavy work can neither fill the memory nor crowd out clicks on the canvas.

Python runs one thread at a time, so a queue costs no throughput. The editor itself never queues.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

import streamlit as st

from engine.core import limits
from server import libraries

Step = TypeVar("Step")
Result = TypeVar("Result")

_LOOK_SECONDS = 0.3  # how often those who wait look whether a run has become slow
_STRETCH_SECONDS = 0.05  # of long work at one admission
_REST = 0.5  # of a stretch's length, during which no long work runs


class AdmissionQueue:
    """Lets threads in by order of arrival: `width` at once, not counting the slow, and never more than `most`."""

    def __init__(self, width: int, most: int, slow_seconds: float = 1.0) -> None:
        self._width, self._most, self._slow_seconds = width, most, slow_seconds
        self._waiting: deque[int] = deque()
        self._inside: dict[int, float] = {}  # when each thread came in
        self._changed = threading.Condition()

    def enter(self, notice: Callable[[], AbstractContextManager[object]] = nullcontext) -> None:
        """A wait that can be felt is spent within `notice`."""
        thread = threading.get_ident()
        with self._changed:
            self._waiting.append(thread)
        try:
            if not self._admit(thread):
                with notice():
                    while not self._admit(thread):
                        pass
        except BaseException:  # Streamlit ends a run by raising from whatever draws
            self.leave()
            raise

    def leave(self) -> None:
        thread = threading.get_ident()
        with self._changed:
            self._inside.pop(thread, None)
            if thread in self._waiting:
                self._waiting.remove(thread)
            self._changed.notify_all()

    @contextmanager
    def admitted(self, notice: Callable[[], AbstractContextManager[object]] = nullcontext) -> Iterator[None]:
        self.enter(notice)
        try:
            yield
        finally:
            self.leave()

    def is_inside(self) -> bool:
        return threading.get_ident() in self._inside

    def _admit(self, thread: int) -> bool:
        with self._changed:
            if self._changed.wait_for(lambda: self._waiting[0] == thread and self._has_room(), _LOOK_SECONDS):
                self._inside[self._waiting.popleft()] = time.monotonic()
                self._changed.notify_all()
                return True
        return False

    def _has_room(self) -> bool:
        recently = time.monotonic() - self._slow_seconds
        return len(self._inside) < self._most and sum(at > recently for at in self._inside.values()) < self._width


_PAGES = AdmissionQueue(width=2, most=6)
_LONG_WORK = AdmissionQueue(width=1, most=2)


def _notice() -> AbstractContextManager[object]:
    return st.spinner("The class is keeping the server busy. Your turn is coming…")


def admit_page() -> AbstractContextManager[None]:
    """For every page but the editor."""
    libraries.load()
    return _PAGES.admitted(_notice) if limits.IS_CLASSROOM else nullcontext()


def in_stretches(work: Generator[Step, None, Result]) -> Generator[Step, None, Result]:
    """Long work, such as EM, in short stretches that alternate with everyone else's. Some steps go unreported."""
    if not _PAGES.is_inside():
        return (yield from work)
    _PAGES.leave()
    while True:
        try:
            with _LONG_WORK.admitted():
                step = _stretch(work)
        except StopIteration as end:
            result: Result = end.value
            _PAGES.enter()
            return result
        yield step


def _stretch(work: Iterator[Step]) -> Step:
    start = time.monotonic()
    step = next(work)
    while (spent := time.monotonic() - start) < _STRETCH_SECONDS:
        step = next(work)
    time.sleep(_REST * min(spent, 2 * _STRETCH_SECONDS))
    return step
