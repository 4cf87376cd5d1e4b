"""Changes to Streamlit for which it has no setting. requirements.txt pins the version that they fit."""

import asyncio
from itertools import count
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import runtime, websocket_session_manager
from streamlit.runtime.app_session import AppSession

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
    """Send each tab's replies in one go, so that a busy server slows down evenly and does not fall ever further behind.

    Streamlit sends one message per pass of the event loop, among all tabs together, and a click makes several. While
    another thread computes, each pass waits for the interpreter, so a class's clicks come faster than replies leave.
    """
    vars(runtime)["asyncio"] = _Asyncio()


class _Session(AppSession):
    _has_been_asked = False

    def request_rerun(self, client_state: ClientState | None) -> None:
        if client_state and not self._has_been_asked:
            client_state.fragment_id = ""
        self._has_been_asked = True
        super().request_rerun(client_state)


def start_sessions_on_any_request() -> None:
    """A tab that comes back to a new session asks for a fragment of the old one. Streamlit would never answer it."""
    vars(websocket_session_manager)["AppSession"] = _Session


def without_error_dialogs(app: ASGIApp) -> ASGIApp:
    """Streamlit's dialog for a lost connection blames the internet, takes the focus and covers the work.

    static/sync/offline_notice.js speaks in its place.
    """

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_changed(message: Message) -> None:
            if body := message.get("body"):  # the space keeps the stated length true
                message["body"] = body.replace(b'"blockErrorDialogs":false', b'"blockErrorDialogs":true ')
            await send(message)

        await app(scope, receive, send_changed if scope.get("path", "").endswith("/_stcore/host-config") else send)

    return wrapped
