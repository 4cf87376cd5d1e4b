"""Run a page without a browser."""

import json
from pathlib import Path

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from engine.editing.adoption import keeping_matches
from engine.formats.native import saved_file
from server import quick_gestures
from session.columns.changes import edit_for
from session.protocol.mail import Stored
from session.sync.channel import Channel
from session.workspace import Workspace

PAGES = Path(__file__).parents[2] / "pages"


def open_page(name, document=None, work_id=None, **kept):
    """The page after its first run. `kept` holds JSON texts, by key."""
    quick_gestures.keep_all()
    workspace = Workspace()
    if document is not None:
        workspace.work.open(document, work_id)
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


def column_rows(page):
    """What the column editor shows, by column."""
    parts = (element.proto for element in page.get("bidi_component"))
    view = next(json.loads(part.json) for part in parts if part.component_name == "column_editor")
    return {row["name"]: row for row in view["rows"]}


def change_columns(page, key, *changes):
    """As the column editor `key` would, for the open network."""
    for change in changes:
        _, read = page.session_state[f"remembered.{key}.reading"]
        page.session_state["workspace"].work.dispatch(keeping_matches(read, edit_for(read, change)))
        page.run()
    return page


def reloaded(page, name):
    workspace = page.session_state["workspace"]
    document = saved_file.read(saved_file.write(workspace.work.document))
    return open_page(name, document, workspace.work.id, **workspace.settings.values)


def words(page):
    """All the prose on the page, without Markdown's escapes."""
    elements = [*page.markdown, *page.caption, *page.info, *page.warning, *page.error, *page.success]
    return "\n".join(element.value for element in elements).replace("\\", "").replace("\u2060", "")
