"""The guards, around a stand-in for the app."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from server import access_control


def run(coroutine):
    """On a thread of its own, since Playwright may have a loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


async def welcoming(scope, receive, send):
    await send({"status": 200})


async def status(app, kind="http", path="/", method="GET", receive=None, **headers):
    sent = []

    async def send(message):
        sent.append(message)

    fields = [(name.encode(), value.encode()) for name, value in headers.items()]
    await app({"type": kind, "path": path, "method": method, "headers": fields}, receive, send)
    return sent[0].get("status", "closed")


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        *[(host, 200) for host in ["localhost:8501", "192.168.1.20:8501", "[fe80::1]:80", "LAB.test.", "class.test"]],
        *[(host, 403) for host in ["other.test", "192.168.1.20.other.test", "lab.test.other.test", "[", ""]],
    ],
)
def test_only_known_names_and_numeric_addresses_are_answered(host, expected):
    app = access_control.OwnSiteOnly(welcoming, {"localhost", "lab.test"}, "https://class.test/board")
    assert run(status(app, host=host)) == expected


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("http://127.0.0.1:8501", 200),
        ("https://class.test", 200),
        ("http://127.0.0.1:9999", "closed"),
        ("http://other.test", "closed"),
        ("null", "closed"),
    ],
)
def test_only_its_own_pages_open_a_websocket(origin, expected):
    app = access_control.OwnSiteOnly(welcoming, set(), "https://class.test/board")
    assert run(status(app, "websocket", host="127.0.0.1:8501", origin=origin)) == expected


def test_a_full_server_turns_new_tabs_away_and_serves_the_rest(monkeypatch):
    monkeypatch.setattr(access_control, "MOST_TABS", 1)
    meanwhile = []

    async def app(scope, receive, send):
        if scope["path"] == "/first":
            meanwhile.append(await status(shared, accept="text/html"))
            meanwhile.append(await status(shared, "websocket"))
            meanwhile.append(await status(shared, path="/media/cases.csv", accept="text/html"))
        await welcoming(scope, receive, send)

    shared = access_control.SharedServer(app)
    run(status(shared, "websocket", "/first"))
    assert meanwhile == [503, "closed", 200]
    assert run(status(shared, accept="text/html")) == 200


def test_the_servers_figures_and_file_names_are_withheld():
    messages = [{"bytes": BackMsg(**{kind: True}).SerializeToString()} for kind in ("load_git_info", "app_heartbeat")]
    incoming, heard = iter(messages), []

    async def receive():
        return next(incoming)

    async def app(scope, receive, send):
        heard.append(await receive())
        await welcoming(scope, receive, send)

    run(status(access_control.SharedServer(app), "websocket", receive=receive))
    assert heard == messages[1:]
    assert run(status(access_control.SharedServer(welcoming), path="/board/_stcore/metrics")) == 404


def test_a_tab_keeps_only_its_latest_uploads(monkeypatch):
    files = MemoryUploadedFileManager("/upload")
    monkeypatch.setattr(access_control.runtime, "get_instance", lambda: SimpleNamespace(uploaded_file_mgr=files))
    for tab in ("mine", "other"):
        for name in "abcde":
            files.add_file(tab, UploadedFileRec(name, name, "text/csv", b"1"))
    run(status(access_control.SharedServer(welcoming), path="/_stcore/upload_file/mine/e", method="PUT"))
    assert ["".join(files.file_storage[tab]) for tab in ("mine", "other")] == ["cde", "abcde"]
