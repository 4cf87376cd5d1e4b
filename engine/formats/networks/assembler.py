"""Turn what a format's parser found into a document, checking and repairing on the way."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.errors import UserError
from engine.core.factor import ROW_TOLERANCE, Factor, table_shape
from engine.core.findings import Finding, canonical
from engine.core.network import check_size, tidied
from engine.core.phrases import counted, named, quoted
from engine.core.variable import Variable
from engine.formats.networks import extras
from engine.formats.networks.filling import REPAIRABLE_ERROR, Filling, fill, repairable
from engine.formats.networks.naming import variables_of
from engine.formats.networks.parsed import ParsedNetwork, ParsedNode, damaged, one_line
from engine.formats.networks.placing import positions_of
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.table_annotations import Marks
from engine.model.document import Document, Node

_MOST_NOTES = 40
_PLACEHOLDER_TITLES = frozenset({"unknown", "sub0", "network1", "anonymousbn", "bayesiannetwork", "unnamed"})


@dataclass
class _Repairs:
    notes: list[str]
    normalised: list[str] = field(default_factory=list)
    without_table: list[str] = field(default_factory=list)

    @property
    def count(self) -> int:
        return len(self.notes) + len(self.normalised) + len(self.without_table)

    def all_notes(self) -> tuple[str, ...]:
        notes = self.notes[:_MOST_NOTES]
        if more := len(self.notes) - len(notes):
            notes.append(f"There are {more:,} more notes like these. Every table that needs you is marked.")
        if names := self.without_table:
            verbs = ("has", "It is") if len(names) == 1 else ("have", "They are")
            notes.insert(0, f"{named(names, _MOST_NOTES)} {verbs[0]} no table. {verbs[1]} marked for you to fill.")
        if self.normalised:
            notes.append(f"Some rows of {named(self.normalised)} missed 1 by up to 0.01, and were normalised.")
        return tuple(notes)


def assemble(parsed: ParsedNetwork) -> Document:
    """Rows that are nearly right are normalised. Others are marked for the user to fill, and named in the notes."""
    if not parsed.nodes:
        raise UserError("It holds no nodes. Check that it is the right file.")
    check_size(len(parsed.nodes))
    repairs, own = _Repairs(list(parsed.notes)), extras.read(parsed)
    kept = {node.identifier: extras.read(node) for node in parsed.nodes}
    variables = _restored(variables_of(parsed.nodes, repairs.notes), kept)
    by_identifier = {node.identifier: node for node in parsed.nodes}
    ordered = [by_identifier[name] for name in own.order] if sorted(own.order) == sorted(kept) else parsed.nodes
    families = [_family(node, variables) for node in ordered]
    shapes = list(map(table_shape, families))
    check_size(len(families), sum(map(math.prod, shapes)))
    positions = positions_of(ordered, [family[-1] for family in families])

    tables = _tables(ordered, families, shapes, repairs)

    nodes, findings = [], {}
    for source, (table, marks, noisy), position in zip(ordered, tables, positions, strict=True):
        extra = kept[source.identifier]
        description = extra.description.text if extra.description else source.description.strip()
        node = Node(table, marks, noisy, position, description)
        nodes.append(extras.restored_node(node, extra.table) if extra.table else node)
        found = extra.states.finding if extra.states and source.finding is None else source.finding
        if found is not None and (finding := _finding(table.node, found, repairs)):
            findings[node.name] = finding
    return Document.of(
        nodes,
        findings=findings,
        title=own.name.text if own.name else _title(parsed),
        description=own.description.text if own.description else parsed.description.strip(),
        notes=repairs.all_notes(),
    )


def _title(parsed: ParsedNetwork) -> str:
    """Empty where the other program made it up."""
    title = one_line(parsed.title or parsed.identifier)
    return "" if title.lower() in _PLACEHOLDER_TITLES else title


def _restored(variables: dict[str, Variable], kept: Mapping[str, extras.Extras]) -> dict[str, Variable]:
    restored = {name: extras.restored_variable(variable, kept[name]) for name, variable in variables.items()}
    return restored if len({variable.name for variable in restored.values()}) == len(restored) else variables


def _family(node: ParsedNode, variables: Mapping[str, Variable]) -> tuple[Variable, ...]:
    names, line = (*node.parents, node.identifier), node.table_line or node.line
    if unknown := [parent for parent in node.parents if parent not in variables]:
        raise damaged(line, f"{quoted(node.identifier)} has the parent {quoted(unknown[0])}, which is never declared")
    if len(set(names)) < len(names):
        raise damaged(line, f"the parents of {quoted(node.identifier)} include itself, or another node twice")
    return tuple(variables[name] for name in names)


def _finding(variable: Variable, found: int | Sequence[float], repairs: _Repairs) -> Finding | None:
    try:
        return variable.states[found] if isinstance(found, int) else canonical(variable, found)
    except (UserError, IndexError):
        repairs.notes.append(f"The saved finding of {quoted(variable.name)} does not fit its states, and was left out.")
        return None


@lru_cache(maxsize=256)
def _no_marks(shape: tuple[int, ...]) -> Marks:
    """Most tables of a large network share a few shapes."""
    return Marks.blank(shape)


def _tables(
    sources: Sequence[ParsedNode],
    families: Sequence[tuple[Variable, ...]],
    shapes: Sequence[tuple[int, ...]],
    repairs: _Repairs,
) -> Iterator[tuple[Factor, Marks, NoisyMax | None]]:
    """Large networks repeat their tables. Where a parser found that, a sound table is worked out once and shared."""
    by_identifier = {source.identifier: source for source in sources}
    sound: dict[Hashable, Factor] = {}
    for source, family, shape in zip(sources, families, shapes, strict=True):
        parents = [by_identifier[parent] for parent in source.parents]
        key = source.table_text and (source.table_text, shape, *(tuple(parent.states) for parent in parents))
        if key in sound:
            yield sound[key].over(family), _no_marks(shape), None
            continue
        with np.errstate(all="ignore"):  # infinite numbers only make a row wrong
            filling, before = fill(source, parents, shape), repairs.count
            table, marks = _table(source, family, shape, filling, repairs)
        if key and repairs.count == before and not filling.noisy:
            sound[key] = table
        yield table, marks, filling.noisy


def _table(
    source: ParsedNode, family: tuple[Variable, ...], shape: tuple[int, ...], filling: Filling, repairs: _Repairs
) -> tuple[Factor, Marks]:
    rows = filling.rows
    error = np.abs(rows.sum(axis=1) - 1).max()
    if is_whole := error <= REPAIRABLE_ERROR and rows.min() >= 0:  # as nearly all are
        good, usable = np.ones(len(rows), dtype=np.bool_), rows
    else:
        good = repairable(rows)
        usable = np.where(good[:, np.newaxis], rows, 1 / shape[-1])
        error = np.abs(usable.sum(axis=1) - 1).max()
    table = Factor(family, (tidied(usable) if error > 1e-13 else usable).reshape(shape))
    if error > ROW_TOLERANCE or filling.was_normalised:
        repairs.normalised.append(table.node.name)
    marks = _no_marks(shape)
    if not is_whole:
        _note_faults(table, filling, good, repairs)
        drafts = np.where(~good[:, np.newaxis] & (rows >= 0) & (rows <= 1), rows, np.nan)
        marks = Marks.blank(shape, unfilled=~good.reshape(*shape[:-1], 1), drafts=drafts.reshape(shape))
    elif filling.problem:
        repairs.notes.append(f"{quoted(table.node.name)} {filling.problem}. Its other rows fill the table.")
    if source.cases is not None:
        marks = replace(marks, cases=_cases(source.cases, good, table, repairs).reshape(*shape[:-1], 1))
    return table, marks


def _cases(counts: Floats, good: Bools, table: Factor, repairs: _Repairs) -> Floats:
    if counts.size not in (1, good.size):
        repairs.notes.append(
            f"The counts of cases behind {quoted(table.node.name)} do not fit its rows, and were left out."
        )
        return np.zeros(good.size)
    return np.where(good & (counts > 0) & (counts < math.inf), counts, 0.0)


def _note_faults(table: Factor, filling: Filling, good: Bools, repairs: _Repairs) -> None:
    name, absent = quoted(table.node.name), np.isnan(filling.rows).any(axis=1)
    if filling.problem:
        repairs.notes.append(f"{name} {filling.problem}. It is marked for you to fill.")
    elif absent.all():
        repairs.without_table.append(table.node.name)
    elif absent.any():
        repairs.notes.append(f"{name} lacks {counted(absent.sum(), 'row')}, marked for you to fill.")
    if (wrong := np.flatnonzero(~good & ~absent)).size:
        row = filling.rows[wrong[0]]
        where = f" for {table.row_label(wrong[0])}" if table.parents else ""
        fault = "holds a negative number" if row.min() < 0 else f"sums to {row.sum():.4g}, not 1"
        others = f", and {counted(wrong.size - 1, 'other row is', 'other rows are')} wrong too" * (wrong.size > 1)
        repairs.notes.append(f"In {name}, the row{where} {fault}{others}. It is marked for you to correct.")
