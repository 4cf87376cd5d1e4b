"""The document as a file for the user: our own, an export, a picture or the report."""

import re

from engine import Document
from engine.formats.networks.files import dump_network
from engine.formats.report import PICTURE, report
from session.outbox import Outbox
from session.protocol.commands import Download
from session.protocol.effects import SaveFile, SavePicture


def send_file(request: Download, document: Document, outbox: Outbox) -> None:
    """The browser draws the picture: all of an .svg or .png, and part of the report."""
    suffix = request.suffix
    name = (re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", document.title).strip(" .")[:80] or "network") + suffix
    if suffix in (".svg", ".png"):
        outbox.send(SavePicture(name))
    elif suffix == ".html":
        before, _, after = report(document).partition(PICTURE)
        outbox.send(SavePicture(name, (before, after)))
    else:
        content, losses = dump_network(document, name)
        outbox.send(SaveFile(name, content))
        outbox.tell(losses=losses)
