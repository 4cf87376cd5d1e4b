"""Tell a network file's format from its content, since suffixes are often wrong."""

import gzip
import io
import re
import zlib

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.formats.networks.foreign import foreign_format

SUFFIXES = {
    ".dne": "dne",
    ".dnet": "dne",
    ".xdsl": "xdsl",
    ".net": "net",
    ".hugin": "net",
    ".oobn": "net",
    ".bif": "bif",
    ".xmlbif": "xmlbif",
    ".bifxml": "xmlbif",
    ".xml": "xmlbif",
    ".dsc": "dsc",
    ".json": "native",
}
NOT_A_NETWORK = "Choose a .beliefboard.json, .dne, .xdsl, .net, .bif, .xmlbif or .dsc file."

_ROOT_TAG = re.compile(
    r"(?:\s++|<\?[^>]*+>|<!--.*?(?:-->|\Z)|<![^<>]*+>?|\]\s*+>)*+<(?:[\w.-]++:)?([\w.-]++)", re.DOTALL
)
_JSON = re.compile(r"(?:\[\s*+)?\{")
_ROOTS = {"smile": "xdsl", "bif": "xmlbif"}
_SIGNS = {
    "dne": re.compile(r"bnet\s++\S{1,99}\s*+\{"),
    "dsc": re.compile(r"type\s*+[:=]\s*+discrete"),
    "bif": re.compile(r"type\s++discrete"),
    "net": re.compile(r"potential\s*+\(|states\s*+=\s*+\("),
}
_LOOK = 200_000  # characters; every format shows itself by its first node


def unpacked(content: bytes) -> bytes:
    """The standard networks are handed out gzipped."""
    if content.startswith(b"PK\x03\x04"):
        raise UserError("It is a zip archive or a workbook. Unpack it, and open the network file inside.")
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.NETWORK_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise UserError("It is a gzip archive that is damaged or cut short. Download or pack it again.") from None
    if len(content) > limits.NETWORK_FILE_BYTES:
        raise TooLarge(f"Unpacked, it is over the limit of {limits.NETWORK_FILE_BYTES / 1e6:,.0f} MB. Split it up.")
    return content


def format_of(text: str, suffix: str) -> str:
    """The name of the module that reads it."""
    start, claimed = text[:_LOOK].lstrip(), SUFFIXES.get(suffix, "")
    if not start:
        raise UserError("It is empty. Save or download it again.")
    if _JSON.match(start) and '"beliefboard"' not in text:
        raise UserError(foreign_format(suffix, start) or f"It is JSON, but not a Beliefboard network. {NOT_A_NETWORK}")
    if start.startswith("{"):
        return "native"
    if root := _ROOT_TAG.match(start):
        if root[1].lower() not in _ROOTS:
            raise UserError(_other_xml(root[1], suffix, start))
        return _ROOTS[root[1].lower()]
    shown = [name for name, sign in _SIGNS.items() if sign.search(start)]
    if shown and "kind-of-node" not in start:  # Elvira's format borrows words from both Netica's and Hugin's
        return claimed if claimed in shown and shown != ["dne", "net"] else shown[0]
    if start.startswith("version https://git-lfs"):
        raise UserError("It is only a Git LFS pointer to the real file. Download the file itself.")
    if foreign := foreign_format(suffix, start):
        raise UserError(foreign)
    if claimed and "\0" not in start and ("{" in start or "<" in start):
        return claimed  # its parser will name the line
    raise UserError(f"It does not hold a network in a format that Beliefboard knows. {NOT_A_NETWORK}")


def _other_xml(root: str, suffix: str, start: str) -> str:
    if root.lower() == "html":
        return "It is a web page. Go back to that page, and download the raw file."
    unknown = f"It is XML, but starts with <{root[:40]}> where XDSL has <smile> and XMLBIF <BIF>. {NOT_A_NETWORK}"
    return foreign_format(suffix, start) or unknown
