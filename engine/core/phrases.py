"""Small pieces of English that messages share."""

import unicodedata
from collections.abc import Container, Iterable


def quoted(text: str, longest: int = 60) -> str:
    return f"“{text if len(text) <= longest else text[: longest - 1] + '…'}”"


def listed(items: Iterable[str], most: int = 6, joiner: str = "and") -> str:
    """'a, b and c', cut short with a count when there are more than `most`."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def named(names: Iterable[str], most: int = 6, joiner: str = "and") -> str:
    return listed(map(quoted, names), most, joiner)


def counted(count: float, noun: str, plural: str | None = None) -> str:
    number = f"{count:,.1f}".removesuffix(".0")
    return f"{number} {noun if number == '1' else plural or noun + 's'}"


def unused_name(stem: str, taken: Container[str]) -> str:
    """`stem`, or else 'stem 2', 'stem 3' and so on. After a digit, it is 'week 1 (2)'."""
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{stem} ({number})" if stem[-1:].isdigit() else f"{stem} {number}"
    return name


def folded(text: str) -> str:
    """The form in which names compare when case and stray spaces should not matter."""
    return unicodedata.normalize("NFC", " ".join(text.split()).casefold())
