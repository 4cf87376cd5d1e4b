"""Cut text in any script into words."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Thai, Lao, Myanmar, Khmer and kana put no spaces between words, so overlapping pairs of characters stand in for them.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff]+")
_QUOTE_MARK = re.compile(r"'(?:(?<![^ ]')|(?![^ ]))|''+")  # an apostrophe that is not inside a word


class _Spacing(dict[int, str]):
    """What each character becomes, worked out when it is first met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in "'’":
            result = "'"
        elif (category == "Cf" and character != "\u200b") or "\ufe00" <= character <= "\ufe0f":
            result = ""  # joiners, soft hyphens and emoji styles
        elif category in ("Sc", "So") or unicodedata.name(character, "").startswith("CJK"):
            result = f" {character} "  # a currency sign, an emoji or a Chinese character is a word by itself
        else:
            result = character if category[0] in "LMN" else " "
        self[code] = result
        return result


_SPACING = _Spacing()
_ASCII_SPACING = bytes(ord(_SPACING[code].strip().lower() or " ") for code in range(128)) + bytes(128)


def _pairs(run: re.Match[str]) -> str:
    text = run[0]
    return f" {' '.join(text[at : at + 2] for at in range(max(len(text) - 1, 1)))} "


def _spaced(text: str) -> str:
    if text.isascii() and "$" not in text:  # the same result, five times sooner
        text = text.encode().translate(_ASCII_SPACING).decode()
    else:
        text = _UNSPACED.sub(_pairs, unicodedata.normalize("NFKC", text).casefold().translate(_SPACING))
    return _QUOTE_MARK.sub(" ", text) if "'" in text else text


def words(text: str) -> list[str]:
    """In lower case and without punctuation."""
    return _spaced(text).split()


@dataclass(frozen=True)
class Bags:
    vocabulary: list[str]
    occurrences: "csr_array"  # (texts, vocabulary), with an entry of 1 for each time that a word is used


def bags_of_words(texts: Iterable[str]) -> Bags:
    import pyarrow as pa  # noqa: PLC0415 - slow to import
    import pyarrow.compute as pc  # noqa: PLC0415
    from scipy.sparse import csr_array  # noqa: PLC0415

    # An empty text would split into one empty word, but a null one splits into none.
    lists = pc.ascii_split_whitespace(pa.array([_spaced(text).strip() or None for text in texts], pa.large_string()))
    encoded = lists.flatten().dictionary_encode()
    entries = np.ones(len(encoded)), np.asarray(encoded.indices), np.asarray(lists.offsets)
    return Bags(encoded.dictionary.to_pylist(), csr_array(entries, shape=(len(lists), len(encoded.dictionary))))
