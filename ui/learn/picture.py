"""A proposal drawn as a small graph."""

from collections.abc import Collection, Mapping

import streamlit as st

from engine import Network
from engine.core.phrases import named
from engine.learning.structure.proposal import Change, Proposal
from engine.model.provenance import Arc
from ui.widgets import charts, text
from ui.widgets.shortening import short_forms, shortened

_MOST_NODES, _LONGEST_NAME = 60, 22
_LOOKS = {
    "added": f'color="{charts.BLUE}" penwidth=2',
    "reversed": f'color="{charts.ORANGE}" penwidth=2',
    "removed": f'color="{charts.RED}" style=dashed',
    "kept": "",
}


def show_picture(proposal: Proposal, chosen: Collection[Change], drawing: Network) -> None:
    names = [*drawing.names, *(variable.name for variable in proposal.new_variables)]
    looks = dict.fromkeys(drawing.arcs, "")
    for change in (*proposal.kept, *chosen):
        looks.pop((change.child, change.parent), None)
        looks[change.arc] = _LOOKS[change.kind]
        if change.direction == "open":
            looks[change.arc] += " dir=both arrowhead=normal arrowtail=empty"
    joined = {name for arc in looks for name in arc}
    places = {name: place for place, name in enumerate(names) if name in joined}
    if 0 < len(places) <= _MOST_NODES:
        _draw(places, looks)
    if joined and (alone := [name for name in names if name not in joined]):
        text.note(f"With no arc: {named(shortened(alone), 4)}.")


def _draw(places: Mapping[str, int], looks: Mapping[Arc, str]) -> None:
    short = short_forms(places, _LONGEST_NAME)
    nodes = "".join(f'{place} [label="{_label(short[name])}"];' for name, place in places.items())
    arcs = "".join(f"{places[parent]} -> {places[child]} [{look}];" for (parent, child), look in looks.items())
    st.graphviz_chart(
        'digraph {bgcolor=transparent; nodesep=0.15; ranksep=0.35; pack=true; packmode="array_c1"; '
        'node [shape=box style="rounded,filled" fillcolor="#e8effd" color="#8db0f5" fontname=Helvetica fontsize=12 '
        f'height=0.3 margin="0.1,0.04"]; edge [color="{charts.GREY}" arrowsize=0.7]; {nodes}{arcs}}}',
        width="stretch",
        height=250,
    )


def _label(name: str) -> str:
    """Graphviz reads backslashes and entities in a label."""
    short = " ".join(name.split())
    return "".join(filter(str.isprintable, short)).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
