from contextvars import copy_context

import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.scriptrunner import RerunData, RerunException, script_runner
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state import SessionState
from streamlit.runtime.state.common import WidgetMetadata

from server import quick_gestures


class Tab:
    """A session with the text fields `sky` and `wind`. A gesture that waits stops the run."""

    def __init__(self):
        self.is_gesture_waiting, self.entered = False, []
        self.state = script_runner.SafeSessionState(SessionState(), self.give_way)
        self.show("sky", "")
        self.show("wind", "")

    def give_way(self):
        if self.is_gesture_waiting:
            raise RerunException(RerunData())

    def show(self, key, text):
        """Whether the text is sent to the browser."""
        self.state[key] = text
        field = WidgetMetadata(
            f"$$ID-0-{key}", str, str, "string_value", callback=lambda: self.entered.append(self.state[key])
        )
        return self.state.register_widget(field, key).value_changed

    def report(self, sky, wind, *others):
        """What the callbacks were given."""
        fields = [WidgetState(id="$$ID-0-sky", string_value=sky), WidgetState(id="$$ID-0-wind", string_value=wind)]
        self.entered, context = [], copy_context()
        context.run(ThreadState.initialize)
        context.run(self.state.on_script_will_rerun, WidgetStates(widgets=[*fields, *others]))
        return self.entered


@pytest.fixture
def tab():
    quick_gestures.keep_all()
    return Tab()


def test_the_next_gesture_stops_the_page_but_no_callback(tab):
    tab.is_gesture_waiting = True
    assert tab.report("rain", "calm") == ["rain", "calm"]
    with pytest.raises(RerunException):
        tab.show("sky", "rain")


def test_a_value_is_sent_unless_the_browser_has_it(tab):
    assert tab.show("sky", "rain")
    tab.report("rain", "")
    assert [tab.show("sky", text) for text in ("rain", "sun", "rain")] == [False, True, True]


def test_a_value_from_before_the_new_one_arrived_is_no_entry(tab):
    tab.report("rain", "calm")
    tab.show("sky", "sun")
    assert tab.report("rain", "gale") == ["gale"]
    assert tab.report("rain", "gale", WidgetState(id="$$ID-0-button", trigger_value=True)) == []
    assert tab.state["sky"] == "sun"
    assert tab.report("sun", "calm") == ["calm"]
    assert tab.report("rain", "calm") == ["rain"]


def test_the_user_can_go_back_to_a_value_that_the_page_replaced(tab):
    tab.report("rain", "calm")
    tab.show("sky", "sun")
    tab.show("wind", "gale")
    assert tab.report("rain", "gale") == ["rain"]
