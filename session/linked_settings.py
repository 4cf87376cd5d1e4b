"""A lesson's settings while links come and go. Whatever the user made is put aside, and can be brought back."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from engine.core.arrays import digest_of
from session.settings import Settings, decoded, encoded


class _Origin(msgspec.Struct, frozen=True):
    number: int = 1  # among the links that the lesson has on show or put aside
    digest: str = ""  # of the settings as the link brought them


@dataclass(frozen=True)
class LinkedSettings:
    """Beside the lesson's keys, three kinds are saved.

    `own.<prefix>` has the user's own settings while a link's are on show, and `link.<prefix>` says which link that is.
    `aside.<prefix>.<number>` has a link's settings as the user changed them.
    """

    settings: Settings
    prefix: str

    @property
    def is_on_show(self) -> bool:
        return f"own.{self.prefix}" in self.settings.values

    def numbers_aside(self) -> list[int]:
        start = f"aside.{self.prefix}."
        return sorted(int(key.removeprefix(start)) for key in self.settings.values if key.startswith(start))

    def open(self, values: Mapping[str, str]) -> None:
        self._show(values)
        self._note(_Origin(max(self.numbers_aside(), default=0) + 1, self._digest(values)))

    def bring_back(self, number: int) -> None:
        if number in self.numbers_aside():  # or else it is a second click
            self._show(decoded(self.settings.values.pop(self._aside(number)), dict[str, str], {}))
            self._note(_Origin(number))

    def back_to_own(self) -> None:
        if self.is_on_show:
            self._show(decoded(self.settings.values[f"own.{self.prefix}"], dict[str, str], {}))
            del self.settings.values[f"own.{self.prefix}"]

    def forget(self, number: int) -> None:
        self.settings.values.pop(self._aside(number), None)

    def _show(self, values: Mapping[str, str]) -> None:
        saved = self.settings.values
        leaving = self.settings.replace(f"{self.prefix}.", values)
        origin = decoded(saved.pop(f"link.{self.prefix}", None), _Origin, _Origin())
        if not self.is_on_show:
            saved[f"own.{self.prefix}"] = encoded(leaving)
        elif self._digest(leaving) != origin.digest:
            saved[self._aside(origin.number)] = encoded(leaving)

    def _note(self, origin: _Origin) -> None:
        self.settings.values[f"link.{self.prefix}"] = encoded(origin)

    def _aside(self, number: int) -> str:
        return f"aside.{self.prefix}.{number}"

    @staticmethod
    def _digest(values: Mapping[str, str]) -> str:
        return digest_of(sorted(values.items())).hex()
