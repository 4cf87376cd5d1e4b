"""The report as a download, and the checks against data that wait to go into it."""

from collections.abc import Collection

from engine import Document
from engine.formats.report import PARTS, PICTURE, Part, report
from engine.formats.report.checks import DataCheck
from engine.formats.tables.writing import file_stem
from session.outbox import Outbox
from session.protocol.effects import SaveFile, SavePicture
from session.settings import Settings, decoded, encoded

_KEY = "checks"  # never in view, so never in a link
_MOST_KEPT = 8


def send_report(document: Document, settings: Settings, outbox: Outbox, parts: Collection[Part] = PARTS) -> None:
    """The browser puts its drawing of the canvas into the page."""
    name = f"{file_stem(document.title, 'network')}.html"
    before, picture, after = report(document, parts, checks_of(document, settings)).partition(PICTURE)
    outbox.send(SavePicture(name, (before, after)) if picture else SaveFile(name, before.encode()))


def keep_check(settings: Settings, check: DataCheck) -> None:
    """In place of the last one of that network and target."""
    others = [one for one in _kept(settings) if (one.network, one.target) != (check.network, check.target)]
    settings.values[_KEY] = encoded([*others, check][-_MOST_KEPT:])


def checks_of(document: Document, settings: Settings) -> list[DataCheck]:
    """Only those of exactly these nodes, arcs and numbers."""
    return [check for check in _kept(settings) if check.network == document.network.digest.hex()]


def _kept(settings: Settings) -> list[DataCheck]:
    return decoded(settings.values.get(_KEY), list[DataCheck], [])
