"""Weka's ARFF: declared attributes, then dense or sparse rows, each with an optional weight."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TextIO

import numpy as np

from engine.core.cell_numbers import cell_number
from engine.core.errors import UserError
from engine.core.phrases import counted, named, quoted
from engine.data.column_names import uniquely_named
from engine.data.dataset import MISSING, Column, Dataset
from engine.formats.tables.grid import Cells, Grid, blocks_of

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"({_QUOTED})|([{{}},])|%.*|([^\s,{{}}%]+)")
_NEEDS_TOKENS = re.compile(r"""['"{%\s]""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class _Attribute:
    name: str
    states: tuple[str, ...] | None  # None unless it is nominal
    unwritten: str  # its value where a sparse row leaves it out


def is_arff(text: TextIO) -> bool:
    start, opening = text.tell(), text.read(1_000_000)
    text.seek(start)
    return re.match(r"(?i)(?:\s|%.*+)*+@(relation|attribute)\s", opening) is not None


def read_arff(text: TextIO) -> Dataset:
    numbered = enumerate(map(str.strip, text), 1)
    lines = ((number, line) for number, line in numbered if line and not line.startswith("%"))
    attributes = _attributes(lines)
    weights: list[float] = []
    grid = Grid.of(blocks_of(_rows(lines, attributes, weights)))
    if not weights:
        raise UserError("The file declares its attributes but has no cases. Add rows below @data.")
    notes = ["The weights in braces say how many cases each row stands for."] if set(weights) != {1} else []
    columns = [_column(attribute, cells, grid) for attribute, cells in zip(attributes, grid.columns, strict=True)]
    return Dataset(tuple(uniquely_named(columns, notes)), np.array(weights), notes=tuple(notes))


def _attributes(lines: Lines) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if line.lower().startswith("@relation"):
            continue
        if not (match := _ATTRIBUTE.fullmatch(line)):
            raise UserError(f"Line {number:,}, {quoted(line)}, should be an @attribute with its type, or @data.")
        name, kind = _unquoted(match[1]), match[2]
        if kind.startswith("{"):
            while "}" not in kind and (more := next(lines, None)):
                kind += f" {more[1]}"
            states = tuple(dict.fromkeys(filter(None, _groups(kind)[1][0])))
            attributes.append(_Attribute(name, states, states[0] if states else ""))
        elif kind.lower().startswith("relational"):
            raise UserError(f"Line {number:,}: {quoted(name)} holds tables of its own. Flatten it in Weka first.")
        else:
            attributes.append(_Attribute(name, None, "" if kind.lower().startswith(("string", "date")) else "0"))
    raise UserError("The file has no @data line. Put one between the attributes and the cases.")


def _unquoted(token: str) -> str:
    if not re.fullmatch(_QUOTED, token):
        return token
    text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
    return text[1:-1] if re.fullmatch(r"'(\(.*[\])]|All)'", text) else text  # Weka quotes its intervals twice


def _groups(line: str) -> tuple[list[str], list[list[str]]]:
    """The values outside braces, and those in each pair of braces. A value is what lies between commas."""
    groups: list[list[list[str]]] = [[[]]]
    current = groups[0]
    for wrapped, sign, bare in _TOKEN.findall(line):
        if sign == "{":
            current = [[]]
            groups.append(current)
        elif sign == "}":
            current = groups[0]
        elif sign:
            current.append([])
        elif wrapped or bare:
            current[-1].append(_unquoted(wrapped) if wrapped else bare)
    # Without any comma, spaces separate the values.
    outside, *inside = ([" ".join(words) for words in group] if len(group) > 1 else group[0] for group in groups)
    return outside, inside


def _rows(lines: Lines, attributes: list[_Attribute], weights: list[float]) -> Iterator[tuple[int, list[str]]]:
    for number, line in lines:
        cells, braced = _groups(line) if _NEEDS_TOKENS.search(line) else (line.split(","), [])
        if line.startswith("{"):
            cells = _spread(braced.pop(0), attributes, number)
        elif braced and cells and not cells[-1]:
            cells.pop()
        if len(cells) != len(attributes):
            raise UserError(
                f"Line {number:,} has {counted(len(cells), 'value')}, but there are "
                f"{counted(len(attributes), 'attribute')}. Write ? for a missing value."
            )
        weights.append(cell_number("".join(braced[0])) if braced else 1.0)
        if not weights[-1] >= 0:
            raise UserError(f"Line {number:,} ends with a weight in braces. Make it a number of 0 or more.")
        yield number, cells


def _spread(entries: list[str], attributes: list[_Attribute], line: int) -> list[str]:
    cells = [attribute.unwritten for attribute in attributes]
    if len(entries) == 2 and entries[0].isdecimal():  # a single entry has no comma
        entries = [" ".join(entries)]
    for entry in filter(None, entries):
        place, _, value = entry.partition(" ")
        if not (place.isdecimal() and len(place) < 9 and int(place) < len(cells)):
            raise UserError(f"Line {line:,}: {quoted(entry)} should start with a number from 0 to {len(cells) - 1:,}.")
        cells[int(place)] = value
    return cells


def _column(attribute: _Attribute, cells: Cells, grid: Grid) -> Column:
    column = Column(attribute.name, *cells.kept(slice(None), np.zeros(0, np.int64)))
    if attribute.states is None:
        return column
    places = {"?": MISSING} | {state: place for place, state in enumerate(attribute.states)}
    for code, value in enumerate(column.values):
        if value not in places:
            raise UserError(
                f"Line {grid.lines[np.argmax(column.codes == code)]:,} gives {quoted(attribute.name)} the value "
                f"{quoted(value)}, but it is declared with {named(attribute.states)}. Correct one or the other."
            )
    codes = np.array([*(places[value] for value in column.values), MISSING])[column.codes]
    return Column(attribute.name, attribute.states, codes, is_declared=True)
