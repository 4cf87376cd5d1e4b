"""The pages' settings, which the browser stores too."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

Value = TypeVar("Value")


class Upload(msgspec.Struct, frozen=True, omit_defaults=True):
    """A table picker's file, which is saved under `<picker>.upload`."""

    name: str = ""
    packed: bytes = b""  # zlib; empty when it was too large to save
    token: str = ""  # under which the server holds one too large to save
    is_left_behind: bool = False  # it is a sender's, and was too large for their link


@dataclass
class Settings:
    values: dict[str, str] = field(default_factory=dict)  # each as JSON
    keys_in_view: set[str] = field(default_factory=set)  # those that the page used in its last run
    stale_prefixes: list[str] = field(default_factory=list)  # of those replaced behind their widgets' backs
    is_link_awaited: bool = False  # Share was pressed, and the page has yet to take in what was typed just before

    def in_view(self) -> dict[str, str]:
        return {key: value for key, value in self.values.items() if key in self.keys_in_view}

    def replace(self, prefix: str, values: Mapping[str, str]) -> dict[str, str]:
        """Put `values` in place of all whose keys start with `prefix`, and give those."""
        old = {key: self.values.pop(key) for key in list(self.values) if key.startswith(prefix)}
        self.values.update(values)
        self.stale_prefixes.append(prefix)
        return old


def decoded(text: str | None, kind: type[Value], default: Value) -> Value:
    """A setting's value, if it is a `kind`."""
    try:
        return msgspec.json.decode(text or "", type=kind)
    except (msgspec.DecodeError, RecursionError):
        return default


def encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()
