"""What the writer and the reader agree on: the labels, and the codes in a hidden column.

Each question carries its own code, so rows can be sorted or deleted. Codes are plain letters, which any CSV keeps.
"""

import base64
import zlib
from collections.abc import Iterable
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

OPENING = "Of 100"  # of every question
NAME_LABEL = "Your name:"
EXPERIENCE_LABEL = "Your experience:"
ANSWER_MARK = "(of 100)"  # ends the heading of each column of answers
USUAL_EXPERIENCE = 10  # cases

_MARK_BYTES = 3


class _Code(Struct, frozen=True, array_like=True):
    @property
    def text(self) -> str:
        return f"bb1{base64.b32encode(zlib.compress(msgspec.msgpack.encode(self))).decode().rstrip('=')}"

    @classmethod
    def read(cls, text: str) -> Self | None:
        if not text.startswith("bb1"):
            return None
        try:
            packed = base64.b32decode(text[3:] + "=" * (-len(text[3:]) % 8))
            return msgspec.msgpack.decode(zlib.decompressobj().decompress(packed, 1_000_000), type=cls)
        except (ValueError, zlib.error, msgspec.DecodeError):
            return None


class Member(Struct, frozen=True, array_like=True):
    """A node as it was when the questionnaire was written."""

    name: str
    states: Annotated[tuple[str, ...], Meta(min_length=1)]


class Question(_Code, frozen=True, tag="question"):
    node: Member
    parents: tuple[Member, ...]
    given: tuple[str, ...]  # each parent's state

    def __post_init__(self) -> None:
        if not all(state in parent.states for state, parent in zip(self.given, self.parents, strict=True)):
            raise ValueError

    def worded(self) -> list[str]:
        """What follows "Of 100 sites", as plain and bold parts in turn."""
        parts, last = [], len(self.parents) - 1
        for place, (parent, state) in enumerate(zip(self.parents, self.given, strict=True)):
            joint = " with " if place == 0 else " and " if place == last else ", "
            parts += [f"{joint}{one_line(parent.name)} = ", one_line(state)]
        return [*parts, ", how many would have each outcome for ", one_line(self.node.name), "?"]


class Heading(_Code, frozen=True, tag="heading"):
    answer_columns: int
    marks: bytes  # of every node's name in turn. They tell a new name from an old one, and do not show the network

    @classmethod
    def of(cls, answer_columns: int, names: Iterable[str]) -> "Heading":
        return cls(answer_columns, b"".join(map(_mark, names)))

    def place_of(self, name: str) -> int | None:
        """Where the network then had a node of that name."""
        place = -1
        while (place := self.marks.find(_mark(name), place + 1)) >= 0:
            if place % _MARK_BYTES == 0:
                return place // _MARK_BYTES
        return None


def _mark(name: str) -> bytes:
    return zlib.crc32(name.encode()).to_bytes(4)[:_MARK_BYTES]


def one_line(text: str) -> str:
    return " ".join(text.split())
