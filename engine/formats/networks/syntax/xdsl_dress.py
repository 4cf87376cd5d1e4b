"""How GeNIe dresses a network: colours, submodels and text boxes."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from engine.formats.networks.dress.colours import GENIE_PLAIN
from engine.formats.networks.parsed import ParsedGroup, ParsedNetwork, ParsedNode, ParsedNote, point_in
from engine.formats.networks.syntax.shared.elements import add, text_of

_ICON = 140, 60
_COLOUR = re.compile(r"#?([0-9a-f]{6})")


def sheets_of(
    network: ParsedNetwork, model: Element, within: int | None = None
) -> Iterator[tuple[Element, int | None]]:
    """The top level and each submodel, with its place among the groups. It adds those and the notes to `network`."""
    yield model, within
    for box in model.iterfind("textbox"):
        text, corners = lines_of(box, "caption"), text_of(box, "position")
        if position := point_in(corners):
            left = point_in(" ".join(corners.replace(",", " ").split()[:2])) or position
            network.notes.append(ParsedNote(text, position, round(2 * abs(position[0] - left[0])), within))
        else:
            network.description = f"{network.description}\n\n{text}".strip()
    for inner in model.iterfind("submodel"):
        group = ParsedGroup(inner.get("id", ""), lines_of(inner, "name"), lines_of(inner, "comment"), colour_of(inner))
        group.position, group.within = point_in(text_of(inner, "position")), within
        network.groups.append(group)
        yield from sheets_of(network, inner, len(network.groups) - 1)


def lines_of(element: Element, tag: str) -> str:
    return text_of(element, tag).replace("\\n", "\n")


def colour_of(element: Element) -> str:
    interior = element.find("interior")
    found = _COLOUR.fullmatch("" if interior is None else interior.get("color", "").strip().lower())
    return f"#{found[1]}" if found and f"#{found[1]}" != GENIE_PLAIN else ""


def add_sheets(genie: Element, network: ParsedNetwork) -> dict[int | None, Element]:
    """The element for the top level, and for each group by its place."""
    sheets: dict[int | None, Element] = {None: genie}
    for place, group in enumerate(network.groups):
        sheets[place] = add(sheets[group.within], "submodel", id=group.identifier)
        add_icon(sheets[place], group)
    return sheets


def add_icon(element: Element, subject: ParsedNode | ParsedGroup) -> None:
    add(element, "name", subject.title)
    add(element, "interior", color=(subject.colour or GENIE_PLAIN)[1:])
    add(element, "outline", color="000080")
    _add_font(element)
    _add_position(element, subject.position or (0, 0), _ICON)
    add_lines(element, "comment", subject.description)


def add_text_box(sheet: Element, note: ParsedNote) -> None:
    box = add(sheet, "textbox")
    add_lines(box, "caption", note.text)
    _add_font(box)
    _add_position(box, note.position, (note.width, note.height))


def add_lines(element: Element, tag: str, text: str) -> None:
    if text:
        add(element, tag, text.replace("\n", "\\n"))


def _add_font(element: Element) -> None:
    add(element, "font", color="000000", name="Arial", size="10")


def _add_position(element: Element, centre: Sequence[float], size: Sequence[int]) -> None:
    edges = (middle + side * (length // 2) for side in (-1, 1) for middle, length in zip(centre, size, strict=True))
    add(element, "position", " ".join(f"{edge:.0f}" for edge in edges))
