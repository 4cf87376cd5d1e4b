"""Colour sets as other programs have them. Netica has named sets, and GeNIe fills each node with a nameless colour."""

from bisect import bisect_right
from collections.abc import Container, Sequence
from colorsys import rgb_to_hls

from engine.core.phrases import unused_name
from engine.formats.networks.identifiers import identifiers_for
from engine.formats.networks.parsed import one_line
from engine.model.diagram_parts import PALETTE, ColourSet

GENIE_PLAIN = "#e5f6f7"  # what it fills a new node or submodel with
NETICA_SETS = {  # its own, from the lowest priority up, in its usual colours
    "Node": "#e1e1e1",
    "Nature": "#f8eed2",
    "Deterministic": "#d3caa6",
    "Finding": "#c8c8c8",
    "Constant": "#ffffff",
    "ConstantValue": "#ffffb4",
    "Utility": "#ffbdbd",
    "Decision": "#dee8ff",
    "Documentation": "#f0fafa",
    "Title": "#ffffff",
}
_HUES = {0: "red", 15: "orange", 45: "yellow", 70: "green", 165: "cyan", 200: "blue", 255: "violet", 295: "pink"}
_RED_AGAIN = 345  # degrees, as the keys above are: each is where its hue begins


def colour_name(colour: str, taken: Container[str]) -> str:
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    if lightness > 0.97 or lightness < 0.08:
        name = "white" if lightness > 0.5 else "black"
    else:
        degrees = hue * 360 % _RED_AGAIN
        name = "grey" if saturation < 0.12 else list(_HUES.values())[bisect_right(list(_HUES), degrees) - 1]
        if lightness > 0.75 or lightness < 0.3:
            name = f"{'pale' if lightness > 0.5 else 'dark'} {name}"
    return unused_name(PALETTE.get(colour, name.capitalize()), taken)


def fill_of(colour: str) -> str:
    """GeNIe's plain colour would be read as none."""
    return "#e5f6f8" if colour == GENIE_PLAIN else colour


def set_identifiers(sets: Sequence[ColourSet]) -> list[str]:
    return identifiers_for([*NETICA_SETS, *(one.name for one in sets)], "Set", 30, str.lower)[len(NETICA_SETS) :]


def set_name(identifier: str) -> str:
    return one_line(identifier.replace("_", " ")) or "Set"
