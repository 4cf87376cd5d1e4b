"""Run a page without a browser."""

import json
from pathlib import Path

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from session.protocol.mail import Stored
from session.sync.channel import Channel
from session.workspace import Workspace

PAGES = Path(__file__).parents[2] / "pages"


def open_page(name, document=None, **kept):
    """The page after its first run. `kept` holds JSON texts, by key."""
    workspace = Workspace()
    if document is not None:
        workspace.work.open(document)
    channel = Channel(workspace)
    channel.restore(Stored(kept=kept), [])
    page = AppTest.from_file(str(PAGES / f"{name}.py"), default_timeout=60)
    # Or else each AppTest searches every installed package for components, which takes far longer than the page.
    page._bidi_component_manager = BidiComponentManager()
    page.session_state["workspace"], page.session_state["channel"] = workspace, channel
    return page.run()


def labelled(widgets, label):
    return next(widget for widget in widgets if label in widget.label)


def charts(page):
    """Each figure, as the JSON that Plotly gets."""
    parts = (element.proto for element in page.get("bidi_component"))
    return [json.loads(json.loads(part.json)["figure"]) for part in parts if part.component_name == "chart"]


def words(page):
    """All the prose on the page, without Markdown's escapes."""
    elements = [*page.markdown, *page.caption, *page.info, *page.warning, *page.error, *page.success]
    return "\n".join(element.value for element in elements).replace("\\", "").replace("\u2060", "")
