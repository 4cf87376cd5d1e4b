"""Share links. Each says what it holds. What one brings is the recipient's own copy, and never replaces their work."""

from collections.abc import Iterator, Mapping

from engine import Document, UserError
from engine.core.errors import TooLarge
from engine.core.phrases import counted, listed, named, quoted
from engine.formats.native import links
from session import launch
from session.linked_settings import LinkedSettings
from session.outbox import Outbox
from session.protocol.effects import Message, ShowLink
from session.settings import Settings, Upload, decoded, encoded
from session.work import Work

# What the keys of each lesson's settings begin with, by its path. Links hold those keys, so these never change.
PREFIXES = {
    **{path: path for path in ("hypotheses", "beta", "naive-bayes", "text", "coding", "mdl", "clusters")},
    "bayes-rule": "bayes",
    "decision-tree": "tree",
    "least-squares": "squares",
}
# The keys of each node's parents in the network that takes part in a lesson: as last used, and as a link brought them
DRAWN_ARCS, SENT_ARCS = "mdl.networks.drawn", "mdl.networks.sent"


def network_link(document: Document) -> ShowLink:
    return ShowLink(links.pack(document), launch.CLASS_URL, tuple(_network_contents(document)))


def _network_contents(document: Document) -> Iterator[str]:
    extras = (
        (document.findings, "finding", "findings"),
        (document.interventions, "intervention", "interventions"),
        (document.scenarios, "scenario", "scenarios"),
        (document.steps, "step", "steps"),
    )
    present = listed(counted(len(items), noun, plural) for items, noun, plural in extras if items)
    yield "It holds the whole network, with its tables and notes" + (f", and its {present}." if present else ".")
    if experts := dict.fromkeys(name for node in document.nodes.values() for name in node.annotations.opinions):
        yield f"It holds the experts' opinions, under their names: {named(experts)}."
    yield "It does not hold your earlier versions, or any table of cases that the network was learnt from."


def send_awaited_link(settings: Settings, outbox: Outbox) -> None:
    """Call this after the page has run, since only then do the settings have what was typed last."""
    if settings.is_link_awaited:
        try:
            outbox.send(lesson_link(settings))
        except UserError as error:
            outbox.send(Message(str(error), is_error=True))
        settings.is_link_awaited = False


def lesson_link(settings: Settings) -> ShowLink:
    """It holds only what the page has just used, so a table that was put aside does not travel."""
    values = settings.in_view()
    largest_first = sorted(_own_tables(values), key=lambda picker: -_table_size(values, picker))
    _mark_missing_files(values)
    while True:
        try:
            return ShowLink(links.pack(values), launch.CLASS_URL, tuple(_lesson_contents(values)))
        except TooLarge:
            if not largest_first:
                raise
            _leave_behind(values, largest_first.pop(0))


def _lesson_contents(values: Mapping[str, str]) -> Iterator[str]:
    yield "It holds the settings that this part of the lesson uses, with what you typed there."
    for picker in _own_tables(values):
        upload = _upload(values, picker)
        if _source(values, picker) == "Paste":
            yield "It holds the whole table that you pasted, with any columns that you left out."
        elif upload.packed:
            yield f"It holds the whole file {quoted(upload.name)}, with any columns or sheets that you left out."
        else:
            yield (
                f"It does not hold your table, {quoted(upload.name)}, which is too large for a link. Send that as a "
                "file: whoever opens the link is asked for it. Your choices about its columns are in the link."
            )
    if decoded(values.get(DRAWN_ARCS), dict[str, list[str]], {}):
        yield "It holds the arcs of the network in your editor, since they take part here, but not its tables."
    else:
        yield "It does not hold the network in your editor, or your other lessons."


def _own_tables(values: Mapping[str, str]) -> list[str]:
    """The keys of the pickers that have a pasted or uploaded table."""
    pickers = (key.removesuffix(".source") for key in values if key.endswith(".source"))
    return [
        picker
        for picker in pickers
        if (_source(values, picker) == "Upload" and _upload(values, picker).name)
        or (_source(values, picker) == "Paste" and decoded(values.get(f"{picker}.pasted"), str, "").strip())
    ]


def _source(values: Mapping[str, str], picker: str) -> str:
    return decoded(values.get(f"{picker}.source"), str, "")


def _upload(values: Mapping[str, str], picker: str) -> Upload:
    return decoded(values.get(f"{picker}.upload"), Upload, Upload())


def _table_size(values: Mapping[str, str], picker: str) -> int:
    return len(values.get(f"{picker}.upload", "")) + len(values.get(f"{picker}.pasted", ""))


def _mark_missing_files(values: dict[str, str]) -> None:
    """Those that were too large even to save."""
    for picker in _own_tables(values):
        if _source(values, picker) == "Upload" and not _upload(values, picker).packed:
            _leave_behind(values, picker)


def _leave_behind(values: dict[str, str], picker: str) -> None:
    """Only the table's name stays, and its picker asks for the file."""
    name = _upload(values, picker).name if _source(values, picker) == "Upload" else "Pasted cells"
    values.pop(f"{picker}.pasted", None)
    values |= {f"{picker}.source": encoded("Upload"), f"{picker}.upload": encoded(Upload(name, is_left_behind=True))}


def open_link(fragment: str, work: Work, settings: Settings) -> None:
    content = links.unpack(fragment)
    if isinstance(content, Document):
        work.open(content, is_from_link=True)
        return
    prefixes = {key.partition(".")[0] if "." in key else "" for key in content}
    if len(prefixes) != 1 or not prefixes <= set(PREFIXES.values()):
        raise UserError("This link does not hold the settings of one lesson. Ask for it again.")
    _mark_missing_files(content)
    if DRAWN_ARCS in content:
        content[SENT_ARCS] = content[DRAWN_ARCS]
    LinkedSettings(settings, prefixes.pop()).open(content)


def linked_settings(settings: Settings, url: str) -> LinkedSettings | None:
    """Those of the lesson at `url`."""
    prefix = PREFIXES.get(url.rstrip("/").rpartition("/")[2])
    return LinkedSettings(settings, prefix) if prefix else None
