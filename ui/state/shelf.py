"""What the server holds for a browser tab across reloads, because it is too large or too alive for the browser."""

import secrets
import threading
from typing import Any

import streamlit as st
from cachetools import TTLCache

from engine.core import limits
from session.settings import decoded, encoded
from ui.state import current_tab

_KEY = "shelf"  # never in view, so never in a link
_SECONDS_KEPT = 3_600  # after the tab's last run

_shelves: TTLCache[str, dict[str, Any]] = TTLCache(limits.SHELVES, _SECONDS_KEPT)
_lock = threading.Lock()


def shelf() -> dict[str, Any]:
    stored = current_tab.settings().values
    token = decoded(stored.get(_KEY), str, "") or secrets.token_hex(16)
    stored[_KEY] = encoded(token)
    with _lock:
        own: dict[str, Any] = st.session_state.setdefault(_KEY, _shelves.get(token, {}))
        _shelves[token] = own
    return own
