"""A read-only tree whose items can be clicked. The browser lays it out and draws it: see static/tree."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from ui.state import current_tab
from ui.widgets import charts
from ui.widgets.callbacks import with_value
from ui.widgets.components import component
from ui.widgets.shortening import short_forms

_LONGEST_LINE = 70
_LEAST_FONT, _LEAST_ON_SLIDES, _LEAST_ON_PROJECTORS = 11, 15, 20  # pixels; the last on a screen 720 high
_SCREEN_HEIGHT = 600  # pixels: a projector that is higher shows the tree that much larger


@dataclass(frozen=True)
class Item:
    label: str  # may have several lines
    parent: int | None = None  # the place of an earlier item; several roots make a forest
    edge: str = ""  # written on the line from the parent
    colour: str = charts.GREY  # the box is a tint of it


def show_tree(
    items: Sequence[Item], key: str, height: int = 430, default: int | None = None, is_slide: bool = False
) -> int | None:
    """Draw the tree, and return the place of the item last clicked in a tree of this shape, or else `default`.

    That item is outlined. On a slide the text is large, and the tree turns sideways and grows taller to keep it so.
    """

    def remember(state: Mapping[str, str | None]) -> None:
        st.session_state[f"{key}.clicked"] = state.get("clicked")  # the component's own state ends when it is hidden

    shape = f"{zlib.crc32(repr([item.parent for item in items]).encode()):x}"
    places = {f"{shape}-{place}": place for place in range(len(items))}
    chosen = places.get(st.session_state.get(f"{key}.clicked", ""), default)
    screen = current_tab.presenting_height()
    least_on_slides = _LEAST_ON_PROJECTORS * max(1, screen / 720) if screen else _LEAST_ON_SLIDES
    room = {
        "height": round(height * max(1, screen / _SCREEN_HEIGHT)),
        "leastFont": least_on_slides if is_slide else _LEAST_FONT,
        "mayTurn": is_slide,
    }
    draw = component("tree", "tree/tree.js", "tree/tree.css")
    data = {"items": _as_sent(items), "shape": shape, "chosen": chosen, "room": room}
    draw(key=key, data=data, on_clicked_change=with_value(key, remember))
    return chosen


def _as_sent(items: Sequence[Item]) -> list[dict[str, object]]:
    texts = [line for item in items for line in (item.edge, *item.label.split("\n"))]
    cut = short_forms(texts, _LONGEST_LINE)
    return [
        {
            "lines": [cut[line] for line in item.label.split("\n")],
            "parent": item.parent,
            "edge": cut[item.edge],
            "colour": item.colour,
        }
        for item in items
    ]
