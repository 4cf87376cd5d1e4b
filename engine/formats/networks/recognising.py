"""Tell a network file's format from its content, since suffixes are often wrong."""

import gzip
import io
import re
import zlib

from engine.core import limits
from engine.core.errors import TooLarge, UserError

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
BINARY = {
    ".neta": "It is in Netica’s binary format, which only Netica can read. "
    "In Netica, choose File ▸ Save As, pick the type .dne, and open that file here.",
    ".hkb": "It is in Hugin’s binary format, which only Hugin can read. "
    "In Hugin, choose File ▸ Save As, pick the type .net, and open that file here.",
}
NOT_A_NETWORK = "Choose a .beliefboard.json, .dne, .xdsl, .net, .bif, .xmlbif or .dsc file."

_ROOT_TAG = re.compile(
    r"(?:\s++|<\?[^>]*+>|<!--.*?(?:-->|\Z)|<![^<>]*+>?|\]\s*+>)*+<(?:[\w.-]++:)?([\w.-]++)", re.DOTALL
)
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
    if start.startswith("{"):
        return "native"
    if root := _ROOT_TAG.match(start):
        return _xml_format(root[1])
    if shown := [name for name, sign in _SIGNS.items() if sign.search(start)]:
        return claimed if claimed in shown and shown != ["dne", "net"] else shown[0]
    if "NAMESTATES" in start:
        raise UserError("It is in GeNIe’s old .dsl format. Open it in GeNIe, and save it as .xdsl.")
    if start.startswith("version https://git-lfs"):
        raise UserError("It is only a Git LFS pointer to the real file. Download the file itself.")
    if claimed and "\0" not in start and ("{" in start or "<" in start):
        return claimed  # its parser will name the line
    raise UserError(
        BINARY.get(suffix) or f"It does not hold a network in a format that Beliefboard knows. {NOT_A_NETWORK}"
    )


def _xml_format(root: str) -> str:
    if root.lower() == "html":
        raise UserError("It is a web page. Go back to that page, and download the raw file.")
    if root.lower() not in _ROOTS:
        raise UserError(
            f"It is XML, but starts with <{root[:40]}> where XDSL has <smile> and XMLBIF <BIF>. {NOT_A_NETWORK}"
        )
    return _ROOTS[root.lower()]
