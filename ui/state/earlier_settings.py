"""What the user had before a button put an example in its place. It is saved too, so a reload does not lose it."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from session.settings import decoded, encoded
from ui.state import current_tab, saved_settings

_MOST_KEPT = 20


class _Record(msgspec.Struct, frozen=True):
    earlier: list[dict[str, str]] = []  # the latest first
    example: dict[str, str] = {}  # what a button last put there, which is not worth keeping


@dataclass(frozen=True)
class EarlierSettings:
    """Of the settings whose keys start with one of `prefixes`, which all belong to one lesson."""

    prefixes: tuple[str, ...]

    @property
    def are_kept(self) -> bool:
        return bool(self._record().earlier)

    def keep_before(self, change: Callable[..., None], *args: object) -> None:
        """From a callback, make a change that `bring_back` undoes."""
        earlier = [*self._own(), *self._record().earlier]
        change(*args)
        self._save(earlier, saved_settings.current(self.prefixes))

    def bring_back(self) -> None:
        """From a callback. Anything typed since goes to the end of the line, so that it comes round again."""
        record = self._record()
        if record.earlier:  # or else it is a second click
            self._save([*record.earlier[1:], *self._own()], record.example)
            for prefix in self.prefixes:
                saved_settings.forget(prefix)
            current_tab.settings().values.update(record.earlier[0])

    def _own(self) -> list[dict[str, str]]:
        """The present settings, unless a button could make them again."""
        values = saved_settings.current(self.prefixes)
        is_example = values == self._record().example or saved_settings.are_defaults(values)
        return [] if is_example else [values]

    @property
    def _key(self) -> str:
        """Among the lesson's keys, so that a link's settings have their own. It is never in view, so never shared."""
        lesson, _, rest = self.prefixes[0].partition(".")
        return f"{lesson}.earlier.{rest}"

    def _record(self) -> _Record:
        return decoded(current_tab.settings().values.get(self._key), _Record, _Record())

    def _save(self, earlier: list[dict[str, str]], example: dict[str, str]) -> None:
        distinct = [values for place, values in enumerate(earlier) if values not in earlier[:place]]
        current_tab.settings().values[self._key] = encoded(_Record(distinct[:_MOST_KEPT], example))
