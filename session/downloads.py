"""The document as a file for the user: our own, an export, a picture or the report."""

import re

from engine import Document
from engine.core.phrases import named
from engine.formats.networks.experts import experts_named_in
from engine.formats.networks.files import EXPORTS, dump_network
from engine.formats.report import PICTURE, report
from session.outbox import Outbox
from session.protocol.commands import Download
from session.protocol.effects import Message, SaveFile, SavePicture


def send_file(request: Download, document: Document, outbox: Outbox) -> None:
    """The browser draws the picture: all of an .svg or .png, and part of the report."""
    suffix = request.suffix
    name = (re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", document.title).strip(" .")[:80] or "network") + suffix
    if suffix in (".svg", ".png"):
        outbox.send(SavePicture(name))
    elif suffix == ".html":
        before, _, after = report(document).partition(PICTURE)
        outbox.send(SavePicture(name, (before, after)))
    elif suffix in EXPORTS and request.names_experts is None and (experts := experts_named_in(document)):
        outbox.send(_question(experts, suffix))
    else:
        content, losses = dump_network(document, name, names_experts=bool(request.names_experts))
        outbox.send(SaveFile(name, content))
        outbox.tell(losses=losses)


def _question(experts: list[str], suffix: str) -> Message:
    return Message(
        f"This network holds opinions from {named(experts)}. Anyone who gets the file could find out who said what.",
        choices=(
            ("Export without names", Download(suffix=suffix, names_experts=False)),
            ("Export with names", Download(suffix=suffix, names_experts=True)),
        ),
    )
