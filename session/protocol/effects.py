"""Things for the browser to do, once each."""

from engine.analysis.zeros import ZeroCell
from session.protocol.base import Value
from session.protocol.commands import Download, EditCommand, Undo


class Summary(Value, frozen=True):
    """An open document, as the list of recent ones has it. Browsers store this, so fields are only ever added."""

    id: str
    title: str
    node_count: int
    digest: str
    is_from_link: bool  # so it is a copy, even where this browser keeps the original
    file_name: str  # that it was opened from in this session, if any


class Sketch(Value, frozen=True):
    """A network's shape, as two SVG paths. Browsers store this too."""

    nodes: str
    arcs: str


class _Effect(Value, frozen=True, tag_field="kind"):
    pass


class Message(_Effect, frozen=True, omit_defaults=True, tag="message"):
    text: str
    is_error: bool = False
    choices: tuple[tuple[str, EditCommand | Download], ...] = ()  # each answer to a question, and what it does
    zeros: tuple[ZeroCell, ...] = ()  # the first few cells that make a finding impossible
    zero_count: int = 0
    losses: tuple[str, ...] = ()  # what could not be kept, as sentences
    undo: Undo | None = None  # what brings that back
    refused: int | None = None  # the number of the command that was not carried out


class Select(_Effect, frozen=True, tag="select"):
    nodes: tuple[str, ...]
    cell: tuple[int, str] | None = None  # a row and state at which to open the one node's table


class Shelve(_Effect, frozen=True, tag="shelve"):
    """Store a document that has just been left."""

    work: Summary
    likeness: str
    sketch: Sketch
    pieces: list[tuple[str, str]]  # of its saved file, in order, each with its key
    history: dict[str, str]


class SaveFile(_Effect, frozen=True, tag="download"):
    name: str
    content: bytes


class SavePicture(_Effect, frozen=True, tag="picture"):
    """Draw the canvas, and save it as the kind of file that `name` ends in."""

    name: str
    page: tuple[str, str] | None = None  # a report's HTML before and after its picture


class ShowLink(_Effect, frozen=True, tag="link"):
    fragment: str
    class_url: str | None
    holds: tuple[str, ...] = ()  # sentences on what travels in it, and what does not


class Copied(_Effect, frozen=True, tag="copied"):
    text: str


class CopiedCells(_Effect, frozen=True, tag="cells"):
    rows: list[list[str]]


Effect = CopiedCells | Message | Select | Shelve | SaveFile | SavePicture | ShowLink | Copied
