import asyncio
import inspect

from streamlit.runtime import runtime

from server import streamlit_patches


def test_streamlits_sending_loop_pauses_once_a_batch(monkeypatch):
    assert "await asyncio.sleep(0)" in inspect.getsource(runtime.Runtime._loop_coroutine)
    monkeypatch.setattr(runtime, "asyncio", asyncio)  # so that it is put back
    streamlit_patches.send_in_batches()
    pauses = sum(len(list(runtime.asyncio.sleep(0).__await__())) for _ in range(200))
    assert pauses == 4
    assert runtime.asyncio.Event is asyncio.Event
