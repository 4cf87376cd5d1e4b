"""From a path or an upload to bytes, and from bytes to text."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

import chardet
import numpy as np

from engine.core.errors import TooLarge, UserError
from engine.core.phrases import quoted

PathLike = str | os.PathLike[str]

_PIECE_BYTES = 2**20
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
    return "".join(_decoded([content], _encoding(content), name))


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

    def pieces() -> Iterator[bytes]:
        file.seek(start)
        return iter(lambda: file.read(_PIECE_BYTES) + file.readline(_PIECE_BYTES), b"")

    fault = f"is not text in {quoted(encoding)}. Choose another encoding" if encoding else _NOT_TEXT
    encoding = encoding or _encoding(_telling(pieces()))
    if any("\0" in piece for piece in _decoded(pieces(), encoding, name, fault)):
        raise UserError(f"{quoted(name)} {fault}.")
    file.seek(start)
    return io.TextIOWrapper(file, encoding)


def _telling(pieces: Iterator[bytes]) -> bytes:
    """The first piece and, of each later one, the lines from its first accent on. All of a long file takes seconds."""
    parts = [next(pieces, b"")]
    for piece in pieces if b"\0" not in parts[0] else ():  # the lines of UTF-16 cannot be cut byte by byte
        if not piece.isascii():
            accent = int((np.frombuffer(piece, np.uint8) > 127).argmax())
            parts.append(piece[piece.rfind(b"\n", 0, accent) + 1 : piece.find(b"\n", accent + 5_000) + 1 or None])
    return b"".join(parts)


def _encoding(content: bytes) -> str:
    window = _TELLING_BYTES if content.isascii() else len(content)
    candidates = None if _DECLARES_ENCODING.match(content) else ENCODINGS
    guess = chardet.detect(content, max_bytes=window, include_encodings=candidates)
    name = codecs.lookup(guess["encoding"] or "utf-8").name
    return "cp1252" if name == "iso8859-1" else name  # Windows programs call it so, and use its “, ” and €


def _decoded(pieces: Iterable[bytes], encoding: str, name: str, fault: str = _NOT_TEXT) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(pieces, encoding)
    except UnicodeError:
        raise UserError(f"{quoted(name)} {fault}.") from None
