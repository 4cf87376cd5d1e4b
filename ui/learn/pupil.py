"""Which network a table teaches: the open one, or a new one, whose choices are kept in the settings until it exists."""

import streamlit as st
from msgspec import Struct

from engine import Dataset, Document
from engine.core.phrases import quoted
from engine.data.matching import column_of_each
from engine.editing.edit import Edit, apply
from engine.model.provenance import Provenance
from session import samples
from session.columns.earlier_choices import earlier_provenance
from session.columns.editor import Columns
from ui.learn.matched_table import MatchedTable
from ui.learn.runs import fingerprint
from ui.state import current_tab, saved_settings
from ui.widgets import text
from ui.widgets.callbacks import with_value
from ui.widgets.table_columns import columns_of, network_columns

COLUMNS = "learn"  # the column editor's key

_MOST_DRAFTS = 8


class _Draft(Struct, frozen=True):
    names: frozenset[str]  # of its table's columns
    provenance: Provenance


def match_table(data: Dataset) -> MatchedTable:
    document = current_tab.work().document
    is_taught = bool(document.nodes) and _choose(document, data)
    columns = network_columns(COLUMNS, data, "learning") if is_taught else _draft_columns(data)
    return MatchedTable(columns, columns.read())


def _choose(document: Document, data: Dataset) -> bool:
    subject = fingerprint(current_tab.work().id, data.unweighted().names)
    about, answer = saved_settings.recall("learn.teaches", tuple[str, bool], ("", False))
    labels = {True: text.plain(quoted(document.title, 32)), False: "A new network"}
    st.session_state["learn.pupil"] = is_taught = answer if about == subject else _belong_together(document, data)
    st.radio(
        "This table teaches",
        list(labels),
        format_func=labels.__getitem__,
        key="learn.pupil",
        on_change=with_value("learn.pupil", lambda chosen: saved_settings.keep("learn.teaches", (subject, chosen))),
        help="A new network takes the open one's place, which stays under File ▸ Recent.",
    )
    return is_taught


def _belong_together(document: Document, data: Dataset) -> bool:
    """A word or two in common with a sample is chance."""
    names = data.unweighted().names
    feeds = document.provenance.feeds or earlier_provenance(current_tab.settings().values, document, data).feeds
    matched = sum(map(bool, column_of_each(document.network, names, feeds).values()))
    is_sample = any(sample.title == document.title for sample in samples.INDEX.networks)
    return 2 * matched >= (len(document.nodes) if is_sample else min(len(document.nodes), len(data.names)))


def _draft_columns(data: Dataset) -> Columns:
    """A draft holds for any table that has most of its columns."""
    names = frozenset(data.unweighted().names)

    def drafts() -> list[_Draft]:
        return saved_settings.recall("learn.drafts", list[_Draft], [])

    def suits(draft: _Draft) -> bool:
        return 2 * len(draft.names & names) > len(draft.names | names)

    def document() -> Document:
        own = next(filter(suits, drafts()), None)
        stored = current_tab.settings().values
        return Document(provenance=own.provenance if own else earlier_provenance(stored, Document(), data))

    def keep(edit: Edit) -> None:
        draft = _Draft(names, apply(document(), edit).document.provenance)
        saved_settings.keep("learn.drafts", [draft, *(other for other in drafts() if not suits(other))][:_MOST_DRAFTS])

    return columns_of(COLUMNS, data, "learning", document, keep)
