"""What happens once per server, rather than once per run."""

import gc
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import engine
from engine.inference.annealing.chains import Chains
from server import access_control, addresses, invitation, libraries, quick_gestures, streamlit_patches
from session import samples
from session.launch import CLASS_URL

COMPILING = "Compiling the inference engine. This happens on the first start only, and takes up to 15 seconds."
_EDITOR_FIRST_SECONDS = 4  # importing would slow the first beliefs down

engine_is_ready = threading.Event()


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    streamlit_patches.start_sessions_on_any_request()
    quick_gestures.keep_all()
    if CLASS_URL:
        streamlit_patches.send_in_batches()
        sys.setswitchinterval(0.001)  # a click changes threads many times, and at each it waits this long for EM
    threading.Thread(target=_warm_up, daemon=True).start()
    yield


def _warm_up() -> None:
    """Load or compile the kernels while the browser is still opening."""
    notice = threading.Timer(2.5, print, [f"  {COMPILING}"], {"flush": True})
    notice.daemon = True
    notice.start()
    try:
        with libraries.IMPORTING:
            network = engine.Network.from_tables({"A": (["a", "b"], [], [0.5, 0.5])})
            engine.JunctionTree(network).query({"A": "a"})
            # The first file loads chardet's models. A class that joins at once would load them once each, at 16 MB.
            samples.open_network(samples.FIRST_NETWORK)
    finally:
        notice.cancel()
        engine_is_ready.set()
    time.sleep(0 if CLASS_URL else _EDITOR_FIRST_SECONDS)
    libraries.load()
    if CLASS_URL:  # now, and not in the middle of the class, when the first student opens a lesson
        engine.read_table(samples.table_path(samples.INDEX.tables[0].file))
    Chains(network, {"A": (1.0, 0.5)})  # so that the first network too dense for a tree does not wait for the compiler
    gc.freeze()  # the libraries' objects need never be searched for garbage again


def _revalidate_static(app: ASGIApp) -> ASGIApp:
    """After an upgrade, a browser must not mix cached modules with new ones."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_header(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Cache-Control"] = "no-cache"
            await send(message)

        await app(scope, receive, send_with_header if "/app/static/" in scope.get("path", "") else send)

    return wrapped


def _middleware() -> list[Middleware]:
    if not CLASS_URL:
        return [Middleware(access_control.OwnSiteOnly, {"localhost"}), Middleware(_revalidate_static)]
    return [
        Middleware(access_control.OwnSiteOnly, {"localhost", *addresses.own_names()}, CLASS_URL),
        Middleware(invitation.with_invitation, CLASS_URL),
        Middleware(access_control.SharedServer),
        Middleware(_revalidate_static),
    ]


MIDDLEWARE = [*_middleware(), Middleware(streamlit_patches.without_error_dialogs)]
