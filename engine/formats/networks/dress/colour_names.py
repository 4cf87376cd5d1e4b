"""Names for colours, since GeNIe gives them none."""

from bisect import bisect_right
from collections.abc import Container
from colorsys import rgb_to_hls

from engine.core.phrases import unused_name
from engine.model.diagram_parts import PALETTE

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
