import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from types import SimpleNamespace

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import runtime
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from server import startup


async def sent_batches(message_count):
    """How many messages Streamlit's own loop sends to a tab in each pass of the event loop."""
    config = runtime.RuntimeConfig("app.py", MemoryMediaFileStorage("/media"), MemoryUploadedFileManager("/upload"))
    server, passes, sent = runtime.Runtime(config), 0, []
    await server.start()
    tab = SimpleNamespace(write_forward_msg=lambda message: sent.append((passes, message.hash)))
    session = server._session_mgr.get_session_info(server.connect_session(tab, {})).session
    for number in range(message_count):
        session._enqueue_forward_msg(ForwardMsg(hash=str(number)))
    async with asyncio.timeout(20):
        while len(sent) < message_count:
            passes += 1
            await asyncio.sleep(0)
    server.stop()
    await server.stopped
    assert [name for _, name in sent] == list(map(str, range(message_count)))
    return [len(list(batch)) for _, batch in groupby(when for when, _ in sent)]


@pytest.mark.parametrize(
    ("class_url", "expected"), [("", [1] * 120), ("http://localhost", [50, 50, 20])], ids=["alone", "classroom"]
)
def test_streamlit_sends_in_batches_in_a_classroom_only(class_url, expected, monkeypatch):
    monkeypatch.setattr(runtime, "asyncio", asyncio)  # these two so that they are put back
    monkeypatch.setattr(runtime.Runtime, "_instance", None)
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda _: None)  # it is slow
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    monkeypatch.setattr(startup, "_warm_up", lambda: None)
    monkeypatch.setattr(startup, "CLASS_URL", class_url)

    async def serve():
        async with startup.lifespan(None):
            return await sent_batches(120)

    with ThreadPoolExecutor(1) as other:  # the browser tests leave an event loop running in this thread
        assert other.submit(asyncio.run, serve()).result() == expected
