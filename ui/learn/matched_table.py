"""A table together with the network that it is to teach."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import streamlit as st

from engine import Dataset, Document, Network
from engine.data.column_encoding import ColumnEncoding
from engine.data.matching import Observations, observe
from engine.editing.edit import Edit, apply
from engine.editing.graph_edits import AddNodes
from engine.editing.learning_edits import Prepared, prepared
from engine.editing.reconciling import Reconciliation
from engine.learning.parameters.fitting import Task, task_for
from engine.model.column_choices import ColumnChoice
from ui.state import current_tab, saved_settings
from ui.state.session_cache import remembered

COLUMNS = "learn.nodes"  # the column editor's key


@dataclass(frozen=True)
class MatchedTable:
    data: Dataset
    drawn: Document  # as on the canvas; an empty one when the table is to make a new network
    columns: Mapping[str, str | None] = field(default_factory=dict)
    values: Reconciliation = field(default_factory=Reconciliation)

    @cached_property
    def document(self) -> Document:
        """With the states that the table calls for."""
        return prepared(self.drawn, self.values.edits)

    @property
    def network(self) -> Network:
        return self.document.network

    @cached_property
    def inputs(self) -> tuple[object, ...]:
        """Equal for as long as results stay true. Findings and positions play no part."""
        known = [(node.annotations, node.is_locked) for node in self.document.nodes.values()]
        return self.data.digest, self.network.digest, known, self.columns, self.values.choices

    @cached_property
    def seen(self) -> Observations:
        return remembered(
            "learn.seen", self.inputs, lambda: observe(self.network, self.data, self.columns, self.values.choices)
        )

    @cached_property
    def task(self) -> Task:
        return task_for(self.network, self.seen)

    @cached_property
    def choices(self) -> dict[str, ColumnChoice]:
        stored = saved_settings.recall(f"{COLUMNS}.choices", dict[str, ColumnChoice], {})
        return {name: choice for name, choice in stored.items() if name in self.data.names}

    @cached_property
    def encoding(self) -> ColumnEncoding:
        """Of every column, with or without a node."""
        fresh = ColumnEncoding(self.data, self.choices, None, self.network, self.columns, self.values.choices)
        return remembered("learn.encoding", (self.inputs, self.choices), lambda: fresh)

    def with_nodes(self) -> "MatchedTable":
        """For a table that has no network yet: as if each column had been made a node."""
        nodes = self.encoding.table.nodes()
        columns = {node.name: node.name for node in nodes}
        return replace(self, columns=columns, values=Reconciliation(edits=(AddNodes(nodes),)))

    def encoding_for(self, target: str) -> ColumnEncoding:
        return replace(self.encoding, target=target)

    def change(self, edit: Edit) -> str:
        """Edit the network as the table needs it, in one undo step. Returns what happened."""
        work, whole = current_tab.work(), Prepared(edit, self.values.edits)
        message = apply(self.drawn, whole).told  # first, so that a refusal leaves the present network in place
        if work.document.nodes and not self.drawn.nodes:
            work.open(Document())
        work.dispatch(whole)
        start_afresh(None)
        return message


def start_afresh(table: Dataset | None) -> None:
    st.session_state["learn.afresh"] = table and table.digest


def is_afresh(table: Dataset) -> bool:
    return bool(st.session_state.get("learn.afresh") == table.digest)
