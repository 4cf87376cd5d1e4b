import pytest

import engine
from engine.formats.native import links
from session import sharing
from session.settings import Settings
from session.workspace import Workspace


def test_a_lessons_link_holds_only_what_is_in_view_and_spares_the_recipients_settings():
    sender = Settings({"beta.hits": "5", "beta.pasted": '"private"', "text.x": "1"}, keys_in_view={"beta.hits"})
    recipient, work = Settings({"beta.hits": "1", "beta.trials": "9"}), Workspace().work
    for _ in range(2):
        sharing.open_link(sharing.lesson_link(sender).fragment, work, recipient)
    shown = {key: value for key, value in recipient.values.items() if key.startswith(("beta", "text"))}
    assert shown == {"beta.hits": "5"}
    sharing.back_to_own(recipient, "beta")
    assert recipient.values == {"beta.hits": "1", "beta.trials": "9"}
    with pytest.raises(engine.UserError, match="one lesson"):
        sharing.open_link(links.pack({"learn.pasted": '"x"'}), work, recipient)
