"""Give each column of a table a name of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from engine.core.phrases import named
from engine.data.dataset import Column


def uniquely_named(columns: Sequence[Column], notes: list[str]) -> list[Column]:
    written = {column.name for column in columns}
    taken, result, renamed = set(written), [], []
    numbered: dict[str, Iterator[str]] = {}
    for place, column in enumerate(columns, 1):
        if column.name and column.name in written:
            written.remove(column.name)
            result.append(column)
            continue
        stem = column.name or f"Column {place}"
        name = next(name for name in numbered.setdefault(stem, _numbered(stem)) if name not in taken)
        taken.add(name)
        if column.name:
            renamed.append(name)
        result.append(replace(column, name=name))
    if renamed:
        notes.append(f"Some columns share a name, so the later ones are called {named(renamed)}.")
    return result


def _numbered(stem: str) -> Iterator[str]:
    return (f"{stem} {number}" if number > 1 else stem for number in count(1))
