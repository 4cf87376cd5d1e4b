"""Send each tab's replies in one go, so that a busy server slows down evenly and does not fall ever further behind.

Streamlit sends one message per pass of the event loop, among all tabs together, and a click makes several. While
another thread computes, each pass waits for the interpreter, so a class's clicks come faster than their replies leave.
Streamlit has no setting for this; requirements.txt pins the version whose loop is changed here.
"""

import asyncio
from itertools import count
from typing import Any

from streamlit.runtime import runtime

_MESSAGES_PER_PASS = 50  # a tab is disconnected once 500 wait for its socket


class _Asyncio:
    """`asyncio` as Streamlit's sending loop sees it: most of its pauses of no length are skipped."""

    def __init__(self) -> None:
        self._pauses = count(1)

    def __getattr__(self, name: str) -> Any:
        return getattr(asyncio, name)

    async def sleep(self, seconds: float) -> None:
        if seconds or next(self._pauses) % _MESSAGES_PER_PASS == 0:
            await asyncio.sleep(seconds)


def send_in_batches() -> None:
    vars(runtime)["asyncio"] = _Asyncio()
