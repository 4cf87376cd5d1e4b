"""A browser tab without the browser: Streamlit's WebSocket protocol, and over it that of static/sync/channel.js."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import msgspec
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from streamlit.runtime.state.session_state import STREAMLIT_INTERNAL_KEY_PREFIX
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from session.protocol.canvas import Belief
from session.protocol.commands import Command
from session.protocol.mail import Mail, Numbered, Reply, Stored, Update, Values

RESEND_SECONDS = 1.5
_REPLY: msgspec.json.Decoder[Reply] = msgspec.json.Decoder(Reply)


class Tab:
    def __init__(self, socket: ClientConnection, page: str) -> None:
        self.beliefs: dict[str, Belief | None] = {}  # as much of the mirror as the benchmarks look at
        self.values = Values()
        self.widgets: dict[str, str] = {}  # the id of each button and number box, by its label
        self.prose: list[str] = []  # the Markdown of the latest run
        self.pending: dict[int, tuple[Command, float]] = {}  # by number: the command, and when it was made
        self.waits: list[float] = []  # seconds from each command to its answer
        self.finished_runs = self.resends = 0
        self.is_restored = False
        self._socket, self._page, self._page_hash = socket, page, ""
        self._component = self._fragment = self._session = ""
        self._revision = self._last_number = 0
        self._posted_at = 0.0
        self._changed = asyncio.Condition()

    async def rerun(self, *states: WidgetState, fragment: str = "") -> None:
        message = BackMsg()
        request = message.rerun_script
        request.page_name, request.page_script_hash, request.fragment_id = self._page, self._page_hash, fragment
        request.widget_states.widgets.extend(states)
        await self._socket.send(message.SerializeToString())

    async def restore(self, stored: Stored) -> None:
        await self.rerun()
        await self.until(lambda: bool(self._session and self.finished_runs))
        await self._post(stored)
        await self.until(lambda: self.is_restored)

    async def send(self, command: Command) -> None:
        self._last_number += 1
        self.pending[self._last_number] = command, time.perf_counter()
        await self._post()

    async def until(self, is_so: Callable[[], bool], seconds: float = 90) -> None:
        async with asyncio.timeout(seconds), self._changed:
            await self._changed.wait_for(is_so)

    async def settle(self) -> None:
        await self.until(lambda: not self.pending, seconds=20)

    async def listen(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                self._take(ForwardMsg.FromString(await self._socket.recv(decode=False)))
                async with self._changed:
                    self._changed.notify_all()

    async def keep_resending(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(RESEND_SECONDS / 3)
                if self.pending and time.perf_counter() - self._posted_at > RESEND_SECONDS:
                    self.resends += 1
                    await self._post()

    async def _post(self, stored: Stored | None = None) -> None:
        commands = [Numbered(number, body) for number, (body, _) in self.pending.items()]
        mail = msgspec.json.encode(Mail(self._session, self._revision, commands, stored)).decode()
        trigger = WidgetState(
            id=f"{STREAMLIT_INTERNAL_KEY_PREFIX}_{self._component}__events",
            json_trigger_value=json.dumps([{"event": "mail", "value": mail}]),
        )
        self._posted_at = time.perf_counter()
        await self.rerun(trigger, fragment=self._fragment)

    def _take(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        match element.WhichOneof("type") or message.WhichOneof("type"):
            case "navigation":
                self._page_hash, self.prose = message.navigation.page_script_hash, []
            case "script_finished":
                self.finished_runs += 1
            case "markdown":
                self.prose.append(element.markdown.body)
            case "button" | "text_input" as kind:
                self.widgets[getattr(element, kind).label] = getattr(element, kind).id
            case "bidi_component" if element.bidi_component.component_name != "chart":
                self._component, self._fragment = element.bidi_component.id, message.delta.fragment_id
                self._take_reply(_REPLY.decode(element.bidi_component.bytes))

    def _take_reply(self, reply: Reply) -> None:
        self._session, self.is_restored = reply.session, isinstance(reply, Update)
        if isinstance(reply, Update):
            self._revision = reply.revision
            self.beliefs.update(reply.sections.beliefs)
            self.values.update(reply.values)
            for number in [number for number in self.pending if number <= reply.acknowledged]:
                self.waits.append(time.perf_counter() - self.pending.pop(number)[1])


@asynccontextmanager
async def open_tab(port: int, stored: Stored, page: str = "") -> AsyncIterator[Tab]:
    """A tab on this computer's server, whose browser had kept `stored`."""
    async with connect(f"ws://127.0.0.1:{port}/_stcore/stream", max_size=None, proxy=None, open_timeout=60) as socket:
        tab = Tab(socket, page)
        chores = [asyncio.create_task(tab.listen()), asyncio.create_task(tab.keep_resending())]
        try:
            await tab.restore(stored)
            yield tab
        finally:
            for chore in chores:
                if not chore.cancel():
                    chore.result()  # raises whatever stopped it early
