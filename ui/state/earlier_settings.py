"""What the user had before a button put an example in its place. It is saved too, so a reload does not lose it."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec
import streamlit as st

from session.settings import decoded, encoded
from ui.state import current_tab, saved_settings

_MOST_KEPT = 20
_JUST_RESET = "just reset"


class _Record(msgspec.Struct, frozen=True):
    earlier: list[dict[str, str]] = []  # the latest first
    example: dict[str, str] = {}  # what a button last put there, which is not worth keeping


@dataclass(frozen=True)
class EarlierSettings:
    """Of the settings whose keys start with one of `prefixes`, which all belong to one lesson."""

    prefixes: tuple[str, ...]
    exceptions: tuple[str, ...] = ()  # longer prefixes

    @property
    def are_kept(self) -> bool:
        return bool(self._record().earlier)

    def keep_before(self, change: Callable[..., None], *args: object) -> None:
        """From a callback, make a change that `bring_back` undoes."""
        earlier = [*self._own(), *self._record().earlier]
        change(*args)
        self._save(earlier, saved_settings.current(self._covers))

    def reset(self) -> None:
        """From a callback, go back to the defaults."""
        self.keep_before(saved_settings.forget, self._covers)
        st.session_state[_JUST_RESET] = self._key

    def note_example(self) -> None:
        """After the page has run, since only that fills in the defaults which a reset asked for."""
        if st.session_state.pop(_JUST_RESET, None) == self._key:
            self._save(self._record().earlier, saved_settings.current(self._covers))

    def bring_back(self) -> None:
        """From a callback. Anything typed since goes to the end of the line, so that it comes round again."""
        record = self._record()
        if record.earlier:  # or else it is a second click
            self._save([*record.earlier[1:], *self._own()], record.example)
            saved_settings.forget(self._covers)
            current_tab.settings().values.update(record.earlier[0])

    def _covers(self, key: str) -> bool:
        """The part on show stays. So does a user's table, behind its picker's Paste or Upload: it may be large."""
        is_spared = key.split(".")[1:2] in (["part"], ["earlier"]) or key.endswith((".pasted", ".upload"))
        return key.startswith(self.prefixes) and not key.startswith(self.exceptions) and not is_spared

    def _own(self) -> list[dict[str, str]]:
        """The present settings, unless a button could make them again."""
        values = saved_settings.current(self._covers)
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
