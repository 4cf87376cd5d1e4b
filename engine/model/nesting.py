"""Which group holds what."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.core.phrases import quoted
from engine.model.diagram_parts import Group, Note


class Nesting:
    def __init__(self, groups: Sequence[Group], notes: Sequence[Note]) -> None:
        """A `UserError` unless each thing lies in one group at most, and no group lies within itself."""
        check_distinct((group.name for group in groups), "There is already a group called {}. Choose another name.")
        check_distinct((name for group in groups for name in group.nodes), "{} is in two groups. Keep it in one.")
        self.groups = {group.name: group for group in groups}
        self.group_of = {name: group.name for group in groups for name in group.nodes}
        self._chains: dict[str | None, tuple[str, ...]] = {None: ()}
        for name in (*self.groups, *(note.within for note in notes)):
            self._chains[name] = self._followed(name)

    def chain(self, group: str | None) -> tuple[str, ...]:
        """The group and all that it lies within, from the inside out."""
        return self._chains[self.group(group).name if group is not None else None]

    def group(self, name: str) -> Group:
        if name not in self.groups:
            raise UserError(f"There is no group called {quoted(name)}. Choose another.")
        return self.groups[name]

    def hider(self, group: str | None) -> str | None:
        """The collapsed group whose card stands for whatever lies directly in `group`."""
        return next((name for name in self.chain(group)[::-1] if self.groups[name].is_collapsed), None)

    def nodes_in(self, group: str) -> list[str]:
        """At any depth."""
        return [name for name, own in self.group_of.items() if group in self._chains[own]]

    def _followed(self, name: str | None) -> tuple[str, ...]:
        chain: list[str] = []
        while name is not None:
            if name in chain:
                raise UserError(f"The group {quoted(name)} cannot lie within itself. Choose another group.")
            if len(chain) == limits.GROUP_DEPTH:
                raise TooLarge(f"Groups can lie at most {limits.GROUP_DEPTH} deep. Ungroup {quoted(name)}.")
            chain.append(name)
            name = self.group(name).within
        return tuple(chain)


def check_distinct(names: Iterable[str], refusal: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise UserError(refusal.format(quoted(name)))
