import pytest

from session import sharing
from session.workspace import Workspace
from tests.pages.driver import labelled, open_page, words


@pytest.mark.parametrize("path", sharing.PREFIXES)
def test_every_lessons_link_shows_the_same_page(path):
    sender = open_page(path.replace("-", "_"))
    unchanged, parts = words(sender), labelled(sender.button_group, "Part")
    assert words(parts.set_value(parts.options[1]).run()) != unchanged  # or an empty link would do as well
    recipient = Workspace()
    link = sharing.lesson_link(sender.session_state["workspace"].settings).fragment
    sharing.open_link(link, recipient.work, recipient.settings)
    assert sharing.linked_prefix(recipient.settings, f"http://localhost/{path}")
    assert words(open_page(path.replace("-", "_"), **recipient.settings.values)) == words(sender)
