"""What a list on Analyse shows: the user's latest choice that suits this network, under its present names."""

from collections.abc import Collection, Sequence

import msgspec

from session.renames import followed
from ui.state import current_tab, saved_settings

_MOST_KEPT = 12


class _Record(msgspec.Struct, frozen=True):
    chosen: list[list[str]] = []  # the latest first
    shown: list[str] | None = None


def suited(key: str, held: Sequence[str], options: Collection[str], default: Sequence[str]) -> list[str]:
    """`held` is what the list holds now. A choice that this network lacks waits for one that has it."""
    record = saved_settings.recall(f"{key}.earlier", _Record, _Record())
    chosen = record.chosen
    if list(held) != record.shown:
        chosen = [list(held), *(choice for choice in chosen if choice != list(held))][:_MOST_KEPT]
    for choice in chosen:
        if (shown := among(options, choice)) or not choice:
            break
    else:
        # The default is kept too, or it would change with each finding.
        shown = list(default)
        chosen = [*chosen[: _MOST_KEPT - 1], shown]
    saved_settings.keep(f"{key}.earlier", _Record(chosen, shown))
    return shown


def among(options: Collection[str], choice: Sequence[str]) -> list[str]:
    renamed = (followed(current_tab.settings(), name, options) for name in choice)
    return [name for name in dict.fromkeys(renamed) if name in options]
