"""From a path or an upload to bytes, and from bytes to text."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

import chardet

from engine.core.errors import TooLarge, UserError
from engine.core.phrases import quoted

PathLike = str | os.PathLike[str]

_TELLING_BYTES = 200_000  # one accent in the last line matters, but more plain letters than this tell nothing new
# What programs write today. Latin-3 shares Western accents, and keeps a lone ñ from passing for the Polish ń.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be", "utf-32-le"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("big5hkscs", "gb18030", "euc_jis_2004", "euc_kr", "shift_jis_2004", "iso2022_jp_2", "koi8-r", "koi8-u"),
    "iso8859-3",
)
_NOT_TEXT = "is not a text file, or is damaged. Save it again as UTF-8 text"
# XML may declare any other. One that says UTF-8 and is not was saved by an editor, in one of those above.
_DECLARES_ENCODING = re.compile(rb"""\s*+<\?xml\s[^>]{0,80}encoding\s*+=\s*+["'](?!utf|us-ascii)""", re.IGNORECASE)


def check_length(name: str, length: int, limit: int) -> None:
    if length > limit:
        raise TooLarge(f"{quoted(name)} has {length / 1e6:,.0f} MB; the limit is {limit / 1e6:,.0f} MB. Split it up.")


@contextmanager
def opened(path: PathLike) -> Iterator[BinaryIO]:
    try:
        with Path(path).open("rb") as file:
            yield file if file.seekable() else io.BytesIO(file.read())
    except OSError as error:
        raise UserError(f"Could not read {quoted(str(path), 200)}: {error.strerror}. Check the name.") from None


def length_of(file: BinaryIO) -> int:
    length = file.seek(0, os.SEEK_END)
    file.seek(0)
    return length


def read_bytes(path: PathLike, limit: int) -> bytes:
    with opened(path) as file:
        check_length(Path(path).name, length_of(file), limit)
        return file.read()


def write_bytes(path: PathLike, content: bytes) -> None:
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        raise UserError(f"Could not write {quoted(str(path), 200)}: {error.strerror}. Choose another place.") from None


def decode(content: bytes, name: str) -> str:
    return "".join(_pieces(content, _encoding(content), name))


def known_encoding(name: str) -> str:
    try:
        "a".encode(name)  # which also refuses codecs that are not for text
    except (LookupError, ValueError):
        raise UserError(f"{quoted(name)} is not an encoding. Use one such as “utf-8” or “cp1252”.") from None
    return codecs.lookup(name).name


def as_text(file: BinaryIO, name: str, encoding: str | None = None) -> TextIO:
    """Checked, and standing after any byte-order mark. It is decoded as it is read, for it may be very long."""
    file.seek(0)
    start = 3 if file.read(3) == codecs.BOM_UTF8 else 0
    file.seek(start)
    is_plain = all(piece.isascii() and b"\0" not in piece for piece in iter(partial(file.read, 2**20), b""))
    file.seek(start)
    content = file.read(_TELLING_BYTES if is_plain else -1)
    fault = f"is not text in {quoted(encoding)}. Choose another encoding" if encoding else _NOT_TEXT
    encoding = encoding or _encoding(content)
    if any("\0" in piece for piece in _pieces(content, encoding, name, fault)):
        raise UserError(f"{quoted(name)} {fault}.")
    file.seek(start)
    return io.TextIOWrapper(file, encoding)


def _encoding(content: bytes) -> str:
    window = _TELLING_BYTES if content.isascii() else len(content)
    candidates = None if _DECLARES_ENCODING.match(content) else ENCODINGS
    guess = chardet.detect(content, max_bytes=window, include_encodings=candidates)
    name = codecs.lookup(guess["encoding"] or "utf-8").name
    return "cp1252" if name == "iso8859-1" else name  # Windows programs call it so, and use its “, ” and €


def _pieces(content: bytes, encoding: str, name: str, fault: str = _NOT_TEXT) -> Iterator[str]:
    try:
        yield from codecs.iterdecode((content[at : at + 2**20] for at in range(0, len(content), 2**20)), encoding)
    except UnicodeError:
        raise UserError(f"{quoted(name)} {fault}.") from None
