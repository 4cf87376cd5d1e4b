"""The ways in which a file that is not UTF-8 could be spelt, for the user to choose from."""

import re
from contextlib import suppress
from itertools import islice
from typing import BinaryIO

from engine.formats.source import ENCODINGS

# No encoding uses the bytes that end a word here as part of another character.
_WORD = re.compile(rb"[0-9@-\xff]++")
_MOST_WORDS = 300
_MOST_SHOWN = 3
_LONGEST_SHOWN = 24
# Files from a Mac or from DOS are too rare to be guessed, but they can be chosen.
_CHOICES = (
    "cp1252",
    *(name for name in ENCODINGS if not name.startswith(("utf", "ascii", "iso2022"))),
    "mac-roman",
    "cp850",
    "cp866",
    "iso8859-2",
)


def spellings(file: BinaryIO, encoding: str) -> dict[str, str]:
    """By encoding, starting with the one in use: the words that best tell them apart. Empty for Unicode and ASCII."""
    words = [] if encoding.startswith("utf") else _words(file)
    readings: dict[str, list[str]] = {}
    for name in (encoding, *_CHOICES) if words else ():
        with suppress(UnicodeError):
            readings.setdefault(name, [word.decode(name) for word in words])
    if encoding not in readings:
        return {}

    def spelt(places: list[int]) -> dict[str, str]:
        firsts: dict[str, str] = {}
        for name, texts in readings.items():
            firsts.setdefault(", ".join(_shortened(texts[place]) for place in places), name)
        return {name: text for text, name in firsts.items()}

    shown: list[int] = []
    for _ in range(_MOST_SHOWN):
        best = max(range(len(words)), key=lambda place: len(spelt([*shown, place])))
        if not shown or len(spelt([*shown, best])) > len(spelt(shown)):
            shown.append(best)
    return spelt(shown)


def _words(file: BinaryIO) -> list[bytes]:
    """The first that are not ASCII."""
    file.seek(0)
    if file.read(3) != b"\xef\xbb\xbf":
        file.seek(0)
    words: dict[bytes, None] = {}
    pieces = iter(lambda: file.read(50_000) + file.readline(), b"")
    for piece in islice((piece for piece in pieces if not piece.isascii()), 20):
        words |= dict.fromkeys(word for word in _WORD.findall(piece) if not word.isascii())
    return list(words)[:_MOST_WORDS]


def _shortened(word: str) -> str:
    start = max(0, next((at for at, letter in enumerate(word) if not letter.isascii()), 0) - _LONGEST_SHOWN // 2)
    return word[start : start + _LONGEST_SHOWN]
