"""A read-only tree whose items can be clicked. The browser lays it out and draws it: see static/tree."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from ui.state import current_tab
from ui.widgets import charts, text
from ui.widgets.callbacks import with_value
from ui.widgets.components import component

_LONGEST_LINE = 32
_SCREEN_HEIGHT = 600  # pixels: a projector that is higher shows the tree that much larger


@dataclass(frozen=True)
class Item:
    label: str  # may have several lines
    parent: int | None = None  # the place of an earlier item; several roots make a forest
    edge: str = ""  # written on the line from the parent
    colour: str = charts.GREY  # the box is a tint of it


def show_tree(items: Sequence[Item], key: str, height: int = 430, default: int | None = None) -> int | None:
    """Draw the tree, and return the place of the item last clicked in a tree of this shape, or else `default`.

    That item is outlined.
    """

    def remember(state: Mapping[str, str | None]) -> None:
        st.session_state[f"{key}.clicked"] = state.get("clicked")  # the component's own state ends when it is hidden

    shape = f"{zlib.crc32(repr([item.parent for item in items]).encode()):x}"
    places = {f"{shape}-{place}": place for place in range(len(items))}
    chosen = places.get(st.session_state.get(f"{key}.clicked", ""), default)
    enlargement = max(1, current_tab.presenting_height() / _SCREEN_HEIGHT)
    height = round(height * enlargement)
    data = {
        "items": list(map(_as_sent, items)),
        "shape": shape,
        "chosen": chosen,
        "height": height,
        "enlargement": enlargement,
    }
    draw = component("tree", "tree/tree.js", "tree/tree.css")
    draw(key=key, data=data, height=height, on_clicked_change=with_value(key, remember))
    return chosen


def _as_sent(item: Item) -> dict[str, object]:
    lines = [text.short(line, _LONGEST_LINE) for line in item.label.split("\n")]
    return {"lines": lines, "parent": item.parent, "edge": text.short(item.edge, _LONGEST_LINE), "colour": item.colour}
