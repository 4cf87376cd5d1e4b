"""Edits to how a network reads tables, and looks for arcs in them."""

from dataclasses import replace

from msgspec import structs

from engine.data.matching import column_of_each
from engine.editing.edit import Edit, Outcome
from engine.model.column_choices import ColumnChoice
from engine.model.document import Document
from engine.model.provenance import Feed, Provenance, Search


class ChooseColumns(Edit, frozen=True):
    choices: dict[str, ColumnChoice]  # by column

    def perform(self, document: Document) -> Outcome:
        return Outcome(replace(document, provenance=document.provenance.with_choices(self.choices)))


class FeedNode(Edit, frozen=True):
    """The column feeds that node, or none, in place of any that it fed before."""

    column: str
    node: str | None

    def perform(self, document: Document) -> Outcome:
        provenance = document.provenance
        present = column_of_each(document.network, [self.column], provenance.feeds)
        feeds = {name: Feed(None) for name, column in present.items() if column and name != self.node}
        if self.node is not None:
            earlier = provenance.feeds.get(document.node(self.node).name)
            feeds[self.node] = earlier if earlier and earlier.column == self.column else Feed(self.column)
        return Outcome(replace(document, provenance=provenance.with_feeds(feeds)))


class SetSearch(Edit, frozen=True):
    search: Search

    def perform(self, document: Document) -> Outcome:
        return Outcome(replace(document, provenance=structs.replace(document.provenance, search=self.search)))


class SetProvenance(Edit, frozen=True):
    provenance: Provenance

    def perform(self, document: Document) -> Outcome:
        return Outcome(replace(document, provenance=self.provenance))
