"""A second gesture may leave the browser before the answer to the first has removed its widget."""

import json

from streamlit.runtime.state.session_state import STREAMLIT_INTERNAL_KEY_PREFIX

from tests.pages.driver import labelled, open_page, words
from tests.pages.test_learn import pasted


def test_a_choice_that_arrives_twice_counts_once():
    page = pasted("Rain\nyes\nfog\nRain?\n")
    states = labelled(page.button, "Treat them as blanks").click().root.get_widget_states()
    for _ in range(2):
        page._run(states)
        assert not page.exception
    assert page.session_state["workspace"].work.document.provenance.columns["Rain"].values == {
        "fog": None,
        "Rain?": None,
    }
    assert len(page.session_state["workspace"].work.history.past) == 1


def test_mail_from_a_link_that_has_left_the_page_is_dropped():
    page = open_page("analyse")
    [board] = (part.proto for part in page.get("bidi_component") if part.proto.component_name == "board")
    page._script_path = page._script_path.replace("analyse", "beta")
    page.run()
    states = page._tree.get_widget_states()
    late = states.widgets.add(id=f"{STREAMLIT_INTERNAL_KEY_PREFIX}_{board.id}__events")
    late.json_trigger_value = json.dumps([{"event": "mail", "value": "{}"}])
    page._run(states)
    assert not page.exception
    assert "After 3 of 3" in words(page)
