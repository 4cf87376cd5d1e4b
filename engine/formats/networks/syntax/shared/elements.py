"""XML as XDSL and XMLBIF need it: lower-case tags without namespaces, each with its line."""

import re
from collections.abc import Collection
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, indent, tostring
from xml.parsers.expat import ErrorString, errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from engine.core import limits
from engine.core.arrays import Floats
from engine.core.errors import TooLarge, UserError
from engine.formats.networks.parsed import damaged, numbers_in
from engine.formats.networks.syntax.shared.slips import given_twice

_DEEPEST = 100
_MOST_TAGS = 4_000_000  # UnBBayes spends two on each number
_DECLARATION = re.compile(r"\A\s*+<\?xml\b[^>]*+>", re.IGNORECASE)  # often ill-formed, and the text is decoded by now
_CAUSES = {
    errors.XML_ERROR_INVALID_TOKEN: "a character is out of place. Usually a name or comment has a bare “&” or “<”, "
    "which must be written “&amp;” or “&lt;”. Otherwise a quotation mark is missing or curly, or a “>” is missing",
    errors.XML_ERROR_UNDEFINED_ENTITY: "an “&” starts a code that XML does not know. A plain “&” is written “&amp;”",
    errors.XML_ERROR_TAG_MISMATCH: "a closing tag does not match the last one opened. "
    "A tag is misspelt or never closed, or a text has a bare “<”, which must be written “&lt;”",
    errors.XML_ERROR_DUPLICATE_ATTRIBUTE: "a tag has the same attribute twice",
    errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: "more follows the tag that closes the whole network",
}


def _parser() -> DefusedXMLParser:
    """With our handlers straight on Expat, which halves the time of a tag."""
    builder, depth = TreeBuilder(), 0
    parser = DefusedXMLParser(target=builder)
    expat = parser.parser

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > _DEEPEST:
            raise damaged(expat.CurrentLineNumber, f"tags are nested more than {_DEEPEST} deep")
        plain = {"@line": str(expat.CurrentLineNumber)}
        for key, value in attributes.items():
            plain[_plain(key)] = value
        builder.start(_plain(tag), plain)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    expat.ordered_attributes, expat.StartElementHandler, expat.EndElementHandler = False, start, end
    return parser


@lru_cache(maxsize=256)
def _plain(name: str) -> str:
    return name.rpartition("}")[2].lower()


def root_of(text: str) -> Element:
    if text.count("<") > _MOST_TAGS:
        raise TooLarge(f"It has more parts than {limits.NODES:,} nodes, the limit, could have. Split it up.")
    parser = _parser()
    try:
        parser.feed(_DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text).rstrip("\0\x1a"))
        root: Element = parser.close()
    except ParseError as error:
        reason = ErrorString(error.code) or ""
        cause = _CAUSES.get(reason, f"the XML is ill-formed or cut short ({reason})")
        raise damaged(error.position[0], cause) from None
    except DefusedXmlException:
        raise UserError("It defines XML entities, which no network needs. Remove its <!ENTITY> lines.") from None
    return root


def refuse_misplaced(root: Element, tags: Collection[str], home: str, also: Collection[str] = ()) -> None:
    """These tags are read only directly inside `home`, or inside those in `also`."""
    placed = {child for tag in (home, *also) for parent in root.iter(tag) for child in parent}
    for tag in tags:
        for element in root.iter(tag):
            if element not in placed:
                raise damaged(line_of(element), f"this <{tag}> must lie directly inside <{home}>")


def only(element: Element, tag: str) -> Element | None:
    found = element.findall(tag)
    if found[1:]:
        raise given_twice(line_of(found[1]), tag)
    return found[0] if found else None


def line_of(element: Element) -> int:
    return int(element.attrib["@line"])


def text_of(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def texts_of(element: Element, path: str) -> list[str]:
    return [(found.text or "").strip() for found in element.iterfind(path)]


def numbers_of(element: Element, path: str) -> Floats | None:
    found = only(element, path)
    return None if found is None else numbers_in(" ".join(found.itertext()), line_of(found))


def add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    parent.append(child := Element(tag, attributes))
    child.text = text or None
    return child


def to_text(root: Element) -> str:
    indent(root, "\t")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
