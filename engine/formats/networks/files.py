"""Open networks in whatever format they hold, and save them in the one that the file's name says."""

from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from types import ModuleType
from typing import NamedTuple

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.core.phrases import listed, quoted
from engine.editing.edit import with_possible_findings
from engine.formats.native import saved_file
from engine.formats.networks.assembler import assemble
from engine.formats.networks.experts import for_export
from engine.formats.networks.exporter import export
from engine.formats.networks.foreign import foreign_format
from engine.formats.networks.recognising import SUFFIXES, format_of, unpacked
from engine.formats.source import PathLike, check_length, decode, read_bytes, write_bytes
from engine.model.document import Document
from engine.model.losses import Loss

# Foreign formats can be chosen too, so that their owners learn how to convert them.
EXPORTS = {  # suffix: the program or format that the File menu names
    ".dne": "Netica",
    ".xdsl": "GeNIe",
    ".net": "Hugin or SamIam",
    ".bif": "bnlearn, pgmpy or pyAgrum",
    ".xml": "Weka or AIspace (XMLBIF)",
}


class Dump(NamedTuple):
    content: bytes
    losses: tuple[Loss, ...] = ()


def most_bytes(file_name: str) -> int:
    """Saving is never refused, so a saved file may be as long as the largest network needs."""
    return limits.MESSAGE_BYTES if file_name.lower().endswith(".json") else limits.NETWORK_FILE_BYTES


def read_network(path: PathLike) -> Document:
    """The document in a file. Its `losses`, which `notes` words, are what was repaired or left out."""
    return load_network(read_bytes(path, most_bytes(PurePath(path).name)), PurePath(path).name)


def load_network(content: bytes, file_name: str) -> Document:
    check_length(file_name, len(content), most_bytes(file_name))
    name = PurePath(file_name[:-3] if file_name.lower().endswith(".gz") else file_name)
    try:
        text = _text(content, name)
        kind = format_of(text, name.suffix.lower())
        document = saved_file.read(text) if kind == "native" else assemble(_syntax(kind).parse(text))
    except UserError as error:
        raise type(error)(f"Could not open {quoted(file_name)}. {error}") from None
    document, retracted = with_possible_findings(document)
    return replace(document, title=document.title or name.stem, losses=(*document.losses, *retracted))


def _text(content: bytes, name: PurePath) -> str:
    try:
        text = decode(unpacked(content), name.name)
    except UserError as error:
        raise type(error)(foreign_format(name.suffix.lower()) or str(error)) from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _syntax(kind: str) -> ModuleType:
    """It has `parse`, and `write` and `DIALECT` if it can be written. Loaded when needed, to spare start-up."""
    return import_module(f"engine.formats.networks.syntax.{kind}")


def write_network(document: Document, path: PathLike, *, names_experts: bool = False) -> tuple[Loss, ...]:
    """Gives what other programs will not see in the file. An export numbers the experts, unless `names_experts`."""
    content, losses = dump_network(document, PurePath(path).name, names_experts=names_experts)
    write_bytes(path, content)
    return losses


def dump_network(document: Document, file_name: str, *, names_experts: bool = True) -> Dump:
    kind = SUFFIXES.get(PurePath(file_name).suffix.lower())
    if kind == "native":
        return Dump(saved_file.write(document))
    if kind not in {SUFFIXES[suffix] for suffix in EXPORTS}:
        choices = listed([saved_file.SUFFIX, *EXPORTS], joiner="or")
        raise UserError(f"Beliefboard cannot write {quoted(file_name)}. End the name in {choices}.")
    syntax = _syntax(kind)
    document, of_experts = for_export(document, names_experts)
    written, losses = export(document, syntax.DIALECT)
    text: str = syntax.write(written)
    if len(content := text.encode()) > limits.NETWORK_FILE_BYTES:
        raise TooLarge(
            f"{quoted(file_name)} would be over the limit of {limits.NETWORK_FILE_BYTES / 1e6:,.0f} MB, and could not "
            f"be opened here again. Save it as {saved_file.SUFFIX}, or give the largest tables fewer parents."
        )
    return Dump(content, (*losses, *of_experts))
