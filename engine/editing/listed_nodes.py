"""A list of names, as it is pasted from a document or a spreadsheet, becomes nodes."""

import csv
import io
import re
from dataclasses import replace

from engine.core import limits
from engine.core.errors import TooLarge, UserError
from engine.core.phrases import named, quoted
from engine.core.typed_numbers import parse_number
from engine.core.variable import Variable
from engine.editing.edit import Edit, Outcome
from engine.editing.graph_edits import AddNodes
from engine.model.document import Document

_LONGEST_NAME = 120  # characters; a longer line is prose
_MARKERS = (
    r"[-*•·◦▪–§‣●○■□➢➤✓]\s+",
    r"[☐☑☒\uf000-\uf0ff]\s*|\[[ x]\]\s+",  # Word copies its symbols' bullets as characters of no alphabet
    r"\(?(?:\d{1,3}[.)]|[a-z]\))\s+",
    r"(?:[a-z]|[ivx]+)\.(?:\t| +(?=[A-Z]))|[A-Z]\.\t|o\t",  # "E. coli" and "o: yes, no" are names
)
_BULLET = re.compile(rf"^(?:{'|'.join(_MARKERS)})+|^\d{{1,3}}\t(?=[^\W\d])")
_SLASHED = re.compile(r"(?i)(?:no|[^\W\d]{3,})(?: ?/ ?(?:no|[^\W\d]{3,}))+")  # fast/slow, but not mg/kg
_OUTSIDE_BRACKETS = r"(?![^()]*\))"


class AddListedNodes(Edit, frozen=True, tag="AddListedNodes"):
    """A name to a line. States may follow it after a colon, or in further cells. One line alone is a row of names."""

    text: str
    states: tuple[str, ...] = ("yes", "no")  # for the names that have none

    def perform(self, document: Document) -> Outcome:
        variables: dict[str, Variable] = {}
        spellings = {name.casefold(): name for name in document.nodes}
        headings, repeated = [], []
        for number, (name, *states) in _entries(self.text):
            if name.endswith(":") and not states:
                headings.append(name)
                continue
            if len(name) > _LONGEST_NAME:
                raise UserError(f"Line {number} is too long for a node's name. Put each name on a line of its own.")
            if parse_number(name) is not None:
                raise UserError(f"Line {number} has a number for a name. To paste numbers, click a cell of a table.")
            if len(states) == 1:
                raise UserError(f"Line {number} gives {quoted(name)} only one state. List them all, or none.")
            name = spellings.setdefault(name.casefold(), name)
            if name in variables:
                repeated.append(name)
                continue
            try:
                variables[name] = Variable(name, tuple(states) or self.states)
            except UserError as error:
                raise UserError(f"Line {number}: {error}") from None
        if not variables:
            raise UserError("The list has no names. Put each name on a line of its own.")
        present = [name for name in variables if name in document.nodes]
        note = _remarks(
            (present, "is here already", "are here already"),
            (repeated, "was listed twice, and the first counts", "were listed twice, and the first counts"),
            (headings, "was taken for a heading", "were taken for headings"),
        )
        if not (new := {name: variable for name, variable in variables.items() if name not in document.nodes}):
            return Outcome(document, note)
        outcome = AddNodes(tuple(new.values())).perform(document)
        return replace(outcome, message=f"{outcome.message} {note}".strip(), select=tuple(new))


def _remarks(*remarks: tuple[list[str], str, str]) -> str:
    """Each is some names, and what to say of one or of several."""
    return " ".join(f"{named(names)} {one if len(names) == 1 else more}." for names, one, more in remarks if names)


def is_list(text: str) -> bool:
    """Numbers, or a lone word or sentence, on the clipboard were hardly meant to become nodes."""
    is_sentence = "\n" not in text.strip() and text.rstrip().endswith((".", "?", "!"))
    if is_sentence or text.lstrip().startswith("{"):
        return False
    names = [cells[0] for _, cells in _entries(text)]
    return len(names) > 1 and parse_number(names[0]) is None


def _entries(text: str) -> list[tuple[int, list[str]]]:
    """Each with the number of its line: a name, and then its states."""
    if len(text) > limits.NODES * 2 * _LONGEST_NAME:
        raise TooLarge(f"That list is too long. A network can have at most {limits.NODES:,} nodes.")
    text = text.removeprefix("\ufeff")
    try:
        lines = list(csv.reader(io.StringIO(text, newline=None), delimiter="\t", strict=True))
    except csv.Error:  # its quotation marks are then the user's own, and not a spreadsheet's
        lines = [line.split("\t") for line in text.splitlines()]
    rows = [(number, cells) for number, line in enumerate(lines, 1) if (cells := _cells(line))]
    if len(rows) == 1 and ":" not in rows[0][1][0]:
        number, cells = rows[0]
        return [(number, [name]) for name in (cells if len(cells) > 1 else _parts(cells[0]))]
    return [(number, _with_states(cells)) for number, cells in rows]


def _cells(line: list[str]) -> list[str]:
    first, *rest = _BULLET.sub("", "\t".join(line).strip().rstrip(",;")).split("\t")
    return [" ".join(cell.split()) for cell in (first, *rest) if cell.strip()]


def _parts(text: str) -> list[str]:
    """A comma parts them only where nothing plainer does, since it may be a decimal comma."""
    separator = next((mark for mark in (";", ", ") if mark in text), ",")
    return [part.strip() for part in re.split(separator + _OUTSIDE_BRACKETS, text) if part.strip()]


def _with_states(cells: list[str]) -> list[str]:
    name, _, rest = cells[0].rpartition(":") if len(cells) == 1 else (cells[0], "", cells[1])
    states = _parts(rest.replace("/", ";") if _SLASHED.fullmatch(rest.strip()) else rest)
    if len(cells) <= 2 and name.strip() and len(states) > 1:
        return [name.strip(), *states]
    return cells
