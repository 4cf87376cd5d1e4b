"""Where the choices about a table's columns are kept: in the open network, or in a lesson's settings."""

from collections.abc import Callable

from engine import Dataset, Document
from engine.data.categories import Categories
from engine.data.tidy_tables import tidy_table
from engine.editing.adoption import keeping_matches
from engine.editing.edit import Edit, apply
from engine.editing.reconciling import Reconciliation, reconcile
from engine.model.column_choices import ColumnChoice
from engine.model.provenance import Provenance
from session.columns.earlier_choices import carry_over
from session.columns.editor import Columns
from session.columns.view import Purpose
from ui.state import current_tab, saved_settings
from ui.state.session_cache import remembered
from ui.widgets.column_editor import folded_editor


def network_columns(key: str, data: Dataset, purpose: Purpose) -> Columns:
    work = current_tab.work()
    carry_over(current_tab.settings(), work, data)

    def keep(edit: Edit) -> None:
        work.dispatch(keeping_matches(columns.read(), edit))

    columns = columns_of(key, data, purpose, lambda: work.document, keep)
    return columns


def columns_of(
    key: str,
    data: Dataset,
    purpose: Purpose,
    document: Callable[[], Document],
    keep: Callable[[Edit], None],
    target: str | None = None,
) -> Columns:
    def reading(present: Document) -> Reconciliation:
        job = data.digest, present.digest, target
        return remembered(f"{key}.reading", job, lambda: reconcile(present, data, purpose == "scoring", target))

    def change(edit: Edit) -> None:
        reading(apply(document(), edit).document)  # a choice that cannot be read is refused, and not kept
        keep(edit)

    return Columns(lambda: reading(document()), change, purpose)


def categorical_columns(key: str, data: Dataset, target: str | None = None) -> Categories:
    """For a lesson: the editor's button, and the table as the user's choices code it."""
    return _lesson_columns(key, data, "categories", target).categories


def tidy_columns(key: str, data: Dataset | None) -> Dataset | None:
    """Likewise, for a lesson that takes numbers as they are."""
    if data is None:
        return None
    read = _lesson_columns(key, data, "numbers", None)
    return remembered(f"{key}.tidy", read, lambda: tidy_table(data, read.categories))


def _lesson_columns(key: str, data: Dataset, purpose: Purpose, target: str | None) -> Reconciliation:
    def document() -> Document:
        return Document(provenance=Provenance(saved_settings.recall(f"{key}.choices", dict[str, ColumnChoice], {})))

    def keep(edit: Edit) -> None:
        saved_settings.keep(f"{key}.choices", apply(document(), edit).document.provenance.columns)

    columns = columns_of(key, data, purpose, document, keep, target)
    folded_editor(key, columns)
    return columns.read()
