"""A read-only tree whose items can be clicked: the one safe way to streamlit-agraph.

The component puts a node's `title` through `innerHTML`, and opens it as a URL on a double click. So no node has a
title, ids are generated, and users' text goes only into labels, which are painted on a canvas.
"""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any
from unicodedata import east_asian_width

import streamlit as st
import streamlit_agraph

from ui.state.current_tab import current_workspace
from ui.widgets import charts, text

_FONT = 17  # pixels, before any shrinking
_LONGEST_LINE = 32
_SCREEN_HEIGHT = 600  # pixels: a projector that is higher shows the tree that much larger
_READABLE_SCALE = 0.62
_INK, _LINE, _PAPER = "#111827", charts.GREY, "#eef0f3"  # boxes are opaque, so they read in both themes
_NO_LINK = {"innerHTML": ""}  # what a double click would open
# The component throws on a double click that hits no node. An icon's margin takes clicks, yet is no part of the fit.
_BACKDROP = {
    "id": "backdrop",
    "x": 0,
    "y": 0,
    "shape": "icon",
    "icon": {"code": " ", "size": 1},
    "margin": 10**6,
    "chosen": False,
    "div": _NO_LINK,
}


@dataclass(frozen=True)
class Item:
    label: str  # may have several lines
    parent: int | None = None  # the place of an earlier item; several roots make a forest
    edge: str = ""  # written on the line from the parent
    colour: str = charts.GREY  # as #rrggbb; the box is a pale tint of it


@dataclass(frozen=True)
class Layout:
    """In pixels from the centre of the frame."""

    centres: tuple[tuple[float, float], ...]
    edge_rise: tuple[float, ...]  # how far above each item its edge's text sits
    scale: float  # of the text


def show_tree(
    items: Sequence[Item], key: str, height: int = 430, width: int = 880, default: int | None = None
) -> int | None:
    """Draw the tree, and return the place of the item last clicked in a tree of this shape, or else `default`.

    That item is outlined. `width` is the room expected; a narrower window shrinks the whole picture.
    """
    zoom = max(1, current_workspace().presenting_height / _SCREEN_HEIGHT)
    width, height = round(width * zoom), round(height * zoom)
    layout = lay_out(items, width, height, zoom)
    shape = f"{zlib.crc32(repr([item.parent for item in items]).encode()):x}"
    is_crowded = layout.scale < _READABLE_SCALE
    # The view is fitted only when the frame loads, so a tree that the user may have zoomed gets its own frame.
    frame_key = f"{key}.{width}.{height}.{shape if is_crowded else 'fixed'}"
    places = {f"{shape}-{place}{part}": place for place in range(len(items)) for part in ("", "-edge")}
    if (clicked := st.session_state.get(frame_key)) in places:
        st.session_state[f"{key}.clicked"] = clicked  # so that a click on the backdrop changes nothing
    chosen = places.get(st.session_state.get(f"{key}.clicked", ""), default)
    drawing = _drawing(items, layout, shape, chosen)
    drawing["nodes"] = [_BACKDROP, *drawing["nodes"], *(_corner(side, width, height) for side in (-1, 1))]
    options = {
        "height": f"{height}px",
        "width": "100%",
        "physics": {"enabled": False},
        "layout": {"improvedLayout": False},
        "edges": {"arrows": {"to": {"enabled": False}}, "smooth": False, "color": _LINE, "chosen": False},
        "interaction": {"dragNodes": False, "dragView": is_crowded, "zoomView": is_crowded},
    }
    # The public `agraph` takes no key, so it reloads its frame, with a blink, at every change.
    streamlit_agraph._agraph(data=json.dumps(drawing), config=json.dumps(options), key=frame_key)
    if is_crowded:
        st.caption("Scroll over the tree to zoom, and drag to move it.")
    return chosen


def lay_out(items: Sequence[Item], width: float, height: float, zoom: float = 1) -> Layout:
    """Levels from the top down, with siblings in order and as close as their subtrees allow."""
    widths = [max(_text_width(item.label), _text_width(item.edge)) + 1.7 * _FONT for item in items]
    heights = [(1.1 * len(_lines(item.label)) + 1) * _FONT for item in items]
    xs, depths = _packed(items, widths), [0] * len(items)
    for place, item in enumerate(items):
        depths[place] = 0 if item.parent is None else depths[item.parent] + 1
    left = min((x - wide / 2 for x, wide in zip(xs, widths, strict=True)), default=0)
    right = max((x + wide / 2 for x, wide in zip(xs, widths, strict=True)), default=1)
    tallest, steps = max(heights, default=1), max(depths, default=0)
    least_step = tallest + _FONT * (2.6 if any(item.edge for item in items) else 1)
    scale = min(1.15 * zoom, width / (right - left), (height - 8) / (steps * least_step + tallest))
    stretch = min(2.6 * zoom, width / (right - left))
    step = min(150 * zoom, (height - 8 - tallest * scale) / max(steps, 1))
    centres = [((x - (left + right) / 2) * stretch, (at - steps / 2) * step) for x, at in zip(xs, depths, strict=True)]
    return Layout(tuple(centres), tuple((tall / 2 + 1.1 * _FONT) * scale for tall in heights), scale)


