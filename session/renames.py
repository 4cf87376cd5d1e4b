"""The latest changes of names, by which a page's saved choices follow their nodes and states."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from engine import Document
from session.settings import Settings, decoded, encoded

_KEY = "renames"
_MOST = 50


class _Rename(Struct, frozen=True, array_like=True):
    old: str
    new: str
    node: str | None = None  # whose state it is; None for a node's own name

    def applied(self, choice: str) -> str:
        """To a name, to 'Node = state', or to a list of those."""
        if choice == self.old:
            return self.new
        if self.node is None:
            return f", {choice}".replace(f", {self.old} = ", f", {self.new} = ")[2:]
        return f", {choice}, ".replace(f", {self.node} = {self.old}, ", f", {self.node} = {self.new}, ")[2:-2]


def note_renames(settings: Settings, before: Document, after: Document) -> None:
    if found := list(_between(before, after)):
        settings.values[_KEY] = encoded([*_noted(settings), *found][-_MOST:])


def followed(settings: Settings, choice: str, options: Collection[str]) -> str:
    """What a choice that is no longer among the options is called now; or else itself."""
    if choice in options:
        return choice
    renames = _noted(settings)
    for first in range(len(renames)):  # it may have been chosen after the earlier ones
        name = choice
        for rename in renames[first:]:
            name = rename.applied(name)
        if name in options:
            return name
    return choice


def _noted(settings: Settings) -> list[_Rename]:
    return decoded(settings.values.get(_KEY), list[_Rename], [])


def _between(before: Document, after: Document) -> Iterator[_Rename]:
    """Renaming keeps the order of nodes and states, so it shows in the documents alone, after Undo too."""
    if before.nodes is after.nodes or len(before.nodes) != len(after.nodes):
        return
    for old, new in zip(before.nodes.values(), after.nodes.values(), strict=True):
        if old is new:
            continue
        olds, news = old.domain.names, new.domain.names
        if old.name not in after.nodes:
            yield _Rename(old.name, new.name)
        elif old.name == new.name and len(olds) == len(news):
            yield from (_Rename(was, now, new.name) for was, now in zip(olds, news, strict=True) if was not in news)
