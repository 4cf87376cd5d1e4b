"""Who gets in, and what they may ask of Streamlit itself."""

import ipaddress
from collections.abc import Collection
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import runtime
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

MOST_TABS = 200  # of one process in a classroom
_MOST_UPLOADS = 3  # per tab. A page has one uploader, and copies its file at once.
_UPLOAD_PATH = "/_stcore/upload_file/"
_UNKNOWN = (
    "Beliefboard does not answer to this name. Use the address that it showed when it started, "
    "or start it with --classroom --url and this address."
)
_FULL = f"This Beliefboard is full: {MOST_TABS} tabs are open. Close any that you do not need, and reload."


def is_known_host(host: str, names: Collection[str]) -> bool:
    """Another site can point a name of its own at this computer, but it cannot borrow a numeric address."""
    with suppress(ValueError):
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        return name in names or bool(ipaddress.ip_address(name))
    return False


class OwnSiteOnly:
    """Refuses requests under foreign names, and WebSockets that other sites' pages open.

    Streamlit's own check knows no numeric addresses but those listed, and asks a web service before it refuses.
    """

    def __init__(self, app: ASGIApp, names: Collection[str], public_url: str | None = None) -> None:
        self._app, self._public = app, urlsplit(public_url or "")
        self._names = {*names, *filter(None, [self._public.hostname])}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._is_welcome(scope):
            await self._app(scope, receive, send)
        else:
            await _refuse(scope, receive, send, 403, _UNKNOWN)

    def _is_welcome(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if scope["type"] == "websocket" and origin is not None:
            own = {host, self._public.netloc or host}  # a proxy may put its own Host
            if origin.partition("://")[2] not in own:
                return False
        return is_known_host(host, self._names)


class SharedServer:
    """Bounds the tabs and their uploads, and withholds what Streamlit would tell about the server."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._tab_count = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if path.rstrip("/").endswith("/_stcore/metrics"):
            await _refuse(scope, receive, send, 404, "Not found")
        elif self._tab_count >= MOST_TABS and _opens_a_tab(scope):
            await _refuse(scope, receive, send, 503, _FULL)
        elif scope["type"] == "websocket":
            self._tab_count += 1
            try:
                await self._app(scope, _without_file_listings(receive), send)
            finally:
                self._tab_count -= 1
        else:
            await self._app(scope, receive, send)
            if scope.get("method") == "PUT" and _UPLOAD_PATH in path:
                _drop_old_uploads(path.partition(_UPLOAD_PATH)[2].partition("/")[0])


def _opens_a_tab(scope: Scope) -> bool:
    if scope["type"] != "http":
        return bool(scope["type"] == "websocket")
    is_a_file = any(part in scope["path"] for part in ("/media/", "/component/"))
    return "text/html" in Headers(scope=scope).get("accept", "") and not is_a_file


async def _refuse(scope: Scope, receive: Receive, send: Send, status: int, reason: str) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": 1008})
    else:
        await PlainTextResponse(reason, status)(scope, receive, send)


def _without_file_listings(receive: Receive) -> Receive:
    """Started from a checkout, Streamlit would name its changed and untracked files to anyone who asks."""

    async def filtered() -> Message:
        while True:
            message = await receive()
            with suppress(Exception):  # Streamlit deals with whatever cannot be decoded
                if BackMsg.FromString(message.get("bytes") or b"").WhichOneof("type") == "load_git_info":
                    continue
            return message

    return filtered


def _drop_old_uploads(session: str) -> None:
    """Streamlit keeps a file whose uploader has left the screen for as long as the tab lives."""
    files = runtime.get_instance().uploaded_file_mgr
    if isinstance(files, MemoryUploadedFileManager):
        for file in list(files.file_storage.get(session, ()))[:-_MOST_UPLOADS]:
            files.remove_file(session, file)
