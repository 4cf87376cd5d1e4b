import json

import pytest

import engine
from engine.formats.native import links
from session import sharing
from session.workspace import Workspace
from tests.oracles import binary_network
from tests.pages.driver import charts, labelled, open_page, words


@pytest.mark.parametrize("path", sharing.PREFIXES)
def test_every_lessons_link_shows_the_same_page(path):
    sender = open_page(path.replace("-", "_"))
    unchanged, parts = words(sender), labelled(sender.button_group, "Part")
    assert words(parts.set_value(parts.options[1]).run()) != unchanged  # or an empty link would do as well
    recipient = Workspace()
    link = sharing.lesson_link(sender.session_state["workspace"].settings).fragment
    sharing.open_link(link, recipient.work, recipient.settings)
    assert sharing.linked_settings(recipient.settings, f"http://localhost/{path}").is_on_show
    assert words(open_page(path.replace("-", "_"), **recipient.settings.values)) == words(sender)


def received(values, document=None):
    """The settings of someone who has opened a link with these."""
    recipient = Workspace(document)
    sharing.open_link(links.pack(values), recipient.work, recipient.settings)
    return recipient.settings.values


def test_the_recipient_is_told_of_a_table_that_did_not_travel():
    sent = {"tree.table.source": '"Upload"', "tree.table.upload": json.dumps({"name": "survey.csv", "packed": ""})}
    page = open_page("decision_tree", **received(sent))
    assert "The sender's table, “survey.csv”, was too large for the link" in words(page)
    assert "posterior" not in words(page)


def test_the_senders_network_takes_part_in_the_recipients_contest():
    drawing = engine.Document(binary_network(att2=([], 0.5), att1=(["att2"], 0.5, 0.5)))
    sender = open_page("mdl", drawing, **{"mdl.part": '"Networks"'})
    link = sharing.lesson_link(sender.session_state["workspace"].settings)
    assert "It holds the arcs of the network in your editor" in " ".join(link.holds)
    recipient = open_page("mdl", **received(links.unpack(link.fragment)))
    assert "Your network" in str(charts(sender))
    assert charts(recipient) == charts(sender)
    assert "Your network" not in str(charts(labelled(recipient.button, "in my editor").click().run()))
