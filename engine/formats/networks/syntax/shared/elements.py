"""XML as XDSL and XMLBIF need it: lower-case tags without namespaces, each with its line."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, indent, tostring
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from engine.core import limits
from engine.core.arrays import Floats
from engine.core.errors import TooLarge, UserError
from engine.formats.networks.parsed import damaged, numbers_in

_DEEPEST = 100
_MOST_TAGS = 4_000_000  # UnBBayes spends two on each number
_DECLARATION = re.compile(r"\A\s*+<\?xml\b[^>]*+>", re.IGNORECASE)  # often ill-formed, and the text is decoded by now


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
        raise damaged(error.position[0], f"the XML is ill-formed or cut short ({ErrorString(error.code)})") from None
    except DefusedXmlException:
        raise UserError("It defines XML entities, which no network needs. Remove its <!ENTITY> lines.") from None
    return root


def line_of(element: Element) -> int:
    return int(element.attrib["@line"])


def text_of(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def texts_of(element: Element, path: str) -> list[str]:
    return [(found.text or "").strip() for found in element.iterfind(path)]


def numbers_of(element: Element, path: str) -> Floats | None:
    found = element.find(path)
    return None if found is None else numbers_in(" ".join(found.itertext()), line_of(found))


def add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    parent.append(child := Element(tag, attributes))
    child.text = text or None
    return child


def to_text(root: Element) -> str:
    indent(root, "\t")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
