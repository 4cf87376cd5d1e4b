"""Long work behind a progress bar and Stop. It outlives a rerun and a reload, so those only pause it."""

import threading
import time
from collections.abc import Callable, Generator
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from server import admission_queue
from ui.state.shelf import shelf

Step = TypeVar("Step")
Result = TypeVar("Result")

_SECONDS_BETWEEN_UPDATES = 0.4
COMPILING = "The very first search takes about 5 seconds longer, to compile."


class Job(Generic[Step, Result]):
    def __init__(self, work: Generator[Step, None, Result], inputs: object = None) -> None:
        self.inputs = inputs
        self.latest: Step | None = None
        self.result: Result | None = None
        self.is_stopped = False
        self._work = work
        self._lock = threading.Lock()  # a rerun begins before the run that it replaces has ended

    @property
    def is_running(self) -> bool:
        return self.result is None and not self.is_stopped

    def set_stopped(self, is_stopped: bool) -> None:
        self.is_stopped = is_stopped

    def run(self, show: Callable[[Step], object]) -> None:
        """To the end, showing a step now and then. Streamlit can only interrupt it while it shows."""
        shown_at = time.monotonic() - _SECONDS_BETWEEN_UPDATES / 2
        for step in admission_queue.in_stretches(self._steps()):
            if time.monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
                show(step)
                shown_at = time.monotonic()

    def _steps(self) -> Generator[Step, None, None]:
        while True:
            with self._lock:
                if not self.is_running:
                    return
                try:
                    self.latest = step = next(self._work)
                except StopIteration as end:
                    self.result = end.value
                    return
                except Exception:
                    self.inputs, self.is_stopped = None, True
                    raise
            yield step


def find(name: str, inputs: object) -> Job[Any, Any] | None:
    """The job of that name, if it was begun with these inputs."""
    job: Job[Any, Any] | None = shelf().get(name)
    return job if job is not None and job.inputs == inputs else None


def begin(name: str, inputs: object, work: Generator[Step, None, Result]) -> Job[Step, Result]:
    job = shelf()[name] = Job(work, inputs)
    return job


def stop_button(job: Job[Any, Any], slot: DeltaGenerator, name: str) -> None:
    slot.button("Stop", f"{name}.stop", icon=":material/stop:", on_click=job.set_stopped, args=(True,))


def on_demand(
    name: str,
    inputs: object,
    work: Callable[[], Generator[float, None, Result]],
    slot: DeltaGenerator,
    label: str,
    doing: str,
    before_waiting: Callable[[], None] = lambda: None,
) -> Result | None:
    """A button in `slot` that turns into Stop, and is gone once there is a result for these inputs."""
    job = find(name, inputs)
    if job is None or job.is_stopped:
        if not slot.button(label, type="primary"):
            return None
        job = begin(name, inputs, work())
    area = st.empty()
    if job.is_running:
        stop_button(job, slot, name)
        area.progress(job.latest or 0.0, doing)
        before_waiting()
        try:
            job.run(lambda share: area.progress(min(share, 1.0), doing))
        finally:
            area.empty()
            slot.empty()
    result: Result | None = job.result
    return result
