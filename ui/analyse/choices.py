"""What a list on Analyse shows: the latest choice for this network that still suits it, under its present names."""

from collections.abc import Collection, Sequence

import msgspec

from session.renames import followed
from ui.state import current_tab, saved_settings

_MOST_PER_NETWORK, _MOST_KEPT = 6, 30


class _Choice(msgspec.Struct, frozen=True, array_like=True):
    """Either of `work` and `title` tells its network: the first outlasts renaming, and the second opening it again."""

    names: list[str]
    work: str
    title: str
    targets: list[str] = []  # that the network had then


class _Record(msgspec.Struct, frozen=True):
    chosen: list[_Choice] = []  # the latest first
    shown: list[str] | None = None


def suited(
    key: str, held: Sequence[str], options: Collection[str], default: Sequence[str], targets: Sequence[str] = ()
) -> list[str]:
    """`held` is what the list holds now. A choice whose node is gone waits for that to come back.

    A list that starts from the network's `targets` goes back to its default when those change.
    """
    record, work = saved_settings.recall(f"{key}.earlier", _Record, _Record()), current_tab.work()
    earlier = [choice for choice in record.chosen if work.id == choice.work or work.document.title == choice.title]
    own = [choice.names for choice in earlier]
    others = [choice for choice in record.chosen if work.id != choice.work and work.document.title != choice.title]
    if list(held) != record.shown:
        own = [list(held), *(names for names in own if names != list(held))][:_MOST_PER_NETWORK]
    elif targets and earlier and among(work.document.nodes, earlier[0].targets) != list(targets):
        own = [list(default)]
    for names in own:
        if (shown := among(options, names)) or not names:
            break
    else:
        shown = list(default)
        own = [*own[: _MOST_PER_NETWORK - 1], shown]  # or it would change with each finding
    chosen = [_Choice(names, work.id, work.document.title, list(targets)) for names in own]
    saved_settings.keep(f"{key}.earlier", _Record([*chosen, *others][:_MOST_KEPT], shown))
    return shown


def among(options: Collection[str], choice: Sequence[str]) -> list[str]:
    renamed = (followed(current_tab.settings(), name, options) for name in choice)
    return [name for name in dict.fromkeys(renamed) if name in options]
