"""Keyed values that the browser holds a copy of. Only what has changed since its copy is sent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

Source = TypeVar("Source")


@dataclass
class _Entry:
    source: object
    value: object  # None once the key is gone
    revision: int


class Mirror:
    """Each entry knows when it last changed, so a patch suits any copy that is at least as new as `seen`."""

    def __init__(self) -> None:
        self.revision = 0
        self.seen = 0
        self._sections: dict[str, dict[str, _Entry]] = {}

    def publish(
        self, section: str, sources: Mapping[str, Source], render: Callable[[Source], object] = lambda source: source
    ) -> None:
        """Make the section hold exactly these keys. A source that has not changed is not rendered again."""
        entries = self._sections.setdefault(section, {})
        for key, source in sources.items():
            entry = entries.get(key)
            if entry is None or entry.value is None or entry.source != source:
                value = render(source)
                is_same = entry is not None and entry.value == value
                entries[key] = _Entry(source, value, entry.revision if entry and is_same else self._next_revision())
        for key in entries.keys() - sources.keys():
            if entries[key].value is not None:
                entries[key] = _Entry(None, None, self._next_revision())
            elif entries[key].revision <= self.seen:
                del entries[key]

    def announce(self, effect: object) -> None:
        """Send something until the browser has seen it. The browser acts on each once."""
        revision = self._next_revision()
        self._sections.setdefault("effects", {})[str(revision)] = _Entry(None, effect, revision)

    def patch(self) -> dict[str, list[tuple[str, Any]]]:
        effects = self._sections.get("effects", {})
        self._sections["effects"] = {key: entry for key, entry in effects.items() if entry.revision > self.seen}
        return {
            section: changes
            for section, entries in self._sections.items()
            if (changes := [(key, entry.value) for key, entry in entries.items() if entry.revision > self.seen])
        }

    def _next_revision(self) -> int:
        self.revision += 1
        return self.revision
