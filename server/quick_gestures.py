"""A change to Streamlit, which otherwise loses one of two gestures that come close together.

- The second stops the first's callback at any use of the session's state, and it is never called again.
- A value that a page sets is sent even if the browser has it, which undoes what the user has done to it since.
- A request that left the browser before a new value arrived holds the old one, which is taken for the user's choice.
"""

from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.scriptrunner import script_runner
from streamlit.runtime.state import SafeSessionState
from streamlit.runtime.state.common import RegisterWidgetResult, WidgetMetadata, unpack_widget_state_value

Value = TypeVar("Value")
_KEY = "widgets in the browser"


def keep_all() -> None:
    vars(script_runner)["SafeSessionState"] = _State


class _Browser:
    """What a tab last reported of its widgets, by id."""

    def __init__(self) -> None:
        self._reported: dict[str, WidgetState] = {}
        self._overruled: set[str] = set()  # sent another value since

    def take(self, request: WidgetStates) -> WidgetStates:
        """The request without its outdated values. An old value is the user's choice if nothing else caused it."""
        earlier = self._reported
        self._reported = now = {widget.id: copy(widget) for widget in request.widgets if not _is_trigger(widget)}
        changed = {name for name, widget in now.items() if earlier.get(name, widget) != widget}
        has_other_cause = len(now) < len(request.widgets) or changed - self._overruled
        self._overruled = (self._overruled & now.keys()) - changed if has_other_cause else set()
        if not self._overruled:
            return request
        return WidgetStates(widgets=[widget for widget in request.widgets if widget.id not in self._overruled])

    def needs(self, name: str, serialized: object) -> bool:
        """Whether the widget must be sent this value."""
        if name not in self._reported:
            return True
        if unpack_widget_state_value(self._reported[name]) != serialized:
            self._overruled.add(name)
        return name in self._overruled


def _is_trigger(widget: WidgetState) -> bool:
    return str(widget.WhichOneof("value")).endswith("trigger_value")


class _State(SafeSessionState):
    def on_script_will_rerun(self, fresh_widget_states: WidgetStates | None, **options: Any) -> None:
        give_way = self._yield_callback
        vars(self)["_yield_callback"] = lambda: None  # an assignment would go into the session's state
        try:
            super().on_script_will_rerun(fresh_widget_states and self._browser().take(fresh_widget_states), **options)
        finally:
            vars(self)["_yield_callback"] = give_way

    def register_widget(self, metadata: WidgetMetadata[Value], user_key: str | None) -> RegisterWidgetResult[Value]:
        result = super().register_widget(metadata, user_key)
        if result.value_changed and not self._browser().needs(metadata.id, metadata.serializer(result.value)):
            return replace(result, value_changed=False)
        return result

    def _browser(self) -> _Browser:
        if _KEY not in self._state:
            self._state[_KEY] = _Browser()
        browser: _Browser = self._state[_KEY]
        return browser
