"""Version 1 kept its choices about columns and arcs among the browser's settings. They move into the network."""

from collections.abc import Mapping

from msgspec import Struct, structs

from engine import Dataset, Document
from engine.core.arrays import digest_of
from engine.data.matching import column_of_each
from engine.editing.column_edits import SetProvenance
from engine.model.column_choices import ColumnChoice
from engine.model.provenance import Arc, Feed, Provenance, Search, Source
from session.settings import Settings, decoded
from session.work import Work

_KEYS = ("learn.nodes.choices", "learn.columns", "learn.values", "learn.ranges", "learn.origin")
_OPTIONS = "learn.options."


class _Cuts(Struct):
    cuts: tuple[float, ...] = ()
    is_falling: bool = False


class _Origin(Struct):
    options: Search = Search()
    drawn: tuple[Arc, ...] = ()
    learnt: tuple[Arc, ...] = ()


def carry_over(settings: Settings, work: Work, data: Dataset) -> None:
    """Once for each network that has no record of its own, and only what is about that network or this table."""
    document = work.document
    if document.provenance == Provenance() and work.id not in settings.values.get("learn.carried", ""):
        provenance = earlier_provenance(settings.values, document, data)
        if provenance != Provenance():
            settings.values["learn.carried"] = f'"{work.id} {decoded(settings.values.get("learn.carried"), str, "")}"'
            work.dispatch(SetProvenance(provenance))


def earlier_provenance(stored: Mapping[str, str], document: Document, data: Dataset) -> Provenance:
    if not any(key in _KEYS or key.startswith(_OPTIONS) for key in stored):
        return Provenance()
    names = data.unweighted().names
    corrections = decoded(stored.get("learn.columns"), dict[str, tuple[tuple[str, ...], str | None]], {})
    feeds = {
        node: Feed(column)
        for node, (its, column) in corrections.items()
        if node in document.nodes and set(its) == set(names)
    }
    columns = column_of_each(document.network, names, feeds)
    own = decoded(stored.get("learn.nodes.choices"), dict[str, ColumnChoice], {})
    choices = {name: choice for name, choice in own.items() if name in names}
    for node, value, is_state, answer in decoded(stored.get("learn.values"), list[tuple[str, str, bool, str]], []):
        if (column := columns.get(node)) and value:
            choice, state = (
                choices.get(column, ColumnChoice()),
                answer if is_state else value if answer == "add" else None,
            )
            choices[column] = structs.replace(choice, values={**choice.values, value: state})
    for node, given in decoded(stored.get("learn.ranges"), dict[str, _Cuts], {}).items():
        if (column := columns.get(node)) and document.network.variable(node).cuts is None:
            choice = choices.get(column, ColumnChoice())
            choices[column] = structs.replace(choice, method="own", cuts=given.cuts, is_falling=given.is_falling)
    return Provenance(
        choices,
        feeds,
        _search(
            stored, {*(node for node, column in columns.items() if column), *set(names).difference(columns.values())}
        ),
        _sources(stored, document),
    )


def _search(stored: Mapping[str, str], names: set[str]) -> Search:
    """Each set of nodes had its own rules. Failing this one's, the latest whose names all fit will do."""
    own = f"{_OPTIONS}{digest_of([sorted(names)]).hex()[:10]}"
    for key in [own] if own in stored else reversed([key for key in stored if key.startswith(_OPTIONS)]):
        search = decoded(stored[key], Search, Search())
        search = structs.replace(search, start_from_drawing=search.start_from_drawing or None)
        if search != Search() and search.following(lambda name: name if name in names else None) == search:
            return search
    return Search()


def _sources(stored: Mapping[str, str], document: Document) -> tuple[Source, ...]:
    origin = decoded(stored.get("learn.origin"), _Origin, _Origin())
    standing = set(origin.learnt).intersection(document.network.arcs)
    is_its_own = standing and 2 * len(standing) >= len(origin.learnt)
    return (Source("", 0, "", proposed=origin.learnt, search=origin.options),) if is_its_own else ()
