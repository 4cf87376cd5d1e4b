"""A share link's fragment: `share=<version>.<deflated JSON in URL-safe base64>`. It is untrusted input."""

import base64
import binascii
import re
import zlib

import msgspec

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.formats.native import saved_file
from engine.model.document import Document

VERSION = 1
MOST_LETTERS = 1_000_000  # browsers take twice that
_DAMAGED = "This link is damaged, perhaps cut short by a mail or chat program. Ask for it again, or for a file."


class _Content(msgspec.Struct):
    network: msgspec.Raw = msgspec.Raw()  # a saved file, with a version of its own
    settings: dict[str, str] | None = None  # a lesson's, each as JSON


def pack(content: Document | dict[str, str]) -> str:
    if isinstance(content, Document):
        text, remedy = b'{"network":%s}' % saved_file.write(content), "Use File ▸ Save to a file, and send that."
    else:
        text, remedy = msgspec.json.encode({"settings": content}), "Send the table as a file instead."
    fragment = f"share={VERSION}.{base64.urlsafe_b64encode(zlib.compress(text, 6)).decode().rstrip('=')}"
    if len(fragment) > MOST_LETTERS or len(text) > limits.NETWORK_FILE_BYTES:
        raise TooLarge(f"This is too large for a link, which holds up to {MOST_LETTERS:,} characters. {remedy}")
    return fragment


def unpack(fragment: str) -> Document | dict[str, str]:
    if len(fragment) > MOST_LETTERS:
        raise TooLarge(f"This link is longer than the limit of {MOST_LETTERS:,} characters. Ask for a file instead.")
    if not (match := re.fullmatch(r"share=(\d{1,6})\.([\w-]+)[.,;)>]*", fragment, re.ASCII)):
        raise UserError(_DAMAGED)
    if int(match[1]) > VERSION:
        raise UserError("This link was made by a newer Beliefboard. Upgrade to open it.")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(match[2] + "=="), limits.NETWORK_FILE_BYTES + 1)
        if len(text) > limits.NETWORK_FILE_BYTES:
            raise TooLarge(f"This link unpacks to over {limits.NETWORK_FILE_BYTES // 10**6} MB, which is the limit.")
        content = msgspec.json.decode(text if inflater.eof else b"", type=_Content)
    except (binascii.Error, zlib.error, msgspec.DecodeError, RecursionError, UnicodeError):
        raise UserError(_DAMAGED) from None
    if content.settings is not None:
        return content.settings
    try:
        return saved_file.read(bytes(content.network))
    except UserError as error:
        raise type(error)(f"Could not open the network in this link. {error}") from None
