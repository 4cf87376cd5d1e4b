"""The paths between two nodes, in words and on the canvas. Their style is that of the Analyse page's panel."""

from html import escape

import streamlit as st

from engine.analysis.independence import Path, Separation
from session.editor.spotlight import Spotlight
from ui.widgets import text


def show_paths(result: Separation, first: str, second: str) -> Spotlight:
    if result.paths:
        st.html(f"<ul class='analyse-paths'>{''.join(map(_path_item, result.paths))}</ul>")
    if not result.is_complete:
        text.note("These are the shortest paths. The answer takes all the others into account too.")
    passed = {name for path in result.paths if path.is_open for name in path.nodes}
    names = (path.blocker for path in result.paths if path.blocker)
    blockers = {name: "blocks another path" if name in passed else "blocks" for name in names}
    arcs = {arc: "open" if path.is_open else "blocked" for path in reversed(result.paths) for arc in path.arcs}
    return Spotlight(nodes={**blockers, first: "asked", second: "asked"}, arcs=arcs)


def _path_item(path: Path) -> str:
    kind = "open" if path.is_open else "blocked"
    return (
        f"<li class={kind}><b>{kind.title()}</b><p>{escape(str(path))}<br><span>{escape(path.reason)}</span></p></li>"
    )
