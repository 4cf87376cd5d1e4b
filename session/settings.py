"""The pages' settings, which the browser stores too."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass
class Settings:
    values: dict[str, str] = field(default_factory=dict)  # each as JSON
    keys_in_view: set[str] = field(default_factory=set)  # those that the page used in its last run
    stale_prefixes: list[str] = field(default_factory=list)  # of those replaced behind their widgets' backs

    def in_view(self) -> dict[str, str]:
        return {key: value for key, value in self.values.items() if key in self.keys_in_view}

    def replace(self, prefix: str, values: Mapping[str, str]) -> dict[str, str]:
        """Put `values` in place of all whose keys start with `prefix`, and give those."""
        old = {key: self.values.pop(key) for key in list(self.values) if key.startswith(prefix)}
        self.values.update(values)
        self.stale_prefixes.append(prefix)
        return old