def _packed(items: Sequence[Item], widths: Sequence[float]) -> list[float]:
    """Each item's x, after Reingold and Tilford. An outline is a subtree's left and right end at each depth."""
    children: dict[int | None, list[int]] = {}
    for place, item in enumerate(items):
        children.setdefault(item.parent, []).append(place)
    outlines: dict[int, list[tuple[float, float]]] = {}
    xs = [0.0] * len(items)

    def side_by_side(siblings: Sequence[int]) -> list[tuple[float, float]]:
        joined: list[tuple[float, float]] = []
        for place in siblings:
            outline = outlines.pop(place)
            xs[place] = max((old[1] - new[0] for old, new in zip(joined, outline, strict=False)), default=0)
            for depth, (left, right) in enumerate(outline):
                joined[depth : depth + 1] = [
                    (joined[depth][0] if depth < len(joined) else left + xs[place], right + xs[place])
                ]
        middle = xs[siblings[-1]] / 2 if siblings else 0
        for place in siblings:
            xs[place] -= middle
        return [(left - middle, right - middle) for left, right in joined]

    for place in reversed(range(len(items))):
        outlines[place] = [(-widths[place] / 2, widths[place] / 2), *side_by_side(children.get(place, ()))]
    side_by_side(children.get(None, ()))
    for place, item in enumerate(items):
        xs[place] += 0 if item.parent is None else xs[item.parent]
    return xs


def _drawing(items: Sequence[Item], layout: Layout, shape: str, chosen: int | None) -> dict[str, list[dict[str, Any]]]:
    nodes, edges = [], []
    for place, (item, (x, y)) in enumerate(zip(items, layout.centres, strict=True)):
        name = f"{shape}-{place}"
        border = (4 if place == chosen else 1.3) * layout.scale
        nodes.append(_box(name, item.label, (x, y), layout.scale, (_tint(item.colour), item.colour), border))
        if item.parent is None:
            continue
        stops = [f"{shape}-{item.parent}", name]
        if item.edge:
            stops.insert(1, f"{name}-edge")
            centre = x, y - layout.edge_rise[place]
            nodes.append(_box(stops[1], item.edge, centre, 0.88 * layout.scale, (_PAPER, _PAPER), 0))
        edges += [
            {"id": f"to-{end}", "from": start, "to": end, "width": 1.5 * layout.scale} for start, end in pairwise(stops)
        ]
    return {"nodes": nodes, "edges": edges}


def _box(
    name: str, label: str, centre: tuple[float, float], scale: float, colours: tuple[str, str], border: float
) -> dict[str, Any]:
    return {
        "id": name,
        "label": "\n".join(_lines(label)),
        "x": centre[0],
        "y": centre[1],
        "shape": "box",
        "shapeProperties": {"borderRadius": 6 * scale},
        "margin": (9 if border else 4) * scale,
        "font": {"size": _FONT * scale, "color": _INK, "face": "Inter, system-ui, sans-serif"},
        "color": {"background": colours[0], "border": colours[1]},
        "borderWidth": border,
        "chosen": False,
        "div": _NO_LINK,
    }


def _corner(side: int, width: int, height: int) -> dict[str, Any]:
    """An unseen node. Two of them make the component fit its view to the frame, whichever tree comes first."""
    x, y = side * width / 2.2, side * height / 2.2  # it adds a tenth as a margin
    return {"id": f"corner{side}", "x": x, "y": y, "shape": "dot", "size": 0, "color": "rgba(0,0,0,0)", "div": _NO_LINK}


def _lines(label: str) -> list[str]:
    return [text.short(line, _LONGEST_LINE) for line in label.split("\n")]


def _text_width(label: str) -> float:
    return _FONT * max(
        sum(1 if east_asian_width(letter) in "WF" else 0.7 if letter.isupper() else 0.56 for letter in line)
        for line in _lines(label)
    )


def _tint(colour: str) -> str:
    return "#" + bytes(round(255 - 0.18 * (255 - level)) for level in bytes.fromhex(colour[1:])).hex()
