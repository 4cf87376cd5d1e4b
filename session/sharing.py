"""Share links. What one brings is the recipient's own copy, and never replaces their work."""

import msgspec

from engine import Document, UserError
from engine.formats.native import links
from session import launch
from session.protocol.effects import ShowLink
from session.settings import Settings
from session.work import Work

_OWN = "own."  # in front of a lesson's prefix: the user's settings while a link's are on show
# What the keys of each lesson's settings begin with, by its path. Links hold those keys, so these never change.
PREFIXES = {
    **{path: path for path in ("hypotheses", "beta", "naive-bayes", "text", "coding", "mdl", "clusters")},
    "bayes-rule": "bayes",
    "decision-tree": "tree",
    "least-squares": "squares",
}


def network_link(document: Document) -> ShowLink:
    return ShowLink(links.pack(document), launch.CLASS_URL)


def lesson_link(settings: Settings) -> ShowLink:
    """It holds only what the page has just used, so a table that was put aside does not travel."""
    return ShowLink(links.pack(settings.in_view()), launch.CLASS_URL)


def open_link(fragment: str, work: Work, settings: Settings) -> None:
    content = links.unpack(fragment)
    if isinstance(content, Document):
        work.open(content)
        return
    prefixes = {key.partition(".")[0] if "." in key else "" for key in content}
    if len(prefixes) != 1 or not prefixes <= set(PREFIXES.values()):
        raise UserError("This link does not hold the settings of one lesson. Ask for it again.")
    [prefix] = prefixes
    own = settings.replace(f"{prefix}.", content)
    settings.values.setdefault(_OWN + prefix, msgspec.json.encode(own).decode())


def linked_prefix(settings: Settings, url: str) -> str | None:
    """The prefix of the lesson at `url`, if it is showing a link's settings."""
    prefix = PREFIXES.get(url.rstrip("/").rpartition("/")[2])
    return prefix if prefix and _OWN + prefix in settings.values else None


def back_to_own(settings: Settings, prefix: str) -> None:
    own = msgspec.json.decode(settings.values.pop(_OWN + prefix), type=dict[str, str])
    settings.replace(f"{prefix}.", own)
