"""The values that the browser holds a copy of. Only what has changed since its copy is sent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from session.protocol.canvas import Bars, Belief, CanvasNode
from session.protocol.effects import Effect
from session.protocol.mail import Changes, Sections, Values

Item = TypeVar("Item")
Source = TypeVar("Source")


@dataclass
class _Entry(Generic[Item]):
    source: object
    item: Item | None  # None once the key is gone
    revision: int


class Section(Generic[Item]):
    """Items by key, each of which knows when it last changed."""

    def __init__(self, next_revision: Callable[[], int]) -> None:
        self._next_revision = next_revision
        self._entries: dict[str, _Entry[Item]] = {}

    def publish(self, sources: Mapping[str, Source], render: Callable[[Source], Item]) -> None:
        """Hold exactly these keys. A source that has not changed is not rendered again."""
        entries = self._entries
        for key, source in sources.items():
            entry = entries.get(key)
            if entry is None or entry.item is None or entry.source != source:
                item = render(source)
                revision = entry.revision if entry and entry.item == item else self._next_revision()
                entries[key] = _Entry(source, item, revision)
        for key in entries.keys() - sources.keys():
            if entries[key].item is not None:
                entries[key] = _Entry(None, None, self._next_revision())

    def changes(self, seen: int) -> Changes[Item]:
        """Keys that the browser knows to be gone are forgotten."""
        entries = self._entries
        for key in [key for key, entry in entries.items() if entry.item is None and entry.revision <= seen]:
            del entries[key]
        return [(key, entry.item) for key, entry in entries.items() if entry.revision > seen]


class Mirror:
    """What it gives suits any copy that is at least as new as `seen`."""

    def __init__(self) -> None:
        self.revision = 0
        self.seen = 0
        self.nodes: Section[CanvasNode] = Section(self._next_revision)
        self.beliefs: Section[Belief] = Section(self._next_revision)
        self.priors: Section[Bars] = Section(self._next_revision)
        self.pieces: Section[str] = Section(self._next_revision)
        self.history: Section[str] = Section(self._next_revision)
        self.settings: Section[str] = Section(self._next_revision)
        self._values: dict[str, tuple[int, object]] = {}  # each with the revision in which it last changed
        self._effects: list[tuple[int, Effect]] = []

    def publish(self, values: Values) -> None:
        """Those that are left out stay as they are."""
        for name, value in values.items():
            if name not in self._values or self._values[name][1] != value:
                self._values[name] = self._next_revision(), value

    def announce(self, effect: Effect) -> None:
        """Send something until the browser has seen it. The browser acts on each once."""
        self._effects.append((self._next_revision(), effect))

    def unseen_sections(self) -> Sections:
        return Sections(
            nodes=self.nodes.changes(self.seen),
            beliefs=self.beliefs.changes(self.seen),
            priors=self.priors.changes(self.seen),
            pieces=self.pieces.changes(self.seen),
            history=self.history.changes(self.seen),
            settings=self.settings.changes(self.seen),
        )

    def unseen_values(self) -> Values:
        return cast(Values, {name: value for name, (revision, value) in self._values.items() if revision > self.seen})

    def unseen_effects(self) -> list[tuple[int, Effect]]:
        self._effects = [(revision, effect) for revision, effect in self._effects if revision > self.seen]
        return self._effects

    def _next_revision(self) -> int:
        self.revision += 1
        return self.revision
