"""The document as a file for the user: our own, an export or a picture."""

from engine import Document
from engine.core.phrases import named
from engine.formats.networks.experts import experts_named_in
from engine.formats.networks.files import EXPORTS, dump_network
from engine.formats.tables.writing import file_stem
from session.outbox import Outbox
from session.protocol.commands import Download
from session.protocol.effects import Message, SaveFile, SavePicture


def send_file(request: Download, document: Document, outbox: Outbox) -> None:
    """The browser draws a picture itself."""
    suffix = request.suffix
    name = file_stem(document.title, "network") + suffix
    if suffix in (".svg", ".png"):
        outbox.send(SavePicture(name))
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
